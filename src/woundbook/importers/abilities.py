"""The abilities in a sheet's fields, for a game whose sheets have `abilities`."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from woundbook.core.words import count, fold_name

ABILITIES = "abilities"
"""Maps each name to its effect, or to the other fields of a `Reading`."""

Holder = tuple[str, Mapping[str, Any]]
"""The name of a character or an item, and its fields."""


class Reading(NamedTuple):
    """An ability, and the effect that its text is taken to have."""

    name: str
    text: str = ""
    effect: str = ""
    partial: bool = False
    counted: bool = False
    """It needs no effect, as the sheet's own numbers have it."""

    @property
    def key(self) -> str:
        """Is the same for all who share the ability: its name and its text."""
        return sha256(repr((fold_name(self.name), self.text)).encode()).hexdigest()[:16]

    @property
    def standing(self) -> str:
        if not (self.effect or self.counted):
            return "left to the GM"
        return ("partly " if self.partial else "") + ("applied" if self.effect else "on the sheet")

    @property
    def entry(self) -> dict[str, Any]:
        """As a sheet holds it."""
        fields = {
            "effect": self.effect,
            "text": self.text,
            "partial": self.partial and bool(self.effect or self.counted),
            "counted": self.counted and not self.effect,
        }
        return {field: value for field, value in fields.items() if value}


class SharedAbility(NamedTuple):
    """One name and text, with the names of all who have it."""

    reading: Reading
    holders: list[str]


def readings_in(fields: Mapping[str, Any]) -> list[Reading]:
    return [
        Reading(name, effect=each)
        if isinstance(each, str)
        else Reading(name, **{field: value for field, value in each.items() if value})
        for name, each in fields.get(ABILITIES, {}).items()
    ]


def shared_by(holders: Iterable[Holder]) -> list[SharedAbility]:
    """Each ability that has a text, with all who have it. The commonest come first."""
    found: dict[str, SharedAbility] = {}
    for name, fields in holders:
        for reading in readings_in(fields):
            if reading.text:
                found.setdefault(reading.key, SharedAbility(reading, [])).holders.append(name)
    return sorted(found.values(), key=lambda each: (-len(each.holders), each.reading.name))


def tally_of_abilities(holders: Iterable[Holder]) -> str:
    """`12 abilities: 5 applied, 7 left to the GM`. Empty if there are none."""
    standings = [each.standing for _, fields in holders for each in readings_in(fields)]
    order = ("applied", "partly applied", "on the sheet", "partly on the sheet", "left to the GM")
    parts = ", ".join(f"{standings.count(each):,} {each}" for each in order if each in standings)
    return parts and f"{count(len(standings), 'ability', 'abilities')}: {parts}"
