import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import DYING, NO, play, pools, table


def test_w1_a_heros_numbers_come_from_the_attributes():
    vex = play.status("Vex")
    assert (vex.resilience, vex.max_wounds, vex.max_shock, vex.defence) == (8, 8, 5, 3)
    assert (vex.wrath, vex.outlook, vex.mob) == (2, "well", None)


def test_w1_a_printed_total_replaces_its_formula():
    totals = {"resilience": 12, "max_wounds": 3, "max_shock": "none", "defence": 7}
    vex = table(Vex=totals).status("Vex")
    assert (vex.resilience, vex.max_wounds, vex.max_shock, vex.defence) == (12, 3, None, 7)
    hit = do("hit", "Vex", {"determination": "4"}, damage=10)
    assert pools(table(Vex={"determination": 1}).status("Vex", hit)) == (1, 1)


def test_w1_defence_is_at_least_1_and_unknown_without_initiative():
    assert table(Vex={"initiative": 1}).status("Vex").defence == 1
    assert play.status("Doc").defence is None


@pytest.mark.parametrize(
    ("sheet", "missing"),
    [
        ({"toughness": 3, "willpower": 3}, "tier"),
        ({"resilience": 5, "max_wounds": 5, "max_shock": 5}, "tier"),
        ({"tier": 1, "willpower": 3}, "toughness"),
        ({"tier": 1, "toughness": 3}, "willpower"),
        ({"kind": "threat", "toughness": 3, "max_shock": 2}, "tier"),
    ],
)
def test_w1_a_sheet_must_give_resilience_and_both_maxima(sheet, missing):
    table(New=sheet).rejects(f"'New': {missing} is required")


@pytest.mark.parametrize(
    ("brutal", "icons"), [(False, [0, 0, 0, 1, 1, 2]), (True, [0, 0, 1, 1, 2, 2])]
)
def test_w2_each_face_scores_its_icons(brutal, icons):
    hits = [do("hit", "Ork", {"ed": face}, damage=8, ed=1, brutal=brutal) for face in range(1, 7)]
    assert [play.status("Ork", hit).wounds - 1 for hit in hits] == icons


def test_w2_brutal_does_not_help_the_test_to_hit():
    attack = do("attack", "Ork", {"pool": "3 3", "wrath": 3}, pool=3, damage=9, brutal=True)
    assert play.result(attack)["success"] is False


@pytest.mark.parametrize(("damage", "harm"), [(7, (0, 0)), (8, (0, 1)), (9, (1, 0)), (12, (4, 0))])
def test_w3_damage_is_compared_with_resilience(damage, harm):
    assert pools(play.status("Vex", do("hit", "Vex", NO, damage=damage))) == harm


def test_w3_icons_and_melee_strength_join_the_damage():
    hit = do("hit", "Vex", NO | {"ed": "6 4 1"}, by="Ork", damage=4, ed=3, melee=True)
    assert play.status("Vex", hit).wounds == 4 + 3 + 5 - 8


def test_w3_melee_needs_a_striker_with_strength():
    play.rejects("say who strikes", do("hit", "Vex", damage=4, melee=True))
    play.rejects("Doc has no strength", do("hit", "Vex", by="Doc", damage=4, melee=True))


@pytest.mark.parametrize("ap", [2, -2])
def test_w3_ap_counts_with_either_sign_unless_the_target_is_invulnerable(ap):
    hit = do("hit", "Ork", damage=8, ap=ap)
    assert play.status("Ork", hit).wounds == 3
    assert table(Ork={"invulnerable": True}).status("Ork", hit).wounds == 1


def test_w3_ap_cannot_take_resilience_below_zero():
    assert play.status("Doc", do("hit", "Doc", NO, damage=3, ap=9)).wounds == 3


def test_w3_the_minimum_stops_ap_but_never_raises_resilience():
    hit = do("hit", "Doc", NO, damage=5, ap=9)
    assert play.status("Doc", hit, minimum_resilience=1).wounds == 4
    assert play.status("Doc", hit, minimum_resilience=6).wounds == 1


def test_w3_a_hit_without_damage_cannot_tie_with_no_resilience():
    assert pools(play.status("Doc", do("hit", "Doc", ap=9, ed=2))) == (0, 0)
    assert pools(play.status("Doc", do("hit", "Doc", ap=9, damage=0))) == (0, 1)


def test_w3_one_roll_of_extra_dice_serves_targets_taken_in_the_order_named():
    answers = {"ed": ["6", "1"], "determination": ["4 1 1", "6 1 1 1"]}
    after = play(do("hit", ["Doc", "Vex"], answers, damage=8, ed=1)).characters
    assert (pools(after["Doc"]), pools(after["Vex"])) == ((5, 1), (0, 2))


def test_w3_a_die_of_extra_dice_is_rolled_first():
    hit = do("hit", "Ork", {"ed_count": 2, "ed": "6 6"}, damage=7, ed="1d3")
    assert play.status("Ork", hit).wounds == 4
    play.rejects("ed_count: a d3 has no face", hit | {"answers": {"ed_count": 4}})


def test_w4_mortal_wounds_and_shock_skip_resilience():
    assert pools(play.status("Vex", do("hit", "Vex", damage=1, mortal=2, shock=3))) == (2, 3)


def test_w4_shock_joins_that_of_a_tie():
    assert pools(play.status("Vex", do("hit", "Vex", damage=8, shock=3))) == (0, 4)


def test_w6_more_than_twice_max_wounds_kills_before_determination():
    assert play.status("Vex", do("hit", "Vex", NO, damage=24)).outlook == "dying"
    vex = play.status("Vex", do("hit", "Vex", {"determination": "6 6 6 6"}, damage=25, shock=2))
    assert (vex.dead, vex.dying, pools(vex)) == (True, False, (0, 0))
    assert vex.conditions == vex.memorable_injuries == []


def test_w6_mortal_wounds_count_and_shock_does_not():
    assert play.status("Vex", do("hit", "Vex", damage=18, mortal=7)).dead
    exhausted = do("set", "Vex", shock=6)
    assert play.status("Vex", exhausted, do("hit", "Vex", mortal=16, shock=5)).outlook == "dying"


def test_w6_the_dying_can_be_annihilated():
    vex = play.status("Vex", DYING, do("hit", "Vex", mortal=17))
    assert (vex.dead, vex.traumatic_injuries) == (True, [])


def test_w6_the_damage_reading_lets_a_stopped_shot_kill():
    tank, hit = table(Vex={"armour": 20}), do("hit", "Vex", damage=17)
    assert tank.status("Vex", hit).outlook == "well"
    assert tank.status("Vex", hit, annihilation="damage").dead
    assert tank.status("Vex", hit | {"damage": 16}, annihilation="damage").outlook == "well"
    assert tank.status("Vex", hit | {"damage": 16, "mortal": 1}, annihilation="damage").dead


def test_w6_the_damage_reading_counts_damage_instead_of_a_criticals_wound():
    tank = table(Vex={"armour": 20})
    hit = do("hit", "Vex", NO | {"critical": "3 1"}, damage=15, critical=True)
    assert tank.status("Vex", hit, annihilation="damage").wounds == 2
    assert tank.status("Vex", hit | {"damage": 16}, annihilation="damage").dead


def test_w6_glory_stays_spent_and_the_criticals_condition_is_not_recorded():
    answers = {"critical": "5 4", "critical_amount": 3, "glory": 2}
    report = play(do("glory", change=3), do("hit", "Vex", answers, damage=19, critical=True))
    vex = report.characters["Vex"]
    assert (vex.dead, vex.conditions, report.table) == (True, [], {"glory": 1, "ruin": 2})


def test_w7_each_icon_turns_a_wound_into_shock_until_none_is_left():
    assert pools(play.status("Vex", do("hit", "Vex", {"determination": "6 5 3 1"}, damage=13))) == (
        2,
        3,
    )
    assert pools(play.status("Vex", do("hit", "Vex", {"determination": "6 6 6 6"}, damage=10))) == (
        0,
        2,
    )


def test_w7_mortal_wounds_convert_only_with_a_power_field():
    hit = do("hit", "Vex", {"determination": "6 6 1 1"}, damage=9, mortal=2)
    shielded = table(Vex={"power_field": True})
    assert pools(play.status("Vex", hit)) == (2, 1)
    assert pools(shielded.status("Vex", hit)) == (0, 3)
    assert pools(shielded.status("Vex", hit | {"damage": None})) == (0, 2)


def test_w7_a_threat_rolls_only_if_asked_to():
    roll = {"determination": "4 4 1"}
    assert pools(play.status("Ork", do("hit", "Ork", roll, damage=10))) == (3, 0)
    asked = roll | {"use_determination": "yes"}
    assert pools(play.status("Ork", do("hit", "Ork", asked, damage=10))) == (1, 2)


def test_w7_it_is_not_offered_to_the_exhausted_or_with_no_dice():
    hit = do("hit", "Vex", {"use_determination": "yes", "determination": "6 6 6 6"}, damage=10)
    assert pools(play.status("Vex", do("set", "Vex", shock=6), hit)) == (2, 6)
    assert pools(table(Vex={"determination": 0}).status("Vex", hit)) == (2, 0)


def test_w7_the_dying_roll_plain_dice_with_no_complication():
    hit = do("hit", "Vex", {"determination": "1 1 1 4"}, damage=9)
    assert play.status("Vex", DYING, hit).traumatic_injuries == []


def test_w8_exhaustion_begins_above_max_shock():
    assert not play.status("Vex", do("hit", "Vex", shock=5)).exhausted
    vex = play.status("Vex", do("hit", "Vex", shock=9))
    assert (vex.exhausted, pools(vex), vex.conditions, vex.outlook) == (True, (0, 9), [], "hurt")


def test_w8_shock_is_mortal_for_one_who_was_already_exhausted():
    actions = do("hit", "Vex", shock=6), do("hit", "Vex", damage=8, shock=2)
    assert pools(play.status("Vex", *actions)) == (3, 6)


def test_w8_one_with_no_max_shock_takes_none_unless_exhausted():
    robot, hit = table(Ork={"max_shock": "none"}), do("hit", "Ork", shock=3)
    assert robot.status("Ork", hit).outlook == "well"
    assert pools(robot.status("Ork", do("condition", "Ork", add="exhausted"), hit)) == (3, 0)


def test_w9_any_wound_is_wounded_and_the_maximum_is_not_dying():
    vex = play.status("Vex", do("hit", "Vex", mortal=8))
    assert (vex.wounded, vex.dn_penalty, vex.dying, vex.outlook) == (True, 1, False, "hurt")


@pytest.mark.parametrize(
    ("face", "injury"), list(enumerate(["scar", "scar", "burn", "jaw", "twitch", "ear"], 1))
)
def test_w9_past_the_maximum_a_hero_falls_with_a_memorable_injury(face, injury):
    vex = play.status("Vex", do("hit", "Vex", {"memorable_injury": face}, mortal=11))
    assert (vex.outlook, vex.wounds, vex.conditions) == ("dying", 11, ["prone"])
    assert (vex.memorable_injuries, vex.traumatic_injuries) == ([injury], [])


def test_w9_past_the_maximum_a_threat_is_dead():
    assert play.status("Ork", do("hit", "Ork", mortal=6)).outlook == "hurt"
    ork = play.status("Ork", do("hit", "Ork", mortal=7))
    assert (ork.dead, ork.dying, ork.conditions, ork.memorable_injuries) == (True, False, [], [])


@pytest.mark.parametrize(
    ("face", "injury"), list(enumerate(["hand", "arm", "foot", "leg", "torso", "eye"], 1))
)
def test_w10_a_hit_on_the_dying_is_one_traumatic_injury_and_no_wounds(face, injury):
    hit = do("hit", "Vex", NO | {"traumatic_injury": face}, damage=12, mortal=3, shock=1)
    vex = play.status("Vex", DYING, hit)
    assert (vex.traumatic_injuries, pools(vex), vex.memorable_injuries) == ([injury], (9, 1), [])


def test_w10_one_more_than_tier_plus_1_is_death():
    hit = do("hit", "Vex", mortal=1)
    assert play.status("Vex", DYING, hit, hit, hit).outlook == "dying"
    assert play.status("Vex", DYING, hit, hit, hit, hit).outlook == "dead"


def test_w10_shock_injures_the_dying_only_once_they_are_exhausted():
    actions = DYING, do("hit", "Vex", shock=6), do("hit", "Vex", {"traumatic_injury": 2}, shock=1)
    assert play.status("Vex", *actions).traumatic_injuries == ["arm"]


def test_w10_traumatic_injuries_outlast_dying_and_a_respite():
    hit = do("hit", "Vex", {"traumatic_injury": 6}, mortal=1)
    vex = play.status("Vex", DYING, hit, do("heal", "Vex", wounds=1), do("respite"))
    assert (vex.traumatic_injuries, vex.wrath_dice, vex.outlook) == (["eye"], 1, "well")


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ({"damage": 3}, 6),
        ({"damage": 4}, 5),
        ({"damage": 50}, 5),
        ({"mortal": 1, "members": 4}, 2),
        ({"shock": 2}, 6),
        ({"shock": 3}, 5),
        ({"damage": 3, "shock": 2}, 5),
        ({"damage": 0, "critical": True}, 5),
        ({"damage": 2, "members": 4}, 6),
    ],
)
def test_w11_a_hit_removes_the_members_that_it_strikes_or_none(fields, left):
    grots = play.status("Grots", do("hit", "Grots", **fields))
    assert (grots.mob, pools(grots), grots.conditions) == (left, (0, 0), [])
    assert grots.outlook == ("well" if left == 6 else "hurt")


def test_w11_a_mob_with_nobody_left_is_dead():
    grots = play.status("Grots", do("hit", "Grots", mortal=1, members=9))
    assert (grots.mob, grots.dead) == (0, True)


def test_w11_a_critical_on_a_mob_has_no_effect_and_takes_no_glory():
    hit = do("hit", "Grots", {"critical": "5 4", "glory": 1}, damage=1, critical=True)
    report = play(do("glory", change=1), hit)
    assert (report.characters["Grots"].conditions, report.table) == ([], {"glory": 1, "ruin": 2})


def test_w11_shock_never_removes_a_member_who_takes_none():
    drones = table(Grots={"max_shock": "none"})
    assert drones.status("Grots", do("hit", "Grots", shock=50)).mob == 6
