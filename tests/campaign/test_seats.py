import re

import pytest

from tests.helpers import HERO, do
from woundbook import Campaign, Forbidden, WoundbookError

SECRETS = re.compile(r"Lurker|777|555|\b17\b|choppa")


@pytest.fixture
def vex(campaign):
    return campaign.seat(campaign.seats().players["Vex"])


def test_an_npc_shows_only_its_outlook_and_a_hidden_one_nothing_until_revealed(campaign, vex):
    seen = vex.status().model_dump()["characters"]
    assert (list(seen), seen["Ork"]) == (["Vex", "Doc", "Ork"], {"outlook": "well"})
    campaign.reveal("Lurker")
    assert vex.status().model_dump()["characters"]["Lurker"] == {"outlook": "well"}


def test_no_secret_reaches_a_player_through_the_log_or_a_waiting_action(campaign, vex):
    for name in ("Ork", "Lurker"):
        campaign.play(do("set", name, wounds=17))
        campaign.play(do("note", name, add="has 777 gold"))
        campaign.play(do("hit", ["Vex", name], damage=8, ap=1, shock=1))
        campaign.play(do("hit", name, damage=20))
        campaign.play(do("attack", "Doc", by=name, weapon="choppa"))
        campaign.play(do("new_session"))
        campaign.begin(do("hit", name, damage=20))
    campaign.edit("Lurker", {"armour": 17})
    told = [*vex.log(edits=True), *vex.waiting(), vex.status()]
    assert not SECRETS.search(" ".join(each.model_dump_json(exclude={"id"}) for each in told))
    assert SECRETS.search(campaign.log()[0].model_dump_json())


def test_a_hidden_characters_entries_leave_no_gap_even_after_it_is_removed(campaign, vex):
    campaign.play(do("hit", "Lurker", mortal=1))
    campaign.remove("Lurker")
    assert vex.play(do("hit", "Vex", mortal=1)).id == 1
    assert [entry.id for entry in vex.log()] == [1]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda seat: seat.play(do("hit", "Lurker", damage=3)),
        lambda seat: seat.play(do("hit", "Vex", by="Lurker", damage=3)),
        lambda seat: seat.begin(do("attack", "Lurkr", by="Vex", pool=3)),
        lambda seat: seat.play(do("heal", "Lurker")),
        lambda seat: seat.log(who="Lurker"),
        lambda seat: seat.forecast({"rounds": 1, "repeat": [do("hit", "Lurker", mortal=1)]}),
    ],
)
def test_a_hidden_character_cannot_be_told_from_one_that_does_not_exist(attempt, campaign, vex):
    with pytest.raises(WoundbookError) as hidden:
        attempt(vex)
    campaign.remove("Lurker")
    with pytest.raises(WoundbookError) as absent:
        attempt(vex)
    assert (hidden.type, str(hidden.value)) == (absent.type, str(absent.value))


@pytest.mark.parametrize("probe", [{"weapon": "chopa"}, {"damage": 9, "melee": True}])
def test_a_player_may_name_an_npc_as_striker_but_not_use_its_sheet(probe, vex):
    assert vex.begin(do("hit", "Vex", by="Ork", damage=1)).title == "hit Vex, by Ork"
    with pytest.raises(Forbidden, match="an NPC's sheet"):
        vex.play(do("hit", "Vex", by="Ork", **probe))


def test_an_npcs_total_in_a_conflict_is_kept_from_the_players(tmp_path):
    cast = {"ruleset": "mannerism", "characters": {"Ila": {}, "Ork": {}}, "npcs": ["Ork"]}
    with Campaign.create_from(tmp_path / "a.woundbook", cast) as campaign:
        campaign.play(do("conflict", "Ila", by="Ork", winner=777, loser=775))
        assert not SECRETS.search(campaign.screen().log()[0].model_dump_json())


def test_nobody_is_shown_that_the_table_waits_on_a_hidden_characters_roll(campaign, vex):
    campaign.begin(do("hit", ["Lurker", "Vex"], damage=20))
    assert (len(campaign.waiting()), vex.waiting()) == (1, [])


def test_a_players_odds_use_no_npcs_numbers(vex):
    with pytest.raises(Forbidden, match="only the GM sees the numbers of Ork"):
        vex.forecast({"rounds": 1, "repeat": [do("hit", "Ork", damage=20)]})
    everyone = vex.forecast({"rounds": 1, "repeat": [do("new_session")]})
    assert list(everyone.characters) == ["Vex", "Doc"]


def test_a_players_choice_about_an_npc_comes_without_odds(campaign, vex):
    campaign.play(do("glory", change=1))
    answers = {"critical": "1 1", "critical_amount": "1"}
    campaign.begin(do("hit", "Ork", answers, by="Vex", damage=20, critical=True))
    assert campaign.waiting()[0].question.advice
    assert (vex.waiting()[0].question.name, vex.waiting()[0].question.advice) == ("glory", None)


@pytest.mark.parametrize(
    "action",
    [
        do("set", "Vex", wounds=0),
        do("heal", "Vex", wounds=1),
        do("respite"),
        do("hit", "Doc", damage=3),
        do("hit", ["Vex", "Doc"], damage=3),
        do("attack", "Ork", pool=3),
        do("attack", "Vex", by="Ork", weapon="choppa"),
        do("attack", "Doc", {"pool": "6 6", "wrath": "4", "ed": "1", "determination": "1 1 1 1"},
           by="Vex", pool=3, damage=12),
    ],
)  # fmt: skip
def test_a_player_may_not_do_what_is_anothers(action, campaign, vex):
    with pytest.raises(Forbidden):
        vex.play(action)
    assert campaign.log() == []


def test_the_shared_screen_only_shows(campaign):
    screen = campaign.seat(campaign.seats().screen)
    assert "Lurker" not in screen.status().characters
    for attempt in (lambda: screen.play(do("turn", "Vex")), screen.undo):
        with pytest.raises(Forbidden):
            attempt()


def test_a_player_may_undo_their_action_only_while_it_is_the_newest(campaign, vex):
    vex.play(do("hit", "Vex", mortal=1))
    campaign.play(do("glory", change=1))
    with pytest.raises(Forbidden):
        vex.undo()
    campaign.undo()
    assert vex.undo().title == "hit Vex: mortal 1"


def test_a_token_survives_a_restart_and_a_new_name_but_not_revoking(campaign):
    token = campaign.seats().players["Vex"]
    campaign.edit("Vex", rename="Vesna")
    with Campaign(campaign.path) as again:
        assert again.seats().players["Vesna"] == token
    campaign.revoke(token)
    campaign.undo()
    with pytest.raises(Forbidden):
        campaign.seat(token)
    assert campaign.seats().players["Vex"] != token


def test_a_token_never_passes_to_a_later_character(campaign):
    campaign.add("Kit", HERO)
    token = campaign.seats().players["Kit"]
    campaign.undo()
    campaign.add("Kit", HERO)
    with pytest.raises(Forbidden):
        campaign.seat(token)


def test_a_player_sees_their_weapon_overheat_in_an_attack_on_someone_hidden(campaign):
    dice = {"pool": "6 6", "wrath": "1", "overheat": "2"}
    shot = {"weapon": "1 +1ED Supercharge", "pool": 3, "supercharge": True, "answers": dice}
    campaign.play({"do": "attack", "who": "Lurker", "by": "Vex", **shot})
    entry = campaign.seat(campaign.seats().players["Vex"]).log()[-1]
    assert entry.summary.startswith("Supercharge: the weapon of Vex overheats. Vex: Wounds 2")
    assert not any("Extra damage" in step.text for step in entry.steps)


def test_a_player_is_told_that_a_hidden_attacker_missed(tmp_path):
    sheet = {"endurance": 10, "willpower": 10}
    with Campaign.create(tmp_path / "sniper.woundbook", "foresight") as campaign:
        campaign.add("Amy", sheet)
        campaign.add("Sniper", sheet, npc=True, hidden=True)
        campaign.play(do("attack", "Amy", {"attack": "99"}, by="Sniper", dc=8, score=9))
        (entry,) = campaign.screen().log()
    assert entry.summary == "Someone misses Amy."
    assert "Sniper" not in entry.model_dump_json()
