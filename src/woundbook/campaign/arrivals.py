"""Bringing characters to the table, and the names that they get. Nothing here is stored."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from woundbook.campaign.gear import checked_gear
from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.model import Sheet
from woundbook.core.referee import Referee
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Side, Table, Who
from woundbook.core.words import fold_name, quote, without_number
from woundbook.scenario.script import read_character


class Newcomer(NamedTuple):
    """A character who is not at the table: one being imported, or an entry of the bestiary.

    `npc`, `hidden` and `side`, if None, follow the usual rule, or stay as they are in an update.
    """

    name: str
    sheet: Sheet | Mapping[str, Any]
    npc: bool | None = None
    hidden: bool | None = None
    status: Mapping[str, Any] = MappingProxyType({})
    """Harm already taken, as fields of the game's `set` action."""
    side: Side | None = None
    gear: Sequence[str] = ()
    """Names to look up in the campaign's lists."""
    source: str = ""
    """The book that it is from, which the bestiary keeps."""

    def character(self, ruleset: AnyRuleset) -> Character:
        """Raises InvalidInput."""
        name, sheet, npc, hidden = self[:4]
        character = read_character(ruleset, name, sheet, npc, bool(hidden), self.side)
        return character._replace(gear=checked_gear(self.gear))


class Arrival(NamedTuple):
    """A checked character on their way in, under the name that they would like."""

    character: Character
    is_copy: bool = False
    """One of several alike, which are numbered from 1."""
    status: Mapping[str, Any] = MappingProxyType({})


def copies_of(character: Character, copies: int) -> list[Arrival]:
    return [Arrival(character, copies > 1)] * checked_copies(copies)


def checked_copies(copies: int) -> int:
    if type(copies) is not int or not 1 <= copies <= limits.NUMBER:
        raise InvalidInput(f"copies: must be from 1 to {limits.NUMBER}, not {quote(copies)}")
    return copies


def with_arrivals(
    table: Table, arrivals: Sequence[Arrival], first_id: int = 0, departed: Collection[str] = ()
) -> Table:
    """The table with these characters last, in order, under their `free_names`.

    Someone hidden whose name is thereby taken gets a number. New ids start at `first_id` or later.
    """
    names = free_names(table, arrivals, departed)
    taken, characters = set(map(fold_name, names)), dict(table.characters)
    numbering = _Numbering({*table.index, *departed, *taken})
    for who, character in table.characters.items():
        if fold_name(character.name) in taken:
            characters[who] = character._replace(name=numbering.another(character.name))
    newcomers = [
        each.character._replace(name=name) for each, name in zip(arrivals, names, strict=True)
    ]
    after = table.seating(characters, table.states).joined_by(newcomers, first_id)
    states = dict(after.states)
    for who, arrival in zip(map(after.find, names), arrivals, strict=True):
        if arrival.status:
            with within(f"character {quote(arrival.character.name)}"):
                states[who] = _hurt_as_given(after, who, arrival.status)
    return after.seating(after.characters, states)


def free_names(
    table: Table, arrivals: Sequence[Arrival], departed: Collection[str] = ()
) -> list[str]:
    """The name that each arrival gets: their own if it is free, or else one with a number.

    Those in sight are named as if nobody were hidden, or a "Spy 2" would betray a hidden Spy.
    No number is given out that is among the folded names in `departed`.
    """
    spelling: dict[str, str] = {}
    names = [spelling.setdefault(fold_name(a.character.name), a.character.name) for a in arrivals]
    taken: set[str] = set()
    numbering = _Numbering(set(departed))
    for hidden in (False, True):
        taken |= {fold_name(c.name) for c in table.characters.values() if c.hidden == hidden}
        places = [at for at, each in enumerate(arrivals) if each.character.hidden == hidden]
        numbering.used |= {*taken, *(fold_name(names[at]) for at in places)}
        for at in places:
            if arrivals[at].is_copy:
                names[at] = numbering.numbered(names[at], 1)
            elif fold_name(names[at]) in taken:
                names[at] = numbering.another(names[at])
            taken.add(fold_name(names[at]))
    return names


def renamed(before: Table, after: Table) -> str:
    """Who gave up their name to an arrival, in words. Empty if nobody did."""
    return "; ".join(
        f"the hidden {old.name} is now {after.characters[who].name}"
        for who, old in before.characters.items()
        if who in after.characters and old.name != after.characters[who].name
    )


class _Numbering:
    """Gives out numbered names, passing over the folded names in `used`."""

    def __init__(self, used: set[str]) -> None:
        self.used = used
        self._numbers: dict[tuple[str, int], Iterator[int]] = {}

    def another(self, name: str) -> str:
        """For a second of this name. A second "Ork 1" is "Ork 2", not "Ork 1 2"."""
        return self.numbered(without_number(name), 2)

    def numbered(self, name: str, first: int) -> str:
        numbers = self._numbers.setdefault((fold_name(name), first), count(first))
        names = (f"{name[: limits.NAME - 6].strip()} {number}" for number in numbers)
        free = next(each for each in names if fold_name(each) not in self.used)
        self.used.add(fold_name(free))
        return free


def _hurt_as_given(table: Table, who: Who, status: Mapping[str, Any]) -> Any:
    action = table.ruleset.read_action({**status, "do": "set", "who": table.characters[who].name})
    empty = Table.empty(table.ruleset, table.options)
    alone = empty.seating({who: table.characters[who]}, {**empty.states, who: table.states[who]})
    return Referee(alone, action, Random()).run()[0].states[who]
