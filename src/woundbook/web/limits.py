"""What each seat may ask of a server that is open to the internet. See docs/online.md."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from fastapi import HTTPException

from woundbook.web.credentials import cookie_of


class Limit(NamedTuple):
    what: str
    at_once: int
    a_minute: int
    """That many may come in a burst, and they are earned back evenly over a minute."""


REQUESTS = Limit("requests", at_once=24, a_minute=1200)
STREAMS = Limit("event streams", at_once=10, a_minute=120)
FORECASTS = Limit("forecasts", at_once=8, a_minute=120)
WITHOUT_A_SEAT = Limit("requests without a seat", at_once=8, a_minute=300)
"""Shared by all who have no valid token."""


class _Use:
    def __init__(self) -> None:
        self.open, self.spent, self.counted_at = 0, 0.0, time.monotonic()

    @contextmanager
    def one_more(self, limit: Limit) -> Iterator[None]:
        now, a_second = time.monotonic(), limit.a_minute / 60
        self.spent = max(0, self.spent - (now - self.counted_at) * a_second)
        self.counted_at = now
        if self.open >= limit.at_once or self.spent + 1 > limit.a_minute:
            wait = {"Retry-After": str(math.ceil(1 / a_second))}
            raise HTTPException(429, f"Too many {limit.what}. Wait a moment.", wait)
        self.spent += 1
        self.open += 1
        try:
            yield
        finally:
            self.open -= 1


class Limits:
    """Counts only on the event loop's thread."""

    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        self._tokens: dict[str, str] = {}
        self._uses: defaultdict[tuple[str | None, Limit], _Use] = defaultdict(_Use)

    def set_tokens(self, tokens: Iterable[str]) -> None:
        """The valid ones. They are kept here so that refusing a request never waits on the file."""
        self._tokens = {shown: token for token in tokens for shown in (token, cookie_of(token))}

    def token_of(self, token_or_cookie: str) -> str | None:
        return self._tokens.get(token_or_cookie)

    def counted(self, token: str | None, limit: Limit) -> AbstractContextManager[None]:
        """Counts one use for as long as it lasts. Past the limit, raises a 429 instead."""
        return self._uses[token, limit].one_more(limit) if self.enforced else nullcontext()
