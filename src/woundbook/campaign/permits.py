"""What a seat may do, and playing an action on its behalf."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from woundbook.campaign.journal import GM
from woundbook.campaign.sight import seat_of
from woundbook.campaign.turns import FightAction
from woundbook.core.actions import Action
from woundbook.core.errors import Forbidden
from woundbook.core.questions import Answer, Choice, Question
from woundbook.core.record import Record, StoredStep
from woundbook.core.referee import Referee
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.core.words import listing

CONSENT = Choice("consent", "T4", "Allow this")


class Played(NamedTuple):
    table: Table
    record: Record
    action: Action
    answers: list[Answer]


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
    after, record = referee.run()
    if isinstance(action, FightAction):
        after, record = action.concluded(after, record)
    if after.fight:
        changed = [who for who in referee.changed if who != TABLE]
        after = replace(after, fight=after.fight.with_falls(table, after, changed))
    return Played(after, record, action, referee.answers)


def killed_by(seat: str, table: Table, action: Action) -> list[Who]:
    """Whom an action that can kill by itself, such as ending a scene, would leave dead."""
    if not action.confirms:
        return []
    before, after = table.states, perform(seat, table, action, Random(0)).table.states
    return [who for who in table.characters if is_dead(after[who]) and not is_dead(before[who])]


def approvers(seat: str, table: Table, action: Action) -> list[Who]:
    """Whose consent this seat needs for the action. `TABLE` stands for the GM's."""
    if seat == GM:
        return []
    asked = (TABLE if seat_of(table, who) == GM else who for who in action.approvers(table))
    return [who for who in dict.fromkeys(asked) if seat_of(table, who) != seat]


def consent_question(approver: Who, kills: bool) -> Question:
    """The question put to an approver, or to the GM in their place.

    Its default lets the action go on, as other questions' do, unless that would kill them.
    """
    owner = None if approver == TABLE else approver
    text = f"{f'{owner}: ' if owner else ''}{CONSENT.title}{', and die of it' if kills else ''}?"
    return Question(CONSENT, text, owner, None, None, ("yes", "no"), "no" if kills else "yes")


def with_consent(played: Played, given: Sequence[Who]) -> Played:
    """The action with a first step that says on whose behalf it was allowed."""
    if not given:
        return played
    step = StoredStep(
        CONSENT.rule, f"Allowed on behalf of {_named(given)}", tuple(sorted(set(given) - {TABLE}))
    )
    return played._replace(record=played.record._replace(steps=(step, *played.record.steps)))


def without_consent(before: Table, played: Played, missing: Sequence[Who]) -> Played:
    """For an action that cannot wait: it stands, and says that nobody was asked.

    Raises Forbidden if it kills one of those who should have been.
    """
    if not missing:
        return played
    for who in missing:
        if who != TABLE and is_dead(played.table.states[who]) and not is_dead(before.states[who]):
            problem = f"that would kill {who}, so it must wait for their player to allow it"
            raise Forbidden(f"{before.spell(problem)}; use `begin`, or `ask` over HTTP")
    step = StoredStep(CONSENT.rule, f"A player did this without asking {_named(missing)}", (), True)
    return played._replace(record=played.record._replace(steps=(step, *played.record.steps)))


def _named(whom: Sequence[Who]) -> str:
    return listing("the GM" if who == TABLE else who for who in whom)
