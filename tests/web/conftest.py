import asyncio
import shutil
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.driving import PATIENCE
from tests.web.serving import Server, require
from tools.browser import launch
from woundbook import Campaign
from woundbook.core.registry import load_ruleset


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    """In every campaign, wherever it is opened, so that a test takes the same path each time."""
    monkeypatch.setattr("woundbook.campaign.campaign.Random", lambda _seed: Random(1))


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    """A server looks for changes, and uvicorn for its end, only ten times a second."""
    monkeypatch.setattr("woundbook.web.events._POLL_SECONDS", 0.025)
    hurried = {"sleep": lambda seconds: asyncio.sleep(seconds / 10)}
    monkeypatch.setattr("uvicorn.server.asyncio", SimpleNamespace(**vars(asyncio) | hurried))


@pytest.fixture
def serve():
    """Starts real servers on loopback, and stops them afterwards."""
    servers = []

    def start(campaign, **how):
        servers.append(Server(campaign, **how))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
        if server.reservation:
            server.reservation.close()


@pytest.fixture
def party(tmp_path, serve):
    """Serves a game's example party."""

    def start(game):
        example = load_ruleset(game).example
        with Campaign.create_from(tmp_path / "party.woundbook", example) as campaign:
            return serve(campaign)

    return start


@pytest.fixture(scope="session")
def browser():
    require(shutil.which("chromium"), "the browser tests need `chromium` on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, serve):
    """Opens a link on a desk or a phone. Any script error or blocked resource fails the test.

    With `at`, it opens that page of the link's seat, and not the table.
    """
    contexts, errors = [], []

    def visit(link, phone=False, beside=None, at=""):
        if not beside:
            size = {"width": 390, "height": 844} if phone else {"width": 1366, "height": 768}
            device = {"viewport": size, "has_touch": phone, "is_mobile": phone}
            # The proxy tests sign their own certificate.
            contexts.append(browser.new_context(**device, ignore_https_errors=True))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(page.request.get(link).url + at if at else link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
