import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import DYING, play, pools, table

BATTERED = do("set", "Vex", wounds=7, shock=5, wrath=1)


@pytest.mark.parametrize(("healed", "left"), [(0, 13), (1, 8), (5, 8), (6, 7), (20, 0)])
def test_w15_any_healing_brings_wounds_back_to_the_maximum(healed, left):
    vex = play.status("Vex", do("hit", "Vex", mortal=13), do("heal", "Vex", wounds=healed))
    assert (vex.wounds, vex.dying, vex.conditions) == (left, healed == 0, ["prone"])


def test_w15_shock_recovers_the_same_way_and_does_not_end_dying():
    vex = play.status("Vex", do("set", "Vex", wounds=9, shock=9), do("heal", "Vex", shock=1))
    assert (pools(vex), vex.exhausted, vex.dying) == ((9, 5), False, True)


def test_w16_one_wrath_restores_rank_plus_tier_shock():
    doc = table(Doc={"rank": 3}).status(
        "Doc", do("set", "Doc", shock=5), do("recover_shock", "Doc")
    )
    assert (doc.shock, doc.wrath) == (1, 1)


def test_w16_it_needs_wrath_and_a_tier():
    play.refuses("W16", BATTERED, do("recover_shock", "Vex"), do("recover_shock", "Vex"))
    play.rejects("Ork has no tier", do("recover_shock", "Ork"))


def test_w16_wrath_can_be_awarded_and_spent_but_not_overspent():
    assert (
        play.status("Vex", do("wrath", "Vex", change=2), do("wrath", "Vex", change=-4)).wrath == 0
    )
    play.refuses("W16", do("wrath", "Vex", change=-3))


def test_w17_a_regroup_restores_the_size_of_the_pool_and_no_shock():
    regroup = do("regroup", "Vex", {"medicae": "6 4 1 1 1"}, by="Doc")
    assert pools(play.status("Vex", BATTERED, regroup)) == (2, 5)
    assert pools(play.status("Vex", BATTERED, regroup, regroup_roll=True)) == (4, 5)


def test_w17_a_roll_of_no_icons_does_not_end_dying():
    regroup = do("regroup", "Vex", {"medicae": "1 2 3 1 2"}, by="Doc")
    assert play.status("Vex", DYING, regroup, regroup_roll=True).dying


def test_w17_the_medic_needs_a_pool_and_must_not_be_dying():
    play.refuses("W17", do("regroup", "Doc", by="Vex"))
    play.refuses("W17", do("set", "Doc", wounds=6), do("regroup", "Vex", by="Doc"))


@pytest.mark.parametrize(
    ("plain", "left"), [("4 1 1 1", 7), ("4 4 1 1", 6), ("6 6 1 1", 5), ("6 6 6 1", 4)]
)
def test_w18_a_success_at_dn_3_restores_1_wound_and_1_for_each_shift(plain, left):
    aid = do("medicae", "Vex", {"pool": plain, "wrath": 4}, by="Doc")
    assert play.status("Vex", BATTERED, aid).wounds == left


@pytest.mark.parametrize(("plain", "left"), [("4 4 4 1", 2), ("4 4 4 4", 1)])
def test_w18_a_wounded_medic_treats_themselves_at_dn_5(plain, left):
    aid = do("medicae", "Doc", {"pool": plain, "wrath": 4}, by="Doc")
    assert play.status("Doc", do("set", "Doc", wounds=2), aid).wounds == left


def test_w18_a_dying_medic_is_healed_and_then_pays_for_a_complication():
    aid = do("medicae", "Doc", {"pool": "6 6 4 1", "wrath": 1, "traumatic_injury": 3}, by="Doc")
    doc = play.status("Doc", do("set", "Doc", wounds=8), aid)
    assert (doc.wounds, doc.traumatic_injuries) == (5, ["foot"])


def test_w18_the_medic_needs_a_pool():
    play.refuses("W18", do("medicae", "Doc", by="Vex"))


def test_w19_a_respite_resets_those_named_and_nobody_else():
    tired = BATTERED, do("set", "Doc", wounds=1, wrath=5), do("set", "Ork", wounds=2)
    after = play(*tired, do("respite", ["Vex", "Doc"])).characters
    assert [(*pools(after[name]), after[name].wrath) for name in ("Vex", "Doc")] == [(0, 0, 2)] * 2
    assert after["Ork"].wounds == 2


def test_w19_naming_the_dying_is_refused():
    play.refuses("W19", DYING, do("respite", ["Doc", "Vex"]))


def test_w19_a_respite_for_all_passes_over_the_dying_and_the_dead():
    actions = DYING, do("set", "Doc", wounds=1), do("hit", "Ork", mortal=7), do("respite")
    after = play(*actions).characters
    assert [after[name].wounds for name in ("Vex", "Doc", "Ork")] == [9, 0, 7]
    assert "Vex is Dying, and is passed over" in play.told(*actions)


def test_w20_a_new_session_resets_even_the_dying_but_not_the_dead():
    fight = do("hit", "Vex", mortal=9, shock=7), do("hit", "Ork", mortal=7)
    report = play(*fight, do("wrath", "Vex", change=3), do("glory", change=2), do("new_session"))
    vex = report.characters["Vex"]
    assert (pools(vex), vex.wrath, vex.outlook, vex.conditions) == ((0, 0), 2, "well", [])
    assert (report.characters["Ork"].dead, report.table) == (True, {"glory": 0, "ruin": 2})


def afflicted(who, *conditions):
    return [do("condition", who, add=condition) for condition in conditions]


def test_w21_fire_and_bleeding_deal_mortal_wounds_each_turn():
    turn = do("turn", "Vex", {"fire": 2}), do("end_turn", "Vex")
    assert play.status("Vex", *afflicted("Vex", "on_fire", "bleeding"), *turn, *turn).wounds == 6


def test_w21_fire_and_bleeding_are_separate_hits():
    turn = do("turn", "Vex", {"fire": 3}), do("end_turn", "Vex", {"traumatic_injury": 5})
    vex = play.status("Vex", BATTERED, *afflicted("Vex", "bleeding", "on_fire"), *turn)
    assert (vex.wounds, vex.traumatic_injuries) == (10, ["torso"])


def test_w21_one_whom_the_fire_kills_does_not_bleed():
    hurt, turn = do("set", "Ork", wounds=6), do("turn", "Ork", {"fire": 1})
    assert play.status("Ork", hurt, *afflicted("Ork", "bleeding", "on_fire"), turn).wounds == 7


def test_w21_only_brief_conditions_lapse_and_the_rest_are_listed_in_order():
    every = [
        "vulnerable",
        "staggered",
        "restrained",
        "prone",
        "on_fire",
        "hindered",
        "exhausted",
        "bleeding",
    ]
    assert play.status("Vex", *afflicted("Vex", *every)).conditions == sorted(every)
    lasting = ["bleeding", "exhausted", "on_fire", "prone", "restrained"]
    assert (
        play.status("Vex", *afflicted("Vex", *every), do("end_turn", "Vex")).conditions == lasting
    )


def test_w21_reminders_change_no_number():
    reminders = afflicted("Vex", "staggered", "pinned")
    numbers = {"conditions": [], "ratings": {}, "effects": ["Acts freely"]}
    assert play.status("Vex", *reminders).model_copy(update=numbers) == play.status("Vex")


def test_w21_exhausted_holds_until_it_is_taken_off():
    tired = *afflicted("Vex", "exhausted"), do("end_turn", "Vex")
    assert play.status("Vex", *tired).exhausted
    assert not play.status("Vex", *tired, do("condition", "Vex", remove="Exhausted")).exhausted


def test_w21_the_dying_cannot_get_up_until_healed():
    fall, stand = do("hit", "Vex", mortal=9), do("condition", "Vex", remove="prone")
    play.refuses("W21", fall, stand)
    assert play.status("Vex", fall, do("heal", "Vex", wounds=1), stand).conditions == []


def test_w21_only_the_eight_conditions_exist():
    play.rejects("add: unknown value 'bleding'.*bleeding", do("condition", "Vex", add="bleding"))


def test_t1_numbers_past_a_limit_count_and_the_dying_fall_but_roll_no_injury():
    vex = play.status("Vex", do("set", "Vex", wounds=9, shock=6))
    assert (vex.dying, vex.exhausted) == (True, True)
    assert (vex.conditions, vex.memorable_injuries) == (["prone"], [])


def test_w9_someone_whom_an_edit_leaves_dying_is_prone(campaign):
    campaign.play(do("set", "Vex", wounds=8))
    campaign.edit("Vex", {"toughness": 3})
    assert campaign.status().characters["Vex"].conditions == ["prone"]


@pytest.mark.parametrize(
    ("who", "fields"),
    [
        ("Ork", {"wounds": 7}),
        ("Grots", {"mob": 0}),
        ("Doc", {"traumatic_injuries": ["arm", "arm", "eye"]}),
    ],
)
def test_t1_numbers_past_a_fatal_limit_kill_whatever_dead_says(who, fields):
    assert play.status(who, do("set", who, **fields)).dead
    assert play.status(who, do("set", who, dead=False, **fields)).dead


def test_t1_the_dead_come_back_only_when_dead_is_given():
    slain, mended = do("hit", "Ork", mortal=7), do("set", "Ork", wounds=2)
    assert play.status("Ork", slain, mended).dead
    assert "stays dead" in play.told(slain, mended)
    assert play.status("Ork", slain, mended | {"dead": False}).outlook == "hurt"


def test_t1_only_a_mob_has_members():
    play.rejects("mob: Vex is not a mob", do("set", "Vex", mob=3))
