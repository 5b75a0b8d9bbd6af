"""One slow request holds up nothing else."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from queue import Queue
from threading import Event

import httpx
import pytest

from tests.helpers import do
from woundbook.campaign import forecasts
from woundbook.campaign.seat import Seat

PATIENCE = 30


@pytest.fixture
def server(serve, campaign):
    return serve(campaign)


@pytest.fixture
def heavy(monkeypatch):
    """A forecast of over one round tells when it begins and ends, and runs until it is let go."""
    real, events, go = forecasts.forecast, Queue(), Event()

    def forecast(sight, asked, fallback, cancelled):
        if asked["rounds"] > 1:
            events.put(f"began {asked['rounds']}")
            while not (cancelled() or go.wait(0.01)):
                pass
            events.put("cancelled" if cancelled() else "ended")
        return real(sight, asked, fallback, cancelled)

    monkeypatch.setattr(forecasts, "forecast", forecast)
    yield (lambda: events.get(timeout=PATIENCE)), go
    go.set()


def question(rounds):
    return {"rounds": rounds, "repeat": [do("hit", "Vex", mortal=1)]}


def ask(client, rounds, **how):
    return client.post("/api/odds", json=question(rounds), **how).status_code


def test_a_players_heavy_forecasts_do_not_hold_up_the_gms(server, heavy):
    next_event, go = heavy
    with ThreadPoolExecutor() as pool:
        theirs = [pool.submit(ask, server.client("Vex"), 2) for _ in range(4)]
        try:
            assert next_event() == "began 2"
            assert ask(server.client("gm"), 1) == 200
            assert not any(each.done() for each in theirs)
        finally:
            go.set()
        assert [each.result() for each in theirs] == [200] * 4


def test_a_forecast_whose_client_has_left_is_cancelled(server, heavy):
    next_event, _go = heavy
    headers = {"Authorization": f"Bearer {server.token('Vex')}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as leaver:
        leaver.request("POST", "/api/odds", json.dumps(question(2)), headers)
        assert next_event() == "began 2"
    assert next_event() == "cancelled"
    assert ask(server.client("Vex"), 1) == 200


def test_stopping_the_server_cancels_a_forecast_quietly(server, heavy, capfd):
    next_event, _go = heavy
    headers = {"Authorization": f"Bearer {server.token('gm')}"}
    with (
        httpx.Client(base_url=server.address, headers=headers, trust_env=False) as gm,
        ThreadPoolExecutor() as pool,
    ):
        asked = pool.submit(ask, gm, 2, timeout=PATIENCE)
        assert next_event() == "began 2"
        server.stop()
        assert next_event() == "cancelled"
        assert asked.result() < 500
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("path", ["/api/log", "/at/any/files/recap"])
def test_an_action_is_played_while_the_log_is_half_sent(path, server, campaign, monkeypatch):
    for _ in range(3):
        campaign.play(do("glory", change=1))
    real, halfway, played = Seat.iter_log, Event(), Event()

    def slowly(*args):
        for entry in real(*args):
            yield entry
            halfway.set()
            assert played.wait(PATIENCE)

    monkeypatch.setattr(Seat, "iter_log", slowly)
    with server.client("gm").stream("GET", path) as reply:
        assert halfway.wait(PATIENCE)
        assert server.client("gm").post("/api/actions", json=do("glory", change=7)).is_success
        played.set()
        assert reply.read().count(b"glory: change 1") == 3


def test_the_log_page_shows_each_entry_on_one_of_its_pages(server, campaign, monkeypatch):
    monkeypatch.setattr("woundbook.web.pages.records._PAGE", 2)
    for change in range(1, 6):
        campaign.play(do("glory", change=change))
    vex = server.client("Vex")
    pages = [vex.get(f"/at/any/log?pages={number}").text for number in (1, 2, 3)]
    shown = [[n for n in range(1, 6) if f"change {n}" in page] for page in pages]
    assert shown == [[4, 5], [2, 3], [1]]
    assert ["Older entries" in page for page in pages] == [True, True, False]
