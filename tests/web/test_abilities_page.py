"""Abilities on the card, in the sheet's editor, and granted for a while."""

import pytest
from playwright.sync_api import expect

from tests.web.cards import full_card
from tests.web.driving import card, press, toast
from tests.web.fighting import button, without_odds

ABILITIES = {
    "Headlong": {"effect": "+2 damage, melee", "text": "It also shoves; hard.", "partial": True},
    "Tunneller": {"text": "It moves through <b>rock</b>."},
    "Thick hide": "+1 resilience",
}


@pytest.fixture
def server(campaign, serve):
    campaign.edit("Ork", {"abilities": ABILITIES})
    return serve(campaign)


def test_abilities_are_listed_edited_a_row_each_and_granted(campaign, server, visit):
    gm, before = without_odds(visit(server.link("gm"))), campaign.sheet("Ork").abilities
    shown = full_card(gm, "Ork")
    expect(shown.locator(".features dt")).to_have_text(
        ["Headlong partly applied", "Tunneller left to the GM", "Thick hide applied"]
    )
    expect(shown).to_contain_text("It moves through <b>rock</b>.")
    press(gm, "Edit sheet")
    gm.get_by_label("Weapons: which").last.fill("lance")
    gm.get_by_label("Weapons: its numbers").nth(-2).fill("9 +1ED / Brutal, Sticky, pool 5")
    reading = "Ranged, damage 9, 1 ED, Brutal, pool 5. Left to the GM: Sticky"
    expect(gm.get_by_text(reading)).to_be_visible()
    gm.get_by_label("Abilities: which").last.fill("Overload")
    effect = gm.get_by_label("Abilities: its effect").nth(3)
    effect.fill("+1 ED, sideways")
    expect(gm.locator(".reading .wrong")).to_contain_text("sideways")
    effect.fill("+1 ED, with la")
    expect(button(gm, "with lance")).to_be_visible()
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Enter")
    expect(effect).to_have_value("+1 ED, with lance")
    press(gm, "Save")
    expect(toast(gm)).to_contain_text("Saved Ork")
    after = campaign.sheet("Ork").abilities
    assert after.pop("Overload").effect == "+1 ED, with lance"
    assert after == before

    campaign.start_fight()
    full_card(gm, "Doc")
    press(gm, "Grant Doc")
    gm.get_by_label("Name", exact=True).fill("Blessed")
    gm.get_by_label("Turns").fill("1")
    gm.get_by_label("Effect").fill("+1 dice")
    expect(gm.locator(".reading small")).to_have_text("+1 to the dice of attacks.")
    press(gm.get_by_role("dialog"), "Play")
    expect(card(gm, "Doc")).to_contain_text("Blessed")
    campaign.next_turn("Doc")
    campaign.next_turn()
    expect(card(gm, "Doc")).not_to_contain_text("Blessed")


def test_an_npcs_abilities_are_secret(server):
    for seat in ("gm", "Vex", "screen"):
        client = server.client(seat)
        seen = client.get("/at/x/").text + client.get("/at/x/menu?who=Ork").text
        assert ("Tunneller" in seen) == (seat == "gm"), seat


@pytest.mark.parametrize(
    ("names", "effects", "problem"),
    [
        (["Luck", "Luck"], ["+1 dice", "+2 dice"], "given twice"),
        (["Luck", ""], ["+1 dice", "+2 dice"], "is empty"),
        (["Luck", "Wit"], ["+1 dice", ""], "give an effect"),
    ],
)
def test_a_half_filled_or_repeated_row_is_refused(names, effects, problem, campaign, server):
    boxes = {"name": names, "line": effects, "more.text": ["", ""]}
    boxes |= {"more.partial": [";", ";"], "more.counted": [";", ";"]}
    fields = {f"field.abilities.{box}": values for box, values in boxes.items()}
    reply = server.client("gm").post("/at/x/character", data={"who": "Ork", "name": "Ork"} | fields)
    assert problem in reply.json()["detail"]
    assert campaign.sheet("Ork").abilities.keys() == ABILITIES.keys()
