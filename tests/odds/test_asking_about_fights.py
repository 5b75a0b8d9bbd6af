"""A whole fight's odds, from a scenario, a sweep, the command line and the API."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import woundbook
from woundbook.campaign import forecasts
from woundbook.odds.budget import Cancelled
from woundbook.odds.charts import draw
from woundbook.odds.fight_wording import fight_in_words
from woundbook.odds.reply import Fate, FightOdds
from woundbook.odds.simulate import Fallback

FRAIL = {"resilience": 3, "max_wounds": 2, "max_shock": 1, "defence": 1, "determination": 0}
HERO = FRAIL | {"tier": 1, "weapons": {"gun": "5 +1ED, pool 3"}}
BRUTE = FRAIL | {"kind": "threat", "weapons": {"club": "4 +1ED, pool 2"}}
CAST = {"Vex": HERO, "Doc": HERO, "Brute": BRUTE}
IDLE = {"does": {"do": "hit"}}


def fight(characters=CAST, **asked):
    return {
        "ruleset": "wrath-and-glory",
        "options": {"critical_table": False},
        "characters": characters,
        "forecast": {"fight": {"runs": 400, **asked}},
    }


def odds(**figures):
    characters = {"Vex": Fate(down=0.1, dead=0), "Doc": Fate(down=0.4, dead=0)}
    usual = {"party_wins": 0.91, "enemies_win": 0.09, "undecided": 0, "anyone_down": 0.48}
    usual |= {"anyone_dead": 0, "mean_rounds": 3.4, "party": ("Vex", "Doc")}
    return FightOdds(characters=characters, **usual | figures)


def test_a_fight_is_put_in_plain_words():
    assert fight_in_words(odds()) == (
        "The party wins 91% of the time. Someone goes down in 48%, most often Doc. About 3 rounds."
    )
    unsure = fight_in_words(odds(party_wins=0.998, anyone_dead_after=0.002, undecided=0.3))
    for words in ("wins >99% of", "dies in <1%, counting every lost", "by the last round in 30%"):
        assert words in unsure


def test_a_scenarios_fight_is_simulated_from_its_seed_with_progress():
    done = []
    reply = woundbook.forecast(fight(), seed=4, progress=done.append)
    assert (reply.method, reply.runs, reply.margin_of_error) == ("simulated", 400, 0.049)
    assert reply == woundbook.forecast(fight(), seed=4) != woundbook.forecast(fight(), seed=5)
    assert (done, done[-1]) == (sorted(done), 1)
    texts = ElementTree.fromstring(draw(reply, "svg")).iterfind(".//{*}text")
    words = " ".join(each.text for each in texts)
    for expected in ("The party wins", "Played 400 times", "with club", "Resilience 3"):
        assert expected in words


@pytest.mark.parametrize(
    ("asked", "how", "words"),
    [
        ({"fight": {}, "rounds": 3}, {}, "rounds goes inside it"),
        ({"fight": {}, "recovery": "Vex"}, {}, "recovery is for another forecast"),
        ({"fight": {"frist": "party"}}, {}, "forecast: fight: .*did you mean first"),
        ({"fight": None}, {"exact": True}, "always simulated"),
    ],
)
def test_a_bad_fight_says_what_is_wrong(asked, how, words):
    with pytest.raises(woundbook.InvalidInput, match=words):
        woundbook.forecast(fight() | {"forecast": asked}, **how)


def test_copies_take_the_place_and_the_tactics_of_the_original():
    tactic = {"does": {"do": "hit", "damage": 4, "ed": 1}, "target": "focus"}
    cast = CAST | {"Boss": BRUTE}
    asked = {"enemies": {"members": ["Brute", "Boss"]}, "tactics": {"brute": tactic}}
    rows = woundbook.sweep(fight(cast, **asked), {"Brute.copies": [0, 2]}).rows
    twice = fight(
        cast | {"Brute 2": BRUTE},
        enemies={"members": ["Brute", "Brute 2", "Boss"]},
        tactics={"Brute": tactic, "Brute 2": tactic},
    )
    without = fight({"Vex": HERO, "Doc": HERO, "Boss": BRUTE}, enemies={"members": ["Boss"]})
    for row, made in zip(rows, (without, twice), strict=True):
        alone = woundbook.forecast(made).fight
        assert row["fight.party_wins"] == alone.party_wins
        assert row["Vex.down"] == alone.characters["Vex"].down


def test_a_copy_does_not_take_the_turn_of_one_who_has_left(tmp_path):
    made = fight({"Vex": HERO, "Doc": HERO, "Brute": BRUTE, "Gone": BRUTE})
    tactics = {"Brute": {"does": {"do": "hit", "mortal": 9}}, "Vex": IDLE, "Doc": IDLE}
    asked = {"fight": {"tactics": tactics, "rounds": 1, "runs": 2}}
    with woundbook.Campaign.create_from(tmp_path / "c.woundbook", made) as campaign:
        campaign.start_fight()
        campaign.next_turn("Gone")
        campaign.next_turn("Doc")
        campaign.remove("Gone")
        (row,) = forecasts.sweep(campaign.sight(), asked, {"Brute.copies": [2]}, Fallback()).rows
    assert (row["Vex.dead"], row["Doc.dead"]) == (1, 1)


def test_a_field_of_a_fighters_action_can_be_swept_and_copies_share_it():
    def alone(damage):
        does = {"do": "attack", "damage": damage, "ed": 1, "pool": 2}
        tactics = {name: {"does": does} for name in ("Brute", "Brute 2")}
        return woundbook.forecast(fight(CAST | {"Brute 2": BRUTE}, tactics=tactics)).fight

    made = fight(tactics={"brute": {"does": {"do": "attack", "weapon": "club"}}})
    rows = woundbook.sweep(made, {"damage": [2, 6], "Brute.copies": [2]}).rows
    downs = [row["fight.anyone_down"] for row in rows]
    assert downs == [alone(2).anyone_down, alone(6).anyone_down]
    assert downs[0] < downs[1]


def test_a_swept_action_keeps_the_target_that_it_names():
    tactics = {
        "Vex": IDLE,
        "Doc": IDLE,
        "Brute": {"does": {"do": "hit", "Who": "Doc", "mortal": 1}},
    }
    (row,) = woundbook.sweep(fight(tactics=tactics, rounds=1), {"mortal": [9]}).rows
    assert (row["Doc.dead"], row["Vex.dead"], row["fight.party_wins"]) == (1, 0, 0)


def test_a_mob_can_be_swept_and_the_nearest_size_found():
    made = fight(CAST | {"Brute": BRUTE | {"mob": 2}})
    sweep = woundbook.sweep(made, {"Brute.mob": [1, 6, 30]})
    downs = [row["fight.anyone_down"] for row in sweep.rows]
    assert downs == sorted(set(downs))
    assert sweep.nearest("fight.anyone_down", downs[1] + 0.001) == [sweep.rows[1]]
    with pytest.raises(woundbook.InvalidInput, match="from 0 to 1"):
        sweep.nearest("fight.anyone_down", 50)


@pytest.mark.parametrize(
    ("made", "vary", "words"),
    [
        (fight(), {"Brute.copies": [0]}, "a side has nobody in it"),
        (fight(), {"Brute.copies": [10**9]}, "copies: must be from 0 to"),
        (fight(tactics={"Vex": {"does": {"do": "hit"}}}), {"ap": ["x"]}, "Vex: does: ap: must be"),
        (fight(), {"damage": [5]}, "for an action, give a fighter a `does`"),
        (fight(), {"copies": [2]}, "write NAME.FIELD"),
        (fight(), {"by": ["Doc"]}, "by: is filled in at each turn"),
        (fight(), {"Brute.copies": ["two"]}, "copies: must be from 0 to"),
        (fight(runs=10_000), {"Brute.defence": range(1, 600)}, "fights in all is over the limit"),
    ],
)
def test_a_bad_sweep_of_a_fight_is_refused(made, vary, words):
    with pytest.raises(woundbook.InvalidInput, match=words):
        woundbook.sweep(made, vary)


@pytest.fixture
def table(tmp_path):
    with woundbook.Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        for name, sheet in CAST.items():
            campaign.add(name, sheet, npc=name == "Brute")
        yield campaign


def test_the_command_line_gives_the_fight_as_the_campaign_stands(cli, table):
    expected = table.forecast({"fight": {"runs": 200, "first": "enemies"}})
    line = "odds fight --runs 200 --first enemies"
    assert json.loads(cli(f"{line} --json")) == expected.model_dump(mode="json")
    assert cli(line).startswith("The party wins ")
    sides = json.loads(cli(f"{line} --party ve --enemies br --json"))["fight"]["characters"]
    assert list(sides) == ["Vex", "Brute"]
    sweep = f"{line} --vary brute.copies=1,9 --nearest anyone_down=99%"
    assert "Nearest to fight.anyone_down 99.0%: brute.copies=9" in cli(sweep)
    assert json.loads(cli(f"{sweep} --json"))["nearest"][0]["brute.copies"] == 9
    assert "--once is not for a whole fight" in cli.fails(2, "odds fight --once")


def test_a_file_named_fight_keeps_its_meaning(cli, table):
    blows = {"rounds": 1, "repeat": [{"do": "hit", "who": "Vex", "mortal": 1}]}
    Path("fight").write_text(json.dumps(fight() | {"forecast": blows}))
    assert json.loads(cli("odds fight --json"))["fight"] is None


def test_only_the_gm_may_ask_and_may_cancel(table):
    with pytest.raises(woundbook.Forbidden, match="only the GM"):
        table.seat(table.seats().players["Vex"]).forecast({"fight": {}})
    with pytest.raises(Cancelled):
        table.forecast({"fight": {}}, cancelled=lambda: True)
