"""Exit codes 1 and 2 promise that nothing has changed."""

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


@pytest.mark.parametrize(("lines", "glory"), [("hit nobody 3\nstatus", 0), ("glory 1\nhit x 3", 1)])
def test_piped_lines_that_partly_fail_exit_with_2_and_say_so(
    lines, glory, cli, campaign, monkeypatch
):
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
    code, _, complaint = cli.attempt("play")
    assert (code, campaign.status().table["glory"]) == (2, glory)
    assert "The others were played" in complaint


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
