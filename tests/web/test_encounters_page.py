"""Preparing an encounter in Chromium, and the odds of the fight that follows."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import card, fail, lose_reply, press, ready, toast
from woundbook import Campaign, Member, Newcomer
from woundbook.campaign.balancing import Matchup
from woundbook.odds.wording import percent

HERO = {"tier": 2, "toughness": 4, "willpower": 3, "initiative": 3}
HERO |= {"weapons": {"gun": "9 +1ED, pool 6"}}
THUG = {"kind": "threat", "resilience": 6, "max_wounds": 4, "max_shock": 2, "defence": 2}
THUG |= {"weapons": {"axe": "8 +1ED, pool 5", "spoon": "1, pool 1"}}
OGRE = THUG | {"resilience": 90, "max_wounds": 90, "weapons": {"tree": "90, pool 20"}}
RATS = THUG | {"mob": 3, "max_wounds": 1}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        campaign.add("Vex", HERO)
        threats = {"Thug": THUG, "A thug's <b>ogre</b>": OGRE, "Rats": RATS}
        campaign.add_to_bestiary([Newcomer(*each) for each in threats.items()])
        yield campaign


@pytest.fixture
def prepare(serve, visit):
    def open_page(campaign, phone=False):
        server = serve(campaign) if isinstance(campaign, Campaign) else campaign
        return visit(server.link("gm"), phone=phone, at="encounters")

    return open_page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def row(page, name):
    return page.get_by_role("group", name=name, exact=True)


def saved(page, campaign):
    expect(page.locator("#saving")).to_have_text("Saved")
    return {
        each.name: [(m.name, m.copies, m.hidden, m.weapon) for m in each.members]
        for each in campaign.encounters()
    }


def at_the_table(page, campaign):
    page.wait_for_url(re.compile(r"/$"))
    return list(campaign.status().characters)


def test_by_mouse_from_an_empty_encounter_to_the_first_turn(campaign, prepare):
    page = prepare(campaign)
    expect(page.locator("#no-odds")).to_contain_text("Add a threat")
    page.get_by_label("Search the bestiary").fill("THUG")
    expect(page.locator("#found li b")).to_have_text(["Thug", "A thug's <b>ogre</b>"])
    button(page, "Add Thug").dblclick()
    expect(page.locator("#verdict")).to_contain_text("The party wins")
    assert saved(page, campaign) == {"Encounter 1": [("Thug", 1, False, None)]}
    button(row(page, "Thug"), "More").dblclick()
    page.get_by_text("Tactic: plays sensibly").click()
    page.get_by_label("Weapon of Thug").select_option("spoon")
    page.get_by_label("Hidden").check()
    assert saved(page, campaign) == {"Encounter 1": [("Thug", 3, True, "spoon")]}
    odds = Matchup(campaign, campaign.encounter("Encounter 1").members).odds()
    expect(page.locator("#assumptions summary")).to_contain_text("10,000 fights, with a")
    expect(page.locator("#verdict:not(.stale) b")).to_have_text(percent(odds.party_wins, 0))
    page.get_by_label("Enemies go first").check()
    button(page, "Start the fight").dblclick()
    assert at_the_table(page, campaign) == ["Vex", "Thug 1", "Thug 2", "Thug 3"]
    assert campaign.status().fight.turn == "Thug 1"


def test_by_keyboard_with_undo_and_redo(campaign, prepare):
    page = prepare(campaign)
    page.get_by_label("Search the bestiary").focus()
    page.keyboard.type("rat\n")
    size = row(page, "Rats").get_by_role("spinbutton", name="Size")
    size.press("ArrowUp")
    name = page.get_by_label("Name of the encounter")
    name.fill("Cellar & stairs")
    name.press("Enter")
    expect(page.get_by_role("link", name="Cellar & stairs")).to_be_visible()
    press(page, "Undo")
    expect(name).to_have_value("Encounter 1")
    page.keyboard.press("u")
    expect(size).to_have_value("3")
    for _ in range(2):
        press(page, "Redo")
    expect(name).to_have_value("Cellar & stairs")
    page.get_by_label("Party unhurt").press("Space")
    page.reload()
    expect(size).to_have_value("4")
    expect(page.get_by_label("Party unhurt")).to_be_checked()
    size.fill("0")
    size.press("Tab")
    expect(size).to_have_value("4")
    press(page, "Start the fight")
    assert at_the_table(page, campaign) == ["Vex", "Rats"]
    assert campaign.status().characters["Rats"].mob == 4


def test_on_a_phone_no_change_is_lost_or_doubled_by_a_bad_connection(campaign, prepare):
    page = prepare(campaign, phone=True)
    page.route("**/encounters/add", lose_reply, times=2)
    button(page, "Add Thug").tap()
    assert saved(page, campaign) == {"Encounter 1": [("Thug", 1, False, None)]}
    page.route("**/encounters/change", fail)
    row(page, "Thug").get_by_role("spinbutton").fill("2")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.reload()
    page.unroute("**/encounters/change")
    assert saved(page, campaign) == {"Encounter 1": [("Thug", 2, False, None)]}
    expect(page.locator("#glance")).to_contain_text("The party wins")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.route("**/encounters/start", lose_reply, times=1)
    button(page, "Start the fight").tap()
    assert at_the_table(page, campaign) == ["Vex", "Thug 1", "Thug 2"]


def test_a_refused_name_is_still_said_after_the_click_that_left_it(campaign, prepare):
    for name in ("Attic", "Cellar"):
        campaign.save_encounter(name, [Member("Thug", THUG)])
    page = prepare(campaign)
    error = page.locator("#lines").get_by_role("alert")
    page.get_by_label("Name of the encounter").fill("Cellar")
    button(page, "Add Rats").click()
    expect(row(page, "Rats")).to_be_visible()
    expect(error).to_contain_text("Cellar")
    press(page, "Undo")
    expect(error).to_be_hidden()


def test_the_search_goes_along_to_a_new_encounter(campaign, prepare):
    campaign.save_encounter("Attic", [])
    page = prepare(campaign)
    page.get_by_label("Search the bestiary").fill("rat")
    page.get_by_role("link", name="New encounter").click()
    expect(page.get_by_label("Name of the encounter")).to_have_value("Encounter 1")
    expect(page.get_by_label("Search the bestiary")).to_have_value("rat")
    expect(page.locator("#found li b")).to_have_text(["Rats"])


def test_the_curve_uses_the_headlines_fights_until_the_party_changes(campaign, serve, monkeypatch):
    played, forecast = [], Matchup.forecast
    monkeypatch.setattr(
        Matchup, "forecast", lambda *given: played.append(given[1]) or forecast(*given)
    )
    campaign.save_encounter("Attic", [Member("Thug", THUG | {"max_wounds": 3})])
    gm = serve(campaign).client("gm")
    for step, part in ((1, "figures"), (3, "curve")):
        assert part in gm.get(f"/at/x/encounters/odds?name=Attic&step={step}").json()["parts"]
    assert played == [1_000]
    campaign.play({"do": "set", "who": "Vex", "wounds": 7})
    gm.get("/at/x/encounters/odds?name=Attic&step=1")
    assert played == [1_000, 1_000]


def test_make_it_deadly_sets_the_number_or_says_that_none_fits(campaign, prepare):
    campaign.save_encounter("Cellar", [Member("Rats", RATS | {"mob": 1})])
    page = prepare(campaign)
    page.get_by_role("button", name="Make it deadly").click()
    expect(page.locator("#fitted")).to_contain_text("makes it deadly")
    size = campaign.encounter("Cellar").members[0].sheet["mob"]
    assert size > 1
    expect(page.locator("#curve [aria-pressed=true] b")).to_have_text(str(size))
    expect(page.locator("#assumptions summary")).to_contain_text("10,000 fights, with a")
    expect(page.locator("#verdict .badge")).to_have_text("deadly")
    headline = page.locator("#verdict:not(.stale) b").inner_text()
    expect(page.locator("#curve [aria-pressed=true] small")).to_have_text(headline)
    smallest = page.locator("#curve button").first.get_attribute("value")
    page.locator("#curve button").first.click()
    expect(page.get_by_role("spinbutton", name="Size")).to_have_value(smallest)
    expect(page.locator("#curve [aria-pressed=true] b")).to_have_text(smallest)
    page.get_by_role("button", name="Add A thug's").click()
    expect(page.get_by_label("More or fewer of")).to_have_value("1")
    page.get_by_role("button", name="Make it easy").click()
    expect(page.locator("#fitted")).to_contain_text("with 1 the party wins 0% (hopeless)")


def test_an_empty_campaign_says_what_it_lacks_and_takes_a_typed_threat(tmp_path, prepare):
    with Campaign.create(tmp_path / "b.woundbook", "foresight") as campaign:
        page = prepare(campaign)
        expect(page.locator("#found")).to_contain_text("The bestiary is empty")
        press(page, "New threat")
        dialog = page.get_by_role("dialog")
        for label, value in {"Name": "Guard", "Endurance": "10", "Willpower": "9"}.items():
            dialog.get_by_label(label, exact=True).fill(value)
        press(dialog, "Save")
        press(page, "Add Guard")
        expect(row(page, "Guard")).to_contain_text("no weapon")
        expect(page.locator("#no-odds")).to_contain_text("no party")
        campaign.add("Amy", {"endurance": 12, "willpower": 10})
        expect(page.locator("#figures")).to_contain_text("Nobody in the party has a weapon")
        expect(page.locator("#verdict .badge")).to_have_text("stalemate")
        page.locator("#found .creature").click()
        dialog.get_by_label("Endurance", exact=True).fill("14")
        press(dialog, "Save")
        expect(page.locator("#found")).to_contain_text("EN 14")
        ready(page.locator("#found .creature")).press("Enter")
        press(dialog, "Drop from the bestiary")
        expect(page.locator("#found")).to_contain_text("The bestiary is empty")
        assert campaign.encounter("Encounter 1").members[0].sheet["endurance"] == 10


def test_a_game_without_turns_has_encounters_and_no_odds(party, prepare):
    server = party("mannerism")
    page = prepare(server)
    press(page, "Copy the table's NPCs here")
    press(page, "Add Toll Captain")
    expect(row(page, "Toll Captain")).to_be_visible()
    expect(page.locator("#chances, #terms")).to_have_count(0)
    press(page, "Bring them to the table")
    assert at_the_table(page, server.host.campaign)[-1] == "Toll Captain 2"


def test_the_odds_line_follows_the_fight_and_can_be_switched_off(campaign, serve, visit):
    campaign.spawn("Thug")
    page = visit(serve(campaign).link("gm"))
    line = page.locator("#fight-odds")
    expect(line).to_be_hidden()
    campaign.play({"do": "start_fight"})
    expect(line).to_contain_text(re.compile(r"The party wins >?[89]\d%"))
    page.route("**/fight-odds*", fail)
    campaign.spawn("A thug's <b>ogre</b>")
    expect(line.get_by_text("Out of date")).to_be_visible()
    page.unroute("**/fight-odds*")
    expect(line).to_contain_text("The party wins 0%")
    expect(line.get_by_text("Out of date")).to_be_hidden()
    expect(line).to_contain_text("someone goes down")
    campaign.spawn("Thug", copies=60)
    expect(line).to_contain_text("cannot be worked out")
    line.get_by_role("switch").uncheck()
    page.reload()
    expect(line.get_by_role("switch")).not_to_be_checked()
    expect(line.locator(".words")).to_be_empty()


def test_who_goes_first_and_each_lines_side_are_saved_with_the_encounter(campaign, prepare):
    campaign.save_encounter("Trap", [Member("Thug", THUG), Member("Guide", THUG)])
    page = prepare(campaign)
    page.get_by_label("Enemies go first").check()
    page.get_by_label("Side of Guide").select_option("party")
    saved(page, campaign)
    page.reload()
    expect(page.get_by_label("Enemies go first")).to_be_checked()
    button(page, "Start the fight").click()
    assert at_the_table(page, campaign) == ["Vex", "Thug", "Guide"]
    assert campaign.status().fight.turn == "Thug"
    campaign.end_fight(clear=True)
    assert list(campaign.status().characters) == ["Vex", "Guide"]


def test_a_hero_whom_the_gm_takes_over_stays_in_the_party(campaign, serve, visit):
    page = visit(serve(campaign).link("gm"))
    card(page, "Vex").get_by_role("button", name="Vex").first.click()
    button(page, "Edit sheet").click()
    page.get_by_label("Played by").select_option("npc")
    expect(page.get_by_label("Side")).to_have_value("party")
    button(page.get_by_role("dialog"), "Save").click()
    expect(toast(page)).to_contain_text("Saved Vex")
    [vex] = campaign.sight().known.characters.values()
    assert (vex.npc, vex.side) == (True, "party")
