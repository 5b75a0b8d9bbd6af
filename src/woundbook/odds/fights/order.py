"""The order in which a side takes its turns, when it has not been given one. It names no game."""

from collections import Counter
from functools import cache, partial

from woundbook.core.turn_order import FIGHTING_SIDES
from woundbook.odds.fights.intents import Chooser, Situation
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import MOST_TARGETS, Moves
from woundbook.odds.fights.worth import Worth


def in_order_of_turns(lineup: Lineup) -> Lineup:
    """Whoever can do most with their first turn goes first. Those who all have a `does` go by name.

    A side that lists its members keeps that order.
    """
    order = []
    for side in FIGHTING_SIDES:
        fighters = lineup.side(side)
        if not lineup.request.side(side).members:
            fighters.sort(key=lineup.name)
        order += fighters
    # By name first, as an area catches the next foes in the order.
    lineup = _reordered(lineup, order)
    # A chosen weapon does not count, so that trying one changes nothing else.
    free = lineup._replace(combatants=[each._replace(weapon=None) for each in lineup.combatants])
    worth, order = Worth(free, Moves(free)), []
    first_turn = cache(partial(_first_turn, free, worth, Chooser(free, worth)))
    for side in FIGHTING_SIDES:
        fighters = lineup.side(side)
        if lineup.has_no_order(side):
            fighters.sort(key=lambda each: -round(first_turn(worth.like[each]), 9))
        order += fighters
    return _reordered(lineup, order)


def _reordered(lineup: Lineup, order: list[int]) -> Lineup:
    return lineup._replace(combatants=[lineup.combatants[fighter] for fighter in order])


def _first_turn(lineup: Lineup, worth: Worth, chooser: Chooser, fighter: int) -> float:
    """With their best weapon alone: the order can be worth much, and a spare must not change it."""
    if (usual := worth.usual(fighter)) is None:
        return 0.0
    foes, weapon = lineup.foes_of(fighter), lineup.combatants[fighter].options[usual].name
    allowed, crowd = worth.attacks(fighter, worth.start(fighter))[0], min(len(foes), MOST_TARGETS)
    seen = partial(Situation, fighter, allowed, crowd, lineup.distance, weapon=weapon)
    kinds = Counter(worth.like[foe] for foe in foes)
    values = {foe: chooser.against_foe(seen(foe), 1.0, False)[0] for foe in kinds}
    if lineup.combatants[fighter].targeting == "random":
        return sum(values[foe] * count for foe, count in kinds.items()) / len(foes)
    return max(values.values())
