import csv
import json
import os
import subprocess
import sys

import pytest

import woundbook
from tests.helpers import GAMES, HERO, do

FIGHT = {
    "ruleset": "wrath-and-glory",
    "characters": {"Vex": HERO},
    "actions": [do("hit", "Vex", {"determination": "6 4 2 1"}, damage=11, ap=2)],
    "forecast": {"rounds": 3, "repeat": [do("hit", "Vex", mortal=3)]},
}


@pytest.fixture
def fight(tmp_path):
    def write(**changes):
        (tmp_path / "fight.json").write_text(json.dumps(FIGHT | changes))

    write()
    return write


def test_run_shows_each_step_with_its_rule_and_then_the_sheet(cli, fight):
    out = cli("run fight.json")
    assert "  W3  Vex: Damage 11 - Resilience 6 = 5 Wounds\n" in out
    assert "Wounds ██░░░░░░ 2/8   Shock ███░░ 3/5" in out


def test_json_is_what_the_library_returns(cli, fight):
    assert json.loads(cli("run fight.json --json")) == woundbook.run(FIGHT).model_dump(mode="json")
    odds = woundbook.forecast(FIGHT).model_dump(mode="json")
    assert json.loads(cli("odds --json fight.json")) == odds


def test_a_seed_makes_the_rolls_repeatable(cli, fight):
    fight(actions=[do("hit", "Vex", damage=1, ed=30)])
    assert cli("run fight.json --seed 1") == cli("run fight.json --seed=1")
    assert cli("run fight.json --seed 1") != cli("run fight.json --seed 2")


def test_a_refusal_exits_1_and_bad_input_2(cli, fight):
    fight(actions=[do("glory", change=-1)])
    assert "(W5)" in cli.fails(1, "run fight.json")
    fight(actions=[do("hit", "Vex", damge=1)])
    message = "fight.json: action 1 (hit): unknown field 'damge'; did you mean damage?\n"
    assert cli.fails(2, "run fight.json") == message
    assert "nothing.yaml: cannot be read" in cli.fails(2, "run nothing.yaml")


@pytest.mark.parametrize("game", GAMES)
def test_each_example_runs_and_forecasts_within_80_columns(game, cli, tmp_path):
    (tmp_path / "start.yaml").write_text(cli(f"example {game}"), encoding="utf-8")
    out = cli("run start.yaml") + cli("odds start.yaml") + cli(f"rules {game}") + cli("help")
    assert "DYING" in out
    assert "Assumptions" in out
    assert max(map(len, out.splitlines())) <= 80
    assert "\x1b" not in out


def test_a_console_without_unicode_gets_plain_bars(fight, tmp_path):
    fight(characters={"Vex": HERO, "Zoë": HERO})
    command = [sys.executable, "-m", "woundbook", "run", tmp_path / "fight.json"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Wounds ##...... 2/8" in out


def test_a_rule_is_printed_with_where_it_comes_from(cli):
    assert "Ruling (" in cli("rules wrath w7")
    assert "unknown rule 'W99'" in cli.fails(2, "rules wrath W99")


def test_a_sweep_is_a_table_or_csv(cli, fight):
    assert "Vex.down, with mortal across and Vex.tier down" in cli(
        "odds fight.json --vary mortal=1..3 --vary Vex.tier=2,5"
    )
    status, out, assumptions = cli.attempt("odds fight.json --vary mortal=2..3 --csv")
    rows = [(row["mortal"], float(row["Vex.down"])) for row in csv.DictReader(out.splitlines())]
    assert (status, rows) == (0, [("2", 0), ("3", 1)])
    assert "Wrath & Glory" in assumptions


def test_a_chart_is_written_in_the_format_of_its_name(cli, fight, tmp_path):
    cli("odds fight.json --plot a.png")
    cli("odds fight.json --vary mortal=1..3 --plot a.SVG")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert b"<svg" in (tmp_path / "a.SVG").read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--plot a.gif", "must end in .png or .svg"),
        ("--plot no/such/a.png", "cannot be written"),
        ("--vary mortal", "should be like"),
        ("--vary mortal=1..999999999", "10,000"),
        ("--vary mortl=1..2", "did you mean mortal"),
        ("--vary mortal=1..2 --figure luck", "unknown figure"),
        ("--rounds 3", "is for a campaign"),
        ("--exat", "did you mean --exact"),
    ],
)
def test_a_bad_flag_of_odds_is_explained(flags, message, cli, fight):
    assert message in cli.fails(2, f"odds fight.json {flags}")
