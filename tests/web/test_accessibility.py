"""axe-core on each page and main dialog, light and dark."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import press, type_line
from woundbook.web.address import PublicUrl
from woundbook.web.demo import demo_campaign

HERO = "Vex Marlow"
DIALOGS = (
    *("seats", "options", "files", "rules?id=W3", "keys", "menu", f"menu?who={HERO}", "remove"),
    *("character", f"action/hit?who={HERO}", f"action/attack?by={HERO}", "fight/end", "import"),
    *("creature", f"character?who={HERO}"),
)
# Of axe's rules, only those about colour can differ in the dark.
FINDINGS = """async () => {
    const found = [], within = document.querySelector("dialog[open]") ?? document;
    const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
    for (const [theme, rules] of [["light", {}], ["dark", colours]]) {
        document.documentElement.dataset.theme = theme;
        for (const animation of document.getAnimations()) animation.cancel();
        const { violations } = await axe.run(within, { ...rules, resultTypes: ["violations"] });
        for (const { id, nodes } of violations) {
            const places = nodes.map((node) => node.target);
            found.push(`${theme}, ${id}: ${places}. ${nodes[0].failureSummary}`);
        }
    }
    return found;
}"""


@pytest.fixture
def audit():
    """Checks the page as it stands. The test fails at its end, with all that was found."""
    found = []

    def audit(page, name):
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE_SCRIPT)
        found.extend(f"{name}, {each}" for each in page.evaluate(FINDINGS))

    yield audit
    assert not found, "\n".join(found)


@pytest.fixture
def server(serve, tmp_path):
    with demo_campaign("wrath-and-glory") as campaign:
        campaign.play(do("hit", HERO, mortal=2))
        campaign.begin(do("hit", HERO, damage=14))
        (tmp_path / "backups").mkdir()
        for name in ("one.woundbook", "backups/two.woundbook"):
            (tmp_path / name).touch()
        server = serve(campaign, folder=tmp_path, public=PublicUrl.parse("https://table.test"))
        yield server
        server.stop()


def test_the_gms_screen_and_its_dialogs(server, visit, audit):
    gm = visit(server.link("gm"))
    audit(gm, "table")
    gm.locator(".weapon").first.click()
    gm.locator(".toggle input").first.click()
    audit(gm, "choosing a target")
    for address in DIALOGS:
        gm.evaluate("(to) => import('/static/dialog.js').then((m) => m.openDialog(to))", address)
        expect(gm.get_by_role("dialog")).to_be_visible()
        gm.evaluate(
            "for (const each of document.querySelectorAll('dialog details')) each.open = true"
        )
        audit(gm, address)
        gm.keyboard.press("Escape")


def test_the_dialogs_that_answer_what_was_typed(server, visit, audit):
    gm = visit(server.link("gm"))
    for line in ("help", "odds hit vex 12"):
        type_line(gm, line)
        expect(gm.get_by_role("dialog")).to_be_visible()
        audit(gm, line)
        gm.keyboard.press("Escape")
    press(gm, "Import")
    gm.get_by_label("Or paste").fill("name,tier,toughness,willpower\nIda,2,3,3\nJo,2,,3")
    press(gm, "Preview")
    expect(gm.get_by_role("button", name="Bring in")).to_be_visible()
    audit(gm, "import preview")


def test_the_gms_other_pages(server, visit, audit):
    gm = visit(server.link("gm"))
    seat = gm.url
    gm.goto(f"{seat}encounters")
    expect(gm.locator("#figures")).not_to_be_empty()
    audit(gm, "encounters")
    gm.goto(f"{seat}odds")
    expect(gm.locator(".chart")).to_be_visible()
    audit(gm, "odds")
    for address in ("log", "campaigns", "nowhere", "../none/", "../../join#token=none"):
        gm.goto(seat + address)
        audit(gm, address)


def test_a_phone_and_the_shared_screen(server, visit, audit):
    audit(visit(server.link(HERO), phone=True), "phone")
    audit(visit(server.link("screen")), "shared screen")


@pytest.mark.parametrize("game", ["foresight", "mannerism"])
def test_the_other_games_tables(game, party, visit, audit):
    audit(visit(party(game).link("gm")), game)


def test_the_audit_finds_what_is_wrong_only_in_the_dark(server, visit):
    page = visit(server.address)
    page.evaluate(AXE_SCRIPT)
    page.locator("h1").evaluate("(heading) => (heading.style.color = 'black')")
    (finding,) = page.evaluate(FINDINGS)
    assert finding.startswith("dark, color-contrast: h1")
