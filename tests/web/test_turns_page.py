"""In a fight run from a page, each thing happens once, and as it was meant."""

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, do
from tests.web.cards import full_card
from tests.web.driving import card, press, toast
from tests.web.fighting import armed, button, played, turn_is, without_odds


@pytest.fixture
def server(campaign, serve):
    return serve(armed(campaign))


@pytest.fixture
def gm(server, visit):
    return without_odds(visit(server.link("gm")))


def test_in_a_fight_no_card_offers_to_end_a_turn(campaign, server, gm, visit):
    campaign.play(do("condition", "Vex", add="bleeding"))
    phone = visit(server.link("Vex"), phone=True)
    expect(button(phone, "End turn Vex")).to_be_visible()
    campaign.start_fight()
    expect(button(phone, "End turn Vex")).to_have_count(0)
    expect(full_card(gm, "Vex")).to_be_visible()
    expect(gm.get_by_role("dialog").get_by_role("button", name="turn")).to_have_count(0)


def test_several_targets_go_in_the_order_clicked(campaign, gm):
    campaign.start_fight()
    button(gm, "grenade").click()
    for name in ("Lurker", "Doc", "Ork", "Doc"):
        button(gm, f"Attack {name}").click(modifiers=["Shift"])
    expect(button(gm, "Attack Ork")).to_have_attribute("data-order", "2")
    button(gm, "Attack them").click()
    played(gm, "attack Lurker and Ork, by Vex: weapon grenade")

    press(gm, "Other…")
    press(gm.get_by_role("dialog"), "grenade")
    for name in ("Ork", "Doc"):
        gm.get_by_role("checkbox", name=name).check()
    press(gm.get_by_role("dialog"), "Play")
    played(gm, "attack Ork and Doc, by Vex: weapon grenade")


def test_the_gm_picks_who_opens_and_may_pick_again_at_no_cost(campaign, gm):
    campaign.play(do("condition", "Doc", add="bleeding"))
    button(gm, "Open a fight with Doc").click()
    turn_is(gm, "Round 1 Doc's turn")
    gm.get_by_role("button", name="Give the turn to Vex").click()
    press(gm, "Vex goes instead of Doc")
    turn_is(gm, "Round 1 Vex's turn")
    assert campaign.status().fight.acted == []
    assert campaign.status().characters["Doc"].wounds == 0
    press(gm, "Give the turn to Doc")
    press(gm, "End the turn of Vex first")
    turn_is(gm, "Round 1 Doc's turn")
    assert campaign.status().fight.acted == ["Vex"]


def test_rows_and_the_end_of_a_fight_go_by_side(campaign, gm):
    campaign.edit("Doc", npc=True)
    campaign.add("Guide", HERO, npc=True, side="none")
    campaign.play(do("condition", "Vex", add="bleeding"))
    campaign.start_fight()
    expect(gm.locator("#party :is(h2, h3)")).to_have_text(
        ["The party", "Vex", "Doc", "Bystanders", "Guide"]
    )
    expect(card(gm, "Guide").get_by_role("button", name="turn")).to_have_count(0)
    press(gm, "End fight")
    expect(gm.get_by_role("dialog")).to_contain_text("Still due for Vex")
    press(gm, "End, and clear the enemies")
    expect(toast(gm)).to_contain_text("Still due for Vex")
    assert list(campaign.status().characters) == ["Vex", "Doc", "Guide"]


def test_nobody_is_offered_a_weapon_while_the_turn_waits_for_a_fire_die(
    campaign, server, gm, visit
):
    campaign.play(do("condition", "Ork", add="on_fire"))
    campaign.start_fight()
    campaign.set_dice_setting("none")
    phone = visit(server.link("Vex"), phone=True)
    button(phone, "boltgun").tap()
    press(gm, "Next turn")
    for page in (gm, phone):
        expect(page.locator("#passing")).to_be_visible()
        expect(page.locator(".weapon, .target:visible")).to_have_count(0)
    press(gm, "Roll the rest")
    expect(button(gm, "twig")).to_be_visible()


def test_a_phone_is_told_its_turn_and_a_hit_even_under_a_dialog(campaign, server, gm, visit):
    campaign.play(do("hit", "Vex", mortal=1))
    campaign.start_fight(first="enemies")
    phone = visit(server.link("Vex"), phone=True)
    expect(toast(phone)).to_be_empty()
    press(phone, "More for Vex")
    dialog = phone.get_by_role("dialog")
    expect(dialog).to_be_visible()
    campaign.play(do("hit", "Vex", mortal=2))
    expect(dialog.locator(".said")).to_contain_text("Wounds 3 of 8")
    campaign.next_turn()
    expect(dialog.get_by_text("It is your turn")).to_be_in_viewport()

    phone.goto(phone.url + "log")
    expect(phone.locator("#news")).to_be_attached()
    campaign.answer(campaign.begin(do("hit", "Vex", damage=10)).question.id, "no")
    expect(toast(phone)).to_contain_text("The GM answered for you")


def test_the_damage_box_takes_a_sum_mortal_wounds_and_a_critical(campaign, gm):
    for number, typed in enumerate(("7+2", "3 mortal", "12 crit"), 1):
        gm.get_by_label("Damage to Lurker").fill(typed)
        gm.keyboard.press("Enter")
        expect(gm.locator("#log h3", has_text="hit Lurker")).to_have_count(number)
        expect(gm.get_by_label("Damage to Lurker")).to_have_value("")
    details = [entry.title.partition(": ")[2] for entry in campaign.log()]
    assert details == ["damage 9", "mortal 3", "damage 12, critical"]
