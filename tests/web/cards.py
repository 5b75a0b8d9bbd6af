"""Reaching a character's full card, and the forms behind it."""

from playwright.sync_api import expect

from tests.web.driving import press


def full_card(gm, name):
    press(gm, f"More for {name}")
    return gm.get_by_role("dialog").get_by_role("article")


def open_form(gm, name, words):
    full_card(gm, name)
    press(gm.get_by_role("dialog"), f"{name}: {words}")
    expect(gm.locator("dialog .foot .primary")).to_be_visible()
