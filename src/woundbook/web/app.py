"""The application: its routes, and how each error is answered."""

import asyncio
import json
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from woundbook.core.errors import Forbidden, InvalidInput, Refused, StorageError, WoundbookError
from woundbook.web import api, openapi
from woundbook.web.guard import Guard
from woundbook.web.host import Host, seated
from woundbook.web.pages import (
    characters,
    importing,
    login,
    odds,
    playing,
    quick_entry,
    records,
    table,
)
from woundbook.web.render import page, way_to_root
from woundbook.web.scheduler import Lanes

PAGES = (table, playing, quick_entry, characters, importing, records, odds)
MOST_BODY_BYTES = 256_000
_STATUSES: dict[type[Exception], int] = {InvalidInput: 422, Forbidden: 403, StorageError: 503}


def make_app(host: Host) -> FastAPI:
    @asynccontextmanager
    async def watching(_app: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(host.changes.watch())
        yield
        watcher.cancel()

    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(docs_url=None, redoc_url=None, lifespan=watching, max_body_size=MOST_BODY_BYTES)
    app.state.host, app.state.lanes = host, Lanes()
    app.openapi = partial(openapi.document, app, host)  # type: ignore[method-assign]
    app.add_middleware(Guard, lan=host.lan is not None)
    for kind in (WoundbookError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _problem)
    app.include_router(api.router, prefix="/api", dependencies=[Depends(seated)])
    app.include_router(login.router, include_in_schema=False)
    for part in PAGES:
        app.include_router(
            part.router,
            prefix="/at/{handle}",
            dependencies=[Depends(seated)],
            include_in_schema=False,
        )
    # Windows' registry often calls scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    return app


async def _problem(request: Request, error: Exception) -> Response:
    status, body, headers = _STATUSES.get(type(error), 409), {"detail": str(error)}, None
    if isinstance(error, Refused):
        body["rule"] = error.rule
    elif isinstance(error, HTTPException):
        status, body, headers = error.status_code, {"detail": error.detail}, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, body = 422, {"detail": f"{first['loc'][-1]}: {first['msg']}"}
    elif isinstance(error, StorageError):
        # Where the file is kept is the GM's business.
        body = {"detail": f"The campaign file {error.message.split(': ', 1)[-1]}"}
    if "text/html" in request.headers.get("accept", ""):
        return _problem_page(request, status, body["detail"])
    # Escaped, as a message may quote half of a surrogate pair, which has no UTF-8.
    return Response(json.dumps(body), status, headers, media_type="application/json")


def _problem_page(request: Request, status: int, problem: str) -> Response:
    # One browser may hold several seats, and the way back is to the seat that this window had.
    seat = re.match(r"/(at/\w+/)([^/]*\Z)?", request.scope["path"])
    root = way_to_root(request)
    return page(
        "problem.html",
        status,
        problem=problem,
        root=root,
        back=root + (seat[1] if seat else ""),
        no_seat=status == 401,
        can_poll=bool(seat and seat[2] is not None),
    )
