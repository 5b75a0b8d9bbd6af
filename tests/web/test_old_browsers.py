"""Pages work back to Safari 15.4 and Chromium 85, and never guess what a person pressed."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.serving import require
from woundbook import web

COMPAT = Path(__file__).parents[2] / "tools" / "compat"
TOO_NEW = {
    "colour.css": ("a { color: light-dark(red, blue) }", "light-dark()"),
    "mix.css": ("a { --tint: color-mix(in srgb, red, blue) }", "color-mix()"),
    "has.css": ("a:has(b) { color: red }", ":has"),
    "not.css": ("a:not(b, c) { color: red }", "a complex :not()"),
    "inset.css": ("a { inset: 0 }", "inset"),
    "unit.css": ("a { height: 100dvh }", "dvh"),
    "container.css": ("@container (min-height: 1rem) { a { color: red } }", "@container"),
    "alt.css": ('a::after { content: "x" / "" }', "alternative text"),
    "submitter.js": ("new FormData(form, submitter);", "FormData(submitter)"),
    "at.js": ("list.at(-1);", ".at"),
    "aria.js": ("form.ariaBusy = null;", ".ariaBusy"),
    "submit.js": ("form.requestSubmit();", ".requestSubmit"),
    "static.js": ("AbortSignal.timeout(1);", "AbortSignal.timeout"),
    "global.js": ("structuredClone({});", "structuredClone"),
    "selector.js": ('a.matches(":is(b, c)");', ":is"),
    "syntax.js": ("class A { static {} }", "Unexpected"),
    "popover.html": ('<p popover="manual"></p>', "<p popover>"),
}


def too_new(files):
    require(
        shutil.which("node") and (COMPAT / "node_modules").is_dir(),
        "this needs `node`, and `npm install --prefix tools/compat --no-package-lock`",
    )
    command = ["node", COMPAT / "check.cjs", *files]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.stderr, done.returncode) == ("", int(bool(done.stdout)))
    return done.stdout


def test_no_style_script_or_template_uses_what_those_browsers_lack():
    folder = Path(web.__file__).parent
    files = [file for kind in ("css", "js", "html") for file in folder.rglob(f"*.{kind}")]
    assert len(files) > 50
    assert too_new(files) == ""


def test_the_check_finds_each_kind_of_thing_that_is_too_new(tmp_path):
    for name, (text, _) in TOO_NEW.items():
        (tmp_path / name).write_text(text)
    found = too_new(tmp_path / name for name in TOO_NEW)
    assert [name for name, (_, what) in TOO_NEW.items() if f"{name}: {what}" not in found] == []


def test_no_means_no_where_form_data_ignores_the_button(campaign, serve, visit):
    campaign.begin(do("hit", "Vex", damage=13))
    phone = visit(serve(campaign).link("Vex"), phone=True)
    phone.evaluate("void (FormData = class extends FormData { constructor(f) { super(f); } })")
    phone.locator(".asked [value=no]").tap()
    expect(phone.locator("#mine")).to_contain_text("5/8")
    assert campaign.waiting() == []


@pytest.mark.parametrize("address", ["answer/{id}", "fight/start", "fight/next", "fight/end"])
def test_a_form_that_lost_its_button_is_refused(address, campaign, serve):
    if address != "fight/start":
        campaign.start_fight()
    question = campaign.begin(do("hit", "Vex", damage=13)).question
    before = campaign.log(), campaign.waiting()
    reply = serve(campaign).client("gm").post("/at/x/" + address.format(id=question.id))
    assert "which button" in reply.json()["detail"]
    assert (campaign.log(), campaign.waiting()) == before
