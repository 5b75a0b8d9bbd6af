"""A long campaign with a large cast, and one with a large bestiary."""

import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.commands import LINES, WOUNDBOOK, in_turns
from bench.measure import module, process, report
from bench.play import HERO, actions, names, table
from bench.web import Client, serving, timed
from woundbook import Campaign, Newcomer

SMALL, LARGE, CREATURES = (10_000, 50), (100_000, 500), 1_000
_ACTIONS = 200
_HIT = {"do": "hit", "who": "Hero 1", "damage": 1, "ed": 2}
_SEARCHES = {
    "a search that finds them all": ({}, CREATURES),
    "a search with filters": ({"keyword": "brood 3", "rank": "troop", "tier": 2}, CREATURES // 20),
}


def make_history(path, entries, characters):
    """A tenth of the cast is hidden, so that players number their log differently."""
    scenario = table(int(characters)) | {"actions": actions(int(entries), int(characters))}
    with Campaign.create_from(path, scenario) as campaign:
        for name in names(int(characters))[9::10]:
            campaign.edit(name, hidden=True)
        seats = campaign.seats()
    return {"gm": seats.gm, "player": seats.players["Hero 1"]}


def action_costs(*paths):
    """For the GM and for a player, the median CPU time of an action in each campaign."""
    campaigns = [Campaign(path) for path in paths]
    players = [each.seat(each.seats().players["Hero 1"]) for each in campaigns]
    costs = {}
    for who, seats in {"the GM's": campaigns, "a player's": players}.items():
        times = [[] for _ in seats]
        for _ in range(_ACTIONS):
            for seat, taken in zip(seats, times, strict=True):
                start = time.thread_time()  # leaves out the automatic backup
                seat.play(_HIT)
                taken.append(time.thread_time() - start)
        costs[who] = [median(taken) for taken in times]
    return costs


def make_bestiary(bare, stocked):
    """Two like campaigns, one with a bestiary. Gives the median time of each search."""
    Campaign.create_from(bare, table()).close()
    with Campaign.create_from(stocked, table()) as campaign:
        campaign.add_to_bestiary([_beast(number) for number in range(CREATURES)])
        times = {name: [] for name in _SEARCHES}
        for name, (filters, how_many) in [*_SEARCHES.items()] * 11:
            start = time.perf_counter()
            assert len(campaign.bestiary("beast", **filters)) == how_many
            times[name].append(time.perf_counter() - start)
    return {name: median(taken) for name, taken in times.items()}


def _beast(number):
    """With as much text as a published threat has."""
    sheet = HERO | {"kind": "threat", "keywords": [f"BROOD {number % 10}"]}
    sheet["weapons"] = "claws: S+3 +1ED, pool 6; spit: 8 +2ED AP-1, pool 5"
    sheet["abilities"] = {f"Habit {n}": {"text": "It lurks in the dark. " * 9} for n in range(6)}
    sheet["class_by_tier"] = {1: "elite", 2: "troop" if number % 20 < 10 else "elite"}
    return Newcomer(f"Beast {number}", sheet, source="Field notes")


async def beside_a_download(port, gm_token, token, path):
    """The slowest answer to the GM's actions while another client fetches `path`."""
    async with Client(port, gm_token) as gm, Client(port, token) as reader:
        await timed(gm, _HIT)  # a server's first action also builds its validators
        download, answered = asyncio.create_task(reader.discard(path)), []
        while not download.done():
            answered.append((await timed(gm, _HIT))[2])
            await asyncio.sleep(0.05)
        assert await download > 1_000_000
    return max(answered)


def history(folder):
    small, large, export = (Path(folder, name) for name in ("s.woundbook", "l.woundbook", "l.json"))
    module("bench.large", "make_history", small, *SMALL)
    tokens = module("bench.large", "make_history", large, *LARGE).json
    print(f"  at {LARGE[0]:,} entries and {LARGE[1]} characters:")
    against = f"against {SMALL[0]:,} and {SMALL[1]}"
    for who, (few, many) in module("bench.large", "action_costs", small, large).json.items():
        report(f"{who} action, {against}", many / few, "times", most=1.5)
    few, many, _ = in_turns(LINES["hit"], small, large)
    report(f"the hit command, {against}", many / few, "times", most=1.5)
    with serving(large, "server's memory, through those two", most=300) as port:
        for who, seat in (("a player", "player"), ("the GM", "gm")):
            slowest = asyncio.run(beside_a_download(port, tokens["gm"], tokens[seat], "/api/log"))
            report(f"slowest action while {who} reads the whole log", slowest, "ms", most=100)
    for line in (["export", export], ["backup"], ["log", "--markdown"]):
        run = process(WOUNDBOOK, *line, "--campaign", large, quiet=True)
        report(f"{line[0]}, memory", run.megabytes, "MB", most=300)
    report("size of the export", export.stat().st_size / 1e6, "MB")
    run = process(WOUNDBOOK, "new", Path(folder, "again"), "--from", export)
    report("new --from that export, memory", run.megabytes, "MB", most=300)
    report("new --from that export", run.seconds, "s")


def bestiary(folder):
    bare, stocked = (Path(folder, f"{name}.woundbook") for name in ("bare", "stocked"))
    searches = module("bench.large", "make_bestiary", bare, stocked).json
    print(f"  with {CREATURES:,} creatures in the bestiary:")
    for name, seconds in searches.items():
        report(name, 1000 * seconds, "ms", most=50)
    for name, line in LINES.items():
        none, many, _ = in_turns(line, bare, stocked)
        report(f"{name}, against none", many / none, "times", most=1.1)


def main():
    with TemporaryDirectory() as folder:
        bestiary(folder)
        history(folder)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
