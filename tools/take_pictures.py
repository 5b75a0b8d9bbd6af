"""Takes the manual's screenshots, and draws the README's chart. Needs `chromium` on PATH."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.web.serving import Server
from tools import picture_encounters
from tools.browser import launch
from woundbook import Campaign
from woundbook.campaign.demo import prepare_demo
from woundbook.cli import main
from woundbook.rulesets.wrath_and_glory import RULESET

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def play_into_the_first_round(campaign):
    """Up to an enemy's attack, which waits on a player's choice."""
    prepare_demo(campaign)
    campaign.play({"do": "hit", "who": "Hull Cutter 1", "mortal": 3})
    campaign.play({"do": "condition", "who": "Hull Cutter 2", "add": "on_fire"})
    for name in ("Duct Stalker", "Wren Okoro", "Ork Wrecker"):
        campaign.next_turn(name)
    dice = {"pool": "6 5 4 4 3 1", "wrath": "3", "ed": "6 4 2"}
    attack = {"do": "attack", "who": "Vex Marlow", "by": "Ork Wrecker", "weapon": "choppa"}
    campaign.begin({**attack, "answers": dice}, roll="own")


def take_the_table(browser, path):
    with (
        TemporaryDirectory() as folder,
        Campaign.create_from(Path(folder, "Tuesday.woundbook"), RULESET.example) as campaign,
    ):
        play_into_the_first_round(campaign)
        server = Server(campaign)
        try:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.link("gm"))
            expect(page.locator("#fight-odds")).to_contain_text("%", timeout=120_000)
            page.screenshot(path=path, caret="initial")
            page.close()
        finally:
            server.stop()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        take_the_table(chromium, IMAGES / "gm-screen.png")
        picture_encounters.take(chromium, IMAGES / "encounters.png")
    main(["odds", str(RULESET.example), "--plot", str(IMAGES / "odds.png")])
