"""Running an action's rule on a seat's behalf. Nothing is stored here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from woundbook.campaign.edit_effects import deaths
from woundbook.campaign.journal import GM
from woundbook.campaign.sight import seat_of
from woundbook.campaign.turns import FightAction
from woundbook.core.actions import Action
from woundbook.core.errors import Forbidden, Refused, WoundbookError
from woundbook.core.fight import is_attack, with_falls
from woundbook.core.questions import Answer, Question
from woundbook.core.record import Record, StoredStep
from woundbook.core.referee import Referee
from woundbook.core.table import TABLE, Table, Who, mentions


class Played(NamedTuple):
    table: Table
    record: Record
    action: Action
    answers: list[Answer]

    def after_steps(self, steps: Sequence[StoredStep]) -> Self:
        """The same, with these steps in front of its own."""
        if not steps:
            return self
        return self._replace(record=self.record._replace(steps=(*steps, *self.record.steps)))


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

    def explain(error: WoundbookError) -> str:
        about_npc = any(table.characters[who].npc for who in mentions(error.message))
        is_public = isinstance(error, Refused) and error.rule == "T2"
        if seat != GM and about_npc and not is_public:  # the rule's words may hold their numbers
            return "that cannot be done to an NPC as things stand; ask the GM"
        return table.spell(error.message)

    referee = Referee(table, action, rng, earlier, waits, check)
    after, record = referee.run(explain)
    if isinstance(action, FightAction):
        after, record = action.concluded(after, record)
    if after.fight:
        changed = [who for who in referee.changed if who != TABLE]
        fight = with_falls(after.fight, table, after, changed)
        if (given := fight.allowance) and record.by == (given.who,) and is_attack(type(action)):
            fight = fight.with_allowance(given._replace(has_attacked=True))
        after = replace(after, fight=fight)
    return Played(after, record, action, referee.answers)


def always(_question: Question) -> bool:
    """For `waits`: roll nothing."""
    return True


def killed_by(seat: str, table: Table, action: Action, played: Played | None = None) -> list[Who]:
    """Whom an action that can kill by itself, such as ending a scene, would leave dead.

    `played` spares running the rule again, unless it would give away how dice fell.
    """
    if not action.confirms:
        return []
    if not played or played.answers:
        played = perform(seat, table, action, Random(0))
    return list(deaths(table, played.table))
