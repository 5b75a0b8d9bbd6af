"""A bestiary through the whole `import` command, a Foundry pack, and files that are too big."""

import csv
import subprocess
import sys
import time
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.foundry_pack import threats_among, write_pack, write_source
from bench.measure import Measured, process, report, wait_for_peak
from bench.qk_bestiary import write_threats
from woundbook.core.registry import load_ruleset
from woundbook.importers.files import read_files
from woundbook.importers.sources import files_at

GAME = "wrath-and-glory"
ROWS = 1_000
ACTORS = 568
THREATS = 409
WOUNDBOOK = Path(sys.executable).with_name("woundbook")
HEADER = ("Name", "Kind", "T", "Wil", "S", "I", "Armor", "Max Wounds", "Max Shock", "Weapons")
TOO_BIG = {
    "values.json": ("[", "{{}},", 6_000_000, "{}]"),
    "lines.db": ("", '{{"name": "{}"}}\n', 900_000, ""),
    "rows.csv": ("Name,Tier,T,Wil" + ",x" * 90, "\nv{},1,3,3" + ",a note" * 90, 20_001, ""),
    "rows.yaml": ("", "- {{name: v{}, tier: 1, t: 3, wil: 3}}\n", 20_001, ""),
}
"""How each file starts, what it repeats and how often, and how it ends."""


def write_bestiary(path: Path, rows: int) -> None:
    roll = Random(rows).randint
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADER)
        for number in range(rows):
            claws = f"claws: {roll(4, 16)} +{roll(1, 4)}ED AP-{roll(0, 4)}, pool {roll(3, 12)}"
            numbers = [roll(1, 9) for _ in range(6)]
            writer.writerow([f"Bête {number}", "threat", *numbers, roll(0, 8) or "-", claws])


def importing(folder: Path, rows: int) -> Measured:
    bestiary, campaign = folder / f"{rows}.csv", folder / f"{rows}.woundbook"
    write_bestiary(bestiary, rows)
    process(WOUNDBOOK, "new", campaign, "--ruleset", GAME)
    return process(WOUNDBOOK, "import", bestiary, "--yes", "--campaign", campaign)


def to_bestiary(place: Path, threats: int) -> Measured:
    campaign = place.with_suffix(".woundbook")
    process(WOUNDBOOK, "new", campaign, "--ruleset", GAME)
    run = process(WOUNDBOOK, "import", place, "--bestiary", "--yes", "--campaign", campaign)
    if f"Brought in {threats} " not in run.output:
        sys.exit(f"Not all {threats} threats of {place.name} were imported")
    return run


def check_arrivals(folder: Path, rows: int) -> None:
    roster = folder / f"{rows}.json"
    process(WOUNDBOOK, "roster", roster, "--campaign", folder / f"{rows}.woundbook")
    if (arrived := len(read_files(load_ruleset(GAME), files_at(str(roster))).characters)) != rows:
        sys.exit(f"{arrived:,} of {rows:,} rows were imported")


def refusing(folder: Path, name: str) -> Measured:
    start, piece, times, end = TOO_BIG[name]
    with (folder / name).open("w", encoding="utf-8") as file:
        file.writelines(chain([start], map(piece.format, range(times)), [end]))
    campaign, began = folder / f"{ROWS}.woundbook", time.perf_counter()
    command = [WOUNDBOOK, "import", folder / name, "--yes", "--campaign", campaign]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as child:
        message, megabytes = child.stderr.read(), wait_for_peak(child)
    if "limit" not in message and "more than" not in message:
        sys.exit(f"{name} was not refused for its size: {message}")
    return Measured(message, time.perf_counter() - began, megabytes)


def main() -> None:
    with TemporaryDirectory() as name:
        small, large = (importing(Path(name), rows) for rows in (ROWS, 10 * ROWS))
        write_source(Path(name, "source"), ACTORS)
        write_pack(Path(name, "pack"), ACTORS)
        write_threats(Path(name, "threats.json"), THREATS)
        source, pack = (
            to_bestiary(Path(name, e), threats_among(ACTORS)) for e in ("source", "pack")
        )
        threats = to_bestiary(Path(name, "threats.json"), THREATS)
        refusals = [refusing(Path(name), each) for each in TOO_BIG]
        # Last, since a child's peak memory starts from its parent's.
        for rows in (ROWS, 10 * ROWS):
            check_arrivals(Path(name), rows)
    report(f"import {ROWS:,} rows", small.seconds, "s", most=3)
    report(f"import {ROWS:,} rows, peak memory", small.megabytes, "MB", most=200)
    report("ten times the rows, time", large.seconds / small.seconds, "x", most=12)
    report("ten times the rows, memory", large.megabytes / small.megabytes, "x", most=12)
    report(f"import {THREATS} threats with their abilities", threats.seconds, "s", most=3)
    for what, run in (("Foundry YAML files", source), ("actors in a LevelDB pack", pack)):
        report(f"import {ACTORS} {what}", run.seconds, "s", most=8)
        report(f"import {ACTORS} {what}, peak memory", run.megabytes, "MB", most=200)
    report("refuse a file past a limit, slowest", max(r.seconds for r in refusals), "s", most=8)
    report("refuse a file past a limit, memory", max(r.megabytes for r in refusals), "MB", most=200)
