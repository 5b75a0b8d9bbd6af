"""W22 to W26, which hold at every table."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, asks, condition, play, pools, table


@pytest.mark.parametrize("sign", [1, -1])
def test_w22_bonuses_add_to_a_weapon_and_ap_adds_by_size(sign):
    bonuses = {"bonus_damage": 2, "bonus_ed": 1, "bonus_ap": 2 * sign}
    hit = do("hit", "Vex", NO | {"ed": "4 6"}, weapon="5 +1ED AP-1", **bonuses)
    assert play.status("Vex", hit).wounds == (5 + 2 + 3) - (8 - 3)


def test_w22_bonus_dice_join_the_pool_and_shifts_the_extra_dice():
    assert asks(play, do("attack", "Ork", damage=5, pool=3, bonus=2)) == "pool 4d6"
    assert asks(play, do("hit", "Grots", damage=5, ed=1, shifts=2)) == "ed 3d6"


def test_w22_a_hit_without_damage_gains_none():
    hit = do("hit", "Vex", mortal=1, bonus_damage=20, bonus_ed=3)
    assert asks(play, hit) is None
    assert play.status("Vex", hit).wounds == 1


def test_w23_the_amounts_are_rolled_after_the_extra_dice_and_once_for_all():
    def hit(**answers):
        return do("hit", ["Vex", "Doc"], answers, damage=0, ed=1, mortal="1d3", shock="2d6+1")

    assert asks(play, hit()) == "ed 1d6"
    assert asks(play, hit(ed=1)) == "mortal_amount 1d3"
    assert asks(play, hit(ed=1, mortal_amount=2)) == "shock_amount 2d6"
    report = play(hit(ed=1, mortal_amount=2, shock_amount="1 2"))
    assert pools(report.characters["Vex"]) == pools(report.characters["Doc"]) == (2, 4)


@pytest.mark.parametrize("amount", ["-1", "lots", "1d3-", True])
def test_w23_anything_else_is_bad_input(amount):
    play.rejects("mortal: ", do("hit", "Vex", mortal=amount))


def test_w24_the_painless_convert_wounds_for_no_shock():
    hit = do("hit", "Vex", {"determination": "6 1 1 1"}, damage=11, shock=1)
    assert pools(table(Vex={"painless": True}).status("Vex", hit)) == (1, 1)


def test_w24_a_turn_ends_with_regeneration_for_the_living():
    troll = table(Ork={"regenerates": 2}, Vex={"regenerates": 1})
    burning = do("set", "Ork", wounds=1), condition("Ork", "on_fire")
    assert troll.status("Ork", *burning, do("turn", "Ork", {"fire": 3})).wounds == 2
    killed = troll.status(
        "Ork", *burning, do("set", "Ork", wounds=5), do("turn", "Ork", {"fire": 3})
    )
    assert (killed.dead, killed.wounds) == (True, 8)
    assert troll.status("Vex", do("set", "Vex", wounds=12), do("turn", "Vex")).wounds == 8


def test_w25_three_conditions_have_ratings_and_the_higher_stays():
    names = ["blinded", "fear", "hindered", "pinned", "poisoned", "vulnerable"]
    every = [condition("Vex", name) for name in names]
    vex = play.status("Vex", *every)
    assert (vex.conditions, vex.ratings) == (names, {"hindered": 1, "poisoned": 3, "vulnerable": 1})
    again = condition("Vex", "hindered", 3), condition("Vex", "poisoned", 2)
    vex = play.status("Vex", *every, *again, condition("Vex", "hindered", 2))
    assert vex.ratings == {"hindered": 3, "poisoned": 3, "vulnerable": 1}
    play.rejects("rating", condition("Vex", "prone", 2))


def test_w25_a_rating_goes_with_its_condition():
    off = do("condition", "Vex", remove="hindered")
    vex = play.status("Vex", condition("Vex", "hindered", 3), off, condition("Vex", "hindered"))
    assert vex.ratings == {"hindered": 1}


def test_w25_the_critical_tables_vulnerable_is_2():
    answers = NO | {"critical": "2 5", "critical_amount": 1}
    hit = do("hit", "Vex", answers, damage=9, critical=True)
    assert play.status("Vex", hit).ratings == {"vulnerable": 2}


@pytest.mark.parametrize(
    ("name", "rating", "passing", "failing", "left"),
    [
        ("bleeding", None, "4 4 4", "4 4 1", []),
        ("poisoned", 2, "4 4 4", "4 4 1", []),
        ("on_fire", None, "4 4", "4 1", ["prone"]),
    ],
)
def test_w26_each_condition_has_its_attribute_and_dn(name, rating, passing, failing, left):
    def resist(faces):
        answers = {"pool": faces, "wrath": 4}
        report = play(condition("Vex", name, rating), do("resist", "Vex", answers, condition=name))
        return report.log[-1].result, report.characters["Vex"].conditions

    assert resist(passing) == ({"success": True}, left)
    assert resist(failing) == ({"success": False}, sorted([name, *left]))


def test_w26_a_total_is_enough_as_there_are_no_shifts():
    resist = do("resist", "Vex", {"pool": "6 icons", "wrath": 4}, condition="bleeding", pool=8)
    assert play.result(condition("Vex", "bleeding"), resist) == {"success": True}


def test_w26_a_medic_ends_a_condition_in_place_of_healing():
    hurt = do("set", "Vex", wounds=3), condition("Vex", "poisoned", 6)

    def treated(faces):
        treat = do("medicae", "Vex", {"pool": faces, "wrath": 4}, by="Doc", condition="poisoned")
        vex = play.status("Vex", *hurt, treat)
        return vex.wounds, vex.conditions

    assert (treated("4 4 1 1"), treated("4 1 1 1")) == ((3, []), (3, ["poisoned"]))


def test_w26_only_a_condition_that_is_there_can_be_ended():
    play.refuses("W26", do("resist", "Vex", condition="bleeding"))
    play.refuses("W26", do("medicae", "Vex", by="Doc", condition="poisoned"))
    no_toughness = condition("Ork", "bleeding"), do("resist", "Ork", condition="bleeding")
    play.rejects("pool is required", *no_toughness)
