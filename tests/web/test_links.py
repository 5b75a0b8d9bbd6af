"""A link leads to one seat of one campaign, until it is revoked, and nobody else is shown it."""

import shutil
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import card, press, type_line
from woundbook import Campaign
from woundbook.web.credentials import COOKIE, cookie_of


@pytest.fixture
def server(serve, campaign):
    return serve(campaign, folder=campaign.path.parent)


def logs_in(server, token):
    return server.client().get(f"/?token={token}").status_code == 303


def open_campaign(server, path):
    form = {"file": path.name.encode().hex()}
    assert server.client("gm").post("/at/any/campaigns/open", data=form).is_success


def restore(server, backup):
    upload = {"upload": ("tuesday.woundbook", backup)}
    assert server.client("gm").post("/at/any/campaigns/restore", files=upload).is_success


@pytest.mark.parametrize("seat", ["gm", "Vex", "screen"])
def test_after_a_restore_the_revoked_link_is_dead_and_the_new_one_works(seat, server, campaign):
    old, backup = server.token(seat), campaign.backup()
    campaign.revoke(old)
    new = server.token(seat)
    restore(server, backup)
    assert (logs_in(server, old), logs_in(server, new)) == (False, True)
    assert server.token(seat) == new


@pytest.mark.parametrize("revoked", [[0], [1], [0, 1]])
def test_revoking_a_gms_link_ends_those_that_led_to_it(revoked, serve, campaign, tmp_path):
    with Campaign.create(tmp_path / "other.woundbook", "mannerism") as other:
        server = serve(tmp_path)
        printed, both = server.token("gm"), (campaign, other)
        for each in both:
            open_campaign(server, each.path)
        first, second = (each.seats().gm for each in both)
        assert all(logs_in(server, token) for token in (printed, first, second))
        for index in revoked:
            both[index].revoke(both[index].seats().gm)
        assert [logs_in(server, token) for token in (printed, first)] == [False, False]
        assert logs_in(server, second) == (1 not in revoked)
        assert logs_in(server, other.seats().gm)


@contextmanager
def neighbour():
    """Another program's server on this host. Gives its address, and the headers that it gets."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(self.headers)
            self.send_error(404)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as other:
        Thread(target=other.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{other.server_port}", received
        other.shutdown()


def test_another_server_on_this_host_is_sent_nothing(server, visit):
    gm = visit("about:blank")
    gm.context.add_cookies([{"name": "woundbook-0123abcd", "value": "old", "url": server.address}])
    with neighbour() as (address, received):
        for path in ("/", "/game", "/at/", "/at/any/", "/campaigns"):
            gm.goto(server.link("gm"))
            gm.evaluate("(to) => location.assign(to)", address + path)
            gm.wait_for_url(address + path)
    assert len(received) >= 5
    assert {headers["Cookie"] for headers in received} == {None}
    assert not [
        headers for headers in received if server.handle("gm") in headers.get("Referer", "")
    ]


def test_a_cookie_is_no_token_and_opens_only_its_own_address(server):
    cookie, stranger = cookie_of(server.token("gm")), server.client()
    sent = {"Cookie": f"{COOKIE}={cookie}"}
    assert stranger.get(f"/at/{server.handle('gm')}/", headers=sent).is_success
    assert stranger.get(f"/at/{server.handle('gm')}/").status_code == 401
    assert not logs_in(server, cookie)
    for path in ("/", "/api/table", "/at/any/", "/at/any/enter", "/at/any/campaigns"):
        assert stranger.get(path, headers=sent).status_code == 401


def test_the_root_leads_back_to_the_gms_seat(server, visit):
    gm = visit(server.link("gm"))
    table = gm.url
    player = visit(server.link("Vex"), beside=gm)
    player.wait_for_function("() => Object.values(localStorage).join().split('/at/').length == 3")
    player.goto(server.address, wait_until="commit")
    player.wait_for_url(table)


def test_a_tab_never_shows_or_writes_to_a_copy_restored_in_another(server, campaign, visit):
    backup = campaign.backup()
    first = visit(server.link("gm"))
    first.route("**/revision", lambda route: route.abort())  # a tab that has not heard yet
    restore(server, backup)
    post = "fetch('line', {method: 'POST', body: new URLSearchParams({line: 'glory 1'})})"
    assert first.evaluate(f"{post}.then((reply) => reply.status)") == 401
    assert campaign.log() == server.host.campaign.log() == []
    first.unroute_all()
    expect(first.get_by_text("This page's campaign is no longer open")).to_be_visible()
    first.get_by_role("link", name="Go to tuesday restored").click()
    type_line(first, "glory 1")
    assert "tuesday restored" in first.title()
    assert (len(campaign.log()), len(server.host.campaign.log())) == (0, 1)


def test_a_revoked_page_says_so_and_takes_a_new_link(server, campaign, visit):
    old = server.link("Vex")
    phone = visit(old, phone=True)
    campaign.revoke(server.token("Vex"))
    expect(phone.get_by_text("This link has been revoked")).to_be_visible()
    for link, said in (
        ("a b", "not a seat's link"),
        (old, "revoked"),
        ("token=x", "does not open"),
    ):
        phone.get_by_label("Paste a new link").fill(link)
        press(phone, "Join")
        expect(phone.locator("#joining")).to_contain_text(said)
    phone.get_by_label("Paste a new link").fill(f" {server.link('Vex')} ")
    press(phone, "Join")
    expect(card(phone, "Vex")).to_be_visible()


def test_the_televisions_link_is_shown_as_text(server, visit):
    press(gm := visit(server.link("gm")), "Seats")
    gm.locator("summary", has_text="The shared screen").click()
    expect(gm.get_by_text(server.link("screen"))).to_be_visible()


def test_open_pages_carry_on_after_a_restart_among_several(
    server, serve, campaign, visit, cli, monkeypatch
):
    shutil.copy(campaign.path, "another.woundbook")
    phone = visit(server.link("Vex"), phone=True)
    server.stop()
    opened = []
    monkeypatch.setattr("woundbook.web.server.serve", lambda host, *_: opened.append(host))
    cli("serve")
    serve(opened[0].campaign, port=server.port, folder=Path())
    opened[0].close()
    campaign.play(do("set", "Vex", wounds=3))
    expect(card(phone, "Vex")).to_contain_text("3/8")


def test_the_api_ignores_a_token_in_the_query(server):
    assert server.client("Vex").get("/api/table?token=other").is_success
    assert server.client().get(f"/api/table?token={server.token('Vex')}").status_code == 401
