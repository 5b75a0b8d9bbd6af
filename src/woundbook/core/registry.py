"""Finding rulesets. Built-in ones register through the same entry point as anyone else's."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold, unknown


@cache
def _installed() -> dict[str, EntryPoint]:
    return {fold(entry.name): entry for entry in entry_points(group="woundbook.rulesets")}


@cache
def _load(key: str) -> AnyRuleset:
    ruleset: AnyRuleset = _installed()[key].load()
    return ruleset


def ruleset_ids() -> list[str]:
    return sorted(entry.name for entry in _installed().values())


def load_ruleset(id: str) -> AnyRuleset:
    """The ruleset with this id. No other is imported. Raises InvalidInput if there is none."""
    if fold(id) not in _installed():
        raise InvalidInput(unknown("ruleset", id, ruleset_ids()))
    return _load(fold(id))
