"""A real server on loopback: pages that follow the table, and clients that post at once."""

import asyncio
import json
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bench.commands import WOUNDBOOK
from bench.measure import report, wait_for_peak
from bench.play import NAMES, actions, table
from woundbook import Campaign

PAGES, ACTIONS, CLIENTS, POSTS = 50, 60, 8, 2_000
THREAT = {"kind": "threat", "max_wounds": 8, "max_shock": 4, "determination": 4}
FOES = {f"Foe {n}": THREAT | {"resilience": 5 + n, "defence": 2 + n % 3} for n in range(10)}


class Client:
    """One kept-alive connection. A full HTTP library would cost more than the server does."""

    def __init__(self, port, token):
        self._port, self._token = port, token

    async def __aenter__(self):
        self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_error):
        self._writer.close()

    def send(self, path, body=None):
        data = json.dumps(body) if body else ""
        self._writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self._token}\r\n"
            f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
        )

    async def pieces(self, path, body=None):
        """The reply's body as it comes, whether it has a length or is sent in chunks."""
        self.send(path, body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        if length := re.search(rb"content-length: (\d+)", head):
            yield await self.reader.readexactly(int(length[1]))
            return
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()

    async def fetch(self, path, body=None):
        return b"".join([piece async for piece in self.pieces(path, body)])

    async def discard(self, path):
        """Read a long reply without keeping it, and give its size."""
        return sum([len(piece) async for piece in self.pieces(path)])


async def follow(port, token, seen):
    """As a page does: at each event it fetches its live parts. It notes the newest entry there."""
    async with Client(port, token) as stream, Client(port, token) as page:
        stream.send("/at/x/events")
        while await stream.reader.readuntil(b"data: changed"):
            entry = re.search(rb'id="entry-(\d+)"', await page.fetch("/at/x/live"))
            seen.put_nowait(int(entry[1]) if entry else 0)


async def until_all_have(entry, queues):
    for seen in queues:
        while await seen.get() < entry:
            pass


async def timed(client, action):
    start = time.perf_counter()
    entry = json.loads(await client.fetch("/api/actions", action))
    return entry["id"], start, 1000 * (time.perf_counter() - start)


async def live_table(port, seats):
    tokens = [seats.gm, seats.screen, *islice(cycle(seats.players.values()), PAGES - 2)]
    queues = [asyncio.Queue() for _ in tokens]
    pages = [asyncio.create_task(follow(port, *each)) for each in zip(tokens, queues, strict=True)]
    await until_all_have(0, queues)
    answered, shown = [], []
    async with Client(port, seats.gm) as gm:
        for action in actions(ACTIONS):
            entry, start, milliseconds = await timed(gm, action)
            await until_all_have(entry, queues)
            answered.append(milliseconds)
            shown.append(1000 * (time.perf_counter() - start))
    for page in pages:
        page.cancel()
    report(f"action answered, {PAGES} pages open, 95th percentile", p95(answered), "ms", most=50)
    report("fetched by every page, 95th percentile", p95(shown), "ms", most=500)


async def crowd(port, seats):
    async def post(number):
        async with Client(port, seats.gm) as client:
            for _ in range(POSTS // CLIENTS):
                await client.fetch(
                    "/api/actions", {"do": "wrath", "who": NAMES[number], "change": 1}
                )

    async with Client(port, seats.gm) as gm:
        start = time.perf_counter()
        await asyncio.gather(*map(post, range(CLIENTS)))
        report(f"{CLIENTS} clients posting at once", POSTS / (time.perf_counter() - start), "a sec")
        log = json.loads(await gm.fetch(f"/api/log?after={ACTIONS}"))
        statuses = json.loads(await gm.fetch("/api/table"))["characters"]
    gained = [statuses[name]["wrath"] - 2 for name in NAMES[:CLIENTS]]
    assert (len(log), gained) == (POSTS, [POSTS // CLIENTS] * CLIENTS), (len(log), gained)
    report(f"of their {POSTS:,} actions, lost or repeated", abs(len(log) - POSTS))


async def beside_a_forecast(port, seats):
    brawl = [
        {"do": "attack", "who": who, "by": by, "pool": 8, "damage": 10, "ed": 1}
        for who, by in zip(NAMES[21:28], [*NAMES[22:28], NAMES[21]], strict=True)
    ]
    async with Client(port, seats.gm) as gm, Client(port, seats.gm) as designer:
        forecast = asyncio.create_task(designer.fetch("/api/odds", {"rounds": 10, "repeat": brawl}))
        answered = []
        while not forecast.done():
            answered.append(
                (await timed(gm, {"do": "hit", "who": NAMES[0], "damage": 1, "ed": 2}))[2]
            )
            await asyncio.sleep(0.05)
        await forecast
    report("action answered during a long forecast, 95th perc.", p95(answered), "ms")


async def beside_target_chances(port, seats):
    """Each round has other dice, so that the chances are worked out afresh."""
    answered, waited = [], []
    async with Client(port, seats.gm) as gm, Client(port, seats.gm) as bar:
        for pool in range(6, 14):
            attack = {"do": "attack", "by": NAMES[1], "pool": pool, "damage": 12, "ed": 2}
            start, chances = time.perf_counter(), bar.fetch("/api/chances", attack)
            chances = asyncio.create_task(chances)
            while not chances.done():
                hit = {"do": "hit", "who": NAMES[0], "damage": 1, "ed": 2}
                answered.append((await timed(gm, hit))[2])
                await asyncio.wait([chances], timeout=0.02)
            waited.append(1000 * (time.perf_counter() - start))
            assert len(json.loads(await chances)["targets"]) == len(FOES)
    report(f"chances against {len(FOES)} different foes, median", median(waited), "ms")
    report("action answered while they are worked out, 95th perc.", p95(answered), "ms", most=50)


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


@contextmanager
def serving(path, label, most):
    """The port of a server for this campaign. Its peak memory is reported when it stops."""
    command = [WOUNDBOOK, "serve", "--port", "0", "--campaign", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stdout.readline())[1])
        finally:
            server.send_signal(signal.SIGINT)
        report(label, wait_for_peak(server), "MB", most=most)


def main():
    with TemporaryDirectory() as folder:
        with Campaign.create_from(Path(folder, "bench.woundbook"), table()) as campaign:
            seats = campaign.seats()
        with serving(campaign.path, "server's memory, through all of those", most=200) as port:
            for part in (live_table, crowd, beside_a_forecast):
                asyncio.run(part(port, seats))
            with Campaign(campaign.path) as campaign:
                for name, sheet in FOES.items():
                    campaign.add(name, sheet)
            asyncio.run(beside_target_chances(port, seats))
