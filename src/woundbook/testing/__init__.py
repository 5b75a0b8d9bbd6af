"""The checks that every ruleset must pass."""

from woundbook.testing.suite import check_ruleset

__all__ = ["check_ruleset"]
