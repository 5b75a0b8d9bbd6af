"""Wounds, hits and the combat turn."""

from typing import Annotated

from pydantic import Field

from woundbook.authoring import Action, Count, Listed, Name, Numeric, Table
from woundbook.rulesets.foresight import harm
from woundbook.rulesets.foresight.actions.common import LOCATION, Location, ToughnessAction
from woundbook.rulesets.foresight.state import PAIN, Play, condition, set_knocked_out, set_pain
from woundbook.rulesets.foresight.weapons import DamageType


class _Injuring(ToughnessAction):
    location: Location = LOCATION
    stun: bool = Field(default=False, description="A stun weapon.")
    pain: bool = Field(default=True, description="Make the pain roll.")

    def injury(self, play: Play) -> harm.Injury:
        return harm.injury(play, self.location, self.stun, self.pain)


class Wound(_Injuring):
    """A wound of a known number of levels."""

    levels: Count = Field(description="0 for a graze.")

    may_heal = ()
    short = ("levels", "location")
    common = ("stun",)
    example = "wound amy 2"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = play.look(roller.who, condition)
        play.stage(harm.wound, roller, person, self.levels, self.injury(play))

    def pointless(self, table: Table) -> str:
        harmless = not (self.levels or self.stun or self.pain)
        return "a wound of no levels, with no pain roll, does nothing" if harmless else ""


class Hit(_Injuring):
    """A hit with a Damage Class, against protection."""

    dc: Count = Field(title="DC", description="The Damage Class.")
    qr: Annotated[int, Field(ge=1, le=4), Numeric] = Field(
        title="QR", description="The attack's QR, 1 to 4."
    )
    type: Annotated[DamageType, Listed] = Field(
        default="impact", description="Which protection counts."
    )
    piercing: Count = Field(default=0, description="Taken off protection.")

    may_heal = ()
    short = ("dc", "qr")
    common = ("type",)
    example = "hit amy 8 3 --type melee"

    def play(self, play: Play) -> None:
        target = harm.target(play, self.roller(play), self.type)
        blow = harm.Blow(self.dc, self.piercing, self.injury(play))
        play.stage(harm.hit, target, play.look(target.who, condition), blow, self.qr)

    def pointless(self, table: Table) -> str:
        return "" if self.dc else "a hit of Damage Class 0 does nothing"


class Turn(ToughnessAction):
    """Start a combat turn, and learn how many actions it has."""

    may_heal = (PAIN,)
    example = "turn amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person, actions = play.stage(harm.turn, roller, play.look(roller.who, condition))
        play.say("F8", f"Actions for {roller.who} this turn: {actions}")
        if person.conscious and actions < harm.ACTIONS:
            limit = "has only one action" if actions else "cannot act"
            play.announce("F8", f"{roller.who} {limit} this turn")
        play.result(actions=actions)
        play.change(roller.who, set_pain, person.pain)
        play.change(roller.who, set_knocked_out, person.knocked_out)


class Wake(Action):
    """End a knock-out."""

    who: Name

    may_heal = (PAIN,)
    example = "wake amy"

    def play(self, play: Play) -> None:
        harm.wake(play, play.find(self.who))

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        return table.spell(f"{who} is already awake") if table.states[who].conscious else ""
