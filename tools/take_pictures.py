"""Takes the README's screenshot, and draws its chart. Needs `chromium` on PATH."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.web.serving import Server
from tools.browser import launch
from woundbook import Campaign
from woundbook.cli import main
from woundbook.rulesets.wrath_and_glory import RULESET

IMAGES = Path(__file__).parent.parent / "docs" / "images"

with (
    TemporaryDirectory() as folder,
    Campaign.create_from(Path(folder, "Tuesday.woundbook"), RULESET.example) as campaign,
    sync_playwright() as playwright,
):
    campaign.begin({"do": "hit", "who": "Vex Marlow", "damage": 14, "ap": 1})
    server = Server(campaign)
    try:
        page = launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.link("gm"))
        page.screenshot(path=IMAGES / "gm-screen.png")
    finally:
        server.stop()

main(["odds", str(RULESET.example), "--plot", str(IMAGES / "odds.png")])
