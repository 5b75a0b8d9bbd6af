"""T4 to T6, which need a campaign."""

import pytest

from tests.helpers import do
from woundbook import Forbidden, WoundbookError


def test_t4_a_player_cannot_kill_another_players_character_unasked(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    attack = do("attack", "Doc", {"pool": "4 4 4", "wrath": 4}, by="Vex", pool=4, mortal=50)
    with pytest.raises(Forbidden, match="consent of Doc"):
        vex.play(attack)
    assert campaign.status().characters["Doc"].outlook == "well"
    assert not any(step.rule == "T4" for step in vex.play(attack | {"who": "Ork"}).steps)


def test_t4_an_award_that_cannot_wait_for_the_gm_is_refused(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    with pytest.raises(Forbidden, match="consent of the GM"):
        vex.play(do("wrath", "Vex", change=50))
    assert vex.play(do("wrath", "Vex", change=-1)).steps[0].rule == "W16"


def test_t5_the_sides_alternate_and_a_round_ends_when_all_have_acted(campaign, cli):
    turns = []
    for line in ("fight", "next", "next", "next", "next"):
        cli(line)
        fight = campaign.status().fight
        turns.append((fight.round, fight.turn))
    assert turns == [(1, "Vex"), (1, "Ork"), (1, "Doc"), (1, "Lurker"), (2, "Vex")]


def test_t6_only_the_gm_undoes_dice_that_were_rolled_for_a_player(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    vex.play(do("attack", "Ork", by="Vex", pool=4, damage=5))
    with pytest.raises(WoundbookError):
        vex.undo()
    assert campaign.undo().title.startswith("attack Ork")
