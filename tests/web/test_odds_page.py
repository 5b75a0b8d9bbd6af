"""The Odds page, in Chromium."""

from base64 import b64decode

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, ORK, do
from tests.web.driving import hold
from woundbook.odds.wording import percent


@pytest.fixture
def link(campaign, serve):
    campaign.add("Nob", ORK | {"weapons": {"choppa": "11 +2ED, pool 4"}}, npc=True)
    return serve(campaign).link


def odds_page(visit, link, of="", **how):
    page = visit(link, at="odds" + (f"?do={of}" if of else ""), **how)
    expect(page.locator(".chart")).to_be_visible()
    return page


def figure(page, name):
    return page.locator(".figures div", has=page.get_by_text(name, exact=True)).locator("dd")


def down(campaign, action, rounds):
    reply = campaign.forecast({"rounds": rounds, "repeat": [action]})
    return percent(reply.characters["Vex"].rounds[-1].down)


def chart_source(page):
    return b64decode(page.locator(".chart").get_attribute("src").partition(",")[2]).decode()


@pytest.mark.parametrize("of", ["attack", "hit"])
def test_a_weapon_that_is_picked_replaces_the_examples_numbers(of, campaign, link, visit):
    gm = odds_page(visit, link("gm"), of)
    gm.get_by_label("Rounds").fill("3")
    gm.locator("details").first.evaluate("each => each.open = true")
    gm.get_by_label("By", exact=True).select_option("Nob")
    gm.get_by_role("button", name="choppa").click()
    expected = down(campaign, do(of, "Vex", by="Nob", weapon="choppa"), 3)
    expect(figure(gm, "Down after round 3")).to_have_text(expected)
    examples = "[name='field.pool'][value='7'], [name='field.damage'][value='13']"
    expect(gm.locator(examples)).to_have_count(0)
    expect(gm.locator("#forecast ul")).to_contain_text("by Nob: weapon choppa.")
    assert expected in chart_source(gm)


def test_a_pool_that_a_person_typed_is_kept_with_a_weapon(campaign, link, visit):
    gm = odds_page(visit, link("gm"), "attack")
    gm.get_by_label("Pool", exact=True).fill("9")
    gm.get_by_label("By", exact=True).select_option("Nob")
    gm.get_by_role("button", name="choppa").click()
    expected = down(campaign, do("attack", "Vex", by="Nob", weapon="choppa", pool=9), 8)
    expect(figure(gm, "Down after round 8")).to_have_text(expected)


def test_the_figures_of_one_action_are_shown(link, visit):
    gm = odds_page(visit, link("gm"), "attack")
    gm.get_by_label("Pool", exact=True).fill("2")
    # Two dice reach Defence 3 with a 6 and another Icon: 5 throws in 36.
    expect(figure(gm, "Hit")).to_have_text("13.9%")
    expect(figure(gm, "Mean Wounds")).to_be_visible()
    gm.get_by_label("Each meter's mean").check()
    expect(figure(gm, "Mean Shock at the end")).to_be_visible()


def test_a_sweep_has_a_heat_map_a_choice_of_figure_and_the_nearest_values(link, visit):
    gm = odds_page(visit, link("gm"))
    gm.set_viewport_size({"width": 1280, "height": 800})
    gm.get_by_text("Try a range of values").click()
    gm.get_by_label("Vary", exact=True).select_option("damage")
    expect(gm.locator("#odds-problem")).to_contain_text("give the values of damage")
    gm.get_by_label("Over", exact=True).fill("0, 30")
    gm.get_by_label("nearest to").fill("90%")
    expect(gm.get_by_role("img", name="Heat map of Vex: chance of being down")).to_be_visible()
    expect(gm.locator(".finding")).to_contain_text("damage=30 gives 100%")
    expect(gm.get_by_label("nearest to")).to_be_in_viewport()
    expect(gm.locator(".chart")).to_be_in_viewport(ratio=1)
    gm.get_by_label("Figure").select_option("Vex.dead")
    expect(gm.get_by_role("img", name="Heat map of Vex: chance of being dead")).to_be_visible()


def test_the_page_follows_newcomers_and_keeps_its_typing(campaign, link, visit):
    gm = odds_page(visit, link("gm"))
    gm.get_by_label("Damage", exact=True).fill("9")
    campaign.add("Newcomer", HERO)
    gm.get_by_role("checkbox", name="Newcomer").check()
    expect(gm.locator("#forecast ul")).to_contain_text("hit Vex and Newcomer: damage 9")


def test_an_empty_table_is_told_what_it_lacks(campaign, serve, visit):
    for name in campaign.status().characters:
        campaign.remove(name)
    gm = visit(serve(campaign).link("gm"), at="odds")
    expect(gm.locator("#odds-problem")).to_contain_text("Nobody is at the table yet")
    campaign.add("Kael", HERO)
    expect(gm.locator("#forecast")).to_contain_text("Kael")


def test_a_lost_request_is_said_and_tried_again(link, visit):
    gm = odds_page(visit, link("gm"))
    gm.route("**/odds", lambda route: route.abort())
    gm.get_by_label("Rounds").fill("2")
    expect(gm.locator("#odds-problem")).to_contain_text("could not be fetched")
    expect(gm.locator("#forecast")).to_be_empty()
    gm.unroute("**/odds")
    expect(figure(gm, "Down after round 2")).to_be_visible()
    expect(gm.locator("#forecast")).not_to_have_attribute("aria-busy", "true")
    expect(gm.locator("#odds-problem")).to_be_empty()


def test_a_hung_request_gives_way_to_the_next_question(link, visit):
    gm = odds_page(visit, link("gm"))
    hung = hold(gm, "**/odds")
    gm.get_by_label("Rounds").fill("2")
    assert hung().request.method == "POST"
    gm.get_by_label("Rounds").fill("3")
    expect(figure(gm, "Down after round 3")).to_be_visible()


def test_back_restores_the_whole_form(link, visit):
    gm = odds_page(visit, link("gm"))
    gm.get_by_label("Damage", exact=True).fill("11")
    gm.get_by_label("Rounds").fill("4")
    gm.get_by_role("link", name="Log").click()
    gm.wait_for_url("**/log")
    gm.go_back()
    expect(figure(gm, "Down after round 4")).to_be_visible()
    expect(gm.get_by_label("Damage", exact=True)).to_have_value("11")
    expect(gm.locator("#forecast ul")).to_contain_text("damage 11")


def test_a_phone_gets_a_chart_with_lettering_that_it_can_read(link, visit):
    phone = odds_page(visit, link("Vex"), phone=True)
    scale = phone.locator(".chart").evaluate("chart => chart.width / chart.naturalWidth")
    # The smallest lettering is 9 points, or 12 pixels, before scaling.
    assert 12 * scale > 9
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_whole_fight_is_for_the_gm_alone(campaign, link, visit):
    gm = odds_page(visit, link("gm"), "whole-fight")
    gm.get_by_label("Rounds, at most").fill("2")
    gm.get_by_label("Fights to play").fill("500")
    gm.locator("#party").get_by_label("Nob").check()
    expect(gm.locator("#enemies").get_by_label("Nob")).not_to_be_checked()
    expect(gm.locator("#forecast > ul")).to_contain_text("party is Vex, Doc and Nob")
    asked = {"party": {"members": ["Vex", "Doc", "Nob"]}, "rounds": 2, "runs": 500}
    expected = campaign.forecast({"fight": asked}).fight.anyone_down
    assert 0.01 < expected < 0.99
    expect(figure(gm, "Someone goes down")).to_have_text(percent(expected, decimals=0))
    phone = odds_page(visit, link("Vex"), phone=True)
    expect(phone.get_by_role("option", name="Whole fight")).to_have_count(0)


def test_the_api_gives_a_whole_fight_to_the_gm_alone(campaign, serve):
    server, asked = serve(campaign), {"fight": {"runs": 10, "rounds": 2}}
    assert server.client("gm").post("/api/odds", json=asked).json()["fight"]["undecided"] == 1
    for seat in ("Vex", "screen"):
        assert server.client(seat).post("/api/odds", json=asked).status_code == 403


def test_armour_is_not_offered_to_a_sweep_beside_a_printed_resilience(link, visit):
    gm = odds_page(visit, link("gm"))
    gm.get_by_role("checkbox", name="Nob").check()
    for name, offered in (("Nob.resilience", 1), ("Nob.armour", 0), ("Vex.armour", 1)):
        expect(gm.locator(f"#across [value='{name}']")).to_have_count(offered)


def test_a_missing_number_is_named_without_the_path_to_it(party, visit):
    gm = odds_page(visit, party("foresight").link("gm"), "hit")
    gm.locator("#f-dc").fill("")
    expect(gm.locator("#odds-problem")).to_contain_text("is required")
    expect(gm.locator("#odds-problem")).not_to_contain_text(":")
