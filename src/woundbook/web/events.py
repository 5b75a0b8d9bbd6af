"""Telling a seat's pages that something which they show has changed. Nothing says what."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from anyio import CapacityLimiter, to_thread
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from woundbook.core.errors import StorageError

_POLL_SECONDS = 0.1
_KEEP_ALIVE_SECONDS = 15
_NO_SEAT = "no seat"


class _Seen(NamedTuple):
    """What one token was last known to see."""

    change: int
    picture: object
    revision: str


class Changes:
    """Polls the campaign, so a change by another process is seen like any other.

    `picture(token)` gives a value that differs whenever what that seat sees does, or None if the
    token has no seat.
    """

    def __init__(self, revision: Callable[[], object], picture: Callable[[str], object]) -> None:
        self.stopping: Callable[[], bool] = lambda: False
        self._file_revision, self._picture = revision, picture
        self._change = 0
        self._seen: dict[str, _Seen] = {}
        self._next = asyncio.Event()
        self._one_at_a_time = CapacityLimiter(1)

    async def watch(self) -> None:
        seen = None
        while not self.stopping():
            with suppress(StorageError):  # whoever next uses the file is told
                if (now := await run_in_threadpool(self._file_revision)) != seen:
                    self._change += 1
                    seen, done, self._next = now, self._next, asyncio.Event()
                    done.set()
            await asyncio.sleep(_POLL_SECONDS)
        self._next.set()

    async def revision(self, token: str) -> str:
        """For pages to poll. It differs after a restart, and after a change that the seat sees."""
        change, last = self._change, self._seen.get(token)
        if last and last.change == change:
            return last.revision
        try:
            picture = await to_thread.run_sync(self._picture, token, limiter=self._one_at_a_time)
        except StorageError as error:
            picture = error.message
        last = self._seen.pop(token, None)
        if picture is None:
            return _NO_SEAT
        revision = last.revision if last and last.picture == picture else secrets.token_hex(8)
        self._seen[token] = _Seen(change, picture, revision)
        return revision

    def stream(self, token: str) -> StreamingResponse:
        unbuffered = {"X-Accel-Buffering": "no"}  # or nginx holds the events back
        return StreamingResponse(self._events(token), 200, unbuffered, "text/event-stream")

    async def _events(self, token: str) -> AsyncIterator[str]:
        told: str | None = await self.revision(token)
        # The first one makes a page that has reconnected catch up.
        yield "retry: 500\ndata: changed\n\n"
        while not self.stopping():
            try:
                async with asyncio.timeout(_KEEP_ALIVE_SECONDS):
                    told = await self._revision_after(token, told)
            except TimeoutError:
                yield ": still here\n\n"
                continue
            if told in (None, _NO_SEAT):
                return
            yield "retry: 500\ndata: changed\n\n"

    async def _revision_after(self, token: str, told: str | None) -> str | None:
        """The seat's next revision, once there is one. None if the server is stopping."""
        while not self.stopping():
            change = self._next
            if (revision := await self.revision(token)) != told:
                return revision
            await change.wait()
        return None
