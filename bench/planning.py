"""Building an encounter, several fights in a row, and a sweep of fights on all cores.

Each is measured in a fresh process, in time on the clock, as worker processes take part.
"""

import json
import os
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.fights import scenario_of
from bench.measure import module, report
from woundbook import Campaign, Newcomer, sweep

ENTRIES = 1_000
FIGHTS = {"Gate": "easy", "Yard": "easy", "Hall": "fair"}
VARY = {"Rabble.mob": range(6, 16), "Brute 1.resilience": range(7, 13)}


def threats():
    """A seeded bestiary of twenty gangs, each with troops, elites and adversaries."""
    rng = Random(0)
    for number in range(ENTRIES):
        level = rng.choice((0, 0, 1, 1, 2))
        damage, pool = 7 + 2 * level + rng.randrange(3), 4 + level + rng.randrange(3)
        sheet = {
            "kind": "threat",
            "threat_class": ("troop", "elite", "adversary")[level],
            "keywords": [f"GANG {number % 20}"],
            "resilience": 5 + 2 * level + rng.randrange(3),
            "max_wounds": 1 + 5 * level + rng.randrange(3),
            "max_shock": 2 + 2 * level,
            "defence": rng.randint(2, 4),
            "determination": 3 + level,
            "weapons": {
                "blade": f"{damage + 1} +{rng.randint(1, 3)}ED / Range melee, pool {pool}",
                "gun": f"{damage} +1ED / Range 12-24-36 / Salvo 2, pool {pool - rng.randrange(2)}",
            },
        }
        yield Newcomer(f"Threat {number}", sheet)


def heroes_and_threats(path):
    """The heroes of the ambush, with a large bestiary. It also gives the ambush's enemies."""
    scenario = scenario_of("ambush")
    campaign = Campaign.create_from(path, {**scenario, "actions": [], "forecast": None})
    characters = campaign.sight().known.characters.values()
    enemies = {each.name: each.sheet for each in characters if each.sheet.threat}
    campaign.remove(*enemies)
    campaign.add_to_bestiary(list(threats()))
    return campaign, enemies


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def build(path, name):
    start, times, seed = time.perf_counter(), [], [*FIGHTS].index(name)
    with Campaign(path) as campaign:
        plan = campaign.build_encounter(
            name, FIGHTS[name], seed=seed, suggested=lambda _: times.append(time.perf_counter())
        )
    assert plan.fits, plan.message
    return times[0] - start, time.perf_counter() - start


def in_a_row(path):
    first, second, third = FIGHTS
    with Campaign(path) as campaign:
        return seconds(lambda: campaign.encounter_odds(first, "regroup", second, third))


def apart(path):
    with Campaign(path) as campaign:
        return seconds(lambda: [campaign.encounter_odds(name) for name in FIGHTS])


def swept(cores):
    os.environ["WOUNDBOOK_CORES"], rows = cores, []
    return seconds(lambda: rows.extend(sweep(scenario_of("ambush"), VARY).rows)), rows


def measured(*words):
    return module("bench.planning", *words).json


def main():
    with TemporaryDirectory() as folder:
        heroes_and_threats(path := Path(folder, "bench.woundbook"))[0].close()
        firsts, finals = zip(*(measured("build", path, name) for name in FIGHTS), strict=True)
        report("building: the first suggestion, slowest of 3", max(firsts), "s", most=3)
        report("building: the final one, slowest of 3", max(finals), "s", most=10)
        chained, alone = measured("in_a_row", path), measured("apart", path)
        label = f"three in a row, {chained:.1f} s, against apart"
        report(label, chained / alone, "times", most=1.5)
    (one, rows), (two, same_rows) = measured("swept", 1), measured("swept", 2)
    assert rows == same_rows
    report(f"60 cells on two cores, {two:.0f} s, against one", one / two, "times", least=1.6)


if __name__ == "__main__":
    work, *arguments = sys.argv[1:]
    print(json.dumps(globals()[work](*arguments)))
