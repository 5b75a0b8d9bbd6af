"""Answering a forecast's `fight`."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from woundbook.core.errors import InvalidInput
from woundbook.core.fight import is_standing
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.ruleset import Ruleset
from woundbook.core.table import Table
from woundbook.odds.fights.assumptions import assumptions_of
from woundbook.odds.fights.lineup import Lineup, read_lineup
from woundbook.odds.fights.turns import play_fights
from woundbook.odds.reply import Fate, FightOdds
from woundbook.odds.request import playing
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.one_run import OneRun
from woundbook.odds.sampling.simulator import Runs
from woundbook.odds.sampling.states import DEAD, STANDING

_AT_ONCE = 20_000


def forecast_fight(
    table: Table,
    asked: object,
    seed: int = 0,
    progress: Callable[[float], None] = lambda _done: None,
    plain: bool = False,
) -> tuple[FightOdds, int, list[str]]:
    """How the fight ends, the number of runs, and the assumptions. Raises InvalidInput.

    `progress` is told the part done as the turns pass, and may raise to stop the work. `plain` is
    as for `play_fights`.
    """
    lineup, footings, rounds = read_lineup(table, asked), [], []
    _try_each_action(lineup)
    for first in range(0, lineup.runs, _AT_ONCE):

        def report(over: int, first: int = first) -> None:
            progress((first + over) / lineup.runs)

        runs = Runs(np.arange(first, min(first + _AT_ONCE, lineup.runs)))
        with gc_paused():
            endings = play_fights(lineup, runs, seed, report, is_last=True, plain=plain)
        footings.append(endings.footings)
        rounds.append(endings.rounds)
    progress(1.0)
    odds = _odds_from(lineup, np.concatenate(footings), np.concatenate(rounds))
    return odds, lineup.runs, assumptions_of(lineup)


def _try_each_action(lineup: Lineup) -> None:
    """Bad input is an error even where no run would come to it."""
    table, ruleset, rng = lineup.table, lineup.table.ruleset, Random(0)
    acting = [each for each in lineup.combatants if each.against]
    if not acting and all(lineup.sides.values()) and _lists_no_options(type(ruleset)):
        raise InvalidInput(f"tactics: {ruleset.title} has no attack, so give fighters a `does`")
    for combatant in acting:
        first, *_ = moves = combatant.against.values()
        # This finds what playing it would not, where the fighter is refused for now.
        with playing(table, first.place):
            first.action.own_numbers(table)
        for move in moves:
            OneRun(table, move, rng).run()


def _lists_no_options(game: type[object]) -> bool:
    return all(getattr(game, name) is vars(Ruleset)[name] for name in ("attacks", "turn_options"))


def _odds_from(lineup: Lineup, footings: NDArray[np.int8], rounds: Ints) -> FightOdds:
    table, party = lineup.table, [each.who for each in lineup.sides["party"]]
    size, stood = len(party), np.array([is_standing(table, who) for who in party], bool)
    down, dead = footings != STANDING, footings == DEAD
    party_stands, enemies_stand = ~down[:, :size].all(axis=1), ~down[:, size:].all(axis=1)
    fates = {
        each.who: Fate(down=down[:, column].mean(), dead=dead[:, column].mean())
        for column, each in enumerate(lineup.combatants)
    }
    names = {who: each.name for who, each in table.characters.items()}
    return FightOdds(
        party_wins=(party_stands & ~enemies_stand).mean(),
        enemies_win=(~party_stands).mean(),
        undecided=(party_stands & enemies_stand).mean(),
        anyone_down=(down[:, :size] & stood).any(axis=1).mean(),
        anyone_dead=dead[:, :size].any(axis=1).mean(),
        mean_rounds=float(np.mean(rounds)),
        characters={name: fates[who] for who, name in names.items() if who in fates},
        party=tuple(names[who] for who in party),
        already_down=tuple(names[who] for who in party if not is_standing(table, who)),
    )
