"""What a `forecast` section means, and how a bad one is refused."""

import re

import pytest

import woundbook
from tests.helpers import assert_holds, do
from tests.odds.scenes import AMY, FRAIL, KIT, either, fight, scenario

CUT = do("hit", "A", mortal=1)
PAIR = {"A": FRAIL, "B": FRAIL}


def of(name, *repeat, **more):
    return woundbook.forecast(fight(PAIR, *repeat, **more)).characters[name]


def test_the_actions_are_played_first():
    assert of("A", CUT, actions=[CUT, CUT]).rounds[0].dying == 1


def test_a_weight_defaults_to_one_and_an_item_without_an_action_does_nothing():
    assert of("A", either(CUT, {"weight": 3})).rounds[0].hurt == 0.25


def test_a_refused_action_is_skipped():
    assert of("A", do("wrath", "A", change=-5), CUT).mean_rounds_to_down == 3


def test_an_answer_that_is_not_on_offer_leaves_the_default():
    blow = {"critical": True, "damage": 1}
    greedy, plain = of("A", do("hit", "A", {"glory": 3}, **blow)), of("A", do("hit", "A", **blow))
    assert_holds(greedy.model_dump(), plain.model_dump())


def test_all_stops_after_the_action_that_first_leaves_anyone_down():
    repeat = do("hit", "A", mortal=3), do("hit", "B", mortal=1)
    assert of("B", *repeat, stop_when_down=True).rounds[-1].well == 1
    assert of("B", *repeat).rounds[-1].dying == 1


def test_with_a_stop_and_someone_down_at_the_start_nothing_happens():
    how = {"actions": [do("set", "B", wounds=3)], "stop_when_down": True, "best_for": "A"}
    a, b = of("A", CUT, **how), of("B", CUT, **how)
    assert (a.rounds[-1].well, a.mean_rounds_to_down, a.best_survival) == (1, None, 1)
    assert (b.rounds[-1].dying, b.mean_rounds_to_down, b.best_survival) == (1, 0, None)


def test_the_mean_counts_a_fall_that_is_healed_within_the_round():
    a = of("A", do("hit", "A", mortal=3), do("heal", "A", wounds=3))
    assert (a.rounds[-1].well, a.mean_rounds_to_down) == (1, 1)


def test_the_mean_has_no_limit_on_rounds():
    assert of("A", either(CUT, {"weight": 9}), rounds=1).mean_rounds_to_down == pytest.approx(30)


def test_the_mean_is_null_if_another_could_stop_it_first_after_the_last_round():
    repeat = either(CUT, {}), either(do("hit", "B", mortal=1), {})
    a = of("A", *repeat, rounds=1, stop_when_down=True)
    assert (a.mean_rounds_to_down, a.not_calculated) == (None, {})


def test_the_mean_stands_if_the_other_cannot_stop_it_in_time():
    repeat = CUT, either(do("hit", "B", mortal=1), {})
    assert of("A", *repeat, rounds=1, stop_when_down=True).mean_rounds_to_down == pytest.approx(3)


def test_best_survival_leaves_answered_choices_and_the_other_figures_alone():
    def kit(answers, **more):
        made = fight({"A": KIT}, do("hit", "A", answers, damage=7), **more)
        return woundbook.forecast(made).characters["A"]

    bound = kit({"use_determination": "no"}, best_for="A")
    assert bound.best_survival == 0 < kit({}, best_for="A").best_survival
    assert kit({}, best_for="A").rounds == kit({}).rounds


def test_the_assumptions_state_the_numbers_used_and_the_traits_left_out():
    sheets = {**PAIR, "B": PAIR["B"] | {"weapons": {"gun": "7 +2ED AP-1 / Zappy, pool 4"}}}
    made = fight(sheets, do("attack", "A", by="B", weapon="gun"))
    text = " ".join(woundbook.forecast(made).assumptions)
    for words in (
        "attack A, by B: weapon gun",
        "pool 4, damage 7 + 2 ED",
        "Zappy",
        "A starts well: Wounds 0 of",
    ):
        assert words in text


def test_the_assumptions_name_options_answers_and_the_stop():
    blow = do("hit", "A", {"use_determination": "no"}, damage=3)
    made = fight(PAIR, blow, options={"critical_table": False}, stop_when_down=True)
    text = " ".join(woundbook.forecast(made).assumptions)
    for words in ("no critical table", "use determination no", "stops as soon as", "Determination"):
        assert words in text


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (None, "forecast: give rounds and repeat"),
        ([1], "forecast: must be a mapping"),
        ({"round": 3}, "did you mean rounds"),
        ({"rounds": 3}, "repeat is required"),
        ({"repeat": [CUT]}, "rounds is required"),
        ({"rounds": 0, "repeat": [CUT]}, "rounds: must be at least 1"),
        ({"rounds": 1001, "repeat": [CUT]}, "rounds: must be at most 1000"),
        ({"rounds": 1, "repeat": CUT}, "repeat: must be a list"),
        ({"rounds": 1, "repeat": [CUT] * 201}, "repeat: is over the limit of 200"),
        ({"rounds": 1, "repeat": [CUT], "best_for": "Zed"}, "best_for: unknown character"),
        ({"recovery": "A"}, "has no recovery over time"),
        ({"care": {"penalty": 1}}, "recovery is required with care"),
        ({"advice": CUT}, "advice: the action leaves no choice open"),
        ({"advice": 0}, "advice: must be a mapping"),
    ],
)
def test_a_bad_forecast_is_refused_with_its_field(asked, words):
    with pytest.raises(woundbook.InvalidInput, match=re.escape(words)):
        woundbook.forecast({**fight(PAIR), "forecast": asked})


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("hit", "must be a mapping with a `do`"),
        (do("hit", "Zed"), "who: unknown character"),
        (do("hit", "A", {"ed": "6"}, damage=1, ed=1), "answers: ed: is a roll"),
        (do("attack", "A", damage=1), "pool is required"),
        (do("set", "B", mob=2), "mob: B is not a mob"),
        (either(), "one_of: is empty"),
        (either({"weight": 0}), "one_of: every weight is 0"),
        (either({"weight": -1}), "one_of: item 1: weight: must be at least 0"),
        (either({"weight": float("nan")}), "one_of: item 1: weight"),
        (either(either(CUT)), "one_of: item 1: do is required"),
    ],
)
def test_a_bad_step_is_refused_with_its_place(step, words):
    with pytest.raises(woundbook.InvalidInput, match=re.escape(f"repeat: action 2: {words}")):
        woundbook.forecast(fight(PAIR, CUT, step))


def test_a_roll_left_unanswered_in_the_actions_is_an_error():
    made = scenario("foresight", {"Amy": AMY}, [do("wound", "Amy", levels=1)], recovery="Amy")
    with pytest.raises(woundbook.InvalidInput, match=r"action 1 \(wound\): answers: pain: needs"):
        woundbook.forecast(made)
