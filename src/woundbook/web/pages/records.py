"""Things to look up or take away: the whole log, the rules, and the campaign's files."""

from collections.abc import Iterable
from datetime import date
from itertools import islice
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from woundbook.campaign.backups import DAYS_KEPT
from woundbook.campaign.file import SUFFIX
from woundbook.campaign.recap import recap_parts
from woundbook.core.errors import InvalidInput
from woundbook.core.words import fold_name, unknown
from woundbook.importers.roster.writing import ROSTER_FORMATS, write_roster
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.pages.table import frame
from woundbook.web.render import page
from woundbook.web.streams import in_chunks

router = APIRouter()
_PAGE = 200


@router.get("/log")
def log(
    host: TheHost, seat: AnySeat, who: str = "", pages: Annotated[int, Query(ge=1, le=10**6)] = 1
) -> Response:
    """One page of the log, counted from its newest entry."""
    table = seat.sight().named
    # Someone can be removed, or hidden again, while their log is open.
    subject = table.index.get(fold_name(who))
    is_absent = bool(who) and not subject
    name = table.characters[subject].name if subject else ""
    entries = iter(()) if is_absent else seat.iter_log(last=pages * _PAGE, who=name, edits=True)
    oldest = list(islice(entries, _PAGE))
    size = max(len(oldest) + sum(1 for _ in entries) - (pages - 1) * _PAGE, 0)
    return page(
        "log.html",
        log=oldest[:size][::-1],
        who=name,
        is_absent=is_absent,
        names=table.names(),
        other_pages={"Newer entries": pages - 1, "Older entries": size == _PAGE and pages + 1},
        **frame(host, seat),
    )


@router.get("/rules")
def rules(seat: AnySeat, id: str = "") -> Response:
    known = seat.ruleset.rules
    if id and id not in known:
        raise InvalidInput(unknown("rule", id, known))
    return page(
        "rules.html",
        rules=[known[id]] if id else known.values(),
        one=bool(id),
        ruleset=seat.ruleset,
    )


@router.get("/files")
def files(host: TheHost, campaign: GmSeat) -> Response:
    return page("files.html", backups=not host.is_demo and campaign.backups, days=DAYS_KEPT)


@router.get("/files/{kind}")
def download(campaign: GmSeat, kind: str) -> Response:
    name, today = campaign.path.stem, date.today()
    data: Iterable[bytes]
    if kind == "backup":
        name, data = f"{name} backup {today}{SUFFIX}", campaign.iter_backup()
    elif kind == "export":
        name, data = f"{name} {today}.json", campaign.iter_export()
    elif kind == "recap":
        data = in_chunks(recap_parts(name, campaign.screen().iter_log()))
        name = f"{name} {today}.md"
    elif kind in ROSTER_FORMATS:
        name = f"{name} roster {today}.{kind}"
        data = [write_roster(campaign.sight().known, kind)]
    else:
        raise InvalidInput(unknown("file", kind, ()))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return StreamingResponse(data, headers=headers, media_type="application/octet-stream")
