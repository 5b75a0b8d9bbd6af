"""Whole `woundbook` processes, on a young campaign and an old one."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.measure import module, process, report
from bench.play import actions, table

WOUNDBOOK = Path(sys.executable).with_name("woundbook")
LINES = {"hit": ["hit", "Hero 1", "9", "--ed", "1"], "status": ["status"]}
_RUNS = 11


def in_turns(line, first, second):
    """A command's median seconds on each of two campaigns, and its peak memory on either."""
    runs = []
    for _ in range(_RUNS):
        # In turns, so that a change in the machine's load falls on both alike.
        runs.append([process(WOUNDBOOK, *line, "--campaign", path) for path in (first, second)])
    seconds = (median(run.seconds for run in each) for each in zip(*runs, strict=True))
    return *seconds, max(run.megabytes for pair in runs for run in pair)


def main():
    with TemporaryDirectory() as folder:
        young, old = (Path(folder, f"{count}.woundbook") for count in (10, 10_000))
        # In a process of its own: a child's peak memory starts from that of its parent.
        module("bench.commands", young, old)
        report(
            "file after 10,000 actions on 30 characters", old.stat().st_size / 1e6, "MB", most=30
        )
        for name, line in LINES.items():
            few, many, megabytes = in_turns(line, young, old)
            report(f"{name}, with 10 entries", few, "s", most=0.4)
            report(f"{name}, with 10,000 entries against 10", many / few, "times", most=1.25)
            report(f"{name}, memory", megabytes, "MB", most=80)


if __name__ == "__main__":
    from woundbook import Campaign

    for path in map(Path, sys.argv[1:]):
        Campaign.create_from(path, table() | {"actions": actions(int(path.stem))}).close()
