"""W38 to W40: a threat's class and Ruin, the two ends of a turn, and a new session."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import DYING, asks, condition, full, full_table, play

RUIN = do("ruin", change=1)
HIT = do("hit", "Ork", damage=9)
RESISTED = HIT | {"answers": {"use_determination": "yes", "determination": "4 1 1"}}


@pytest.mark.parametrize(
    ("scene", "by", "counts"),
    [
        (full, "Grots", False),
        (full_table(Ork={"threat_class": "troop"}), "Ork", False),
        (full_table(Grots={"threat_class": "elite"}), "Grots", True),
        (full, "Ork", True),
    ],
)
def test_w38_a_troops_wrath_die_does_nothing_more(scene, by, counts):
    report = scene(do("attack", "Vex", {"wrath": 6}, by=by, damage=1, pool=1, modifier=-2))
    assert (report.log[-1].result["critical"], report.table["ruin"]) == (counts, counts)
    assert scene.result(do("test", by, {"wrath": 1}, pool=1, dn=1))["complication"] == counts


def test_w38_a_hit_marked_critical_stays_so():
    assert asks(full, do("hit", "Vex", by="Grots", damage=1, critical=True)) == "critical 2d6"


def test_w38_determination_costs_a_threat_ruin():
    assert asks(full, HIT) is None
    assert asks(full, RUIN, HIT) == asks(play, HIT) == "use_determination no"
    report = full(RUIN, RESISTED)
    assert (report.characters["Ork"].wounds, report.table["ruin"]) == (1, 0)


@pytest.mark.parametrize("sheet", [{"threat_class": "adversary"}, {"free_determination": True}])
def test_w38_for_some_it_is_free_and_the_default(sheet):
    scene = full_table(Ork=sheet)
    assert asks(scene, HIT) == "use_determination yes"
    assert scene(RUIN, RESISTED).table["ruin"] == 1


def test_w38_its_own_ruin_goes_first():
    report = full_table(Ork={"personal_ruin": 1})(RUIN, RESISTED)
    assert (report.characters["Ork"].ruin, report.table["ruin"]) == (0, 1)


def test_w38_one_ruin_pays_for_only_one_of_two_targets():
    pair = full_table(Nob=full.characters["Ork"])
    answers = {"use_determination": ["yes", "yes"], "determination": ["4 1 1"] * 2}
    report = pair(RUIN, do("hit", ["Ork", "Nob"], answers, damage=9))
    assert [report.characters[name].wounds for name in ("Ork", "Nob")] == [1, 2]


def test_w39_a_turn_starts_with_fire_then_poison_then_regeneration():
    afflicted = [condition("Vex", name) for name in ("on_fire", "poisoned", "bleeding", "hindered")]
    turn = do("turn", "Vex", {"fire": 3, "pool": "6 6 6", "wrath": 4})
    scene = full_table(Vex={"regenerates": 1})
    vex = scene.status("Vex", *afflicted, turn)
    assert (vex.wounds, vex.conditions) == (2, ["bleeding", "hindered", "on_fire"])
    assert "7 Icons against DN 7" in scene.told(*afflicted, turn)


def test_w39_poison_is_not_resisted_without_toughness_or_the_option():
    assert asks(full, condition("Ork", "poisoned"), do("turn", "Ork")) is None
    assert asks(play, condition("Vex", "poisoned"), do("turn", "Vex")) is None


def test_w39_a_turn_ends_with_bleeding_and_three_conditions_lapse():
    names = ["bleeding", "fear", "hindered", "prone", "staggered", "vulnerable"]
    ended = *(condition("Vex", name) for name in names), do("end_turn", "Vex")
    vex = full.status("Vex", *ended)
    assert (vex.wounds, vex.conditions, vex.ratings) == (1, ["bleeding", "fear", "prone"], {})
    vex = play.status("Vex", *ended)
    assert (vex.wounds, vex.conditions) == (0, names)


def test_w40_a_session_renews_glory_and_ruin():
    scene = full_table(Ork={"personal_ruin": 2}, Grots={"personal_ruin": 1})
    spent = do("ruin", "Ork", change=-2), do("ruin", "Grots", change=-1), do("set", "Grots", mob=0)
    report = scene(do("glory", change=3), *spent, do("set", "Doc", dead=True), do("new_session"))
    assert report.table == {"glory": 0, "ruin": 2}
    assert (report.characters["Ork"].ruin, report.characters["Grots"].ruin) == (2, 0)
    assert play(do("glory", change=3), do("new_session")).table == {"glory": 3, "ruin": 0}


def test_w40_conditions_end_for_those_who_are_restored():
    sick = DYING, condition("Vex", "poisoned", 5), condition("Doc", "exhausted")
    rested = full(*sick, do("respite")).characters
    assert (rested["Vex"].ratings, rested["Doc"].conditions) == ({"poisoned": 5}, [])
    assert full.status("Vex", *sick, do("new_session")).conditions == []
    assert play.status("Doc", *sick, do("new_session")).conditions == ["exhausted"]
