"""Checks on every request, before any route sees it, and the headers on every reply."""

import re
import socket
from ipaddress import ip_address

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, lan: bool) -> None:
        self._app, self._lan = app, lan
        name = socket.gethostname().lower()
        self._names = {"localhost", *([name, f"{name.partition('.')[0]}.local"] if lan else [])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        address = headers.get("host", "").lower()
        if not self._is_ours(address):
            app = JSONResponse({"detail": "This server does not answer to that name."}, 400)
        elif headers.get("origin", f"http://{address}").lower() != f"http://{address}":
            app = JSONResponse({"detail": "Another site may not use this table."}, 403)
        await app(scope, receive, with_headers)

    def _is_ours(self, address: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        name = re.sub(r":[0-9]+\Z", "", address)
        try:
            return ip_address(name.strip("[]")).is_loopback or self._lan
        except ValueError:
            return name in self._names
