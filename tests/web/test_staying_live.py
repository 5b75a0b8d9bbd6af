"""A page is never stale without saying so, whatever happens to its requests."""

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, do
from tests.web.cards import open_form
from tests.web.driving import (
    PAST_A_TIMEOUT,
    bad_gateway,
    card,
    fail,
    hang,
    hold,
    lose_reply,
    offline,
    press,
    toast,
    type_line,
)

QUESTION = "Roll Determination against 5 Wounds"


def spoil(page, address, how):
    """Until `page.unroute_all`. Gives a function that waits until a request has been given up."""
    page.clock.install()
    page.route(address, how)

    def given_up(cause):
        with page.expect_request(address):
            cause()
        page.clock.fast_forward(PAST_A_TIMEOUT if how is hang else 1)

    return given_up


def test_a_name_that_is_hidden_again_leaves_the_log_and_an_open_dialog(campaign, serve, visit):
    campaign.play(do("hit", "Lurker", mortal=1))
    campaign.reveal("Lurker")
    table = visit(serve(campaign).link("Vex"), phone=True)
    log = visit(f"{table.url}log?who=Lurker", beside=table)
    expect(log.locator(".entry")).to_have_count(1)
    press(table, "Make an attack")
    table.get_by_role("checkbox", name="Lurker").check()
    table.get_by_label("Weapon", exact=True).fill("knife")
    campaign.undo()
    expect(log.get_by_text("Nobody of that name")).to_be_visible()
    expect(table.get_by_role("checkbox", name="Lurker")).to_have_count(0)
    expect(table.get_by_role("dialog")).not_to_contain_text("Lurker")
    assert "Lurker" not in log.content() + table.content()
    expect(table.locator("dialog .chips :checked")).to_have_count(0)
    expect(table.get_by_label("Weapon", exact=True)).to_have_value("knife")
    campaign.redo()
    expect(log.locator(".entry")).to_have_count(1)


def test_a_dialog_whose_character_has_left_says_so_and_keeps_its_typing(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    press(gm, "More for Ork")
    press(gm, "Edit sheet")
    gm.get_by_label("Tier", exact=True).fill("3")
    campaign.remove("Ork")
    expect(gm.get_by_role("dialog").get_by_text("Out of date")).to_be_visible()
    campaign.undo()
    expect(gm.get_by_role("dialog").get_by_text("Out of date")).to_be_hidden()
    expect(gm.get_by_label("Tier", exact=True)).to_have_value("3")


def test_a_dialog_catches_up_with_a_change_made_while_it_was_on_its_way(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    held = hold(gm, "**/menu?*")
    press(gm, "More for Vex")
    old = held().fetch()
    campaign.play(do("hit", "Vex", mortal=3))
    expect(card(gm, "Vex")).to_contain_text("3/8")
    held().fulfill(response=old)
    expect(gm.get_by_role("dialog")).to_contain_text("3/8")


@pytest.mark.parametrize("how", [fail, hang, bad_gateway])
def test_a_redraw_that_goes_wrong_is_said_and_tried_again(how, campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True)
    spoil(phone, "**/live*", how)(lambda: campaign.begin(do("hit", "Vex", damage=13)))
    expect(offline(phone)).to_be_in_viewport()
    phone.unroute_all()
    phone.clock.fast_forward(PAST_A_TIMEOUT)
    expect(phone.get_by_text(QUESTION)).to_be_visible()
    expect(offline(phone)).to_be_hidden()


def test_a_silent_connection_is_noticed_even_inside_a_dialog(campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True)
    press(phone, "Make an attack")
    expect(phone.get_by_role("dialog")).to_be_visible()
    spoil(phone, "**/revision", hang)(lambda: None)
    expect(phone.get_by_role("dialog").get_by_text("Reconnecting")).to_be_visible()


def test_a_page_follows_the_table_when_its_stream_is_held_back(campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True)
    phone.route("**/events", hang)
    with phone.expect_request("**/events"):
        phone.reload()
    campaign.begin(do("hit", "Vex", damage=13))
    expect(phone.get_by_text(QUESTION)).to_be_visible()
    expect(offline(phone)).to_be_hidden()


def test_a_retry_plays_once_and_a_later_tap_plays_again(campaign, serve, visit):
    campaign.edit("Vex", {"max_shock": 20})
    campaign.play(do("set", "Vex", shock=20, wrath=5))
    phone = visit(serve(campaign).link("Vex"), phone=True)
    phone.clock.install()

    def tap():
        with phone.expect_request("**/action/recover_shock"):
            press(card(phone, "Vex"), "Recover shock")
        expect(phone.locator("[aria-busy]")).to_have_count(0)
        return campaign.status().characters["Vex"].wrath

    phone.route("**/outcome*", fail)
    phone.route("**/action/recover_shock", lose_reply, times=1)
    assert tap() == 4
    expect(toast(phone)).to_contain_text("cannot be reached")
    assert tap() == 4
    expect(toast(phone)).to_contain_text("Shock")

    phone.unroute_all()
    phone.route("**/action/recover_shock", lose_reply, times=1)
    with phone.expect_response("**/outcome*"):
        assert tap() == 3
    expect(toast(phone)).to_contain_text("Shock")
    phone.clock.fast_forward(60_000)
    assert tap() == 2


def test_a_hung_form_gives_up_and_keeps_its_typing(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    open_form(gm, "Ork", "Take a hit")
    gm.get_by_label("Damage", exact=True).fill("1")
    # Or a poll that got through after one that timed out would end the message.
    gm.route("**/revision", fail)
    expect(offline(gm)).to_be_visible()
    spoil(gm, "**/action/hit", hang)(lambda: gm.keyboard.press("Enter"))
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot be reached")
    gm.unroute_all()
    gm.keyboard.press("Enter")
    expect(gm.locator("#log .entry h3").first).to_have_text("hit Ork: damage 1")
    assert len(campaign.log()) == 1


def test_a_line_whose_reply_was_lost_is_found_to_have_been_played(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    gm.route("**/line", lose_reply)
    gm.keyboard.type("/glory 2\n")
    expect(toast(gm)).to_contain_text("Glory")
    expect(gm.get_by_label("Quick entry")).to_have_value("")
    expect(gm.locator("#line").get_by_role("alert")).to_be_hidden()
    assert campaign.status().table["glory"] == 2


def test_being_out_of_reach_is_no_longer_said_once_it_is_over(campaign, serve, visit):
    gm = visit(serve(campaign).link("gm"))
    gm.route("**/at/**", fail)
    gm.keyboard.type("/glory 2\n")
    expect(gm.get_by_text("cannot be reached")).to_be_visible()
    expect(offline(gm)).to_be_visible()
    gm.unroute_all()
    expect(gm.get_by_text("cannot be reached")).to_be_hidden()
    expect(gm.get_by_label("Quick entry")).to_have_value("glory 2")
    assert campaign.log() == []


def test_eight_windows_in_one_browser_all_follow_and_hold_nothing_up(campaign, serve, visit):
    server = serve(campaign)
    gm = visit(server.link("gm"))
    others = [visit(server.link(seat), beside=gm) for seat in ["Vex", "screen"] * 3 + ["Doc"]]
    type_line(gm, "hit doc --mortal 3")
    for page in (gm, *others):
        expect(card(page, "Doc")).to_contain_text("3/8")


def test_a_player_who_is_removed_and_restored_comes_back_unaided(campaign, serve, visit):
    phone = visit(serve(campaign).link("Vex"), phone=True)
    campaign.remove("Vex")
    expect(phone.get_by_text("This table needs your own link")).to_be_visible()
    campaign.undo()
    expect(card(phone, "Vex")).to_be_visible()


def test_an_error_page_leads_back_to_its_own_seat(campaign, serve, visit):
    server = serve(campaign)
    player = visit(server.link("Vex"), beside=visit(server.link("gm")))
    table = player.url
    for wrong in ("seats", "files/backup", "no/such/page"):
        player.goto(table + wrong)
        player.get_by_role("link", name="Back to the table").click()
        expect(player).to_have_url(table)


def test_every_page_of_a_player_says_when_a_question_waits(campaign, serve, visit):
    table = visit(serve(campaign).link("Vex"), phone=True)
    log, odds = (visit(table.url + name, beside=table) for name in ("log", "odds"))
    press(table, "Rules")
    pending = campaign.begin(do("hit", "Vex", damage=13))
    for page in (table, log, odds):
        expect(page.get_by_text("A question waits for you")).to_be_in_viewport()
    log.get_by_role("link", name="A question waits").click()
    expect(log.get_by_text(QUESTION)).to_be_visible()
    campaign.cancel(pending.id)
    expect(odds.get_by_text("A question waits")).to_have_count(0)


def test_every_address_is_relative_so_pages_work_under_a_prefix(campaign, serve, visit):
    server = serve(campaign)
    gm, strays = visit(server.link("gm")), []

    def proxy(route):
        address = route.request.url
        if "/prefix/" not in address:
            strays.append(address)
        route.continue_(url=address.replace("/prefix/", "/"))

    table = gm.url.replace("/at/", "/prefix/at/")
    gm.goto("about:blank")
    gm.route("**", proxy)
    gm.goto(table)
    type_line(gm, "glory 1")
    campaign.add("Kael", HERO)
    expect(card(gm, "Kael")).to_be_visible()
    press(gm, "Seats")
    expect(gm.locator(".seat")).to_have_count(5)
    assert all("/prefix/" in to for to in gm.evaluate("[...document.links].map((a) => a.href)"))
    assert strays == []
    assert server.client().get(server.link("gm")).headers["location"].startswith("at/")
