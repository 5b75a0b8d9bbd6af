"""Waiting, medical care and rest."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    Count,
    Form,
    Listed,
    Name,
    Names,
    Table,
    Text,
    Who,
    listing,
    needs_only,
)
from woundbook.rulesets.foresight import exhaustion, recovery
from woundbook.rulesets.foresight.actions.common import (
    ATTRIBUTE,
    Track,
    named_in_form,
    with_last_word_as_flag,
)
from woundbook.rulesets.foresight.clock import seconds_in
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import CONVALESCENCE, NEAR_DEATH, Play, clear_reactions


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

    needs_to_know = needs_only(CONVALESCENCE)
    short = ("time",)
    common = ("resting", "keep_going")
    example = "wait 5 days\nwait 9 hours --resting"

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        return with_last_word_as_flag(super().read_short, words, "resting")

    def play(self, play: Play) -> None:
        waited = recovery.wait(play, seconds_in(self.time), self.keep_going, self.attribute)
        for who in play.table.characters:
            play.change(who, clear_reactions)
            if self.resting:
                play.change(who, exhaustion.rest_for, waited)

    def pointless(self, table: Table) -> str:
        return "" if seconds_in(self.time) else "no time would pass"

    def caution(self, table: Table) -> str:
        seconds = seconds_in(self.time)
        at_risk = [
            character.name
            for who, character in table.characters.items()
            if (not character.npc or character.side == "party")
            and (left := table.states[who].seconds_to_live) is not None
            and left <= seconds
            # Otherwise it stops as they sink, while someone can still help.
            and (self.keep_going or character.npc or table.states[who].level == NEAR_DEATH)
        ]
        risk = f"{listing(at_risk)} may die of failed convalescence before this wait ends"
        return risk if at_risk else ""

    def targets_independent(self) -> bool:
        return self.keep_going


class Care(Action):
    """Medical care, of an amount that the GM decides."""

    who: Name
    penalty: Count = Field(default=0, description="Taken off the convalescence penalty.")
    levels: Count = Field(default=0, description="Taken off the injury level.")

    needs_to_know = needs_only()
    short = ("penalty", "levels")
    example = "care amy --penalty 2 --levels 1"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recovery.care, self.penalty, self.levels)

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        unhurt = [who for who in chosen.who if not table.states[who].level]
        # It is only not offered: once filled in, it is `pointless`, which a program may play.
        return f"{unhurt[0]} has no injury (F11)" if unhurt and not chosen.fields else ""

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        if not (self.penalty or self.levels):
            return "give an amount to take off the penalty, the levels or both"
        person = table.states[who]
        if (self.penalty and person.penalty) or (self.levels and person.level):
            return ""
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
    needs_to_know = needs_only()
    short = ("kind", "track")
    example = "rest amy sleep\nrest amy,cleo breather"

    def play(self, play: Play) -> None:
        for who in play.targets(self.names("who")):
            play.change(who, exhaustion.rest, self.kind, self.track)

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        # As for `Care`, it is only not offered.
        tired = any(table.states[who].exhaustion for who in chosen.who)
        needless = chosen.who and not (tired or chosen.fields)
        return "there is no exhaustion to clear (F16)" if needless else ""

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (who := named_in_form(table, given, "who")):
            return Form()
        tracks = dict(table.states[who].exhaustion)
        needs = [exhaustion.rest_in_words(name, depth) for name, depth in tracks.items()]
        return Form(choices={"track": list(tracks)}, note=" ".join(f"{each}." for each in needs))

    def pointless(self, table: Table) -> str:
        people = {who: table.states[who] for who in self.named(table, "who")}
        living = {who: person for who, person in people.items() if not person.dead}
        if any(exhaustion.track_helped_by(each, self.kind, self.track) for each in living.values()):
            return ""
        reasons = [
            exhaustion.why_rest_does_not_help(who, each, self.track) for who, each in living.items()
        ]
        return table.spell("; ".join(reasons))

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,)  # only the GM can say that there was time for it

    def targets_independent(self) -> bool:
        return True
