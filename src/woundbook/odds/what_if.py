"""A fight's odds with all that was asked beside them, and the odds of many fights at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from woundbook.core.table import Table
from woundbook.core.turn_order import FightingSide
from woundbook.odds.cores import on_all_cores
from woundbook.odds.fights.forecast import forecast_fight
from woundbook.odds.fights.lineup import BattlePlan
from woundbook.odds.fights.request import MOST_DISTANCE, FightRequest, read_sides, starting_distance
from woundbook.odds.reply import FightOdds, WhatIf
from woundbook.odds.simulate import Progress
from woundbook.odds.watching import watched


class AskedFight(NamedTuple):
    table: Table
    request: FightRequest

    def changed(self, **fields: Any) -> "AskedFight":
        return self._replace(request=self.request.model_copy(update=fields))


def odds_of_each(fights: Sequence[AskedFight], seed: int, progress: Progress) -> list[FightOdds]:
    """On the same dice, and on all cores. Raises InvalidInput."""
    return [odds for odds, *_ in on_all_cores(partial(_played, seed), fights, progress)]


def answer_fight(fight: AskedFight, seed: int, progress: Progress) -> tuple[FightOdds, list[str]]:
    """The odds, with any `what_if` and `watch`, and the assumptions. Raises InvalidInput."""
    changes = _what_ifs(fight) if fight.request.what_if else {}
    distinct = [fight]
    for each in changes.values():
        distinct += [] if each in distinct else [each]
    results = on_all_cores(partial(_played, seed), distinct, progress)
    (odds, plan, assumptions), more = results[0], dict[str, Any]()
    if changes:
        more["what_if"] = [
            _what_if(change, results[distinct.index(each)][0]) for change, each in changes.items()
        ]
    if fight.request.watch:
        more["watched"] = watched(*fight, seed, plan)
    progress(1)
    return odds.model_copy(update=more), assumptions


def _what_if(change: str, odds: FightOdds) -> WhatIf:
    return WhatIf(change=change, **odds.model_dump(include={*WhatIf.model_fields}))


def _played(
    seed: int, fight: AskedFight, progress: Progress
) -> tuple[FightOdds, BattlePlan, list[str]]:
    return forecast_fight(*fight, seed, progress)


def _what_ifs(fight: AskedFight) -> dict[str, AskedFight]:
    apart = starting_distance(*fight)
    return {
        "the enemies go first": fight.changed(first="enemies"),
        "the enemies gang up on the weakest": _for_all(fight, "enemies", target="weakest"),
        "the party picks targets at random": _for_all(fight, "party", target="random"),
        "the fight starts in contact": fight.changed(distance=0),
        "it starts at twice the distance": fight.changed(distance=min(2 * apart, MOST_DISTANCE)),
        "the party is in cover": _for_all(fight, "party", cover=True),
    }


def _for_all(fight: AskedFight, side: FightingSide, **fields: Any) -> AskedFight:
    """The fight with this for a whole side, whatever its members' own tactics say."""
    table, request = fight
    whom, characters = read_sides(table, request)[side], dict(table.characters)
    for who in whom:
        characters[who] = characters[who]._replace(**fields)
    unsaid = dict.fromkeys(fields)
    tactics = {
        name: tactic.model_copy(update=unsaid) if tactic and table.find(name) in whom else tactic
        for name, tactic in (request.tactics or {}).items()
    }
    usual = request.side(side).model_copy(update={"target": None} if "target" in fields else {})
    changed = fight._replace(table=replace(table, characters=characters))
    return changed.changed(**{side: usual, "tactics": tactics})
