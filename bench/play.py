"""Playing a long scenario, and actions and typed lines in a campaign, beside the last release."""

import json
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.measure import module, report

RELEASE = "621db1c"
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


def scenario(count):
    """Each attack is made by someone with a Rending weapon. The release needs the option."""
    traits = {"by": "Gunner", "traits": "Rending (2), Agonising"}
    played = [each | traits if each["do"] == "attack" else each for each in actions(count)]
    cast = table()["characters"] | {"Gunner": HERO}
    return table() | {"options": {"full_rules": True}, "characters": cast, "actions": played}


EFFECTS = (
    "+1 dice, ranged", "+1 damage, melee", "+1 ED, against ORK", "+1 AP, when aim",
    "+1 defence, melee", "+1 resilience, ranged", "immune bleeding", "+2 ED, costs 1 wrath",
    "each turn: regain 1 wounds", "+1 determination",
)  # fmt: skip


def duel(count, effects):
    """Attacks on someone too hardy to fall, with these abilities on each side."""
    abilities = {f"Knack {number}": effect for number, effect in enumerate(effects)}
    sheet = HERO | {"max_wounds": 1000, "max_shock": 1000, "abilities": abilities}
    attack = {"do": "attack", "who": "Target", "by": "Gunner", "pool": 8, "damage": 10, "ed": 1}
    played = islice(cycle([*[attack] * 49, {"do": "respite"}]), count)
    return table() | {"characters": {"Gunner": sheet, "Target": sheet}, "actions": list(played)}


def as_line(action):
    flags = (f'--{name} "{value}"' for name, value in action.items() if name not in ("do", "who"))
    return f'{action["do"]} "{action["who"]}" {" ".join(flags)} --roll --yes'


def cpu_seconds(how, count):
    import woundbook  # noqa: PLC0415 - from whichever source is first on the path
    from woundbook.lines.dispatch import run_line  # noqa: PLC0415

    duels = {"plain": (), "abilities": EFFECTS}
    played = duel(count, duels[how]) if how in duels else scenario(count)
    if how not in ("typed", "stored"):
        start = time.process_time()
        woundbook.run(played, seed=1)
        return time.process_time() - start
    given = played.pop("actions")
    if how == "typed":
        given = list(map(as_line, given))
    with (
        TemporaryDirectory() as folder,
        woundbook.Campaign.create_from(Path(folder, "bench.woundbook"), played) as campaign,
    ):
        start = time.process_time()
        for each in given:
            run_line(campaign, each) if how == "typed" else campaign.play(each)
        return time.process_time() - start


def against_the_release(what, how, count, source):
    pairs = [[module("bench.play", how, count, *at) for at in ((), [source])] for _ in range(5)]
    now, then = (median(run.json for run in runs) for runs in zip(*pairs, strict=True))
    report(f"{count:,} {what}", count / now, "a sec")
    report(f"{count:,} {what}, against the release", then / now, "times", least=1.3)
    return now, pairs[0][0].megabytes


def main():
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        against_the_release("typed actions", "typed", 1_000, f"{folder}/src")
        against_the_release("stored actions", "stored", 1_000, f"{folder}/src")
        seconds, megabytes = against_the_release("actions", "scenario", 10_000, f"{folder}/src")
    report("10,000 actions, memory", megabytes, "MB", most=150)
    pairs = [[module("bench.play", how, 3_000) for how in ("plain", "abilities")] for _ in range(5)]
    plain, able = (median(run.json for run in runs) for runs in zip(*pairs, strict=True))
    report("an attack with ten abilities a side, against none", able / plain, "times", most=1.3)
    long = module("bench.play", "scenario", 100_000)
    report("100,000 actions, time against 10,000", long.json / seconds, "times", most=12)
    report("100,000 actions, memory against 10,000", long.megabytes / megabytes, "times", most=12)


if __name__ == "__main__":
    sys.path[:0] = sys.argv[3:]
    print(json.dumps(cpu_seconds(sys.argv[1], int(sys.argv[2]))))
