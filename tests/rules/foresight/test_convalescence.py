import pytest

import woundbook
from tests.helpers import do
from tests.rules.foresight.table import amy, play

MINUTE, DAY = 60, 86_400
INTERVALS = {1: DAY, 2: 5 * DAY, 3: 20 * DAY, 4: DAY, 5: 30 * MINUTE, 6: 5 * MINUTE, 7: MINUTE}


def wait(time, *faces, **fields):
    return do("wait", answers={"convalescence": list(faces)}, time=time, **fields)


def after_one_roll(level, face):
    """With no penalty the chance is 60: QR3 up to 30, and QR4 up to 60."""
    patient = amy(level=level, convalescence_penalty=0)
    return play.status("Amy", patient, wait(f"{INTERVALS[level]} s", face))


@pytest.mark.parametrize(("level", "seconds"), [(0, None), *INTERVALS.items(), (8, None)])
def test_f10_each_level_has_its_interval(level, seconds):
    assert play.status("Amy", amy(level=level)).next_roll_seconds == seconds


@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize(("face", "change"), [(1, -1), (60, -1), (61, 0), (70, 1)])
def test_f10_up_to_level_4_a_success_heals_and_only_qr10_worsens(level, face, change):
    status = after_one_roll(level, face)
    assert (status.level, status.conscious) == (level + change, True)
    assert status.next_roll_seconds == INTERVALS.get(level + change)


@pytest.mark.parametrize("level", [5, 6, 7])
@pytest.mark.parametrize(("face", "change"), [(30, -1), (31, 0), (60, 0), (61, 1), (70, 1)])
def test_f10_from_level_5_qr4_only_holds_and_any_failure_worsens(level, face, change):
    status = after_one_roll(level, face)
    assert (status.level, status.next_roll_seconds) == (
        level + change,
        INTERVALS.get(level + change),
    )


@pytest.mark.parametrize(("face", "conscious"), [(61, True), (70, False)])
def test_f10_qr10_from_level_5_also_knocks_out(face, conscious):
    actions = amy(level=5), wait("30 min", face), do("care", "Amy", levels=1)
    assert play.status("Amy", *actions).conscious is conscious


def test_f10_the_countdown_restarts_only_when_the_level_changes():
    begun = amy(level=2), wait("2 days")
    graze, cut = (do("wound", "Amy", levels=levels, pain=False) for levels in (0, 1))
    assert (
        play.status("Amy", *begun, graze, do("care", "Amy", penalty=1)).next_roll_seconds == 3 * DAY
    )
    assert play.status("Amy", *begun, cut).next_roll_seconds == 20 * DAY
    assert play.status("Amy", *begun, do("care", "Amy", levels=1)).next_roll_seconds == DAY


@pytest.mark.parametrize(("face", "level"), [(24, 0), (25, 1)])
def test_f11_the_worst_level_is_the_only_modifier(face, level):
    worn = amy(level=3, exhaustion={"fatigue": 3}), do("care", "Amy", levels=2)
    assert play.status("Amy", *worn, wait("1 day", face)).level == level


@pytest.mark.parametrize(
    ("care", "level", "penalty"),
    [
        ({"penalty": 3}, 4, 1),
        ({"levels": 3}, 1, 4),
        ({"penalty": 9, "levels": 1}, 3, 0),
        ({"levels": 9}, 0, 0),
    ],
)
def test_f11_care_lowers_the_penalty_and_the_level_as_far_as_0(care, level, penalty):
    status = play.status("Amy", amy(level=4), do("care", "Amy", **care))
    assert (status.level, status.convalescence_penalty) == (level, penalty)


@pytest.mark.parametrize(("before", "after"), [(0, 3), (5, 5)])
def test_f11_a_rise_lifts_the_penalty_to_at_least_the_new_level(before, after):
    actions = amy(level=2, convalescence_penalty=before), do("wound", "Amy", levels=1, pain=False)
    assert play.status("Amy", *actions).convalescence_penalty == after


@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("45s", 45),
        ("30 min", 1_800),
        ("1h 30m", 5_400),
        ("1.5 Hours", 5_400),
        ("2 days and 3 hours", 183_600),
        ("2 weeks", 1_209_600),
    ],
)
def test_f17_a_wait_moves_the_clock(time, seconds):
    report = play(wait("1 s"), wait(time))
    assert (report.log[-1].result, report.table) == (
        {"seconds": seconds},
        {"elapsed_seconds": 1 + seconds},
    )


@pytest.mark.parametrize("time", ["90", "1:30", "-5 min", "3 moons", "1,000 days"])
def test_f17_every_number_needs_its_unit(time):
    play.rejects("time: .* should be like", wait(time))


def test_f17_rolls_come_as_they_fall_due_and_then_in_seating_order():
    # Ben's first roll is on day 1. On day 5 Amy's comes before his fifth.
    hurt = do("set", "Ben", level=1), amy(level=2)
    after = play(*hurt, wait("5 days", 99, 99, 99, 99, 1, 99)).characters
    assert (after["Amy"].level, after["Ben"].level) == (1, 1)


def test_f17_a_minute_clears_pain():
    assert play.status("Amy", amy(pain="stunned"), wait("59 s")).pain == "stunned"
    assert play.status("Amy", amy(pain="stunned"), wait("1 min")).pain == "none"


def test_f17_it_stops_when_someone_sinks_once_all_rolls_then_due_are_made():
    report = play(amy(level=4), do("set", "Ben", level=1), wait("9 days", 90, 1))
    assert (report.log[-1].result, report.table) == ({"seconds": DAY}, {"elapsed_seconds": DAY})
    assert (report.characters["Amy"].level, report.characters["Ben"].level) == (5, 0)


def test_f17_it_does_not_stop_for_a_lesser_relapse_a_rally_or_a_death():
    assert play.result(amy(level=1), wait("2 days", 90)) == {"seconds": 2 * DAY}
    assert play.result(amy(level=6), wait("6 min", 1)) == {"seconds": 360}
    assert play.result(amy(level=7), wait("1 hour", 99)) == {"seconds": 3_600}


def test_f17_keep_going_waits_it_out():
    report = play(amy(level=5), wait("1 hour", 99, 99, 99, keep_going=True))
    assert (report.characters["Amy"].dead, report.log[-1].result) == (True, {"seconds": 3_600})


def test_f17_it_does_not_stop_for_an_npc():
    scenario = play.scenario(amy(level=5), wait("1 hour", 99, 99, 99))
    assert woundbook.run(scenario).characters["Amy"].level == 6
    assert woundbook.run(scenario | {"npcs": ["Amy"]}).characters["Amy"].level == 8


def test_f17_the_attribute_can_be_picked_for_its_rolls():
    assert play.status("Amy", amy(level=1), wait("1 day", 41)).level == 0
    assert play.status("Amy", amy(level=1), wait("1 day", 41, attribute="endurance")).level == 1


def test_t1_a_new_level_moves_the_penalty_and_a_given_penalty_overrides():
    assert play.status("Amy", amy(level=4), amy(level=2)).convalescence_penalty == 4
    assert play.status("Amy", amy(level=4), amy(level=0)).convalescence_penalty == 0
    assert play.status("Amy", amy(level=4, convalescence_penalty=1)).convalescence_penalty == 1


def test_t1_a_lower_level_brings_back_the_dead():
    status = play.status("Amy", amy(level=8), amy(level=3))
    assert (status.dead, status.conscious, status.next_roll_seconds) == (False, True, 20 * DAY)
