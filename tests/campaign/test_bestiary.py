import pytest

from tests.helpers import GAMES, ORK, do
from woundbook import Campaign, InvalidInput, Newcomer
from woundbook.campaign.members import Member
from woundbook.core.registry import load_ruleset


@pytest.fixture
def stocked(campaign):
    campaign.add_to_bestiary(
        [Newcomer("Ork Nob", ORK), Newcomer("Grot", ORK, status={"wounds": 2})]
    )
    return campaign


def names(found):
    return [each.name for each in found]


def test_a_search_needs_every_word_in_any_case_and_order(stocked):
    assert names(stocked.bestiary()) == ["Grot", "Ork Nob"]
    assert names(stocked.bestiary("NOB", "or")) == names(stocked.bestiary("nob ork")) == ["Ork Nob"]
    assert stocked.bestiary("%") == []
    assert list(stocked.status().characters) == ["Vex", "Doc", "Ork", "Lurker"]


def test_adding_replaces_a_kept_name_and_numbers_a_repeated_one(stocked):
    tough = {**ORK, "resilience": 3}
    added = stocked.add_to_bestiary([Newcomer(name, tough) for name in ("Grot", "grot", "Grot 2")])
    assert added == ["Grot", "Grot 3", "Grot 2"]
    assert [each.sheet["resilience"] for each in stocked.bestiary("grot")] == [3, 3, 3]
    stocked.undo()
    assert [each.sheet["resilience"] for each in stocked.bestiary("grot")] == [17]


def test_a_spawn_is_an_unhurt_npc_numbered_past_the_departed(stocked):
    assert stocked.spawn("grot") == ["Grot"]
    assert stocked.spawn("Grot") == ["Grot 2"]
    stocked.remove("Grot 2")
    assert stocked.spawn("Grot", copies=2, mob=5) == ["Grot 1", "Grot 3"]
    status = stocked.status().characters
    assert (status["Grot"].wounds, status["Grot 3"].mob) == (0, 5)
    assert set(stocked.seats().players) == {"Vex", "Doc"}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda c: c.spawn("Grto"), "did you mean Grot"),
        (lambda c: c.spawn("Grot", copies=0), "copies: must be from 1"),
        (lambda c: c.spawn("Grot", mob=-1), "mob: must be"),
        (lambda c: c.drop_from_bestiary("Grot", "Squig"), "unknown creature"),
        (lambda c: c.add_to_bestiary([Newcomer("A", ORK), Newcomer("B", {"x": 1})]), "'B'"),
        (lambda c: c.start_encounter("Ambush"), "none has been saved"),
        (lambda c: c.save_encounter(" "), "name: is empty"),
        (lambda c: c.save_encounter("A", [Member("Nob", ORK, weapon="axe")]), "unknown weapon"),
    ],
)
def test_bad_input_changes_nothing(attempt, message, stocked):
    before = stocked.export()
    with pytest.raises(InvalidInput, match=message):
        attempt(stocked)
    assert stocked.export() == before


def test_a_saved_table_comes_back_unhurt_as_one_undo(campaign):
    campaign.edit("Ork", rename="Ork 1")
    campaign.play(do("set", "Ork 1", wounds=5))
    campaign.save_encounter("Ambush")
    campaign.remove("Lurker")
    assert campaign.start_encounter("ambush") == ["Ork 2", "Lurker"]
    assert campaign.status().characters["Ork 2"].wounds == 0
    assert "Lurker" not in campaign.screen().status().characters
    campaign.undo()
    assert list(campaign.status().characters) == ["Vex", "Doc", "Ork 1"]


def test_a_chosen_weapon_stays_with_the_character_while_it_is_on_the_sheet(tmp_path):
    weapons = {"carbine": "10 I, score 10", "Knife": "3 M, score 9"}
    guards = Member(
        "Guard", {"endurance": 9, "willpower": 9, "weapons": weapons}, 2, weapon="knife"
    )
    with Campaign.create(tmp_path / "a.woundbook", "foresight") as campaign:
        foreseen = campaign.table_with(campaign.save_encounter("A", [guards]).members)
        campaign.start_encounter("A")
    with Campaign(campaign.path) as again:
        table = again.sight().known
        assert table == foreseen
        assert list(table.attacks(table.find("Guard 2"))) == ["Knife", "carbine"]
        again.edit("Guard 2", {"weapons": {"carbine": weapons["carbine"]}})
        assert [each.weapon for each in again.save_encounter("B").members] == ["Knife", None]


@pytest.mark.parametrize("game", GAMES)
def test_they_are_in_exports_and_backups_and_undo_but_in_no_other_seats_view(game, tmp_path):
    with Campaign.create_from(tmp_path / "a.woundbook", load_ruleset(game).example) as campaign:
        screen, sheet = campaign.screen(), campaign.sheet(next(iter(campaign.status().characters)))
        seen = screen.status(), screen.log(edits=True), screen.undoable()
        campaign.add_to_bestiary([Newcomer("Shade", sheet)])
        campaign.save_encounter("Night", [Member(*campaign.bestiary()[0][:2], copies=2)])
        assert (screen.status(), screen.log(edits=True), screen.undoable()) == seen
        kept = campaign.bestiary(), campaign.encounters()
        campaign.drop_encounter("night")
        campaign.drop_from_bestiary("shade")
        assert (campaign.bestiary(), campaign.encounters()) == ([], [])
        (tmp_path / "b.woundbook").write_bytes(campaign.backup())
        Campaign.create_from(tmp_path / "c.woundbook", campaign.export()).close()
    for name in "bc":
        with Campaign(tmp_path / f"{name}.woundbook") as copy:
            copy.undo()
            copy.undo()
            assert (copy.bestiary(), copy.encounters()) == kept
            assert copy.start_encounter("Night") == ["Shade 1", "Shade 2"]


def test_play_never_reads_the_bestiary(stocked):
    with stocked._file.transaction(write=True):
        stocked._file.run("UPDATE changes SET value = '{' WHERE who < 0")
    with Campaign(stocked.path) as again:
        again.play(do("hit", "Vex", mortal=1))
        assert again.status().characters["Vex"].wounds == 1
