"""Tests, turns and conditions."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    Count,
    Form,
    Listed,
    Name,
    Positive,
    Refused,
    Table,
    Who,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import conditions, turns
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on
from woundbook.rulesets.wrath_and_glory.conditions import AFFLICTIONS, TESTS, described, effect_of
from woundbook.rulesets.wrath_and_glory.holdings import Holder, aura_holders
from woundbook.rulesets.wrath_and_glory.lumping import OWN_TURN, ruin_needed_by
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest, pay_for_complication
from woundbook.rulesets.wrath_and_glory.sheet_weapons import DicePool
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dying, looking_at, state_named


def lacks_condition(table: Table, chosen: Chosen, field: str) -> str:
    """For `why_not`: that `who` does not have the condition that this field would end."""
    condition = chosen.fields.get(field)
    if condition and chosen.who and condition not in table.states[chosen.who[0]].conditions:
        return f"{chosen.who[0]} is not {described(condition)} (W26)"
    return ""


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
        declared = DeclaredTest.of(play, who, self.pool, self.dn, has_shifts=True)
        roller, test = declared.make(play, may_shift=True)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        if test.complication:
            play.announce("W12", f"{who} rolls a Complication")
        pay_for_complication(play, roller, test.complication)

    def approvers(self, table: Table) -> Sequence[Who]:
        """The GM calls for a test, as one can earn Glory."""
        return (TABLE,)

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return (TESTS,)


class _TurnBoundary(Action):
    who: Name

    player = "who"

    def also_involves(self, table: Table) -> Sequence[Who]:
        """Auras count against fire and bleeding, and others' conditions and powers may end."""
        who = table.find(self.who)
        state: State = table.states[who]
        linked = (*state.gave, *state.upholds, *dict(state.givers).values())
        return [*aura_holders(table, [who]), *filter(table.characters.__contains__, linked)]


class Turn(_TurnBoundary):
    """Start a turn: fire does its harm, and poison is resisted."""

    example = "turn vex"

    def play(self, play: Play) -> None:
        turns.start_turn(play, play.find(self.who))

    def approvers(self, table: Table) -> Sequence[Who]:
        """Or a player could take turn after turn, to heal or to roll Full Defence afresh."""
        is_defending = table.states[table.find(self.who)].full_defence
        return (TABLE,) if is_defending or self._regains(table) else ()

    def _regains(self, table: Table) -> bool:
        who = table.find(self.who)
        return turns.regains(table.characters[who].sheet, table.states[who])

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        who = table.find(self.who)
        healing = turns.healed_past_maximum(table.characters[who].sheet, table.states[who])
        return AFFLICTIONS, TESTS, *healing, *ruin_needed_by(table, self.named(table, "who"))


class EndTurn(_TurnBoundary):
    """End a turn: bleeding does its harm, and brief conditions lapse."""

    example = "end-turn vex"

    def play(self, play: Play) -> None:
        turns.end_turn(play, play.find(self.who))

    def approvers(self, table: Table) -> Sequence[Who]:
        """Or a player could end turn after turn, until what the GM put on them had run out."""
        granted = table.states[table.find(self.who)].granted
        return (TABLE,) if any(each.turns for each in granted) else ()

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return AFFLICTIONS, OWN_TURN, *ruin_needed_by(table, self.named(table, "who"))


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

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        for who in chosen.who:
            if turns.RESISTED_BY.keys().isdisjoint(table.states[who].conditions):
                return f"{who} is not bleeding, poisoned or on fire (W26)"
        return lacks_condition(table, chosen, "condition")

    def approvers(self, table: Table) -> Sequence[Who]:
        """The GM must allow a pool that is larger than the sheet's."""
        attribute, _ = turns.RESISTED_BY[self.condition]
        own = getattr(table.characters[table.find(self.who)].sheet, attribute) or 0
        return (TABLE,) if (self.pool or 0) > own else ()

    def play(self, play: Play) -> None:
        play.result(success=turns.resist(play, play.find(self.who), self.condition, self.pool))

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return AFFLICTIONS, TESTS


_AnyCondition = Annotated[conditions.Condition, Listed]


class Condition(Action):
    """Put a condition on, or take one off."""

    who: Name
    add: _AnyCondition | None = Field(default=None, description="To put on.")
    rating: Positive | None = Field(
        default=None,
        description="For cover, hindered and vulnerable (1 by default), or poisoned (3).",
    )
    remove: _AnyCondition | None = Field(default=None, description="To take off.")

    player = "who"
    short = ("add",)
    needs_to_know = needs_only()
    example = "condition vex on fire\ncondition vex cover 2\ncondition vex --remove prone"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("add or remove is required")
        if self.rating and not effect_of(self.add or "").rating:
            raise ValueError(
                "rating: only adding cover, hindered, vulnerable or poisoned takes one"
            )
        if self.add == "cover" and (self.rating or 1) > 2:
            raise ValueError("rating: cover is 1 or 2")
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
            immunities = Holder.of(play, who, auras=False).immunities
            put_on(play, who, "W21", self.add, self.rating or 0, immunities=immunities)
        if self.remove:
            play.change(who, _without, self.remove)

    def approvers(self, table: Table) -> Sequence[Who]:
        """Anyone may stand up or leave cover. The GM allows any other change for the better."""
        is_free = self.remove in (None, "prone", "cover") and self.add not in ("cover", "frenzied")
        return () if is_free else (TABLE,)

    def pointless(self, table: Table) -> str:
        state = state_named(table, self.who)
        holder = Holder.at(table, looking_at(table), table.find(self.who), auras=False)
        if self.add in dict(holder.immunities) and not self.remove:
            return f"{self.who} is immune to that."
        after = state.with_condition(self.add, self.rating or 0) if self.add else state
        if self.remove and self.remove not in after.conditions:
            return f"{self.who} is not {described(self.remove)}."
        if self.add and not self.remove and after == state:
            return f"{self.who} is already {described(self.add, state.rating(self.add))}."
        return ""


def _without(play: Play, who: Who, state: State, condition: str) -> State:
    if condition in state.conditions:
        play.say("W21", f"Taken off {who}: {described(condition)}")
    else:
        play.say("W21", f"{who} is not {described(condition)}, so nothing changes")
    return state.without(condition)
