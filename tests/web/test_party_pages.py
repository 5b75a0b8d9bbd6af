"""Picking gear by name, a player's own hero, and the bestiary's filters, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.campaign.test_bestiary_search import CREATURES
from tests.campaign.test_gear import ITEMS
from tests.web.driving import card, toast


@pytest.fixture
def server(campaign, serve):
    campaign.add_to_lists(ITEMS)
    return serve(campaign)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def fill_in(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    for label, value in {"Tier": 2, "Toughness": 4, "Willpower": 3, "Strength": 3}.items():
        page.get_by_label(label, exact=True).fill(str(value))
    for item in ("Hull Armour", "Cleaver"):
        page.get_by_label("Gear or talent").last.fill(item)


def test_the_gm_picks_a_heros_gear_by_name(campaign, server, visit):
    gm = visit(server.link("gm"))
    gm.locator("[data-open=character]").first.click()
    expect(gm.locator("#gear-choices option")).to_have_count(len(ITEMS))
    fill_in(gm.get_by_role("dialog"), "Ram")
    button(gm.get_by_role("dialog"), "Add").click()
    expect(toast(gm)).to_contain_text("Added Ram")
    assert (campaign.sheet("Ram").armour, list(campaign.sheet("Ram").weapons)) == (5, ["Cleaver"])


def test_a_new_player_sends_a_hero_and_takes_their_seat(campaign, server, visit):
    gm = visit(server.link("gm"))
    phone = visit(f"{server.address}/?token={campaign.seats().new_player}", phone=True)
    fill_in(phone, "Vex")
    button(phone, "Send to the GM").click()
    expect(phone.get_by_role("alert")).to_contain_text("already a character named")
    phone.get_by_label("Name", exact=True).fill("<b>Ram</b>")
    phone.get_by_label("Name", exact=True).press("Enter")
    button(gm, "See the sheet of <b>Ram</b>").click()
    assert list(campaign.seats().players) == ["Vex", "Doc"]
    button(gm, "Decline").click()
    expect(phone.locator("#hero-state")).to_contain_text("has not accepted")
    phone.reload()
    phone.get_by_label("Name", exact=True).fill("Ram")
    button(phone, "Send to the GM").click()
    button(gm, "See the sheet of Ram").click()
    expect(gm.get_by_role("dialog")).to_contain_text("armour 5")
    button(gm, "Accept").click()
    ticket = phone.url
    button(phone, "Take your seat").click()
    expect(phone.locator(".campaign")).to_contain_text("Ram")
    expect(card(gm, "Ram")).to_be_visible()

    phone.goto(ticket)
    campaign.revoke(campaign.seats().players["Ram"])
    button(phone, "Take your seat").click()
    expect(phone.locator("#hero-state")).to_contain_text("has no seat now")


def test_a_players_change_to_their_sheet_waits_for_the_gm(campaign, server, visit):
    gm, phone = visit(server.link("gm")), visit(server.link("Vex"), phone=True)
    phone.get_by_role("link", name="My hero").click()
    phone.get_by_label("Toughness", exact=True).fill("9")
    button(phone, "Send to the GM").click()
    button(gm, "See the sheet of Vex").click()
    expect(gm.get_by_role("dialog")).to_contain_text("It changes: toughness 9.")
    assert campaign.sheet("Vex").toughness == 4
    button(gm, "Accept").click()
    expect(toast(gm)).to_contain_text("Accepted Vex")
    assert campaign.sheet("Vex").toughness == 9


def test_a_new_player_cannot_act_and_the_screen_cannot_send_a_hero(campaign, server):
    def post(token, path, **body):
        return server.client().post(path, headers={"Authorization": f"Bearer {token}"}, **body)

    seats, hero = campaign.seats(), {"name": "Sly", "field.tier": 1, "field.toughness": 1}
    note = {"do": "note", "who": "Vex", "add": "mine"}
    assert post(seats.new_player, "/api/actions", json=note).status_code == 403
    assert post(seats.new_player, "/at/any/offered-hero", data={"accept": 1}).status_code == 403
    assert post(seats.screen, "/at/any/my-hero", data=hero).status_code == 403
    assert post(seats.new_player, "/at/any/my-hero", data=hero).status_code == 403  # no ticket
    assert campaign.offered_heroes.all() == {}


def test_the_bestiary_is_filtered_and_a_troop_is_added_as_a_mob(campaign, server, visit):
    campaign.add_to_bestiary(CREATURES)
    gm = visit(server.link("gm"), at="encounters")
    gm.get_by_label("Filter by keyword").select_option("ORK")
    expect(gm.locator("#found li b")).to_have_text(["Biter", "Boss"])
    gm.get_by_label("Filter by class").select_option("troop")
    expect(gm.locator("#found li b")).to_have_text(["Biter"])
    button(gm, "Add a mob of Biter").click()
    expect(gm.locator("#saving")).to_have_text("Saved")
    assert campaign.encounters()[0].members[0].sheet["mob"] == 10


def test_a_long_talent_is_folded_on_its_players_phone(campaign, server, visit):
    text = "Followers come running. " * 40
    campaign.edit("Vex", {"abilities": {"Retinue": {"text": text}}})
    phone = visit(server.link("Vex"))
    expect(phone.get_by_text(text.strip())).to_be_hidden()
    phone.locator(".features summary").click()
    expect(phone.get_by_text(text.strip())).to_be_visible()
