"""The application: its routes, and what stands in front of them."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from woundbook.core.errors import WoundbookError
from woundbook.web import api, api_planning, api_preparing, openapi
from woundbook.web.guard import Guard
from woundbook.web.host import Host, seated
from woundbook.web.pages import (
    bestiary,
    campaigns,
    characters,
    corrections,
    encounter_odds,
    encounters,
    evening,
    fight_odds,
    fighting,
    importing,
    login,
    odds,
    own_hero,
    playing,
    quick_entry,
    records,
    seats,
    table,
    typing_lines,
)
from woundbook.web.problems import answer_error
from woundbook.web.scheduler import Lanes
from woundbook.web.throttle import Throttle

PAGES = (
    seats, table, playing, fighting, typing_lines, quick_entry, characters, own_hero, importing,
    corrections, records, odds, encounters, bestiary, encounter_odds, evening, fight_odds,
)  # fmt: skip
MOST_BODY_BYTES = 256_000


def make_app(host: Host) -> FastAPI:
    @asynccontextmanager
    async def watching(_app: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(host.changes.watch())
        yield
        watcher.cancel()

    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(docs_url=None, redoc_url=None, lifespan=watching, max_body_size=MOST_BODY_BYTES)
    app.state.host, app.state.lanes = host, Lanes()
    # Anyone may ask for it, and it is slow to make.
    document = lru_cache(maxsize=1)(lambda _campaign: openapi.document(app, host))
    app.openapi = lambda: document(host.campaign)  # type: ignore[method-assign]
    if host.limits.enforced:
        app.add_middleware(Throttle, limits=host.limits)
    app.add_middleware(Guard, host=host)
    for kind in (WoundbookError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, answer_error)
    for routes in (api, api_preparing, api_planning):
        app.include_router(
            routes.router,
            prefix="/api",
            dependencies=[Depends(seated)],
            responses=api.PROBLEMS,
            generate_unique_id_function=lambda route: route.name,
        )
    app.include_router(login.router, include_in_schema=False)
    app.include_router(campaigns.router, prefix="/at/{handle}", include_in_schema=False)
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
