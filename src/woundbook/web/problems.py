"""How each error is answered: as JSON or, to a browser's window, as a page."""

import json
import re
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from woundbook.core.errors import Forbidden, InvalidInput, Refused, StorageError
from woundbook.web.host import NO_SEAT, LockedOut
from woundbook.web.render import page, way_to_root

_STATUSES: dict[type[Exception], int] = {InvalidInput: 422, Forbidden: 403, StorageError: 503}


async def answer_error(request: Request, error: Exception) -> Response:
    status, headers = _STATUSES.get(type(error), 409), None
    body: dict[str, Any] = {"detail": str(error)}
    if isinstance(error, Refused):
        body["rule"] = error.rule
    elif isinstance(error, HTTPException):
        status, body, headers = error.status_code, {"detail": error.detail}, error.headers
        if isinstance(error, LockedOut) and error.is_revoked:
            body["revoked"] = True
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, body = 422, {"detail": f"{first['loc'][-1]}: {first['msg']}"}
    elif isinstance(error, StorageError):
        # Where the file is kept is the GM's business.
        body = {"detail": f"The campaign file {error.message.split(': ', 1)[-1]}"}
    if "text/html" in request.headers.get("accept", ""):
        return _problem_page(request, status, body["detail"], headers, error)
    # Escaped, as a message may quote half of a surrogate pair, which has no UTF-8.
    return Response(json.dumps(body), status, headers, media_type="application/json")


def _problem_page(
    request: Request, status: int, problem: str, headers: Mapping[str, str] | None, error: Exception
) -> Response:
    # One browser may hold several seats, and the way back is to the seat that this window had.
    seat = re.match(r"/(at/[\w-]+/)([^/]*\Z)?", request.scope["path"])
    root = way_to_root(request)
    reply = page(
        "problem.html",
        status,
        problem=problem,
        root=root,
        back=root + (seat[1] if seat else ""),
        is_locked_out=isinstance(error, LockedOut),
        has_reason=problem != NO_SEAT,
        open_instead=isinstance(error, LockedOut) and error.open_instead,
        can_poll=bool(seat and seat[2] is not None),
    )
    reply.headers.update(headers or {})
    return reply
