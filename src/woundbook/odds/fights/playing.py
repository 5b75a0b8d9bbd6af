"""A whole fight in each of many runs: its opening, its turns and its aftermath."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.errors import InvalidInput
from woundbook.core.fight import FIGHTING_SIDES
from woundbook.core.ruleset import Ruleset
from woundbook.odds.fights.aftermath import Aftermath
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import Moves
from woundbook.odds.fights.tactics import Tactics
from woundbook.odds.fights.turns import Fights
from woundbook.odds.fights.worth import Worth
from woundbook.odds.request import playing
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.in_order import play_moves
from woundbook.odds.sampling.one_run import OneRun
from woundbook.odds.sampling.sampler import sampler_for
from woundbook.odds.sampling.simulator import Runs, Simulator
from woundbook.odds.sampling.states import DEAD, STANDING, States


class Endings(NamedTuple):
    """How some fights ended. Each array has a row for each run, but for `spent`."""

    states: Ints
    """Each fighter's, as the fight ended, as a place in the `values` of `after`."""
    footings: NDArray[np.int8]
    """Likewise DEAD, FALLEN or STANDING."""
    rounds: Ints
    spent: Ints
    """How many turns in all each fighter spent on each of the tactics' `names`."""
    lost_someone: NDArray[np.bool_]
    """The party lost, or one of it is dead after the aftermath."""
    after: Runs
    """As they can go on to another fight."""


class Battle:
    """A lineup, with all that is worked out about it before any dice. Raises InvalidInput."""

    def __init__(self, lineup: Lineup) -> None:
        _try_each_action(lineup)
        self.lineup = _in_order_of_turns(lineup)
        self.moves = Moves(self.lineup)
        self.worth = Worth(self.lineup, self.moves)

    @contextmanager
    def simulator(self, seed: int, plain: bool = False) -> Iterator[Simulator]:
        """With `plain`, every rule is run every time: it is the check and the baseline."""
        table, moves = self.lineup.table, self.moves.all
        if plain:
            yield Simulator(table, moves, States(table.ruleset), seed)
        else:
            with sampler_for(table, moves, seed, lumping=False) as sampler:
                yield sampler

    def tactics(self, simulator: Simulator) -> Tactics:
        return Tactics(self.lineup, self.moves, self.worth, simulator.states)

    def play(
        self,
        simulator: Simulator,
        tactics: Tactics,
        runs: Runs,
        report: Callable[[int], None] = lambda _over: None,
        script: Callable[..., Fights] = Fights,
    ) -> Endings:
        """`report` is told how many fights are over, and may raise to stop them."""
        lineup, moves, size = self.lineup, self.moves, len(self.lineup.side("party"))
        runs = play_moves(simulator, moves.opening, runs)
        fights = simulator.play_out(runs, partial(script, lineup, moves, tactics, report))
        states = simulator.cells.take(fights.columns, axis=1)
        footings = simulator.states.footings.array.take(states).astype(np.int8)
        lost = (footings[:, :size] != STANDING).all(axis=1)

        cells, ended = simulator.cells, simulator.runs()
        ailing = simulator.states.ailing.array.take(states[:, :size]).any(axis=1) & ~lost
        if ailing.any():
            simulator.play_out(ended.where(ailing), partial(Aftermath, lineup, moves, self.worth))
            cells[ailing] = simulator.cells
        party = simulator.states.footings.array.take(cells.take(fights.columns[:size], axis=1))
        after = play_moves(simulator, moves.closing, ended)
        lost_someone = lost | (party == DEAD).any(axis=1)
        return Endings(states, footings, fights.rounds, fights.spent, lost_someone, after)


def _in_order_of_turns(lineup: Lineup) -> Lineup:
    """A side that lists no members goes most harmful first, or by name if all have a `does`."""
    worth, order = Worth(lineup, Moves(lineup)), []
    for side in FIGHTING_SIDES:
        fighters = lineup.side(side)
        if not lineup.request.side(side).members:
            fighters.sort(key=lineup.name)
            if not all(lineup.combatants[fighter].does for fighter in fighters):
                fighters.sort(key=lambda each: -round(worth.weight(worth.like[each]), 9))
        order += fighters
    return lineup._replace(combatants=[lineup.combatants[fighter] for fighter in order])


def _try_each_action(lineup: Lineup) -> None:
    """Bad input is an error even where no run would come to it."""
    table, moves, rng = lineup.table, Moves(lineup), Random(0)
    everyone, kinds = lineup.combatants, Worth(lineup, moves).like
    has_foes = all(map(lineup.side, FIGHTING_SIDES))
    if has_foes and not any(each.does for each in everyone) and _lists_none(type(table.ruleset)):
        title = table.ruleset.title
        raise InvalidInput(f"tactics: {title} has no attack, so give fighters a `does`")
    for fighter in dict.fromkeys(kinds):
        combatant = everyone[fighter]
        attacks = [
            at for at in moves.timed(fighter, "action") if combatant.options[at].aimed_at == "foe"
        ]
        for foe in dict.fromkeys(kinds[each] for each in lineup.foes_of(fighter)):
            for option in attacks[-1:]:
                move = moves.all[moves.number(fighter, option, (foe,))]
                # This finds what playing it would not, where the fighter is refused for now.
                with playing(table, move.place):
                    move.action.own_numbers(table)
                OneRun(table, move, rng).run()


def _lists_none(game: type[object]) -> bool:
    return all(getattr(game, name) is vars(Ruleset)[name] for name in ("attacks", "turn_options"))
