"""Tactics, what-ifs, watching, building encounters, and several fights in a row."""

import pytest

from woundbook import Campaign, Conflict, InvalidInput, Member, Newcomer
from woundbook.campaign.building import JUDGED_RUNS
from woundbook.odds.difficulty import difficulty_of

HERO = {"tier": 2, "toughness": 4, "willpower": 3, "initiative": 3}
HERO |= {"weapons": {"gun": "9 +1ED / Range 12-24-36, pool 6", "fist": "2 / Range melee, pool 2"}}
AMY = {"endurance": 12, "willpower": 10, "weapons": {"pistol": "8 I, score 14"}}


def threat(rank, resilience, wounds, line, keyword="GANG"):
    totals = {"resilience": resilience, "max_wounds": wounds, "max_shock": 2, "defence": 2}
    weapons = {"axe": f"{line[0]} +1ED / Range melee, pool {line[1]}", "spoon": "1, pool 1"}
    return {
        "kind": "threat",
        "threat_class": rank,
        "keywords": keyword,
        "weapons": weapons,
    } | totals


def guard(strength):
    weapons = {"rifle": f"{strength - 3} I, score {strength}"}
    return {"endurance": strength, "willpower": strength, "weapons": weapons}


THUG = threat("elite", 6, 4, (8, 5))
BESTIARY = {
    "Thug": THUG,
    "Boss": threat("adversary", 7, 6, (9, 5)),
    "Runt": threat("troop", 4, 1, (6, 3)),
    "Lout": threat("troop", 5, 1, (6, 3)),
    "Titan": threat("adversary", 90, 90, (90, 20), "GIANT"),
}


@pytest.fixture
def campaign(tmp_path):
    path = tmp_path / "a.woundbook"
    with Campaign.create(path, "wrath-and-glory", {"critical_table": False}) as campaign:
        campaign.add("Vex", HERO)
        campaign.add("Doc", HERO | {"medicae": 6})
        campaign.add_to_bestiary([Newcomer(*each) for each in BESTIARY.items()])
        campaign.save_encounter("Gate", [Member("Thug", THUG, 3), Member("Boss", BESTIARY["Boss"])])
        yield campaign


@pytest.fixture
def foresight(tmp_path):
    with Campaign.create(tmp_path / "b.woundbook", "foresight") as campaign:
        campaign.add("Amy", AMY, copies=2)
        campaign.add_to_bestiary([Newcomer(f"Guard {n}", guard(n)) for n in (6, 7, 9)])
        campaign.save_encounter("Gate", [Member("Guard", guard(9), 2)])
        yield campaign


def alone(campaign, **fields):
    return campaign.encounter_odds("Gate", runs=300, **fields).fights[0]


def test_a_heros_tactic_is_stored_obeyed_and_secret(campaign):
    usual = alone(campaign)
    campaign.set_tactic("vex", {"weapon": "FIST", "target": "boss", "move": "close", "cover": True})
    with Campaign(campaign.path) as again:
        assert again.tactic("Vex").in_words() == "fist, at Boss first, closes, in cover"
    odds = campaign.encounter_odds("Gate", runs=300)
    assert odds.party_wins < usual.party_wins
    for words in ("Vex: the target is Boss", "Vex: starts in cover", "closes to melee"):
        assert words in " ".join(odds.assumptions)
    assert not campaign.screen().log()
    campaign.undo()
    assert alone(campaign) == usual


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weapon": "gum"}, "Vex: unknown weapon 'gum'; did you mean gun"),
        ({"target": "bos"}, "unknown target 'bos'; did you mean Boss"),
        ({"target": "Doc"}, "unknown target"),
        ({"move": "flee"}, "move: unknown value"),
        ({"wepon": "gun"}, "did you mean weapon"),
    ],
)
def test_a_wrong_tactic_is_refused_with_the_nearest(campaign, changes, message):
    with pytest.raises(InvalidInput, match=message):
        campaign.set_tactic("Vex", changes)
    assert not campaign.tactic("Vex").in_words()


def test_a_lines_tactic_comes_to_the_table_and_outlasts_its_target(campaign):
    with pytest.raises(InvalidInput, match="Thug: unknown target 'Dok'; did you mean Doc"):
        campaign.save_encounter("Gate", [Member("Thug", THUG, target="Dok")])
    line = Member("Thug", THUG, 2, weapon="spoon", target="doc", move="hold", cover=True)
    [line] = campaign.save_encounter("Gate", [line]).members
    campaign.remove("Doc")
    campaign.save_encounter("Gate", [line._replace(copies=1)])
    assert alone(campaign).party_wins == 1
    campaign.start_encounter("Gate")
    assert campaign.tactic("Thug").in_words() == "spoon, at Doc first, holds, in cover"
    assert campaign.save_encounter("Again").members[0][4:] == line[4:]


def test_an_encounters_opening_is_kept_and_counts(campaign):
    members, usual = campaign.encounter("Gate").members, alone(campaign)
    campaign.save_encounter("Gate", members, distance=0, ambushed="party")
    campaign.save_encounter("Gate", members, first="enemies")
    assert campaign.rename_encounter("Gate", "gate")[2:] == ("enemies", 0, "party")
    assert alone(campaign).party_wins < usual.party_wins
    with pytest.raises(InvalidInput, match="distance: must be at least 0"):
        campaign.save_encounter("Gate", members, distance=-1)


def test_each_what_if_is_that_fight_on_the_same_dice_whatever_the_tactics(campaign):
    campaign.set_tactic("Vex", {"target": "Boss"})
    found = [
        (each.party_wins, each.anyone_dead_after) for each in alone(campaign, what_if=True).what_if
    ]
    changes = [
        {"first": "enemies"},
        {"enemies": {"target": "weakest"}},
        {"party": {"target": "random"}, "tactics": {"Vex": {"target": "random"}}},
        {"distance": 0},
        {"distance": 40},
        {"party": {"cover": True}},
    ]
    fights = [alone(campaign, **each) for each in changes]
    assert found == [(each.party_wins, each.anyone_dead_after) for each in fights]
    assert alone(campaign).party_wins > found[0][0]


@pytest.mark.parametrize("game", ["campaign", "foresight"])
def test_a_watched_fight_is_a_log_with_its_arithmetic(game, request):
    watched = alone(request.getfixturevalue(game), watch="worst").watched
    assert watched.summary.startswith("One of the worst fights: ")
    assert "Round 1" in [each.title for each in watched.rounds]
    attacks = [entry for each in watched.rounds for entry in each.entries if entry.do == "attack"]
    assert attacks
    turns = [entry for each in watched.rounds for entry in each.entries if entry.do == "turn"]
    assert all(len(entry.steps) > 1 for entry in turns)
    assert all(entry.steps and "\x02" not in entry.model_dump_json() for entry in attacks)


def test_the_party_carries_its_wounds_and_a_rest_mends_them(campaign):
    straight, regrouped, rested = (
        campaign.encounter_odds("Gate", *rest, "gat", runs=1000)
        for rest in ([], ["regroup"], ["Respite"])
    )
    assert straight.party_wins < regrouped.party_wins < rested.party_wins
    first, second = straight.fights
    assert (first.reached, second.reached) == (1, first.party_wins)
    assert straight.party_wins == pytest.approx(first.party_wins * second.party_wins)
    assert (
        straight.anyone_dead_after >= first.enemies_win + second.reached * second.enemies_win - 1e-9
    )
    assert first.health_before == {"Vex": 1, "Doc": 1}
    assert second.health_before["Vex"] < regrouped.fights[1].health_before["Vex"]


def test_foresight_waits_between_fights(foresight):
    straight, waited = (
        foresight.encounter_odds("Gate", *rest, "Gate", runs=300) for rest in ([], ["wait 4 weeks"])
    )
    assert straight.fights[1].health_before["Amy 1"] < waited.fights[1].health_before["Amy 1"]
    with pytest.raises(InvalidInput, match="wait soon: time"):
        foresight.encounter_odds("Gate", "wait soon", "Gate")


def test_a_fight_that_no_party_reaches_has_no_figures(campaign):
    campaign.save_encounter("Doom", [Member("Titan", BESTIARY["Titan"])])
    evening = campaign.encounter_odds("Doom", "Gate", runs=20)
    assert (evening.party_wins, evening.anyone_dead_after) == (0, 1)
    assert (evening.fights[1].reached, evening.fights[1].party_wins) == (0, None)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["Gate", "regrop", "Gate"], "did you mean regroup"),
        (["regroup", "Gate"], "between two encounters"),
        (["Gate", "regroup"], "between two encounters"),
        (["Gate", "regroup", "respite", "Gate"], "between two encounters"),
        (["Gate", "respite now", "Gate"], "unknown action"),
        (["Gate"] * 13, "from 1 to 12"),
        ([], "from 1 to 12"),
    ],
)
def test_a_bad_evening_is_refused(campaign, steps, message):
    with pytest.raises(InvalidInput, match=message):
        campaign.encounter_odds(*steps)


@pytest.mark.parametrize("difficulty", ["easy", "fair", "deadly"])
def test_a_built_encounter_is_saved_and_is_as_hard_as_was_asked(campaign, difficulty):
    so_far = []
    plan = campaign.build_encounter("Hall", difficulty, keyword="gang", suggested=so_far.append)
    assert plan.fits
    assert "the party wins" in so_far[0]
    [odds] = campaign.encounter_odds("Hall", runs=JUDGED_RUNS).fights
    assert (odds.party_wins, difficulty_of(odds)) == (plan.odds.party_wins, difficulty)
    assert any("mob" in each.sheet for each in campaign.encounter("Hall").members)


def test_building_keeps_locked_lines_and_goes_by_its_seed(campaign):
    kept = Member("Thug", THUG, weapon="spoon", locked=True)
    before = campaign.save_encounter("Gate", [Member("Titan", BESTIARY["Titan"]), kept])
    plans = [campaign.build_encounter("Gate", seed=seed, save=False) for seed in (0, 0, 5)]
    assert plans[0] == plans[1] != plans[2]
    assert campaign.encounter("Gate") == before
    campaign.save_plan(plans[0])
    first, *others = campaign.encounter("Gate").members
    assert first == before.members[1]
    assert others
    assert not {"Titan", "Thug"} & {each.name for each in others}
    with pytest.raises(Conflict, match="changed meanwhile"):
        campaign.save_plan(plans[2])


def test_if_nothing_fits_the_nearest_is_named_and_nothing_changes(campaign):
    before, plan = campaign.encounters(), campaign.build_encounter("Gate", keyword="giant")
    assert (plan.fits, campaign.encounters()) == (False, before)
    assert plan.message.endswith("Nearest was Titan: the party wins 0% (hopeless).")
    with pytest.raises(InvalidInput, match="no threat passes"):
        campaign.build_encounter("Gate", search="dragon")


def test_a_game_without_ranks_is_built_for_and_fitted(foresight):
    assert foresight.build_encounter("Hall", "deadly").fits
    plan = foresight.fit_encounter("Gate", "easy")
    assert plan.fits == (difficulty_of(plan.odds) == "easy")
    assert foresight.encounter("Gate") == (plan.encounter if plan.fits else plan.before)


def test_a_stored_ambush_begins_its_fight_in_the_same_undo(campaign):
    present = list(campaign.status().characters)
    campaign.save_encounter("Gate", campaign.encounter("Gate").members, ambushed="party")
    campaign.start_encounter("Gate")
    assert campaign.sight().known.fight.ambushed == "party"
    campaign.undo()
    assert (campaign.sight().known.fight, list(campaign.status().characters)) == (None, present)


def test_the_odds_at_the_table_start_from_the_encounters_distance(campaign):
    members = campaign.encounter("Gate").members
    campaign.save_encounter("Gate", members, ambushed="party", distance=55)
    campaign.start_encounter("Gate")

    def assumed(**asked):
        return " ".join(campaign.forecast({"fight": {"runs": 1, **asked}}).assumptions)

    assert "55 m apart" in assumed()
    assert "30 m apart" in assumed(distance=30)
    while campaign.sight().known.fight.round == 1:
        campaign.next_turn()
    assert "in contact" in assumed()
