"""The picture of the Encounters page."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.serving import Server
from woundbook import Campaign, Member, Newcomer
from woundbook.rulesets.wrath_and_glory import RULESET


def _threat(resilience, wounds, defence, **weapons):
    totals = {"resilience": resilience, "max_wounds": wounds, "defence": defence}
    return {"kind": "threat", "tier": 2, "max_shock": 4, **totals, "weapons": weapons}


THREATS = {
    "Bilge Runts": _threat(3, 1, 3, shivs="5 +2ED / Range melee, pool 3") | {"mob": 8},
    "Cargo Loader": _threat(11, 12, 1, clamp="12 +2ED AP-2 / Range melee, pool 5"),
    "Deck Ganger": _threat(6, 5, 2, scattergun="9 +1ED, pool 5", pipe="7 +1ED, pool 5"),
    "Gang Boss": _threat(8, 9, 3, cleaver="11 +2ED AP-1, pool 7", revolver="9 +1ED, pool 6"),
    "Hull Stalker": _threat(7, 7, 4, talons="10 +2ED AP-2 / Range melee, pool 7"),
    "Sump Hound": _threat(5, 4, 3, bite="8 +1ED / Range melee, pool 5"),
    "Void Preacher": _threat(6, 6, 2, censer="8 +2ED / Range melee, pool 5"),
}


def prepared(path):
    """The example's heroes, with a bestiary and two encounters."""
    campaign = Campaign.create_from(path, RULESET.example)
    campaign.remove("Ork Wrecker", "Bilge Runts")
    campaign.add_to_bestiary([Newcomer(*each) for each in THREATS.items()])
    ambush = {"Hull Stalker": 3, "Gang Boss": 1, "Bilge Runts": 1}
    for name, copies in {"Ambush in the hold": ambush, "Kennels": {"Sump Hound": 4}}.items():
        campaign.save_encounter(name, [Member(c, THREATS[c], n) for c, n in copies.items()])
    return campaign


def take(browser, path):
    with TemporaryDirectory() as folder, prepared(Path(folder, "Tuesday.woundbook")) as campaign:
        server = Server(campaign)
        try:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.link("gm"))
            page.set_default_timeout(120_000)
            page.get_by_role("link", name="Encounters", exact=True).click()
            page.get_by_label("Party unhurt").check()
            page.get_by_label("More or fewer of").select_option(label="Hull Stalker")
            page.wait_for_selector("#chances:not([aria-busy]) circle")
            page.screenshot(path=path)
            page.close()
        finally:
            server.stop()
