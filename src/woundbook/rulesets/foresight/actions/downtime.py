"""Waiting, medical care and rest."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from woundbook.authoring import Action, Count, Listed, Name, Names, Table, Text, listing
from woundbook.rulesets.foresight import exhaustion, recovery
from woundbook.rulesets.foresight.actions.common import ATTRIBUTE, Track
from woundbook.rulesets.foresight.clock import seconds_in
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import CONVALESCENCE, EXHAUSTION, INJURY, PAIN, Play


def _checked_time(text: str) -> str:
    seconds_in(text)
    return text


class Wait(Action):
    """Move the clock on, making convalescence rolls as they fall due."""

    time: Annotated[Text, AfterValidator(_checked_time)] = Field(
        description="Such as `30 min`, `5 days` or `1h 30m`."
    )
    keep_going: bool = Field(default=False, description="Do not stop when someone sinks.")
    attribute: Attribute | None = ATTRIBUTE
    resting: bool = Field(default=False, description="Everyone rests, to clear exhaustion.")

    may_heal = (INJURY, PAIN, EXHAUSTION)
    short = ("time",)
    common = ("resting", "keep_going")
    example = "wait 5 days\nwait 9 hours --resting"

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words and words[-1].lower() == "resting":
            return super().read_short(words[:-1]) | {"resting": "yes"}
        return super().read_short(words)

    def play(self, play: Play) -> None:
        waited = recovery.wait(play, seconds_in(self.time), self.keep_going, self.attribute)
        for who in play.table.characters if self.resting else ():
            play.change(who, exhaustion.rest_for, waited)

    def pointless(self, table: Table) -> str:
        return "" if seconds_in(self.time) else "no time would pass"

    def caution(self, table: Table) -> str:
        seconds = seconds_in(self.time)
        at_risk = [
            character.name
            for who, character in table.characters.items()
            if not character.npc
            and table.states[who].outlook == "dying"
            and table.states[who].countdown <= seconds
        ]
        if not (self.keep_going and at_risk):
            return ""
        return f"{listing(at_risk)} may die, as this wait will not stop for anyone to help"

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        return (*self.may_heal, CONVALESCENCE)

    def targets_independent(self) -> bool:
        return self.keep_going


class Care(Action):
    """Medical care, of an amount that the GM decides."""

    who: Name
    penalty: Count = Field(default=0, description="Taken off the convalescence penalty.")
    levels: Count = Field(default=0, description="Taken off the injury level.")

    may_heal = (INJURY,)
    short = ("penalty", "levels")
    example = "care amy --penalty 2 --levels 1"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recovery.care, self.penalty, self.levels)

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        person = table.states[who]
        if (self.penalty and person.penalty) or (self.levels and person.level):
            return ""
        if not (self.penalty or self.levels):
            return "give an amount to take off the penalty, the levels or both"
        lacks = "convalescence penalty" if person.level else "injury"
        return table.spell(f"{who} has no {lacks} to take off")


class Rest(Action):
    """A rest for one character or several, to clear a level of exhaustion."""

    who: Name | Names
    kind: Annotated[Literal["breather", "break", "sleep", "coma", "intervention"], Listed]
    track: Track | None = Field(
        default=None, description="By default, the deepest that it can shift."
    )

    player = "who"
    may_heal = (EXHAUSTION,)
    short = ("kind", "track")
    example = "rest amy sleep\nrest amy,cleo breather"

    def play(self, play: Play) -> None:
        for who in play.targets(self.names("who")):
            play.change(who, exhaustion.rest, self.kind, self.track)

    def pointless(self, table: Table) -> str:
        people = {who: table.states[who] for who in self.named(table, "who")}
        living = {who: person for who, person in people.items() if not person.dead}
        if any(exhaustion.track_eased(each, self.kind, self.track) for each in living.values()):
            return ""
        reasons = [exhaustion.why_no_ease(who, each, self.track) for who, each in living.items()]
        return table.spell("; ".join(reasons))

    def targets_independent(self) -> bool:
        return True
