"""The address at which a tunnel or a reverse proxy offers this server."""

import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from woundbook.core.errors import InvalidInput

_OWN_PATHS = ("api", "at", "campaigns", "join", "openapi.json", "static")


class PublicUrl(NamedTuple):
    name: str
    """The host's name, as in a Host header without its port."""
    origin: str
    """As a browser writes it in an Origin header."""
    path: str
    """Empty, or with a slash before it and none after."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises InvalidInput unless it is `https://HOST[:PORT][/PATH]`."""
        wrong = InvalidInput("--public-url: should be https://HOST or https://HOST/PATH")
        try:
            parts = urlsplit(text.strip())
            name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise wrong from None
        has_more = parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme != "https" or has_more or not re.fullmatch(r"[\w.:-]+", name):
            raise wrong
        path = parts.path.rstrip("/")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
            raise InvalidInput("--public-url: its path may have only a-z, A-Z, 0-9 and - _ . ~")
        # Or there would be no telling whether the proxy has taken the path off a request.
        if path and (first := path.split("/")[1]) in _OWN_PATHS:
            raise InvalidInput(f"--public-url: Woundbook uses /{first} itself; choose another path")
        name = f"[{name}]" if ":" in name else name
        return cls(name, f"https://{name}" + ("" if port in (None, 443) else f":{port}"), path)

    def __str__(self) -> str:
        return self.origin + self.path
