"""Sensible play can be trusted on generated encounters."""

from functools import cache
from random import Random

import pytest

from tests.odds import trust
from tests.odds.close_encounters import close_encounter
from tests.odds.test_fights import assert_close, fast, plain
from woundbook.core.referee import Referee
from woundbook.odds.fights.watch import watch_fight
from woundbook.odds.starting_table import starting_table
from woundbook.scenario.script import read_script

GAMES = pytest.mark.parametrize("game", ["wrath-and-glory", "foresight"])


@cache
def small_encounter(game):
    return close_encounter(1, game, heroes=2)


def encounter(game):
    return starting_table(read_script(small_encounter(game)))


@GAMES
def test_sensible_fights_played_at_once_agree_with_those_played_one_by_one(game):
    table = encounter(game)
    assert_close(plain(table, runs=400), fast(table, runs=4_000).model_dump(), 360)


@GAMES
@pytest.mark.parametrize("which", ["typical", "worst"])
def test_a_watched_fight_replays_through_the_referee_to_the_same_end(game, which):
    fight = watch_fight(encounter(game), {}, which=which)
    table = fight.table
    for entry in fight.entries:
        if entry.action:
            table, record = Referee(table, entry.action, Random(), waits=lambda _: True).run()
            assert record == entry.record
    assert table.states == fight.end != fight.table.states
    assert which == "typical" or fight.result == "enemies"


@GAMES
def test_no_fixed_tactic_beats_the_default_by_much(game):
    gains = trust.from_fixed_tactics(small_encounter(game), 1_000)
    assert max(gains.values()) <= trust.MOST_FOR_FIXED


@GAMES
def test_the_listing_does_not_count_and_having_more_does_no_harm(game):
    # One with no mob, as each change to a sheet has its rules explored afresh.
    scenario = close_encounter(6, game, heroes=2)
    assert trust.from_listing(scenario, 100) == 0
    assert max(trust.from_more(scenario, 1_000, 1).values()) <= trust.MOST_FOR_MORE
