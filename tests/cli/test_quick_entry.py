"""The dispatcher, as the web table's quick entry uses it."""

import json

import pytest

from tests.helpers import GAMES, HERO
from woundbook import Campaign, Forbidden, InvalidInput
from woundbook.core.registry import load_ruleset
from woundbook.lines import replies
from woundbook.lines.command import ALL_COMMANDS, FILE_COMMANDS
from woundbook.lines.dispatch import run_line


def example(game, folder):
    return Campaign.create_from(folder / "a.woundbook", load_ruleset(game).example)


def text_of(page):
    cells = [cell for each in page.sections for row in each.rows for cell in row]
    return " ".join([page.title, page.about, *cells, *(each.note for each in page.sections)])


def test_it_looks_things_up_as_the_terminal_does(campaign):
    for line in ("hit vex --mortal 1", "hit doc,lurker --mortal 1", "hit vex --mortal 2"):
        run_line(campaign, line, roll="all")
    assert [card.name for card in run_line(campaign, "status do").cards] == ["Doc"]
    assert [each.id for each in run_line(campaign, "log vex --last 1").entries] == [3]
    assert "Lurker" not in "".join(run_line(campaign, "log --markdown --players").parts)
    assert len(json.loads("".join(run_line(campaign, "log --json").parts))) == 3
    for line in ("rules W3 w7", "rules wrath W3 W7", "woundbook rules W3,W7"):
        assert [rule.id for rule in run_line(campaign, line).rules] == ["W3", "W7"]
    assert run_line(campaign, "seats").seats == campaign.seats()
    assert run_line(campaign, "odds hit vex 9") == replies.OddsAsked(["hit", "vex", "9"])


def test_a_waiting_question_can_be_answered(campaign):
    assert run_line(campaign, "hit vex 13").outcome.question.name == "use_determination"
    assert len(run_line(campaign, "answer").waiting) == 1
    run_line(campaign, "answer yes")
    run_line(campaign, "answer 6 4 2 1")
    assert campaign.status().characters["Vex"].wounds == 2


@pytest.mark.parametrize("name", FILE_COMMANDS)
def test_a_command_that_uses_files_says_so(name, campaign):
    assert "terminal" in run_line(campaign, f"{name} x").message
    assert "terminal" in run_line(campaign, f"help {name}").about


@pytest.mark.parametrize("game", GAMES)
def test_help_is_for_the_campaigns_game(game, tmp_path):
    with example(game, tmp_path) as campaign:
        assert ("--ap 2" in text_of(run_line(campaign, "help"))) <= (game == "wrath-and-glory")
        sheet = [f"--{name.replace('_', '-')}" for name in campaign.ruleset.sheet.model_fields]
        assert sheet[0] in text_of(run_line(campaign, "help add"))
        for name in (*ALL_COMMANDS, *campaign.ruleset.action_types):
            assert "woundbook " not in run_line(campaign, f"{name} --help").title


def test_a_player_may_do_only_what_their_seat_may(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    for line in ("seats", "add Kit", "edit vex --armour 9", "options", "redo", "set vex --dead"):
        with pytest.raises(Forbidden):
            run_line(vex, line)
    with pytest.raises(InvalidInput, match="unknown character"):
        run_line(vex, "status lurker")
    assert "rename" not in text_of(run_line(vex, "help"))
    run_line(vex, "note vex pinned")
    assert run_line(vex, "undo").message.startswith("Undid: note Vex")


def test_new_session_is_the_action_unless_a_game_is_named(campaign, cli, tmp_path):
    assert run_line(campaign, "new session", confirmed=True).outcome.do == "new_session"
    assert cli("new session").startswith("new session")
    assert cli("new session --help").startswith("woundbook new-session")
    cli("new session --ruleset foresight")
    assert (tmp_path / "session.woundbook").exists()


def test_an_edit_that_kills_is_asked_about_first(campaign):
    campaign.add("Nob", {**HERO, "kind": "threat", "max_wounds": 12}, npc=True)
    run_line(campaign, "hit nob --mortal 3", roll="all")
    assert "That kills Nob" in run_line(campaign, "edit nob --max-wounds 1").question
    assert campaign.status().characters["Nob"].outlook == "hurt"
    for line, confirmed in (
        ("edit nob --max-wounds 1 --yes", False),
        ("edit nob --max-wounds 1", True),
    ):
        assert "That kills Nob" in run_line(campaign, line, confirmed=confirmed).message
        assert campaign.status().characters["Nob"].outlook == "dead"
        campaign.undo()


def test_one_weapon_can_be_added_or_dropped_and_a_loss_is_told(campaign):
    def weapons(line):
        return run_line(campaign, f"edit ork {line}").message, list(campaign.sheet("Ork").weapons)

    assert weapons('--add-weapon "big knife: 7"')[1] == ["choppa", "big knife"]
    assert weapons('--add-weapons "Choppa: 12; axe: 8" --drop-weapon knife')[1] == ["choppa", "axe"]
    assert campaign.sheet("Ork").given()["weapons"]["choppa"] == "12"
    message, left = weapons('--weapons "club: 5"')
    assert ("Removed from weapons: choppa and axe." in message, left) == (True, ["club"])
    with pytest.raises(InvalidInput, match="weapons: unknown name 'gun'"):
        weapons("--drop-weapon gun")


def test_so_can_one_rating(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "mannerism") as campaign:
        campaign.add("Ila", {"manners": "force 2, speed 1"})
        run_line(campaign, 'edit ila --add-manner "guile 3" --drop-manner speed')
        assert campaign.sheet("Ila").manners == {"force": 2, "guile": 3}
        run_line(campaign, "edit ila --add-skills craft 1, social 2 --manners force 0 speed 3")
        sheet = campaign.sheet("Ila")
        assert (sheet.skills, sheet.manners) == (
            {"craft": 1, "social": 2},
            {"force": 0, "speed": 3},
        )


def test_a_stray_word_never_becomes_part_of_a_name(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "foresight") as campaign:
        line = "add Bo --endurance 9 --willpower 9"
        with pytest.raises(InvalidInput, match="'Bo 4' has a flag in the middle"):
            run_line(campaign, f"{line} 4")
        assert run_line(campaign, f"{line} --protection M3 I1 B2").message == "Added Bo."
