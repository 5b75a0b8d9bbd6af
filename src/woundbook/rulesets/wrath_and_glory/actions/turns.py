"""Tests, turns and conditions."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from woundbook.authoring import (
    Action,
    Count,
    Form,
    Listed,
    Name,
    Positive,
    Refused,
    Table,
    Who,
)
from woundbook.rulesets.wrath_and_glory import conditions, harm, turns
from woundbook.rulesets.wrath_and_glory.conditions import AFFLICTIONS, TESTS, effect_of, in_words
from woundbook.rulesets.wrath_and_glory.dice_tests import make_test, pay_for_complication
from woundbook.rulesets.wrath_and_glory.lumping import WOUNDS
from woundbook.rulesets.wrath_and_glory.sheet import DicePool, Options
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play, fighter_named, is_dying


class Test(Action):
    """Any other test, with the penalties of the Wounded and the Dying."""

    __test__ = False  # or pytest would collect it from any test that imports it

    who: Name
    pool: DicePool = Field(description="Dice to roll.")
    dn: Count = Field(title="DN", description="The DN, before any penalty.")

    player = "who"
    short = ("pool", "dn")
    result_chances = {"success": "success", "complication": "complication"}
    example = "test vex 6 3"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        roller, test = make_test(play, who, self.pool, self.dn, may_shift=True)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        pay_for_complication(play, roller, test.complication)

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        return (TESTS,)


class Turn(Action):
    """Start a turn: fire does its harm. Without the full rules, it also ends the turn."""

    who: Name

    player = "who"
    example = "turn vex"

    def play(self, play: Play) -> None:
        turns.start_turn(play, play.find(self.who))

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        regenerates = table.characters[table.find(self.who)].sheet.regenerates
        return (AFFLICTIONS, TESTS, WOUNDS) if regenerates else (AFFLICTIONS, TESTS)


class EndTurn(Action):
    """End a turn: bleeding does its harm, and brief conditions lapse."""

    who: Name

    player = "who"
    example = "end-turn vex"

    @classmethod
    def is_offered(cls, options: Options) -> bool:
        return options.full_rules

    def play(self, play: Play) -> None:
        turns.end_turn(play, play.find(self.who))

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        return (AFFLICTIONS,)


class Resist(Action):
    """Test to stop bleeding, shake off poison or put out fire."""

    who: Name
    condition: Annotated[Literal["bleeding", "poisoned", "on_fire"], Listed]
    pool: DicePool | None = Field(
        default=None, description="By default Toughness or, against fire, Strength."
    )

    player = "who"
    short = ("condition",)
    result_chances = {"success": "success"}
    example = "resist vex bleeding"

    def play(self, play: Play) -> None:
        play.result(success=turns.resist(play, play.find(self.who), self.condition, self.pool))

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        return AFFLICTIONS, TESTS


_AnyCondition = Annotated[conditions.Condition, Listed]


class Condition(Action):
    """Put a condition on, or take one off."""

    who: Name
    add: _AnyCondition | None = Field(default=None, description="To put on.")
    rating: Positive | None = Field(
        default=None, description="For hindered and vulnerable (1 by default), or poisoned (3)."
    )
    remove: _AnyCondition | None = Field(default=None, description="To take off.")

    player = "who"
    short = ("add",)
    may_heal = ()
    example = "condition vex on fire\ncondition vex hindered 2\ncondition vex --remove prone"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("add or remove is required")
        if self.rating and not effect_of(self.add or "").rating:
            raise ValueError("rating: only adding hindered, vulnerable or poisoned takes one")
        return self

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words and words[-1].isdigit():
            return super().read_short(words[:-1]) | {"rating": words[-1]}
        return super().read_short(words)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        usual = effect_of(str(given.get("add"))).rating
        return Form(present={"rating": usual}) if usual else Form(omitted=("rating",))

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if self.remove == "prone" and play.look(who, is_dying):
            raise Refused("W21", f"{who} cannot stand while Dying")
        if self.add:
            harm.put_on(play, who, play.options.full_rules, "W21", self.add, self.rating or 0)
        if self.remove:
            play.change(who, _without, self.remove)

    def pointless(self, table: Table) -> str:
        fighter = fighter_named(table, self.who)
        after = fighter.with_condition(self.add, self.rating or 0) if self.add else fighter
        if self.remove and self.remove not in after.conditions:
            return f"{self.who} is not {in_words(self.remove)}."
        if self.add and not self.remove and after == fighter:
            return f"{self.who} is already {in_words(self.add, fighter.rating(self.add))}."
        return ""


def _without(play: Play, who: Who, fighter: Fighter, condition: str) -> Fighter:
    if condition in fighter.conditions:
        play.say("W21", f"Taken off {who}: {in_words(condition)}")
    else:
        play.say("W21", f"{who} is not {in_words(condition)}, so nothing changes")
    return fighter.without(condition)
