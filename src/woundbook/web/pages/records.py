"""Things to look up or take away: the whole log, the rules, and the campaign's files."""

import json
from urllib.parse import quote

from fastapi import APIRouter, Response

from woundbook import importers
from woundbook.campaign.file import SUFFIX
from woundbook.campaign.recap import recap
from woundbook.core.errors import InvalidInput
from woundbook.core.words import fold_name, unknown
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.pages.table import frame
from woundbook.web.render import page

router = APIRouter()
_PAGE = 200


@router.get("/log")
def log(host: TheHost, seat: AnySeat, who: str = "", pages: int = 1) -> Response:
    last = _PAGE * min(max(pages, 1), 1000)
    table = seat.sight().named
    # Someone can be removed, or hidden again, while their log is open.
    subject = table.index.get(fold_name(who))
    is_absent = bool(who) and not subject
    name = table.characters[subject].name if subject else None
    entries = [] if is_absent else seat.log(last=last, who=name, edits=True)
    return page(
        "log.html",
        log=entries[::-1],
        who=name or "",
        is_absent=is_absent,
        names=table.names(),
        more=pages + 1 if len(entries) == last else None,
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
def files(_campaign: GmSeat) -> Response:
    return page("files.html")


@router.get("/files/{kind}")
def download(campaign: GmSeat, kind: str) -> Response:
    name = campaign.path.stem
    if kind == "backup":
        name, data = f"{name} backup{SUFFIX}", campaign.backup()
    elif kind == "export":
        name, data = f"{name}.json", json.dumps(campaign.export()).encode()
    elif kind == "recap":
        name, data = f"{name}.md", recap(name, campaign.screen().log()).encode()
    elif kind in importers.ROSTER_FORMATS:
        name, data = f"{name} roster.{kind}", importers.write_roster(campaign.sight().known, kind)
    else:
        raise InvalidInput(unknown("file", kind, ()))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")
