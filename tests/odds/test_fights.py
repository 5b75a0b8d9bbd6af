"""The odds of a whole fight."""

import runpy
from dataclasses import replace

import numpy as np
import pytest

import woundbook
from tests.helpers import HERO, ROOT, cases, do
from woundbook import InvalidInput
from woundbook.authoring import TurnOption
from woundbook.core.table import Character, Fight, Table
from woundbook.odds import caches
from woundbook.odds.fights.forecast import forecast_fight, play_fight
from woundbook.odds.sampling import sampler
from woundbook.odds.sampling.simulator import Runs
from woundbook.odds.starting_table import starting_table
from woundbook.scenario.script import read_script

CHANCES = ("party_wins", "enemies_win", "undecided", "anyone_down", "anyone_dead")
FRAIL = {"resilience": 1, "max_wounds": 1, "max_shock": 1, "defence": 1, "determination": 0}
GOBLIN, PEASANT = FRAIL | {"kind": "threat"}, FRAIL | {"tier": 1}
KILLS = {"does": {"do": "hit", "mortal": 9}}
WAITS = {"does": {"do": "hit"}}


def table_of(characters, *actions, game="wrath-and-glory", npcs=(), **options):
    scenario = {"ruleset": game, "characters": characters, "npcs": list(npcs), "options": options}
    return starting_table(read_script(scenario | {"actions": list(actions)}))


def fast(table, **asked):
    return forecast_fight(table, asked)[0]


def plain(table, **asked):
    return forecast_fight(table, asked, plain=True)[0]


def dead(odds):
    return [name for name, fate in odds.characters.items() if fate.dead == 1]


def assert_close(odds, expected, runs):
    """Within four standard errors."""

    def close(chance, other):
        return abs(chance - other) <= 4 * (max(other * (1 - other), 0.01) / runs) ** 0.5

    for name in CHANCES:
        assert close(getattr(odds, name), expected[name]), name
    for name, fate in expected["characters"].items():
        assert close(odds.characters[name].down, fate["down"]), name
        assert close(odds.characters[name].dead, fate["dead"]), name
    assert odds.mean_rounds == pytest.approx(expected["mean_rounds"], rel=3 / runs**0.5)


EITHER_PLAYER = pytest.mark.parametrize("play", [fast, plain])


@pytest.mark.parametrize("case", cases("fights"))
def test_worked_fight(case):
    odds = fast(
        starting_table(read_script(case["scenario"])), **case["scenario"]["forecast"]["fight"]
    )
    assert_close(odds, case["expect"]["fight"], 8_000)


def skirmish():
    heroes = {
        "Vex": HERO | {"weapons": {"lance": "12 +1ED AP-1 / Supercharge, Rending (1), pool 6"}},
        "Doc": HERO | {"weapons": {"torch": "9 +1ED / Flamer, Agonising, pool 6"}},
    }
    threat = {"kind": "threat", "resilience": 8, "max_wounds": 6, "max_shock": 3, "defence": 2}
    fangs = "10 +2ED / Inflict (Poisoned 2, Bleeding), Range melee, pool 6"
    foes = {
        "Beast": threat | {"toughness": 3, "regenerates": 1, "weapons": {"fangs": fangs}},
        "Pack": threat | {"mob": 4, "resilience": 5, "weapons": {"claws": "8 +1ED, pool 3"}},
    }
    tactics = {
        "Vex": {"does": {"do": "attack", "weapon": "lance", "supercharge": True}},
        "Doc": {"target": "random", "choices": {"glory": [2, 1], "shift_glory": "yes"}},
    }
    asked = {"tactics": tactics, "enemies": {"choices": {"reroll": "yes"}}}
    return table_of(heroes | foes, do("new_session")), asked


def brawl():
    (case,) = [each.values[0] for each in cases("fights") if each.id.endswith("brawl")]
    return starting_table(read_script(case["scenario"])), {"rounds": 6}


def quarrel():
    sheet = {"manners": {"force": 2, "speed": 1, "guile": 1}}
    table = table_of(dict.fromkeys("ABCD", sheet), game="mannerism", npcs="CD")
    levels = zip("ABCD", (2, 3, 3, 1), strict=True)
    return table, {"tactics": {who: {"does": {"do": "wound", "level": n}} for who, n in levels}}


def last_gasp():
    ruleset = runpy.run_path(ROOT / "examples/last-gasp/last_gasp/__init__.py")["RULESET"]
    cast = [
        Character(
            name,
            ruleset.sheet(hit_points=points, weapon_dice=dice),
            side=("party", "enemies")[name in "CD"],
        )
        for name, points, dice in (("A", 9, 1), ("B", 7, 2), ("C", 12, 1), ("D", 6, 2))
    ]
    return Table.empty(ruleset, ruleset.options()).joined_by(cast), {}


@pytest.mark.parametrize("scene", [skirmish, brawl, quarrel, last_gasp])
def test_fights_played_at_once_agree_with_those_played_one_by_one(scene):
    table, asked = scene()
    assert_close(plain(table, **asked, runs=700), fast(table, **asked).model_dump(), 650)


def test_a_duel_agrees_with_its_calculated_odds():
    sheet = HERO | {"weapons": {"gun": "10 +2ED / Rending (1), pool 6"}}
    turns = [
        [do("turn", by), do("attack", who, by=by, weapon="gun"), do("end_turn", by)]
        for by, who in ("AB", "BA")
    ]
    scenario = {"ruleset": "wrath-and-glory", "characters": {"A": sheet, "B": sheet}}
    asked = {"rounds": 3, "repeat": turns[0] + turns[1], "stop_when_down": True}
    exact = woundbook.forecast(scenario | {"forecast": asked}, exact=True).characters
    sides = {side: {"choices": {"reroll": "no"}} for side in ("party", "enemies")}
    sides["tactics"] = {name: {"does": {"do": "attack", "weapon": "gun"}} for name in "AB"}
    odds = fast(table_of({"A": sheet, "B": sheet}, npcs="B"), rounds=3, runs=40_000, **sides)
    assert odds.party_wins == pytest.approx(exact["B"].rounds[-1].down, abs=0.01)
    assert odds.enemies_win == pytest.approx(exact["A"].rounds[-1].down, abs=0.01)


def test_a_seed_gives_the_same_reply_whatever_is_remembered(monkeypatch):
    table, asked = skirmish()
    asked |= {"runs": 300}
    caches.clear()
    first = forecast_fight(table, asked, seed=4)
    assert forecast_fight(table, asked, seed=5) != first
    assert forecast_fight(table, asked, seed=4) == first
    monkeypatch.setattr(sampler, "_MOST_FLOW_BYTES", 800_000)
    assert forecast_fight(table, asked, seed=4) == first


def test_fights_that_differ_a_little_roll_the_same_dice():
    def wins(wounds):
        sheet = HERO | {"weapons": {"gun": "10 +2ED, pool 6"}}
        table = table_of({"A": sheet, "B": sheet | {"max_wounds": wounds}}, npcs="B")
        return fast(table, runs=60).party_wins

    curve = [wins(wounds) for wounds in range(4, 16)]
    assert curve == sorted(curve, reverse=True)
    assert curve[0] > curve[-1]


@EITHER_PLAYER
def test_a_fight_that_cannot_end_stops_at_its_rounds(play):
    odds = play(table_of({"Vex": HERO, "Goblin": GOBLIN}), rounds=7, runs=3)
    assert (odds.undecided, odds.mean_rounds, odds.anyone_down) == (1, 7, 0)


@EITHER_PLAYER
def test_a_fight_that_is_over_at_the_start_lasts_no_rounds(play):
    cast = {"Vex": HERO, "Goblin": GOBLIN}
    won = play(table_of(cast, do("set", "Goblin", dead=True)), runs=2)
    assert (won.party_wins, won.mean_rounds) == (1, 0)
    both = play(table_of(cast, do("set", "Goblin", dead=True), do("set", "Vex", wounds=9)), runs=2)
    assert (both.party_wins, both.enemies_win, both.anyone_down, both.anyone_dead) == (0, 1, 0, 0)


def killers(*names, **more):
    cast = {name: GOBLIN if name in "XYZ" else PEASANT for name in names}
    asked = {"tactics": dict.fromkeys(names, KILLS), "enemies": {"target": "focus"}, "runs": 2}
    return table_of(cast), asked | more


@EITHER_PLAYER
@pytest.mark.parametrize(
    ("names", "first", "fallen", "rounds"),
    [
        ("ABXY", "party", "AXY", 1),  # A kills X, Y kills A, B kills Y
        ("ABXY", "enemies", "ABX", 1),
        ("ABCXYZ", "party", "ABXYZ", 1),
        ("AXY", "party", "AX", 1),
    ],
)
def test_the_sides_alternate_and_the_dead_have_no_turn(play, names, first, fallen, rounds):
    table, asked = killers(*names, first=first)
    odds = play(table, **asked)
    assert (dead(odds), odds.mean_rounds) == (list(fallen), rounds)


@EITHER_PLAYER
def test_when_one_side_has_no_turns_left_the_other_goes_on(play):
    table, asked = killers(*"ABCX")
    odds = play(table, **asked | {"tactics": {"A": WAITS, "B": WAITS, "C": KILLS, "X": KILLS}})
    assert (dead(odds), odds.mean_rounds) == (["A", "X"], 1)


@EITHER_PLAYER
def test_a_list_sets_the_order_and_with_two_lists_the_rest_sit_out(play):
    table, asked = killers(*"ABCXY")
    sides = {
        "party": {"members": ["C", "A"]},
        "enemies": {"members": ["Y", "X"], "target": "focus"},
    }
    odds = play(table, **asked | sides)
    assert (list(odds.characters), dead(odds)) == (list("ACXY"), list("CXY"))


def with_sides(table, **sides):
    characters = table.characters.items()
    changed = {who: each._replace(side=sides.get(each.name, each.side)) for who, each in characters}
    return replace(table, characters=changed)


@pytest.mark.parametrize(
    ("listed", "party", "enemies"),
    [
        ({}, "AB", "XY"),
        ({"party": "A"}, "A", "XY"),
        ({"enemies": "X"}, "AB", "X"),
        ({"party": "AX"}, "AX", "Y"),
        ({"party": "AC"}, "AC", "XY"),
        ({"party": "XY"}, "XY", "AB"),
    ],
)
def test_listing_one_side_moves_nobody_to_the_other_unless_that_is_empty(listed, party, enemies):
    table, asked = killers(*"ABCXY", **{side: {"members": [*n]} for side, n in listed.items()})
    odds = fast(with_sides(table, C="none"), **asked)
    assert (odds.party, set(odds.characters)) == (tuple(party), {*party, *enemies})


def test_a_name_with_copies_means_them_all():
    table = table_of({"A": PEASANT} | dict.fromkeys(["Thug 1", "Thug 2", "Thug Boss"], GOBLIN))
    odds = fast(table, enemies={"members": ["thug"]}, runs=1)
    assert list(odds.characters) == ["A", "Thug 1", "Thug 2"]


def test_the_dead_are_left_out_and_only_those_who_stood_can_go_down():
    cast = dict.fromkeys("ABC", PEASANT) | {"X": GOBLIN}
    table = table_of(cast, do("set", "A", dead=True), do("set", "B", wounds=2))
    for listed in ({}, {"members": ["A", "B", "C"]}):
        odds = fast(table, party=listed, tactics={"C": KILLS}, runs=2)
        assert (odds.anyone_dead, odds.anyone_down, list(odds.characters)) == (0, 0, list("BCX"))


@pytest.mark.parametrize("plainly", [False, True])
def test_runs_carry_their_states_from_one_fight_to_the_next(plainly):
    table = table_of({"A": PEASANT | {"max_wounds": 9}, "X": GOBLIN, "Y": GOBLIN})
    scratch = {"does": {"do": "hit", "damage": 1, "ed": 1}}
    runs, wounds = Runs(np.arange(50)), []
    for foe, does in (("X", scratch), ("Y", {"does": {"do": "hit", "mortal": 1}})):
        asked = {"enemies": {"members": [foe]}, "tactics": {foe: does}, "rounds": 1}
        runs = play_fight(table, asked, runs, plain=plainly).runs
        wounds.append([runs.values[place].wounds for place in runs.states[table.find("A")]])
    assert set(wounds[0]) == {0, 1, 2}
    assert wounds[1] == [each + 1 for each in wounds[0]]


@EITHER_PLAYER
def test_a_random_target_is_any_foe_who_stands(play):
    table = table_of(dict.fromkeys("ABCD", PEASANT) | {"X": GOBLIN}, do("set", "B", wounds=2))
    odds = play(table, tactics={"X": KILLS}, rounds=1, runs=1_500)
    chances = [odds.characters[name].dead for name in "ABCD"]
    assert chances == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3], abs=0.04)


@EITHER_PLAYER
def test_a_fight_ends_at_the_start_or_end_of_a_turn(play):
    cast, asked = (
        {"A": PEASANT, "X": GOBLIN},
        {"tactics": {"X": KILLS}, "first": "enemies", "runs": 2},
    )
    hurt = do("set", "X", wounds=1)
    burning = table_of(cast, hurt, do("condition", "X", add="on_fire"))
    assert dead(play(burning, **asked)) == ["X"]
    bleeding = table_of(cast, hurt, do("condition", "X", add="bleeding"))
    assert dead(play(bleeding, **asked)) == ["A"]
    assert dead(play(bleeding, **asked | {"tactics": {"X": WAITS}})) == ["X"]


@EITHER_PLAYER
def test_a_fight_in_progress_resumes_at_the_present_action(play):
    table, asked = killers(*"ABXY")
    a, _, x, _ = table.characters
    odds = play(replace(table, fight=Fight("party", 5, x, "enemies", (a,))), **asked)
    assert (dead(odds), odds.mean_rounds) == (list("ABX"), 1)  # X kills A, B kills X, Y kills B


@EITHER_PLAYER
def test_the_sides_alternate_from_the_one_on_which_the_present_fighter_is_listed(play):
    table, asked = killers(*"AXYZ", party={"members": ["X", "A"]})
    odds = play(replace(table, fight=Fight(turn=table.find("X"), side="enemies")), **asked)
    assert dead(odds) == list("XYZ")  # X kills Y, Z kills X, A kills Z


def test_a_choice_takes_the_first_answer_that_is_on_offer():
    sturdy = GOBLIN | {"max_wounds": 4, "max_shock": 99, "determination": 60}
    table = table_of({"A": PEASANT, "X": sturdy})

    def dies(side=None, own=None):
        hit = {"does": {"do": "hit", "damage": 6}}
        tactics = {"A": hit, "X": {"choices": {"use_determination": own} if own else {}}}
        enemies = {"choices": {"use_determination": side} if side else {}}
        return fast(table, tactics=tactics, enemies=enemies, rounds=1, runs=20).party_wins

    assert [dies(), dies("no"), dies("no", "yes"), dies("no", "perhaps")] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"party": {"members": ["Vex", "Goblin"]}}, "enemies: has nobody in it"),
        ({"party": {"members": ["Vex"]}, "enemies": {"members": ["vex"]}}, "Vex is listed twice"),
        ({"party": {"members": []}}, "party: members: is empty"),
        ({"party": {"members": ["Vax"]}}, "did you mean Vex"),
        ({"party": {"target": "nearest"}}, "target: unknown value"),
        ({"tactics": {"Vex": {"target": "Gobbin"}}}, "Vex: target: .* did you mean Goblin"),
        ({"tactics": {"Vex": {"target": "wekest"}}}, "did you mean weakest"),
        ({"tactics": {"Vex": {"weapon": "gun"}}}, "Vex: weapon: unknown weapon"),
        ({"tactics": {"Vex": {"target": "vex"}}}, "Vex is on the same side"),
        ({"distance": -1}, "distance: must be at least 0"),
        ({"party": {"choices": {"pool": "yes"}}}, "party: choices: unknown choice"),
        ({"tactics": {"Nobody": {}}}, "tactics: unknown character"),
        ({"tactics": {"Vex": {"does": {"damage": 3}}}}, "Vex: does: do is required"),
        ({"tactics": {"Vex": {"does": do("attack", damage=3)}}}, "Vex: does: pool is required"),
        ({"tactics": {"Vex": {"does": do("hit", None, {"ed": 6}, ed=1)}}}, "ed: is a roll"),
        ({"runs": 100_001}, "runs: must be at most"),
        ({"rounds": 201}, "rounds: must be at most 200"),
        ({"runs": 100_000, "rounds": 200}, "over the limit of 30,000,000"),
    ],
)
def test_bad_input_names_its_place(asked, words):
    with pytest.raises(InvalidInput, match=words):
        forecast_fight(table_of({"Vex": HERO, "Goblin": GOBLIN}), asked)


def test_bad_input_that_only_a_later_target_shows_names_that_target():
    table = table_of({"Vex": HERO, "X": GOBLIN, "Y": GOBLIN | {"defence": None}})
    with pytest.raises(InvalidInput, match="the sheet of Y has neither defence"):
        fast(table, tactics={"Vex": {"does": do("attack", damage=9, pool=9)}}, runs=5)


def test_a_side_has_a_limit_and_works_right_up_to_it():
    goblins = {f"Goblin {number}": GOBLIN for number in range(61)}
    with pytest.raises(InvalidInput, match="enemies: is over the limit of 60"):
        fast(table_of({"Vex": HERO} | goblins))
    del goblins["Goblin 0"]
    tactics = {"Vex": KILLS | {"target": "random"}}
    odds = fast(table_of({"Vex": HERO} | goblins), tactics=tactics, rounds=60, runs=2)
    assert (odds.party_wins, odds.mean_rounds) == (1, 60)


def test_a_fighter_takes_the_first_option_that_is_aimed_at_a_foe(monkeypatch):
    table = table_of({"A": PEASANT, "X": GOBLIN})
    options = [TurnOption("mend", {"do": "heal"}, "ally"), TurnOption("smite", KILLS["does"])]
    monkeypatch.setattr(type(table.ruleset), "turn_options", lambda _game, _sheet: options)
    assert dead(fast(table, runs=2)) == ["X"]


def test_a_game_with_no_attack_needs_an_action():
    with pytest.raises(InvalidInput, match="Mannerism has no attack, so give fighters a `does`"):
        fast(quarrel()[0])


def test_progress_rises_to_the_end():
    told = []
    table, asked = brawl()
    forecast_fight(table, asked | {"runs": 200}, progress=told.append)
    assert (told == sorted(told), told[-1], len(told) > 5) == (True, 1, True)


@EITHER_PLAYER
def test_a_fight_resumes_with_no_action_if_the_start_of_turn_left_none(play):
    table, asked = killers(*"AX")
    a, _ = table.characters
    assert dead(play(replace(table, fight=Fight(turn=a)), **asked)) == ["X"]
    assert dead(play(replace(table, fight=Fight(turn=a, may_act=False)), **asked)) == ["A"]


@EITHER_PLAYER
def test_a_turn_that_was_put_off_does_not_start_again(play):
    burning = do("set", "X", wounds=1), do("condition", "X", add="on_fire")
    table = table_of({"A": PEASANT, "X": GOBLIN}, *burning)
    a, x = table.characters

    def dead_with(*put_off):
        resumed = replace(table, fight=Fight(turn=a, put_off=put_off))
        return dead(play(resumed, tactics={"X": KILLS}, rounds=1, runs=2))

    assert [dead_with(), dead_with((x, True)), dead_with((x, False))] == [["X"], ["A"], []]


def test_bad_input_is_an_error_for_the_dead_for_those_who_sit_out_and_against_any_foe():
    table = table_of({"A": PEASANT, "B": PEASANT, "X": GOBLIN}, do("set", "A", dead=True))
    with pytest.raises(InvalidInput, match="tactics: A: does: damage: must be"):
        fast(table, tactics={"A": {"does": {"do": "attack", "damage": "lots"}}})
    sides = {"party": {"members": ["A"]}, "enemies": {"members": ["X"]}}
    with pytest.raises(InvalidInput, match="tactics: B: does"):
        fast(table, tactics={"B": {"does": {"do": "nothing"}}}, **sides)
    armed = PEASANT | {"weapons": "stick: 0, pool 1"}
    table = table_of({"A": armed, "X": GOBLIN | {"defence": 50}, "Y": GOBLIN | {"defence": None}})
    with pytest.raises(InvalidInput, match="the sheet of Y has neither"):
        fast(table)


def test_a_fight_that_others_follow_lumps_nothing_that_any_action_could_tell(monkeypatch):
    table, plans = table_of({"Vex": HERO, "Goblin": GOBLIN}), set()
    monkeypatch.setattr(
        type(table.ruleset), "lump", lambda _, state, plan: plans.add(plan) or state
    )
    caches.clear()
    play_fight(table, {"tactics": {"Vex": KILLS}}, Runs(np.arange(3)))
    caches.clear()
    [plan] = plans
    assert (plan.actions, plan.needed) == (set(table.ruleset.action_types), None)
