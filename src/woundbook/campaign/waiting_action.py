"""An action that has begun but is not in the log yet, as it is stored."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple, Self

from woundbook.campaign import rolled_dice
from woundbook.campaign.journal import GM
from woundbook.campaign.sight import seat_of
from woundbook.campaign.turns import FIGHT_ACTIONS, read_fight_action
from woundbook.core import stored
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.questions import Answer, Question
from woundbook.core.record import Record, StoredStep
from woundbook.core.table import Table, Who

EVERY_SEAT = "*"
GM_DICE = "gm dice"
"""In `rolling`: the GM's dice are rolled, but the GM's choices are still asked."""
NEVER = -1
"""The `lapsed_after` of an action that no undo brings back."""


class Checkpoint(NamedTuple):
    """How an action stood before a seat answered, so that the answer can be taken back."""

    seat: str
    answered: int
    rolling: tuple[str, ...]


class WaitingAction(NamedTuple):
    """An action that has begun, with its answers so far."""

    key: str
    seat: str
    fields: dict[str, Any]
    """The action, without `who` and `by`, whose names may change while it waits."""
    who: tuple[Who, ...]
    by: tuple[Who, ...]
    details: str
    on_everyone: bool
    """It names nobody and reaches them all, as the end of a scene does."""
    after: int
    """The newest entry in effect when it began."""
    rolling: tuple[str, ...] = ()
    """The seats that have asked for their dice to be rolled."""
    answers: tuple[Answer, ...] = ()
    lapsed: str = ""
    """Why it can no longer happen."""
    lapsed_after: int | None = None
    """The newest entry in effect when it lapsed. Undoing that gives it another chance."""
    checkpoints: tuple[Checkpoint, ...] = ()
    approved: tuple[Who, ...] | None = None
    """Those who have consented. None for an action stored in format 1, which needs no consent."""
    moves_fight: bool = False
    """It is a `FightAction`, and not the game's action of that name."""
    discarded: tuple[StoredStep, ...] = ()
    """What its entry will say of the players' dice that the GM took back."""
    answered_for: tuple[Who, ...] = ()
    """The players' characters whose questions the GM answered."""
    undone_after: int | None = None
    """If it is undone, and kept only for a redo: the newest entry in effect at that time."""

    @classmethod
    def read(cls, body: str) -> Self:
        """Raises ValueError if the stored JSON has another shape."""
        action = stored.from_json(cls, json.loads(body))
        if not isinstance(action.fields.get("do"), str):
            raise ValueError("a waiting action has no `do`")
        if action.moves_fight and action.fields["do"] not in FIGHT_ACTIONS:
            raise ValueError("a waiting action is not one of a fight's")
        return action

    @property
    def record(self) -> Record:
        return Record(self.fields["do"], self.who, self.by, self.details)

    def action(self, table: Table) -> Action:
        """The action, under its characters' present names. Raises InvalidInput if one has left."""
        fields = dict(self.fields)
        for field, whom in (("who", self.who), ("by", self.by)):
            if not all(who in table.characters for who in whom):
                raise InvalidInput("someone in it has left the table")
            if names := [table.characters[who].name for who in whom]:
                fields[field] = names if len(names) > 1 else names[0]
        return read_fight_action(fields) if self.moves_fight else table.ruleset.read_action(fields)

    def may_cancel(self, seat: str) -> bool:
        stands = not (self.lapsed or rolled_dice.may_discard(seat, self.answers))
        return seat in (GM, self.seat) and not stands

    def discards(self, table: Table) -> tuple[StoredStep, ...]:
        """What the log must say of the players' dice, if the action is dropped now."""
        how = "Set aside" if self.lapsed else rolled_dice.BY_THE_GM
        return *self.discarded, *rolled_dice.discarded(table, self.answers, how)

    def clashes_with(self, other: "WaitingAction") -> bool:
        """Whether one changes a character on whom the other depends."""
        if self.on_everyone or other.on_everyone:
            return all(each.who or each.on_everyone for each in (self, other))
        return bool({*self.who} & {*other.who, *other.by} or {*self.by} & {*other.who})


def is_asked(table: Table, rolling: Collection[str], question: Question) -> bool:
    """Whether a person is to answer this question, given whose are `rolling`."""
    seat = seat_of(table, question.owner)
    if question.dice and seat == GM and GM_DICE in rolling:
        return False
    return seat not in rolling and EVERY_SEAT not in rolling
