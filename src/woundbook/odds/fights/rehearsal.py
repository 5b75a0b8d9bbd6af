"""Finding a plan for a close fight, by playing it beforehand in each simple way. It names no game.

Fighters look no further than their own turn, and a close fight can hang on what comes later.
"""

from collections.abc import Callable, Sequence
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from woundbook.core.turn_order import FIGHTING_SIDES, FightingSide
from woundbook.odds.fights.lineup import NO_PLAN, BattlePlan, Lineup
from woundbook.odds.fights.worth import Worth

Wins = Callable[[Sequence[BattlePlan], range], NDArray[np.bool_]]
"""Whether the party wins: a row for each of these runs, and a column for each plan."""

_LEAST_RUNS, _MOST_FIGHTERS = 2_000, 20
_GLANCE, _LOPSIDED = range(100), 0.015
_HEATS = ((range(250), 40), (range(250, 800), 8), (range(800, 2_000), 3))
"""The runs of each heat, and the most changes that are tried in it."""
_MOST_CHANGES, _MOST_KINDS = 3, 8
_ALL_ORDERS = 3
"""With more kinds of foe than this, an order of targets is made one place at a time."""
_WORTH_MAKING, _WORTH_FINDING = 0.015, 0.03
_DOUBT = 2
"""In standard errors: how much better than it has seemed a change may yet be."""


def rehearse(lineup: Lineup, worth: Worth, wins: Wins) -> BattlePlan:
    """The enemies settle their part, and then the party, each by its best change at a time."""
    plan, request = NO_PLAN, lineup.request
    is_wanted = request.runs >= _LEAST_RUNS if request.rehearse is None else request.rehearse
    if not is_wanted or len(lineup.combatants) > _MOST_FIGHTERS:
        return plan
    has_choice = any(_changes(lineup, worth, plan, side) for side in FIGHTING_SIDES)
    if not (has_choice and _LOPSIDED < wins([plan], _GLANCE).mean() < 1 - _LOPSIDED):
        return plan
    for side in reversed(FIGHTING_SIDES):
        for _ in range(_MOST_CHANGES):
            if not (better := _best(plan, _changes(lineup, worth, plan, side), side, wins)):
                break
            plan = better
    return plan


def _changes(
    lineup: Lineup, worth: Worth, plan: BattlePlan, side: FightingSide
) -> list[BattlePlan]:
    """Each plan in which this side has changed one thing. Those who weigh most come first."""

    def kinds(fighters: list[int]) -> list[int]:
        alike = dict.fromkeys(worth.like[each] for each in fighters)
        return sorted(alike, key=worth.weight, reverse=True)[:_MOST_KINDS]

    everyone, own = lineup.combatants, lineup.side(side)
    orders, leaders = list[tuple[int, ...]](), list[int]()
    if side == "party" and any(everyone[each].targeting == "best" for each in own):
        orders = _other_orders(kinds(lineup.side("enemies")), plan.order)
    if side == "party" and own and lineup.has_no_order(side):
        leader = worth.like[own[0]] if plan.leader is None else plan.leader
        leaders = [each for each in kinds(own) if each != leader]
    weapons = [
        plan._replace(weapons=(*plan.weapons, (kind, weapon)))
        for kind in kinds([each for each in own if everyone[each].picks_weapon])
        if kind not in dict(plan.weapons)
        for weapon in worth.rival_weapons(kind)
    ]
    # Who should go first depends on whom they go for, so at the start both change together too.
    both = product(orders, leaders) if not plan.order and plan.leader is None else ()
    return [
        *(plan._replace(order=each) for each in orders),
        *(plan._replace(leader=each) for each in leaders),
        *weapons,
        *(plan._replace(order=order, leader=each) for order, each in both),
    ]


def _other_orders(foes: list[int], order: tuple[int, ...]) -> list[tuple[int, ...]]:
    if len(foes) > _ALL_ORDERS:
        return [(*order, each) for each in foes if each not in order]
    return [each for each in permutations(foes, max(len(foes) - 1, 0)) if each != order]


def _best(
    usual: BattlePlan, plans: list[BattlePlan], side: FightingSide, wins: Wins
) -> BattlePlan | None:
    """All are played on the same dice, and those that cannot gain much drop out after each heat."""
    gains = np.zeros((0, len(plans)))
    for runs, most in _HEATS:
        if not (plans := plans[:most]):
            break
        won = wins([usual, *plans], runs) * (1 if side == "party" else -1)
        gains = np.vstack([gains[:, :most], won[:, 1:] - won[:, :1]])
        mean, doubt = gains.mean(axis=0), _DOUBT * gains.std(axis=0) / len(gains) ** 0.5
        left = [at for at in (-mean).argsort(stable=True) if mean[at] + doubt[at] > _WORTH_FINDING]
        plans, gains = [plans[at] for at in left], gains[:, left]
    return plans[0] if plans and gains[:, 0].mean() > _WORTH_MAKING else None
