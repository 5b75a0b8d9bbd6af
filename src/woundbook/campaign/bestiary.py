"""Creatures and encounters, as the GM keeps them ready: their stored form, and seating them.

Each is a slot of the journal under its folded name, so undo, backups and exports cover them.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from woundbook.campaign.edits import checked_copies, free_names
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.core import limits, stored
from woundbook.core.errors import InvalidInput, within
from woundbook.core.model import Sheet
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, checked_name
from woundbook.core.words import fold_name, unknown
from woundbook.scenario.script import read_character

BESTIARY, ENCOUNTERS = -1, -2
"""The `who` of their slots. Reading the table passes over all those below 0."""


class Creature(NamedTuple):
    """An entry of the bestiary."""

    name: str
    sheet: dict[str, Any]
    """Its fields, as in a scenario."""


class Member(NamedTuple):
    """One line of an encounter. It has its own sheet, so it does not depend on the bestiary."""

    name: str
    sheet: Sheet | Mapping[str, Any]
    copies: int = 1
    hidden: bool = False
    weapon: str | None = None
    """The attack that it prefers, by its name in `Ruleset.attacks`."""


class Encounter(NamedTuple):
    name: str
    members: tuple[Member, ...]


def mob_size(ruleset: AnyRuleset, member: Member) -> int | None:
    """None for a member that is not a mob."""
    size: int | None = ruleset.sheet.parse(member.sheet).given().get(ruleset.sheet.group_size_field)
    return size


def with_mob_size(ruleset: AnyRuleset, member: Member, size: object) -> Member:
    """Raises InvalidInput in a game without mobs."""
    if not (field := ruleset.sheet.group_size_field):
        raise InvalidInput(f"mob: {ruleset.title} has no mobs")
    return member._replace(sheet=ruleset.sheet.parse(member.sheet).given() | {field: size})


def slot_of(ruleset: AnyRuleset, kept: Creature | Encounter) -> Slot:
    slot_owner = BESTIARY if isinstance(kept, Creature) else ENCOUNTERS
    return Slot(
        slot_owner, fold_name(kept.name), ruleset.state_version, dumps(stored.to_json(kept))
    )


def read_creature(ruleset: AnyRuleset, slot: Slot) -> Creature:
    """Its sheet is not checked until it is used, which keeps a search quick."""
    name, sheet = stored.from_json(Creature, json.loads(slot.value or ""))
    return Creature(name, upgraded(ruleset, slot, "sheet", sheet))


def read_encounter(ruleset: AnyRuleset, slot: Slot) -> Encounter:
    data = json.loads(slot.value or "")
    members = [
        Member(**each | {"sheet": upgraded(ruleset, slot, "sheet", each["sheet"])})
        for each in data["members"]
    ]
    return checked_encounter(ruleset, data["name"], members)


def checked_encounter(ruleset: AnyRuleset, name: str, members: Sequence[Member]) -> Encounter:
    """With tidy names, and sheets as plain fields. Raises InvalidInput."""
    checked = tuple(_checked(ruleset, member) for member in members)
    if sum(member.copies for member in checked) > limits.CHARACTERS:
        raise InvalidInput(f"an encounter holds at most {limits.CHARACTERS:,} characters")
    return Encounter(checked_name(name), checked)


def _checked(ruleset: AnyRuleset, member: Member) -> Member:
    character, weapon = read_character(ruleset, member.name, member.sheet), None
    with within(character.name):
        copies = checked_copies(member.copies)
    if member.weapon is not None:
        attacks = {fold_name(name): name for name in ruleset.attacks(character.sheet)}
        # A weapon that the game no longer offers must not make a stored encounter unreadable.
        weapon = attacks.get(fold_name(member.weapon), checked_name(member.weapon))
    return Member(character.name, character.sheet.given(), copies, bool(member.hidden), weapon)


def check_weapons(ruleset: AnyRuleset, encounter: Encounter) -> None:
    """Raises InvalidInput if a member's chosen weapon is not on its sheet."""
    for member in encounter.members:
        attacks = ruleset.attacks(ruleset.sheet.parse(member.sheet))
        if member.weapon is not None and member.weapon not in attacks:
            raise InvalidInput(f"{member.name}: {unknown('weapon', member.weapon, attacks)}")


def seated(table: Table, members: Sequence[Member], first: int, departed: Collection[str]) -> Table:
    """The table with these checked members as unhurt NPCs, whose ids start at `first`.

    A single member keeps its name, unless someone at the table has it. Others are numbered.
    """
    taken = set(table.index)
    reserved = {*taken, *departed, *(fold_name(each.name) for each in members if each.copies == 1)}
    arrivals: list[Character] = []
    for name, fields, copies, hidden, weapon in members:
        names = [name]
        if copies > 1:
            names = list(islice(free_names(name, reserved, 1), copies))
        elif fold_name(name) in taken:  # a second "Ork 1" is another Ork, not "Ork 1 2"
            names = [next(free_names(re.sub(r" \d+$", "", name), reserved, 2))]
        taken.update(map(fold_name, names))
        reserved.update(map(fold_name, names))
        sheet = table.ruleset.sheet.parse(fields)
        arrivals += [Character(each, sheet, True, hidden, (), weapon, "enemies") for each in names]
    return table.joined_by(arrivals, first)
