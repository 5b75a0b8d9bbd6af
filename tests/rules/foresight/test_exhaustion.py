import pytest

from tests.helpers import do
from tests.rules.foresight.table import amy, play


def tired(**tracks):
    return amy(exhaustion=tracks)


def gather(face, **fields):
    return do("gather", "Amy", {"gather": face}, track="mana", score=10) | fields


@pytest.mark.parametrize(
    ("state", "modifiers"),
    [
        ({"exhaustion": {"fatigue": 2}}, {"fatigue": -2, "other": -1}),
        ({"exhaustion": {"mana": 3}}, {"fatigue": -2, "other": -2, "mana": -3}),
        (
            {"exhaustion": {"mana": 1, "piety": 1, "luck": 0}},
            {"fatigue": -1, "other": -1, "mana": -2, "piety": -2},
        ),
        (
            {"exhaustion": {"fatigue": 1}, "level": 2, "pain": "shaken"},
            {"fatigue": -5, "other": -5},
        ),
    ],
)
def test_f12_a_track_counts_whole_for_its_own_tasks_and_half_for_others(state, modifiers):
    assert play.status("Amy", amy(**state)).modifiers == modifiers


def test_f12_a_track_has_any_name_but_other():
    status = play.status("Amy", amy(exhaustion={"Blood magic": 1}), gather(50, track="BLOOD MAGIC"))
    assert status.exhaustion == {"blood magic": 2}
    play.rejects("track: .*any name but other", gather(1, track="Other"))


def test_f12_the_log_says_what_the_modifier_is_made_of():
    worn = amy(level=1, pain="shaken", exhaustion={"fatigue": 1, "mana": 3})
    expected = "Amy is at -6, from level 1, Shaken 2, fatigue 1 and half of mana 3"
    assert expected in play.told(worn, do("exert", "Amy"))


@pytest.mark.parametrize(("face", "qr", "fatigue"), [(24, 4, 2), (25, 7, 3), (30, 10, 3)])
def test_f13_a_failed_exertion_adds_one_fatigue(face, qr, fatigue):
    report = play(tired(fatigue=2), do("exert", "Amy", {"exertion": face}, modifier=-1))
    assert report.log[-1].result == {"success_chance": 24, "qr": qr, "success": qr == 4}
    assert report.characters["Amy"].exhaustion == {"fatigue": fatigue}


@pytest.mark.parametrize(
    ("face", "qr", "power", "tracks"),
    [
        (25, 3, True, {}),
        (26, 4, True, {"mana": 1}),
        (51, 7, True, {"mana": 1}),
        (60, 10, False, {"mana": 1}),
    ],
)
def test_f14_a_poor_gather_tires_and_only_qr10_fizzles(face, qr, power, tracks):
    report = play(gather(face))
    assert report.log[-1].result == {
        "success_chance": 50,
        "qr": qr,
        "success": qr < 7,
        "power": power,
    }
    assert report.characters["Amy"].exhaustion == tracks


def test_f14_pushing_gives_4_and_costs_a_level_after_the_roll():
    report = play(tired(mana=2), gather(1, push=True, modifier=-1))
    assert report.log[-1].result["success_chance"] == 10 * (5 - 2 + 4 - 1)
    assert report.characters["Amy"].exhaustion == {"mana": 3}


@pytest.mark.parametrize(("face", "level"), [(12, 0), (13, 1)])
def test_f15_reaching_4_calls_for_strain_and_a_failure_wounds_without_pain(face, level):
    exert = do("exert", "Amy", {"exertion": 99, "strain": face, "pain": 99})
    status = play.status("Amy", tired(fatigue=3), exert)
    assert (status.level, status.pain, status.convalescence_penalty) == (level, "none", level)
    assert play.status("Amy", tired(fatigue=2), exert).level == 0


def test_f15_each_level_of_a_pushed_gather_has_its_own_strain_roll():
    # On toughness and not the score: 12 at mana 4, then 3 at mana 5 with a wound.
    answers = {"gather": 99, "strain": [13, 3]}
    status = play.status("Amy", tired(mana=3), gather(99, push=True, answers=answers))
    assert (status.level, status.exhaustion) == (1, {"mana": 5})


def test_f15_the_gm_can_call_for_strain_from_4_on():
    strain = do("strain", "Amy", {"strain": 99})
    status = play.status("Amy", tired(fatigue=4), strain)
    assert (status.level, status.exhaustion) == (1, {"fatigue": 4})
    assert play.status("Amy", amy(level=7, exhaustion={"mana": 4}), strain | {"track": "mana"}).dead
    play.refuses("F15", tired(fatigue=3), strain)
    play.refuses("F15", tired(fatigue=3, mana=4), strain | {"track": "fatigue"})
    assert play.status("Amy", tired(fatigue=3, mana=4), strain).level == 1


RESTS = ["breather", "break", "sleep", "coma", "intervention"]


@pytest.mark.parametrize(("depth", "needed"), [(1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (9, 4)])
def test_f16_a_long_enough_rest_clears_one_level(depth, needed):
    for length, kind in enumerate(RESTS):
        report = play(tired(fatigue=depth), do("rest", "Amy", kind=kind))
        left = report.characters["Amy"].exhaustion.get("fatigue", 0)
        assert (left, report.table) == (depth - (length >= needed), {"elapsed_seconds": 0})


def test_f16_with_no_track_it_takes_the_deepest_it_can_and_then_the_first_by_name():
    worn, rest = tired(piety=2, mana=2, fatigue=3, chi=1), do("rest", "Amy", kind="break")
    assert play.status("Amy", worn, rest).exhaustion == {
        "piety": 2,
        "mana": 1,
        "fatigue": 3,
        "chi": 1,
    }
    named = play.status("Amy", worn, rest | {"track": "chi"})
    assert named.exhaustion == {"piety": 2, "mana": 2, "fatigue": 3}


def test_f16_too_short_a_rest_says_what_is_needed():
    actions = tired(fatigue=3, mana=1), do("rest", "Amy", kind="break", track="fatigue")
    assert play.status("Amy", *actions).exhaustion == {"fatigue": 3, "mana": 1}
    assert "needs a night's sleep" in play.told(*actions)


def test_t1_given_exhaustion_replaces_every_track_and_calls_for_no_strain():
    status = play.status("Amy", tired(fatigue=2), tired(mana=9))
    assert (status.exhaustion, status.level) == ({"mana": 9}, 0)
