"""The odds of 10,000 whole fights beside the last release's.

Each time is CPU time. "Scripted" gives every tactic. "Sensible" gives none, and is set against the
release's time for the scripted fight.
"""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import yaml

from bench.measure import module, report
from bench.play import RELEASE

CASES = Path(__file__).parent.parent / "tests" / "cases"
REPEATS = 3
MEGABYTES = 300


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
        assert find_spec("woundbook").origin.startswith(source)
    return [cpu(scenario_of(name), seed) for seed in range(2)]


def sensible(name):
    return cpu(scenario_of(name) | {"forecast": {"fight": {}}})


def from_file(path):
    return cpu(path)


def many():
    """The last five are played 10,000 times. The others, which fill the caches, 500 times."""
    from tests.odds.close_encounters import encounter  # noqa: PLC0415

    asked = [{"forecast": {"fight": {"runs": runs}}} for runs in [500] * 75 + [10_000] * 5]
    return sum(cpu(encounter(seed) | each) for seed, each in enumerate(asked))


def sixty_a_side():
    cast = scenario_of("horde")["characters"]
    heroes = [sheet for sheet in cast.values() if "kind" not in sheet]
    threats = [sheet for sheet in cast.values() if "kind" in sheet]
    sides = {"Hero": heroes, "Threat": threats}
    crowd = {f"{side} {n}": each[n % len(each)] for side, each in sides.items() for n in range(60)}
    return cpu({"ruleset": "wrath-and-glory", "characters": crowd, "forecast": {"fight": {}}})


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
        for name in ("ambush", "horde", "a brawl"):
            against_the_release(name, f"{folder}/src")
    for path in (CASES / "big-pools.json", *sorted((CASES / "too-large").glob("*.json"))):
        run = measure("from_file", path)
        report(path.stem, run.json, "s", most=3)
        report(f"{path.stem}: peak memory", run.megabytes, "MB", most=MEGABYTES)
    large = {"many": "80 encounters", "sixty_a_side": "60 a side"}
    with ThreadPoolExecutor() as both:  # only their memory is held to a target
        for words, run in zip(large.values(), both.map(measure, large), strict=True):
            what = f"{words}, in {run.json:.0f} s: peak memory"
            report(what, run.megabytes, "MB", most=MEGABYTES)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
