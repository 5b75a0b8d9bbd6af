"""Preparing and running a fight by typed lines."""

import json

import pytest

from tests.helpers import ORK
from woundbook import Forbidden
from woundbook.campaign.arrivals import Newcomer
from woundbook.lines.completion import completions
from woundbook.lines.dispatch import run_line
from woundbook.lines.front_end import QuickEntry


@pytest.fixture
def stocked(campaign):
    threat = {**ORK, "kind": "threat"}
    campaign.add_to_bestiary([Newcomer(name, threat) for name in ("Ork Nob", "Nobz", "Grot")])
    return campaign


def fight(cli):
    return json.loads(cli("status --json"))["fight"]


def test_the_bestiary_is_listed_searched_and_spawned_from(cli, stocked):
    assert "3 entries" in cli("bestiary")
    found = json.loads(cli("bestiary nob ork --json"))
    assert [(each["name"], list(each)) for each in found] == [
        ("Ork Nob", ["name", "sheet", "source"])
    ]
    assert cli("spawn nob --copies 2").startswith("Added Ork Nob 1 and Ork Nob 2.")
    cli("spawn grot --mob 10 --hidden")
    assert stocked.sheet("Grot").mob == 10
    assert "Grot" not in stocked.screen().status().characters
    assert "did you mean Grot" in cli.fails(2, "spawn grut")
    cli("bestiary grot --drop")
    assert len(stocked.bestiary()) == 2


def test_an_encounter_is_saved_started_and_dropped(cli, campaign):
    assert cli("encounter save The ambush") == "Saved The ambush: Ork and Lurker.\n"
    assert "The ambush" in cli("encounter")
    cli("hit ork --mortal 2")
    cli("remove --npcs")
    assert "added Ork" in cli("encounter start ambush")
    assert {each.outlook for each in campaign.status().characters.values()} == {"well"}
    cli("encounter drop the")
    assert cli("encounter --json") == "[]\n"


def test_turns_alternate_and_each_is_one_undo(cli, campaign):
    assert fight(cli) is None
    cli("fight --first enemies")
    assert "Doc" in cli("next doc")
    assert fight(cli) == {"round": 1, "turn": "Doc", "acted": ["Ork"]}
    assert "Round 1 · Turn: Doc · Acted: Ork" in cli("status")
    cli.fails(1, "next ork")
    cli("undo")
    assert fight(cli)["turn"] == "Ork"
    cli("fight --end")
    assert (fight(cli), len(campaign.status().characters)) == (None, 4)


def test_a_person_is_offered_to_clear_away_the_enemies(campaign):
    run_line(campaign, "fight", roll="all")
    offer = run_line(campaign, "fight --end", confirmed=True).offer
    assert offer.question == "Clear away Ork and Lurker?"
    run_line(campaign, offer.line)
    assert list(campaign.status().characters) == ["Vex", "Doc"]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("attack vex", "attack Vex, by Ork: weapon choppa"),
        ("attack vex --by lurker", "attack Vex, by Lurker: weapon choppa"),
        ("attack vex --damage 3 --pool 2", "attack Vex, by Ork: damage 3, pool 2"),
        ("hit vex 3", "hit Vex: damage 3"),
    ],
)
def test_an_attack_is_by_the_one_whose_turn_it_is(line, title, campaign):
    run_line(campaign, "fight --first enemies", roll="all")
    assert run_line(campaign, line, roll="all").outcome.title == title


def test_a_player_learns_nothing_of_what_is_prepared_or_hidden(stocked):
    vex = stocked.seat(stocked.seats().players["Vex"])
    for line in ("bestiary", "spawn grot", "encounter", "fight"):
        with pytest.raises(Forbidden):
            run_line(vex, line)
    for line in ("fight", "next lurker"):
        run_line(stocked, line, roll="all")
    assert run_line(vex, "status").fight == "Round 1 · Acted: Vex"


def test_the_gm_names_who_opens_and_corrects_whose_turn_it_is(cli, campaign):
    assert "It is the turn of Doc" in cli("fight doc")
    assert "It is the turn of Vex" in cli("next vex --instead")
    assert campaign.status().fight.acted == []
    assert "who has the turn instead" in cli.fails(2, "next --instead")


@pytest.mark.parametrize("typed", ["thug", "thu"])
def test_a_name_with_copies_means_them_all_in_a_fights_odds(typed, cli, campaign):
    for name in ("Thug", "Thug 2", "Thug 3"):
        campaign.add(name, ORK)
    reply = json.loads(cli(f"odds fight --enemies {typed} --runs 2 --json"))
    assert list(reply["fight"]["characters"]) == ["Vex", "Doc", "Thug", "Thug 2", "Thug 3"]


def test_a_game_without_turns_refuses(cli):
    cli("new a --game mannerism")
    assert "turns" in cli.fails(1, "fight")
    assert "turns" in cli.fails(1, "next")
    assert "need a scenario file" in cli.fails(2, "odds fight")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("spa", ["spawn"]),
        ("spawn o", ['"Ork Nob"']),
        ("encounter s", ["save", "start", "set"]),
        ("fight --first e", ["enemies"]),
        ("next d", ["Doc"]),
        ("attack vex --with ", ["choppa"]),
    ],
)
def test_completion_covers_them(line, words, stocked):
    run_line(stocked, "fight --first enemies", roll="all")
    assert completions(QuickEntry(stocked), line)[1] == words


def test_a_line_that_asks_for_json_or_names_nothing_changes_nothing(cli, stocked):
    cli("encounter save Ambush")
    cli("encounter save Finale")
    before = stocked.revision()
    for line in ("encounter drop ambush --json", "bestiary grot --drop --json", "bestiary --drop"):
        cli.fails(2, line)
    assert stocked.revision() == before
    assert [each["name"] for each in json.loads(cli("encounter list fin --json"))] == ["Finale"]


def test_nobody_attacks_themself_unasked(cli, campaign):
    campaign.edit("Vex", {"weapons": "gun: 10 +1ED, pool 6"})
    cli("fight")
    assert "it is the turn of Vex, who is the target" in cli.fails(2, "attack vex")
    question = campaign.vet({"do": "attack", "who": "Vex", "by": "Vex", "weapon": "gun"})
    assert question == "Vex is both the attacker and a target. Go on?"


def test_an_attack_with_all_its_own_numbers_borrows_no_weapon(cli, campaign):
    campaign.edit("Vex", {"weapons": "gun: 10 +1ED, pool 6"})
    cli("fight")
    assert "weapon gun" in cli("attack ork --pool 1 --modifier 9")
    assert "weapon gun" not in cli("attack ork --pool 1 --modifier 9 --mortal 2")


def test_keywords_that_are_run_together_are_refused(cli, campaign):
    assert "comma" in cli.fails(2, "edit vex --keywords 'psyker imperium'")
    cli("edit vex --keywords 'adeptus astartes'")
    assert list(campaign.sheet("Vex").keywords) == ["adeptus astartes"]


@pytest.mark.parametrize(
    ("line", "status", "problem"),
    [
        ("fight --end --answer pool=6", 2, "ending one asks nothing"),
        ("fight end", 2, "`fight --end`"),
        ("next vex", 1, "Vex has the turn already"),
        ("answer 6 --back", 2, "--back takes no answer"),
        ("answer --roll --back", 2, "--back takes no answer"),
        ("encounter start ambush", 2, "No encounter is saved"),
        ("odds --recovery vex --best-for vex", 2, "--best-for needs an action"),
        ("odds hit vex 9 --care 'penalty 2'", 2, "give --recovery too"),
    ],
)
def test_a_line_that_cannot_be_meant_says_why_and_changes_nothing(
    line, status, problem, cli, campaign
):
    cli("fight")
    before = campaign.revision()
    assert problem in cli.fails(status, line)
    assert campaign.revision() == before


@pytest.mark.parametrize("party", ["vex doc", "vex,doc", "vex, doc"])
def test_the_sides_of_a_fights_odds_are_named_as_anywhere_else(party, cli, stocked):
    stocked.spawn("Ork Nob", copies=2)
    odds = json.loads(cli(f"odds fight --party {party} --enemies ork nob 2 --runs 1 --json"))
    assert list(odds["fight"]["characters"]) == ["Vex", "Doc", "Ork Nob 2"]
