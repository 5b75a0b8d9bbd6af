"""A person's dice are never thrown away, and each message tells what happened."""

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import card, press, toast, type_line


def at_determination(campaign):
    campaign.answer(campaign.begin(do("hit", "Vex", damage=13)).question.id, "yes")


@pytest.mark.parametrize(
    ("button", "typed"), [("Roll for me", "6 6 6"), ("Roll the rest", "6 6 6 6")]
)
def test_typed_dice_are_kept_when_the_others_are_rolled(button, typed, campaign, serve, visit):
    at_determination(campaign)
    phone = visit(serve(campaign).link("Vex"), phone=True)
    phone.get_by_label("Determination for Vex").fill(typed)
    phone.get_by_role("button", name=button).tap()
    expect(phone.locator("#log")).to_contain_text(typed)
    expect(toast(phone)).to_have_text(f"The GM answered for you. {campaign.log()[0].summary}")


def test_the_last_answer_can_be_taken_back_on_a_phone(campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True)
    campaign.begin(do("hit", "Vex", damage=13))
    press(phone, "Yes")
    expect(phone.get_by_label("Determination for Vex")).to_be_visible()
    press(phone, "Take back")
    expect(phone.get_by_text("Roll Determination against 5 Wounds")).to_be_visible()


def test_the_last_answer_can_be_taken_back_in_the_api(campaign, serve):
    at_determination(campaign)
    server = serve(campaign)
    place = f"/api/questions/{campaign.waiting()[0].question.id}/back"
    assert server.client("Doc").post(place).status_code == 403
    gm = server.client("gm")
    reply = gm.post(place)
    assert (reply.status_code, reply.json()["question"]["name"]) == (202, "use_determination")
    assert gm.post(place).status_code == 409


def test_the_message_says_that_a_hero_has_dropped(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    type_line(gm, "hit vex --mortal 9 --roll")
    expect(toast(gm)).to_contain_text("Dying")


def test_a_lapsed_action_stays_on_its_players_phone(campaign, serve, visit):
    server = serve(campaign)
    phone = visit(server.link("Vex"), phone=True)
    campaign.seat(server.token("Vex")).begin(do("attack", "Ork", by="Vex", damage=9, pool=4))
    campaign.play(do("set", "Ork", dead=True))
    expect(phone.get_by_text("This can no longer happen")).to_be_visible()
    press(phone, "Dismiss")
    expect(phone.locator(".pending")).to_have_count(0)


def test_a_player_who_awards_themself_wrath_waits_for_the_gm(campaign, serve, visit):
    server = serve(campaign)
    gm, phone = visit(server.link("gm")), visit(server.link("Vex"), phone=True)
    press(phone, "More for Vex")
    press(phone, "Wrath Vex")
    phone.get_by_label("Change").fill("50")
    phone.keyboard.press("Enter")
    expect(toast(phone)).to_have_text("Waiting for the GM")
    press(gm.locator(".asked"), "Yes")
    expect(card(phone, "Vex")).to_contain_text("52")


def test_a_player_is_asked_before_another_players_action_kills_theirs(party, visit):
    server = party("mannerism")
    campaign = server.host.campaign
    phone = visit(server.link("Petra Dunn"), phone=True)
    conflict = do("conflict", "Oren Vale", by="Petra Dunn", winner=3, loser=3)
    assert campaign.seat(server.token("Oren Vale")).begin(conflict).waits_for == "Petra Dunn"
    expect(phone.locator(".asked").get_by_role("button", name="Yes")).to_be_visible()
    assert campaign.status().characters["Petra Dunn"].outlook != "dead"


def test_the_dice_menu_holds_for_actions_that_players_start(campaign, serve, visit):
    server = serve(campaign)
    gm, phone = visit(server.link("gm")), visit(server.link("Vex"), phone=True)
    other = visit(gm.url, beside=gm)
    gm.get_by_label("Dice").select_option("all")
    expect(other.get_by_label("Dice")).to_have_value("all")
    press(phone, "Take a hit")
    phone.get_by_label("Damage", exact=True).fill("11")
    phone.keyboard.press("Enter")
    expect(phone.locator("#log")).to_contain_text("Determination for Vex")
    other.get_by_label("Dice").select_option("none")
    expect(gm.get_by_label("Dice")).to_have_value("none")
