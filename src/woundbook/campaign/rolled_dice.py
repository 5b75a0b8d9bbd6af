"""Dice that Woundbook has rolled for a player stand, unless the GM discards them (T6)."""

import json
from collections.abc import Iterable, Sequence

from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.sight import seat_of
from woundbook.campaign.slots import dumps
from woundbook.core import stored
from woundbook.core.earlier_answers import roll_of
from woundbook.core.errors import Forbidden
from woundbook.core.questions import Answer
from woundbook.core.record import Record, StoredStep
from woundbook.core.table import Table, Who

RULE = "T6"
BY_THE_GM = "Discarded by the GM"
_SETTING = "undone_dice"


def may_discard(seat: str, answers: Iterable[Answer]) -> bool:
    """Whether this seat may throw these answers away."""
    return seat == GM or all(answer.how != "rolled" for answer in answers)


def dice_stand() -> Forbidden:
    return Forbidden(f"the dice have been rolled, and only the GM can discard them ({RULE})")


def discarded(
    table: Table, answers: Iterable[Answer], how: str = BY_THE_GM
) -> tuple[StoredStep, ...]:
    """A step for each of these answers that was rolled for a player's character."""
    steps = []
    for answer in (each for each in answers if each.how == "rolled"):
        _, who, told = roll_of(answer, table.ruleset.questions)
        if who and who in table.characters and seat_of(table, who) != GM:
            text = f"{how}: {told} rolled: {answer.value}"
            steps.append(StoredStep(RULE, text, (who,), False, who))
    return tuple(steps)


def has_rolled_dice(journal: Journal, id: int) -> bool:
    """Whether Woundbook rolled any dice in the entry with this id."""
    return bool(
        journal.file.value(
            "SELECT 1 FROM entries, json_each(body, '$.answers') AS answer"
            " WHERE entries.id = ? AND json_extract(answer.value, '$[2]') = 'rolled'",
            id,
        )
    )


def undone_entry_step(who: Who) -> StoredStep:
    return StoredStep(RULE, f"{BY_THE_GM}: the dice of an action of {who}", (who,), False, who)


class UndoneDice:
    """What an undo discards is told in that character's next action, unless it is redone first.

    An entry of its own would leave nothing to redo.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def add(self, key: str, steps: Iterable[StoredStep]) -> None:
        if added := [(key, step) for step in steps]:
            self._store([*self._all(), *added])

    def redone(self, key: str) -> None:
        if kept := self._all():
            self._store([each for each in kept if each[0] != key])

    def take(self, record: Record) -> list[StoredStep]:
        """The steps to tell in this record. They are then forgotten."""
        kept, whom = self._all(), (*record.who, *record.by)
        if due := [step for _, step in kept if step.about in whom]:
            self._store([each for each in kept if each[1] not in due])
        return due

    def _all(self) -> list[tuple[str, StoredStep]]:
        if not (text := self._journal.setting(_SETTING)):
            return []
        with self._journal.reporting_damage():
            return stored.from_json(list[tuple[str, StoredStep]], json.loads(text))

    def _store(self, steps: Sequence[tuple[str, StoredStep]]) -> None:
        self._journal.set_setting(_SETTING, dumps(steps))
