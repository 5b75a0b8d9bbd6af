"""A bestiary through the whole `import` command, and one ten times its size."""

import csv
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.measure import Measured, process, report
from woundbook.core.registry import load_ruleset
from woundbook.importers import read_file

GAME = "wrath-and-glory"
ROWS = 1_000
WOUNDBOOK = Path(sys.executable).with_name("woundbook")
HEADER = ("Name", "Kind", "T", "Wil", "S", "I", "Armor", "Max Wounds", "Max Shock", "Weapons")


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


def check_arrivals(folder: Path, rows: int) -> None:
    roster = folder / f"{rows}.json"
    process(WOUNDBOOK, "roster", roster, "--campaign", folder / f"{rows}.woundbook")
    if (arrived := len(read_file(load_ruleset(GAME), roster))) != rows:
        sys.exit(f"{arrived:,} of {rows:,} rows were imported")


def main() -> None:
    with TemporaryDirectory() as name:
        small, large = (importing(Path(name), rows) for rows in (ROWS, 10 * ROWS))
        # Last, since a child's peak memory starts from its parent's.
        for rows in (ROWS, 10 * ROWS):
            check_arrivals(Path(name), rows)
    report(f"import {ROWS:,} rows", small.seconds, "s", most=3)
    report(f"import {ROWS:,} rows, peak memory", small.megabytes, "MB", most=200)
    report("ten times the rows, time", large.seconds / small.seconds, "x", most=12)
    report("ten times the rows, memory", large.megabytes / small.megabytes, "x", most=12)
