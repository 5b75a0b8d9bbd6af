"""Answering a forecast's `fight`."""

from collections.abc import Callable
from random import Random

from woundbook.core.errors import InvalidInput
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.ruleset import Ruleset
from woundbook.core.table import Table, is_dead
from woundbook.odds.fights.all_at_once import play_all_at_once
from woundbook.odds.fights.assumptions import assumptions_of
from woundbook.odds.fights.request import Lineup, read_lineup
from woundbook.odds.reply import FightOdds
from woundbook.odds.request import playing
from woundbook.odds.sampling.one_run import OneRun


def forecast_fight(
    table: Table, asked: object, seed: int = 0, progress: Callable[[float], None] | None = None
) -> tuple[FightOdds, int, list[str]]:
    """How the fight ends, the number of runs, and the assumptions. Raises InvalidInput.

    `progress` is told the part done after every turn, and may raise to stop the work.
    """
    lineup, progress = read_lineup(table, asked), progress or (lambda _done: None)
    _try_each_action(lineup)
    with gc_paused():
        odds = play_all_at_once(lineup, seed, progress)
    progress(1.0)
    return odds, lineup.runs, assumptions_of(lineup)


def _try_each_action(lineup: Lineup) -> None:
    """Bad input is an error even where no run would come to it."""
    fighters = [each for side in lineup.sides.values() for each in side if each.against]
    ruleset = lineup.table.ruleset
    if not fighters and type(ruleset).attacks is Ruleset.attacks:
        raise InvalidInput(f"tactics: {ruleset.title} has no attack, so give fighters a `does`")
    table = lineup.table
    for fighter in fighters:
        for foe, move in fighter.against.items():
            if not is_dead(table.states[foe]):
                # This finds what playing it would not, where the fighter is refused for now.
                with playing(table, move.place):
                    move.action.own_numbers(table)
        OneRun(table, next(iter(fighter.against.values())), Random(0)).run()
