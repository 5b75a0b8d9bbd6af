"""What the GM does out of sight leaves no trace for a player: not in Undo, nor in the dice."""

import pytest

from tests.helpers import ORK, do
from woundbook import Campaign, Forbidden, InvalidInput

NOTE = do("condition", "Vex", add="prone")
SECRETS = {
    "an entry": lambda gm: gm.play(do("hit", "Lurker", damage=9)),
    "a waiting action": lambda gm: gm.begin(do("hit", "Lurker", damage=9, ed=1)),
    "an arrival": lambda gm: gm.add("Spy", ORK, hidden=True),
    "an NPC's sheet": lambda gm: gm.edit("Ork", {"armour": 5}),
    "Ruin": lambda gm: gm.play({"do": "ruin", "change": 1}),
}


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


@pytest.mark.parametrize("secret", SECRETS)
def test_a_players_undo_outlasts_a_secret_and_keeps_it(campaign, vex, secret, tmp_path):
    vex.play(NOTE)
    offered, picture = vex.undoable(), vex.picture()
    SECRETS[secret](campaign)
    assert (vex.undoable(), vex.picture()) == (offered, picture)

    def gms():
        status = campaign.status()
        others = {name: each for name, each in status.characters.items() if name != "Vex"}
        return others, status.table, [each.title for each in campaign.waiting()]

    before, log = gms(), [each.title for each in campaign.log(edits=True)]
    vex.undo(offered.id)
    assert "prone" not in vex.status().characters["Vex"].conditions
    assert vex.log() == []
    assert gms() == before
    assert [each.title for each in campaign.log(edits=True)] == [
        title for title in log if title != offered.title
    ]
    with Campaign.create_from(tmp_path / "copy.woundbook", campaign.export()) as copy:
        assert copy.status() == campaign.status()


def test_what_a_player_sees_still_ends_their_undo(campaign, vex):
    vex.play(NOTE)
    picture = vex.picture()
    campaign.play(do("hit", "Ork", damage=9))
    assert vex.undoable() is None
    assert vex.picture() != picture


def test_a_turn_is_not_taken_back_from_under_a_secret(campaign, vex):
    campaign.start_fight("Vex")
    vex.next_turn()
    campaign.play(do("hit", "Lurker", damage=9))
    before = campaign.status()
    with pytest.raises(Forbidden, match="only the GM"):
        vex.undo()
    assert campaign.status() == before


def test_an_entry_is_not_undone_beneath_a_change_to_the_same_character(campaign, vex):
    vex.play(NOTE)
    campaign.edit("Vex", {"toughness": 9})
    with pytest.raises(Forbidden, match="only the GM"):
        vex.undo()


def test_a_players_dice_are_not_the_gms(campaign, tmp_path):
    def gms_roll(path, player_acts):
        with Campaign.create_from(path, campaign.export()):
            pass
        with Campaign(path, seed=1) as gm:
            vex = gm.seat(gm.seats().players["Vex"])
            if player_acts:
                with pytest.raises(InvalidInput):
                    vex.play(do("hit", "Vex", {"determination": "9"}, damage=11, ed=1))
                vex.play(do("hit", "Vex", damage=1, ed=5))
            return gm.play(do("hit", "Ork", damage=1, ed=12)).steps

    assert gms_roll(tmp_path / "a.woundbook", True) == gms_roll(tmp_path / "b.woundbook", False)
