"""Sharing fights among worker processes."""

import os
import signal
import subprocess
import sys
import time
from multiprocessing import active_children

import pytest

import woundbook
from woundbook import InvalidInput
from woundbook.odds import cores
from woundbook.odds.budget import Cancelled
from woundbook.odds.cores import on_all_cores

FRAIL = {"resilience": 3, "max_wounds": 2, "max_shock": 1, "defence": 1}
SCENARIO = {
    "ruleset": "wrath-and-glory",
    "characters": {
        "Vex": FRAIL | {"tier": 1, "weapons": {"gun": "5 +1ED, pool 3"}},
        "Brute": FRAIL | {"kind": "threat", "weapons": {"club": "4 +1ED, pool 2"}},
    },
    "forecast": {"fight": {"runs": 200}},
}
VARY = {"Brute.copies": [1, 2], "Vex.resilience": [3, 4]}


@pytest.fixture
def eager(monkeypatch):
    """Two cores, whose worker starts at once."""
    monkeypatch.setenv("WOUNDBOOK_CORES", "2")
    monkeypatch.setattr(cores, "SECONDS_WORTH_STARTING", 0)
    monkeypatch.setattr(cores, "_SECONDS_TO_JUDGE", 0)


@pytest.fixture(scope="module", autouse=True)
def _no_workers_before_or_after():
    cores.stop_workers()
    yield
    cores.stop_workers()


def until(condition, progress=lambda _done: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        progress(0)
        time.sleep(0.01)


def act(job, progress):
    what, path = job
    if what == "wait":
        until(path.exists, progress)
    elif what == "touch":
        path.touch()
    elif what == "fail":
        path.touch()
        raise InvalidInput("that cell is bad")
    else:
        path.touch()
        try:
            until(lambda: False, progress)
        finally:
            path.unlink()
    return os.getpid()


def test_small_jobs_start_no_process(monkeypatch, tmp_path):
    monkeypatch.setenv("WOUNDBOOK_CORES", "2")
    cores.stop_workers()
    assert on_all_cores(act, [("touch", tmp_path / "a")] * 3, lambda _: None) == [os.getpid()] * 3
    assert not active_children()


def test_a_worker_does_the_last_jobs_and_progress_only_rises(eager, tmp_path):
    done, heard = [], tmp_path / "heard"

    def progress(part):
        done.append(part)
        if part:  # the first job waits for this, or the caller may reach the last before its result
            heard.touch()

    jobs = [("wait", heard), ("touch", tmp_path / "a"), ("touch", tmp_path / "b")]
    first, _, last = on_all_cores(act, jobs, progress)
    assert first == os.getpid() != last
    assert (done, done[-1]) == (sorted(done), 1)


def test_a_workers_error_is_raised_by_the_caller(eager, tmp_path):
    with pytest.raises(InvalidInput, match="that cell is bad"):
        on_all_cores(act, [("wait", tmp_path / "a"), ("fail", tmp_path / "a")], lambda _: None)


def test_stopping_also_stops_the_job_in_a_worker(eager, tmp_path):
    def progress(_done):
        if (tmp_path / "busy").exists():
            raise Cancelled

    with pytest.raises(Cancelled):
        on_all_cores(act, [("wait", tmp_path / "never"), ("loop", tmp_path / "busy")], progress)
    until(lambda: not (tmp_path / "busy").exists())


def test_work_that_cannot_be_sent_is_done_here(eager):
    assert on_all_cores(lambda job, _progress: -job, [1, 2, 3], lambda _: None) == [-1, -2, -3]


@pytest.mark.parametrize(
    "ask",
    [
        lambda progress: woundbook.sweep(SCENARIO, VARY, progress=progress),
        lambda progress: woundbook.forecast(SCENARIO, what_if=True, progress=progress),
    ],
)
def test_workers_give_the_same_answers(ask, eager, monkeypatch):
    from_workers, got = [], cores._Batch._got

    def counted(batch, pool, packed, place, results):
        got(batch, pool, packed, place, results)
        from_workers.append(len(results))

    calls = []

    def hold_back(done):
        calls.append(done)
        if len(calls) == 2:
            until(lambda: len(from_workers) >= 3)

    monkeypatch.setattr(cores._Batch, "_got", counted)
    shared = ask(hold_back)
    assert from_workers[:3] == [1, 1, 1]
    monkeypatch.setenv("WOUNDBOOK_CORES", "1")
    assert shared == ask(None)


def test_a_bad_number_of_cores_is_refused(monkeypatch):
    monkeypatch.setenv("WOUNDBOOK_CORES", "all")
    with pytest.raises(InvalidInput, match="WOUNDBOOK_CORES: must be a whole number"):
        woundbook.sweep(SCENARIO, VARY)


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_a_script_with_no_main_guard_runs_once_and_ctrl_c_ends_it_quietly(tmp_path):
    (script := tmp_path / "script.py").write_text(f"""
from pathlib import Path
from tests.odds.test_cores import act, cores
print("began", flush=True)
cores.SECONDS_WORTH_STARTING, folder = 0, Path({str(tmp_path)!r})
try:
    cores.on_all_cores(act, [("wait", folder / "never"), ("loop", folder / "busy")], lambda _: None)
except KeyboardInterrupt:
    print("stopped")
""")
    environment = os.environ | {"WOUNDBOOK_CORES": "2", "PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, script], env=environment, start_new_session=True, text=True, **pipes,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),  # noqa: PLW1509
    ) as run:  # fmt: skip
        until((tmp_path / "busy").exists)
        os.killpg(run.pid, signal.SIGINT)
        # The pipes close only once the worker has gone too.
        assert run.communicate(timeout=30) == ("began\nstopped\n", "")
