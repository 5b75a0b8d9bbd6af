"""The one place that decides whose forecast runs when, and stops those that nobody waits for."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, TypeVar

from anyio import to_thread
from fastapi import Depends, Request

from woundbook.core.errors import Conflict
from woundbook.odds.budget import IsCancelled
from woundbook.web.host import AnySeat, TheHost, Token
from woundbook.web.limits import FORECASTS

T = TypeVar("T")


class Lanes:
    """The GM's forecasts run one at a time. Beside them, the other seats take turns."""

    def __init__(self) -> None:
        self.gm, self.others = asyncio.Lock(), asyncio.Lock()
        self.seats: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A seat holds one place in its lane, however many forecasts it has asked for."""


class _Forecaster:
    def __init__(self, request: Request, host: TheHost, seat: AnySeat, token: Token) -> None:
        self._request, self._host, self._token = request, host, token
        self._is_gm = seat is host.campaign

    async def run(self, work: Callable[[IsCancelled], T]) -> T:
        """Run `work` in a thread when its turn comes. The request's body must have been read."""
        lanes: Lanes = self._request.app.state.lanes
        left = asyncio.create_task(_disconnection(self._request))

        def cancelled() -> bool:
            return left.done() or self._host.changes.stopping()

        try:
            with self._host.limits.counted(self._token, FORECASTS):
                async with lanes.seats[self._token], lanes.gm if self._is_gm else lanes.others:
                    if cancelled():
                        raise Conflict("the forecast was cancelled")
                    return await to_thread.run_sync(work, cancelled)
        finally:
            left.cancel()


Forecaster = Annotated[_Forecaster, Depends()]


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
