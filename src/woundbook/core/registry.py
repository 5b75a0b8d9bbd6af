"""Finding rulesets. Built-in ones register through the same entry point as anyone else's."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, PackageNotFoundError, distribution, entry_points

from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import complete, fold, hyphenated, unknown

_GROUP = "woundbook.rulesets"


@cache
def _built_in() -> dict[str, EntryPoint]:
    with suppress(PackageNotFoundError):
        ours = distribution("woundbook").entry_points
        return {fold(entry.name): entry for entry in ours if entry.group == _GROUP}
    return {}


@cache
def _installed() -> dict[str, EntryPoint]:
    """Slower, as it opens a file in every installed package."""
    return {fold(entry.name): entry for entry in entry_points(group=_GROUP)}


def ruleset_ids() -> list[str]:
    return sorted(entry.name for entry in _installed().values())


def load_ruleset(id: str) -> AnyRuleset:
    """The ruleset with this id. No other is imported. Raises InvalidInput if there is none."""
    for entries in (_built_in, _installed):
        if fold(id) in entries():
            ruleset: AnyRuleset = entries()[fold(id)].load()
            return ruleset
    raise InvalidInput(unknown("ruleset", id, ruleset_ids()))


def game_named(start: str) -> AnyRuleset:
    """The ruleset whose id starts so, as a person types it. Raises InvalidInput."""
    typed = hyphenated(fold(start.replace("&", " and ")))
    return load_ruleset(complete("game", typed, ruleset_ids()))
