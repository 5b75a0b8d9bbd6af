"""What fighters do when they are told nothing, and that they obey when they are."""

from dataclasses import replace

import pytest

from tests.helpers import HERO, do
from tests.odds.test_fights import GOBLIN, KILLS, PEASANT, fast, table_of
from woundbook import InvalidInput
from woundbook.core.table import TABLE, Fight
from woundbook.odds.fights.forecast import forecast_fight
from woundbook.odds.fights.watch import watch_fight

GUN = "10 +1ED, pool 7"
RIFLE = "10 +1ED / Range 12-24-36, pool 7"
PISTOL = "8 +1ED / Range 6-12-18 / Pistol, pool 7"
AXE = "11 +2ED / Range melee, pool 7"
THREAT = {"kind": "threat", "resilience": 8, "max_wounds": 8, "max_shock": 3, "defence": 2}
POST = THREAT | {"max_wounds": 500}
"""Something to strike that never falls."""
WALL = THREAT | {"resilience": 13, "max_wounds": 12, "weapons": {"fist": "8 +1ED, pool 4"}}
GUNNER = THREAT | {"resilience": 6, "max_wounds": 4, "weapons": {"cannon": "13 +2ED, pool 7"}}


def armed(sheet=HERO, **weapons):
    return sheet | {"weapons": weapons}


def actions(cast, who, *before, **asked):
    return fast(table_of(cast, *before), **{"runs": 200} | asked).characters[who].actions


def watched(cast, *before, **asked):
    """The actions and the moves of one fight, by round."""
    fight = watch_fight(table_of(cast, *before), asked)
    return [(each.round, each.text or each.action.as_json()) for each in fight.entries]


def attacks_of(who, entries):
    found = [each for _, each in entries if isinstance(each, dict) and each["do"] == "attack"]
    return [each for each in found if each["by"] == who]


# Weapons and targets


def test_the_party_removes_the_gunner_first_however_the_enemies_are_listed():
    heroes = dict.fromkeys(["Ana", "Bo"], armed(gun=GUN))
    asked = {"runs": 1_000, "enemies": {"choices": {"reroll": "no"}}}
    first = fast(table_of(heroes | {"Wall": WALL, "Gunner": GUNNER}), **asked)
    second = fast(table_of(heroes | {"Gunner": GUNNER, "Wall": WALL}), **asked)
    assert first.party_wins == second.party_wins > 0.8


def test_focus_is_on_the_first_foe_listed_whatever_the_order_of_turns():
    cast = {"Ana": armed(gun=GUN), "Wall": WALL, "Gunner": GUNNER}
    assert attacks_of("Ana", watched(cast, party={"target": "focus"}, rounds=1))[0]["who"] == "Wall"


def test_a_spare_gun_that_a_hero_is_bad_with_stays_unused():
    hero = armed(cannon="14 +2ED, pool 1", gun=GUN)
    assert actions({"Ana": hero, "Post": POST}, "Ana", rounds=3) == {"gun": 3}


def test_the_weapon_goes_by_the_target():
    hero = armed(quick="9 +1ED, pool 9", heavy="16 +1ED, pool 2")
    for resilience, best in ((4, "quick"), (14, "heavy")):
        post = POST | {"resilience": resilience, "defence": 3}
        assert actions({"Ana": hero, "Post": post}, "Ana", rounds=1) == {best: 1}


def test_a_foe_who_is_bleeding_is_not_cut_again_for_that():
    hero = armed(barbs="10 +1ED / Inflict (Bleeding), pool 30", axe="11 +1ED, pool 30")
    entries = watched({"Ana": hero, "X": POST | {"determination": 0}}, rounds=2)
    assert [each["weapon"] for each in attacks_of("Ana", entries)] == ["barbs", "axe"]


def test_a_threat_spends_ruin_on_a_reroll_unless_told_not_to_or_given_a_does():
    def ruin_spent(**tactic):
        cast = {"Ana": HERO | {"initiative": 12}, "X": armed(POST, gun="1, pool 2")}
        fight = watch_fight(table_of(cast), {"rounds": 1, "tactics": {"X": tactic}})
        return fight.table.states[TABLE].ruin > fight.end[TABLE].ruin

    assert ruin_spent()
    assert not ruin_spent(choices={"reroll": "no"})
    assert not ruin_spent(does={"do": "attack", "weapon": "gun"})


def test_grenades_are_thrown_at_a_mob_while_there_are_any():
    hero = armed(gun="8 +1ED, pool 4", bomb="10 +4ED / Blast (6), uses 2, pool 7")
    mob = GOBLIN | {"mob": 90, "defence": 3}
    assert actions({"Ana": hero, "Mob": mob}, "Ana", rounds=5) == {"gun": 3, "bomb": 2}


def test_a_flamer_catches_two_separate_foes_and_says_so():
    cast = {"Ana": armed(torch="10 +1ED / Flamer, pool 7")} | dict.fromkeys("XYZ", POST)
    assert attacks_of("Ana", watched(cast, rounds=1))[0]["who"] == ["X", "Y"]
    assert "catches: torch 2." in "".join(forecast_fight(table_of(cast), {"runs": 1})[2])


def test_full_auto_is_used_while_the_weapon_can_be_reloaded():
    hero = armed(gun="10 +1ED / Salvo 3, pool 5") | {"ammo": 2}
    attacks = attacks_of("Ana", watched({"Ana": hero, "Post": POST}, rounds=4))
    assert [each.get("full_auto", False) for each in attacks] == [True, True, False, False]


@pytest.mark.parametrize(("wounds", "risked"), [(0, True), (5, False)])
def test_only_the_fit_supercharge(wounds, risked):
    cast = {"Ana": armed(gun="8 +1ED / Supercharge, pool 9"), "X": WALL | {"resilience": 11}}
    entries = watched(cast, do("set", "Ana", wounds=wounds), rounds=1)
    assert attacks_of("Ana", entries)[0].get("supercharge", False) == risked


def test_whoever_can_do_most_with_their_first_turn_goes_first():
    cast = {"Ana": armed(axe=AXE), "Bo": armed(gun=GUN), "X": THREAT}
    for distance, order in ((0, "Ana and Bo"), (60, "Bo and Ana")):
        assumed = forecast_fight(table_of(cast), {"runs": 1, "distance": distance})[2]
        assert f"The order of the party is {order}." in "".join(assumed)


def test_a_weaker_spare_weapon_does_not_change_the_order_of_turns():
    cast = {"Ana": armed(axe=AXE), "Bo": armed(axe=AXE, spare="9 +1ED, pool 6"), "X": THREAT}
    assumed = forecast_fight(table_of(cast), {"runs": 1, "distance": 60})[2]
    assert "The order of the party is Ana and Bo." in "".join(assumed)


def test_an_ability_is_paid_for_while_it_can_be():
    hero = armed(gun=GUN) | {"abilities": {"Overload": "+4 damage, costs 1 wrath"}}
    entries = watched({"Ana": hero, "Post": POST}, party={"choices": {"reroll": "no"}}, rounds=3)
    assert [bool(each.get("using")) for each in attacks_of("Ana", entries)] == [True, True, False]


def test_the_weakest_is_whoever_is_easiest_to_bring_down():
    cast = {"A": HERO, "B": HERO, "C": HERO, "X": armed(POST, gun=GUN)}
    entries = watched(cast, do("set", "B", wounds=6), enemies={"target": "weakest"}, rounds=1)
    assert attacks_of("X", entries)[0]["who"] == "B"


@pytest.mark.parametrize(
    "tactic", [{"does": do("attack", "Y", weapon="gun")}, {"target": "y"}], ids=["does", "target"]
)
def test_a_named_target_who_is_down_gives_way_to_the_sides(tactic):
    cast = {"Ana": armed(gun="30, pool 30"), "X": GOBLIN, "Y": GOBLIN}
    entries = watched(cast, tactics={"Ana": tactic | {"weapon": "gun"}}, party={"target": "focus"})
    assert attacks_of("Ana", entries)[0]["who"] in ("Y", ["Y", "X"])
    assert fast(table_of(cast), tactics={"Ana": tactic}, rounds=2, runs=50).party_wins == 1


def test_a_given_weapon_is_used_though_it_is_worse():
    cast = {"Ana": armed(stick="2, pool 1", gun=GUN), "Post": POST}
    assert actions(cast, "Ana", tactics={"Ana": {"weapon": "STICK"}}, rounds=2) == {"stick": 2}
    with pytest.raises(InvalidInput, match="did you mean stick"):
        actions(cast, "Ana", tactics={"Ana": {"weapon": "stik"}})


# Distance


@pytest.mark.parametrize(
    ("distance", "expected"),
    [(0, {"axe": 4}), (12, {"axe": 4}), (20, {"axe": 3, "close": 1}), (40, {"axe": 2, "close": 2})],
)
def test_melee_closes_at_three_times_speed_or_twice_with_a_charge(distance, expected):
    cast = {"Ana": armed(axe=AXE), "Post": POST}
    assert actions(cast, "Ana", distance=distance, rounds=4) == expected


def test_a_shooter_aims_at_the_band_and_draws_a_pistol_once_reached():
    cast = {
        "Ana": armed(rifle=RIFLE, pistol=PISTOL),
        "X": armed(POST, paw="1 / Range melee, pool 1"),
    }
    attacks = attacks_of("Ana", watched(cast, rounds=3))
    assert [(each["weapon"], each.get("range"), each.get("aim")) for each in attacks] == [
        ("rifle", "medium", True), ("rifle", "short", True), ("pistol", None, None),
    ]  # fmt: skip


def test_someone_with_nothing_to_use_in_contact_falls_back():
    cast = {"Ana": armed(rifle=RIFLE), "Post": POST}
    assert actions(cast, "Ana", distance=0, rounds=3) == {"rifle": 2, "fall back": 1}


def test_the_exhausted_fall_back_too():
    before = do("condition", "Ana", add="exhausted")
    cast = {"Ana": armed(rifle=RIFLE), "Post": POST}
    assert actions(cast, "Ana", before, distance=0, rounds=2) == {"rifle": 1, "fall back": 1}


@pytest.mark.parametrize(("theirs", "used"), [(RIFLE, "sabre"), (GUN, "pistol")])
def test_a_foe_who_cannot_shoot_in_contact_is_worth_reaching(theirs, used):
    cast = {
        "Ana": armed(pistol=PISTOL.replace("8 +", "9 +"), sabre="8 +1ED / Range melee, pool 5"),
        "X": armed(THREAT | {"max_wounds": 12}, it=theirs),
    }
    assert actions(cast, "Ana", distance=6, rounds=1) == {used: 1}


def test_one_is_enough_to_keep_a_foe_from_shooting():
    hero = armed(gun="8 +1ED, pool 5", sabre="8 +1ED / Range melee, pool 5")
    cast = {"Ana": hero, "Bo": hero, "X": armed(THREAT | {"max_wounds": 12}, rifle=RIFLE)}
    assert [[*actions(cast, who, rounds=1)] for who in ("Ana", "Bo")] == [["close"], ["gun"]]


def test_a_foe_who_must_come_is_shot_at_on_the_way():
    cast = {"Ana": armed(axe=AXE, pistol=PISTOL), "X": armed(THREAT, axe=AXE)}
    assert [each["weapon"] for each in attacks_of("Ana", watched(cast, rounds=2))] == [
        "pistol", "axe",
    ]  # fmt: skip


def test_a_foe_whose_grenades_are_gone_is_left_until_last():
    bomber = armed(POST, bomb="12 +4ED / Blast (6), uses 1, pool 9", fist="1, pool 1")
    cast = {"Ana": armed(POST, gun=GUN), "X": bomber, "Y": armed(POST, gun=GUN)}
    entries = watched(cast, party={"members": ["Ana"]}, enemies={"members": ["X", "Y"]}, rounds=2)
    assert [each["who"] for each in attacks_of("Ana", entries)] == ["X", "Y"]


def test_of_two_who_are_better_in_melee_one_closes_though_each_has_a_pistol():
    weapons = {"axe": AXE, "pistol": "7 +1ED / Range 12-24-36 / Pistol, pool 3"}
    cast = {"Ana": armed(**weapons), "X": armed(THREAT, **weapons)}
    assert sorted(name for who in cast for name in actions(cast, who, rounds=1)) == [
        "close", "pistol",
    ]  # fmt: skip


def test_a_psyker_spends_one_turn_on_a_power_that_lasts():
    psyker = armed(gun="9 +1ED, pool 3") | {"abilities": {"Sight": "power DN 2, pool 30, +4 dice"}}
    assert actions({"Ana": psyker, "Post": POST}, "Ana", rounds=3) == {"gun": 2, "Sight": 1}


def test_a_power_with_no_pool_to_roll_is_left_unused():
    psyker = armed(gun=GUN) | {"abilities": {"Sight": "power DN 2, +4 dice"}}
    assert actions({"Ana": psyker, "Post": POST}, "Ana", rounds=1) == {"gun": 1}


def test_close_and_hold_are_obeyed():
    def spent(move, **weapons):
        cast = {"Ana": armed(**weapons), "Post": POST}
        return actions(cast, "Ana", tactics={"Ana": {"move": move}}, rounds=2)

    assert spent("hold", axe=AXE) == {"nothing": 2}
    assert spent("close", rifle=RIFLE, stick="1 / Range melee, pool 1") == {"close": 1, "stick": 1}


def test_a_fighter_with_a_does_does_it_at_any_distance():
    tactics = {"Ana": {"does": {"do": "attack", "weapon": "axe"}}}
    cast = {"Ana": armed(axe=AXE), "Post": POST}
    assert actions(cast, "Ana", tactics=tactics, distance=500, rounds=2) == {"axe": 2}


def test_a_fight_resumed_after_its_first_round_starts_in_contact():
    table = table_of({"Ana": armed(axe=AXE), "Post": POST})
    resumed = replace(table, fight=Fight(round=2, turn=table.find("Ana")))
    assert fast(resumed, rounds=1, runs=5).characters["Ana"].actions == {"axe": 1}


@pytest.mark.parametrize(("distance", "lost"), [(10, 0), (11, 1), (200, 1)])
def test_in_foresight_melee_loses_its_first_turn_beyond_ten_metres(distance, lost):
    sheet = {"endurance": 10, "willpower": 10, "weapons": {"sword": "6 M, score 12"}}
    table = table_of({"A": sheet, "B": sheet}, game="foresight", npcs="B")
    odds = fast(table, distance=distance, runs=50)
    assert [each.actions.get("close", 0) for each in odds.characters.values()] == [lost, lost]


def test_the_ambushed_have_no_turn_in_the_first_round():
    cast = {"Ana": armed(gun=GUN), "Post": POST}
    assert actions(cast, "Ana", ambushed="party", rounds=3) == {"gun": 2}


def test_cover_helps_against_a_gun():
    table = table_of({"Ana": HERO, "X": armed(POST, gun="9 +1ED, pool 4")})
    wounds = [
        fast(table, party={"cover": cover}, rounds=3, runs=50_000).characters["Ana"].meters["Shock"]
        for cover in (False, True)
    ]
    assert wounds[1] < 0.8 * wounds[0]


# Keeping people alive


def test_a_medic_treats_a_dying_ally_who_stands_up_and_fights_on():
    cast = {"Ana": armed(gun=GUN), "Doc": armed(gun=GUN) | {"medicae": 30}, "Post": POST}
    before = do("set", "Ana", wounds=9)
    odds = fast(table_of(cast, before), rounds=3, runs=200)
    assert odds.characters["Doc"].actions == {"gun": 2, "medicae": 1}
    assert odds.characters["Ana"].actions["gun"] >= 2
    assert any("prone" in str(each) for _, each in watched(cast, before, rounds=2))


def test_fire_is_put_out_unless_the_fight_can_be_ended():
    hero, alight = armed(gun=GUN) | {"strength": 9}, do("condition", "Ana", add="on_fire")
    assert actions({"Ana": hero, "X": POST}, "Ana", alight, rounds=1) == {"put out fire": 1}
    assert actions({"Ana": hero, "X": GOBLIN}, "Ana", alight, rounds=1) == {"gun": 1}


def test_the_terrified_are_out_until_rallied():
    cast = {"Ana": armed(gun=GUN), "Bo": HERO | {"fellowship": 30}, "Post": POST}
    terrified = [do("condition", "Ana", add=each) for each in ("fear", "terror")]
    odds = fast(table_of(cast, *terrified), rounds=2, runs=50)
    assert (odds.characters["Bo"].actions["rally"], odds.characters["Ana"].actions) == (
        1,
        {"gun": 1},
    )


def test_bleeding_is_played_out_afterwards_with_a_medics_help():
    def dead(medicae):
        cast = {"A": PEASANT | {"medicae": medicae}, "B": PEASANT, "X": GOBLIN}
        before = do("set", "B", wounds=2), do("condition", "B", add="bleeding")
        odds = fast(table_of(cast, *before), tactics={"A": KILLS}, runs=100)
        return odds.party_wins, odds.anyone_dead, odds.anyone_dead_after

    assert (dead(0), dead(30)) == ((1, 0, 1), (1, 0, 0))


def test_a_lost_fight_always_counts_as_a_death_afterwards():
    tactics = {"X": {"does": {"do": "hit", "mortal": 2}}}
    odds = fast(table_of({"A": PEASANT, "X": GOBLIN}), tactics=tactics, runs=5)
    assert (odds.enemies_win, odds.anyone_dead, odds.anyone_dead_after) == (1, 0, 1)


# Triggers


def test_copies_give_one_battlecry():
    howler = POST | {"abilities": {"Howl": "battlecry: fear 3"}}
    entries = watched({"Ana": HERO, "X 1": howler, "X 2": howler}, rounds=2)
    assert [at for at, each in entries if "battlecry" in str(each)] == [1]


@pytest.mark.parametrize(("weapon", "down"), [("30 / Range melee, pool 30", 1), ("30, pool 30", 0)])
def test_a_death_blast_strikes_a_killer_in_melee(weapon, down):
    bomb = GOBLIN | {"abilities": {"Burst": "on death: blast 60"}}
    table = table_of({"Ana": armed(it=weapon), "X": bomb})
    assert fast(table, distance=5, runs=50).characters["Ana"].down == down


# The reply


def test_the_reply_has_the_rounds_the_meters_and_what_was_ignored():
    foe = THREAT | {"determination": 0, "abilities": {"Tunneller": {"text": "It digs."}}}
    tactics = {"A": {"does": {"do": "hit", "mortal": 3}}}
    odds = fast(table_of({"A": PEASANT, "X": foe}), tactics=tactics, runs=5)
    assert (odds.rounds, odds.characters["A"].actions) == ([0, 0, 1], {"hit": 3})
    assert odds.characters["X"].meters == {"Wounds": 8, "Shock": 0}
    assert [each.model_dump() for each in odds.ignored] == [{"who": "X", "name": "Tunneller"}]
