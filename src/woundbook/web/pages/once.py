"""Doing what a form asks once, however often it is sent."""

import json
from collections.abc import Callable
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from woundbook.campaign.seat import Seat
from woundbook.core.errors import Conflict
from woundbook.web.forms import Orders
from woundbook.web.host import AnySeat

_FOR_REPLY = [
    Parameter("request", Parameter.KEYWORD_ONLY, annotation=Request),
    Parameter("sender", Parameter.KEYWORD_ONLY, annotation=AnySeat),
]


class PageRouter(APIRouter):
    def post_once(self, path: str) -> Callable[[Callable[..., Orders]], Callable[..., Response]]:
        """Like `post`, for a route that gives `Orders`, and is the `work` of a `reply`."""

        def register(route: Callable[..., Orders]) -> Callable[..., Response]:
            @wraps(route)
            def endpoint(request: Request, sender: Seat, **values: Any) -> Response:
                return reply(request, sender, partial(route, **values))

            # FastAPI reads from the signature what to pass.
            parameters = [*signature(route).parameters.values(), *_FOR_REPLY]
            vars(endpoint)["__signature__"] = Signature(parameters)
            return self.post(path)(endpoint)

        return register


def reply(request: Request, seat: Seat, work: Callable[[], Orders]) -> Response:
    """Do `work` as one transaction or, for a retry of the same request, repeat its reply."""
    fields = [
        (name, value if isinstance(value, str) else (value.filename, value.size))
        for name, value in getattr(request.state, "posted", FormData()).multi_items()
        if name not in ("confirmed", "touched")  # a retry may differ in these
    ]
    asked = json.dumps([request.url.path, request.url.query, fields])
    return _once(seat, request.headers.get("Idempotency-Key"), work, asked)


def earlier_reply(seat: Seat, key: str) -> Response:
    """What `reply` gave for this key. Raises Conflict if that request has done nothing."""

    def not_played() -> Orders:
        raise Conflict("that has not been played")

    return _once(seat, key, not_played)


def _once(
    seat: Seat, key: str | None, work: Callable[[], Orders], asked: str | None = None
) -> Response:
    def orders() -> str:
        outcome = work()
        return json.dumps({"message": outcome} if isinstance(outcome, str) else outcome)

    return Response(
        seat.once(key and f"page {key[:255]}", orders, asked), media_type="application/json"
    )
