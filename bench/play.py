"""Playing a long scenario through `woundbook.run`."""

import json
import sys
import time
from itertools import cycle, islice
from statistics import median

from bench.measure import module, report

HERO = {"tier": 3, "toughness": 5, "willpower": 4, "initiative": 4, "armour": 4}


def names(characters=30):
    return [f"Hero {number}" for number in range(1, characters + 1)]


NAMES = names()


def actions(count, characters=30):
    """Attacks and hits with every die rolled, and a fresh start before anyone stays dead."""
    one_pass = [
        action
        for name in names(characters)
        for action in (
            {"do": "attack", "who": name, "pool": 8, "damage": 10, "ed": 1, "ap": 1},
            {"do": "set", "who": name, "wounds": 2, "shock": 0, "dead": False},
            {"do": "hit", "who": name, "damage": 11, "ed": 2},
            {"do": "heal", "who": name, "wounds": 20, "shock": 20},
        )
    ]
    return list(islice(cycle(one_pass), count))


def table(characters=30):
    return {"ruleset": "wrath-and-glory", "characters": dict.fromkeys(names(characters), HERO)}


def with_full_rules(count):
    """The same, with the option on, and each attack made by someone with a Rending weapon."""
    traits = {"by": "Gunner", "traits": "Rending (2), Agonising"}
    played = [each | traits if each["do"] == "attack" else each for each in actions(count)]
    cast = table()["characters"] | {"Gunner": HERO}
    return table() | {"options": {"full_rules": True}, "characters": cast, "actions": played}


def main():
    short = [module("bench.play", 10_000) for _ in range(5)]
    long = module("bench.play", 100_000)
    seconds = median(run.json for run in short)
    report("10,000 actions", 10_000 / seconds, "a sec", least=5_000)
    full = median(module("bench.play", 10_000, "full").json for _ in range(5))
    report("10,000 actions with the full rules", 10_000 / full, "a sec", least=4_000)
    report("10,000 actions, memory", short[0].megabytes, "MB", most=150)
    report("100,000 actions, time against 10,000", long.json / seconds, "times", most=12)
    report(
        "100,000 actions, memory against 10,000",
        long.megabytes / short[0].megabytes,
        "times",
        most=12,
    )


if __name__ == "__main__":
    import woundbook

    count = int(sys.argv[1])
    scenario = (
        with_full_rules(count) if "full" in sys.argv else table() | {"actions": actions(count)}
    )
    start = time.process_time()
    played = woundbook.run(scenario, seed=1)
    print(json.dumps(time.process_time() - start))
