"""A table in memory."""

from itertools import count, islice
from random import Random
from typing import Any, Generic

from woundbook.core.actions import Action
from woundbook.core.errors import WoundbookError
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.model import Options, Sheet
from woundbook.core.referee import Referee
from woundbook.core.report import Entry, EntryWriter, Report, shared_status, status_of
from woundbook.core.ruleset import Ruleset, StatusT
from woundbook.core.table import Table
from woundbook.scenario.script import (
    Script,
    Source,
    action_place,
    opened,
    read_character,
    read_script,
)

_BATCH = 100
"""Taking this many actions through each stage together is a tenth quicker than one at a time."""


class Game(Generic[StatusT]):
    """A table that lasts as long as the program. To keep one, use a `Campaign`."""

    def __init__(
        self,
        ruleset: Ruleset[Any, Any, StatusT],
        options: Options | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        self._table = Table.empty(ruleset, ruleset.options.parse(options))
        self._rng = Random(seed)
        self._log: list[Entry] = []
        self._writer = EntryWriter(self._table.characters)

    def add(self, name: str, sheet: Sheet) -> None:
        """Seat a character. Raises InvalidInput if the name is taken."""
        self._table = self._table.joined_by([read_character(self._table.ruleset, name, sheet)])
        self._writer = EntryWriter(self._table.characters)

    def play(self, action: Action) -> Entry:
        """Play an action, rolling what it leaves unanswered. Raises Refused or InvalidInput."""
        action = self._table.ruleset.read_action(action)
        self._table, record = Referee(self._table, action, self._rng).run()
        self._log.append(self._writer.entry(len(self._log) + 1, record))
        return self._log[-1]

    def status(self, name: str) -> StatusT:
        status: StatusT = status_of(self._table, self._table.find(name))
        return status

    def report(self) -> Report:
        return report_on(self._table, self._log)


def report_on(table: Table, log: list[Entry]) -> Report:
    statuses = {each.name: status_of(table, who) for who, each in table.characters.items()}
    return Report(characters=statuses, table=shared_status(table), log=log)


def play_script(script: Script, seed: int | None) -> tuple[Table, list[Entry]]:
    table, rng, log = script.table, Random(seed), list[Entry]()
    writer = EntryWriter(table.characters)
    numbered = enumerate(script.actions, 1)
    while batch := list(islice(numbered, _BATCH)):
        played = []
        for number, action in batch:
            try:
                referee = Referee(table, action, rng)
                played.append((referee, table := referee.play()))
            except WoundbookError as error:
                error.locate(action_place(number, action))
                raise
        records = [referee.record(after) for referee, after in played]
        log += map(writer.entry, count(len(log) + 1), records)
    return table, log


def run(scenario: Source, *, seed: int | None = None) -> Report:
    """Play a scenario, given as a mapping or a path. Raises Refused or InvalidInput."""
    with opened(scenario) as parts, gc_paused():
        return report_on(*play_script(read_script(parts), seed))
