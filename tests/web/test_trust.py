import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from tests.helpers import HERO, do
from woundbook.web import api, api_planning, api_preparing
from woundbook.web.app import PAGES

MARKUP = "<img src=x onerror=alert(1)>\"'"


@pytest.fixture
def server(serve, campaign):
    return serve(campaign)


def routes(handle):
    parts = {"/api": (api, api_preparing, api_planning), f"/at/{handle}": PAGES}
    filled = {"do": "hit", "id": "1", "kind": "export", "name": "Ork"}
    return [
        (method, prefix + route.path_format.format(**filled))
        for prefix, modules in parts.items()
        for module in modules
        for route in iter_route_contexts(module.router.routes)
        for method in route.methods
    ]


def test_every_route_needs_a_token(server):
    stranger = server.client()
    for method, path in [
        ("GET", "/"),
        ("POST", "/at/any/campaigns/new"),
        *routes(server.handle("gm")),
    ]:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            assert stranger.request(method, path, headers=headers).status_code == 401, path
    assert stranger.get("/docs").status_code == 404


def test_a_link_trades_its_token_for_a_cookie_that_only_pages_accept(server):
    browser = server.client()
    reply = browser.get(server.link("Vex"), follow_redirects=True)
    assert "token" not in str(reply.url)
    assert re.search("HttpOnly.*SameSite=lax", reply.history[0].headers["set-cookie"])
    assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert browser.get("/api/table").status_code == 401
    assert browser.get(f"/at/{server.handle('gm')}/").status_code == 401


@pytest.mark.parametrize("seat", ["Vex", "screen"])
def test_no_route_gives_another_seat_a_secret(seat, server, campaign):
    for name in ("Ork", "Lurker"):
        campaign.play(do("attack", "Vex", by=name, weapon="choppa"))
        campaign.play(do("hit", ["Doc", name], mortal=1))
        campaign.begin(do("hit", name, damage=20))
    client, secrets = server.client(seat), r"Lurker|choppa|\b(777|555)\b|Resilience 17"
    form = {"do": "hit", "field.who": "Ork", "field.damage": "20", "rounds": "1", "line": "hit l 3"}
    for method, path in routes("any"):
        for query in () if path.endswith("events") else ("", "?who=Ork", "?who=Lurk", "?do=attack"):
            reply = client.request(method, path + query, data=form if method == "POST" else None)
            assert reply.status_code < 500, path
            assert not re.search(f"{secrets}|{server.token('gm')}", reply.text), path + query
    assert len(campaign.log(edits=True)) == 8


def test_names_and_notes_stay_text_on_every_page(server, campaign):
    campaign.add(MARKUP, {**HERO, "weapons": {MARKUP: "3"}})
    campaign.play(do("note", MARKUP, add=MARKUP))
    campaign.begin(do("hit", MARKUP, damage=13))
    gm, shown = server.client("gm"), 0
    for method, path in routes("any"):
        if method == "GET" and path.startswith("/at") and not path.endswith(("events", "export")):
            page = gm.get(path, params={"who": MARKUP}).text
            assert "<img src=x" not in page, path
            shown += "&lt;img src=x" in page
    assert shown >= 8


@pytest.mark.parametrize(
    ("lan", "headers", "status"),
    [
        (None, {"Host": "localhost:1"}, 200),
        (None, {"Host": "evil.example"}, 400),
        (None, {"Host": "192.0.2.7"}, 400),
        ("http://192.0.2.7", {"Host": "192.0.2.7"}, 200),
        ("http://192.0.2.7", {"Host": "192.0.2.7.evil.example"}, 400),
        (None, {"Origin": "http://evil.example"}, 403),
        (None, {"Origin": "http://127.0.0.1:1"}, 403),
        (None, {"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(lan, headers, status, serve, campaign):
    reply = serve(campaign, lan=lan).client("gm").post("/api/undo", headers=headers)
    assert reply.status_code == status


def test_an_oversized_body_is_refused_even_if_it_does_not_give_its_length(server):
    reply = server.client("gm").post("/api/actions", content=iter([b" " * 100_000] * 3))
    assert reply.status_code == 413


def test_a_port_in_use_gets_a_plain_message(cli, campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli.fails(2, f"serve --port {port}")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_demo_prints_a_link_that_works_and_stops_cleanly_with_a_page_open(tmp_path):
    command = [
        sys.executable,
        "-m",
        "woundbook",
        "demo",
        "foresight",
        "--port",
        "0",
        "--no-browser",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as demo:
        try:
            link = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                page = browser.get(link)
                with browser.stream("GET", f"{page.url}events"):
                    demo.send_signal(signal.SIGINT)
                    assert (demo.wait(30), demo.stderr.read()) == (0, "")
        finally:
            demo.kill()
    assert "Amy Okafor" in page.text
    assert list(tmp_path.iterdir()) == []
