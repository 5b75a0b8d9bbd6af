"""One fight of a forecast, as a log that a GM can read."""

from itertools import groupby

from woundbook.core.record import Record
from woundbook.core.report import Entry, EntryWriter
from woundbook.core.ruleset import Turns
from woundbook.core.table import Table
from woundbook.core.words import count
from woundbook.odds.fights.lineup import BattlePlan
from woundbook.odds.fights.request import FightRequest
from woundbook.odds.fights.watch import watch_fight
from woundbook.odds.reply import Watched, WatchedRound

_RESULTS = {"party": "the party wins", "enemies": "the enemies win", "undecided": "nobody has won"}


def watched(table: Table, request: FightRequest, seed: int, plan: BattlePlan) -> Watched:
    """The fight that `watch` asks for, played by its forecast's `plan`. Raises InvalidInput."""
    fight = watch_fight(table, request, seed, request.watch or "typical", plan)
    cast, titles = fight.table.characters, {0: "As it begins", fight.rounds + 1: "Afterwards"}
    rounds, shown = [], [each for each in fight.entries if _is_news(table, each.record)]
    for round, numbered in groupby(enumerate(shown, 1), lambda each: each[1].round):
        entries = [
            EntryWriter(cast).entry(id, each.record)
            if each.record
            else _told(id, fight.table.spell(each.text))
            for id, each in numbered
        ]
        rounds.append(WatchedRound(title=titles.get(round, f"Round {round}"), entries=entries))
    which = "One of the worst fights" if request.watch == "worst" else "A typical fight"
    summary = f"{which}: {_RESULTS[fight.result]} after {count(fight.rounds, 'round')}."
    return Watched(summary=summary, rounds=rounds)


def _is_news(table: Table, record: Record | None) -> bool:
    """Not for the start or end of a turn or a round, if nothing happens in it."""
    turns = table.ruleset.turns or Turns()
    if record and record.do in [each.do for each in (turns.start, turns.end) if each]:
        return len(record.steps) > 1
    return not record or bool(record.steps)


def _told(id: int, text: str) -> Entry:
    return Entry(id=id, do="", title=text, result={}, steps=[], summary=text)
