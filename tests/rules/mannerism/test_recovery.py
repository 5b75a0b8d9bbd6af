from tests.helpers import do
from tests.rules.mannerism.table import marked, play, tracks

DOWNTIME, END = do("downtime"), do("end_scene")
LAST = do("final_conflict", "Ila")


def recover(success, *erase, who="Ila", **fields):
    return do("recover", who, {"erase": list(erase)}, success=success, **fields)


def test_m11_recovery_needs_a_downtime_and_a_wound():
    assert (play(DOWNTIME).table, play(DOWNTIME, END).table) == (
        {"downtime": True},
        {"downtime": False},
    )
    play.refuses("M11", marked([1]), recover(True))
    play.refuses("M11", marked([1]), DOWNTIME, END, recover(True))
    play.refuses("M11", DOWNTIME, recover(True))


def test_m11_each_character_has_one_try_in_each_downtime():
    once = marked([1, 2, 3]), marked([1, 2], who="Oren"), DOWNTIME, recover(True)
    play.refuses("M11", *once, recover(True))
    assert tracks(*once, recover(True, who="Oren"), who="Oren") == [[1]]
    assert tracks(*once, DOWNTIME, recover(True)) == [[1]]
    assert tracks(*once, END, DOWNTIME, recover(True)) == [[1]]


def test_m11_a_second_downtime_ends_the_scene_first():
    assert play.status("Ila", marked([5]), DOWNTIME).outlook == "dying"
    report = play(marked([5]), DOWNTIME, DOWNTIME)
    assert (report.characters["Ila"].dead, report.table) == (True, {"downtime": True})


def test_m11_any_downtime_kills_one_who_has_declared_a_final_conflict():
    assert play.status("Ila", marked([5]), LAST, DOWNTIME).dead


def test_m12_the_difficulty_is_the_deepest_box_on_any_track():
    hurt = marked([1, 2], [4])
    assert [play.status("Ila", *each).recovery_difficulty for each in ([], [hurt])] == [0, 4]
    assert play.result(hurt, DOWNTIME, recover(True)) == {"difficulty": 4, "complication": False}


def test_m12_a_success_erases_the_chosen_or_else_the_deepest_box_of_each_track():
    hurt = marked([1, 2, 3], [2], [], [1, 3], [1, 2]), DOWNTIME
    # A track with one box offers no choice, and uses up no answer.
    assert tracks(*hurt, recover(True, 2, 1)) == [[1, 3], [], [], [3], [1]]
    play.rejects("erase: '4' is not on offer", *hurt, recover(True, 4))


def test_m12_a_failure_erases_the_shallowest_and_brings_a_complication():
    actions = marked([2, 3], [1]), DOWNTIME, recover(False, 3)
    assert tracks(*actions) == [[3]]
    assert play.result(*actions) == {"difficulty": 3, "complication": True}


def test_m13_a_mortal_box_needs_treatment_before_any_final_conflict():
    play.refuses("M13", marked([5]), DOWNTIME, recover(True))
    play.refuses("M13", marked([5]), DOWNTIME, LAST, recover(True, treated=True))


def test_m13_a_success_erases_every_mortal_box_and_asks_only_about_other_tracks():
    actions = marked([1, 5], [1, 2], [2, 5]), DOWNTIME, recover(True, 1, treated=True), END
    assert (tracks(*actions), play.status("Ila", *actions).outlook) == ([[1], [2], [2]], "hurt")


def test_m13_a_failure_is_death_and_erases_nothing():
    actions = marked([1, 5], [2]), DOWNTIME, recover(False, treated=True)
    assert (tracks(*actions), play.status("Ila", *actions).dead) == ([[1, 5], [2]], True)
