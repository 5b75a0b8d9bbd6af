"""The manual's examples run, its links lead somewhere, and its generated pages are fresh."""

import re

import pytest

import woundbook
from tests.helpers import ROOT
from tools.generate_docs import pages
from woundbook.scenario.documents import parse_document

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        )
    ]


@pytest.mark.parametrize("text", blocks("python"))
def test_a_python_example_runs(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(text, {})


@pytest.mark.parametrize("text", blocks("yaml"))
def test_a_scenario_runs(text):
    scenario = parse_document(text)
    assert woundbook.run(scenario, seed=1).characters
    if "forecast" in scenario:
        assert woundbook.forecast(scenario).not_calculated == {}


@pytest.mark.parametrize("text", blocks("console"))
def test_a_transcript_is_what_the_commands_print(text, cli, tmp_path):
    for line, shown in re.findall(r"^\$ woundbook (.*)\n((?:(?!\$).*\n)*)", text, re.M):
        command, _, file = line.partition(" > ")
        printed = cli(command)
        if file:
            (tmp_path / file).write_text(printed, encoding="utf-8")
        else:
            pattern = ".*".join(map(re.escape, shown.split("...\n")))
            assert re.fullmatch(pattern, printed, re.S), printed


@pytest.mark.parametrize("text", blocks("csv"))
def test_a_roster_imports_whole(text, cli, campaign, tmp_path):
    (tmp_path / "party.csv").write_text(text, encoding="utf-8")
    assert f"Brought in {len(text.splitlines()) - 1} characters" in cli("import party.csv --yes")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            # As GitHub makes them: punctuation is dropped.
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, anchor


def test_the_generated_pages_are_fresh():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"
