"""What fighters, and the things that they can do, are worth to a side. It names no game.

A fighter's weight is their share of the harm that their side can do in a turn. So removing a foe
gains that foe's weight, and losing an ally costs theirs.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from math import ceil
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from woundbook.core.fight import stands
from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Who
from woundbook.core.turn_options import TurnOption
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, Moves
from woundbook.odds.fights.prospects import Ends, Prospects, Trial
from woundbook.odds.looks import recall, remember
from woundbook.odds.programs import Program
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.one_run import OneRun
from woundbook.odds.sampling.roles import Roles
from woundbook.odds.sampling.simulator import NO_MOVE

_TURNS_AHEAD = 3
"""For how long someone is expected to go on burning or bleeding."""
_FOES_TRIED = 3
"""Against how many kinds of foe a fighter's weight is found."""
_LEAST_THREAT = 0.05
"""The part of their weight that someone keeps while they can do nothing, as that may pass."""
_LEAST_SHARE = 0.15
"""The part of their health that someone counts for, however fast they burn or bleed."""
_RIVAL = 0.2
"""The least part of the harm of someone's best weapon that makes another worth a trial."""
_RESCUE = 3
"""What it is worth to raise the fallen, beside what they will then do: it also saves a life."""
_REMEMBERED = (
    "effect", "health", "threat", "weight", "lost_in_contact", "lost_from_afar", "need",
    "_harm_by", "_loss", "_ranked", "_exposure", "_gain", "_plan_of_help",
    "would_silence_guns",
)  # fmt: skip


Harms = tuple[tuple[float, float], ...]
"""Each share of someone's health that may be taken, with its chance."""


class Effect(NamedTuple):
    """What an option does to a foe as they start the fight."""

    harms: Harms
    others: float
    """The worth of its harm to other foes."""
    cost: float
    """The worth of the harm that it brings on its user."""

    def chance_to_fell(self, health: float) -> float:
        return sum(chance for harm, chance in self.harms if harm >= health - 1e-9)

    def progress(self, health: float) -> float:
        """The share that it can be expected to take of what is left of a foe."""
        return sum(min(harm, health) * chance for harm, chance in self.harms) / health


class Worth:
    """Each figure is found when it is first asked for. Ask about a fighter's `like`."""

    def __init__(self, lineup: Lineup, moves: Moves) -> None:
        self._lineup, self._moves, self._ruleset = lineup, moves, lineup.table.ruleset
        self._whom = [each.who for each in lineup.combatants]
        self._table = replace(lineup.table, states=self._starting_states())
        self._prospects = Prospects(self._table, moves.all)
        self._allowed: dict[int, Any] = {}
        self.like = self._first_of_each_kind()
        """For each fighter, the first who differs from them only in name."""
        for name in _REMEMBERED:
            setattr(self, name, cache(getattr(self, name)))

    def _starting_states(self) -> dict[Who, Any]:
        """As the fight opens, but with the fallen unhurt, as they may yet get up."""
        table = self._lineup.table
        states = dict(table.states)
        for who in self._whom:
            if not stands(self._ruleset, states[who]):
                states[who] = self._ruleset.start(table.characters[who].sheet, table.options)
        for move in self._moves.opening:
            play = OneRun(replace(table, states=states), self._moves.all[move], Random(0))
            play.run()
            states |= play.changed
        return states

    def _first_of_each_kind(self) -> list[int]:
        kinds, firsts = Roles(self._table).kinds, dict[Any, int]()
        answers = self._lineup.policy.preferences
        return [
            firsts.setdefault(
                (
                    kinds[each.who],
                    self._table.states[each.who],
                    repr(each._replace(who=TABLE, options=())),
                    tuple(said[1:] for said in answers if said[0] == each.who),
                ),
                fighter,
            )
            for fighter, each in enumerate(self._lineup.combatants)
        ]

    @cached_property
    def like_pairs(self) -> Ints:
        """For a fighter and an ally, or themself, the first two who stand for them, packed."""
        firsts: dict[tuple[int, int, bool], int] = {}
        pairs = [
            firsts.setdefault((one, other, fighter == ally), fighter << FIGHTER_BITS | ally)
            for (fighter, one), (ally, other) in product(enumerate(self.like), repeat=2)
        ]
        return np.reshape(pairs, (len(self.like), -1))

    def start(self, fighter: int) -> Any:
        return self._table.states[self._whom[fighter]]

    def attacks(self, fighter: int, state: Any, shared: Any = None) -> tuple[tuple[int, ...], bool]:
        """The options against a foe that the rules allow, and whether the table's state counted."""
        states = {self._whom[fighter]: state, TABLE: shared or self._table.states[TABLE]}
        known = self._allowed.get(fighter)
        found: tuple[tuple[int, ...], bool] | None
        if (found := recall(known, lambda who, part: part(states[who]))) is None:
            trial = Trial(replace(self._table, states={**self._table.states, **states}))
            allowed = tuple(self._allowed_attacks(fighter, trial))
            seen = [(look, each) for look, each in trial.seen.items() if look[0] in states]
            found = allowed, any(who == TABLE for who, _ in trial.seen)
            self._allowed[fighter] = remember(known, seen, found)
        return found

    def _allowed_attacks(self, fighter: int, trial: Trial) -> Iterator[int]:
        combatant, foe = self._lineup.combatants[fighter], self._lineup.foes_of(fighter)[0]
        for option, each in enumerate(combatant.options):
            if combatant.does:
                yield from [option] * (each is combatant.does)
            elif (
                (each.aimed_at, each.timing) == ("foe", "action")
                and (not each.when or trial.look(combatant.who, each.when))
                and trial.allows(self._moves.all[self._moves.number(fighter, option, (foe,))])
            ):
                yield option

    def health(self, fighter: int, state: Any, turns: int = _TURNS_AHEAD) -> float:
        """How much of a fighter is left, once whatever ails them has had some turns to work."""
        if not stands(self._ruleset, state):
            return 0.0
        health = self._ruleset.health(state)
        if not (turns and self._ruleset.is_ailing(state)):
            return health
        moves = {int(self._moves.starts[fighter]), int(self._moves.ends[fighter])} - {NO_MOVE}
        ailing = {self._whom[fighter]: state}
        loss = sum(
            self._loss(fighter, each, self._prospects.program(each, ailing)) for each in moves
        )
        return max(health - turns * max(loss, 0), health * _LEAST_SHARE)

    def _loss(self, fighter: int, move: int, program: Program) -> float:
        """The health that a start or an end of turn would take from a fighter who is unhurt."""
        who = self._whom[fighter]
        unhurt = self._ruleset.start(self._table.characters[who].sheet, self._table.options)
        ends = self._prospects.after(move, program, who, unhurt)
        return 1 - sum(self.health(fighter, end, 0) * chance for end, chance in ends.items())

    def _after(self, move: int, fighter: int, states: Mapping[Who, Any]) -> Ends:
        """Where a move may leave a fighter. `states` replace those in which the fight starts."""
        who, program = self._whom[fighter], self._prospects.program(move, states)
        return self._prospects.after(move, program, who, states.get(who, self.start(fighter)))

    def _harm(self, fighter: int, ends: Ends, turns: int = _TURNS_AHEAD) -> Harms:
        health, harms = self.health(fighter, self.start(fighter), turns), dict[float, float]()
        for end, chance in ends.items():
            if (harm := health - self.health(fighter, end, turns)) > 0:
                harms[harm] = harms.get(harm, 0) + chance
        return tuple(harms.items())

    def _harms(self, fighter: int, option: int, foe: int, own: Any, theirs: Any) -> float:
        """The share of a foe's health that an option is expected to take, in these states."""
        who, target = self._whom[fighter], self._whom[foe]
        move = self._moves.number(fighter, option, (foe,))
        program = self._prospects.program(move, {who: own, target: theirs})
        return self._harm_by(move, program, foe)

    def _harm_by(self, move: int, program: Program, foe: int) -> float:
        ends = self._prospects.after(move, program, self._whom[foe], self.start(foe))
        return _mean(self._harm(foe, ends))

    def effect(self, fighter: int, option: int, foe: int, crowd: int, at_once: bool) -> Effect:
        """Of an option that names `crowd` foes, this one first.

        `at_once` leaves out what fire or bleeding would go on to do to them.
        """
        foes = self._lineup.foes_of(fighter)
        targets = tuple((foes * 2)[foes.index(foe) :][:crowd])
        move = self._moves.number(fighter, option, targets)
        own, *ends = (self._after(move, each, {}) for each in (fighter, *targets))
        first = self._harm(foe, ends[0], 0 if at_once else _TURNS_AHEAD)
        others = sum(
            self.weight(self.like[each]) * _mean(self._harm(each, theirs))
            for each, theirs in zip(targets[1:], ends[1:], strict=True)
        )
        cost = _mean(self._harm(fighter, own))
        cost += self._exposure(fighter, max(own, key=own.__getitem__), foe)
        return Effect(first, others, cost and cost * self.weight(fighter))

    def _exposure(self, fighter: int, state: Any, foe: int) -> float:
        """How much more harm a fighter can expect before their next turn, for being in a state."""
        if state == self.start(fighter) or not stands(self._ruleset, state):
            return 0.0
        lineup, more = self._lineup, 0.0
        for other in (self.like[each] for each in lineup.foes_of(fighter)):
            if (option := self.usual(other)) is not None:
                now, then = (
                    self._harms(other, option, fighter, self.start(other), each)
                    for each in (self.start(fighter), state)
                )
                more += then - now
        # Each foe may pick any of the side, but this one has the fighter at hand.
        allies, foes = len(lineup.foes_of(foe)), len(lineup.foes_of(fighter))
        return more * (1 / allies + (1 - 1 / allies) / foes)

    def _ranked(self, fighter: int) -> dict[int, float]:
        """A fighter's usual option with each weapon, and its harm. The most harmful is first."""
        if not self._lineup.foes_of(fighter):
            return {}
        weapon, options = self._lineup.combatants[fighter].weapon, self._at_first(fighter)
        chosen = {option: each for option, each in options.items() if each.name == weapon}
        harms = {each: self._usual_harm(fighter, each) for each in self.plainest(chosen or options)}
        return dict(sorted(harms.items(), key=lambda each: (-each[1], options[each[0]].name)))

    def usual(self, fighter: int) -> int | None:
        """Their plainest option with the weapon that does most, if they have any."""
        return next(iter(self._ranked(fighter)), None)

    def _most_harm(self, fighter: int) -> float:
        return max(self._ranked(fighter).values(), default=0)

    def rival_weapons(self, fighter: int) -> list[str]:
        """Those to which it might pay to keep, for someone who has a choice."""
        options, harms = self._lineup.combatants[fighter].options, self._ranked(fighter)
        least = _RIVAL * self._most_harm(fighter)
        rivals = [each for each, harm in harms.items() if harm * options[each].targets > least]
        return [options[each].name for each in rivals if len(harms) > 1]

    def _at_first(self, fighter: int) -> dict[int, TurnOption]:
        options = self._lineup.combatants[fighter].options
        return {each: options[each] for each in self.attacks(fighter, self.start(fighter))[0]}

    def _usual_harm(self, fighter: int, option: int) -> float:
        lineup, own = self._lineup, self.start(fighter)
        kinds = list(dict.fromkeys(self.like[foe] for foe in lineup.foes_of(fighter)))
        foes = sorted(kinds, key=lineup.name)[:: ceil(len(kinds) / _FOES_TRIED)]
        return fmean(self._harms(fighter, option, foe, own, self.start(foe)) for foe in foes)

    def lost_in_contact(self, fighter: int) -> float:
        """The share of their harm that a fighter loses by being reached."""
        return self._lost_without(fighter, lambda each: each.nearest > 0)

    def lost_from_afar(self, fighter: int) -> float:
        """The share that they lose by staying where they are."""
        return self._lost_without(fighter, lambda each: not each.farthest)

    def need(self, fighter: int) -> float:
        """The most that anyone on their side loses by staying where they are."""
        side = self._lineup.side(self._lineup.combatants[fighter].side)
        return max(self.lost_from_afar(self.like[each]) for each in side)

    def _lost_without(self, fighter: int, is_lost: Callable[[TurnOption], bool]) -> float:
        left = {at: each for at, each in self._at_first(fighter).items() if not is_lost(each)}
        kept = max((self._usual_harm(fighter, each) for each in self.plainest(left)), default=0)
        most = self._most_harm(fighter)
        return most and max(1 - kept / most, 0)

    def plainest(self, options: Mapping[int, TurnOption]) -> list[int]:
        """One of these options for each weapon."""
        usual: dict[str, int] = {}
        for option in sorted(options, key=lambda each: self._oddness(options[each])):
            usual.setdefault(options[option].name, option)
        return list(usual.values())

    def _oddness(self, option: TurnOption) -> tuple[bool, int, int, int]:
        """Least for the plainest way to use a weapon where it will mostly be used."""
        distance = self._lineup.distance
        off = max(option.nearest - distance, distance - option.farthest, 0)
        away = off if option.farthest else option.nearest + distance
        return option.fallback, away, len(option.action), option.targets

    def threat(self, fighter: int, state: Any) -> float:
        """The part of their weight that a fighter has in this state."""
        usual, allowed = self.usual(fighter), self.attacks(fighter, state)[0]
        foe = self.like[min(self._lineup.foes_of(fighter), key=self._lineup.name)]
        theirs, options = self.start(foe), self._lineup.combatants[fighter].options
        if usual is None:
            return 1.0
        # Their usual weapon may have run out.
        best = [usual] if usual in allowed else self.plainest({n: options[n] for n in allowed})
        now = max((self._harms(fighter, each, foe, state, theirs) for each in best), default=0)
        first = self._harms(fighter, usual, foe, self.start(fighter), theirs)
        return _LEAST_THREAT + (1 - _LEAST_THREAT) * (now / first if first else bool(allowed))

    def urgency(self, foe: int, state: Any) -> float:
        """Their `threat`, less for one whom fire is about to finish, who can be left to it."""
        lasting = self.health(foe, state) / (self.health(foe, state, 0) or 1)
        return self.threat(foe, state) * min(_LEAST_SHARE + lasting, 1)

    def weight(self, fighter: int) -> float:
        side = self._lineup.side(self._lineup.combatants[fighter].side)
        harms = [self._most_harm(self.like[each]) for each in side]
        least = 0.02 * (sum(harms) / len(side) or 1)
        return (self._most_harm(fighter) + least) / (sum(harms) + least * len(side))

    def prefers_melee(self, fighter: int) -> bool:
        combatant, usual = self._lineup.combatants[fighter], self.usual(fighter)
        is_melee = usual is not None and not combatant.options[usual].farthest
        return is_melee and combatant.move != "hold"

    def would_silence_guns(self, fighter: int) -> bool:
        """Whether they prefer melee, against anyone who loses by being reached."""
        foes = {self.like[foe] for foe in self._lineup.foes_of(fighter)}
        return self.prefers_melee(fighter) and any(map(self.lost_in_contact, foes))

    def of_help(self, fighter: int, option: int, ally: int, state: Any) -> float:
        """The gain from an option that is aimed at an ally, or at the fighter, in this state."""
        state = self._ruleset.lump(state, self._plan_of_help(fighter, option, ally))
        return self._gain(fighter, option, ally, state)

    def _plan_of_help(self, fighter: int, option: int, ally: int) -> Plan:
        """Most states differ only in what neither the help nor the ally's turns can tell."""
        moves = self._moves
        numbers = moves.number(fighter, option, (ally,)), moves.starts[ally], moves.ends[ally]
        actions = [moves.all[each].action for each in numbers if each != NO_MOVE]
        return Plan.of(self._table, self._whom[ally], actions)

    def _gain(self, fighter: int, option: int, ally: int, state: Any) -> float:
        like, ends = self.like[ally], self.after_help(fighter, option, ally, state)

        def worth(each: Any) -> float:
            health = self.health(like, each)
            return health and health**0.5 * self.threat(like, each)

        gain = sum(worth(end) * chance for end, chance in ends.items()) - worth(state)
        return self.weight(like) * gain * (1 if stands(self._ruleset, state) else _RESCUE)

    def after_help(self, fighter: int, option: int, ally: int, state: Any) -> Ends:
        move, who = self._moves.number(fighter, option, (ally,)), self._whom[ally]
        return self._after(move, ally, {who: state})


def _mean(harms: Harms) -> float:
    return sum(harm * chance for harm, chance in harms)
