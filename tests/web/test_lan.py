"""Phones on the GM's network. The test makes that network, in a namespace of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile

import pytest
from playwright.sync_api import Error, expect

from tests.helpers import do
from tests.web.driving import card, press, scanned
from tests.web.serving import require
from woundbook.web.last_run import LastRun, remember

ADDRESS = "10.11.12.13"
NETWORK = f"""ip link set lo up && ip link add lan type veth peer name far && ip link set far up &&
    ip address add {ADDRESS}/24 dev lan && ip link set lan up && ip route add default dev lan"""
IS_INSIDE = "WOUNDBOOK_TEST_NETWORK" in os.environ


def in_a_namespace(*command):
    path = f"{os.environ['PATH']}:/usr/sbin"
    return subprocess.run(
        ["unshare", "--map-root-user", "--net", "sh", "-c", f'{NETWORK} && "$@"', "sh", *command],
        env=os.environ | {"WOUNDBOOK_TEST_NETWORK": "1", "PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )


@contextmanager
def serving(campaign, *flags):
    """Gives the GM's link, and all that was printed. The namespace has its own ports."""
    command = [sys.executable, "-m", "woundbook", "serve", *flags]
    with subprocess.Popen(
        command, cwd=campaign.path.parent, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            yield re.search(r"http\S+", said)[0], said
        finally:
            server.terminate()


def a_phone_joins_by_its_qr_code(campaign, visit, gm):
    gm.locator("summary", has_text="Vex").click()
    link = scanned(gm.get_by_role("img", name="QR code for Vex"))
    assert link.startswith(f"http://{ADDRESS}:")
    phone = visit(link, phone=True)
    wounds = len(campaign.log()) + 1
    campaign.play(do("set", "Vex", wounds=wounds))
    expect(card(phone, "Vex")).to_contain_text(f"{wounds}/8")
    assert phone.evaluate("fetch('cancel/1', {method: 'POST'}).then((r) => r.status)") == 409
    phone.close()


def test_phones_come_in_by_the_flag_or_by_the_button(request, campaign):
    if not IS_INSIDE:
        require(shutil.which("chromium"), "the browser tests need `chromium` on PATH")
        can = shutil.which("unshare") and in_a_namespace("true").returncode == 0
        if not can:
            pytest.skip("the --lan test needs `unshare`, `ip`, and the right to make a namespace")
        inside = in_a_namespace(sys.executable, "-m", "pytest", "-q", __file__)
        assert "1 passed" in inside.stdout, inside.stdout
        return
    visit = request.getfixturevalue("visit")
    with serving(campaign, "--lan") as (link, _):
        press(gm := visit(link), "Seats")
        a_phone_joins_by_its_qr_code(campaign, visit, gm)
    with serving(campaign) as (link, _):
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            visit(link.replace("127.0.0.1", ADDRESS), phone=True)
        press(gm := visit(link), "Seats")
        press(gm, "Let phones in")
        expect(gm.get_by_text("Show each player their own code")).to_be_visible()
        a_phone_joins_by_its_qr_code(campaign, visit, gm)
    with serving(campaign) as (link, said):
        assert "Phones on this network may come in" in said
        press(gm := visit(link), "Seats")
        a_phone_joins_by_its_qr_code(campaign, visit, gm)
        press(gm, "Keep phones out")
        expect(gm.get_by_role("button", name="Let phones in")).to_be_visible()
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            visit(link.replace("127.0.0.1", ADDRESS), phone=True)
    assert LastRun.read(campaign.path.parent).network_address == ""
    remember(campaign.path.parent, network_address="10.11.12.99")
    with serving(campaign) as (link, said), pytest.raises(Error, match="CONNECTION_REFUSED"):
        assert "Phones cannot come in" in said
        visit(link.replace("127.0.0.1", ADDRESS), phone=True)
