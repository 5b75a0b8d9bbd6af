"""An encounter and its members: their checks and their stored form.

An encounter is a slot of the journal under its folded name, so undo, backups and exports cover it.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from woundbook.campaign.arrivals import Arrival, checked_copies, copies_of
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.campaign.tactics import Tactic
from woundbook.core import limits, stored
from woundbook.core.errors import InvalidInput, within
from woundbook.core.model import Model, Sheet
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side, checked_name
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Count, Listed
from woundbook.core.words import fold_name, listing
from woundbook.scenario.script import read_character

ENCOUNTERS = -2
"""The `who` of their slots. Reading the table passes over all those below 0."""


class Member(NamedTuple):
    """One line of an encounter. It has its own sheet, so it does not depend on the bestiary.

    `weapon`, `target`, `move` and `cover` are its `Tactic`.
    """

    name: str
    sheet: Sheet | Mapping[str, Any]
    copies: int = 1
    hidden: bool = False
    weapon: str | None = None
    side: Side = "enemies"
    target: str | None = None
    move: Literal["close", "hold"] | None = None
    cover: bool = False
    locked: bool = False
    """Building the encounter again keeps this line as it is."""


class Opening(Model):
    """How an encounter's fight begins."""

    first: Annotated[FightingSide, Listed] = Field(
        default="party", description="The side that opens each round."
    )
    distance: Count = Field(default=20, description="Metres between the sides.")
    ambushed: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="The side that loses its turns in the first round."
    )


class Encounter(NamedTuple):
    """Its last three fields are its `Opening`."""

    name: str
    members: tuple[Member, ...]
    first: FightingSide = "party"
    distance: int = Opening.model_fields["distance"].default
    ambushed: FightingSide | None = None

    @property
    def opening(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Opening.model_fields}


def mob_size(ruleset: AnyRuleset, member: Member) -> int | None:
    """None for a member that is not a mob."""
    size: int | None = ruleset.sheet.parse(member.sheet).given().get(ruleset.sheet.group_size_field)
    return size


def with_mob_size(ruleset: AnyRuleset, member: Member, size: object) -> Member:
    """Raises InvalidInput in a game without mobs."""
    if not (field := ruleset.sheet.group_size_field):
        raise InvalidInput(f"mob: {ruleset.title} has no mobs")
    return member._replace(sheet=ruleset.sheet.parse(member.sheet).given() | {field: size})


def members_in_words(ruleset: AnyRuleset, members: Sequence[Member]) -> str:
    """Such as `Chief, 2 of Guard and Rat (a mob of 8)`."""

    def one(member: Member) -> str:
        if size := mob_size(ruleset, member):
            mobs = f"{member.copies} mobs" if member.copies > 1 else "a mob"
            return f"{member.name} ({mobs} of {size})"
        return f"{member.copies} of {member.name}" if member.copies > 1 else member.name

    return listing(map(one, members))


def encounter_slot(ruleset: AnyRuleset, encounter: Encounter) -> Slot:
    value = dumps(stored.to_json(encounter))
    return Slot(ENCOUNTERS, fold_name(encounter.name), ruleset.state_version, value)


def read_encounter(ruleset: AnyRuleset, slot: Slot) -> Encounter:
    data = json.loads(slot.value or "")
    members = [
        Member(**each | {"sheet": upgraded(ruleset, slot, "sheet", each["sheet"])})
        for each in data.pop("members")
    ]
    return checked_encounter(ruleset, data.pop("name"), members, data)


def checked_encounter(
    ruleset: AnyRuleset, name: str, members: Sequence[Member], opening: object = None
) -> Encounter:
    """With tidy names, and sheets as plain fields. Raises InvalidInput.

    A tactic's names are not looked up, as one that is out of date must not make it unreadable.
    """
    checked = tuple(_checked(ruleset, member) for member in members)
    if sum(member.copies for member in checked) > limits.CHARACTERS:
        raise InvalidInput(f"an encounter holds at most {limits.CHARACTERS:,} characters")
    return Encounter(checked_name(name), checked, **dict(Opening.parse(opening)))


def _checked(ruleset: AnyRuleset, member: Member) -> Member:
    character = read_character(ruleset, member.name, member.sheet, side=member.side)
    with within(character.name):
        copies, tactic = checked_copies(member.copies), Tactic.of(member)
    tidy = Member(character.name, character.sheet.given(), copies, bool(member.hidden))
    return tactic.given_to(tidy._replace(side=character.side, locked=bool(member.locked)))


def arrivals_of(ruleset: AnyRuleset, members: Sequence[Member]) -> list[Arrival]:
    """The NPCs that these members come to, in order. Raises InvalidInput."""
    arrivals = []
    for each in checked_encounter(ruleset, "unsaved", members).members:
        npc = read_character(ruleset, each.name, each.sheet, True, each.hidden, each.side)
        arrivals += copies_of(Tactic.of(each).given_to(npc), each.copies)
    return arrivals
