import pytest

from tests.helpers import do
from tests.rules.mannerism.table import marked, play, tracks, wound


def wear(piece, quality, track):
    return do("wear", "Ila", piece=piece, quality=quality, track=track)


def move(piece, track):
    return do("move_armour", "Ila", piece=piece, track=track)


def shields(*actions):
    return play.status("Ila", *actions, tracks=3).shields


COAT, HELM = wear("coat", 2, 1), wear("helm", 4, 2)


def test_m14_a_piece_shields_one_box_and_leaves_old_marks():
    assert shields(COAT, HELM) == [2, 4, None]
    assert tracks(marked([1, 2, 3]), COAT) == [[1, 2, 3]]


def test_m14_a_track_takes_one_piece_and_a_name_is_worn_once():
    play.refuses("M14", COAT, wear("helm", 4, 1))
    play.refuses("M14", COAT, wear("Coat", 4, 2))
    assert play.status("Oren", COAT, COAT | {"who": "Oren"}).shields[0] == 2


def test_m14_quality_is_1_to_5_and_the_track_must_exist():
    play.rejects("quality: must be at least 1", wear("rags", 0, 1))
    play.rejects("track: must be at most 5", wear("coat", 1, 6))


@pytest.mark.parametrize(
    ("quality", "before", "level", "after"),
    [
        (2, [], 1, []),
        (2, [], 2, [1]),
        (2, [], 4, [1, 3, 4]),
        (1, [], 3, [2, 3]),
        (5, [], 9, [1, 2, 3]),
        (3, [1], 4, [1, 2, 4, 5]),
        (3, [1], 5, [1, 2, 3, 4, 5]),
        (3, [1, 2, 4, 5], 2, [1, 2, 3, 4, 5]),
        (2, [2], 3, [1, 2, 3]),
    ],
)
def test_m15_armour_takes_off_a_box_and_its_shield_is_marked_last(quality, before, level, after):
    actions = marked(before), wear("coat", quality, 1), wound(level, 1)
    assert play.status("Ila", *actions).tracks[0] == after


def test_m15_it_guards_only_its_own_track_and_leaves_the_level_as_it_was():
    assert tracks(COAT, wound(2, 2)) == [[], [1, 2]]
    assert play.result(COAT, wound(3, 1)) == {"level": 3}


def test_m15_the_default_track_reckons_with_armour():
    assert tracks(wear("coat", 4, 3), wound(3)) == [[], [], [1, 2]]
    # Passing over a shielded Minor box would mark Traumatic, but so would a bare track.
    assert tracks(wear("coat", 2, 2), wound(4)) == [[], [1, 3, 4]]


def test_m16_pieces_move_and_swap_after_a_change_of_dress():
    assert shields(COAT, move("COAT", 3), move("coat", 2)) == [None, 2, None]
    assert shields(COAT, HELM, move("coat", 2)) == [4, 2, None]
    assert shields(COAT, move("coat", 1)) == [2, None, None]
    off = do("take_off", "Ila", piece="helm")
    assert shields(COAT, HELM, do("end_scene"), off, move("coat", 2)) == [None, 2, None]


@pytest.mark.parametrize("event", [wound(1, 1), do("conflict", "Ila", winner=2), do("end_scene")])
def test_m16_a_wound_or_the_end_of_the_scene_fixes_them(event):
    play.refuses("M16", COAT, event, move("coat", 2))


@pytest.mark.parametrize("event", [wound(0), wound(2, who="Oren"), do("downtime")])
def test_m16_nothing_else_fixes_them(event):
    assert shields(COAT, event, move("coat", 2)) == [None, 2, None]


def test_m16_a_piece_must_be_worn_to_be_moved_or_taken_off():
    play.refuses("M16", COAT, move("helm", 2))
    play.refuses("M16", COAT, do("take_off", "Ila", piece="helm"))


def test_m17_the_best_quality_caps_spells_before_serious_boxes_count():
    assert play.status("Ila").spell_maximum == 4
    status = play.status("Ila", COAT, wear("cap", 1, 2), marked([3]))
    assert (status.spell_maximum, status.spells) == (2, {"illusion": 1, "ward": 0})


def test_m17_quality_5_bars_every_spell_even_in_a_final_conflict():
    status = play.status("Ila", wear("plate", 5, 1), marked([5]), do("final_conflict", "Ila"))
    assert (status.spell_maximum, status.unusable) == (-1, ["illusion", "ward"])
