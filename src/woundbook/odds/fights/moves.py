"""The moves of a fight, each made and numbered when it is first needed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from woundbook.core.actions import Action, needs_only
from woundbook.core.errors import within
from woundbook.core.play import AnyPlay
from woundbook.core.ruleset import Turns
from woundbook.core.turn_options import Timing
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.request import aimed
from woundbook.odds.request import read_repeatable
from woundbook.odds.sampling.arrays import Ints, PairTable
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.simulator import NO_MOVE

MOST_TARGETS = 4
FIGHTER_BITS = 7
"""Enough for 1 more than any fighter, so that `MOST_TARGETS` of them pack into one number."""
FIGHTER_MASK = (1 << FIGHTER_BITS) - 1


class Turn(NamedTuple):
    """A turn in each of some runs."""

    runs: Ints
    fighters: Ints
    moments: Ints

    def where(self, kept: NDArray[np.bool_]) -> "Turn":
        return self if kept.all() else Turn(*(each.compress(kept) for each in self))


class FightStep(Action):
    """What a game plays for the whole table as a fight or a round opens, or a fight closes."""

    step: str = Field(description="The field of the game's `Turns`.")

    needs_to_know = needs_only()

    def play(self, play: AnyPlay) -> None:
        getattr(play.table.ruleset.turns, self.step)(play)


class Moves:
    """An option is known by its place in its fighter's `options`."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup, self._turns = lineup, lineup.table.ruleset.turns or Turns()
        self.all: list[Move] = []
        self._numbers: dict[tuple[int, int, tuple[int, ...]], int] = {}
        self._packed = PairTable(self._unpacked, 1 << 15)
        self.starts = self._for_each(self._turns.start, goes_on=self._turns.leaves_action)
        self.ends = self._for_each(self._turns.end)
        self.new_round = self._step("new_round")
        self.cover = [
            self.number(fighter, option, (fighter,))
            for fighter, each in enumerate(lineup.combatants)
            for option in self.timed(fighter, "cover")
            if each.cover
        ]
        opens = [NO_MOVE] if lineup.table.fight else [self._step("opens")]
        self.opening = [move for move in (*opens, *self.cover) if move != NO_MOVE]
        self.closing = [move for move in [self._step("closes")] if move != NO_MOVE]

    def timed(self, fighter: int, timing: Timing) -> list[int]:
        options = self._lineup.combatants[fighter].options
        return [option for option, each in enumerate(options) if each.timing == timing]

    def number(self, fighter: int, option: int, targets: tuple[int, ...]) -> int:
        """The move in which a fighter takes an option. Raises InvalidInput."""
        if (key := (fighter, option, targets)) not in self._numbers:
            self._numbers[key] = self._add(self._move(fighter, option, targets))
        return self._numbers[key]

    def numbers(self, fighters: Ints | int, options: Ints, targets: Ints) -> Ints:
        """The same for many. Each of `targets` packs 1 more than each fighter, the first lowest."""
        return self._packed.look_up(options << FIGHTER_BITS | fighters, targets)

    def _unpacked(self, taken: int, packed: int) -> int:
        each = (packed >> FIGHTER_BITS * place & FIGHTER_MASK for place in range(MOST_TARGETS))
        targets = tuple(number - 1 for number in each if number)
        return self.number(taken & FIGHTER_MASK, taken >> FIGHTER_BITS, targets)

    def _move(self, fighter: int, option: int, targets: Sequence[int]) -> Move:
        lineup, table = self._lineup, self._lineup.table
        combatant, name = lineup.combatants[fighter], lineup.name(fighter)
        taken, whom = combatant.options[option], [lineup.combatants[each].who for each in targets]
        place = f"the {taken.action['do']} of {name}"
        if taken is combatant.does:
            place = f"tactics: {name}: does"
            if combatant.together and whom[0] in combatant.named:
                whom = list(combatant.named)
        with within(place):
            names = [table.characters[who].name for who in whom]
            action = read_repeatable(table, aimed(table, taken.action, name, *names))
        return Move(action, place, lineup.policy)

    def _for_each(self, kind: type[Action] | None, **more: Callable[..., bool]) -> Ints:
        lineup = self._lineup
        numbers = np.full(len(lineup.combatants), NO_MOVE)
        for fighter in range(len(numbers)):
            if kind:
                name = lineup.name(fighter)
                action = kind.parse({"who": name})
                move = Move(action, f"the turn of {name}", lineup.policy, **more)
                numbers[fighter] = self._add(move)
        return numbers

    def _step(self, step: str) -> int:
        if not getattr(self._turns, step):
            return NO_MOVE
        return self._add(Move(FightStep(step=step), "the fight", self._lineup.policy))

    def _add(self, move: Move) -> int:
        self.all.append(move)
        return len(self.all) - 1
