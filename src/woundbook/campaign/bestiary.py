"""Creatures and encounters, as the GM keeps them ready: their checks and their stored form.

Each is a slot of the journal under its folded name, so undo, backups and exports cover them.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from woundbook.campaign.arrivals import Arrival, Newcomer, checked_copies, copies_of
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.core import limits, stored
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import FightingSide
from woundbook.core.model import Model, Sheet
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side, checked_name
from woundbook.core.values import Listed
from woundbook.core.words import fold_name, unknown
from woundbook.scenario.script import read_character

BESTIARY, ENCOUNTERS = -1, -2
"""The `who` of their slots. Reading the table passes over all those below 0."""


class Member(NamedTuple):
    """One line of an encounter. It has its own sheet, so it does not depend on the bestiary."""

    name: str
    sheet: Sheet | Mapping[str, Any]
    copies: int = 1
    hidden: bool = False
    weapon: str | None = None
    """The attack that it prefers, by its name in `Ruleset.attacks`."""
    side: Side = "enemies"


class Encounter(NamedTuple):
    name: str
    members: tuple[Member, ...]
    first: FightingSide = "party"
    """The side that opens each round."""


class _Opening(Model):
    first: Annotated[FightingSide, Listed]


def mob_size(ruleset: AnyRuleset, member: Member) -> int | None:
    """None for a member that is not a mob."""
    size: int | None = ruleset.sheet.parse(member.sheet).given().get(ruleset.sheet.group_size_field)
    return size


def with_mob_size(ruleset: AnyRuleset, member: Member, size: object) -> Member:
    """Raises InvalidInput in a game without mobs."""
    if not (field := ruleset.sheet.group_size_field):
        raise InvalidInput(f"mob: {ruleset.title} has no mobs")
    return member._replace(sheet=ruleset.sheet.parse(member.sheet).given() | {field: size})


def slot_of(ruleset: AnyRuleset, kept: Newcomer | Encounter) -> Slot:
    """Of a creature, only the name and the sheet's fields are stored."""
    if isinstance(kept, Encounter):
        slot_owner, value = ENCOUNTERS, stored.to_json(kept)
    else:
        slot_owner, value = BESTIARY, {"name": kept.name, "sheet": kept.sheet}
    return Slot(slot_owner, fold_name(kept.name), ruleset.state_version, dumps(value))


def read_creature(ruleset: AnyRuleset, slot: Slot) -> Newcomer:
    """Its sheet is not checked until it is used, which keeps a search quick."""
    data = json.loads(slot.value or "")
    name, sheet = stored.from_json(tuple[str, dict[str, Any]], (data["name"], data["sheet"]))
    return Newcomer(name, upgraded(ruleset, slot, "sheet", sheet))


def read_encounter(ruleset: AnyRuleset, slot: Slot) -> Encounter:
    data = json.loads(slot.value or "")
    members = [
        Member(**each | {"sheet": upgraded(ruleset, slot, "sheet", each["sheet"])})
        for each in data["members"]
    ]
    return checked_encounter(ruleset, data["name"], members, data.get("first", "party"))


def checked_encounter(
    ruleset: AnyRuleset, name: str, members: Sequence[Member], first: str = "party"
) -> Encounter:
    """With tidy names, and sheets as plain fields. Raises InvalidInput."""
    checked = tuple(_checked(ruleset, member) for member in members)
    if sum(member.copies for member in checked) > limits.CHARACTERS:
        raise InvalidInput(f"an encounter holds at most {limits.CHARACTERS:,} characters")
    return Encounter(checked_name(name), checked, _Opening.parse({"first": first}).first)


def _checked(ruleset: AnyRuleset, member: Member) -> Member:
    character, weapon = read_character(ruleset, member.name, member.sheet, side=member.side), None
    with within(character.name):
        copies = checked_copies(member.copies)
    if member.weapon is not None:
        attacks = {fold_name(name): name for name in ruleset.attacks(character.sheet)}
        # A weapon that the game no longer offers must not make a stored encounter unreadable.
        weapon = attacks.get(fold_name(member.weapon), checked_name(member.weapon))
    sheet = character.sheet.given()
    return Member(character.name, sheet, copies, bool(member.hidden), weapon, character.side)


def check_weapons(ruleset: AnyRuleset, encounter: Encounter) -> None:
    """Raises InvalidInput if a member's chosen weapon is not on its sheet."""
    for member in encounter.members:
        attacks = ruleset.attacks(ruleset.sheet.parse(member.sheet))
        if member.weapon is not None and member.weapon not in attacks:
            raise InvalidInput(f"{member.name}: {unknown('weapon', member.weapon, attacks)}")


def arrivals_of(ruleset: AnyRuleset, members: Sequence[Member]) -> list[Arrival]:
    """The NPCs that these checked members come to, in order."""
    arrivals = []
    for name, sheet, copies, hidden, weapon, side in members:
        npc = read_character(ruleset, name, sheet, True, hidden, side)._replace(weapon=weapon)
        arrivals += copies_of(npc, copies)
    return arrivals
