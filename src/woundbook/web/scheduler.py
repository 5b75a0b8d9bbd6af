"""The one place that decides whose forecast runs when, and stops those that nobody waits for."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from anyio import to_thread
from fastapi import Depends, Request

from woundbook.core.errors import Conflict
from woundbook.odds.budget import Cancelled, IsCancelled
from woundbook.web.host import AnySeat, TheHost, Token
from woundbook.web.limits import FORECASTS

T = TypeVar("T")


@dataclass
class Working:
    """How a forecast is getting on, for its page's progress bar."""

    done: float = 0.0
    note: str = ""


class Lanes:
    """The GM's forecasts run one at a time. Beside them, the other seats take turns."""

    def __init__(self) -> None:
        self.gm, self.others = asyncio.Lock(), asyncio.Lock()
        self.seats: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A seat holds one place in its lane, however many forecasts it has asked for."""
        self.brief = asyncio.Lock()
        """For the GM's questions that take a moment, which do not wait for the long ones."""
        self.working: dict[str, Working] = {}
        """By token, for each seat whose forecast is running."""


class _Forecaster:
    def __init__(self, request: Request, host: TheHost, seat: AnySeat, token: Token) -> None:
        self._request, self._host, self._token = request, host, token
        self._is_gm, self._lanes = seat is host.campaign, request.app.state.lanes
        self._working = Working()
        self._left: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[IsCancelled], T], brief: bool = False) -> T:
        """Run `work` in a thread when its turn comes. The request's body must have been read."""
        lanes: Lanes = self._lanes
        self._left = asyncio.create_task(_disconnection(self._request))
        try:
            with self._host.limits.counted(self._token, FORECASTS):
                if brief and self._is_gm:
                    async with lanes.brief:
                        return await self._in_a_thread(work)
                async with lanes.seats[self._token], lanes.gm if self._is_gm else lanes.others:
                    lanes.working[self._token] = self._working
                    try:
                        return await self._in_a_thread(work)
                    finally:
                        del lanes.working[self._token]
        finally:
            self._left.cancel()

    def progress(self, done: float) -> None:
        """For the work to call. Raises Cancelled once nobody waits for it."""
        if self._cancelled():
            raise Cancelled
        self._working.done = done

    def note(self, words: str) -> None:
        """For the work to say what it has found so far."""
        self._working.note = words

    def working(self) -> Working:
        """How this seat's forecast, asked for by another request, is getting on."""
        working: Working = self._lanes.working.get(self._token, Working())
        return working

    def _cancelled(self) -> bool:
        return bool(self._left and self._left.done()) or self._host.changes.stopping()

    async def _in_a_thread(self, work: Callable[[IsCancelled], T]) -> T:
        if self._cancelled():
            raise Conflict("the forecast was cancelled")
        return await to_thread.run_sync(work, self._cancelled)


Forecaster = Annotated[_Forecaster, Depends()]


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
