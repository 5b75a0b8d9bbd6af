import pytest

from tests.helpers import do
from tests.rules.foresight.table import amy, play


@pytest.mark.parametrize(
    ("score", "ease", "modifier", "chance"),
    [
        (12, 5, -2, 36),
        (12, 1, 0, 12),
        (12, 15, 0, 180),
        (12, 14, 6, 180),
        (13, 2, -2, 7),
        (10, -1, 0, 3),
        (9, -1, 0, 2),
        (12, -2, 0, 0),
        (20, 3, 0, 60),
        (22, 3, 0, 60),
        (23, 3, 0, 80),
        (26, -2, 0, 10),
        (29, 14, 0, 300),
    ],
)
def test_f1_success_chance_is_score_times_ease_factor(score, ease, modifier, chance):
    check = do("check", "Amy", score=score, ease=ease, modifier=modifier)
    assert play.result(check)["success_chance"] == chance


def qr(score, ease, face):
    return play.result(do("check", "Amy", {"check": face}, score=score, ease=ease))["qr"]


@pytest.mark.parametrize(
    ("face", "rating"),
    [
        (1, 1),
        (4, 1),
        (5, 2),
        (12, 2),
        (13, 3),
        (24, 3),
        (25, 4),
        (40, 4),
        (49, 4),
        (50, 10),
        (51, 7),
    ],
)
def test_f2_the_bands_of_a_chance_of_49_are_not_rounded(face, rating):
    assert qr(7, 7, face) == rating


@pytest.mark.parametrize(("face", "rating"), [(6, 1), (15, 2), (30, 3), (60, 4), (70, 10)])
def test_f2_a_roll_on_a_boundary_takes_the_better_band(face, rating):
    assert qr(12, 5, face) == rating


def test_f2_99_and_100_are_capped_however_high_the_chance():
    assert [qr(20, 15, face) for face in (98, 99, 100, "00")] == [3, 4, 7, 7]
    assert [qr(14, 7, face) for face in (98, 99, 100)] == [4, 7, 10]


def test_f2_nothing_succeeds_at_a_chance_of_0():
    assert [qr(12, -2, face) for face in (1, 10)] == [7, 10]


def test_f3_toughness_is_the_higher_attribute_unless_one_is_picked():
    def chance(who, **fields):
        return play.result(do("exert", who, **fields))["success_chance"]

    assert (chance("Amy"), chance("Amy", attribute="endurance")) == (60, 50)
    assert (chance("Ben"), chance("Ben", attribute="Willpower")) == (50, 40)


def test_f3_the_base_ease_is_an_option():
    assert play.result(do("exert", "Amy"), base_ease=7)["success_chance"] == 84


def test_f3_a_toughness_roll_takes_the_other_modifier():
    # Level 1 and half of fatigue 4 leave an Ease Factor of 2, and a chance of 24.
    tired = amy(exhaustion={"fatigue": 4})
    pains = [
        play.status("Amy", tired, do("wound", "Amy", {"pain": face}, levels=1)).pain
        for face in (24, 25)
    ]
    assert pains == ["shaken", "stunned"]


def test_f18_a_check_takes_the_modifier_of_the_track_that_it_uses():
    def chance(**fields):
        worn = amy(level=1, exhaustion={"mana": 4})
        return play.result(worn, do("check", "Amy", score=10, **fields), base_ease=8)[
            "success_chance"
        ]

    assert (chance(), chance(uses="Mana"), chance(uses="piety")) == (50, 30, 50)
    assert chance(ease=4, modifier=2) == 30


@pytest.mark.parametrize("state", [{"level": 6}, {"pain": "stunned"}])
@pytest.mark.parametrize(
    "task",
    [do("check", "Amy", score=9), do("exert", "Amy"), do("gather", "Amy", track="mana", score=9)],
)
def test_f18_the_unconscious_and_the_stunned_attempt_nothing(state, task):
    play.refuses("F18", amy(**state), task)
