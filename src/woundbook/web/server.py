"""Starting and stopping the one process."""

import asyncio
import errno
import gc
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from threading import Thread

import uvicorn

from woundbook.core.errors import InvalidInput
from woundbook.web.app import make_app
from woundbook.web.host import Host
from woundbook.web.last_run import LastRun, remember

_PHONES_AS_BEFORE = "Phones on this network may come in, as last time. Seats can keep them out."
_PHONES_NO_LONGER = (
    "Phones cannot come in, as this computer's address has changed. "
    "Under Seats, let them in again and show them their new codes."
)


def serve(host: Host, port: int, lan: bool, browse: bool, announce: Callable[[str], None]) -> None:
    """Until interrupted. Then it closes the host."""
    with closing(host), listen("" if lan else "127.0.0.1", port) as listener:
        port = listener.getsockname()[1]
        own_address, server, token = f"http://127.0.0.1:{port}", Server(host), host.gm_token()
        link = host.link(token, own_address)
        # Now, so that neither the first odds nor the play beside them waits for NumPy to load.
        import_module("woundbook.campaign.balancing")
        announce(f"The GM's link: {link}")
        listeners = [listener]
        if lan:
            host.lan = f"http://{_lan_address()}:{port}"
        elif not host.public and (address := LastRun.read(host.home).network_address):
            # On another network the phones' links would not work, and it may not be a trusted one.
            with suppress(InvalidInput):
                if address == _lan_address():
                    listeners.append(listen(address, port))
                    host.lan = f"http://{address}:{port}"
            announce(_PHONES_AS_BEFORE if host.lan else _PHONES_NO_LONGER)
        if host.public:
            announce(f"Point the proxy or tunnel at {host.lan or own_address}")
        announce("Players' links and QR codes are under Seats.")
        announce("Ctrl-C stops it.")
        if browse:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        # A long forecast would otherwise keep the interpreter for 5 ms at each step of an action.
        sys.setswitchinterval(0.0003)
        # Or each full collection would hold up play while it went through all that was imported.
        gc.freeze()
        with suppress(KeyboardInterrupt):
            server.run(listeners)


class Server(uvicorn.Server):
    def __init__(self, host: Host) -> None:
        app = make_app(host)
        # At this level there is no access log, which would hold the tokens in links.
        config = uvicorn.Config(
            app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        super().__init__(config)
        self._host = host
        host.changes.stopping = lambda: self.should_exit
        app.state.phones = self

    @property
    def are_let_in(self) -> bool:
        """Whether phones come in by the GM's button, and not by a flag."""
        return len(self.servers) > 1

    def keep_out(self) -> None:
        """Undo `let_in`. The guard refuses whoever is still connected."""
        if self.are_let_in:
            self.servers.pop().close()
            self._host.lan = None
            remember(self._host.home, network_address="")

    async def let_in(self) -> None:
        """Listen on this machine's network too, also after a restart at the same address."""
        if self._host.lan or self._host.public:
            return
        address, port = _lan_address(), self.servers[0].sockets[0].getsockname()[1]
        try:
            listener = listen(address, port)
        except InvalidInput:
            raise InvalidInput("Phones cannot be let in. Is this computer on a network?") from None
        self._host.lan = f"http://{address}:{port}"
        remember(self._host.home, network_address=address)
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        shared = {"server_state": self.server_state, "app_state": self.lifespan.state}
        connection = partial(protocol, config=self.config, **shared)
        self.servers.append(
            await asyncio.get_running_loop().create_server(connection, sock=listener)
        )


def listen(address: str, port: int) -> socket.socket:
    """Raises InvalidInput if the port cannot be had."""
    try:
        listener = socket.create_server((address, port), backlog=512)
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
