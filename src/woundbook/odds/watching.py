"""One fight of a forecast, as a log that a GM can read."""

from itertools import groupby

from woundbook.core.report import Entry, entry_of
from woundbook.core.table import Table
from woundbook.core.words import count
from woundbook.odds.fights.request import FightRequest
from woundbook.odds.fights.watch import watch_fight
from woundbook.odds.reply import Watched, WatchedRound

_RESULTS = {"party": "the party wins", "enemies": "the enemies win", "undecided": "nobody has won"}


def watched(table: Table, request: FightRequest, seed: int) -> Watched:
    """The fight that the request's `watch` asks for. Raises InvalidInput."""
    fight = watch_fight(table, request, seed, request.watch or "typical")
    cast, titles = fight.table.characters, {0: "As it begins", fight.rounds + 1: "Afterwards"}
    rounds = []
    for round, numbered in groupby(enumerate(fight.entries, 1), lambda each: each[1].round):
        entries = [
            entry_of(id, each.record, cast)
            if each.record
            else _told(id, fight.table.spell(each.text))
            for id, each in numbered
        ]
        rounds.append(WatchedRound(title=titles.get(round, f"Round {round}"), entries=entries))
    which = "One of the worst fights" if request.watch == "worst" else "A typical fight"
    summary = f"{which}: {_RESULTS[fight.result]} after {count(fight.rounds, 'round')}."
    return Watched(summary=summary, rounds=rounds)


def _told(id: int, text: str) -> Entry:
    return Entry(id=id, do="", title=text, result={}, steps=[], summary=text)
