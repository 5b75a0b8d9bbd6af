"""Answering a forecast's `fight`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.fight import is_standing
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.model import fingerprint
from woundbook.core.table import TABLE, Table, Who
from woundbook.core.view import Bar
from woundbook.odds import caches
from woundbook.odds.fights.assumptions import assumptions_of
from woundbook.odds.fights.lineup import BattlePlan, Lineup, read_lineup
from woundbook.odds.fights.playing import Battle, Endings
from woundbook.odds.reply import Fate, FightOdds, Ignored
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.simulator import Runs
from woundbook.odds.sampling.states import DEAD, STANDING

_MOST_CELLS = 400_000
"""Runs times fighters, of those that are played at once."""
_meters: caches.Cache[list[tuple[str, int]]] = caches.Cache(most=20_000)


class Fought(NamedTuple):
    """A fight that has been played in some runs. Each array has an item for each."""

    odds: FightOdds
    assumptions: list[str]
    runs: Runs
    """After its aftermath, as they can go on to another fight."""
    won: NDArray[np.bool_]
    lost_someone: NDArray[np.bool_]
    """What `anyone_dead_after` counts."""
    plan: BattlePlan


def forecast_fight(
    table: Table,
    asked: object,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _done: None,
    plain: bool = False,
) -> tuple[FightOdds, BattlePlan, list[str]]:
    """How the fight ends, the plan that it was played by, and the assumptions. Raises InvalidInput.

    `progress` is told the part done as the turns pass, and may raise to stop the work. With
    `plain`, every rule is run every time, which is slow: it is the check and the baseline.
    """
    fought = play_fight(table, asked, None, seed, progress, plain)
    return fought.odds, fought.plan, fought.assumptions


def play_fight(
    table: Table,
    asked: object,
    runs: Runs | None,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _done: None,
    plain: bool = False,
) -> Fought:
    """The same, from these runs, of which there must be some. With None, from the table.

    Only runs that were given can go on to another fight.
    """
    with gc_paused():
        battle = Battle(read_lineup(table, asked))
        lineup, parts = battle.lineup, []
        is_last, runs = runs is None, runs or Runs(np.arange(lineup.request.runs))
        places = np.arange(count := len(runs.numbers))
        at_once = _MOST_CELLS // max(len(lineup.combatants), 20)
        with battle.simulator(seed, plain, is_last) as simulator:
            tactics = battle.tactics(simulator)
            tactics.follow(plan := battle.rehearsed(simulator, tactics, lambda _: progress(0)))
            for first in range(0, count, at_once):

                def report(over: int, first: int = first) -> None:
                    progress((first + over) / count)

                some = runs.where((first <= places) & (places < first + at_once))
                parts.append(battle.play(simulator, tactics, some, report, is_last=is_last))
        progress(1.0)
        endings = _joined(parts)
        odds, won = _odds_from(lineup, table.characters, endings, tactics.names)
        assumptions = assumptions_of(battle, plan)
        return Fought(odds, assumptions, endings.after, won, endings.lost_someone, plan)


def _joined(parts: Sequence[Endings]) -> Endings:
    states, footings, rounds, spent, lost_someone, afters = zip(*parts, strict=True)
    after = Runs(
        np.concatenate([each.numbers for each in afters]),
        {who: np.concatenate([each.states[who] for each in afters]) for who in afters[0].states},
        afters[0].values,
    )
    join = np.concatenate
    return Endings(
        join(states), join(footings), join(rounds), np.sum(spent, axis=0), join(lost_someone), after
    )


def _odds_from(
    lineup: Lineup, seated: Iterable[Who], endings: Endings, actions: Sequence[str]
) -> tuple[FightOdds, NDArray[np.bool_]]:
    table, size, count = lineup.table, len(lineup.side("party")), len(endings.rounds)
    everyone = [each.who for each in lineup.combatants]
    stood = np.array([is_standing(table, who) for who in everyone[:size]], bool)
    down, dead = endings.footings != STANDING, endings.footings == DEAD
    party_stands, enemies_stand = ~down[:, :size].all(axis=1), ~down[:, size:].all(axis=1)
    won, undecided = party_stands & ~enemies_stand, party_stands & enemies_stand
    fates = {}
    for fighter, who in enumerate(everyone):
        spent = sorted(zip(-endings.spent[fighter], actions, strict=True))
        fates[who] = Fate(
            down=down[:, fighter].mean(),
            dead=dead[:, fighter].mean(),
            actions={name: -turns / count for turns, name in spent if turns},
            meters=_mean_meters(table, who, endings.states[:, fighter], endings.after.values),
        )
    names = {who: table.characters[who].name for who in seated if who in fates}
    party = [who for who in lineup.listed if who in everyone[:size]]
    odds = FightOdds(
        party_wins=won.mean(),
        enemies_win=(~party_stands).mean(),
        undecided=undecided.mean(),
        anyone_down=(down[:, :size] & stood).any(axis=1).mean(),
        anyone_dead=dead[:, :size].any(axis=1).mean(),
        anyone_dead_after=endings.lost_someone.mean(),
        mean_rounds=float(np.mean(endings.rounds)),
        rounds=(np.bincount(endings.rounds[~undecided])[1:] / count).tolist(),
        characters={name: fates[who] for who, name in names.items()},
        ignored=[
            Ignored(who=name, name=each)
            for who, name in names.items()
            for each in table.ruleset.ignored(table.characters[who].sheet, table.options)
        ],
        party=tuple(names[who] for who in party),
        already_down=tuple(names[who] for who in party if not is_standing(table, who)),
    )
    return odds, won


def _mean_meters(table: Table, who: Who, states: Ints, values: Sequence[Any]) -> dict[str, float]:
    sheet, totals = table.characters[who].sheet, defaultdict[str, int](int)
    key = table.ruleset, fingerprint(sheet), table.states[TABLE]
    numbers, counts = np.unique(states, return_counts=True)
    for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
        if (meters := _meters.get((key, values[number]))) is None:
            meters = [
                (each.label, min(each.value, each.maximum) if type(each) is Bar else each.value)
                for each in table.ruleset.view(sheet, values[number], table.states[TABLE]).meters
            ]
            _meters.keep((key, values[number]), meters, 1)
        for label, value in meters:
            totals[label] += value * count
    return {label: total / len(states) for label, total in sorted(totals.items())}
