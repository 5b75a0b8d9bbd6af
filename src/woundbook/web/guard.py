"""Checks on every request, before any route sees it, and the headers on every reply."""

import re
import socket
from ipaddress import ip_address

from fastapi import Request
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woundbook.web.host import Host
from woundbook.web.render import way_to_root

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "manifest-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Never a path or a query, which may hold a token. `no-referrer` can blank the Origin too.
    "Referrer-Policy": "strict-origin",
}


class Guard:
    """It never looks at where a request comes from: behind a proxy, all come from loopback."""

    def __init__(self, app: ASGIApp, host: Host) -> None:
        self._app, self._host = app, host
        name = socket.gethostname().lower()
        self._lan_names = {name, f"{name.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers, app = Headers(scope=scope), self._app
        prefix = self._host.public.path if self._host.public else ""
        origins = self._origins(headers.get("host", "").lower())
        if not origins:
            app = JSONResponse({"detail": "This server does not answer to that name."}, 400)
        elif "origin" in headers and headers["origin"].lower() not in origins:
            app = JSONResponse({"detail": "Another site may not use this table."}, 403)
        elif prefix and scope["path"] == prefix:
            query = scope["query_string"].decode("latin-1")
            app = RedirectResponse(f"{prefix}/{query and '?'}{query}")
        elif scope["path"].startswith(f"{prefix}/"):  # some proxies take it off, and some do not
            scope = {**scope, "path": scope["path"].removeprefix(prefix)}

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _finish(MutableHeaders(scope=message), Request(scope))
            await send(message)

        await app(scope, receive, with_headers)

    def _origins(self, address: str) -> set[str]:
        """The origins of our own pages, given this Host header. Empty if it is not ours."""
        name, public = re.sub(r":[0-9]+\Z", "", address), self._host.public
        if public and name == public.name:
            return {public.origin}
        if not self._is_this_machine(name):
            return set()
        return {f"http://{address}", *([public.origin] if public else [])}

    def _is_this_machine(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        lan = self._host.lan is not None
        try:
            return ip_address(name.strip("[]")).is_loopback or lan
        except ValueError:
            return name == "localhost" or (lan and name in self._lan_names)


def _finish(reply: MutableHeaders, request: Request) -> None:
    reply.update(_HEADERS)
    is_static = request.scope["path"].startswith("/static/")
    reply["Cache-Control"] = "no-cache" if is_static else "no-store"
    # The router's own redirects, to add or drop a slash, know nothing of a proxy.
    if found := re.match(r"http://[^/]*/+(.*)", reply.get("location", "")):
        reply["location"] = way_to_root(request) + found[1]
