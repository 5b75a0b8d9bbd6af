"""A fight is run from the table page: by mouse, by keyboard and from a phone."""

import pytest
from playwright.sync_api import expect

from tests.helpers import ORK, do
from tests.web.driving import card, fail, hold, lose_reply, toast
from tests.web.fighting import WEAPONS, armed, button, played, turn_is, without_odds


@pytest.fixture
def server(campaign, serve):
    return serve(armed(campaign))


@pytest.fixture
def gm(server, visit):
    return without_odds(visit(server.link("gm")))


def test_a_whole_fight_by_mouse(campaign, gm):
    expect(gm.locator("#attacks-with")).to_have_text("attacks")
    button(gm, "Enemies first").click()
    turn_is(gm, "Round 1 Ork's turn")
    button(gm, "twig").click()
    expect(button(gm, "Attack Ork")).to_be_hidden()
    button(gm, "Attack Doc").click()
    played(gm, "attack Doc, by Ork: weapon twig")
    gm.get_by_role("button", name="Give the turn to Doc").click()
    turn_is(gm, "Round 1 Doc's turn")
    expect(card(gm, "Ork").get_by_role("img", name="Has acted")).to_be_visible()
    expect(card(gm, "Doc")).to_have_attribute("aria-current", "true")
    gm.get_by_label("Damage to Lurker").click()
    gm.keyboard.type("90\n")
    expect(card(gm, "Lurker")).to_contain_text("Dead")
    button(gm, "Next turn Vex").click()
    turn_is(gm, "Round 1 Vex's turn")
    button(gm, "cannon").click()
    button(gm, "Attack Ork").click()
    expect(card(gm, "Ork")).to_contain_text("Dead")
    button(gm, "End fight").click()
    button(gm, "End, and clear the enemies").click()
    expect(toast(gm)).to_have_text("The fight is over. The log says who fell.")
    turn_is(gm, "No fight is on")
    assert list(campaign.status().characters) == ["Vex", "Doc"]
    assert "Ork fell" in campaign.log()[-1].summary


def test_a_whole_fight_by_keyboard(campaign, gm):
    keys = gm.keyboard
    keys.press("?")
    expect(gm.get_by_role("dialog")).to_contain_text("Next turn")
    keys.press("Escape")
    keys.press("f")
    turn_is(gm, "Round 1 Vex's turn")
    for key in ("1", "ArrowDown", "s", "Enter"):
        keys.press(key)
    played(gm, "attack Lurker, by Vex: weapon cannon, range short")
    keys.press("n")
    turn_is(gm, "Round 1 Ork's turn")
    keys.press("u")
    turn_is(gm, "Round 1 Vex's turn")
    keys.press("r")
    turn_is(gm, "Round 1 Ork's turn")

    campaign.set_dice_setting("none")
    for key in ("d", "ArrowDown", "1", "3", "Enter"):
        keys.press(key)
    expect(gm.locator(".asked .default")).to_be_focused()
    keys.press("Escape")
    keys.press("q")
    keys.press("Enter")
    expect(gm.get_by_label("Determination for Doc")).to_be_focused()
    keys.type("6 1 1 1\n")
    played(gm, "hit Doc: damage 13")
    campaign.set_dice_setting("all")
    keys.press("g")
    keys.press("Enter")
    turn_is(gm, "Round 1 Doc's turn")
    keys.press("e")
    expect(button(gm, "End, and clear the enemies")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    turn_is(gm, "No fight is on")
    assert "Ork" in campaign.status().characters


def test_a_whole_fight_from_a_phone(campaign, server, visit):
    phone = visit(server.link("Vex"), phone=True)
    campaign.start_fight(first="enemies")
    turn_is(phone, "Round 1 Ork's turn")
    expect(button(phone, "End my turn")).to_have_count(0)
    phone.locator("#log").scroll_into_view_if_needed()
    campaign.next_turn()
    turn_is(phone, "Round 1 Your turn")
    expect(button(phone, "cannon")).to_be_in_viewport(ratio=1)
    button(phone, "cannon").tap()
    expect(button(phone, "Attack Ork")).to_be_in_viewport(ratio=1)
    button(phone, "Attack Ork").tap()
    expect(card(phone, "Ork")).to_have_text("Ork Dead")
    button(phone, "End my turn").dblclick(delay=60)
    turn_is(phone, "Round 1")
    assert campaign.status().fight.turn == "Lurker"
    assert "Lurker" not in phone.content()
    button(phone, "Vex: Take a hit").tap()
    expect(phone.get_by_role("dialog").get_by_role("heading")).to_have_text("Vex takes a hit")
    phone.keyboard.type("2\n")
    played(phone, "hit Vex: damage 2")
    campaign.end_fight()
    expect(phone.locator("#whose-turn")).to_have_count(0)


def test_the_keyboard_acts_out_of_turn_and_marks_several_targets(campaign, gm):
    campaign.start_fight(first="enemies")
    turn_is(gm, "Round 1 Ork's turn")
    for key in ("a", "v", "Enter"):
        gm.keyboard.press(key)
    expect(button(gm, "grenade")).to_have_attribute("aria-keyshortcuts", "4")
    for key in ("4", "Space", "ArrowDown", "Space", "Enter"):
        gm.keyboard.press(key)
    played(gm, "attack Ork and Lurker, by Vex: weapon grenade")


def test_the_weapons_keys_follow_an_edit_of_the_sheet(campaign, gm):
    campaign.start_fight()
    expect(button(gm, "grenade")).to_have_attribute("aria-keyshortcuts", "4")
    campaign.edit("Vex", {"weapons": {name: WEAPONS[name] for name in ("plasma", "grenade")}})
    expect(gm.locator(".weapon")).to_have_count(2)
    gm.keyboard.press("2")
    expect(button(gm, "grenade")).to_have_attribute("aria-pressed", "true")


def test_a_players_other_pages_say_when_it_is_their_turn(campaign, server, visit):
    log = visit(server.link("Vex"), phone=True, at="log")
    campaign.start_fight()
    expect(log.get_by_text("It is your turn")).to_be_in_viewport()


def test_options_and_several_targets_are_offered_where_the_weapon_allows(campaign, gm):
    campaign.start_fight()
    button(gm, "boltgun").click()
    expect(gm.get_by_role("checkbox", name="Aim")).to_be_visible()
    expect(gm.get_by_role("checkbox", name="Supercharge")).to_have_count(0)
    button(gm, "grenade").click()
    gm.get_by_role("checkbox", name="Several targets").check()
    button(gm, "Attack them").click()
    expect(toast(gm)).to_have_text("Choose a target.")
    button(gm, "Attack Ork").click()
    campaign.play(do("note", "Ork", add="in cover"))
    expect(card(gm, "Ork")).to_contain_text("in cover")
    button(gm, "Attack Lurker").click()
    button(gm, "Attack them").click()
    played(gm, "attack Ork and Lurker, by Vex: weapon grenade")
    campaign.add("Brute", ORK, npc=True)
    button(gm, "plasma").click()
    gm.get_by_role("checkbox", name="Supercharge").check()
    gm.get_by_role("checkbox", name="Aim").check()
    button(gm, "Attack Brute").click()
    played(gm, "attack Brute, by Vex: weapon plasma, aim, supercharge")


def test_someone_acts_out_of_turn_and_the_weapons_then_go_back(campaign, gm):
    campaign.start_fight()
    turn_is(gm, "Round 1 Vex's turn")
    gm.get_by_label("Attacker").select_option(label="Ork")
    expect(gm.locator("#weapons")).to_contain_text("out of turn")
    button(gm, "twig").click()
    button(gm, "Attack Vex").click()
    played(gm, "attack Vex, by Ork: weapon twig")
    expect(button(gm, "boltgun")).to_be_visible()
    assert campaign.status().fight.turn == "Vex"


def test_a_change_of_turn_is_one_line_in_the_log_unless_something_happened(campaign, gm):
    campaign.play(do("condition", "Ork", add="bleeding"))
    campaign.start_fight()
    campaign.next_turn()
    assert campaign.next_turn().summary.count("Doc") == 1
    played(gm, "next turn Doc")
    expect(gm.locator("#log .news")).to_have_text(["Ork: Wounds 1 of 30 (+1).", ""])
    expect(gm.locator(".turn-passed li:visible")).to_have_count(0)


def test_a_stale_page_neither_skips_a_turn_nor_attacks_for_the_wrong_one(campaign, gm):
    campaign.start_fight()
    gm.route("**/at/*/live*", fail)
    gm.reload()  # which leaves no redraw under way
    button(gm, "boltgun").click()
    campaign.next_turn()
    button(gm, "Attack Ork").click()
    expect(toast(gm)).to_contain_text("the turn has passed")
    gm.keyboard.press("n")
    expect(toast(gm)).to_contain_text("that turn is already over")
    assert [entry.do for entry in campaign.log()] == ["start_fight", "next_turn"]


def test_damage_whose_reply_was_lost_is_played_once_and_leaves_its_box(campaign, gm):
    gm.route("**/harm", lose_reply)
    gm.get_by_label("Damage to Ork").fill("3")
    gm.keyboard.press("Enter")
    played(gm, "hit Ork: damage 3")
    expect(gm.get_by_label("Damage to Ork")).to_have_value("")
    assert len(campaign.log()) == 1


def test_damage_typed_before_the_last_is_answered_stays_in_its_box(campaign, gm):
    held, box = hold(gm, "**/harm"), gm.get_by_label("Damage to Ork")
    for number in "34":
        box.click()
        gm.keyboard.type(f"{number}\n")
    held().continue_()
    played(gm, "hit Ork: damage 3")
    expect(box).to_have_value("4")
    expect(gm.locator("form[aria-busy]")).to_have_count(0)
    gm.keyboard.press("Enter")
    played(gm, "hit Ork: damage 4")
    expect(box).to_have_value("")
    assert len(campaign.log()) == 2


def test_the_damage_box_takes_a_weapons_line_and_keeps_what_it_refuses(gm):
    box = gm.get_by_label("Damage to Vex")
    box.fill("lots")
    box.press("Enter")
    expect(toast(gm)).to_contain_text("lots")
    expect(box).to_be_focused()
    expect(box).to_have_value("lots")
    box.fill("2 +1ED AP-1")
    box.press("Enter")
    expect(gm.locator("#log h3").first).to_contain_text("hit Vex: weapon 2 +1ED AP-1")


@pytest.mark.parametrize(
    ("game", "name", "title"),
    [("foresight", "Lookout", "levels 2"), ("mannerism", "Toll Captain", "level 2")],
)
def test_a_known_wound_is_a_click_the_number_and_enter(game, name, title, party, visit):
    gm = visit(party(game).link("gm"))
    gm.get_by_label(f"Wound to {name}").click()
    gm.keyboard.type("2\n")
    played(gm, f"wound {name}: {title}")


def test_foresight_has_turns_and_attacks_in_two_clicks(party, visit):
    server = party("foresight")
    server.host.campaign.set_dice_setting("all")
    gm = visit(server.link("gm"))
    button(gm, "Start a fight").click()
    expect(gm.locator("#due")).to_contain_text("-1 to everything")
    button(gm, "pistol").click()
    button(gm, "Attack Lookout").click()
    played(gm, "attack Lookout, by Amy Okafor: weapon pistol")


def test_foresight_says_how_many_actions_and_offers_the_location(party, visit):
    server = party("foresight")
    campaign = server.host.campaign
    campaign.set_dice_setting("all")
    campaign.set_options({"accumulation": True})
    campaign.start_fight()
    phone = visit(server.link("Amy Okafor"), phone=True)
    expect(phone.locator("#actions-left")).to_have_text("2 actions")
    button(phone, "pistol").tap()
    phone.get_by_role("checkbox", name="Leg").tap()
    button(phone, "Attack Lookout").tap()
    expect(phone.locator("#actions-left")).to_have_text("2 actions; has attacked")
    assert "location leg" in campaign.log()[-1].title
