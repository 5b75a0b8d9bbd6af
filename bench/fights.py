"""The odds of 10,000 whole fights beside the last release's, and how sensibly they are played.

Each time is CPU time. "Scripted" gives every tactic. "Sensible" gives none, and is set against the
release's time for the scripted fight.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import yaml

from bench.measure import module, report
from bench.play import RELEASE

CASES = Path(__file__).parent.parent / "tests" / "cases"
REPEATS = 3
MEGABYTES = 300
ENCOUNTERS, TRUST_RUNS = 10, 4_000


def scenario_of(name):
    cases = yaml.safe_load((CASES / "fights.yaml").read_text(encoding="utf-8"))
    return next(case["scenario"] for case in cases if case["name"] == name)


def cpu(scenario, seed=0):
    from woundbook import forecast  # noqa: PLC0415 - it may be the release's

    start = time.process_time()
    forecast(scenario, seed=seed)
    return time.process_time() - start


def scripted(name, source=None):
    if source:
        sys.path.insert(0, source)
    return [cpu(scenario_of(name), seed) for seed in range(2)]


def sensible(name):
    return cpu(scenario_of(name) | {"forecast": {"fight": {}}})


def from_file(path):
    return cpu(path)


def many():
    from tests.odds.close_encounters import encounter  # noqa: PLC0415

    return sum(cpu(encounter(seed) | {"forecast": {"fight": {}}}) for seed in range(80))


def sixty_a_side():
    cast = scenario_of("horde")["characters"]
    heroes = [sheet for sheet in cast.values() if "kind" not in sheet]
    threats = [sheet for sheet in cast.values() if "kind" in sheet]
    sides = {"Hero": heroes, "Threat": threats}
    crowd = {f"{side} {n}": each[n % len(each)] for side, each in sides.items() for n in range(60)}
    return cpu({"ruleset": "wrath-and-glory", "characters": crowd, "forecast": {"fight": {}}})


def properties(game, seed):
    from tests.odds import trust  # noqa: PLC0415
    from tests.odds.close_encounters import close_encounter  # noqa: PLC0415

    scenario = close_encounter(seed, game)
    return [
        trust.from_listing(scenario, TRUST_RUNS),
        max(trust.from_more(scenario, TRUST_RUNS, int(seed)).values()),
        max(trust.from_fixed_tactics(scenario, TRUST_RUNS).values()),
    ]


def measure(*work):
    return module("bench.fights", *work)


def against_the_release(name, source):
    works = [("scripted", name), ("scripted", name, source), ("sensible", name)]
    runs = [[measure(*work).json for work in works] for _ in range(REPEATS)]
    now, then, chosen = zip(*runs, strict=True)
    for seed, words, target in ((0, "in a fresh process", 2), (1, "with another seed", 1.5)):
        ours, theirs = (median(run[seed] for run in each) for each in (now, then))
        report(f"{name}, scripted, {words}: {ours:.2f} s", theirs / ours, "times", least=target)
    ours, theirs = median(chosen), median(run[0] for run in then)
    report(f"{name}, sensible, in a fresh process: {ours:.2f} s", theirs / ours, "times", least=1)


def main():
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for name in ("ambush", "horde"):
            against_the_release(name, f"{folder}/src")
    for path in (CASES / "big-pools.json", *sorted((CASES / "too-large").glob("*.json"))):
        run = measure("from_file", path)
        report(path.stem, run.json, "s", most=3)
        report(f"{path.stem}: peak memory", run.megabytes, "MB", most=MEGABYTES)
    for work, words in (("many", "80 encounters"), ("sixty_a_side", "60 a side")):
        run = measure(work)
        report(f"{words}, in {run.json:.0f} s: peak memory", run.megabytes, "MB", most=MEGABYTES)
    for game in ("wrath-and-glory", "foresight"):
        found = [measure("properties", game, seed).json for seed in range(ENCOUNTERS)]
        listing, more, fixed = map(max, zip(*found, strict=True))
        report(f"{game}: most moved by the listing", listing, "points", most=3)
        report(f"{game}: most lost by having more", more, "points", most=3)
        report(f"{game}: most gained by a fixed tactic", fixed, "points", most=5)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
