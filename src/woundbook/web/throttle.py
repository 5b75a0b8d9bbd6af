"""Counts each request against its seat's limits, before any work is done for it."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from woundbook.web.credentials import COOKIE, offered_token
from woundbook.web.limits import REQUESTS, STREAMS, WITHOUT_A_SEAT, Limits
from woundbook.web.problems import answer_error


class Throttle:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._file_queues: defaultdict[str | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(4)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, path = Request(scope), scope["path"]
        token = self._limits.token_of(offered_token(request) or request.cookies.get(COOKIE, ""))
        # A player who is joining needs these before showing a token, so they are never refused.
        if path.startswith("/static/") or (request.method, path) == ("GET", "/join"):
            async with self._file_queues[token]:
                await self._app(scope, receive, send)
            return
        limit = STREAMS if path.endswith("/events") else REQUESTS
        with ExitStack() as counting:
            app = self._app
            try:
                use = self._limits.counted(token, limit if token else WITHOUT_A_SEAT)
                counting.enter_context(use)
            except HTTPException as error:
                app = await answer_error(request, error)
            await app(scope, receive, send)
