"""Telling open pages that something has changed. Neither the stream nor a poll says what."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from woundbook.core.errors import StorageError

_POLL_SECONDS = 0.1
_KEEP_ALIVE_SECONDS = 15


class Changes:
    """Polls the campaign, so a change by another process is seen like any other."""

    def __init__(self, revision: Callable[[], object], is_valid: Callable[[str], bool]) -> None:
        self.stopping: Callable[[], bool] = lambda: False
        self.revision = secrets.token_hex(8)
        """For pages to poll. It differs after each change, and after a restart."""
        self._file_revision, self._is_valid = revision, is_valid
        self._listeners: Counter[str] = Counter()
        self._revoked: set[str] = set()
        self._next = asyncio.Event()

    async def watch(self) -> None:
        seen = None
        while not self.stopping():
            with suppress(StorageError):  # whoever next uses the file is told
                if (now := await run_in_threadpool(self._file_revision)) != seen:
                    self._revoked = await run_in_threadpool(self._invalid, list(self._listeners))
                    self.revision = secrets.token_hex(8)
                    seen, done, self._next = now, self._next, asyncio.Event()
                    done.set()
            await asyncio.sleep(_POLL_SECONDS)
        self._next.set()

    def _invalid(self, tokens: list[str]) -> set[str]:
        return {token for token in tokens if not self._is_valid(token)}

    def stream(self, token: str) -> StreamingResponse:
        unbuffered = {"X-Accel-Buffering": "no"}  # or nginx holds the events back
        return StreamingResponse(self._events(token), 200, unbuffered, "text/event-stream")

    async def _events(self, token: str) -> AsyncIterator[str]:
        self._listeners[token] += 1
        try:
            while token not in self._revoked and not self.stopping():
                change = self._next
                # The first one makes a page that has reconnected catch up.
                yield "retry: 500\ndata: changed\n\n"
                while not await _happens(change):
                    yield ": still here\n\n"
        finally:
            self._listeners -= Counter([token])


async def _happens(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_KEEP_ALIVE_SECONDS):
            await event.wait()
    return event.is_set()
