"""Tactics, building encounters and their odds, by typed lines."""

import json

import pytest

from tests.campaign.test_planning import BESTIARY, campaign  # noqa: F401
from woundbook import Campaign, Forbidden, InvalidInput, Member
from woundbook.lines.dispatch import run_line
from woundbook.lines.odds import OddsLine

pytestmark = pytest.mark.usefixtures("campaign")


def said(text):
    return " ".join(text.split())


def test_tactics_are_set_listed_and_taken_back(cli):
    assert (
        said(cli("tactic vex --with fi --target bo --cover"))
        == "Vex: fist, at Boss first, in cover."
    )
    assert said(cli("tactic vex --weapon any --no-cover")) == "Vex: at Boss first."
    assert (
        said(cli("tactic thug --in gate --move hold --target doc")) == "Thug: at Doc first, holds."
    )
    assert "holds" in cli("tactic --in gate")
    assert "did you mean gun" in cli.fails(2, "tactic vex --weapon gum")
    assert "did you mean Doc" in cli.fails(2, "tactic thug --in gate --target dok")
    cli("tactic vex --clear")
    assert cli("tactic").count("plays sensibly") == 2


def test_an_encounter_is_set_locked_built_and_fitted(cli):
    assert "40 m apart; the party ambushed" in said(
        cli("encounter set gate --distance 40 --ambushed party")
    )
    assert "ambushed" not in cli("encounter set gate --ambushed none")
    assert "Boss locked" in said(cli("encounter lock gate --line boss"))
    built = json.loads(
        cli("encounter build Gate --difficulty deadly --keyword gang --seed 3 --json")
    )
    assert (built["encounter"]["members"][0]["name"], built["encounter"]["distance"]) == (
        "Boss",
        40,
    )
    assert 0.3 <= built["odds"]["party_wins"] < 0.7
    # Only the difficulty that it was built for is sure to have a number that gives it.
    assert "makes it deadly: the party wins" in said(cli("encounter fit gate deadly"))
    assert "Nearest was Titan" in said(cli.fails(2, "encounter build Doom --keyword giant"))
    assert "is for `encounter build`" in cli.fails(2, "encounter start gate --seed 1")
    assert "did you mean fair" in cli.fails(2, "encounter fit gate fare")
    cli("encounter set gate --first enemies --ambushed party")
    assert "ambushed" in cli("encounter start gate")


def test_one_encounter_and_several_have_the_same_shape(cli, tmp_path):
    one = json.loads(cli("odds encounter gate --runs 100 --json"))
    three = json.loads(
        cli("odds encounter Gate then regroup then gate then Gate --runs 100 --json")
    )
    assert (list(one), list(one["fights"][0])) == (list(three), list(three["fights"][0]))
    assert one["party_wins"] == one["fights"][0]["party_wins"]
    assert [each["rest_before"] for each in three["fights"]] == [None, "regroup", None]
    text = said(cli("odds encounter gate then respite then gate --runs 100 --plot wear.svg"))
    assert text.startswith("The party wins both fights")
    assert "How much is left of each hero" in (tmp_path / "wear.svg").read_text()
    assert "one encounter at a time" in cli.fails(2, "odds encounter gate then gate --watch")
    assert "name an encounter" in cli.fails(2, "odds encounter")


def test_a_fight_is_watched_and_tried_under_other_assumptions(cli, tmp_path):
    cli("encounter start gate")
    text = said(cli("odds fight --what-if --runs 100 --distance 10"))
    for words in ("under other assumptions", "the party is in cover", "10 m apart", "lost fight"):
        assert words in text
    assert "A typical fight: " in cli("odds fight --watch --runs 100")
    assert "One of the worst fights" in cli("odds encounter gate --runs 100 --watch worst")
    assert "did you mean worst" in cli.fails(2, "odds fight --watch wurst")
    cast = {"Vex": BESTIARY["Thug"] | {"kind": "hero", "tier": 1}, "Thug": BESTIARY["Thug"]}
    del cast["Vex"]["threat_class"]
    scenario = {
        "ruleset": "wrath-and-glory",
        "characters": cast,
        "forecast": {"fight": {"runs": 50}},
    }
    (tmp_path / "duel.json").write_text(json.dumps(scenario))
    assert "Round 1" in cli("odds duel.json --watch")


def test_the_web_tables_line_starts_no_search_and_players_get_no_odds(campaign):  # noqa: F811
    with pytest.raises(InvalidInput, match="use the Encounters page"):
        run_line(campaign, "encounter build Gate")
    with pytest.raises(Forbidden):
        OddsLine.read(["encounter", "gate"]).reply(campaign.screen())
    with pytest.raises(Forbidden):
        run_line(campaign.screen(), "tactic vex --cover")


def test_an_evening_says_how_often_a_fight_is_undecided(cli):
    with Campaign.create("yard.woundbook", "foresight") as yard:
        statue = {
            "endurance": 10,
            "willpower": 10,
            "protection": "M99",
            "weapons": "pin: 1 M, score 1",
        }
        yard.add("Amy", statue)
        yard.save_encounter("Yard", [Member("Statue", statue)])
    said = " ".join(
        cli("odds encounter Yard then Yard --runs 100 --campaign yard.woundbook").split()
    )
    assert "In 100%, neither side has won a fight by its last round." in said
