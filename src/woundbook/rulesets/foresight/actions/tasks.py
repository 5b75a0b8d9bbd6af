"""Exertion, gathering power, strain and other tasks."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from woundbook.authoring import (
    Action,
    Chosen,
    Count,
    Form,
    Name,
    Names,
    Refused,
    Signed,
    Table,
    fold_name,
    needs_only,
)
from woundbook.rulesets.foresight import dice, exhaustion
from woundbook.rulesets.foresight.actions.common import (
    ATTRIBUTE,
    EASE,
    ToughnessAction,
    Track,
    named_in_form,
    why_helpless,
)
from woundbook.rulesets.foresight.exhaustion import STRAINING
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import (
    FATIGUE,
    NEAR_DEATH,
    OTHER,
    Play,
    look_at,
    require_able,
)


class Exert(Action):
    """A hard effort by one character or several, which may add fatigue."""

    who: Name | Names
    attribute: Attribute | None = ATTRIBUTE
    modifier: Signed = Field(default=0, description="For the size of the effort.")

    player = "who"
    needs_to_know = needs_only()
    result_chances = {"success": "success"}
    short = ("modifier",)
    common = ("modifier",)
    example = "exert amy -1\nexert amy,cleo"

    def play(self, play: Play) -> None:
        names = self.names("who")
        for name in names:
            play.targets([name])  # F21: one who is dead stops them all, and is not passed over
        people = {who: require_able(play, who) for who in play.targets(names)}
        for who, person in people.items():
            roller = dice.toughness(play, who, self.attribute)
            play.stage(exhaustion.exert, roller, person, self.modifier, len(names) == 1)


class Gather(ToughnessAction):
    """Gather power, which may exhaust its track."""

    track: Track = Field(description="Such as `mana` or `piety`.")
    score: Count = Field(description="The score to roll.")
    modifier: Signed = 0
    push: bool = Field(default=False, description="+4, for a level of exhaustion.")

    needs_to_know = needs_only()
    result_chances = {"success": "success", "power": "power"}
    short = ("track", "score")
    common = ("modifier", "push")
    example = "gather amy mana 12 --push"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = require_able(play, roller.who)
        play.stage(
            exhaustion.gather, roller, person, self.track, self.score, self.modifier, self.push
        )

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        return why_helpless(table, chosen.who)


class Strain(ToughnessAction):
    """Roll for exhaustion of 4 or more to become a wound."""

    track: Track | None = Field(
        default=None, description="By default `fatigue`, unless only another is that deep."
    )

    needs_to_know = needs_only()
    short = ("track",)
    common = ("track",)
    example = "strain amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = look_at(play, roller.who)
        deep = exhaustion.straining_tracks(person)
        track = self.track or (deep[0] if deep and FATIGUE not in deep else FATIGUE)
        if track not in deep:
            problem = f"has {track} {person.depth(track)}, and strain begins at {STRAINING}"
            raise Refused("F15", f"{roller.who} {problem}")
        exhaustion.strain(play, roller, person, track)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (who := named_in_form(table, given, "who")):
            return Form()
        return Form(choices={"track": exhaustion.straining_tracks(table.states[who])})

    def caution(self, table: Table) -> str:
        who = table.find(self.who)
        near_death = table.states[who].level == NEAR_DEATH
        return table.spell(f"{who} is near death, and dies if the roll fails") if near_death else ""


class Check(Action):
    """Any other task, with the penalties of wounds and exhaustion."""

    who: Name
    score: Count = Field(description="The score to roll.")
    ease: Signed | None = EASE
    modifier: Signed = 0
    uses: Annotated[Name, AfterValidator(fold_name)] = Field(
        OTHER, description="The track it draws on, such as `fatigue`."
    )

    player = "who"
    needs_to_know = needs_only()
    result_chances = {"success": "success"}
    short = ("score", "ease")
    example = "check amy 14 --uses fatigue"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        modifier = dice.penalty(play, who, require_able(play, who), self.uses) + self.modifier
        ease = play.options.base_ease if self.ease is None else self.ease
        roller = dice.Roller(who, "Score", self.score, ease)
        play.result(success=play.stage(dice.succeeds, dice.CHECK, roller, modifier, report=True))

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        return why_helpless(table, chosen.who)
