"""W38 to W40: a threat's class and Ruin, the two ends of a turn, and a new session."""

import pytest

import woundbook
from tests.helpers import do
from tests.rules.tables import table_after
from tests.rules.wrath_and_glory.table import DYING, NO_RUIN, VEX, asks, condition, play, table
from woundbook.core.table import view_of

ONE_RUIN = do("ruin", change=-1)
HIT = do("hit", "Ork", damage=9)
RESISTED = HIT | {"answers": {"use_determination": "yes", "determination": "4 1 1"}}


@pytest.mark.parametrize(
    ("scene", "by", "counts"),
    [
        (play, "Grots", False),
        (table(Ork={"threat_class": "troop"}), "Ork", False),
        (table(Grots={"threat_class": "elite"}), "Grots", True),
        (play, "Ork", True),
    ],
)
def test_w38_a_troops_wrath_die_does_nothing_more(scene, by, counts):
    report = scene(do("attack", "Vex", {"wrath": 6}, by=by, damage=1, pool=1, modifier=-2))
    assert (report.log[-1].result["critical"], report.table["ruin"]) == (counts, 2 + counts)
    assert scene.result(do("test", by, {"wrath": 1}, pool=1, dn=1))["complication"] == counts


def test_w38_a_hit_marked_critical_stays_so():
    assert asks(play, do("hit", "Vex", by="Grots", damage=1, critical=True)) == "critical 2d6"


def test_w38_determination_costs_a_threat_ruin():
    assert asks(play, NO_RUIN, HIT) is None
    assert asks(play, ONE_RUIN, HIT) == "use_determination no"
    report = play(ONE_RUIN, RESISTED)
    assert (report.characters["Ork"].wounds, report.table["ruin"]) == (1, 0)


@pytest.mark.parametrize(
    ("sheet", "left"), [({"threat_class": "adversary"}, 0), ({"free_determination": True}, 1)]
)
def test_w38_some_roll_by_default_but_only_free_determination_waives_the_ruin(sheet, left):
    scene = table(Ork=sheet)
    assert asks(scene, HIT) == "use_determination yes"
    assert scene(ONE_RUIN, RESISTED).table["ruin"] == left
    assert asks(scene, NO_RUIN, HIT) == ("use_determination yes" if left else None)


def test_w38_the_odds_count_the_ruin_that_an_adversary_pays():
    sheet = {"threat_class": "adversary", "max_wounds": 1, "max_shock": 9, "determination": 1}
    scenario = table(Ork=sheet).scenario(ONE_RUIN)
    scenario["forecast"] = {"rounds": 3, "repeat": [do("hit", "Ork", damage=8)]}
    rounds = woundbook.forecast(scenario, exact=True).characters["Ork"].rounds
    # The one Ruin turns the first Wound half of the time, and no other.
    assert [each.dead for each in rounds] == pytest.approx([0, 1 / 2, 1])


@pytest.mark.parametrize(("tier", "expected"), [(1, "Adversary"), (3, "Elite"), (9, "Troop")])
def test_w38_the_partys_tier_picks_a_class_and_the_card_shows_it(tier, expected):
    by_tier = {"class_by_tier": "1 adversary, 2 elite, 4 troop"}
    seated = table_after(table(Vex={"tier": tier}, Ork=by_tier))
    assert expected in view_of(seated, seated.find("Ork")).facts


def test_w38_its_own_ruin_goes_first():
    report = table(Ork={"personal_ruin": 1})(ONE_RUIN, RESISTED)
    assert (report.characters["Ork"].ruin, report.table["ruin"]) == (0, 1)


def test_w38_one_ruin_pays_for_only_one_of_two_targets():
    pair = table(Nob=play.characters["Ork"])
    answers = {"use_determination": ["yes", "yes"], "determination": ["4 1 1"] * 2}
    report = pair(ONE_RUIN, do("hit", ["Ork", "Nob"], answers, damage=9))
    assert [report.characters[name].wounds for name in ("Ork", "Nob")] == [1, 2]


def test_w39_a_turn_starts_with_fire_then_poison_then_regeneration():
    afflicted = [condition("Vex", name) for name in ("on_fire", "poisoned", "bleeding", "hindered")]
    turn = do("turn", "Vex", {"fire": 3, "pool": "6 6 6", "wrath": 4})
    scene = table(Vex={"regenerates": 1})
    vex = scene.status("Vex", *afflicted, turn)
    assert (vex.wounds, vex.conditions) == (2, ["bleeding", "hindered", "on_fire"])
    assert "7 Icons against DN 7" in scene.told(*afflicted, turn)


def test_w39_poison_is_not_resisted_without_toughness():
    assert asks(play, condition("Ork", "poisoned"), do("turn", "Ork")) is None


def test_w39_a_turn_ends_with_bleeding_and_brief_conditions_lapse():
    names = ["bleeding", "fear", "hindered", "pinned", "prone", "staggered", "vulnerable"]
    ended = *(condition("Vex", name) for name in names), do("end_turn", "Vex")
    vex = play.status("Vex", *ended)
    assert (vex.wounds, vex.conditions, vex.ratings) == (1, ["bleeding", "fear", "prone"], {})


@pytest.mark.parametrize("name", ["hindered", "pinned", "staggered", "vulnerable"])
def test_w39_what_is_put_on_in_ones_own_turn_lasts_through_the_next(name):
    turn, put_on, end = do("turn", "Vex"), condition("Vex", name), do("end_turn", "Vex")

    def has_it(*actions):
        return play.status("Vex", *actions).conditions == [name]

    assert has_it(turn, put_on, end)
    assert has_it(put_on, turn, put_on, end)
    assert not has_it(put_on, turn, end)
    assert not has_it(turn, put_on, end, end)
    assert not has_it(turn, put_on, turn, end)
    assert not has_it(turn, end, put_on, end)
    assert has_it(turn, do("respite"), put_on, end)


def test_w40_ruin_is_1_for_each_hero_until_something_changes_it(campaign):
    def ruin():
        return campaign.status().table["ruin"]

    start = ruin()
    campaign.add("Kit", VEX)
    assert ruin() == start + 1
    campaign.remove("Kit")
    assert ruin() == start
    campaign.play(ONE_RUIN)
    campaign.add("Kit", VEX)
    assert ruin() == start - 1
    assert play().table == {"glory": 0, "ruin": 2}


def test_w40_a_session_renews_glory_and_ruin():
    scene = table(Ork={"personal_ruin": 2}, Grots={"personal_ruin": 1})
    spent = do("ruin", "Ork", change=-2), do("ruin", "Grots", change=-1), do("set", "Grots", mob=0)
    report = scene(do("glory", change=3), *spent, do("set", "Doc", dead=True), do("new_session"))
    assert report.table == {"glory": 0, "ruin": 2}
    assert (report.characters["Ork"].ruin, report.characters["Grots"].ruin) == (2, 0)


def test_w40_conditions_end_for_those_who_are_restored():
    sick = DYING, condition("Vex", "poisoned", 5), condition("Doc", "exhausted")
    rested = play(*sick, do("respite")).characters
    assert (rested["Vex"].ratings, rested["Doc"].conditions) == ({"poisoned": 5}, [])
    assert play.status("Vex", *sick, do("new_session")).conditions == []
