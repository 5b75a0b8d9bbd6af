"""What a seat may do, and playing an action on its behalf."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from woundbook.campaign.journal import GM, SCREEN
from woundbook.campaign.sight import seat_of
from woundbook.core.actions import SIDES, Action
from woundbook.core.errors import Forbidden
from woundbook.core.questions import Answer, Question
from woundbook.core.referee import Record, Referee
from woundbook.core.table import Table


class Played(NamedTuple):
    table: Table
    record: Record
    action: Action
    answers: list[Answer]


def require_actor(seat: str) -> None:
    if seat == SCREEN:
        raise Forbidden("the shared screen only shows")


def permitted(seat: str, named: Table, data: object) -> Action:
    """The action, if this seat may take it. `named` holds only those whom the seat knows of."""
    require_actor(seat)
    action = named.ruleset.read_action(data)
    if seat != GM and action.player is None:
        raise Forbidden(f"only the GM may {action.do}")
    sides = {field: action.named(named, field) for field in SIDES}
    theirs = {seat_of(named, who) for who in sides.get(action.player or "", ())}
    if seat != GM and theirs != {seat}:
        raise Forbidden(f"{action.player}: must be your own character")
    if (
        seat != GM
        and action.reads_actor_sheet()
        and any(named.characters[who].npc for who in sides["by"])
    ):
        raise Forbidden("by: only the GM may play an action that uses an NPC's sheet")
    return action


def perform(
    seat: str,
    table: Table,
    action: Action,
    rng: Random,
    earlier: Sequence[Answer] = (),
    waits: Callable[[Question], bool] | None = None,
) -> Played:
    """Raises Refused, InvalidInput, Forbidden or Waiting."""

    def check(question: Question) -> None:
        if seat not in (GM, seat_of(table, question.owner)):
            raise Forbidden(f"answers: {question.asks.name}: is not yours to answer")

    referee = Referee(table, action, rng, earlier, waits, check)
    return Played(*referee.run(), action, referee.answers)
