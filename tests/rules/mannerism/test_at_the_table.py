"""What a campaign of Mannerism offers, asks first, and tells."""

import pytest

from tests.helpers import do
from tests.rules.mannerism.table import marked, play
from woundbook import Campaign, Forbidden
from woundbook.campaign.allowed import why_not
from woundbook.rulesets.mannerism import Conflict, MoveArmour, Recover, TakeOff, Upgrade, Wear

COAT = do("wear", "Ila", piece="mail coat", quality=2, track=2)


@pytest.fixture
def table(tmp_path):
    with Campaign.create(tmp_path / "ferry.woundbook", "mannerism") as campaign:
        for name, sheet in play.characters.items():
            campaign.add(name, sheet)
        campaign.play(marked([1, 2, 3]))
        yield campaign


def reason(campaign, kind, **given):
    return why_not(campaign.sight(), kind, {"who": "Ila", **given})


def form(campaign, kind):
    return kind.form_for(campaign.sight().known, {"who": "Ila"})


@pytest.mark.parametrize("action", [do("recover", "Ila", success=True), COAT])
def test_a_player_needs_the_gms_consent_to_heal_or_to_gain_armour(action, table):
    table.play(do("downtime"))
    with pytest.raises(Forbidden):
        table.seat(table.seats().players["Ila"]).play(action)


def test_recovery_is_offered_once_in_a_downtime_with_its_difficulty(table):
    assert "needs downtime" in reason(table, Recover)
    table.play(do("downtime"))
    assert not reason(table, Recover)
    assert "no wound" in reason(table, Recover, who="Oren")
    assert form(table, Recover).note == "The difficulty is 3, for a Serious wound."
    assert table.play(do("recover", "Ila", success=False)).title == "recover Ila: the Task failed"
    assert "already tried" in reason(table, Recover)


def test_nobody_has_a_conflict_with_themself(table):
    assert "two sides" in reason(table, Conflict, by="Ila")
    assert not reason(table, Conflict, by="Oren")
    play.refuses("M3", do("conflict", "Ila", by="Ila", winner=3))


def test_armour_is_picked_from_what_is_worn(table, cli):
    assert "no armour" in reason(table, TakeOff)
    assert "no armour" in reason(table, MoveArmour)
    assert "Minor shielded" in table.play(COAT).summary
    assert form(table, TakeOff).choices == {"piece": ["mail coat"]}
    assert form(table, Wear).choices == {"track": ["1", "3", "4", "5"]}
    assert "only mail coat" in cli.fails(1, "take-off ila helm")
    table.play(do("end_scene"))
    assert "just after changing" in reason(table, MoveArmour)
    assert "takes mail coat off" in cli("take-off ila coat")


def test_only_a_wounded_track_is_offered_to_upgrade(table):
    assert form(table, Upgrade).choices == {"track": ["1"]}
    assert "no wound" in reason(table, Upgrade, who="Oren")


def test_a_heading_names_the_boxes_that_were_set(table):
    entry = table.play(marked([1, 2], [], [3]))
    assert entry.title == "set Ila: track 1 Superficial and Minor; track 3 Serious"
    assert (
        table.play(do("set", "Ila", tracks=[], dead=False)).title
        == "set Ila: no boxes marked; alive"
    )


def test_a_player_cannot_probe_an_npcs_wounds_by_losing_to_them(table):
    table.edit("Oren", npc=True)
    ila = table.seat(table.seats().players["Ila"])
    ila.play(do("conflict", "Ila", {"track": 2}, by="Oren", winner=1))
    assert table.status().characters["Ila"].tracks[1] == [1]
    with pytest.raises(Forbidden):
        ila.play(do("conflict", "Ila", by="Oren", beats=True))
