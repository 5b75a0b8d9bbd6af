"""Playing fights one at a time, just as they are described. It is the check on `all_at_once`."""

from dataclasses import replace
from random import Random

import numpy as np

from woundbook.core.fight import OTHER_SIDE, FightingSide, is_standing
from woundbook.core.table import Who, is_dead
from woundbook.odds.fights.request import Fighter, Lineup
from woundbook.odds.fights.tally import odds_from
from woundbook.odds.reply import FightOdds
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.states import DEAD, FALLEN, STANDING


def play_one_by_one(lineup: Lineup, seed: int) -> FightOdds:
    rng, footings, rounds = Random(seed), [], []
    for _ in range(lineup.runs):
        fight = _OneFight(lineup, rng)
        rounds.append(fight.play())
        footings.append([fight.footing(who) for who in fight.fighters])
    return odds_from(lineup, np.array(footings), np.array(rounds))


class _OneFight:
    def __init__(self, lineup: Lineup, rng: Random) -> None:
        self._lineup, self._rng, self._states = lineup, rng, dict(lineup.table.states)
        self._table = replace(lineup.table, states=self._states)
        self._members = {side: [each.who for each in lineup.sides[side]] for side in OTHER_SIDE}
        self.fighters = {each.who: each for side in OTHER_SIDE for each in lineup.sides[side]}

    def footing(self, who: Who) -> int:
        if is_standing(self._table, who):
            return STANDING
        return DEAD if is_dead(self._states[who]) else FALLEN

    def play(self) -> int:
        """Play to the end, and give the round in which that came."""
        fight = self._lineup.fight
        if self._is_over():
            return 0
        if fight.turn in self.fighters:
            self._take_turn(self.fighters[fight.turn], started=True)
        while not self._is_over():
            living = {
                side: [who for who in members if not is_dead(self._states[who])]
                for side, members in self._members.items()
            }
            following = fight.advanced(living)
            if not (following and following.turn) or following.round > self._lineup.rounds:
                break
            fight = following
            self._take_turn(self.fighters[following.turn], started=False)
        return fight.round

    def _take_turn(self, fighter: Fighter, started: bool) -> None:
        may_act = self._lineup.fight.may_act if started else self._play(fighter.start)
        if self._is_over():
            return
        if may_act and fighter.against and is_standing(self._table, fighter.who):
            foes = [who for who in fighter.against if is_standing(self._table, who)]
            self._play(
                fighter.against[self._rng.choice(foes) if fighter.targets_at_random else foes[0]]
            )
        if not (self._is_over() or is_dead(self._states[fighter.who])):
            self._play(fighter.end)

    def _play(self, move: Move | None) -> bool:
        if move is None:
            return True
        play = OneRun(self._table, move, self._rng)
        goes_on = play.run()
        self._states.update(play.changed)
        return goes_on

    def _is_over(self) -> bool:
        return not all(self._has_anyone_standing(side) for side in OTHER_SIDE)

    def _has_anyone_standing(self, side: FightingSide) -> bool:
        return any(is_standing(self._table, who) for who in self._members[side])
