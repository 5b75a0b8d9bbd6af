"""Forecasts beside the tuned icepool programs in `icepool_peer`.

Each figure is the median CPU time of the first forecast in a fresh process, with one BLAS thread.
Woundbook, NumPy and the ruleset are imported before the clock starts. Nothing is run before it, so
the time includes finding the ruleset and building the validators of its actions. The last line is
what the imports add for a caller who has only imported `woundbook` and NumPy.
"""

import json
import sys
import time
from importlib import import_module
from itertools import product
from math import isclose
from statistics import median

import woundbook
from bench.measure import module, process, report
from woundbook import InvalidInput, forecast

TARGETS = {"fight": 4, "big-fight": 6, "duel": 100, "recovery": 50, "sweep": 4}
MEGABYTES = 300
RUNS = 5
IMPORTS = """
import time, numpy, woundbook
start = time.process_time()
import woundbook.odds.forecasts, woundbook.rulesets.wrath_and_glory
print(time.process_time() - start)
"""

HERO = {"tier": 3, "toughness": 5, "willpower": 4, "initiative": 4, "armour": 4}
THREAT = {"kind": "threat", "resilience": 8, "max_wounds": 8, "max_shock": 4, "defence": 3}
ATTACK = {"do": "attack", "who": "Hero", "pool": 8, "damage": 10, "ed": 1, "ap": 1}


def battle(characters, repeat, rounds=20, **more):
    asked = {"rounds": rounds, "repeat": repeat, **more}
    return {"ruleset": "wrath-and-glory", "characters": characters, "forecast": asked}


def fight():
    return forecast(battle({"Hero": HERO}, [ATTACK]))


def big_fight():
    giant = HERO | {"tier": 10, "toughness": 20}
    return forecast(battle({"Hero": giant}, [ATTACK | {"pool": 30, "ed": 10}]))


def duel():
    """Between small fighters, since the peer takes minutes over `duel_of_heroes`."""
    small = HERO | {"tier": 1, "toughness": 3, "willpower": 2, "armour": 6}
    return duel_of_heroes(small)


def duel_of_heroes(sheet=HERO):
    blows = [ATTACK | {"who": "B", "by": "A"}, ATTACK | {"who": "A", "by": "B"}]
    return forecast(battle({"A": sheet, "B": sheet}, blows, stop_when_down=True), exact=True)


def recovery():
    return forecast(
        {
            "ruleset": "foresight",
            "characters": {"Amy": {"endurance": 10, "willpower": 10}},
            "actions": [{"do": "set", "who": "Amy", "level": 3}],
            "forecast": {"recovery": "Amy"},
        }
    )


def sweep():
    vary = {"damage": range(7, 17), "ap": range(5)}
    vary |= {"Hero.toughness": range(2, 8), "Hero.armour": range(6)}
    # The peer also stops at the first fall.
    reply = woundbook.sweep(battle({"Hero": HERO}, [ATTACK], rounds=5, stop_when_down=True), vary)
    return sum(row["Hero.down"] for row in reply.rows)


def fight_with_turns():
    attack = {"do": "attack", "who": "Hero", "pool": 8}
    attack["weapon"] = "10 +1ED AP-1 Rending (2), Agonising"
    turn = [{"do": "turn", "who": "Hero"}, {"do": "end_turn", "who": "Hero"}]
    scenario = battle({"Hero": HERO}, [attack, *turn])
    return forecast(scenario, exact=True)


def six_heroes():
    """No two are alike, so that none is answered from another's work."""
    kinds = product((4, 5, 6), (3, 5))
    heroes = {f"H{t}{w}": HERO | {"toughness": t, "willpower": w} for t, w in kinds}
    return forecast(battle(heroes, [ATTACK | {"who": name} for name in heroes]))


def too_large():
    heroes, threats = [f"Hero {n}" for n in range(4)], [f"Threat {n}" for n in range(3)]
    blows = [ATTACK | {"who": threats[n % 3], "by": hero} for n, hero in enumerate(heroes)]
    blows += [
        {"one_of": [ATTACK | {"who": hero, "by": threat} for hero in heroes]} for threat in threats
    ]
    cast = dict.fromkeys(heroes, HERO) | dict.fromkeys(threats, THREAT)
    try:
        forecast(battle(cast, blows, rounds=10), exact=True)
    except InvalidInput as refusal:
        return str(refusal)
    raise AssertionError("seven fighters were calculated exactly")


WORKLOADS = {
    each.__name__.replace("_", "-"): each
    for each in (
        fight,
        big_fight,
        duel,
        recovery,
        sweep,
        fight_with_turns,
        six_heroes,
        too_large,
        duel_of_heroes,
    )
}


def check(ours, theirs, path):
    """Day percentiles must agree to a day, and all else to 1e-9."""
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            check(ours[key], value, f"{path}.{key}")
    elif isinstance(theirs, list):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            check(*pair, f"{path}[{index}]")
    elif ours != theirs:
        slack = 1 if path.endswith(("median_days", "p90_days")) else 1e-9
        relative = 1e-9 if "mean" in path else 0
        if None in (ours, theirs) or not isclose(ours, theirs, rel_tol=relative, abs_tol=slack):
            sys.exit(f"{path}: Woundbook gives {ours}, and icepool {theirs}")


def milliseconds(runs):
    return 1000 * median(run.json["cpu"] for run in runs)


def main():
    for name, target in TARGETS.items():
        # In turns, so that a busy spell on the machine slows both sides.
        pairs = [
            (module("bench.odds", name), module("bench.icepool_peer", name)) for _ in range(RUNS)
        ]
        ours, theirs = zip(*pairs, strict=True)
        check(ours[0].json["result"], theirs[0].json["result"], name)
        times = f"{milliseconds(ours):,.1f} ms against {milliseconds(theirs):,.0f} ms"
        report(f"{name}: {times}", milliseconds(theirs) / milliseconds(ours), "times", least=target)
        report(f"{name}: peak memory", max(run.megabytes for run in ours), "MB", most=MEGABYTES)
    one, turns, six, large, heroes = (
        milliseconds([module("bench.odds", name) for _ in range(RUNS)])
        for name in ("fight", "fight-with-turns", "six-heroes", "too-large", "duel-of-heroes")
    )
    report("fight with traits and turns, against without", turns / one, "times", most=5)
    report("six heroes under fire, against one", six / one, "times", most=7)
    report("finding that seven fighters are too many", large / 1000, "s", most=2)
    report("a duel of two heroes, with no peer", heroes, "ms")
    imports = [process(sys.executable, "-c", IMPORTS).json for _ in range(RUNS)]
    report("imports left out above", 1000 * median(imports), "ms")


def timed(name):
    game = "foresight" if name == "recovery" else "wrath_and_glory"
    import_module(f"woundbook.rulesets.{game}")
    import_module("woundbook.odds.sweeps")
    start = time.process_time()
    result = WORKLOADS[name]()
    cpu = time.process_time() - start
    return {"cpu": cpu, "result": result}


if __name__ == "__main__":
    print(json.dumps(timed(*sys.argv[1:]), default=lambda reply: reply.model_dump(mode="json")))
