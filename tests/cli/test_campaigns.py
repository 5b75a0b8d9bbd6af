import io
import json
import os
import subprocess
import sys

import pytest

from tests.helpers import GAMES, HERO, do
from woundbook import Campaign
from woundbook.campaign.allowed import why_not
from woundbook.core.registry import load_ruleset
from woundbook.lines.campaigns import file_name_for
from woundbook.lines.command import ALL_COMMANDS


def test_the_commands_of_the_contract(cli):
    cli("new night.woundbook --ruleset wrath-and-glory")
    cli("add Vex --tier 2 --toughness 4 --willpower 3 --armour 3")
    cli('hit Vex --damage 11 --ap 2 --answer determination="6 4 2 1"')
    assert json.loads(cli("status --json"))["characters"]["Vex"]["wounds"] == 2
    cli('hit Vex "10 +1ED AP-1"')
    assert cli("undo").startswith("Undid: hit Vex: weapon 10 +1ED AP-1\n")
    assert [entry["do"] for entry in json.loads(cli("log --json"))] == ["hit"]
    assert cli("redo").startswith("Redid: hit Vex")
    assert "nothing to redo" in cli.fails(1, "redo")
    seats = json.loads(cli("seats --json"))
    assert (list(seats), list(seats["players"])) == (
        ["gm", "screen", "new_player", "players"],
        ["Vex"],
    )


def test_the_campaign_is_the_flag_else_the_variable_else_the_only_one_here(cli, monkeypatch):
    assert "no campaign here" in cli.fails(2, "hit vex 3")
    cli("new a --ruleset foresight")
    assert "Clock" in cli("status")
    cli("new b --ruleset mannerism")
    assert "a.woundbook or b.woundbook" in cli.fails(2, "status")
    monkeypatch.setenv("WOUNDBOOK_CAMPAIGN", "b.woundbook")
    assert "In a scene" in cli("status")
    assert "Clock" in cli("--campaign a status")
    assert "no such campaign" in cli.fails(2, "status --campaign c")
    assert "never overwritten" in cli.fails(2, "new a --ruleset mannerism")


@pytest.mark.parametrize("game", GAMES)
def test_every_example_in_the_help_is_understood_by_the_example_party(game, cli):
    ruleset = load_ruleset(game)
    with Campaign.create_from("a.woundbook", ruleset.example) as campaign:
        sight = campaign.sight()
    first = next(iter(json.loads(cli("status --json"))["characters"]))
    listed = cli("help")
    for do_, action in ruleset.action_types.items():
        assert do_.replace("_", "-") in listed or why_not(sight, action, {})
        assert "Examples" in cli(f"{do_} --help")
        for line in action.example.replace("note vex", f"note {first}").splitlines():
            assert cli.attempt(line)[0] in (0, 1), line


def test_help_lists_only_what_can_be_done_now(cli):
    cli("new a --game mannerism")
    assert "recover ila" not in cli("help")
    cli("downtime")
    assert "recover ila" in cli("help")


def test_every_command_has_help(cli):
    for name in ALL_COMMANDS:
        assert cli(f"{name} -h").startswith(f"woundbook {name}")


def test_clearing_away_the_enemies_leaves_the_partys_wounds(cli, campaign):
    cli("hit vex,ork --mortal 2")
    assert cli("remove --npcs").startswith("Removed Ork and Lurker.")
    assert {name: each.wounds for name, each in campaign.status().characters.items()} == {
        "Vex": 2,
        "Doc": 0,
    }


def test_the_cast_and_the_house_rules_can_be_changed(cli, campaign):
    cli('edit vex --armor 5 --initiative "" --weapon "knife: 3, pool 4"')
    cli("rename vex Sister Vex")
    cli("reveal lurk")
    cli("options --no-critical-table")
    sheet = campaign.sheet("Sister Vex")
    assert (sheet.armour, sheet.initiative, list(sheet.weapons)) == (5, None, ["knife"])
    assert "Lurker" in campaign.screen().status().characters
    assert campaign.options().critical_table is False
    assert "edit Sister Vex: was named Vex" in cli("log --all")


def test_a_recap_keeps_names_as_text_and_can_leave_out_secrets(cli, campaign):
    campaign.add("*Ash* <b>", HERO)
    campaign.play(do("hit", ["*Ash* <b>", "Lurker"], mortal=1))
    assert r"## 1. hit \*Ash\* \<b\> and Lurker" in cli("log --markdown")
    assert "Lurker" not in cli("log --markdown --players")


def test_a_backup_and_an_export_each_give_the_campaign_again(cli, campaign, tmp_path):
    cli("hit vex --mortal 2")
    status = cli("status --json")
    cli("backup")
    cli("export all.json")
    (backup,) = (tmp_path / "backups").glob("*.woundbook")
    assert cli("status --json") == cli(f'status --json --campaign "{backup}"') == status
    cli("new again --from all.json")
    assert cli("status --json --campaign again") == status
    assert "never overwritten" in cli.fails(2, "export tuesday.woundbook --campaign tuesday")


def test_odds_start_from_the_campaign_and_ignore_bystanders_who_are_down(cli, campaign):
    cli("hit vex --mortal 5")
    cli("set doc --dead")
    reply = json.loads(cli("odds hit vex --mortal 2 --rounds 2 --stop-when-down --json"))
    assert [each["dying"] for each in reply["characters"]["Vex"]["rounds"]] == [0, 1]
    assert list(reply["characters"]) == ["Vex"]
    assert "Roll Determination" in cli("odds hit vex 12 then hit vex 9 --advice")
    sweep = json.loads(cli("odds hit vex --mortal 2 --rounds 2 --vary Vex.tier=2..3 --json"))
    assert [row["Vex.down"] for row in sweep["rows"]] == [1, 0]


def test_recovery_is_compared_with_care(cli):
    Campaign.create_from("a.woundbook", load_ruleset("foresight").example).close()
    assert "Untended  With care" in cli('odds --recovery bast --care "penalty 3, levels 1"')


def test_import_adds_only_with_yes_when_nobody_can_be_asked(cli, campaign, tmp_path):
    (tmp_path / "party.csv").write_text("Name;Tier;T;Wil;Hat\nVex;1;3;3;red\nKit;1;;3;\n")
    assert cli.attempt("import party.csv")[0] == 2
    assert "Vex 2" not in campaign.status().characters
    out = cli("import party.csv --yes")
    assert all(words in out for words in ("Vex 2: to add", "Kit: left out", "Not applied"))
    cli("undo")
    assert len(campaign.status().characters) == 4


def test_a_roster_reads_back_from_pasted_text(cli, campaign, tmp_path, monkeypatch):
    cli("roster all.csv")
    before = campaign.status()
    cli("remove vex doc ork lurker")
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "all.csv").read_bytes()))
    )
    cli("import - --yes")
    assert campaign.status() == before


def test_play_takes_lines_and_goes_on_after_a_bad_one(cli, campaign, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("hit nobody 3\n\nglory +2\nquit\nglory 5\n"))
    status, _, err = cli.attempt("play")
    assert (status, campaign.status().table["glory"]) == (3, 2)
    assert "unknown character 'nobody'" in err


def test_a_question_from_the_web_table_shows_in_the_status_and_can_be_answered(cli, campaign):
    campaign.begin(do("hit", "Vex", damage=13))
    assert "hit Vex: damage 13. Waiting for Vex." in cli("status")
    cli("answer")
    assert (campaign.waiting(), len(campaign.log())) == ([], 1)


def test_a_command_at_the_table_imports_nothing_heavy(campaign):
    script = (
        "import sys; from woundbook.cli import main\n"
        "for line in ('hit vex 13', 'status'):\n"
        "    assert main([*line.split(), '--campaign', sys.argv[1]]) == 0\n"
        "print({'numpy', 'fastapi', 'matplotlib', 'prompt_toolkit', 'chardet'} & {*sys.modules})"
    )
    out = subprocess.check_output([sys.executable, "-c", script, campaign.path])
    assert out.splitlines()[-1] == b"set()"


def test_a_numbered_copy_can_be_renamed(cli, campaign):
    campaign.add("Grot", HERO, copies=2)
    assert cli("rename grot 1 Grak the Bold") == "Grot 1 is now Grak the Bold.\n"


def test_an_import_that_changes_nothing_does_not_offer_an_undo(cli, campaign):
    cli("roster all.csv")
    assert "nothing has changed" in cli("import all.csv --update --yes")


@pytest.mark.parametrize("name", ["St. Agnes", "vol.2"])
def test_a_name_with_a_dot_still_gets_its_ending(name, cli, tmp_path):
    cli(f'new "{name}" --game fore')
    assert [path.name for path in tmp_path.iterdir()] == [f"{name}.woundbook"]


def test_a_sweep_replaces_a_number_of_a_named_weapon(cli, campaign):
    def down(line):
        reply = json.loads(cli(f"odds attack vex --by ork {line} --rounds 2 --json"))
        return [row["Vex.down"] for row in reply["rows"]]

    assert down("--with choppa --vary ap=0..2") == down(
        "--damage 10 --ed 2 --pool 6 --vary ap=0..2"
    )


def test_a_recap_is_utf_8_whatever_the_console(campaign):
    campaign.add("李", HERO)
    command = [
        sys.executable,
        "-m",
        "woundbook",
        "log",
        "--all",
        "--markdown",
        "--campaign",
        campaign.path,
    ]
    assert "李".encode() in subprocess.check_output(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "code"), [("export >/dev/full", 2), ("status >&-", 0), ("import - <&-", 2)]
)
def test_a_full_or_closed_stream_gives_no_traceback(line, code, campaign):
    command = f'"{sys.executable}" -m woundbook {line}'
    done = subprocess.run(
        command, shell=True, cwd=campaign.path.parent, capture_output=True, check=False
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Gilead: Vol. 2", "Gilead - Vol. 2"), ("../a\\b?", "a b"), ("CON", "CON campaign")],
)
def test_a_title_becomes_a_file_name_for_any_system(title, stem):
    assert file_name_for(title) == f"{stem}.woundbook"


def test_a_campaign_is_found_by_its_title(cli):
    Campaign.create(file_name_for("Gilead: Vol. 2"), "wrath-and-glory").close()
    assert "Glory" in cli('status --campaign "Gilead: Vol. 2"')
    cli('new "Gilead: Vol. 3" --game fore')
    assert "Clock" in cli('status --campaign "Gilead: Vol. 3"')


def test_a_companion_file_from_macos_is_no_campaign(cli, campaign, tmp_path):
    (tmp_path / "._tuesday.woundbook").write_bytes(b"\0\5\26\7")
    assert "Vex" in cli("status")


def test_new_takes_the_games_options(cli):
    cli("new a --no-critical-table --game wrath")
    assert "no critical table" in " ".join(cli("options").split())
    assert "did you mean --tracks" in cli.fails(2, "new b --game mannerism --track 3")


def test_a_dead_card_shows_its_numbers(cli, campaign):
    assert "Ork (NPC): DEAD\n  Wounds" in cli("set ork --dead")
