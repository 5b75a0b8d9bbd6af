"""A command that fails or is stopped says whether it stored anything, and cleans up."""

import io
import os
import signal
import subprocess
import sys

import pytest

from tests.helpers import do
from woundbook.cli import main
from woundbook.lines.flags import split

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and signals")


@pytest.mark.parametrize("buffering", [1, -1])
@pytest.mark.parametrize(
    ("line", "code"),
    [
        *(
            (line, 3)
            for line in (
                "hit vex 9 --roll", "hit vex 9 --json --seed 1", "edit vex --armour 1", "undo",
                "remove ork", "answer", "seats --revoke vex --json", "backup", "export a.json",
                "new b --game fore", "roster a.csv", "fight", "encounter save x",
            )
        ),
        *((line, 2) for line in ("status", "log --all", "export", "help", "options", "edit vex")),
    ],
)  # fmt: skip
def test_output_that_fails_says_whether_something_was_stored(
    line, code, buffering, cli, campaign, monkeypatch
):
    campaign.begin(do("hit", "Doc", damage=13))
    with open("/dev/full", "w", buffering=buffering) as full:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdout", full)
        assert main(split(line)) == code


def test_piped_lines_that_fail_and_store_nothing_are_bad_input(cli, campaign, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("hit nobody 3\nstatus"))
    code, _, complaint = cli.attempt("play")
    assert (code, complaint.splitlines()[-1]) == (2, "1 line failed. The others were played.")


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("log --json", "--markdown"),
        ("log --players", "--all"),
        ("odds hit vex 9 --vary damage=7,8 --json", "--csv"),
        ("odds hit vex 9 --vary damage=7,8 --json", "--figure Vex.down"),
    ],
)
def test_a_flag_that_could_have_no_effect_is_refused(line, idle, cli, campaign):
    assert idle.split()[0] in cli.fails(2, f"{line} {idle}")


@pytest.mark.parametrize(
    "line", ["hit vex 13 --answer determination=\udcff", "new \udcff", "\udcff"]
)
def test_an_argument_that_is_not_text_is_refused(line, cli, campaign):
    assert "not valid UTF-8" in cli.fails(2, line)


def test_a_terminated_demo_leaves_nothing_behind(tmp_path):
    command = [sys.executable, "-m", "woundbook", "demo", "--no-browser", "--port", "0"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as demo:
        while b"Ctrl-C" not in (line := demo.stdout.readline()):
            assert line
        assert list(tmp_path.iterdir())
        demo.send_signal(signal.SIGTERM)
    assert list(tmp_path.iterdir()) == []
