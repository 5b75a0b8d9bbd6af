"""Real Chromium, with a GM and a phone at once."""

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, do
from tests.web.cards import full_card, open_form
from tests.web.driving import card, press, ready, type_line
from woundbook import Campaign
from woundbook.core.registry import load_ruleset


def test_a_fight_in_wrath_and_glory(party, visit):
    server = party("wrath-and-glory")
    gm, phone = visit(server.link("gm")), visit(server.link("Doc Halloran"), phone=True)
    open_form(gm, "Doc Halloran", "Take a hit")
    expect(gm.get_by_label("Damage", exact=True)).to_be_focused()
    gm.keyboard.type("12\n")
    expect(phone.get_by_role("button", name="Yes")).to_contain_text("Shock 2")
    phone.get_by_role("button", name="Yes").tap()
    phone.get_by_label("Determination for Doc").fill("6 4 1")
    phone.keyboard.press("Enter")
    for page in (gm, phone):
        expect(card(page, "Doc Halloran")).to_contain_text("2/7")
        expect(page.locator("#log")).to_contain_text("Damage 12 - Resilience 7 = 5 Wounds")

    press(phone, "Make an attack")
    phone.get_by_role("group", name="Who is struck").get_by_label("Bilge Runts").check()
    press(phone.get_by_role("dialog"), "pistol")
    press(phone, "Play")
    ready(phone.get_by_label("then 1d6 Wrath")).fill("1 1 1 1 2")
    phone.keyboard.press("Enter")
    phone.locator(".asked [value=no]").tap()
    for page in (gm, phone):
        expect(page.locator("#log")).to_contain_text("The attack misses Bilge Runts")
    expect(card(phone, "Bilge Runts")).to_have_text("Bilge Runts Hurt")
    press(phone, "Undo")
    expect(gm.locator("#log")).not_to_contain_text("The attack misses")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_fight_in_foresight(party, visit):
    server = party("foresight")
    gm, phone = visit(server.link("gm")), visit(server.link("Cleo Tan"), phone=True)
    type_line(gm, "wound cleo 3")
    phone.get_by_label("Pain roll").fill("01")
    phone.keyboard.press("Enter")
    expect(card(gm, "Cleo Tan").get_by_role("img", name="Level 3, heavy")).to_be_visible()
    type_line(gm, "set bastien --level 0")
    expect(card(gm, "Bastien Roux").get_by_role("img", name="Level 0")).to_be_visible()
    press(gm, "Wait")
    gm.get_by_label("Time").fill("2 hours")
    gm.keyboard.press("Enter")
    expect(card(phone, "Cleo Tan")).to_contain_text("Convalescence roll in 19 days")
    expect(phone.locator("#scene")).to_contain_text("02:00")


def test_a_fight_in_mannerism(party, visit):
    server = party("mannerism")
    gm, phone = visit(server.link("gm")), visit(server.link("Oren Vale"), phone=True)
    type_line(gm, "wound oren 2")
    phone.locator(".asked").get_by_role("img", name="Track 4").tap()
    expect(
        card(gm, "Oren Vale").get_by_role("img", name="Track 4: Superficial Minor")
    ).to_be_visible()
    with gm.expect_event("dialog") as asked:
        gm.once("dialog", lambda dialog: dialog.accept())
        press(gm, "End scene")
    assert "kills Petra Dunn" in asked.value.message
    expect(card(phone, "Petra Dunn")).to_contain_text("Dead")


def test_a_change_from_outside_shows_and_wipes_nobodys_typing(campaign, serve, visit):
    server = serve(campaign)
    campaign.answer(campaign.begin(do("hit", "Vex", damage=13)).question.id, "yes")
    gm, phone = visit(server.link("gm")), visit(server.link("Vex"), phone=True)
    open_form(gm, "Doc", "Take a hit")
    gm.get_by_label("Damage", exact=True).fill("9")
    phone.get_by_label("Determination for Vex").fill("6 4")
    campaign.play(do("hit", "Doc", mortal=3))
    campaign.edit("Vex", rename="Vesna")
    expect(gm.locator(".card", has_text="Doc")).to_contain_text("3/8")
    expect(phone.get_by_label("Determination for Vesna")).to_have_value("6 4")
    expect(phone.get_by_label("Determination for Vesna")).to_be_focused()
    expect(gm.get_by_label("Damage", exact=True)).to_have_value("9")


def test_a_page_reconnects_after_a_restart_and_still_has_its_question(campaign, serve, visit):
    server = serve(campaign)
    phone = visit(server.link("Vex"), phone=True)
    server.stop()
    expect(phone.get_by_text("Reconnecting")).to_be_visible()
    campaign.begin(do("hit", "Vex", damage=13))
    serve(campaign, port=server.port)
    expect(phone.get_by_text("Roll Determination against 5 Wounds")).to_be_visible()
    expect(phone.get_by_text("Reconnecting")).to_be_hidden()


def test_the_shared_screen_in_the_gms_own_browser_shows_no_secrets(campaign, serve, visit):
    server = serve(campaign)
    gm = visit(server.link("gm"))
    screen = visit(server.link("screen"), beside=gm)
    expect(card(screen, "Ork")).to_have_text("Ork Well")
    assert "Lurker" not in screen.content()
    expect(screen.locator("main form")).to_have_count(0)
    gm.reload()
    full_card(gm, "Lurker")
    press(gm, "Reveal Lurker")
    expect(card(screen, "Lurker")).to_have_text("Lurker Well")


def test_a_gm_who_types_on_loses_no_line_and_answers_nobodys_question(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    gm.keyboard.type("/hit vex 13\nglory 1\nhit doc 13 --roll\n")
    expect(gm.locator("#log")).to_contain_text("Determination for Doc")
    gm.keyboard.type("glory 2\nhelp\n")
    expect(gm.get_by_role("dialog")).to_contain_text("hit vex 13 --ap 2")
    assert campaign.status().table["glory"] == 3
    assert [each.question.name for each in campaign.waiting()] == ["use_determination"]


def test_a_form_left_open_saves_only_what_was_edited(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    press(gm, "More for Ork")
    press(gm, "Edit sheet")
    gm.get_by_label("Tier", exact=True).fill("3")
    campaign.edit("Ork", {"resilience": 9}, hidden=True)
    press(gm, "Save")
    expect(gm.locator("#log")).to_contain_text("edit Ork: tier 3")
    assert campaign.sheet("Ork").resilience == 9
    assert "Ork" not in campaign.screen().status().characters


def test_a_revoked_phone_loses_the_table(campaign, serve, visit):
    server = serve(campaign, lan="http://192.0.2.7:8712")
    gm, phone = visit(server.link("gm")), visit(server.link("Vex"), phone=True)
    press(gm, "Seats")
    gm.locator("summary", has_text="Vex").click()
    expect(gm.get_by_role("img", name="QR code for Vex")).to_be_visible()
    press(gm, "Revoke Vex")
    expect(phone.get_by_text("revoked")).to_be_visible()


def test_a_gm_sets_a_campaign_up_without_the_terminal(tmp_path, serve, visit):
    server = serve(tmp_path)
    gm = visit(server.link("gm"))
    gm.get_by_label("Name").fill("Dock war")
    gm.get_by_label("ForeSight").check()
    press(gm, "Create")
    gm.wait_for_url("**/at/**")
    press(gm, "Add character")
    for label, value in (("Name", "Amy"), ("Endurance", "12"), ("Willpower", "9")):
        gm.get_by_label(label).fill(value)
    gm.get_by_label("Protection").fill("thick")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("should be like M3")
    gm.get_by_label("Protection").fill("M2")
    gm.keyboard.press("Enter")

    press(gm, "More for Amy")
    press(gm, "Edit sheet")
    gm.get_by_role("spinbutton", name="Endurance").fill("14")
    gm.keyboard.press("Enter")
    expect(card(gm, "Amy").locator(".facts")).to_be_visible()
    expect(card(gm, "Amy")).to_contain_text("EN 14 WP 9 Protection M2")

    press(gm, "Import")
    roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name,EN,WP\nBo,8,\nCy,7,7\n"}
    gm.get_by_label("Files").set_input_files(roster)
    gm.get_by_label("Willpower").fill("11")
    gm.get_by_label("Leave out Cy").check()
    press(gm, "Bring in")
    expect(card(gm, "Bo")).to_contain_text("WP 11")

    press(gm, "House rules")
    gm.get_by_label("Accumulation").check()
    press(gm, "Save")
    expect(gm.locator("#log")).to_contain_text("options: accumulation")
    press(gm, "Back up")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Backup").click()
    with Campaign(download.value.path()) as backup:
        assert list(backup.status().characters) == ["Amy", "Bo"]
    assert (tmp_path / "Dock war.woundbook").exists()


def test_the_odds_follow_the_numbers_and_the_table(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    gm.get_by_role("link", name="Odds").click()
    expect(gm.locator("img.chart")).to_be_visible(timeout=60_000)
    gm.get_by_label("Damage", exact=True).fill("1")
    expect(gm.get_by_text("Vex is well after every round")).to_be_visible()
    campaign.play(do("hit", "Vex", mortal=1))
    expect(gm.get_by_text("Vex is hurt after every round")).to_be_visible()


def test_the_odds_of_a_convalescent(party, visit):
    gm = visit(party("foresight").link("gm"))
    gm.get_by_role("link", name="Odds").click()
    gm.wait_for_url("**/odds")
    gm.get_by_label("Of").select_option("recovery")
    gm.wait_for_url("**/odds?do=recovery*")
    gm.get_by_label("Penalty").fill("2")
    expect(gm.get_by_role("heading", name="With care")).to_be_visible()


@pytest.mark.parametrize("game", ["wrath-and-glory", "foresight", "mannerism"])
def test_every_actions_form_has_labelled_controls(game, party, visit):
    gm = visit(party(game).link("gm"))
    address = gm.url
    for part in (
        "character",
        "options",
        "import",
        "remove",
        *(f"action/{each}" for each in load_ruleset(game).action_types),
    ):
        assert gm.goto(address + part).ok
        controls = gm.locator("input:not([type=hidden]), select, textarea")
        unlabelled = "all => all.filter(each => !each.labels.length && !each.ariaLabel)"
        assert controls.evaluate_all(unlabelled) == [], part


def test_a_typed_line_looks_up_the_odds_a_rule_or_one_characters_log(campaign, serve, visit):
    campaign.play(do("hit", "Vex", mortal=1))
    campaign.play(do("hit", "Doc", mortal=2))
    gm = visit(serve(campaign).link("gm"))
    # With 1 of 8 Wounds taken, it is the third such hit that leaves Vex Dying.
    type_line(gm, "odds hit ve --mortal 3 --rounds 3")
    expect(gm.get_by_role("dialog").locator("dd").first).to_have_text("100%")
    expect(gm.get_by_role("dialog")).to_contain_text("Down after round 3")
    gm.keyboard.press("Escape")
    type_line(gm, "rules wrath w7")
    expect(gm.get_by_role("dialog").get_by_role("heading")).to_contain_text("W7 Determination")
    gm.keyboard.press("Escape")
    type_line(gm, "log do")
    expect(gm.locator("dialog .entry h3")).to_have_text(["hit Doc: mortal 2"])
    campaign.undo()
    expect(gm.locator("dialog .entry")).to_have_count(0)


def test_dice_keep_their_order_after_a_right_to_left_name(campaign, serve, visit):
    campaign.add("שרה לוי", HERO)
    campaign.play(do("hit", "שרה לוי", {"determination": "6 4 2 1"}, damage=13))
    gm = visit(serve(campaign).link("gm"))
    places = gm.get_by_text("6 4 2 1").evaluate(
        """({firstChild: text}) => ["ש", "4d6"].map((part) => {
            const letter = new Range(), at = text.data.indexOf(part);
            letter.setStart(text, at);
            letter.setEnd(text, at + 1);
            return letter.getBoundingClientRect().x;
        })"""
    )
    assert places[0] < places[1]
