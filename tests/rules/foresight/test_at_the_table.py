"""What a campaign of ForeSight offers, asks first, and tells."""

import json

import pytest

from tests.helpers import do
from tests.rules.foresight.table import amy, duel, play
from woundbook import Campaign, Forbidden
from woundbook.campaign.allowed import why_not
from woundbook.lines.dispatch import run_line
from woundbook.rulesets.foresight import RULESET


@pytest.fixture
def table(tmp_path):
    with Campaign.create(tmp_path / "docks.woundbook", "foresight") as campaign:
        campaign.add("Amy", duel.characters["Amy"])
        campaign.add("Bo", duel.characters["Bo"], npc=True)
        yield campaign


def player(campaign):
    return campaign.seat(campaign.seats().players["Amy"])


@pytest.mark.parametrize(
    "action",
    [
        do("rest", "Amy", kind="intervention"),
        do("turn", "Amy"),
        do("attack", "Bo", by="Amy", weapon="99 I, score 20"),
        do("attack", "Bo", by="Amy", weapon="rapier", dc=30),
        do("attack", "Bo", by="Amy", weapon="rapier", ease=15),
        do("attack", "Bo", by="Amy", weapon="rapier", defence=0),
    ],
)
def test_a_player_needs_the_gms_consent_to_help_themself(action, table):
    table.play(amy(pain="shaken", exhaustion={"fatigue": 5}))
    with pytest.raises(Forbidden):
        player(table).play(action)


def test_a_player_attacks_with_their_own_weapon_unasked(table):
    assert player(table).play(do("attack", "Bo", by="Amy", weapon="rapier", modifier=1)).id


@pytest.mark.parametrize(
    ("level", "time", "keep_going", "asks"),
    [
        (7, "3 weeks", False, True),
        (7, "1 min", False, True),
        (7, "59 s", False, False),
        (6, "3 weeks", False, False),  # it stops if she sinks to 7
        (6, "6 min", True, True),
        (6, "5 min", True, False),
        (4, "2 days", True, True),
        (3, "3 weeks", True, False),
        (3, "22 days", True, True),
    ],
)
def test_a_wait_that_could_kill_a_players_character_asks(level, time, keep_going, asks, table):
    table.play(amy(level=level))
    assert ("Amy may die" in table.vet(do("wait", time=time, keep_going=keep_going))) == asks


def test_a_wait_asks_about_an_ally_whom_the_gm_plays_but_not_an_enemy(table):
    table.play(do("set", "Bo", level=5))
    assert not table.vet(do("wait", time="1 day"))
    table.edit("Bo", side="party")
    assert "Bo may die" in table.vet(do("wait", time="1 day"))


def test_a_player_types_an_attack_on_an_npc_whose_sheet_is_secret(table):
    run_line(table, "fight", roll="all")
    played = run_line(player(table), "attack bo --with pis", roll="all")
    assert played.outcome.title.startswith("attack Bo, by Amy")


def test_strain_that_could_kill_asks(table):
    table.play(amy(level=7, exhaustion={"mana": 4}))
    assert "dies if the roll fails" in table.vet(do("strain", "Amy"))


@pytest.mark.parametrize(
    ("state", "action", "field", "reason"),
    [
        ({"pain": "stunned"}, "attack", "by", "Stunned"),
        ({"level": 6}, "check", "who", "unconscious"),
        ({"level": 6}, "gather", "who", "unconscious"),
        ({"level": 6}, "exert", "who", "unconscious"),
        ({"level": 6}, "wake", "who", "cannot be woken"),
        ({"level": 0}, "wake", "who", "already awake"),
        ({"level": 0}, "care", "who", "no injury"),
        ({"level": 0}, "rest", "who", "no exhaustion"),
        ({"exhaustion": {"fatigue": 3}}, "strain", "who", "begins at 4"),
    ],
)
def test_what_cannot_work_is_not_offered(state, action, field, reason, table):
    table.play(amy(**state))
    assert reason in why_not(table.sight(), RULESET.action_types[action], {field: "Amy"})


def test_strain_is_offered_for_any_deep_track(table):
    table.play(amy(exhaustion={"fatigue": 1, "mana": 4}))
    assert not why_not(table.sight(), RULESET.action_types["strain"], {"who": "Amy"})


def test_exhaustion_has_no_limit_to_be_over(table, cli):
    assert "Fatigue 6 (+6)" in table.play(amy(exhaustion={"fatigue": 6})).summary
    assert "Fatigue ██████ 6\n" in cli("status amy")


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        ("check amy 12", {"success": 0.6}),
        ("gather amy mana 10", {"success": 0.5, "power": 0.95}),
        ("exert amy", {"success": 0.5}),
    ],
)
def test_the_odds_of_a_task_give_its_chance_of_success(line, chances, table, cli):
    for flags in ("--json", "--once --json"):
        odds = json.loads(cli(f"odds {line} {flags}"))
        assert odds["action"]["chances"] == pytest.approx(chances)


def test_a_wound_may_be_typed_with_stun_after_it(table, cli):
    assert "now Stunned" in cli("wound amy 1 stun")


def test_a_check_is_summed_up_as_passed_or_failed(table):
    assert table.play(do("check", "Amy", {"check": 99}, score=9)).summary == "Amy fails the test."


def test_a_typed_line_is_refused_in_its_own_terms(table, cli):
    assert cli.fails(2, "attack bo").startswith("attack: say who does it (by), as in `attack ")
    assert cli.fails(2, "odds attack bo --by amy --with cannon").startswith("the weapon has no")


KNOCKED_OUT = amy(level=2, pain="stunned"), do("turn", "Amy", {"stun": 100})


@pytest.mark.parametrize(("level", "conscious"), [(0, True), (1, True), (2, False), (5, False)])
def test_setting_a_lower_level_ends_a_knock_out(level, conscious):
    assert play.status("Amy", *KNOCKED_OUT, amy(level=level)).conscious == conscious


def test_setting_level_0_wakes_someone_who_was_knocked_out_unhurt():
    out = amy(pain="stunned"), do("turn", "Amy", {"stun": 100})
    assert not play.status("Amy", *out).conscious
    assert play.status("Amy", *out, amy(level=0)).conscious


def test_set_writes_nothing_that_the_rules_exclude():
    assert play.status("Amy", amy(level=6, pain="stunned")).pain == "none"
    assert play.status("Amy", *KNOCKED_OUT, amy(pain="shaken")).pain == "none"
    assert play.status("Amy", amy(convalescence_penalty=3)).convalescence_penalty == 0
    assert "cannot be Stunned" in play.told(amy(level=6, pain="stunned"))


def test_a_program_may_still_rest_or_tend_someone_who_needs_neither(table):
    before = table.status()
    table.play(do("rest", "Amy", kind="sleep"))
    table.play(do("care", "Amy", levels=1))
    assert table.status().characters == before.characters
