"""The random-play suite that every ruleset must pass. It needs `woundbook[testing]`."""

from woundbook.testing.suite import check_ruleset

__all__ = ["check_ruleset"]
