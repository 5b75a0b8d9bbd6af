"""A real server in a thread."""

import os
import socket
import time
from threading import Thread

import httpx
import pytest

from woundbook import Campaign
from woundbook.web.host import Host
from woundbook.web.server import Server as WebServer
from woundbook.web.server import listen


def require(is_there, why):
    """Skips the test and says why or, in CI, fails it."""
    if not is_there:
        (pytest.fail if os.environ.get("WOUNDBOOK_REQUIRE_BROWSER") else pytest.skip)(why)


def reserve_port():
    """A socket that keeps other processes off a free port, while a server starts or restarts."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation


class Server:
    def __init__(self, campaign, lan=None, port=0, **how):
        """It has a connection of its own, as another process would."""
        self.host = Host(
            Campaign(campaign.path) if isinstance(campaign, Campaign) else campaign, lan, **how
        )
        self.reservation = None if port else reserve_port()
        self.port = port or self.reservation.getsockname()[1]
        listener = listen("127.0.0.1", self.port)
        self.address = f"http://127.0.0.1:{self.port}"
        self._server = WebServer(self.host)
        self._thread = Thread(target=self._server.run, args=[[listener]])
        self._thread.start()
        self._clients = []
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.002)

    def token(self, seat):
        if seat == "gm":
            return self.host.gm_token()
        seats = self.host.campaign.seats()
        return getattr(seats, seat) if seat in ("screen", "new_player") else seats.players[seat]

    def handle(self, seat):
        return self.host.handle(self.token(seat))

    def link(self, seat):
        return f"{self.address}/?token={self.token(seat)}"

    def client(self, seat=None):
        headers = {"Authorization": f"Bearer {self.token(seat)}"} if seat else {}
        # There is no TLS here, and loading the certificates to verify it is slow.
        plain = {"trust_env": False, "verify": False}
        self._clients.append(
            httpx.Client(base_url=self.address, headers=headers, timeout=60, **plain)
        )
        return self._clients[-1]

    def stop(self):
        for client in self._clients:
            client.close()
        self._server.should_exit = True
        self._thread.join()
        self.host.close()
