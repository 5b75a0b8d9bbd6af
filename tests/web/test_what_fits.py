"""What each screen shows of a full table, without scrolling."""

import pytest
from playwright.sync_api import expect

from tests.helpers import ORK, do
from tests.web.crowd import CONDITIONS, LONG_ENEMY, LONG_HERO, crowded
from tests.web.driving import card
from tests.web.fighting import without_odds
from woundbook import Campaign, Member

GAMES = ["wrath-and-glory", "foresight", "mannerism"]
_SCROLLING = """() => [document.documentElement, ...document.querySelectorAll(".rows, .compact")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1
        || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.ariaLabel ?? each.id)"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )


def all_fit(page):
    rows, screen = boxes(page, ".compact"), page.viewport_size
    assert len(rows) == 16
    for row in rows:
        assert 0 < row["top"] < row["bottom"] <= screen["height"]
        assert 0 < row["left"] < row["right"] <= screen["width"]
    assert page.evaluate(_SCROLLING) == []


@pytest.mark.parametrize("game", GAMES)
def test_six_heroes_and_ten_enemies_fit_each_screen(game, tmp_path, serve, visit):
    with crowded(tmp_path / "full.woundbook", game) as campaign:
        server = serve(campaign)
    gm, screen = visit(server.link("gm")), visit(server.link("screen"))
    screen.set_viewport_size({"width": 1920, "height": 1080})
    screen.reload()
    all_fit(gm)
    all_fit(screen)
    if game == "mannerism":
        expect(gm.locator("#turn, #fight-odds, .mark")).to_have_count(0)
    else:
        expect(screen.locator("#whose-turn")).to_contain_text("Round 1")
        expect(screen.locator("[aria-current].compact")).to_have_count(1)
        server.host.campaign.next_turn(LONG_ENEMY)  # whose name is then a line of the log
    for seat in ("gm", LONG_HERO):
        screen.set_viewport_size({"width": 390, "height": 844})
        screen.goto(server.link(seat))
        assert screen.evaluate("document.documentElement.scrollWidth") <= 390
        assert len({box["top"] for box in boxes(screen, ".top nav > *")}) == 1


def test_nothing_moves_as_a_long_action_asks_its_questions(tmp_path, serve, visit):
    with crowded(tmp_path / "full.woundbook", "wrath-and-glory") as campaign:
        gm = visit(serve(campaign).link("gm"))

        def places():
            return boxes(gm, "#undo, #redo, #next, .compact")

        before, tops = places(), set()
        attack = do("attack", "Kael", by=LONG_ENEMY, weapon="choppa", pool=40)
        pending = campaign.begin(attack)
        while campaign.waiting():
            asked = gm.locator(f"#pending-{pending.question.id}")
            expect(asked.locator(".question")).to_be_in_viewport(ratio=1)
            assert asked.locator(".steps li:visible").count() <= 4
            tops.add(asked.locator(".question").bounding_box()["y"])
            assert places() == before
            pending = campaign.answer(pending.question.id)
        assert len(tops) == 1
        expect(gm.locator("#log .entry").first).to_contain_text("earlier steps")
        # A row follows its own tags, of which some lapse here. All that is around the rows stays.
        frame = "#undo, #redo, #next, .rows"
        before = boxes(gm, frame)
        campaign.next_turn(LONG_ENEMY)
        expect(card(gm, LONG_ENEMY)).to_have_attribute("aria-current", "true")
        assert boxes(gm, frame) == before


def test_other_seats_see_neither_ruin_nor_a_hidden_characters_turn(campaign, serve):
    campaign.start_fight()
    campaign.next_turn("Lurker")
    server = serve(campaign)
    for seat in ("gm", "Vex", "screen"):
        client = server.client(seat)
        seen = client.get("/at/x/").text + client.get("/at/x/live?attacker=:Lurker").text
        for secret in ("Lurker", "Ruin", "choppa", "fight-odds"):
            assert (secret in seen) == (seat == "gm"), (seat, secret)


def test_a_prepared_threat_with_long_names_fits_the_bar_and_the_log(tmp_path, serve, visit):
    arms = ("Shoulder-mounted harpoon", "Ceremonial chain glaive", "Bandolier of grenades")
    sheet = {"tier": 1, "toughness": 3, "willpower": 3, "weapons": dict.fromkeys(arms, "8, pool 4")}
    with Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        for copies in (1, 2, 3):
            campaign.save_encounter("Gate", [Member("WARDEN OF THE OUTER GATE", sheet, copies)])
        campaign.start_encounter("Gate")
        gm = visit(serve(campaign).link("gm"))
    expect(gm.locator(".entry", has_text="saved Gate")).to_have_count(1)
    gm.get_by_role("button", name="Enemies first").click()
    expect(gm.locator("#next small")).to_have_text("WARDEN OF THE OUTER GATE 2")
    expect(gm.locator(".weapon")).to_have_count(3)
    for part in ("#weapons", "#next small", "#whose-turn bdi", ".compact.now .about"):
        assert gm.locator(part).evaluate("(each) => each.scrollWidth <= each.clientWidth")


_CUT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollWidth > each.clientWidth + 1
        || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.textContent)"""


def test_no_weapon_condition_or_injury_is_cut(tmp_path, serve, visit):
    arms = ("master-crafted boltgun", "chainsword of the line", "frag grenades", "plasma pistol")
    with crowded(tmp_path / "full.woundbook", "wrath-and-glory") as campaign:
        campaign.edit("Vex Marlow", {"weapons": dict.fromkeys(arms, "8, pool 4")})
        gm = without_odds(visit(serve(campaign).link("gm")))
    for width, height in ((1280, 800), (390, 844)):
        gm.set_viewport_size({"width": width, "height": height})
        tags = card(gm, LONG_ENEMY).locator(".tags li:visible").all_inner_texts()
        assert {tag.split()[0].lower() for tag in tags} >= set(CONDITIONS)
        expect(gm.locator(".weapon")).to_have_count(4)
        assert gm.evaluate(_CUT, ".weapon, .weapons, #due, .tags li, .about, .facts") == []


def test_a_crowd_fits_the_television_with_the_dead_last_and_the_gm_sees_who_acts(
    campaign, serve, visit
):
    campaign.add("Cultist", ORK, npc=True, copies=40)
    campaign.play(do("set", "Ork", dead=True))
    campaign.start_fight()
    server = serve(campaign)
    gm, screen = without_odds(visit(server.link("gm"))), visit(server.link("screen"))
    screen.set_viewport_size({"width": 1920, "height": 1080})
    campaign.next_turn("Cultist 39")
    expect(card(gm, "Cultist 39")).to_be_in_viewport(ratio=0.95)
    expect(screen.locator("#enemies h3").last).to_have_text("Ork")
    expect(card(screen, "Ork")).to_be_in_viewport(ratio=1)
    assert screen.evaluate(_SCROLLING) == []


def test_mannerisms_question_of_tracks_fits_a_small_laptop(party, visit):
    server = party("mannerism")
    server.host.campaign.begin(do("wound", "Ila Thorne", level=4))
    gm = visit(server.link("gm"))
    gm.set_viewport_size({"width": 1280, "height": 800})
    expect(gm.locator(".option")).to_have_count(5)
    expect(gm.locator(".question")).to_be_in_viewport(ratio=1)


def test_the_television_shows_nothing_that_is_addressed_to_the_gm(campaign, serve, visit):
    for tens in range(1, 7):
        for units in (1, 4, 6):
            campaign.play(do("set", "Vex", wounds=0, shock=0))
            campaign.play(
                do("hit", "Vex", {"critical": f"{tens} {units}"}, damage=1, critical=True)
            )
    screen = visit(serve(campaign).link("screen"))
    expect(screen.locator("#log")).to_contain_text("Critical")
    assert "For the GM" not in screen.content()
