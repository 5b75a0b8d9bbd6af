"""The Encounters page and the fight's odds line, from a real server on loopback."""

import asyncio
import json
import time
from itertools import count, cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from bench.measure import report
from bench.planning import ENTRIES, heroes_and_threats
from bench.web import Client, p95, serving, timed
from woundbook import Member

ACTIONS = 100


def prepared(path):
    """The heroes of the ambush, with its enemies as an encounter, and a large bestiary."""
    campaign, enemies = heroes_and_threats(path)
    campaign.save_encounter("Ambush", [Member(*each) for each in enemies.items()])
    return campaign


async def seconds(client, path):
    start = time.perf_counter()
    await client.fetch(f"/at/x/{path}")
    return time.perf_counter() - start


async def preparing(port, token):
    async with Client(port, token) as gm:
        start = time.perf_counter()
        await gm.fetch("/at/x/encounters")
        for step in count():
            reply = json.loads(await gm.fetch(f"/at/x/encounters/odds?name=Ambush&step={step}"))
            if not step:
                first = time.perf_counter() - start
            if not reply["more"]:
                break
        report("the page and its first figure, from a cold server", first, "s", most=1)
        report("its last figure and curve", time.perf_counter() - start, "s")
        searches = [await seconds(gm, f"bestiary?search={n or ''}") for n in range(20)]
        report(f"a search of {ENTRIES:,} entries, median", 1000 * median(searches), "ms", most=50)
        report("one that finds them all", 1000 * searches[0], "ms", most=50)


async def follow_the_line(client):
    for step in cycle((0, 1)):
        assert b"The party wins" in await client.fetch(f"/at/x/fight-odds?step={step}")


async def sweep_again_and_again(client):
    words = ["fight", "--vary", "Rabble.mob=6..15", "--vary", "Vex.armour=1..6"]
    query = urlencode({"word": words}, doseq=True)
    while True:
        assert b"Heat map" in await client.fetch(f"/at/x/forecast?{query}")


async def fighting(port, token, hero):
    """The odds are asked for without a pause, so every action meets a forecast."""

    async def beside(ask):
        async with Client(port, token) as client:
            await ask(client)

    async with Client(port, token) as gm:
        await gm.fetch("/api/encounters/Ambush/start", {"": ""})
        await gm.fetch("/api/actions", {"do": "start_fight"})
        for what, ask in (("a fight's odds", follow_the_line), ("a sweep", sweep_again_and_again)):
            asking, answered = asyncio.create_task(beside(ask)), []
            for _ in range(ACTIONS):
                await asyncio.sleep(0.05)
                action = {"do": "hit", "who": hero, "damage": 0, "ed": 1}
                answered.append((await timed(gm, action))[2])
            assert not asking.done(), asking.exception()
            asking.cancel()
            report(f"action answered beside {what}, 95th perc.", p95(answered), "ms", most=50)


def main():
    with TemporaryDirectory() as folder:
        with prepared(Path(folder, "bench.woundbook")) as campaign:
            token, hero = campaign.seats().gm, next(iter(campaign.status().characters))
        with serving(campaign.path, "server's memory, preparing", most=300) as port:
            asyncio.run(preparing(port, token))
        with serving(campaign.path, "server's memory, fighting", most=300) as port:
            asyncio.run(fighting(port, token, hero))
