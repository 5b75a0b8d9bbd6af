"""A whole fight in each of many runs: its opening, its turns and its aftermath."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import Plan, Ruleset
from woundbook.core.turn_order import FIGHTING_SIDES
from woundbook.odds.fights.aftermath import Aftermath
from woundbook.odds.fights.lineup import NO_PLAN, BattlePlan, Lineup
from woundbook.odds.fights.moves import Moves
from woundbook.odds.fights.order import in_order_of_turns
from woundbook.odds.fights.rehearsal import rehearse
from woundbook.odds.fights.tactics import Tactics
from woundbook.odds.fights.turns import Fights
from woundbook.odds.fights.worth import Worth
from woundbook.odds.request import playing
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.sampler import plan_of, sampler_for
from woundbook.odds.sampling.simulator import Runs, Simulator
from woundbook.odds.sampling.states import DEAD, STANDING, States


class Endings(NamedTuple):
    """How some fights ended. Each array has a row for each run, but for `spent`."""

    states: Ints
    """Each fighter's, as the fight ended, as a place in the `values` of `after`."""
    footings: Ints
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
        _require_an_attack(lineup)
        self.lineup = in_order_of_turns(lineup)
        self.moves = Moves(self.lineup)
        self.worth = Worth(self.lineup, self.moves)
        self._one_of_each = list(self.moves.all)
        for fighter in dict.fromkeys(self.worth.like):
            self._one_of_each += _one_of_each(self.lineup, self.moves, self.worth.like, fighter)

    @contextmanager
    def simulator(self, seed: int, plain: bool, is_last: bool = False) -> Iterator[Simulator]:
        """With `plain`, every rule is run every time: it is the check and the baseline.

        If the fight `is_last`, states may lose what only a later one could tell, which is faster.
        """
        table, moves = self.lineup.table, self.moves.all
        if plain:
            yield Simulator(table, moves, States(table.ruleset), seed)
        else:
            with sampler_for(table, moves, seed, self._plan(is_last)) as sampler:
                yield sampler

    def _plan(self, is_last: bool) -> Plan:
        ruleset = self.lineup.table.ruleset
        if not is_last:  # so anything may follow
            return Plan(frozenset(ruleset.action_types), frozenset(ruleset.asks), optimises=True)
        plan = plan_of(self.lineup.table, self._one_of_each)
        return plan._replace(whole_turns=not self.lineup.fight.put_off)

    def tactics(self, simulator: Simulator, plan: BattlePlan = NO_PLAN) -> Tactics:
        tactics = Tactics(self.lineup, self.moves, self.worth, simulator)
        tactics.follow(plan)
        return tactics

    def rehearsed(
        self, simulator: Simulator, tactics: Tactics, report: Callable[[int], None]
    ) -> BattlePlan:
        """The plan is the same for any seed, and owes nothing to the dice of the fights proper."""

        def wins(plans: Sequence[BattlePlan], numbers: range) -> NDArray[np.bool_]:
            runs = Runs(np.repeat(numbers, len(plans)))
            simulator.load(simulator.play_in_order(self.moves.opening, runs))
            tactics.follow(*plans)
            (fights := Fights(self.lineup, self.moves, tactics, simulator)).play(report)
            return fights.won.reshape(-1, len(plans))

        seed, simulator.seed = simulator.seed, "rehearsal"
        plan, simulator.seed = rehearse(self.lineup, self.worth, wins), seed
        return plan

    def play(
        self,
        simulator: Simulator,
        tactics: Tactics,
        runs: Runs,
        report: Callable[[int], None] = lambda _over: None,
        script: Callable[..., Fights] = Fights,
        is_last: bool = False,
    ) -> Endings:
        """`report` is told how many fights are over, and may raise to stop them.

        A fight that `is_last` is not closed, as no other starts from what it leaves.
        """
        lineup, moves, size = self.lineup, self.moves, len(self.lineup.side("party"))
        places = simulator.load(simulator.play_in_order(moves.opening, runs))
        (fights := script(lineup, moves, tactics, simulator)).play(report)
        everyone = np.arange(len(lineup.combatants))[:, None]
        states = tactics.states_of(places, everyone)
        footings = simulator.states.footings.array.take(states)
        lost = (footings[:size] != STANDING).all(axis=0)

        Aftermath(lineup, moves, self.worth, simulator).play(places[~lost])
        party = simulator.states.footings.array.take(tactics.states_of(places, everyone[:size]))
        after = simulator.play_in_order(() if is_last else moves.closing, simulator.runs())
        lost_someone = lost | (party == DEAD).any(axis=0)
        return Endings(states.T, footings.T, fights.rounds, fights.spent, lost_someone, after)


def _one_of_each(lineup: Lineup, moves: Moves, like: Sequence[int], fighter: int) -> list[Move]:
    """Moves that stand for all of a fighter's. Each attack is tried, as no run may come to it."""
    table, combatant, found = lineup.table, lineup.combatants[fighter], []
    foes = dict.fromkeys(like[foe] for foe in lineup.foes_of(fighter))
    allies = dict.fromkeys(like[ally] for ally in lineup.side(combatant.side))
    tried: set[str] = set()
    for option, each in enumerate(combatant.options):
        is_attack = (each.aimed_at, each.timing) == ("foe", "action")
        if is_attack and combatant.does and each is not combatant.does:
            continue
        whom = [*{"foe": foes, "ally": allies, "self": [fighter]}[each.aimed_at]]
        is_first = is_attack and each.name not in tried
        tried.add(each.name)
        for target in whom if is_first else whom[:1]:
            found.append(move := moves.all[moves.number(fighter, option, (target,))])
            if is_first:
                # This finds what playing it would not, where the fighter is refused for now.
                with playing(table, move.place):
                    move.action.own_numbers(table)
                OneRun(table, move, Random(0)).run()
    return found


def _require_an_attack(lineup: Lineup) -> None:
    ruleset, hooks = lineup.table.ruleset, ("attacks", "turn_options")
    lists_none = all(getattr(type(ruleset), name) is vars(Ruleset)[name] for name in hooks)
    is_scripted = any(each.does for each in lineup.combatants)
    if lists_none and not is_scripted and all(map(lineup.side, FIGHTING_SIDES)):
        raise InvalidInput(f"tactics: {ruleset.title} has no attack, so give fighters a `does`")
