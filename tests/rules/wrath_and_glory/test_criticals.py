import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, play, pools, table

# Every Wound that is not Mortal becomes Shock, so each kind of harm can be told from the others.
titan = table(Vex={"max_wounds": 50, "max_shock": 50, "determination": 10})
ALL_CONVERTS = {"determination": "20 icons"}

# First and last d66; Wounds, Mortal and Shock if the row's die shows 2; the same for each Glory.
ROWS = [
    (11, 16, (2, 0, 0), (1, 0, 0), ["staggered"]),
    (21, 23, (2, 0, 0), (1, 0, 0), ["hindered"]),
    (24, 26, (2, 0, 0), (1, 0, 0), ["vulnerable"]),
    (31, 33, (0, 1, 0), (0, 1, 0), []),
    (34, 36, (0, 1, 0), (0, 1, 0), []),
    (41, 43, (0, 2, 0), (0, 1, 0), []),
    (44, 45, (0, 1, 0), (0, 1, 0), []),
    (46, 46, (0, 3, 0), (1, 0, 0), ["prone"]),
    (51, 53, (0, 0, 2), (0, 0, 2), ["staggered"]),
    (54, 55, (3, 0, 0), (1, 0, 0), ["on_fire"]),
    (56, 56, (3, 0, 0), (1, 0, 0), ["restrained"]),
    (61, 63, (0, 5, 0), (0, 1, 0), []),
    (64, 65, (2, 0, 0), (1, 0, 0), []),
    (66, 66, (0, 1, 0), (0, 1, 0), []),
]


def critical(d66, answers, who="Vex", **fields):
    faces = {"critical": " ".join(str(d66)), "critical_amount": 2}
    return do("hit", who, faces | answers, critical=True, **fields)


@pytest.mark.parametrize(("first", "last", "deals", "per_glory", "conditions"), ROWS)
def test_w5_each_row_deals_its_harm_and_glory_adds_to_it(first, last, deals, per_glory, conditions):
    wounds, mortal, shock = (base + 2 * each for base, each in zip(deals, per_glory, strict=True))
    wounds += 1  # the critical's own
    for d66 in range(first, last + 1):
        glory = do("glory", change=3)
        report = titan(glory, critical(d66, NO | {"glory": 2}))
        vex = report.characters["Vex"]
        assert (pools(vex), vex.conditions) == ((wounds + mortal, shock), conditions)
        assert (len(vex.memorable_injuries), report.table) == (first == 34, {"glory": 1, "ruin": 2})
        vex = titan.status("Vex", glory, critical(d66, ALL_CONVERTS | {"glory": 2}))
        assert pools(vex) == (mortal, wounds + shock)


@pytest.mark.parametrize(("damage", "wounds"), [(None, 1), (3, 1), (8, 1), (9, 1), (11, 3)])
def test_w5_a_critical_deals_at_least_1_wound_and_no_shock_for_a_tie(damage, wounds):
    hit = do("hit", "Vex", NO, damage=damage, critical=True)
    assert pools(play.status("Vex", hit, critical_table=False)) == (wounds, 0)


def test_w5_without_the_table_no_glory_is_spent():
    report = play(do("glory", change=2), critical(61, NO | {"glory": 2}), critical_table=False)
    assert (report.characters["Vex"].wounds, report.table) == (1, {"glory": 2, "ruin": 2})


def test_w5_by_default_no_glory_is_spent_and_56_does_not_restrain():
    report = play(do("glory", change=2), critical(56, NO))
    assert (report.characters["Vex"].conditions, report.table) == ([], {"glory": 2, "ruin": 2})


@pytest.mark.parametrize(("d66", "sides"), [(11, 3), (46, 3), (51, 6), (61, 3), (64, 6)])
def test_w5_a_rows_die_has_its_own_faces(d66, sides):
    play.rejects(f"a d{sides} has no face", critical(d66, {"critical_amount": sides + 1}))


def test_w5_the_d66_is_two_faces_with_or_without_a_space():
    joined, spaced = (
        play.status("Vex", critical(35, NO | {"critical": d66})) for d66 in (35, "3 5")
    )
    assert joined == spaced
    play.rejects("critical: 2d6 needs 2 faces", critical(35, {"critical": 3}))


def test_w5_only_the_glory_that_the_table_has_is_on_offer():
    play.rejects("glory: '3' is not on offer", do("glory", change=2), critical(31, {"glory": 3}))
    assert play.status("Vex", critical(31, NO | {"glory": 3})).wounds == 2


def test_w5_each_target_has_its_own_effect_and_draws_on_the_glory_that_is_left():
    answers = NO | {"critical": ["3 1", "6 6"], "glory": [2, 1]}
    report = play(do("glory", change=3), do("hit", ["Vex", "Ork"], answers, critical=True))
    assert (report.characters["Vex"].wounds, report.characters["Ork"].wounds) == (4, 3)
    assert report.table == {"glory": 0, "ruin": 2}


def test_w5_the_scar_of_34_comes_after_that_of_dying_and_only_to_a_living_hero():
    scars = NO | {"memorable_injury": [3, 6]}
    assert play.status("Vex", critical(34, scars, mortal=7)).memorable_injuries == ["burn", "ear"]
    assert play.status("Ork", critical(34, scars, "Ork")).memorable_injuries == []
    doomed = do("set", "Vex", wounds=9, traumatic_injuries=["arm", "leg", "eye"])
    assert play.status("Vex", doomed, critical(34, scars)).memorable_injuries == []


@pytest.mark.parametrize(("d66", "words"), [(44, "Agility"), (64, "explosives"), (66, "limb")])
def test_w5_the_gm_is_told_what_the_table_leaves_to_them(d66, words):
    assert words in play.told(critical(d66, NO))


def test_w5_glory_cannot_go_below_zero():
    assert play(do("glory", change=2), do("glory", change=-2)).table == {"glory": 0, "ruin": 2}
    play.refuses("W5", do("glory", change=2), do("glory", change=-3))
