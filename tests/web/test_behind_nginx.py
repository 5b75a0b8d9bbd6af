"""A GM and a phone in Chromium, through a real proxy with TLS."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import HERO, do
from tests.web.driving import card, press, scanned, type_line
from tests.web.nginx import NAME, NGINX, nginx
from tests.web.serving import require, reserve_port
from woundbook import Newcomer
from woundbook.web.address import PublicUrl

UNHELPFUL = {
    "8712;": "8712/;",  # strips the path
    "proxy_set_header Host $host;": "proxy_ignore_headers X-Accel-Buffering;",
    "$uri": "$request_uri $http_referer",
}
PROXIES = {
    "at the root": ("", {"location /woundbook/": "location /"}),
    "under a path": ("/woundbook", {}),
    "stripping the path, rewriting the host, buffering and logging all": ("/woundbook", UNHELPFUL),
}


@pytest.fixture
def reserved():
    with reserve_port() as reservation:
        yield reservation


@pytest.mark.parametrize("proxy", PROXIES)
def test_a_night_from_the_first_page(proxy, tmp_path, tmp_path_factory, reserved, serve, visit):
    require(NGINX, "the proxy tests need `nginx`")
    (path, changes), port = PROXIES[proxy], reserved.getsockname()[1]
    logs = tmp_path_factory.mktemp("nginx")
    public = f"https://{NAME}:{port}{path}"
    server = serve(tmp_path, public=PublicUrl.parse(public))
    tokens = [server.token("gm")]
    with nginx(logs, port, server.port, changes):
        gm = visit(server.host.link(tokens[0], server.address))
        gm.get_by_label("Name").fill("Tuesday")
        gm.get_by_label("Wrath & Glory").check()
        press(gm, "Create")
        gm.wait_for_url(f"{public}/at/*/")
        campaign = server.host.campaign
        campaign.add("Vex", HERO)
        tokens += [server.token("gm"), server.token("Vex")]

        press(gm, "Seats")
        gm.locator("summary", has_text="Vex").click()
        link = scanned(gm.get_by_role("img", name="QR code for Vex"))
        assert link == f"{public}/join#token={tokens[-1]}"
        expect(gm.get_by_text(link)).to_be_visible()
        gm.keyboard.press("Escape")
        phone = visit(link, phone=True)
        phone.wait_for_url(f"{public}/at/*/")
        (cookie,) = phone.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
        assert cookie["path"] == f"{path}/at/{server.handle('Vex')}"

        type_line(gm, "hit vex --mortal 2 --answer use_determination=no")
        expect(card(phone, "Vex")).to_contain_text("2/8")
        first_event = """() => new Promise((done) => {
            new EventSource("events").onmessage = () => done(true);
            setTimeout(done, %d, false);
        })"""
        is_streaming = changes is not UNHELPFUL
        assert phone.evaluate(first_event % (20_000 if is_streaming else 500)) == is_streaming
        campaign.begin(do("hit", "Vex", damage=11))
        press(phone, re.compile("^No"))
        expect(card(gm, "Vex")).to_contain_text("5/8")

        campaign.add_to_bestiary([Newcomer("Thug", HERO | {"weapons": {"axe": "8, pool 5"}})])
        gm.get_by_role("link", name="Encounters").click()
        gm.wait_for_url("**/encounters*")
        press(gm, "Add Thug")
        expect(gm.locator("#verdict")).to_contain_text("The party wins", timeout=30_000)
        press(gm, "Start the fight")
        gm.wait_for_url(f"{public}/at/*/")
        expect(phone.locator("#whose-turn")).to_contain_text("Your turn")

        seat = phone.url
        manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], seat)
        for address in (f"{public}/", seat.rstrip("/")):
            phone.goto(address, wait_until="commit")
            phone.wait_for_url(seat)
        assert phone.goto(f"{seat}campaigns").status == 403
        if changes is not UNHELPFUL:
            phone.context.clear_cookies()
            phone.goto(f"{public}/?token={tokens[-1]}")
            assert phone.url == seat
    logged = "".join(log.read_text() for log in logs.glob("*.log"))
    assert "/join" in logged
    assert not [token for token in tokens if token in logged]
