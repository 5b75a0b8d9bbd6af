"""Forms ask before anything drastic, show their errors, and lose nothing that was typed."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, ORK, do
from tests.web.cards import full_card, open_form
from tests.web.driving import card, hang, hold, press, stop_the_clock, toast, type_line, unfold


@pytest.fixture
def gm(campaign, serve, visit):
    return visit(serve(campaign).link("gm"))


def answering(page, accept, act):
    """Does something that asks first, and gives the question."""
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.accept() if accept else dialog.dismiss())
        act()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    return asked.value.message


def alert(page):
    return page.get_by_role("dialog").get_by_role("alert")


def test_an_edit_that_kills_asks_first_and_the_dead_keep_their_numbers(campaign, gm):
    campaign.add("Grunt", {**ORK, "max_wounds": 12}, npc=True)
    campaign.play(do("hit", "Grunt", mortal=3))
    press(gm, "More for Grunt")
    press(gm, "Edit sheet")
    gm.get_by_label("Max wounds").fill("1")
    assert "kills Grunt" in answering(gm, False, lambda: press(gm, "Save"))
    assert campaign.sheet("Grunt").max_wounds == 12
    answering(gm, True, lambda: press(gm, "Save"))
    expect(toast(gm)).to_contain_text("Grunt is dead")
    expect(gm.locator("#log .steps").first).to_contain_text("Grunt is dead")
    expect(card(gm, "Grunt")).to_contain_text("3/1")


def test_an_edit_says_which_weapons_went(gm):
    press(gm, "More for Ork")
    press(gm, "Edit sheet")
    gm.get_by_label("Weapons: which").first.fill("knife")
    press(gm, "Save")
    expect(toast(gm)).to_contain_text("Gone from weapons: choppa")


def test_a_menu_offers_only_what_that_character_can_take(campaign, gm):
    campaign.play(do("set", "Vex", wounds=9))
    press(gm, "More for Vex")
    expect(gm.locator(".menu").get_by_role("button", name="Medicae")).to_be_visible()
    expect(gm.locator(".menu").get_by_role("button", name="Respite")).to_have_count(0)
    campaign.play(do("set", "Doc", dead=True))  # the only medic
    expect(gm.locator(".menu").get_by_role("button", name="Medicae")).to_have_count(0)
    gm.keyboard.press("Escape")
    press(gm, "More for Doc")
    expect(gm.locator(".menu button")).to_have_text(["Edit sheet", "Remove", "Set"])


def test_a_form_opened_for_one_character_never_acts_on_everyone_else(campaign, gm):
    campaign.play(do("hit", "Doc", mortal=2))
    press(gm, "More for Vex")
    press(gm, "Respite Vex")
    expect(gm.get_by_role("checkbox", name="Vex")).to_be_checked()
    campaign.play(do("set", "Vex", dead=True))
    expect(gm.get_by_role("checkbox", name="Vex")).to_have_count(0)
    press(gm.get_by_role("dialog"), "Play")
    expect(alert(gm)).to_have_text("Choose whom it is for.")
    assert campaign.status().characters["Doc"].wounds == 2


@pytest.mark.parametrize("phone", [False, True])
def test_a_long_dialogs_error_and_button_are_in_view(phone, campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"), phone=phone)
    for opener, box in (
        (partial(press, gm, "Add character"), "Name"),
        (partial(open_form, gm, "Vex", "Be attacked"), "Weapon"),
    ):
        opener()
        unfold(gm)
        gm.get_by_label(box, exact=True).fill("Vex")
        gm.keyboard.press("Enter")
        expect(alert(gm)).to_be_in_viewport(ratio=1)
        expect(gm.locator("dialog .primary")).to_be_in_viewport(ratio=1)
        gm.keyboard.press("Escape")


def test_the_quick_entrys_error_goes_with_the_next_success(gm):
    error = gm.locator("#line").get_by_role("alert")
    gm.keyboard.type("/glroy 1\n")
    expect(error).to_contain_text("glroy")
    press(gm, "Undo")
    expect(error).to_be_hidden()


def test_a_good_line_does_not_erase_the_reason_for_a_bad_one(campaign, gm):
    held = hold(gm, "**/line")
    gm.keyboard.type("/hit nobody 3\nglory 1\n")
    held().continue_()
    expect(gm.locator(".fact").first).to_have_text("Glory 1")
    expect(gm.locator("#line").get_by_role("alert")).to_contain_text("unknown character 'nobody'")
    # A line that was put back in the box is replaced by the next, and not run into it.
    gm.keyboard.type("glory 2\n")
    expect(gm.locator(".fact").first).to_have_text("Glory 3")


@pytest.mark.parametrize("since", ["nothing", "a pause", "Escape", "Backspace", "a click"])
def test_a_refusal_is_repeated_only_to_someone_who_may_not_have_seen_it(since, gm):
    stop_the_clock(gm)
    error = gm.locator("#line").get_by_role("alert")
    gm.keyboard.type("/glroy 1\n")
    expect(error).to_contain_text("glroy")
    if since == "a pause":
        gm.clock.fast_forward(5_000)
    elif since == "a click":
        gm.get_by_role("heading", name="The party").click()
    elif since != "nothing":
        gm.keyboard.press(since)
    type_line(gm, "glory 1")
    expect(toast(gm)).to_contain_text("Glory")
    assert ("Not played: glroy 1" in toast(gm).text_content()) == (since == "nothing")
    expect(error).to_be_hidden()


def test_a_click_on_the_quick_entrys_error_removes_it_and_presses_nothing_under_it(gm):
    error = gm.locator("#line").get_by_role("alert")
    gm.keyboard.type("/hit nobody 3\n")
    error.click()
    expect(error).to_be_hidden()
    expect(gm.get_by_label("Quick entry")).to_have_value("hit nobody 3")


def test_typing_on_never_answers_a_question_and_keys_lead_there_and_back(campaign, gm):
    campaign.set_dice_setting("none")
    type_line(gm, "hit ork 20")
    question, line = gm.locator(".asked"), gm.get_by_label("Quick entry")
    expect(question).to_be_visible()
    gm.keyboard.type("glory 1\n")
    expect(gm.locator(".fact").first).to_have_text("Glory 1")
    assert [each.question.name for each in campaign.waiting()] == ["use_determination"]
    gm.keyboard.press("Tab")
    expect(question.locator(".default")).to_be_focused()
    press(question, "Yes")
    for back in ("Escape", "/"):
        expect(question.get_by_role("textbox")).to_be_focused()
        gm.keyboard.press(back)
        expect(line).to_be_focused()
        gm.keyboard.press("Enter")
    expect(line).to_have_value("")


def test_enter_in_a_dialog_with_nothing_to_type_plays_it(party, visit):
    gm = visit(party("foresight").link("gm"))
    press(gm, "More for Cleo Tan")
    press(gm.get_by_role("dialog"), "Turn Cleo Tan")
    expect(gm.locator("dialog .primary")).to_be_focused()
    with gm.expect_request("**/action/turn"):
        gm.keyboard.press("Enter")


def test_a_colon_in_a_name_does_not_part_a_heading_of_the_log(campaign, gm):
    campaign.add("Unit: Seven", HERO)
    campaign.play(do("hit", "Unit: Seven", mortal=2))
    expect(gm.locator("#log h3").first).to_have_text("hit Unit: Seven: mortal 2")
    expect(gm.locator("#log h3 span").first).to_have_text(": mortal 2")


def test_back_restores_the_whole_of_the_logs_form(campaign, gm):
    campaign.play(do("hit", "Doc", mortal=2))
    gm.goto(gm.url + "log")
    with gm.expect_navigation():
        gm.get_by_label("For").select_option("Vex")
    expect(gm.locator("#log")).not_to_contain_text("hit Doc")
    gm.go_back()
    expect(gm.locator("#log")).to_contain_text("hit Doc")
    expect(gm.get_by_label("For")).to_have_value("")


@pytest.mark.parametrize("phone", [False, True])
def test_undo_and_redo_never_move_and_count_every_click(phone, campaign, serve, visit):
    for _ in range(6):
        campaign.play(do("glory", change=1))
    campaign.begin(do("hit", "Vex", damage=13))
    gm = visit(serve(campaign).link("gm"), phone=phone)
    undo, redo = gm.locator("#undo"), gm.locator("#redo")
    places = [undo.bounding_box(), redo.bounding_box()]
    for place, clicks, glory in zip(places, (6, 3), (1, 4), strict=True):
        for _ in range(clicks):
            gm.mouse.click(place["x"] + 9, place["y"] + 9)
        expect(gm.locator(".fact").first).to_have_text(f"Glory {glory}")
        assert [undo.bounding_box(), redo.bounding_box()] == places


def test_a_slow_double_click_passes_one_turn(campaign, gm):
    campaign.start_fight()
    gm.locator("#next").hover()
    for count in (1, 2):
        gm.mouse.down(click_count=count)
        gm.mouse.up(click_count=count)
        expect(gm.locator("#whose-turn")).not_to_contain_text("Vex")
        expect(gm.locator("[aria-busy]")).to_have_count(0)
        gm.wait_for_timeout(400)  # longer than the page's own limit for two taps
    assert [entry.do for entry in campaign.log()] == ["start_fight", "next_turn"]


def test_a_double_tap_plays_an_action_once(campaign, gm):
    campaign.play(do("set", "Vex", shock=5, wrath=5))
    full_card(gm, "Vex")
    gm.get_by_role("button", name="Recover shock Vex").dblclick(delay=60)
    expect(gm.get_by_role("dialog")).to_be_hidden()
    type_line(gm, "glory 1")
    expect(gm.locator(".fact").first).to_have_text("Glory 1")
    assert campaign.status().characters["Vex"].wrath == 4


def test_a_form_offers_only_what_the_chosen_weapon_can_use(campaign, gm):
    weapons = {"knife": "4 +2ED, pool 5", "plasma": "15 +1ED Supercharge", "bomb": "10 Blast"}
    campaign.edit("Doc", {"weapons": weapons})
    dialog = gm.get_by_role("dialog")
    open_form(gm, "Vex", "Be attacked")
    expect(dialog.get_by_role("checkbox", name="Vex")).to_be_checked()
    expect(dialog.locator("[data-fills]")).to_have_count(0)
    dialog.locator("#f-by").select_option("Doc")
    press(dialog, "plasma")
    expect(dialog.get_by_label("Supercharge")).to_be_visible()
    press(dialog, "knife")
    expect(dialog.get_by_label("Supercharge")).to_have_count(0)
    expect(dialog.locator("#f-pool")).to_have_attribute("placeholder", "5")
    press(dialog, "bomb")
    expect(dialog.get_by_role("checkbox", name="Vex")).to_be_checked()


def test_typed_damage_is_not_dropped_when_a_weapon_is_then_chosen(campaign, gm):
    open_form(gm, "Vex", "Take a hit")
    unfold(gm)
    gm.get_by_label("Damage", exact=True).fill("13")
    gm.get_by_label("Weapon", exact=True).fill("4 +1ED")
    expect(gm.get_by_label("AP", exact=True)).to_have_count(0)
    expect(gm.get_by_label("Damage", exact=True)).to_have_value("13")
    gm.keyboard.press("Enter")
    expect(alert(gm)).to_contain_text("leave those out")
    assert campaign.log() == campaign.waiting() == []


def test_the_quick_entry_draws_what_a_terminal_would_print(campaign, gm):
    dialog = gm.get_by_role("dialog")
    for line, words in (
        ("help add", "--copies"),
        ("status vex", "0/8"),
        ("status --json", '"characters"'),
        ("seats", "The shared screen"),
        ("backup", "A copy of the campaign file"),
    ):
        type_line(gm, line)
        expect(dialog).to_contain_text(words)
        gm.keyboard.press("Escape")
    gm.keyboard.type("serve\n")
    expect(gm.locator("#line").get_by_role("alert")).to_contain_text("type it at a terminal")


def test_a_campaign_may_have_any_name(tmp_path, serve, visit):
    gm = visit(serve(tmp_path).link("gm"))
    gm.get_by_label("Name").fill("Gilead: Vol. 2")
    gm.get_by_label("Mannerism").check()
    press(gm, "Create")
    expect(gm.locator(".campaign")).to_contain_text("Gilead - Vol. 2")


def test_a_new_campaign_plays_the_full_rules(tmp_path, serve, visit):
    server = serve(tmp_path)
    gm = visit(server.link("gm"))
    gm.get_by_label("Name").fill("Gilead")
    gm.get_by_label("Wrath & Glory").check()
    press(gm, "Create")
    expect(gm.locator(".campaign")).to_contain_text("Gilead")
    assert server.host.campaign.options().full_rules


def test_who_plays_a_new_character_and_its_kind_follow_each_other(gm):
    kind, whose = gm.locator("#f-kind"), gm.get_by_label("Played by")
    press(gm, "Add character")
    kind.select_option("threat")
    expect(whose).to_have_value("npc")
    whose.select_option("player")
    with gm.expect_response("**/character?*Grunt*"):
        gm.get_by_label("Name").fill("Grunt")
    expect(whose).to_have_value("player")
    expect(kind).to_have_value("threat")
    gm.keyboard.press("Escape")

    press(gm, "Add character")
    whose.select_option("npc")
    expect(kind).to_have_value("threat")
    whose.select_option("player")
    expect(kind).to_have_value("")


def test_a_mob_is_the_gms_even_if_the_form_has_not_caught_up(campaign, gm):
    gm.route("**/character?*", hang)
    press(gm, "Add character")
    unfold(gm)
    for field, value in {
        "mob": "10",
        "resilience": "4",
        "tier": "1",
        "max_wounds": "2",
        "max_shock": "2",
    }.items():
        gm.locator(f"#f-{field}").fill(value)
    gm.get_by_label("Name").fill("Runts")
    gm.keyboard.press("Enter")
    expect(gm.locator("#enemies")).to_contain_text("Runts")
    assert campaign.screen().status().characters["Runts"].model_dump() == {"outlook": "well"}


def test_set_shows_present_values_and_for_a_mob_leads_with_its_members(campaign, gm):
    campaign.add(
        "Runts",
        {"kind": "threat", "mob": 10, "resilience": 4, "max_wounds": 2, "max_shock": 2},
        npc=True,
    )
    campaign.play(do("hit", "Vex", mortal=3))
    press(gm, "More for Vex")
    press(gm, "Set Vex")
    expect(gm.locator("#f-wounds")).to_have_attribute("placeholder", "3")
    gm.get_by_label("Who", exact=True).select_option("Runts")
    expect(gm.locator("dialog [type=number]").first).to_have_id("f-mob")
    expect(gm.locator("#f-mob")).to_have_attribute("placeholder", "10")


def test_a_pointless_action_is_stopped_and_a_new_session_asks_first(campaign, gm):
    open_form(gm, "Vex", "Take a hit")
    expect(gm.get_by_label("Damage", exact=True)).to_be_focused()
    gm.keyboard.press("Enter")
    expect(alert(gm)).to_be_visible()
    gm.keyboard.press("Escape")
    gm.keyboard.type("/hit vex\n")
    expect(gm.locator("#line").get_by_role("alert")).to_be_visible()
    press(gm, "More for the table")
    asked = answering(gm, False, lambda: press(gm.get_by_role("dialog"), "New session"))
    assert asked.endswith("Go on?")
    assert campaign.log() == []


def test_the_badge_of_someone_stunned_does_not_say_well(party, visit):
    server = party("foresight")
    server.host.campaign.play(do("set", "Cleo Tan", level=0, pain="stunned"))
    gm = visit(server.link("gm"))
    expect(card(gm, "Cleo Tan").locator(".outlook")).to_have_text("Stunned")
