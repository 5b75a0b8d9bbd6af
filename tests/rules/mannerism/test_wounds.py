import pytest

from tests.helpers import Scene, do
from tests.rules.mannerism.table import marked, play, tracks, wound

FULL = [1, 2, 3, 4, 5]
DOOMED = marked([1, 2, 3, 4, 5])
LAST = do("final_conflict", "Ila")


def level(*before, **fields):
    return play.result(*before, do("conflict", "Ila", **fields))["level"]


def test_m1_there_are_five_tracks_unless_the_option_says_otherwise():
    assert play.status("Ila").tracks == [[], [], [], [], []]
    status = play.status("Ila", tracks=2)
    assert (status.tracks, status.shields, status.outlook) == ([[], []], [None, None], "well")


def test_m1_a_track_has_five_boxes_and_a_rating_is_0_to_4():
    play.rejects("tracks: .*at most 5", marked([6]))
    Scene("mannerism", Ila={"skills": {"craft": 5}}).rejects("skills: craft: must be at most 4")
    Scene("mannerism", Ila={"manners": {"force": -1}}).rejects("force: must be at least 0")


def test_m1_ratings_may_be_left_out():
    bare = Scene("mannerism", Ila=None, Oren={"spells": None})
    assert (bare.status("Ila").manners, bare.status("Oren").spells) == ({}, {})


@pytest.mark.parametrize(("margin", "dealt"), [(-2, 0), (0, 0), (1, 1), (4, 4), (9, 4)])
def test_m2_the_level_is_the_margin_up_to_4(margin, dealt):
    report = play(wound(margin))
    assert report.log[-1].result == {"level": dealt}
    assert report.characters["Ila"].tracks[0] == FULL[:dealt]


def test_m2_only_a_superficial_box_raises_the_maximum_to_5():
    assert play.result(marked([], [1]), wound(9)) == {"level": 5}
    assert play.result(marked([2, 3]), wound(9)) == {"level": 4}
    assert play.status("Ila", marked([1], [1])).injury_maximum == 5


def test_m2_a_limit_deals_less_but_never_more():
    assert [level(winner=3, limit=limit) for limit in (0, 2, 9)] == [0, 2, 3]
    assert level(beats=True, limit=1) == 1


@pytest.mark.parametrize("kind", ["confrontation", "test"])
def test_m3_on_numbers_the_margin_is_the_difference(kind):
    assert level(winner=7, loser=4, kind=kind) == 3
    assert level(winner=1, loser=-1, kind=kind) == 2
    assert level(winner=4, loser=7, kind=kind) == 0


def test_m3_x_beats_y_deals_the_injury_maximum_whatever_the_totals():
    assert level(beats=True, winner=1, loser=6) == 4
    assert level(marked([1]), beats=True) == 5


@pytest.mark.parametrize(("winner", "loser", "dealt"), [(0, 0, 2), (2, 3, 1), (1, 5, 0), (9, 1, 4)])
def test_m4_x_beats_y_is_plus_2_in_a_test_or_for_a_winner_with_a_minor_box(winner, loser, dealt):
    totals = {"beats": True, "winner": winner, "loser": loser}
    assert level(kind="test", **totals) == dealt
    assert level(marked([2], [2], who="Oren"), by="Oren", **totals) == dealt
    assert level(marked([2], who="Oren"), by="Oren", kind="test", **totals) == dealt


def test_m4_no_other_wound_weakens_a_win():
    assert level(marked([1, 3], who="Oren"), by="Oren", beats=True) == 4
    assert level(marked([2]), by="Oren", beats=True) == 4
    assert level(marked([2], who="Oren"), by="Oren", winner=3) == 3


def test_m5_the_chosen_track_fills_from_the_top_gaps_first():
    assert tracks(marked([], [2, 4]), wound(2, 2)) == [[], [1, 2, 3, 4]]


def test_m5_what_does_not_fit_is_lost():
    actions = marked([1, 2, 3]), wound(4, 1)
    assert tracks(*actions) == [FULL]
    assert "no room for the other 2" in play.told(*actions)


def test_m5_a_full_track_is_not_offered_and_with_all_full_the_wound_is_lost():
    play.rejects("track: '1' is not on offer", marked(FULL, who="Oren"), wound(1, 1, "Oren"))
    full = marked(FULL, FULL, who="Oren"), wound(3, who="Oren")
    assert play.status("Oren", *full, tracks=2).tracks == [FULL, FULL]
    assert play.result(*full, tracks=2) == {"level": 3}


def test_m5_the_only_track_with_room_is_taken_without_asking():
    actions = marked(FULL, who="Oren"), wound(1, 1, "Oren")
    assert play.status("Oren", *actions, tracks=2).tracks == [FULL, [1]]


@pytest.mark.parametrize(
    ("before", "size", "after"),
    [
        ([[], [], []], 2, [[1, 2], [], []]),
        ([[1], [], []], 1, [[1], [1], []]),
        ([[1, 2], [1], [1]], 1, [[1, 2], [1, 2], [1]]),
        ([[1], [2, 3], [1]], 1, [[1], [1, 2, 3], [1]]),
        ([[1, 2, 3], [1, 2, 3, 4], [1, 2, 3]], 1, [[1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3]]),
    ],
)
def test_m5_the_default_track_leaves_the_least_harm(before, size, after):
    actions = marked(*before, who="Oren"), wound(size, who="Oren")
    assert play.status("Oren", *actions, tracks=3).tracks == after


def test_m5_the_default_prefers_a_mortal_box_to_death():
    assert tracks(marked([1, 2, 3], [1, 2, 3, 4]), wound(1), tracks=2) == [[1, 2, 3], FULL]


def test_m6_every_marked_box_counts_and_no_empty_one():
    status = play.status("Ila", marked([3], [3], [4]))
    assert (status.skills["social"], status.manners["speed"], status.injury_maximum) == (0, 2, 4)
    status = play.status("Ila", marked([5]))
    assert (status.skills["social"], status.manners["speed"]) == (2, 3)


def test_m7_each_serious_box_lowers_skills_and_spells():
    status = play.status("Ila", marked([3], [3]))
    assert (status.skills, status.spells) == (
        {"craft": -2, "social": 0},
        {"illusion": 2, "ward": -1},
    )
    assert (status.unusable, status.manners) == (["craft", "ward"], {"force": 0, "speed": 3})


def test_m8_each_traumatic_box_lowers_manners_except_in_magic():
    status = play.status("Ila", marked([4]))
    assert (status.manners, status.unusable) == ({"force": -1, "speed": 2}, ["force"])
    assert (status.magic_manners, status.outlook) == ({"force": 0, "speed": 3}, "hurt")


def test_m8_a_manner_at_minus_2_kills_even_a_caster_or_in_a_final_conflict():
    assert play.status("Ila", marked([4]), wound(4, 2)).dead
    assert play.status("Ila", DOOMED, LAST, wound(4, 2)).dead


def test_m9_a_final_conflict_lifts_the_penalties():
    before, during = play.status("Ila", DOOMED), play.status("Ila", DOOMED, LAST)
    assert (before.mortal, before.final_conflict, before.unusable) == (
        True,
        False,
        ["craft", "force"],
    )
    assert (during.final_conflict, during.unusable, during.outlook) == (True, [], "dying")
    assert (during.manners["force"], during.skills["social"], during.spells["illusion"]) == (
        0,
        2,
        4,
    )


def test_m9_it_needs_a_mortal_box_and_is_declared_once():
    play.refuses("M9", marked([1, 2, 3, 4]), LAST)
    play.refuses("M9", DOOMED, LAST, LAST)


def test_m9_a_doomed_winner_is_free_of_the_minor_effect_and_then_dies():
    report = play(DOOMED, do("conflict", "Oren", by="Ila", beats=True))
    ila = report.characters["Ila"]
    assert (report.log[-1].result, ila.final_conflict, ila.dead) == ({"level": 4}, True, True)


def test_m9_a_doomed_loser_dies_even_if_unhurt():
    assert play.status("Ila", DOOMED, do("conflict", "Ila", winner=0)).dead


def test_m9_neither_the_conflict_that_marks_the_box_nor_a_plain_wound_is_the_last():
    actions = marked([1]), do("conflict", "Ila", beats=True), wound(1)
    status = play.status("Ila", *actions)
    assert (status.outlook, status.final_conflict) == ("dying", False)


def test_m9_the_end_of_the_scene_kills_those_with_a_mortal_box():
    after = play(DOOMED, marked([1, 2, 3, 4], who="Oren"), do("end_scene")).characters
    assert (after["Ila"].outlook, after["Oren"].outlook) == ("dead", "hurt")


def test_m10_an_upgrade_marks_only_the_mortal_box_of_the_deepest_or_the_named_track():
    hurt = marked([1, 2], [3], [1, 3])
    assert tracks(hurt, do("upgrade", "Ila")) == [[1, 2], [3, 5], [1, 3]]
    assert tracks(hurt, do("upgrade", "Ila", track=1)) == [[1, 2, 5], [3], [1, 3]]


def test_m10_it_needs_a_wounded_track_and_no_mortal_box():
    play.refuses("M10", do("upgrade", "Ila"))
    play.refuses("M10", marked([1]), do("upgrade", "Ila", track=2))
    play.refuses("M10", marked([1], [5]), do("upgrade", "Ila", track=1))
    play.rejects("track: must be at most 5", marked([1]), do("upgrade", "Ila", track=6))


def test_t1_tracks_that_are_left_out_are_emptied_and_a_final_conflict_lapses():
    status = play.status("Ila", marked([1], [5]), LAST, marked([2, 1]))
    assert (status.tracks, status.final_conflict) == ([[1, 2], [], [], [], []], False)
    play.rejects("tracks: a character has 1, not 2", marked([1], [1]), tracks=1)


def test_t1_boxes_can_kill_and_the_dead_come_back_only_when_dead_is_given():
    fatal = marked([4], [4])
    assert play.status("Ila", fatal).dead
    assert play.status("Ila", fatal, marked([4])).dead
    assert play.status("Ila", fatal, marked([4]) | {"dead": False}).outlook == "hurt"
