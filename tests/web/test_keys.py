"""Where a key press goes: to a dialog, a box, a waiting question, or the table."""

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import stop_the_clock, toast
from tests.web.fighting import armed, button, played, turn_is, without_odds


@pytest.fixture
def gm(campaign, serve, visit):
    """It is Vex's turn, and every question is asked."""
    armed(campaign).start_fight()
    campaign.set_dice_setting("none")
    return without_odds(visit(serve(campaign).link("gm")))


def done(campaign):
    return [entry.do for entry in campaign.log()][1:]


@pytest.mark.parametrize("typed", ["n", "no\n"])
def test_n_at_a_question_means_no(typed, campaign, gm):
    campaign.begin(do("hit", "Ork", damage=20))
    expect(gm.locator(".asked.for-gm")).to_contain_text("Determination")
    gm.keyboard.type(typed)
    played(gm, "hit Ork: damage 20")
    assert campaign.status().characters["Ork"].shock == 0
    assert (done(campaign), campaign.waiting()) == (["hit"], [])


def test_a_digit_at_a_question_answers_it_and_chooses_no_weapon(campaign, gm):
    pending = campaign.begin(do("attack", "Ork", by="Vex", weapon="9 +1ED", pool=3))
    dice = {"pool": "4 4 6", "critical": "1 1"}
    while pending.question.options.keys() != {"0", "1"}:
        question = pending.question
        pending = campaign.answer(question.id, dice.get(question.name, ""), roll_missing=True)
    expect(gm.locator(f"#pending-{pending.question.id}")).to_be_visible()
    gm.keyboard.press("q")
    gm.keyboard.press("1")
    expect(gm.locator(f"#pending-{pending.question.id}")).to_have_count(0)
    expect(gm.locator(".aiming")).to_have_count(0)


@pytest.mark.parametrize("key", ["n", "1", "e"])
def test_no_key_moves_the_fight_or_answers_while_a_player_is_asked(key, campaign, gm):
    pending = campaign.begin(do("hit", "Doc", damage=13))
    expect(gm.locator(".asked")).to_be_visible()
    gm.keyboard.press(key)
    expect(toast(gm)).to_have_text("A question waits. Q goes to it.")
    assert [each.question.id for each in campaign.waiting()] == [pending.question.id]
    expect(gm.locator(".aiming, dialog[open]")).to_have_count(0)


def test_a_word_typed_on_a_row_goes_to_the_quick_entry(campaign, gm):
    stop_the_clock(gm)
    button(gm, "More for Doc").focus()
    gm.keyboard.type("next\n")
    turn_is(gm, "Round 1 Ork's turn")
    button(gm, "More for Doc").focus()
    gm.keyboard.type("hit ork 1\n")
    played(gm, "hit Ork: damage 1")
    assert done(campaign) == ["next_turn", "hit"]


def test_a_word_typed_slowly_does_not_end_the_fight(campaign, gm):
    gm.keyboard.press("e")
    expect(button(gm, "End, and clear the enemies")).to_be_focused()
    gm.keyboard.type("nd\n")
    gm.keyboard.press("Escape")
    gm.keyboard.press("n")
    turn_is(gm, "Round 1 Ork's turn")
    assert done(campaign) == ["next_turn"]


def test_with_no_enemy_standing_enter_attacks_nobody(campaign, gm):
    for name in ("Ork", "Lurker"):
        campaign.play(do("set", name, dead=True))
    expect(gm.locator("#enemies .dead")).to_have_count(2)
    gm.keyboard.type("1\n")
    expect(gm.locator(".aiming")).to_be_visible()
    expect(gm.locator(".target:focus")).to_have_count(0)
    gm.keyboard.press("u")
    expect(gm.locator("#enemies .dead")).to_have_count(1)
    assert done(campaign) == ["set"]


def test_u_twice_undoes_twice(campaign, gm):
    for _ in range(3):
        campaign.play(do("glory", change=1))
    expect(gm.locator(".fact").first).to_have_text("Glory 3")
    gm.keyboard.type("uu")
    expect(gm.locator(".fact").first).to_have_text("Glory 1")
