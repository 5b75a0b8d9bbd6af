"""Picks the action of one fighter in each of many runs. It names no game.

Each fighter is paired with all whom they might attack or help, and takes the best `Intent` of any
pair. Those are worked out once for each thing that can be seen, and looked up from then on.
"""

from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from woundbook.odds.fights import intents
from woundbook.odds.fights.field import Field
from woundbook.odds.fights.intents import Chooser, Intent, Situation
from woundbook.odds.fights.lineup import BattlePlan, Combatant, Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, FIGHTER_MASK, MOST_TARGETS, Moves, Turn
from woundbook.odds.fights.targets import Targets
from woundbook.odds.fights.worth import Worth
from woundbook.odds.sampling.arrays import Column, Ints, Numbered, PairTable
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator

_LEVELS, _LEVEL_BITS = 12, 5
"""How finely a foe's health is told. A level's last bit is whether they burn or bleed."""
_INTENT_BITS, _SCORE_BITS, _THREAT_BITS = 20, 24, 8
_INTENT_MASK, _LEVEL_MASK = (1 << _INTENT_BITS) - 1, (1 << _LEVEL_BITS) - 1
_SHARED_COUNTS = -1
_BLIND = ("focus", "random")
"""The ways to pick a target that compare nobody."""
_table = partial(PairTable, slots=1 << 15)


class Picked(NamedTuple):
    moves: Ints
    intents: Ints
    """Places in `Tactics.intents`."""
    names: Ints
    """Places in `Tactics.names`."""
    targets: Ints
    in_melee: Ints


class Tactics:
    """For the runs of one simulator."""

    def __init__(self, lineup: Lineup, moves: Moves, worth: Worth, simulator: Simulator) -> None:
        self._lineup, self._moves, self._worth, self._simulator = lineup, moves, worth, simulator
        self._chooser = Chooser(lineup, worth)
        everyone, self._values = lineup.combatants, simulator.states.values
        self._targets, self._like = Targets(lineup, worth.like), np.array(worth.like, np.int64)
        self._rows = np.array([simulator.rows[each.who] for each in everyone], np.int64)
        self._is_free = np.array([not each.does for each in everyone], bool)
        """They choose their own action, and distance counts for them."""
        self._by_threat = np.array([each.targeting == "best" for each in everyone], bool)
        self._does_melee = np.array([*map(_does_melee, everyone)], bool)
        self._helps = np.array([*map(self._helped_by, range(len(everyone)))], np.int64)

        self._stances = Numbered[tuple[int, tuple[int, ...]]]()
        """Each is a fighter, and the attacks that the rules allow them."""
        self._weapon_numbers = Numbered[str | None]()
        self._own, self._with_shared = _table(self._stance), _table(self._stance_with_shared)
        self._sights, self._against = _table(self._sight), _table(self._against_foe)
        self._for_ally, self._numbers = _table(self._help), Numbered[Intent]()
        self.intents = self._numbers.listed
        names = {each.name for fighter in everyone for each in fighter.options}
        self.names = sorted({*names, intents.CLOSE, intents.FALL_BACK, intents.NOTHING})
        self._fields = [Column() for _ in Intent._fields]
        self._given = np.array([self._scored(0, intents.given(each)) for each in everyone], int)
        self._weighs = bool((self._is_free | self._targets.compares).any())

    def follow(self, *plans: BattlePlan) -> None:
        """The runs take these in turn."""
        self._targets.follow(plans)
        kept = [
            each.weapon or dict(plan.weapons).get(like)
            for plan in plans
            for each, like in zip(self._lineup.combatants, self._worth.like, strict=True)
        ]
        self._weapons = np.array([self._weapon_numbers[each] for each in kept], np.int64)
        self._plans, like, party = len(plans), self._worth.like, self._lineup.side("party")
        leaders = [sum(1 << each for each in party if like[each] == plan.leader) for plan in plans]
        self.leaders = np.array(leaders, np.int64)
        """For each plan, the set of those in the party who go before the rest."""

    def _helped_by(self, fighter: int) -> int:
        combatant = self._lineup.combatants[fighter]
        own = 1 << fighter - int(self._targets.first_ally[fighter])
        aims = {each.aimed_at for each in combatant.options if each.timing == "action"}
        return 0 if combatant.does else own * ("self" in aims) | ~own * ("ally" in aims)

    def pick(self, field: Field, turn: Turn, standing: Ints, allies: Ints) -> Picked:
        """Also moves the fighters. Someone who has been reached keeps to those who reached them.

        `standing` is a set of foes and `allies` one of the living, with a bit for each member.
        """
        runs, fighters = turn.runs, turn.fighters
        parts = fighters + runs % self._plans * len(self._like) if self._plans > 1 else fighters
        if not self._weighs:
            foes = self._targets.among(self._simulator, turn, parts, standing)[1]
            return self._carry_out(field, turn, self._given.take(fighters), foes, standing)
        near = field.in_contact(runs, fighters) & standing * self._is_free.take(fighters)
        choice = np.where(near, near, standing)
        places, foes = self._targets.among(self._simulator, turn, parts, choice)
        crowds = np.minimum(np.bitwise_count(choice), MOST_TARGETS) - 1
        stances = self._stances_of(runs, fighters) * len(self.names) + self._weapons.take(parts)
        stances = stances * MOST_TARGETS + crowds
        pairs = runs.take(places), fighters.take(places), foes
        metres = field.between(*pairs) * (near.take(places) == 0)
        best = np.zeros(len(runs), np.int64)
        where = metres << 1 | field.is_pursued(pairs[0], foes, allies.take(places), pairs[1])
        np.maximum.at(best, places, self._attacks(*pairs, stances.take(places), where))
        if (helped := self._helps.take(fighters) & allies).any():
            places, members = self._targets.members(helped)
            np.maximum.at(
                best, places, self._aid(runs.take(places), fighters.take(places), members)
            )
        targets = FIGHTER_MASK - (best >> _INTENT_BITS & FIGHTER_MASK)
        return self._carry_out(field, turn, best & _INTENT_MASK, targets, choice)

    def states_of(self, runs: Ints, fighters: Ints) -> Ints:
        return self._simulator.states_of(self._rows.take(fighters), runs)

    def _stances_of(self, runs: Ints, fighters: Ints) -> Ints:
        like, states = self._like.take(fighters), self.states_of(runs, fighters)
        stances = self._own.look_up(like, states)
        if len(at := (stances == _SHARED_COUNTS).nonzero()[0]):
            own = states.take(at) << FIGHTER_BITS | like.take(at)
            stances[at] = self._with_shared.look_up(own, self._simulator.cells[0, runs.take(at)])
        return stances

    def _attacks(self, runs: Ints, fighters: Ints, foes: Ints, stances: Ints, where: Ints) -> Ints:
        """`where` has the metres to each foe, and then a bit for whether they are pursued."""
        like, states = self._like.take(foes), self.states_of(runs, foes)
        sights = self._sights.look_up(2 * like + self._by_threat.take(fighters), states)
        seen = (where << FIGHTER_BITS | like) << _LEVEL_BITS | sights & _LEVEL_MASK
        scored = self._against.look_up(stances, seen)
        scores = (scored >> _INTENT_BITS) * (sights >> _LEVEL_BITS) >> _THREAT_BITS
        return _ranked(scores, foes, scored)

    def _aid(self, runs: Ints, fighters: Ints, members: Ints) -> Ints:
        allies = members + self._targets.first_ally.take(fighters)
        pairs = self._worth.like_pairs.take(fighters * len(self._like) + allies)
        scored = self._for_ally.look_up(pairs, self.states_of(runs, allies))
        scores = scored >> _INTENT_BITS
        return _ranked(scores, allies, scored) * (scores > 0)

    def _carry_out(
        self, field: Field, turn: Turn, chosen: Ints, targets: Ints, choice: Ints
    ) -> Picked:
        runs, fighters = turn.runs, turn.fighters
        names, options, counts, metres, contact, falls_back = (
            each.array.take(chosen) for each in self._fields
        )
        acts, packed = options != NO_MOVE, targets + 1
        for at_once in (True, False) if self._weighs else ():
            if len(at := ((metres + contact > 0) & (acts == at_once)).nonzero()[0]):
                field.move(runs[at], fighters[at], targets[at], metres[at], contact[at], at_once)
        if len(at := falls_back.nonzero()[0]):
            field.fall_back(runs.take(at), fighters.take(at))
        if len(at := (counts > 1).nonzero()[0]):
            packed[at] |= self._targets.others(fighters[at], choice[at], targets[at], counts[at])
        moves, at = np.full(len(runs), NO_MOVE), acts.nonzero()[0]
        moves[at] = self._moves.numbers(fighters.take(at), options.take(at), packed.take(at))
        in_melee = contact * acts | self._does_melee.take(fighters)
        return Picked(moves, chosen, names, targets, in_melee)

    # What the tables hold

    def _stance(self, fighter: int, state: int) -> int:
        allowed, shared_counts = self._worth.attacks(fighter, self._values[state])
        return _SHARED_COUNTS if shared_counts else self._stances[fighter, allowed]

    def _stance_with_shared(self, own: int, shared: int) -> int:
        fighter, state = own & FIGHTER_MASK, self._values[own >> FIGHTER_BITS]
        return self._stances[fighter, self._worth.attacks(fighter, state, self._values[shared])[0]]

    def _sight(self, asked: int, number: int) -> int:
        """A foe's urgency, if that is asked, and the level of their health."""
        (foe, by_threat), state = divmod(asked, 2), self._values[number]
        urgency = self._worth.urgency(foe, state) if by_threat else 1
        ruleset = self._lineup.table.ruleset
        health = min(max(ceil(ruleset.health(state) * _LEVELS - 1e-9), 1), _LEVELS)
        level = health << 1 | ruleset.is_ailing(state)
        return round(urgency * (1 << _THREAT_BITS)) << _LEVEL_BITS | level

    def _against_foe(self, stance: int, seen: int) -> int:
        stance, crowd = divmod(stance, MOST_TARGETS)
        stance, weapon = divmod(stance, len(self.names))
        fighter, allowed = self._stances.listed[stance]
        if (each := self._lineup.combatants[fighter]).does and each.targeting in _BLIND:
            return self._scored(1, intents.given(each))
        where, foe = divmod(seen >> _LEVEL_BITS, 1 << FIGHTER_BITS)
        kept = self._weapon_numbers.listed[weapon]
        situation = Situation(fighter, allowed, crowd + 1, where >> 1, foe, bool(where & 1), kept)
        health = (seen & _LEVEL_MASK) // 2 / _LEVELS
        return self._scored(*self._chooser.against_foe(situation, health, bool(seen & 1)))

    def _help(self, pair: int, number: int) -> int:
        fighter, ally, state = pair >> FIGHTER_BITS, pair & FIGHTER_MASK, self._values[number]
        return self._scored(*self._chooser.for_ally(fighter, ally, state))

    def _scored(self, score: float, intent: Intent) -> int:
        if intent not in self._numbers:
            option = NO_MOVE if intent.option is None else intent.option
            row = self.names.index(intent.name), option, *intent[2:]
            for column, value in zip(self._fields, row, strict=True):
                column.append(value)
        return round(max(score, 0) * (1 << _SCORE_BITS)) << _INTENT_BITS | self._numbers[intent]


def _ranked(scores: Ints, whom: Ints, scored: Ints) -> Ints:
    """Numbers that order pairs by score and then by place, and that end in the intent."""
    return (scores << FIGHTER_BITS | FIGHTER_MASK - whom) << _INTENT_BITS | scored & _INTENT_MASK


def _does_melee(fighter: Combatant) -> bool:
    """Whether their `does` is with a weapon that only strikes in contact."""
    name = fighter.does and fighter.does.name
    ways = [each for each in fighter.options[:-1] if each.name == name]
    return bool(ways) and not any(each.farthest for each in ways)
