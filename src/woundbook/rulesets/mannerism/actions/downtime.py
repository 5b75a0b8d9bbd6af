"""Scenes, downtime and recovery."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from woundbook.authoring import TABLE, Action, Chosen, Form, Table, Who, needs_only
from woundbook.rulesets.mannerism import recovery
from woundbook.rulesets.mannerism.actions.common import PersonalAction, hero_in_form
from woundbook.rulesets.mannerism.state import BOXES, WOUNDS, Play


class _SceneChange(Action):
    confirms = True

    def targets_independent(self) -> bool:
        return True


class Downtime(_SceneChange):
    """Begin a downtime, in which each character may try once to recover."""

    needs_to_know = needs_only()
    example = "downtime"

    def play(self, play: Play) -> None:
        recovery.downtime(play)


class EndScene(_SceneChange):
    """End the scene or the downtime. The mortally wounded die."""

    needs_to_know = needs_only()
    example = "end-scene"

    def play(self, play: Play) -> None:
        recovery.end_scene(play)


class Recover(PersonalAction):
    """The outcome of an attempt to recover."""

    success: bool = Field(description="Whether the Task succeeded.")
    treated: bool = Field(default=False, description="An ally treats them.")

    needs_to_know = needs_only(WOUNDS)
    short = ("success",)
    example = "recover ila yes\nrecover ila no --treated"

    def play(self, play: Play) -> None:
        recovery.recover(play, play.find(self.who), self.success, self.treated)

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        shared, treated = table.states[TABLE], chosen.fields.get("treated") is not False
        for who in chosen.who:
            if refusal := recovery.why_no_recovery(who, table.states[who], shared, treated):
                return str(refusal)
        return "" if shared.downtime else f"{recovery.NEEDS_DOWNTIME} (M11)"

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        hero = hero_in_form(table, given)
        if not (hero and hero.deepest):
            return Form()
        note = f"The difficulty is {hero.deepest}, for a {BOXES[hero.deepest - 1]} wound."
        fatal = " An ally must treat it, and a failure kills." if hero.mortal else ""
        return Form(note=note + fatal)

    def caution(self, table: Table) -> str:
        name, hero = self.name_and_hero(table)
        fatal = hero.mortal and self.treated and not self.success
        return f"{name} dies if the treatment of a Mortal wound fails" if fatal else ""

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,)  # M12: the GM approves the Task, and says how it came out

    def details(self) -> str:
        outcome = "succeeded" if self.success else "failed"
        return f"{'the treatment' if self.treated else 'the Task'} {outcome}"
