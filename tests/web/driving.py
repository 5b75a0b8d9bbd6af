"""Working a page, and spoiling its connection."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

PAST_A_TIMEOUT = 9_000
"""In milliseconds, for `page.clock.fast_forward`."""


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def press(within, name):
    """By keyboard, which also shows that each button can be reached that way."""
    within.get_by_role("button", name=name).press("Enter")


def unfold(page):
    page.get_by_role("dialog").get_by_text("More", exact=True).click()


def type_line(gm, line):
    gm.get_by_label("Quick entry").fill(line)
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Quick entry")).to_have_value("")


def scanned(picture):
    """What a camera reads from a QR code on the screen."""
    return zxingcpp.read_barcode(Image.open(BytesIO(picture.screenshot()))).text


def toast(page):
    return page.locator("#toast")


def offline(page):
    return page.locator("body > .offline")


def fail(route):
    route.abort()


def hang(route):
    """The request is never answered."""


def bad_gateway(route):
    route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")


def lose_reply(route):
    """The server acts, and the page never hears."""
    route.fetch()
    route.abort()
