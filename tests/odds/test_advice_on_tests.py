"""Where a reroll, and a shift to Glory, lead."""

import pytest

from tests.helpers import HERO, ORK, do
from woundbook import Campaign, weigh
from woundbook.odds.wording import option_in_brief

TABLE = {
    "ruleset": "wrath-and-glory",
    "characters": {"Vex": HERO, "Ork": ORK | {"defence": 2, "resilience": 8}},
}
SHOT = {"by": "Vex", "damage": 9}
MISS = do("attack", "Ork", {"pool": "1", "wrath": "2"}, pool=2, **SHOT)


def by_option(advice):
    return {each.option: each for each in advice.options}


def test_a_reroll_shows_the_chance_of_success_its_cost_and_the_glory():
    advice = weigh(TABLE, MISS)
    yes, no = by_option(advice)["yes"], by_option(advice)["no"]
    assert (advice.question, advice.about, advice.not_calculated) == ("reroll", "Vex", {})
    # Two fresh dice reach DN 2 in 15 throws of 36, and the Wrath Die shows a 6 in one of six.
    assert (yes.chances["hit"], no.chances["hit"]) == pytest.approx((15 / 36, 0))
    assert (yes.spends, no.spends) == ({"Wrath": 1}, {})
    assert (yes.table["Glory"], no.table["Glory"]) == pytest.approx((1 / 6, 0))
    brief = option_in_brief(yes, advice.options)
    assert {"hit 41.7%", "costs 1 Wrath", "Glory 0.17"} <= set(brief)


def test_a_shift_shows_the_glory_gained_against_the_harm_given_up():
    hit = do("attack", "Ork", {"pool": "6 4", "wrath": "4"}, pool=3, **SHOT)
    options = by_option(weigh(TABLE, hit))
    assert {name: each.table["Glory"] for name, each in options.items()} == {"yes": 1, "no": 0}
    wounds = {name: each.targets["Ork"].meters["Wounds"].mean for name, each in options.items()}
    assert wounds == pytest.approx({"yes": 1, "no": 1 + 2 / 3})


def test_a_blow_that_may_annihilate_is_weighed_by_who_goes_down_not_by_wounds():
    frail = TABLE["characters"]["Ork"] | {"max_wounds": 1, "resilience": 8}
    table = TABLE | {"characters": {"Vex": HERO, "Ork": frail}}
    hit = do("attack", "Ork", {"pool": "6 4", "wrath": "4"}, pool=3, by="Vex", damage=10)
    options = weigh(table, hit).options
    # The extra die annihilates half the time, so the mean Wounds are 2 without it and 1 with.
    assert [option_in_brief(each, options)[-1] for each in options] == ["Ork down 100%"] * 2


@pytest.mark.parametrize("action", [MISS, do("test", "Vex", MISS["answers"], pool=2, dn=2)])
def test_a_player_learns_nothing_of_an_npc_or_of_ruin(tmp_path, action):
    with Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        campaign.add("Vex", HERO)
        campaign.add("Ork", TABLE["characters"]["Ork"], npc=True)
        campaign.begin(action)
        player = campaign.seat(campaign.seats().players["Vex"])
        theirs, whole = (seat.waiting()[0].question.advice for seat in (player, campaign))
    assert by_option(whole)["yes"].chances["hit" if action is MISS else "success"] == pytest.approx(
        15 / 36
    )
    assert "Ruin" in by_option(whole)["yes"].table
    if action is MISS:
        assert theirs is None
        return
    theirs = by_option(theirs)["yes"]
    assert list(theirs.table) == ["Glory"]
    assert theirs.spends == {"Wrath": 1}
