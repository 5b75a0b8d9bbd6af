"""Picks the action of one fighter in each of many runs. It names no game.

Each fighter is paired with all whom they might attack or help, and takes the best `Intent` of any
pair. Those are worked out once for each thing that can be seen, and looked up from then on.
"""

from collections.abc import Hashable
from functools import partial
from math import ceil
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from woundbook.core.fight import member_bits
from woundbook.odds.fights import intents
from woundbook.odds.fights.field import Field
from woundbook.odds.fights.intents import Intent, Situation
from woundbook.odds.fights.lineup import Combatant, Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, FIGHTER_MASK, MOST_TARGETS, Moves
from woundbook.odds.fights.worth import Worth
from woundbook.odds.sampling.arrays import DRAW_BITS, Column, Ints, PairTable, fractions
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator
from woundbook.odds.sampling.states import States

T = TypeVar("T", bound=Hashable)

_LEVELS = 12
"""How finely a foe's health is told."""
_INTENT_BITS, _SCORE_SCALE, _THREAT_SCALE = 20, 1 << 24, 256
_SHARED_COUNTS = -1
_table = partial(PairTable, slots=1 << 15)


class Turn(NamedTuple):
    """A turn in each of some runs. A set of one side's members has a bit for each."""

    runs: Ints
    fighters: Ints
    foes: Ints
    """Those who are standing."""
    allies: Ints
    """Those who are alive, with the fighter."""
    moments: Ints


class Picked(NamedTuple):
    moves: Ints
    intents: Ints
    """Places in `Tactics.intents`."""
    names: Ints
    """Places in `Tactics.names`."""
    targets: Ints
    in_melee: Ints


class _Numbered(dict[T, int], Generic[T]):
    """Gives each new key the next number."""

    def __init__(self) -> None:
        self.listed: list[T] = []

    def __missing__(self, key: T) -> int:
        number = self[key] = len(self.listed)
        self.listed.append(key)
        return number


class Tactics:
    def __init__(self, lineup: Lineup, moves: Moves, worth: Worth, states: States) -> None:
        self._lineup, self._moves, self._worth, self._states = lineup, moves, worth, states
        everyone, party = lineup.combatants, len(lineup.side("party"))
        self._width = max(party, len(everyone) - party)
        self._like = np.array(worth.like, np.int64)
        self._first_ally = np.array([0] * party + [party] * (len(everyone) - party), np.int64)
        self._first_foe = party - self._first_ally
        self._is_free = np.array([not each.does for each in everyone], bool)
        """They choose their own action, and distance counts for them."""
        self._does_melee = np.array([*map(_does_melee, everyone)], bool)
        self._at_random, self._focuses, self._compares, self._by_threat = (
            np.array([each.targeting in ways for each in everyone], bool)
            for ways in (["random"], ["focus"], ["best", "weakest"], ["best"])
        )
        self._named, self._helps = (
            np.array([*map(each, range(len(everyone)))], np.int64)
            for each in (self._named_by, self._helped_by)
        )
        places = {each.who: 1 << at - party * (at >= party) for at, each in enumerate(everyone)}
        bits = [places[who] for who in lineup.listed]
        self._as_listed = bits[:party], bits[party:]
        self._stances = _Numbered[tuple[int, tuple[int, ...]]]()
        self._own, self._with_shared = _table(self._stance), _table(self._stance_with_shared)
        self._sights, self._against = _table(self._sight), _table(self._against_foe)
        self._for_ally = _table(self._help)
        self._numbers = _Numbered[Intent]()
        self.intents = self._numbers.listed
        names = {each.name for fighter in everyone for each in fighter.options}
        self.names = sorted({*names, intents.CLOSE, intents.FALL_BACK, intents.NOTHING})
        self._columns = [Column() for _ in range(6)]
        self._scored(0, Intent())

    def _named_by(self, fighter: int) -> int:
        everyone = self._lineup.combatants
        foes = [everyone[foe].who for foe in self._lineup.foes_of(fighter)]
        return member_bits(foes, everyone[fighter].named)

    def _helped_by(self, fighter: int) -> int:
        combatant, own = (
            self._lineup.combatants[fighter],
            1 << fighter - int(self._first_ally[fighter]),
        )
        aims = {each.aimed_at for each in combatant.options if each.timing == "action"}
        return 0 if combatant.does else own * ("self" in aims) | ~own * ("ally" in aims)

    def pick(self, simulator: Simulator, columns: Ints, field: Field, turn: Turn) -> Picked:
        """Also moves the fighters. `columns` has each fighter's in the simulator."""
        runs, fighters = turn.runs, turn.fighters
        cells, rows = simulator.cells.ravel(), runs * len(simulator.columns)
        near = field.in_contact(runs, fighters) & turn.foes * self._is_free.take(fighters)
        choice = np.where(near, near, turn.foes)
        places, foes = self._candidates(simulator, turn, choice)
        stances = self._stances_of(fighters, cells.take(rows + columns.take(fighters)), cells, rows)
        stances = stances * MOST_TARGETS + np.minimum(np.bitwise_count(choice), MOST_TARGETS) - 1

        own = fighters.take(places)
        metres = field.between(runs.take(places), own, foes) * (near.take(places) == 0)
        like, states = self._like.take(foes), cells.take(rows.take(places) + columns.take(foes))
        sights = self._sights.look_up(2 * like + self._by_threat.take(own), states)
        seen = (metres << FIGHTER_BITS | like) * (_LEVELS + 1) + sights % (_LEVELS + 1)
        scored = self._against.look_up(stances.take(places), seen)
        scores = (scored >> _INTENT_BITS) * (sights // (_LEVELS + 1)) // _THREAT_SCALE
        best = _ranked(scores, foes, scored)
        if len(places) > len(runs):
            best, pairs = np.zeros(len(runs), np.int64), best
            np.maximum.at(best, places, pairs)

        if (helped := self._helps.take(fighters) & turn.allies).any():
            places, allies = self._members(helped)
            own = fighters.take(places)
            allies += self._first_ally.take(own)
            states = cells.take(rows.take(places) + columns.take(allies))
            scored = self._for_ally.look_up(own << FIGHTER_BITS | allies, states)
            at = (scored >> _INTENT_BITS).nonzero()[0]
            pairs = _ranked(scored.take(at) >> _INTENT_BITS, allies.take(at), scored.take(at))
            np.maximum.at(best, places.take(at), pairs)
        targets = FIGHTER_MASK - (best >> _INTENT_BITS & FIGHTER_MASK)
        chosen = best & (1 << _INTENT_BITS) - 1
        return self._carry_out(field, turn, chosen, targets, choice)

    def _candidates(self, simulator: Simulator, turn: Turn, choice: Ints) -> tuple[Ints, Ints]:
        """Pairs of a place in the turn's runs, and a foe whom its fighter would attack."""
        fighters = turn.fighters
        foes = np.where(named := choice & self._named.take(fighters), named, choice)
        if len(at := self._at_random.take(fighters).nonzero()[0]):
            shares = fractions(simulator.streams(turn.runs.take(at), turn.moments.take(at)))
            foes[at] = _without_first(foes.take(at), shares)
        for side, bits in enumerate(self._as_listed):
            if bits != sorted(bits):
                is_foe = (self._first_foe.take(fighters) > 0) == side
                at = (self._focuses.take(fighters) & is_foe).nonzero()[0]
                foes[at] = _first_listed(foes.take(at), bits)
        if (compares := self._compares.take(fighters)).any():
            places, members = self._members(np.where(compares, foes, foes & -foes))
        else:
            places, members = np.arange(len(foes)), first_place(foes)
        return places, members + self._first_foe.take(fighters.take(places))

    def _members(self, sets: Ints) -> tuple[Ints, Ints]:
        """Pairs of a place in `sets`, and a member of that set. None is left out of order."""
        octets = sets.astype("<i8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=self._width, bitorder="little")
        places, members = np.divmod(np.flatnonzero(bits.view(bool)), self._width)
        return places, members

    def _stances_of(self, fighters: Ints, states: Ints, cells: Ints, rows: Ints) -> Ints:
        like = self._like.take(fighters)
        stances = self._own.look_up(like, states)
        if len(at := (stances == _SHARED_COUNTS).nonzero()[0]):
            own = states.take(at) << FIGHTER_BITS | like.take(at)
            stances[at] = self._with_shared.look_up(own, cells.take(rows.take(at)))
        return stances

    def _carry_out(
        self, field: Field, turn: Turn, chosen: Ints, targets: Ints, choice: Ints
    ) -> Picked:
        runs, fighters = turn.runs, turn.fighters
        options, names, counts, metres, contact, falls_back = (
            each.array.take(chosen) for each in self._columns
        )
        acts = options != NO_MOVE
        for at_once in (True, False):
            if len(at := ((metres + contact > 0) & (acts == at_once)).nonzero()[0]):
                each = (runs, fighters, targets, metres, contact)
                field.move(*(numbers.take(at) for numbers in each), at_once=at_once)
        if len(at := falls_back.nonzero()[0]):
            field.fall_back(runs.take(at), fighters.take(at))
        packed = targets + 1
        if len(at := (counts > 1).nonzero()[0]):
            first_foe = self._first_foe.take(fighters.take(at))
            packed[at] |= _others(choice.take(at), targets.take(at), counts.take(at), first_foe)
        moves, at = np.full(len(runs), NO_MOVE), acts.nonzero()[0]
        moves[at] = self._moves.numbers(fighters.take(at), options.take(at), packed.take(at))
        in_melee = contact * acts | self._does_melee.take(fighters)
        return Picked(moves, chosen, names, targets, in_melee)

    # What the tables hold

    def _stance(self, fighter: int, state: int) -> int:
        allowed, shared_counts = self._worth.attacks(fighter, self._states.values[state])
        return _SHARED_COUNTS if shared_counts else self._stances[fighter, allowed]

    def _stance_with_shared(self, own: int, shared: int) -> int:
        fighter, values = own & FIGHTER_MASK, self._states.values
        allowed, _ = self._worth.attacks(fighter, values[own >> FIGHTER_BITS], values[shared])
        return self._stances[fighter, allowed]

    def _sight(self, asked: int, number: int) -> int:
        """A foe's threat, if that is asked, and the level of their health."""
        (foe, by_threat), state = divmod(asked, 2), self._states.values[number]
        threat, health = 1.0, self._lineup.table.ruleset.health(state)
        if by_threat:
            # One whom fire is about to finish can be left to it.
            lasting = self._worth.health(foe, state)
            threat = self._worth.threat(foe, state) * min(0.25 + lasting / health, 1)
        level = min(max(ceil(health * _LEVELS - 1e-9), 1), _LEVELS)
        return round(threat * _THREAT_SCALE) * (_LEVELS + 1) + level

    def _against_foe(self, stance: int, seen: int) -> int:
        (stance, crowd), (seen, level) = divmod(stance, MOST_TARGETS), divmod(seen, _LEVELS + 1)
        fighter, allowed = self._stances.listed[stance]
        distance, foe = seen >> FIGHTER_BITS, seen & FIGHTER_MASK
        situation = Situation(fighter, allowed, crowd + 1, distance, foe, level / _LEVELS)
        return self._scored(*intents.against_foe(self._lineup, self._worth, situation))

    def _help(self, pair: int, state: int) -> int:
        fighter, ally, value = pair >> FIGHTER_BITS, pair & FIGHTER_MASK, self._states.values[state]
        return self._scored(*intents.for_ally(self._lineup, self._worth, fighter, ally, value))

    def _scored(self, score: float, intent: Intent) -> int:
        if intent not in self._numbers:
            option = NO_MOVE if intent.option is None else intent.option
            row: tuple[Any, ...] = option, self.names.index(intent.name), *intent[2:]
            row += (intent == Intent(intents.FALL_BACK),)
            for column, value in zip(self._columns, row, strict=True):
                column.append(value)
        return round(max(score, 0) * _SCORE_SCALE) << _INTENT_BITS | self._numbers[intent]


def _ranked(scores: Ints, whom: Ints, scored: Ints) -> Ints:
    """Numbers that order pairs by score and then by place, and that end in the intent."""
    intent = scored & (1 << _INTENT_BITS) - 1
    return (scores << FIGHTER_BITS | FIGHTER_MASK - whom) << _INTENT_BITS | intent


def first_place(sets: Ints) -> Ints:
    """The place of the first member in each set."""
    return np.bitwise_count((sets & -sets) - 1).astype(np.int64)


def _does_melee(fighter: Combatant) -> bool:
    """Whether their `does` is with a weapon that only strikes in contact."""
    ways = [
        each for each in fighter.options[:-1] if fighter.does and each.name == fighter.does.name
    ]
    return bool(ways) and not any(each.farthest for each in ways)


def _first_listed(sets: Ints, bits: list[int]) -> Ints:
    """Each set, with only its first member in this order."""
    for bit in bits if len(sets) else ():
        sets = np.where(sets & bit, bit, sets)
    return sets


def _without_first(sets: Ints, shares: Ints) -> Ints:
    """Each set less that share of its members, so that any is as likely to be the first left."""
    skipped = (np.bitwise_count(sets) * shares) >> DRAW_BITS
    for number in range(skipped.max()):
        sets = sets & (sets - (skipped > number))
    return sets


def _others(sets: Ints, targets: Ints, counts: Ints, first_foe: Ints) -> Ints:
    """The next members of each set after its target, packed as `Moves.numbers` takes them."""
    packed, last = np.zeros(len(sets), np.int64), targets - first_foe
    for place in range(1, counts.max()):
        sets = sets & ~(1 << last)
        later = sets >> last << last
        last = np.minimum(first_place(np.where(later, later, sets)), 62)
        packed |= (last + first_foe + 1) * (counts > place) << FIGHTER_BITS * place
    return packed
