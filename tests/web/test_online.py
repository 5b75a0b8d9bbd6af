"""What `--public-url` changes, request by request."""

import re
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.helpers import do
from tests.web.nginx import MANUAL
from woundbook.web import limits, throttle
from woundbook.web.address import PublicUrl
from woundbook.web.credentials import COOKIE, cookie_of

PUBLIC = PublicUrl.parse("https://table.test/game")


@pytest.fixture
def server(serve, campaign):
    server = serve(campaign, public=PUBLIC)
    while not server.host.limits.token_of(server.token("Vex")):
        time.sleep(0.01)
    return server


@pytest.fixture
def clock(monkeypatch):
    """The limits' own, which stands still."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Table.Test:443/", "https://table.test"),
        ("HTTPS://table.test:8443/a/B/", "https://table.test:8443/a/B"),
        ("https://bücher.test", "https://xn--bcher-kva.test"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_an_address_is_written_as_a_browser_would(typed, meant):
    assert str(PublicUrl.parse(typed)) == meant


@pytest.mark.parametrize(
    "rest", ["", "a.test:x", "me@a.test", "a.test/?q", "a.test/a;b", "a.test/..", "a.test/api"]
)
def test_a_wrong_address_gets_a_plain_message(rest, cli, campaign):
    assert "--public-url" in cli.fails(2, f"serve --public-url https://{rest}")
    assert "https://HOST" in cli.fails(2, f"serve --public-url http://{rest}")


def test_other_hosts_and_origins_are_still_refused(server):
    gm = server.client("gm")
    for headers, status in [
        ({"Host": "table.test", "Origin": "https://table.test"}, 200),
        ({"Origin": "https://table.test"}, 200),
        ({"Host": "other.test"}, 400),
        ({"Host": "other.test", "X-Forwarded-Host": "table.test"}, 400),
        ({"Host": "table.test.other.test"}, 400),
        ({"Host": "table.test", "Origin": "http://table.test"}, 403),
        ({"Host": "table.test", "Origin": "https://table.test:8443"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        for path in ("/api/table", "/game/api/table"):
            assert gm.get(path, headers=headers).status_code == status, headers


def test_redirects_stay_under_the_path(server):
    gm = server.client("gm")
    assert gm.get("/game?token=x").headers["location"] == "/game/?token=x"
    assert gm.get("/game/api/table/").headers["location"] == "../../api/table"


def test_a_page_whose_address_has_a_token_sends_it_in_no_referer(server, visit):
    page, referers = visit("about:blank"), []
    page.on("request", lambda request: referers.append(request.headers.get("referer")))
    page.goto(f"{server.address}/?token=mistyped")
    assert len(referers) > 5
    assert not [each for each in referers if "mistyped" in str(each)]


def test_a_seat_past_its_requests_waits_while_the_others_play(server, clock, monkeypatch):
    monkeypatch.setattr(throttle, "REQUESTS", limits.REQUESTS._replace(a_minute=6))
    vex, token = server.client("Vex"), server.token("Vex")
    assert [vex.get("/api/table").status_code for _ in range(7)] == [200] * 6 + [429]
    cookie = {"Cookie": f"{COOKIE}={cookie_of(token)}", "Accept": "text/html"}
    page = server.client().get(f"/at/{server.handle('Vex')}/", headers=cookie)
    assert (page.status_code, page.headers["retry-after"]) == (429, "10")
    assert server.client("gm").post("/api/actions", json=do("set", "Vex", wounds=1)).is_success
    assert server.client("Doc").get("/api/table").is_success
    clock.now += 10
    assert [vex.get("/api/table").status_code for _ in range(2)] == [200, 429]


def test_a_seat_past_its_streams_can_still_poll_and_gets_one_when_another_closes(server):
    vex = server.client("Vex")
    with ExitStack() as held:

        def stream(client):
            return held.enter_context(client.stream("GET", "/api/events")).status_code

        assert [stream(vex) for _ in range(11)] == [200] * 10 + [429]
        assert stream(server.client("Doc")) == 200
        assert vex.get("/at/any/revision").is_success
        held.close()
        assert any(time.sleep(0.1) or stream(vex) == 200 for _ in range(100))


def test_a_seat_past_its_forecasts_still_plays(server, clock):
    for _ in range(limits.FORECASTS.a_minute - 1):
        with server.host.limits.counted(server.token("Vex"), limits.FORECASTS):
            pass
    vex, forecast = server.client("Vex"), {"repeat": [do("hit", "Vex", damage=9)], "rounds": 1}
    assert [vex.post("/api/odds", json=forecast).status_code for _ in range(2)] == [200, 429]
    assert vex.get("/api/table").is_success
    assert server.client("gm").post("/api/odds", json=forecast).is_success


def test_requests_without_a_seat_keep_nobody_from_joining_or_playing(server, clock):
    stranger = server.client()
    statuses = [
        stranger.get("/api/table", headers={"Authorization": f"Bearer {n}"}).status_code
        for n in range(limits.WITHOUT_A_SEAT.a_minute + 1)
    ]
    assert (set(statuses[:-1]), statuses[-1]) == ({401}, 429)
    assert stranger.get("/join").is_success
    assert stranger.get("/static/join.js").is_success
    assert server.client("Vex").post("/join").is_success
    assert stranger.get(server.link("Doc")).status_code == 303


def test_there_are_no_limits_without_the_flag(serve, campaign):
    vex = serve(campaign).client("Vex")
    with ExitStack() as held:
        assert all(
            held.enter_context(vex.stream("GET", "/api/events")).is_success for _ in range(11)
        )


def test_the_manual_gives_the_limits():
    manual = re.sub(r"\s+", " ", MANUAL.read_text())
    for what, at_once, a_minute in (limits.REQUESTS, limits.STREAMS, limits.FORECASTS):
        assert f"| {what} | {at_once} | {a_minute:,} |" in manual
    assert "{1} at once and {2} a minute".format(*limits.WITHOUT_A_SEAT) in manual
