"""An empty campaign shows its GM the way, in Chromium."""

from playwright.sync_api import expect

from tests.campaign.test_bestiary_search import CREATURES, THREAT
from tests.web.driving import press
from woundbook import Campaign, Member


def test_the_steps_are_ticked_off_and_go_once_an_encounter_is_saved(tmp_path, serve, visit):
    with Campaign.create(tmp_path / "new.woundbook", "wrath-and-glory") as campaign:
        server = serve(campaign)
        gm = visit(server.link("gm"))
        steps = gm.get_by_role("list", name="First steps")
        expect(steps.get_by_role("listitem")).to_have_count(4)
        expect(gm.get_by_role("button", name="Start a fight")).to_have_count(0)
        press(steps, "Read in threats")
        expect(gm.get_by_label("To the bestiary")).to_be_checked()
        press(gm, "Close")

        campaign.add_to_bestiary(CREATURES)
        expect(steps.locator(".done b")).to_have_text(["Fill the bestiary"])
        campaign.add("Vex", {"tier": 2, "toughness": 4, "willpower": 3})
        expect(steps.locator(".done b")).to_have_text(["Bring in the party", "Fill the bestiary"])
        campaign.save_encounter("Gate", [Member("Biter", THREAT)])
        expect(steps).to_have_count(0)


def test_a_campaign_that_is_played_without_encounters_is_not_nagged(tmp_path, serve, visit):
    with Campaign.create(tmp_path / "new.woundbook", "mannerism") as campaign:
        campaign.add("Ila", {})
        steps = visit(serve(campaign).link("gm")).get_by_role("list", name="First steps")
        expect(steps).to_be_visible()
        campaign.play({"do": "wound", "who": "Ila", "level": 1})
        expect(steps).to_have_count(0)
