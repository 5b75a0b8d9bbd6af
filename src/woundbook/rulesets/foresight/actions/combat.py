"""Wounds, hits and the combat turn."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    Action,
    Count,
    Form,
    Listed,
    Name,
    Numeric,
    Table,
    Who,
    needs_only,
)
from woundbook.rulesets.foresight import harm
from woundbook.rulesets.foresight.actions.common import (
    LOCATION,
    Location,
    ToughnessAction,
    unused_fields,
    with_last_word_as_flag,
)
from woundbook.rulesets.foresight.state import (
    Play,
    clear_reactions,
    look_at,
    set_knocked_out,
    set_pain,
)
from woundbook.rulesets.foresight.weapons import DamageType


class _InjuringAction(ToughnessAction):
    location: Location = LOCATION
    stun: bool = Field(default=False, description="A stun weapon.")
    pain: bool = Field(default=True, description="Make the pain roll.")

    strikes = True

    def injury(self, play: Play) -> harm.Injury:
        return harm.injury(play, self.location, self.stun, self.pain)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        return Form(omitted=unused_fields(table))


class Wound(_InjuringAction):
    """A wound of a known number of levels."""

    levels: Count = Field(description="0 for a graze.")

    needs_to_know = needs_only()
    short = ("levels", "location")
    common = ("stun",)
    example = "wound amy 2"

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        return with_last_word_as_flag(super().read_short, words, "stun")

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = look_at(play, roller.who)
        play.stage(harm.wound, roller, person, self.levels, self.injury(play))

    def pointless(self, table: Table) -> str:
        harmless = not (self.levels or self.stun or self.pain)
        return "a wound of no levels, with no pain roll, does nothing" if harmless else ""


class Hit(_InjuringAction):
    """A hit with a Damage Class, against protection."""

    dc: Count = Field(title="DC", description="The Damage Class.")
    qr: Annotated[int, Field(ge=1, le=4), Numeric] = Field(
        title="QR", description="The attack's QR, 1 to 4."
    )
    type: Annotated[DamageType, Listed] = Field(
        default="impact", description="Which protection counts."
    )
    piercing: Count = Field(default=0, description="Taken off protection.")

    needs_to_know = needs_only()
    short = ("dc", "qr")
    common = ("type",)
    example = "hit amy 8 3 --type melee"

    def play(self, play: Play) -> None:
        target = harm.target(play, self.roller(play), self.type)
        damage = harm.Damage(self.dc, self.piercing, self.injury(play))
        play.stage(harm.hit, target, look_at(play, target.who), damage, self.qr)

    def pointless(self, table: Table) -> str:
        return "" if self.dc else "a hit of Damage Class 0 does nothing"


class Turn(ToughnessAction):
    """Start a combat turn, and learn how many actions it has."""

    needs_to_know = needs_only()
    example = "turn amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person, actions = play.stage(harm.turn, roller, look_at(play, roller.who))
        play.say("F8", f"Actions for {roller.who} this turn: {actions}")
        if person.conscious and actions < harm.ACTIONS:
            limit = "has only one action" if actions else "cannot act"
            play.announce("F8", f"{roller.who} {limit} this turn")
        play.result(actions=actions)
        play.change(roller.who, clear_reactions)
        play.change(roller.who, set_pain, person.pain)
        play.change(roller.who, set_knocked_out, person.knocked_out)

    def approvers(self, table: Table) -> Sequence[Who]:
        # Or a player could take turn after turn, until the pain had gone, or to parry afresh.
        person = table.states[table.find(self.who)]
        return (TABLE,) if person.pain != "none" or person.reactions else ()


class Wake(Action):
    """End a knock-out."""

    who: Name

    needs_to_know = needs_only()
    example = "wake amy"

    def play(self, play: Play) -> None:
        harm.wake(play, play.find(self.who))

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        return table.spell(f"{who} is already awake") if table.states[who].conscious else ""
