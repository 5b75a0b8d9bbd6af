"""The GM's override."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from woundbook.authoring import (
    Count,
    Form,
    InvalidInput,
    Items,
    Listed,
    Override,
    Table,
    limits,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import grants
from woundbook.rulesets.wrath_and_glory.lumping import DEATH, SHOCK, WOUNDS
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_down, state_named

_Memorable = Annotated[Literal["scar", "burn", "jaw", "twitch", "ear"], Listed]
_Traumatic = Annotated[Literal["hand", "arm", "foot", "leg", "torso", "eye"], Listed]
_Few = Field(max_length=limits.ITEMS)


class Set(Override):
    """The GM's override: write the status directly."""

    wounds: Count | None = None
    shock: Count | None = None
    wrath: Count | None = None
    traumatic_injuries: Annotated[tuple[_Traumatic, ...], _Few, Items] | None = Field(
        default=None, description="All of them, such as `arm, eye`; `[]` for none."
    )
    memorable_injuries: Annotated[tuple[_Memorable, ...], _Few, Items] | None = Field(
        default=None, description="All of them, such as `scar, ear`; `[]` for none."
    )
    mob: Count | None = Field(default=None, title="Members", description="Members left.")
    dead: bool | None = Field(default=None, description="Only `no` brings back the dead.")

    common = ("wounds", "shock", "wrath", "dead")
    needs_to_know = needs_only(WOUNDS, SHOCK, DEATH)
    example = "set vex --wounds 3 --shock 0"

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        with suppress(InvalidInput):
            state = state_named(table, str(given.get("who")))
            present = {
                name: getattr(state, name) for name in cls.model_fields if name in state._fields
            }
            if state.mob is None:
                return Form(omitted=("mob",), present=present)
            return Form(("mob", "dead"), present=present)
        return Form()

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        before = play.state(who)
        if self.mob is not None and before.mob is None:
            raise InvalidInput(f"mob: {who} is not a mob")
        after = self._written_over(before)
        if cause := after.cause_of_death:
            play.say("T1", f"With those numbers {who} is dead: {cause[1]} ({cause[0]})")
        elif after.dead and self.dead is None:
            play.say("T1", f"{who} stays dead, unless dead is set to no")
        if after.dying and not cause and "prone" not in after.conditions:
            play.announce("W9", f"{who} is Dying, and falls Prone")
        play.put(who, after := after.settled())
        if after.upholds and is_down(after):
            grants.let_go(play, who, after.upholds)

    def _written_over(self, state: State) -> State:
        given = {
            name: getattr(self, name) for name in self.model_fields_set.intersection(state._fields)
        }
        return state._replace(**{name: value for name, value in given.items() if value is not None})

    def pointless(self, table: Table) -> str:
        before = state_named(table, self.who)
        after = self._written_over(before)
        if after == before:
            return f"That changes nothing for {self.who}."
        if after._replace(dead=True) == before and (cause := after.cause_of_death):
            return f"{self.who} would stay dead, as {cause[1]} ({cause[0]}). Change that too."
        return ""
