"""The odds of whole fights, played all at once, beside the same fights played one by one.

Each figure is CPU time. The first forecast in a fresh process is "cold"; the two that follow it,
with another seed and after one hit has landed, are "warm". One by one, 1,000 fights are played,
and their time is multiplied by ten.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

from bench.measure import module, report
from woundbook import forecast
from woundbook.odds.fights.forecast import forecast_fight
from woundbook.odds.starting_table import starting_table
from woundbook.scenario.documents import read_document
from woundbook.scenario.script import read_script

CASES = Path(__file__).parent.parent / "tests" / "cases"
RUNS = 3
MEGABYTES = 300
HIT = {"do": "hit", "who": "Vex", "damage": 10, "answers": {"determination": "1 icon"}}


def scenario_of(name):
    cases = read_document(CASES / "fights.yaml")
    return next(case["scenario"] for case in cases if case["name"] == name)


def cpu(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def at_once(name):
    scenario = scenario_of(name)
    hurt = scenario | {"actions": [*scenario["actions"], HIT]}
    return {
        "cold": cpu(lambda: forecast(scenario))[0],
        "seed": cpu(lambda: forecast(scenario, seed=1))[0],
        "hit": cpu(lambda: forecast(hurt))[0],
    }


def doubled(name):
    scenario = scenario_of(name)
    twins = {f"{name} again": sheet for name, sheet in scenario["characters"].items()}
    return cpu(lambda: forecast(scenario | {"characters": scenario["characters"] | twins}))[0]


def one_by_one(name):
    table = starting_table(read_script(scenario_of(name)))
    return 10 * cpu(lambda: forecast_fight(table, {"runs": 1_000}, plain=True))[0]


def too_large(name):
    seconds, reply = cpu(lambda: forecast(CASES / "too-large" / f"{name}.json"))
    return {"cpu": seconds, "runs": reply.runs}


def main():
    for name in ("ambush", "horde"):
        works = ("at_once", "one_by_one", "doubled")
        rounds = [[module("bench.fights", work, name) for work in works] for _ in range(RUNS)]
        fast, plain, twice = zip(*rounds, strict=True)
        slow = median(run.json for run in plain)
        times = {key: median(run.json[key] for run in fast) for key in ("cold", "seed", "hit")}
        for key, words, target in (
            ("cold", "in a fresh process", 5),
            ("seed", "with another seed", 50),
            ("hit", "after one hit", 50),
        ):
            label = f"{name}, {words}: {times[key]:.2f} s against {slow:.0f} s"
            report(label, slow / times[key], "times", least=target)
        cost = median(run.json for run in twice) / times["cold"]
        report(f"{name}, twice the fighters", cost, "times", most=5)
        peak = max(run.megabytes for run in (*fast, *twice))
        report(f"{name}: peak memory, doubled too", peak, "MB", most=MEGABYTES)
    for path in sorted((CASES / "too-large").glob("*.json")):
        run = module("bench.fights", "too_large", path.stem)
        report(f"{path.stem}, with {run.json['runs']} runs", run.json["cpu"], "s", most=3)
        report(f"{path.stem}: peak memory", run.megabytes, "MB", most=MEGABYTES)


if __name__ == "__main__":
    work, name = sys.argv[1:]
    print(json.dumps(globals()[work](name)))
