"""Working a page, and spoiling its connection."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

PAST_A_TIMEOUT = 9_000
"""In milliseconds, for `page.clock.fast_forward`."""
PATIENCE = 20_000
"""In milliseconds, for anything that a test waits for."""
_READY = ":is(dialog[open], body:not([inert], :has(dialog[open]))) :not(form[aria-busy] *)"


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def ready(control):
    """The control, once no dialog covers it and its form is free.

    A poll may redraw the page before the reply comes that closes a dialog. Playwright would then
    send keys that are meant for the page to the dialog.
    """
    return control.and_(control.page.locator(_READY))


def press(within, name):
    """By keyboard, which also shows that each button can be reached that way."""
    ready(within.get_by_role("button", name=name)).press("Enter")


def unfold(page):
    page.get_by_role("dialog").get_by_text("More", exact=True).click()


def type_line(gm, line):
    ready(gm.get_by_label("Quick entry")).fill(line)
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Quick entry")).to_have_value("")


def scanned(picture):
    """What a camera reads from a QR code on the screen."""
    return zxingcpp.read_barcode(Image.open(BytesIO(picture.screenshot()))).text


def toast(page):
    return page.locator("#toast")


def offline(page):
    return page.locator("body > .offline")


def hold(page, address):
    """Holds back the next request for an address. Gives a function that waits for its route."""
    routes = []

    def keep(route):
        routes.append(route)

    def held():
        for _ in range(PATIENCE // 10):
            if routes:
                return routes[0]
            page.wait_for_timeout(10)  # Playwright calls handlers only while it waits
        raise AssertionError(f"nothing asked for {address}")

    page.route(address, keep, times=1)
    return held


def stop_the_clock(page):
    """The page's time then passes only by `page.clock.fast_forward`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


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
