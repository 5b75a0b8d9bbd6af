"""Exertion, gathering power, strain and other tasks."""

from typing import Annotated

from pydantic import AfterValidator, Field

from woundbook.authoring import Action, Count, Name, Names, Refused, Signed, fold_name
from woundbook.rulesets.foresight import dice, exhaustion
from woundbook.rulesets.foresight.actions.common import ATTRIBUTE, EASE, ToughnessAction, Track
from woundbook.rulesets.foresight.exhaustion import STRAINING
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import (
    FATIGUE,
    OTHER,
    Play,
    able,
    condition,
)


class Exert(Action):
    """A hard effort by one character or several, which may add fatigue."""

    who: Name | Names
    attribute: Attribute | None = ATTRIBUTE
    modifier: Signed = Field(default=0, description="For the size of the effort.")

    player = "who"
    may_heal = ()
    short = ("modifier",)
    common = ("modifier",)
    example = "exert amy -1\nexert amy,cleo"

    def play(self, play: Play) -> None:
        names = self.names("who")
        for name in names:
            play.targets([name])  # F21: one who is dead stops them all, and is not passed over
        people = {who: able(play, who) for who in play.targets(names)}
        for who, person in people.items():
            roller = dice.toughness(play, who, self.attribute)
            play.stage(exhaustion.exert, roller, person, self.modifier, len(names) == 1)


class Gather(ToughnessAction):
    """Gather power, which may exhaust its track."""

    track: Track = Field(description="Such as `mana` or `piety`.")
    score: Count = Field(description="The score to roll.")
    modifier: Signed = 0
    push: bool = Field(default=False, description="+4, for a level of exhaustion.")

    may_heal = ()
    short = ("track", "score")
    common = ("modifier", "push")
    example = "gather amy mana 12 --push"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = able(play, roller.who)
        play.stage(
            exhaustion.gather, roller, person, self.track, self.score, self.modifier, self.push
        )


class Strain(ToughnessAction):
    """Roll for exhaustion of 4 or more to become a wound."""

    track: Track = FATIGUE

    may_heal = ()
    short = ("track",)
    common = ("track",)
    example = "strain amy"

    def play(self, play: Play) -> None:
        roller = self.roller(play)
        person = play.look(roller.who, condition)
        if (depth := person.depth(self.track)) < STRAINING:
            problem = f"has {self.track} {depth}, and strain begins at {STRAINING}"
            raise Refused("F15", f"{roller.who} {problem}")
        exhaustion.strain(play, roller, person, self.track)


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
    may_heal = ()
    short = ("score", "ease")
    example = "check amy 14 --uses fatigue"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        modifier = dice.penalty(play, who, able(play, who), self.uses) + self.modifier
        ease = play.options.base_ease if self.ease is None else self.ease
        roller = dice.Roller(who, "Score", self.score, ease)
        play.stage(dice.succeeds, dice.CHECK, roller, modifier, report=True)
