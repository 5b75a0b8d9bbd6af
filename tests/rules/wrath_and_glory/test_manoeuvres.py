"""Ammo, Full Defence, Fear, pinning, tricks, Terror and Frenzy (W45, W46, W48, W51)."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import asks, attack, condition, dice_of, dn_of, skirmish

play = skirmish()
BURST = attack("gun", answers={"pool": "1 1 1 1", "wrath": 2}, full_auto=True)
FAILS = {"pool": 1, "wrath": 2}
PIN = do("pin", "Brute", {"pool": "4 4", "wrath": 2}, by="Ada", weapon="gun")


def supplies(scene, *actions, who="Ada"):
    status = scene.status(who, *actions)
    return status.ammo, status.empty, status.uses


def test_w45_an_empty_weapon_costs_ammo_to_reload():
    assert supplies(play, BURST) == (1, ["gun"], {"bomb": 1})
    assert supplies(play, BURST, attack("gun")) == (0, [], {"bomb": 1})
    play.refuses("W45", BURST, BURST, attack("gun"))


def test_w45_a_threat_reloads_for_nothing():
    burst = BURST | {"who": "Ada", "by": "Brute"}
    assert supplies(play, *[burst] * 5, who="Brute") == (None, ["gun"], {})


def test_w45_salvo_dash_is_empty_after_every_attack():
    scene = skirmish(Ada={"weapons": {"tube": "9 / Salvo -, pool 3"}})
    assert supplies(scene, attack("tube"), attack("tube"))[:2] == (0, ["tube"])


def test_w45_uses_run_out_but_not_by_a_hit_or_a_printed_line():
    play.refuses("W45", attack("bomb"), attack("bomb"))
    loose = attack("1 / uses 1, Salvo -, pool 2")
    assert supplies(play, do("hit", "Brute", by="Ada", weapon="bomb"), loose, loose) == supplies(
        play
    )


@pytest.mark.parametrize("who", [None, "Ada"])
def test_w45_a_resupply_restores_all_three_and_a_respite_none(who):
    spent = BURST, BURST, attack("bomb")
    assert supplies(play, *spent, do("resupply", who)) == supplies(play)
    assert supplies(play, *spent, do("respite"), do("new_session")) == (0, ["gun"], {"bomb": 0})


def test_w46_full_defence_is_replaced_and_ends_at_the_next_turn():
    first, second = (do("full_defence", "Ada", {"initiative": n}) for n in ("6 4 1 1", "0 icons"))
    assert play.status("Ada", first, do("end_turn", "Ada")).defence == 7
    assert play.status("Ada", first, second).defence == 4
    assert play.status("Ada", first, do("turn", "Ada")).defence == 3
    assert asks(play, do("full_defence", "Brute", pool=2)) == "initiative 2d6"
    play.rejects("no initiative", do("full_defence", "Brute"))


def test_w40_a_respite_ends_stances_and_grants_but_no_turn():
    grant = do("grant", "Ada", name="Luck", effect="+2 defence")
    before = do("turn", "Ada"), do("full_defence", "Ada"), grant, do("respite")
    status = play.status("Ada", *before, condition("Ada", "hindered"), do("end_turn", "Ada"))
    assert (status.defence, status.granted, status.conditions) == (3, [], ["hindered"])


@pytest.mark.parametrize(("fields", "dice"), [({}, 2), ({"willpower": 1}, 1), ({"resolve": 5}, 5)])
def test_w48_resolve(fields, dice):
    assert dice_of(skirmish(Ada=fields), do("fear", "Ada", dn=3)) == dice


def test_w48_the_afraid_are_not_tested_again_and_no_shift_becomes_glory():
    fear = do("fear", "Ada", FAILS, dn=1)
    assert play.status("Ada", fear).conditions == ["fear"]
    assert asks(play, fear, do("fear", "Ada", dn=1)) is None
    assert asks(play, do("fear", "Ada", {"pool": 6, "wrath": 4}, dn=1)) is None


def test_w48_pinning_is_the_bare_pool_against_resolve():
    scene = skirmish(Brute={"size": "huge", "resolve": 4})
    pin = do("pin", "Brute", by="Ada", weapon="gun")
    assert (dice_of(scene, pin), dn_of(scene, pin)) == (3, 4)
    assert play.result(PIN) == {"success": True, "complication": False, "shifts": 0}
    assert supplies(play, PIN, PIN)[:2] == (0, ["gun"])
    play.refuses("W45", PIN, PIN, PIN)
    play.rejects("Salvo", do("pin", "Brute", by="Ada", weapon="pistol"))


def test_w48_the_pinned_shoot_worse_at_whoever_pinned_them():
    def dn(how, target, **fields):
        return dn_of(play, how, attack("gun", target, by="Brute", **fields))

    by_hand = condition("Brute", "pinned")
    assert (dn(PIN, "Ada"), dn(PIN, "Grots"), dn(PIN, "Ada", range="melee")) == (5, 2, 3)
    assert (dn(by_hand, "Ada"), dn(by_hand, "Grots")) == (5, 4)


def test_w48_a_trick_is_rated_by_its_shifts():
    trick = do("interact", "Brute", by="Ada", pool=3, dn=1, condition="vulnerable")
    won, lost = ({"answers": {"pool": pool, "wrath": 2}} for pool in ("6 6", "1 1"))
    assert play.status("Brute", trick | won).ratings == {"vulnerable": 2}
    assert play.status("Brute", trick | lost).conditions == []


@pytest.mark.parametrize(
    ("then", "left"),
    [
        ([do("end_turn", "Brute")], ["pinned"]),
        ([do("turn", "Ada")], []),
        ([do("set", "Ada", dead=True), do("end_turn", "Brute")], []),
        ([condition("Brute", "pinned"), do("turn", "Ada")], ["pinned"]),
        ([condition("Brute", "pinned"), do("end_turn", "Brute")], []),
    ],
)
def test_w39_what_was_given_lasts_until_the_givers_turn(then, left):
    assert play.status("Brute", PIN, *then).conditions == left


def test_w51_terror_and_rallying():
    terror = do("fear", "Ada", FAILS, dn=1, terror=True)
    assert play.status("Ada", condition("Ada", "fear"), terror).conditions == ["fear", "terror"]
    assert play.result(terror, do("turn", "Ada")) == {"flees": True}
    rally = do("rally", "Ada", {"wrath": 4}, by="Brute", pool=1, dn=1)
    assert play.status("Ada", terror, condition("Ada", "pinned"), rally).conditions == []
    assert play.status("Ada", terror, rally | {"dn": 2}).conditions == ["fear", "terror"]


def test_w51_being_immune_to_fear_is_worth_one_icon_against_terror():
    scene = skirmish(Ada={"abilities": {"Fearless": "immune fear"}})
    assert asks(scene, do("fear", "Ada", dn=9)) is None
    for dn, left in ((1, []), (2, ["terror"])):
        assert scene.status("Ada", do("fear", "Ada", FAILS, dn=dn, terror=True)).conditions == left


def test_w51_the_frenzied_are_stronger_and_fearless():
    frenzy = condition("Ada", "frenzied")
    assert play.status("Brute", frenzy, do("hit", "Brute", by="Ada", weapon="S+5")).wounds == 2
    assert dn_of(play, frenzy, attack("gun", traits="Heavy (4)")) == 2
    scares = do("fear", "Ada", dn=9), condition("Ada", "pinned")
    assert play.status("Ada", frenzy, *scares).conditions == ["frenzied"]


def test_w51_a_complication_is_in_the_summary_unless_it_is_a_reliable_weapons_first():
    jam = attack("gun", answers={"pool": "1 1", "wrath": 1}, traits="Reliable, Heavy (4)")
    assert "first Complication is ignored" in play(jam).log[-1].summary
    assert play.status("Ada", jam).conditions == []
    assert "has a Complication" in play(jam, jam).log[-1].summary
    assert play.status("Ada", jam, jam).conditions == ["prone"]


def test_w45_written_out_numbers_can_count_as_a_weapon_on_the_sheet():
    throw = do("attack", "Brute", by="Ada", damage=1, pool=2, counts_as="bomb")
    assert supplies(play, throw)[2] == {"bomb": 0}
    play.rejects("lance", throw | {"counts_as": "lance"})
