import pytest

import woundbook
from tests.helpers import do
from tests.rules.wrath_and_glory.table import play, pools


def soak(answer):
    return do("hit", "Vex", {"determination": answer}, damage=13)


@pytest.mark.parametrize(
    "answer", ["6 4 2 1", "6,4,2,1", " 6, 4  2 1", "3 icons", "3 Icon", ["3icons"]]
)
def test_a_pool_is_answered_with_its_faces_or_its_total(answer):
    assert pools(play.status("Vex", soak(answer))) == (2, 3)


def test_a_face_may_be_a_whole_number_written_with_a_point():
    assert play.status("Ork", do("hit", "Ork", {"ed": 6.0}, damage=7, ed=1)).wounds == 2


def test_a_total_must_be_one_that_the_dice_can_score():
    assert pools(play.status("Vex", soak("0 icons"))) == (5, 0)
    play.rejects("determination: 4d6 cannot score 9 Icons", soak("9 icons"))
    play.rejects("determination: 4d6 needs 4 faces", soak(3))


def test_a_total_will_not_do_where_sixes_matter():
    play.rejects("pool: give the faces", do("test", "Vex", {"pool": "3 icons"}, pool=4, dn=1))


@pytest.mark.parametrize(("answer", "wounds"), [("no", 5), (False, 5), ("NO", 5), (True, 0)])
def test_a_choice_matches_in_any_case_or_as_a_boolean(answer, wounds):
    hit = do("hit", "Vex", {"Use Determination": answer, "determination": "8 icons"}, damage=13)
    assert play.status("Vex", hit).wounds == wounds


def test_a_single_answer_serves_only_the_first_time():
    answers = {"use_determination": "no", "determination": "6 6 6"}
    after = play(do("hit", ["Vex", "Doc"], answers, damage=9)).characters
    assert (pools(after["Vex"]), pools(after["Doc"])) == ((1, 0), (0, 5))


def test_a_roll_of_no_dice_uses_up_no_answer_and_spare_answers_are_ignored():
    answers = {"pool": "not faces", "wrath": [6, 9], "fire": 7}
    assert play.result(do("test", "Vex", answers, pool=1, dn=2))["success"]


def test_unanswered_rolls_are_rolled_and_a_seed_repeats_them():
    scenario = play.scenario(do("test", "Vex", {"wrath": 4}, pool=30, dn=3))
    first, again, other = (woundbook.run(scenario, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert "29d6 rolled: " in first.log[0].steps[0].text
    assert first.log[0].steps[1].text.endswith("1d6: 4 = 1 Icon")
