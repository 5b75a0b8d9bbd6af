"""A quick guess at how hard some enemies are. It only steers a search, and is never shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from woundbook.core.fight import stands
from woundbook.core.table import Table, Who
from woundbook.odds.fights.request import aimed
from woundbook.odds.sampling.one_run import Move, OneRun

_ATTACKS = 48
_LEAST_HARM = 0.002


class Strength(NamedTuple):
    """Of one enemy against one party."""

    harm: float
    """The part of the whole party that it takes away in a round."""
    rounds: float
    """How long the whole party needs to bring it down."""


def strength_of(table: Table, enemy: Who, party: Sequence[Who]) -> Strength:
    """From a few of everyone's usual attacks, played by the rules. Raises InvalidInput."""
    dealt = _harm_of_an_attack(table, [(enemy, hero) for hero in party])
    taken = _harm_of_an_attack(table, [(hero, enemy) for hero in party])
    return Strength(dealt / len(party), 1 / (taken * len(party)))


def pressure(enemies: Iterable[Strength]) -> float:
    """The part of the party that they take away, if it fells the most pressing first."""
    harm = rounds = 0.0
    for enemy in sorted(enemies, key=lambda each: each.rounds / each.harm):
        rounds += enemy.rounds
        harm += enemy.harm * rounds
    return harm


def _harm_of_an_attack(table: Table, pairs: Sequence[tuple[Who, Who]]) -> float:
    """The mean part of its target that one takes. Whoever falls is stood up again."""
    ruleset, states, rng, falls = table.ruleset, dict(table.states), Random(0), 0.0
    now, turns = replace(table, states=states), []
    for by, who in pairs:
        names = (table.characters[each].name for each in (by, who))
        usual = next(iter(table.attacks(by).values()), None)
        turns.append((who, usual and Move(ruleset.read_action(aimed(table, usual, *names)), "")))
    for who, move in islice(cycle(turns), _ATTACKS):
        if move:
            (play := OneRun(now, move, rng)).run()
            states[who] = play.changed.get(who, states[who])
            if not stands(ruleset, states[who]):
                falls, states[who] = falls + 1, table.states[who]
    whom = dict.fromkeys(who for _, who in pairs)
    hurt = sum(ruleset.health(table.states[who]) - ruleset.health(states[who]) for who in whom)
    return max((falls + hurt) / _ATTACKS, _LEAST_HARM)
