import pytest

from tests.helpers import HERO, ORK, Scene, do, recap
from woundbook import Campaign, InvalidInput
from woundbook.core.outcome import summary_of
from woundbook.core.record import Record, StoredStep
from woundbook.core.table import Who

wrath = Scene("wrath-and-glory", Vex=HERO, Doc={**HERO, "medicae": 2})
PERSON = {"endurance": 10, "willpower": 10}


def summary(scene, *actions):
    return scene(*actions).log[-1].summary


def test_a_hero_who_drops_is_dying_first_and_injured_second():
    told = summary(wrath, do("hit", "Vex", {"memorable_injury": 1}, mortal=9))
    assert told.startswith(
        "Vex is Dying, and falls Prone. Vex: Wounds 9 of 8 (+9); Memorable: scar"
    )


def test_a_hit_that_does_nothing_says_why():
    told = summary(wrath, do("hit", "Vex", damage=3))
    assert told == "Vex: Damage 3 is below Resilience 8: no effect."


def test_a_death_that_no_rule_announces_is_told():
    assert summary(wrath, do("set", "Vex", dead=True)).startswith("Vex is dead.")


def test_a_wait_that_stops_early_says_when_and_why():
    scene = Scene("foresight", Amy=PERSON)
    told = summary(
        scene, do("set", "Amy", level=5), do("wait", None, {"convalescence": 95}, time="3 weeks")
    )
    assert "stops early, after 30 minutes of 21 days, so that someone can help Amy" in told


def test_a_failed_recovery_says_so():
    scene = Scene("mannerism", Ila={})
    told = summary(
        scene, do("wound", "Ila", level=2), do("downtime"), do("recover", "Ila", success=False)
    )
    assert "fails" in told


def test_a_crowds_summary_is_cut_short_but_names_everyone_who_drops():
    names = [f"Hero {number}" for number in range(30)]
    scene = Scene("wrath-and-glory", **dict.fromkeys(names, HERO))
    told = summary(scene, do("set", "Hero 29", wounds=8), do("hit", names, mortal=1))
    assert "Hero 29 is Dying" in told
    assert told.endswith("And 15 more.")


def test_an_entry_stored_without_an_outcome_tells_its_announcements_and_last_step():
    vex = Who.numbered(1)
    steps = (
        StoredStep("W3", f"{vex}: Damage", (vex,)),
        StoredStep("W9", f"{vex} is Dying", ()),
        StoredStep("W9", f"{vex} has a scar", (vex,)),
    )
    assert summary_of(Record("hit", (vex,), (), "", steps)) == f"{vex} is Dying. {vex} has a scar."


def test_players_are_told_only_how_an_npc_looks(campaign):
    assert "Ork: Wounds 3 of 777" in campaign.play(do("set", "Ork", wounds=3)).summary
    campaign.play(do("hit", ["Lurker", "Ork"], damage=1))
    assert [entry.summary for entry in campaign.screen().log()] == [
        "Ork looks hurt.",
        "Ork looks no worse.",
    ]


@pytest.mark.parametrize("who", [["Vex", "Lurker"], ["Lurker", "Vex"]])
def test_no_roll_shows_that_a_hidden_character_was_hit(who, campaign):
    campaign.play(do("hit", who, damage=9, critical=True))
    steps = [step.text for step in campaign.screen().log()[0].steps]
    assert sum(text.startswith("Critical Hit roll") for text in steps) == 1


def test_a_player_sees_what_their_attack_on_a_hidden_npc_did_to_them(campaign):
    campaign.play(do("set", "Vex", wounds=9))
    answers = {"pool": "1 1", "wrath": "1", "traumatic_injury": 2}
    campaign.play(do("attack", "Lurker", answers, by="Vex", pool=3, damage=1))
    entry = campaign.screen().log()[-1]
    assert "Traumatic: arm" in entry.summary
    assert any("Traumatic Injury" in step.text for step in entry.steps)
    assert entry.steps[0].text.startswith("Plain dice for Vex")
    assert "Lurker" not in entry.model_dump_json()


def test_the_recap_tells_outcomes_and_passes_on_no_terminal_escapes(campaign):
    entry = campaign.play(do("hit", "Vex", {"determination": "1 1 1 1"}, damage=10))
    told = recap("Tuesday", [entry])
    assert told.startswith("# Tuesday\n\n## 1. hit Vex: damage 10\n\nVex: Wounds 2 of 8 (+2)")
    assert "4d6" not in told
    assert "\x1b" not in recap("\x1b[2J", [entry.model_copy(update={"summary": "\x1b[31m"})])


def test_vetting_asks_about_a_death_or_no_change_and_lets_a_stopped_blow_pass(campaign):
    assert campaign.vet(do("set", "Vex", dead=True)).endswith("That kills Vex. Go on?")
    assert campaign.vet(do("note", "Vex", remove="pinned")) == "That would change nothing. Go on?"
    assert campaign.vet(do("hit", "Vex", damage=3)) == ""


def test_vetting_stops_a_pointless_action_which_a_program_may_still_play(campaign, monkeypatch):
    note, action = campaign.ruleset.action_type("note"), do("note", "Vex", add="pinned")
    monkeypatch.setattr(note, "pointless", lambda _, table: f"{table.find('Vex')} has it")
    with pytest.raises(InvalidInput, match="Vex has it"):
        campaign.vet(action)
    assert campaign.play(action).id == 1


def test_vetting_tells_a_player_nothing_of_an_npcs_numbers(tmp_path):
    cast = {"ruleset": "mannerism", "characters": {"Ila": {}, "Ork": {}}, "npcs": ["Ork"]}
    with Campaign.create_from(tmp_path / "a.woundbook", cast) as campaign:
        ila = campaign.seat(campaign.seats().players["Ila"])
        assert ila.vet(do("conflict", "Ila", by="Ork", winner=2, loser=1)) == ""


@pytest.mark.parametrize("whose", [None, "Ork", "Lurker"])
def test_nothing_of_the_gms_ruin_reaches_a_player(whose, campaign, tmp_path):
    assert "777" in campaign.play(do("ruin", whose, change=777)).summary
    campaign.play(do("glory", change=1))
    with Campaign.create_from(tmp_path / "copy.woundbook", campaign.export()) as copy:
        for each in (campaign, copy):
            assert [(entry.id, entry.do) for entry in each.screen().log()] == [(1, "glory")]
    campaign.undo()
    campaign.undo()
    assert campaign.screen().log() == []


def test_players_are_not_shown_a_secret_change_that_is_queued(campaign):
    campaign.begin(do("attack", "Ork", by="Vex", pool=3, damage=1))
    campaign.begin(do("ruin", "Ork", change=2))
    campaign.begin(do("condition", "Ork", add="prone"))
    assert len(campaign.waiting()) == 3
    titles = [pending.title for pending in campaign.screen().waiting()]
    assert titles == ["attack Ork, by Vex"]


def test_glory_that_is_earned_against_a_hidden_target_is_in_the_players_log(campaign):
    answers = {"pool": "4 4", "wrath": "6"}
    campaign.play(do("attack", "Lurker", answers, by="Vex", pool=3, damage=1))
    (entry,) = campaign.screen().log()
    assert entry.summary == "Glory 0 + 1 = 1."
    assert "Lurker" not in entry.model_dump_json()
    assert "Critical" not in entry.model_dump_json()


@pytest.mark.parametrize(
    ("scene", "actions", "told"),
    [
        (wrath, [do("hit", "Vex", mortal=17)], "Vex is annihilated, and dies."),
        (
            Scene("wrath-and-glory", Rats={**ORK, "mob": 1}),
            [do("hit", "Rats", mortal=1)],
            "Rats is wiped out: all are dead.",
        ),
        (
            Scene("mannerism", Ila={}),
            [do("set", "Ila", dead=True), do("set", "Ila", dead=False)],
            "Ila is alive again.",
        ),
        (
            Scene("mannerism", Ila={}),
            [do("wound", "Ila", level=4), do("wound", "Ila", level=5), do("end_scene")],
            "Ila dies: ",
        ),
    ],
)
def test_a_death_or_a_return_to_life_is_told_once(scene, actions, told):
    whole = summary(scene, *actions)
    assert told in whole
    assert "dead" not in whole.replace(told, "")


def test_the_dead_are_not_said_to_be_rid_of_their_conditions():
    told = summary(wrath, do("condition", "Vex", add="bleeding"), do("hit", "Vex", mortal=17))
    assert told == "Vex is annihilated, and dies."


def test_a_harmless_blow_and_a_heavy_one_read_differently_without_numbers(campaign):
    for mortal in (1, 0, 300):
        campaign.play(do("hit", "Ork", {"use_determination": "no"}, damage=1, mortal=mortal))
    told = [entry.summary for entry in campaign.screen().log()]
    assert told == ["Ork looks hurt.", "Ork looks no worse.", "Ork looks worse."]


@pytest.mark.parametrize(("dice", "verdict"), [("6 6 1", "passes"), ("1 1 1", "fails")])
@pytest.mark.parametrize("reroll", ["yes", "no"])
def test_a_test_is_summed_up_as_passed_or_failed(dice, verdict, reroll):
    answers = {"pool": [dice, dice], "wrath": ["2", "2"], "reroll": reroll}
    entry = wrath(do("test", "Vex", answers, pool=4, dn=4 if verdict == "passes" else 20)).log[-1]
    assert entry.summary.startswith(f"Vex {verdict} the test.")


def test_an_entry_with_only_an_npcs_secrets_is_in_no_players_log(campaign):
    campaign.play(do("note", "Ork", add="has the key"))
    campaign.play(do("set", "Ork", shock=1))
    campaign.play(do("condition", "Ork", add="hindered"))
    campaign.play(do("note", "Vex", add="pinned"))
    seen = [(entry.id, entry.title) for entry in campaign.screen().log() if entry.do != "set"]
    assert seen == [(len(campaign.screen().log()), "note Vex: add pinned")]
    assert all(entry.summary != entry.title for entry in campaign.screen().log())
    assert "note Ork" not in recap("Tuesday", campaign.screen().log())
    campaign.edit("Ork", npc=False)
    assert len(campaign.screen().log()) == 4


def test_a_player_has_news_of_a_blow_and_of_an_answer_given_for_them(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    vex.play(do("note", "Vex", add="pinned"))
    campaign.play(do("hit", "Doc", mortal=1))
    campaign.start_fight()
    assert vex.news(0) == []
    campaign.play(do("hit", "Vex", by="Lurker", mortal=1))
    campaign.answer(campaign.begin(do("hit", "Vex", damage=9)).question.id, "no")
    assert [(entry.id, entry.summary) for entry in vex.news(0)] == [
        (4, "Vex: Wounds 1 of 8 (+1)."),
        (5, "The GM answered for you. Vex: Wounds 2 of 8 (+1)."),
    ]
    assert (len(vex.news(4)), vex.news(5), campaign.news(0)) == (1, [], [])
