"""Tactics, what-ifs, watching, building and evenings: by HTTP, and in Chromium."""

import re

from playwright.sync_api import expect

from tests.campaign.test_planning import THUG, campaign  # noqa: F401
from tests.web.test_encounters_page import button, prepare, row, saved  # noqa: F401
from woundbook import Member

# ruff: noqa: F811


def test_the_api_stores_tactics_and_the_opening(campaign, serve):
    gm = serve(campaign).client("gm")
    tactic = {"weapon": "gun", "target": "Boss", "move": None, "cover": True}
    assert gm.put("/api/tactics/vex", json=tactic | {"target": "boss"}).json() == tactic
    assert gm.get("/api/tactics/Vex").json() == tactic
    assert "did you mean gun" in gm.put("/api/tactics/Vex", json={"weapon": "gum"}).json()["detail"]
    line = {"name": "thug", "target": "weakest", "move": "hold", "locked": True}
    body = {"members": [line], "distance": 5, "ambushed": "enemies"}
    kept = gm.put("/api/encounters/Pit", json=body).json()
    assert (kept["distance"], kept["ambushed"], kept["members"][0]["move"]) == (
        5,
        "enemies",
        "hold",
    )
    assert gm.put("/api/encounters/Pit", json={"members": kept["members"]}).json() == kept


def test_the_api_weighs_chains_and_builds_for_the_gm_alone(campaign, serve):
    server = serve(campaign)
    gm, asked = server.client("gm"), {"runs": 50, "what_if": True, "watch": "typical"}
    fight = gm.post("/api/encounters/Gate/odds", json=asked).json()["fight"]
    assert (len(fight["what_if"]), fight["watched"]["summary"][:9]) == (6, "A typical")
    steps = ["Gate", "regroup", "Gate"]
    evening = gm.post("/api/evening", json={"steps": steps, "runs": 50}).json()
    assert evening == campaign.encounter_odds(*steps, runs=50).model_dump(mode="json")
    build, key = {"keyword": "gang", "difficulty": "deadly"}, {"Idempotency-Key": "k"}
    built = gm.post("/api/encounters/Hall/build", json=build, headers=key).json()
    assert (built["fits"], built["encounter"]) == (True, gm.get("/api/encounters/Hall").json())
    for path in ("evening", "encounters/Gate/build"):
        assert server.client("Vex").post(f"/api/{path}", json={}).status_code == 403


def test_tactics_and_the_opening_are_edited_on_demand(campaign, prepare):
    page = prepare(campaign)
    expect(page.get_by_label("Target of Thug")).to_be_hidden()
    row(page, "Thug").get_by_text("Tactic: plays sensibly").click()
    page.get_by_label("Target of Thug").select_option("Doc")
    row(page, "Thug").get_by_label("In cover").check()
    expect(row(page, "Thug")).to_contain_text("Tactic: at Doc first, in cover")
    page.get_by_label("Target of Thug").select_option("")
    page.get_by_text("The party's tactics").click()
    page.get_by_label("Movement of Vex").select_option("hold")
    page.get_by_label("Who is ambushed").select_option("party")
    page.get_by_role("spinbutton", name="Metres apart").fill("0")
    expect(page.locator("#assumptions")).to_contain_text("in contact")
    saved(page, campaign)
    encounter = campaign.encounter("Gate")
    assert (encounter.distance, encounter.ambushed) == (0, "party")
    assert (encounter.members[0].target, encounter.members[0].cover) == (None, True)
    assert campaign.tactic("Vex").move == "hold"
    button(page, "Start the fight").click()
    page.wait_for_url(re.compile(r"/$"))
    assert campaign.status().fight.turn.startswith("Thug")


def test_the_page_gives_the_span_a_death_what_was_ignored_and_a_fight_to_watch(campaign, prepare):
    odd = THUG | {"weapons": {"axe": "8 +1ED / <b>Wobbly, pool 5"}}
    campaign.save_encounter("Gate", [Member("Thug", odd, 3)])
    page = prepare(campaign, phone=True)
    expect(page.locator(".death")).to_contain_text("counting every lost fight")
    page.get_by_text("under other assumptions").tap()
    expect(page.locator("#what-if tr")).to_have_count(7)
    page.get_by_text("1 ability, trait or weapon was ignored").tap()
    expect(page.locator(".ignored li")).to_contain_text("<b>Wobbly")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button(page, "Watch a bad one").tap()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("One of the worst fights")
    dialog.locator("summary", has_text="attack").first.tap()
    expect(dialog.locator("details[open] .steps")).to_contain_text("DN")


def test_one_press_builds_around_the_locked_lines(campaign, prepare):
    page = prepare(campaign)
    row(page, "Boss").get_by_label("Lock").check()
    page.get_by_label("Search the bestiary").fill("titan")
    button(page, "Build fair").click()
    expect(page.locator("#built")).to_contain_text("Nearest was")
    page.get_by_label("Search the bestiary").fill("runt")
    button(page, "Build deadly").dblclick()
    expect(page.locator("#built")).to_have_text(re.compile(r"^Boss and Runt .*\(deadly\)"))
    expect(page.locator(".member h2")).to_have_text(["Boss", "Runt"])
    expect(page.locator("#progress")).to_be_hidden()
    campaign.undo()
    expect(page.locator(".member h2")).to_have_text(["Thug", "Boss"])


def test_encounters_are_chained_with_a_rest_and_charted(campaign, prepare):
    campaign.save_encounter("Hall", [Member("Thug", THUG)])
    page = prepare(campaign)
    page.get_by_role("link", name="Several in a row").click()
    expect(page.get_by_label("Fight 2")).to_have_value("Hall")
    page.get_by_label("Between fights 1 and 2").select_option("regroup")
    expect(page.locator("#forecast")).to_contain_text("Hall, after regroup")
    page.reload()
    expect(page.locator("#forecast")).to_contain_text("The party wins both fights")
    expect(page.get_by_alt_text("how the party wears down")).to_be_visible()
    page.get_by_label("Fight 1").select_option("")
    expect(page.get_by_label("Fight 1")).to_have_value("Hall")
    expect(page.locator("#forecast")).to_contain_text("The party wins the fight")
