"""Reactions (F22), and what a fight keeps of a turn (F23)."""

import pytest

import woundbook
from tests.helpers import do
from tests.rules.foresight.table import attack, duel
from woundbook import Campaign
from woundbook.lines.dispatch import run_line
from woundbook.lines.replies import Confirm, Played

SWING = attack("1 I, melee, score 10", {"attack": 45, "defence": 45})
AMY = {"endurance": 10, "willpower": 8, "weapons": "mace: 1 I, melee, score 10"}
BO = {"endurance": 10, "willpower": 8, "defence": 10}
CAST = {"ruleset": "foresight", "characters": {"Amy": AMY, "Bo": BO}}


def hits(*actions):
    log = woundbook.run(CAST | {"actions": list(actions)}, seed=1).log
    return [entry.result["hit"] for entry in log if entry.do == "attack"]


def test_f22_a_mace_is_parried_and_the_next_parry_is_harder():
    assert hits(SWING, SWING) == [False, True]
    entry = woundbook.run(CAST | {"actions": [SWING, SWING]}).log[1]
    told = "Bo has made 1 defence roll since their last turn: -2 to the ease"
    assert ("F22", told) in [(step.rule, step.text) for step in entry.steps]


@pytest.mark.parametrize("between", [do("turn", "Bo"), {"do": "wait", "time": "6 s"}])
def test_f22_a_turn_or_a_wait_clears_the_count(between):
    assert hits(SWING, between, SWING) == [False, False]


def test_f22_only_a_defence_that_was_rolled_counts():
    miss, shot = attack("rapier", {"attack": 95}), attack("1 I, score 10", {"attack": 45})
    assert duel.status("Bo", miss, shot, do("turn", "Amy")).reactions == 0
    status = duel.status("Bo", SWING, do("turn", "Amy"), SWING, do("wound", "Bo", levels=1))
    assert status.reactions == 2


def test_f22_counts_in_the_exact_odds():
    def hurt(*actions):
        forecast = {"repeat": list(actions), "rounds": 12}
        return woundbook.forecast(CAST | {"forecast": forecast}, exact=True).model_dump()

    swing = {"do": "attack", "who": "Bo", "by": "Amy", "weapon": "9 I, melee, score 10"}
    fresh, pressed = hurt(swing, {"do": "wait", "time": "6 s"}), hurt(swing)
    well = [each["characters"]["Bo"]["rounds"] for each in (fresh, pressed)]
    assert well[0][0]["well"] == pytest.approx(well[1][0]["well"])
    assert well[0][2]["well"] > well[1][2]["well"]


@pytest.fixture
def table(tmp_path):
    with Campaign.create_from(tmp_path / "duel.woundbook", CAST | {"npcs": ["Bo"]}) as campaign:
        yield campaign


def start(table, **answers):
    table.play({"do": "start_fight", "answers": answers})


@pytest.mark.parametrize(
    ("state", "answers", "words"),
    [
        ({"level": 0}, {}, "2 actions"),
        ({"pain": "shaken"}, {"shaken": 1}, "1 action: Shaken"),
        ({"pain": "stunned"}, {"stun": 95}, "No actions: Stunned"),
        ({"pain": "stunned"}, {"stun": 40}, "No actions: just recovered from being Stunned"),
        ({"level": 4}, {"act": 95}, "No actions: incapacitated"),
        ({"level": 5}, {"conscious": 95}, "No actions: knocked out"),
    ],
)
def test_f23_the_fight_says_how_many_actions_and_why(table, state, answers, words):
    table.play(do("set", "Amy", **state))
    start(table, **answers)
    assert table.sight().actions_left() == table.screen().sight().actions_left() == words
    assert words in run_line(table, "status").fight


def test_f23_an_npcs_actions_are_secret(table):
    table.start_fight("Bo")
    assert table.sight().actions_left() == "2 actions"
    assert table.screen().sight().actions_left() == ""


def test_f23_a_person_is_asked_before_an_attack_with_no_action(table):
    table.play(do("set", "Amy", level=4))
    start(table, act=95)
    asked = Confirm("Amy has no actions this turn: incapacitated. Go on?")
    assert run_line(table, "attack bo --roll") == asked
    assert isinstance(run_line(table, "attack bo --roll", confirmed=True), Played)


def test_f23_a_person_is_asked_before_a_second_attack_and_a_program_is_not(table):
    start(table)
    assert isinstance(run_line(table, "attack bo --roll"), Played)
    assert run_line(table, "attack bo") == Confirm("Amy has already attacked this turn. Go on?")
    table.undo()
    assert table.vet(SWING) == ""
    table.play(SWING)
    table.play(SWING)
    table.next_turn()
    table.next_turn()
    assert table.sight().actions_left() == "2 actions"


def test_f23_with_accumulation_an_attack_offers_the_location(table):
    def toggles():
        form = table.ruleset.action_type("attack").form_for(table.sight().known, {"by": "Amy"})
        return [each.value for each in form.toggles]

    assert toggles() == []
    table.set_options({"accumulation": True})
    assert toggles() == ["arm", "leg"]
    assert "leg" in run_line(table, "attack bo mace leg --by amy --roll").outcome.title
