"""Nothing on a page can be used before its scripts have come, and a page gets them in the end."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import bad_gateway, card, fail, hold, press


@pytest.fixture
def first_page(campaign, serve, visit):
    gm = visit(serve(campaign.path.parent).link("gm"))
    expect(gm.get_by_role("button", name="ForeSight")).to_be_visible()
    return gm


def test_a_button_cannot_be_pressed_before_its_script_has_come(first_page):
    held = hold(first_page, "**/send.js")
    first_page.reload(wait_until="commit")
    button = first_page.locator("button[value=foresight]")
    expect(button).to_be_attached()
    expect(button).to_be_hidden()
    button.press("Enter")
    held().continue_()
    press(first_page, "ForeSight")
    expect(card(first_page, "Amy Okafor")).to_be_visible()


@pytest.mark.parametrize(("file", "how"), [("send.js", fail), ("cards.css", bad_gateway)])
def test_a_page_that_lost_a_file_loads_again(file, how, first_page):
    loads = []
    first_page.on("framenavigated", lambda frame: loads.append(frame.url))
    first_page.route(f"**/{file}", how, times=1)
    first_page.reload()
    expect(first_page.get_by_role("button", name="ForeSight")).to_be_visible()
    assert loads == [first_page.url] * 2


def test_the_first_box_has_the_focus_once_the_page_shows(serve, visit, tmp_path):
    expect(visit(serve(tmp_path).link("gm")).get_by_label("Name")).to_be_focused()
