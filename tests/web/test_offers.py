"""What cannot work is not offered on a page, or says why."""

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.cards import full_card
from tests.web.driving import press, toast
from tests.web.fighting import button, without_odds


@pytest.fixture
def gm(campaign, serve, visit):
    weapons = {"sword": "9 +2ED / Range Melee, pool 6", "gun": "9 +1ED / Range 12-24-36, pool 6"}
    campaign.edit("Vex", {"weapons": weapons})
    return without_odds(visit(serve(campaign).link("gm")))


def test_only_someone_with_a_pool_is_offered_as_the_medic(campaign, gm):
    campaign.play(do("hit", "Vex", mortal=2))
    full_card(gm, "Vex")
    press(gm, "Medicae Vex")
    expect(gm.locator("#f-by option")).to_have_text(["—", "Doc"])


def test_weapons_are_shown_on_the_card_and_edited_a_row_each(campaign, gm):
    expect(full_card(gm, "Vex").locator("dt")).to_have_text(["sword", "gun"])
    gun = campaign.sheet("Vex").weapons["gun"]
    press(gm, "Edit sheet")
    names, lines = gm.get_by_label("Weapons: which"), gm.get_by_label("Weapons: its numbers")
    gm.get_by_role("button", name="Drop this row").first.click()
    names.last.fill("gun")
    lines.nth(1).fill("4 +1ED")
    campaign.play(do("glory", change=1))
    expect(gm.locator(".fact").first).to_have_text("Glory 1")
    press(gm, "Save")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("given twice")
    names.nth(1).fill("Knife; mark II")
    press(gm, "Save")
    expect(toast(gm)).to_contain_text("Gone from weapons: sword")
    expect(toast(gm)).to_contain_text("cannot attack")
    weapons = campaign.sheet("Vex").weapons
    assert (list(weapons), weapons["gun"]) == (["gun", "Knife; mark II"], gun)


def test_mannerism_offers_armour_to_pick_no_conflict_with_oneself_and_timely_recovery(party, visit):
    server = party("mannerism")
    phone = visit(server.link("Ila Thorne"), phone=True)
    dialog = phone.get_by_role("dialog")
    press(phone, "More for Ila Thorne")
    expect(dialog.get_by_role("button", name="Conflict")).to_be_visible()
    expect(dialog.get_by_role("button", name="Recover")).to_have_count(0)
    press(dialog, "Conflict")
    expect(dialog.locator("#f-by option", has_text="Oren Vale")).to_have_count(1)
    expect(dialog.locator("#f-by option", has_text="Ila Thorne")).to_have_count(0)
    phone.keyboard.press("Escape")
    server.host.campaign.play(do("end_scene"))
    server.host.campaign.play(do("downtime"))
    press(phone, "Recover")
    expect(dialog.locator("#form-note")).to_contain_text("difficulty")


def test_a_players_odds_page_offers_only_their_actions(campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True, at="odds")
    offered = phone.locator("[name=do] option").evaluate_all("(all) => all.map((o) => o.value)")
    assert {"hit", "attack"} <= set(offered)
    assert all(campaign.ruleset.action_types[each].player for each in offered)


def test_mannerisms_armour_is_picked_from_a_list(party, visit):
    gm = visit(party("mannerism").link("gm"))
    full_card(gm, "Ila Thorne")
    press(gm.get_by_role("dialog"), "Take off")
    expect(gm.locator("dialog select option", has_text="mail shirt")).to_have_count(1)


def test_a_player_is_not_offered_what_their_own_character_cannot_do(campaign, serve, visit):
    campaign.play(do("hit", "Vex", mortal=2))
    server = serve(campaign)
    for name, offered in (("Vex", 0), ("Doc", 1)):
        phone = visit(server.link(name), phone=True)
        press(phone, f"More for {name}")
        expect(button(phone, f"Note {name}")).to_be_visible()
        expect(phone.locator("dialog").get_by_role("button", name="Medicae")).to_have_count(offered)
