"""An attack's options, a fighter's other moves and what is due: by mouse, keyboard and phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import card, hold, lose_reply, toast
from tests.web.fighting import button, played, turn_is, without_odds

CHANCE = re.compile(r"\d+% · \d+\.\d Wounds")


@pytest.fixture
def server(campaign, serve):
    """Every die is rolled, and nobody can be hurt but by a critical."""
    weapons = {
        "gun": "2 / Range 12-24-36 / Salvo 2, pool 6",
        "sword": "1 / Range melee, pool 6",
    }
    abilities = {"Fury": "+1 dice, costs 1 wrath", "Focus": "+1 dice, switch, ranged"}
    campaign.edit("Vex", {"weapons": weapons, "abilities": abilities, "initiative": 4})
    horror = {"Howl": "battlecry: fear 30", "Burst": "on death: blast 1 / Blast (4)"}
    campaign.edit("Ork", {"weapons": {"twig": "1, pool 3"}, "abilities": horror, "max_wounds": 30})
    campaign.edit("Lurker", {"max_wounds": 30})
    campaign.set_dice_setting("all")
    return serve(campaign)


@pytest.fixture
def gm(server, visit):
    return without_odds(visit(server.link("gm")))


def toggle(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def offers(page, *names):
    expect(page.locator(".aiming .toggle")).to_have_text([*names, "Several targets"])


def test_a_fight_with_options_by_mouse(campaign, gm):
    campaign.play(do("glory", change=1))
    button(gm, "Enemies ambushed").click()
    turn_is(gm, "Round 1 Vex's turn")
    expect(gm.locator("#enemies .acted")).to_have_count(2)
    expect(gm.locator("#seize, #scene-buttons [aria-label=Resupply]")).to_have_count(0)
    button(gm, "sword").click()
    offers(gm, "Charge", "All-out", "Surprise", "Fury")
    button(gm, "gun").click()
    for name in ("Long", "Short", "Full auto", "Fury", "Focus"):
        toggle(gm, name).click()
    expect(toggle(gm, "Long")).not_to_be_checked()
    expect(toggle(gm, "Spray")).to_have_count(0)
    gm.get_by_label("Bonus dice").fill("2")
    button(gm, "Attack Ork").click()
    played(gm, "attack Ork, by Vex: weapon gun, range short, bonus 2, full auto, using Fury, Focus")
    button(gm, "Full cover").click()
    expect(card(gm, "Vex")).to_contain_text("In cover 2 gun empty Ammo 3")
    expect(button(gm, "Resupply")).to_be_visible()

    button(gm, "Pin").click()
    button(gm, "Attack Lurker").click()
    played(gm, "pin Lurker, by Vex: weapon gun")
    button(gm, "Expose").click()
    expect(gm.get_by_label("Pool")).to_be_focused()
    for key in ("3", "0", "Tab", "1"):
        gm.keyboard.press(key)
    button(gm, "Attack Ork").click()
    expect(card(gm, "Ork")).to_contain_text("Vulnerable")

    campaign.next_turn()
    campaign.next_turn()
    turn_is(gm, "Round 2 Vex's turn")
    button(gm, "Seize").click()
    turn_is(gm, "Round 2 Doc's turn")
    expect(button(gm, "Seize")).to_have_count(0)
    campaign.next_turn()
    button(gm, "Ork: Howl").dblclick(delay=60)
    expect(card(gm, "Doc")).to_contain_text("Afraid")
    expect(button(gm, "Ork: Howl")).to_have_count(0)
    campaign.play(do("set", "Ork", dead=True))
    # It appears where Howl was, so a click this soon would be taken for a second tap on that.
    button(gm, "Ork: Burst").press("Enter")
    button(gm, "Attack Doc").click(modifiers=["Shift"])
    button(gm, "Attack Vex").click()
    button(gm, "Attack them").click()
    played(gm, "death strike Doc and Vex, by Ork: name Burst")
    assert [entry.do for entry in campaign.log()].count("battlecry") == 1


def test_a_fight_with_options_by_keyboard(campaign, gm):
    campaign.start_fight()
    turn_is(gm, "Round 1 Vex's turn")
    # On a slow link, keys that are typed ahead of the options wait for them.
    held = hold(gm, "**/aim?*")
    gm.keyboard.type("2ct\n")
    held().continue_()
    played(gm, "attack Ork, by Vex: weapon sword, charge, all out")
    gm.keyboard.press("1")
    expect(toggle(gm, "Spray")).to_be_visible()
    for key in ("y", "+", "1", "Enter", "Space", "ArrowDown", "Space", "Enter"):
        gm.keyboard.press(key)
    played(gm, "attack Ork and Lurker, by Vex: weapon gun, bonus 1, spray")
    for key in ("m", "ArrowRight", "ArrowRight", "Enter"):
        gm.keyboard.press(key)
    played(gm, "full defence Vex")
    gm.keyboard.press("n")
    turn_is(gm, "Round 1 Ork's turn")
    gm.keyboard.press("b")
    played(gm, "battlecry, by Ork: name Howl")


def test_a_fight_with_options_from_a_phone(campaign, server, visit):
    campaign.start_fight()
    campaign.play(do("condition", "Doc", add="pinned"))
    phone = visit(server.link("Vex"), phone=True)
    button(phone, "sword").tap()
    toggle(phone, "Charge").tap()
    toggle(phone, "Fury").tap()
    expect(button(phone, "Attack Ork")).to_be_in_viewport(ratio=1)
    assert phone.locator(".target").evaluate_all("(all) => all.every((each) => !each.title)")
    phone.route("**/press", lose_reply, times=1)
    button(phone, "Attack Ork").tap()
    played(phone, "attack Ork, by Vex")
    assert campaign.log()[-1].title.endswith("weapon sword, charge, using Fury")
    assert [entry.do for entry in campaign.log()].count("attack") == 1
    button(phone, "Full Defence").tap()
    expect(card(phone, "Vex")).to_contain_text("Full Defence")
    button(phone, "Rally Doc…").tap()
    expect(phone.locator("#f-who")).to_have_value("Doc")
    phone.keyboard.press("Escape")
    campaign.next_turn()
    turn_is(phone, "Round 1 Ork's turn")
    expect(phone.locator("#moves")).to_have_count(0)
    assert "Howl" not in phone.content()


def test_chances_follow_the_options_and_a_click_does_not_wait_for_them(campaign, gm):
    campaign.start_fight()
    ork = button(gm, "Attack Ork")
    button(gm, "gun").click()
    expect(ork).to_have_attribute("title", CHANCE)
    toggle(gm, "Long").click()
    attack = {"do": "attack", "by": "Vex", "weapon": "gun", "range": "long"}
    expect(ork).to_have_attribute("title", campaign.target_chances(attack)["Ork"].text)
    held = hold(gm, "**/chances?*")
    toggle(gm, "Aim").click()
    held()
    expect(ork).to_have_attribute("title", "")
    ork.click()
    played(gm, "attack Ork, by Vex: weapon gun, range long, aim")


def test_options_and_moves_go_when_they_cannot_be_used(campaign, gm):
    campaign.start_fight()
    button(gm, "gun").click()
    expect(toggle(gm, "Aim")).to_be_visible()
    campaign.play(do("set", "Vex", wounds=9, wrath=0))
    offers(gm, "Short", "Medium", "Long", "Surprise", "Focus")
    gm.keyboard.press("Escape")
    expect(gm.locator("#moves button")).to_have_text(["Cover", "Full cover", "Hinder", "Expose"])
    campaign.next_turn()
    button(gm, "Skip Ork: Howl").click()
    expect(gm.locator(".called-for")).to_have_count(0)
    button(gm, "Fear").click()
    button(gm, "The party").click()
    gm.get_by_role("spinbutton", name="DN", exact=True).fill("3")
    gm.keyboard.press("Enter")
    played(gm, "fear Vex and Doc: dn 3")
    button(gm, "Remove").click()
    button(gm, "Every enemy").click()
    gm.locator("dialog .primary").click()
    expect(toast(gm)).to_have_text("Removed Ork and Lurker.")


def test_only_the_gm_gets_chances_and_a_player_learns_nothing_from_an_npcs_options(server):
    query = {"pressed": json.dumps({"do": "attack", "by": "Ork", "weapon": "twig"})}
    gm, player = server.client("gm"), server.client("Vex")
    assert gm.get("/at/x/chances", params=query).json()["targets"].keys() == {"Vex", "Doc"}
    assert player.get("/at/x/chances", params=query).status_code == 403
    stranger = {"pressed": query["pressed"].replace("Ork", "Nobody")}
    seen = [player.get("/at/x/aim", params=each).text for each in (query, stranger)]
    assert seen[0] == seen[1]
    assert player.post("/at/x/press", data={**query, "who": "Doc"}).status_code == 403


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"pressed": "[1]"},
        {"pressed": "{"},
        {"pressed": '{"do": "dance"}'},
        {"pressed": '{"do": "attack", "by": 7, "weapon": [1]}', "who": "Ork"},
        {"pressed": '{"do": "attack", "by": "Vex", "weapon": "gun"}', "on.using": "7", "aims": ""},
        {"pressed": '{"do": "attack", "by": "Vex", "weapon": "gun"}', "on.range": "[[]]"},
    ],
)
def test_a_spoilt_press_is_refused_and_changes_nothing(fields, campaign, server):
    gm = server.client("gm")
    assert gm.post("/at/x/press", data=fields).status_code == 422
    for address in ("aim", "chances"):
        assert gm.get(f"/at/x/{address}", params=fields).status_code in (200, 422)
    assert campaign.log() == []
