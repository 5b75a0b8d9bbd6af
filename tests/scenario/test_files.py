"""Scenario files as people write and save them, and the ones that ship."""

import json

import pytest

import woundbook
from tests.helpers import GAMES, ROOT
from woundbook.core.registry import load_ruleset
from woundbook.scenario.documents import read_document
from woundbook.scenario.script import opened, read_script

FALL = """\
ruleset: foresight
characters:
  Zo\u00eb: {endurance: 10, willpower: 12}
actions:
  - {do: wound, who: Zo\u00eb, levels: 2, answers: {pain: 00}}
"""


def run(tmp_path, text, encoding="utf-8"):
    (tmp_path / "fight.yaml").write_bytes(text.encode(encoding))
    return woundbook.run(tmp_path / "fight.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    status = run(tmp_path, FALL.replace("\n", newline), encoding).characters["Zo\u00eb"]
    assert (status.level, status.pain) == (2, "stunned")


@pytest.mark.parametrize(
    ("face", "shown"), [("00", "00 = QR10"), ("010", "010 = QR3"), ("08", "08 = QR2")]
)
def test_a_leading_zero_is_neither_octal_nor_lost(tmp_path, face, shown):
    assert shown in run(tmp_path, FALL.replace("00", face)).log[0].steps[2].text


def test_no_break_spaces_from_a_web_page_are_spaces(tmp_path):
    assert run(tmp_path, FALL.replace(" ", "\u00a0")) == run(tmp_path, FALL)


def test_names_that_look_like_other_things_stay_names(tmp_path):
    text = "ruleset: mannerism\ncharacters: {No: {}, 007: {}, 2001-01-01: {}, 47: {}}\n"
    report = run(tmp_path, text + "actions: [{do: wound, who: 47, level: 1}]")
    assert list(report.characters) == ["No", "007", "2001-01-01", "47"]
    assert report.characters["47"].outlook == "hurt"


def test_case_dashes_and_spaces_do_not_matter(tmp_path):
    text = """
    Ruleset: Wrath_and_Glory
    Characters: {Vex: {Kind: THREAT, Resilience: 5, Max Wounds: 5, max-shock: None}}
    Actions: [{do: new session}, {Do: Condition, WHO: vEX, Add: On Fire}]
    """
    report = run(tmp_path, text)
    assert (report.characters["Vex"].conditions, report.log[0].do) == (["on_fire"], "new_session")


def test_aliases_and_merges_save_typing(tmp_path):
    text = """
    ruleset: foresight
    characters: {Amy: &twin {endurance: 10, willpower: 12}, Ann: {<<: *twin, willpower: 14}}
    actions: [&run {do: exert, who: Amy}, {<<: *run, who: Ann}]
    """
    assert [entry.result["success_chance"] for entry in run(tmp_path, text).log] == [60, 70]


def test_yaml_json_and_a_mapping_give_one_report(tmp_path):
    report = run(tmp_path, FALL)
    document = read_document(tmp_path / "fight.yaml")
    assert report == woundbook.run(document) == run(tmp_path, json.dumps(document, indent="\t"))
    assert set(report.model_dump(mode="json")) == {"characters", "table", "log"}


def test_npcs_are_marked_and_still_reported_in_full():
    scenario = {"ruleset": "mannerism", "characters": {"Ila": {}, "Guard": {}}, "npcs": ["guard"]}
    assert [each.npc for each in read_script(scenario).table.characters.values()] == [False, True]
    assert woundbook.run(scenario).characters["Guard"].injury_maximum == 4


@pytest.mark.parametrize("game", GAMES)
def test_a_starting_scenario_is_a_party_in_mid_fight(game):
    path = load_ruleset(game).folder / "example.yaml"
    with opened(path) as parts:
        npcs = parts["npcs"]
    after = woundbook.run(path).characters
    heroes = [status.outlook for name, status in after.items() if name not in npcs]
    assert (heroes.count("dying"), "hurt" in heroes, bool(npcs)) == (1, True, True)
    assert not any(status.outlook == "dead" for status in after.values())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("packaged", [True, False])
def test_every_example_is_free_of_luck_and_is_calculated_exactly(game, packaged):
    path = (
        load_ruleset(game).folder / "example.yaml"
        if packaged
        else ROOT / "examples" / f"{game}.yaml"
    )
    assert woundbook.run(path, seed=1) == woundbook.run(path, seed=2)
    odds = woundbook.forecast(path)
    assert (odds.method, odds.not_calculated) == ("calculated", {})
    assert odds.characters or odds.recovery


def test_the_wrath_and_glory_example_does_what_its_comments_say():
    path = ROOT / "examples" / "wrath-and-glory.yaml"
    kessa, odds = woundbook.run(path).characters["Kessa"], woundbook.forecast(path)
    assert (kessa.resilience, kessa.wounds, kessa.shock, kessa.max_shock) == (8, 1, 3, 4)
    prospects = odds.characters["Kessa"]
    assert 1 - prospects.rounds[-1].down <= prospects.best_survival < 1
    assert [option.option for option in odds.advice.options] == ["yes", "no"]


def test_the_foresight_example_does_what_its_comments_say():
    path = ROOT / "examples" / "foresight.yaml"
    report, odds = woundbook.run(path), woundbook.forecast(path)
    assert (report.log[0].steps[-1].text, report.characters["Noor"].pain) == (
        "Noor is Shaken",
        "none",
    )
    assert odds.recovery.healed < odds.recovery_with_care.healed


def test_the_mannerism_example_does_what_its_comments_say():
    path = ROOT / "examples" / "mannerism.yaml"
    assert woundbook.run(path).characters["Wren"].tracks[0] == [1, 2]
    # Only "X beats Y", one exchange in ten, can take her down at once.
    assert woundbook.forecast(path).characters["Wren"].rounds[0].down == pytest.approx(0.1)
