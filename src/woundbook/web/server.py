"""Starting and stopping the one process."""

import errno
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn

from woundbook.campaign.campaign import Campaign
from woundbook.core.errors import InvalidInput
from woundbook.web.app import make_app
from woundbook.web.host import Host


def serve(
    campaign: Campaign | Path, port: int, lan: bool, browse: bool, announce: Callable[[str], None]
) -> None:
    """Until interrupted. Given a path, it offers to create that campaign, or one in that folder."""
    with _listen(port, lan) as listener:
        port = listener.getsockname()[1]
        host = Host(campaign, f"http://{_lan_address()}:{port}" if lan else None)
        server = make_server(host)
        link = f"http://127.0.0.1:{port}/?token={host.gm_token()}"
        announce(f"The GM's link: {link}")
        announce("Players' QR codes are under Seats." if lan else "For players' phones, add --lan.")
        announce("Ctrl-C stops it.")
        if browse:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # A long forecast would otherwise keep the interpreter for 5 ms at each step of an action.
        sys.setswitchinterval(0.0003)
        with closing(host), suppress(KeyboardInterrupt):
            server.run([listener])


def make_server(host: Host) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(host), log_level="error", ws="none", timeout_graceful_shutdown=2
    )
    server = uvicorn.Server(config)
    host.changes.stopping = lambda: server.should_exit
    return server


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise InvalidInput(f"Port {port} {why}. Choose another with --port.") from None
    # Or a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        # Connecting a datagram socket sends nothing. It only picks the interface.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
