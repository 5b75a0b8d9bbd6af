"""The prompts, through a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

from woundbook import Campaign
from woundbook.cli.shell import Shell
from woundbook.core.registry import load_ruleset
from woundbook.lines.completion import completions

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")


def _take_over(screen):
    """So that Ctrl-C reaches the command, even if the tests were started in the background."""
    os.login_tty(screen)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, folder, line):
        self._keyboard, screen = pty.openpty()
        self._unread = ""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "woundbook", *line.split()],
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"},
            preexec_fn=lambda: _take_over(screen),  # noqa: PLW1509
        )
        os.close(screen)

    def sees(self, text):
        while text not in self._unread:
            assert select.select([self._keyboard], [], [], 30)[0], self._unread
            self._unread += os.read(self._keyboard, 65536).decode(errors="replace")
        self._unread = self._unread.partition(text)[2]
        return self

    def types(self, keys):
        os.write(self._keyboard, keys.encode())
        return self

    def exit_code(self):
        code = self.process.wait(30)
        os.close(self._keyboard)
        return code


def test_a_choice_shows_its_odds_and_bad_dice_are_asked_for_again(campaign, tmp_path):
    terminal = Terminal(tmp_path, "hit vex 13")
    terminal.sees("yes (default): stays up, Wounds").sees("> ").types("y\n")
    terminal.sees("4d6").sees("> ").types("6 7\n").sees("no face '7'").types("6 4 2 1\n")
    assert terminal.sees("Wounds 0 + 2 = 2 of 8").exit_code() == 0


def test_enter_rolls_one_question_and_a_star_all_the_rest(campaign, tmp_path):
    terminal = Terminal(tmp_path, "hit vex,doc 12 --ed 1")
    terminal.sees("> ").types("\n").sees("1d6 rolled").sees("> ").types("*\n")
    assert terminal.sees("Determination for Doc, 4d6 rolled").exit_code() == 0


def test_typed_faces_are_kept_and_an_answer_can_be_taken_back(campaign, tmp_path):
    terminal = Terminal(tmp_path, "hit vex,doc 13").sees("> ").types("no\n")
    terminal.sees("< to go back > ").types("<\n").sees("Vex: Roll").sees("> ").types("y\n")
    terminal.sees("4d6").sees("> ").types("6 6\n").sees("More faces").types("6\n")
    terminal.sees("More faces").types("\n").sees("6 6 6").sees("> ").types("*\n")
    assert terminal.sees("Doc").exit_code() == 0
    assert campaign.status().characters["Vex"].wounds == 0


def test_a_person_is_stopped_at_an_empty_hit_but_a_script_is_not(campaign, tmp_path, cli):
    assert Terminal(tmp_path, "hit vex").exit_code() == 2
    cli("hit vex")
    assert len(campaign.log()) == 1


def test_all_of_a_tests_dice_go_at_one_prompt(campaign, tmp_path):
    terminal = Terminal(tmp_path, "test vex 4 2").sees("3d6, then 1d6 Wrath Dice")
    assert terminal.sees("> ").types("4 4 2 5\n").sees("3 Icons against DN 2").exit_code() == 0


def test_a_reroll_shows_where_each_option_leads(campaign, tmp_path):
    campaign.set_options({"full_rules": True})
    terminal = Terminal(tmp_path, "attack doc --by vex --damage 12 --pool 4")
    terminal.sees("> ").types("1 2 3 2\n").sees("yes").sees("%").sees("> ").types("*\n")
    assert terminal.sees("Doc").exit_code() == 0


def test_a_die_left_out_of_a_handful_is_asked_for(campaign, tmp_path):
    terminal = Terminal(tmp_path, "test vex 4 2").sees("> ").types("442\n").sees("Wrath Dice for")
    assert terminal.sees("> ").types("5\n").sees("3 Icons against DN 2").exit_code() == 0


def test_ctrl_c_leaves_nothing_half_done(campaign, tmp_path):
    before = campaign.path.read_bytes()
    terminal = Terminal(tmp_path, "hit vex,doc 13")
    terminal.sees("> ").types("no\n").sees("Doc: Roll").sees("> ")
    # Python holds a signal that comes between the prompt and the read until the read ends.
    terminal.types("\x03").types("\n")
    assert terminal.sees("Stopped.").exit_code() == 130
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize(("answer", "code", "outlook"), [("", 1, "dying"), ("y", 0, "dead")])
def test_ending_a_scene_asks_before_it_kills(answer, code, outlook, tmp_path):
    with Campaign.create_from(tmp_path / "a.woundbook", load_ruleset("mannerism").example) as kept:
        terminal = Terminal(tmp_path, "end-scene").sees("That kills Petra Dunn. Go on?")
        assert terminal.types(f"{answer}\n").exit_code() == code
        assert kept.status().characters["Petra Dunn"].outlook == outlook


def test_import_asks_for_a_missing_number_and_then_whether_to_add(campaign, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Tier,T,Wil\nKit,1,,3\n")
    terminal = Terminal(tmp_path, "import party.csv").sees("Kit: Toughness?").types("5\n")
    assert terminal.sees("Resilience 6").sees("[y/N]").types("y\n").exit_code() == 0
    assert campaign.sheet("Kit").toughness == 5


def test_play_has_history(campaign, tmp_path):
    terminal = Terminal(tmp_path, "play").sees("tuesday>").types("glory 2\r").sees("Glory 2")
    terminal.sees("tuesday>").types("\x1b[A").sees("glory 2").types("\r").sees("Glory 4")
    assert terminal.sees("tuesday>").types("\x04").exit_code() == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hi", ["hit"]),
        ("hit vex,d", ["Doc"]),
        ("hit vex --cr", ["--critical"]),
        ("add Kit --tou", ["--toughness"]),
        ("condition vex --add b", ["bleeding", "blinded"]),
        ("attack vex --by ork --with c", ["choppa"]),
    ],
)
def test_play_completes_commands_names_flags_and_values(line, words, campaign):
    shell = Shell()
    shell.choose(str(campaign.path))
    assert completions(shell, line)[1] == words
    shell.close()
