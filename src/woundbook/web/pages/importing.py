"""Importing by file or paste. The preview and the import read the same form, so nothing is kept."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import FormData, UploadFile

from woundbook import importers
from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers import Draft, Preview
from woundbook.importers.destinations import ToTable, destination, tally
from woundbook.importers.files import is_worth_reading
from woundbook.web.forms import reply, text
from woundbook.web.host import GmSeat
from woundbook.web.render import html, page

router = APIRouter()
_UNFOLDED = 10
_SHOWN = 2_000
_OUTDATED = "The table has changed since the preview. Check it again, then press Bring in."


class Row(NamedTuple):
    number: int
    preview: Preview
    asked: dict[str, str]
    """The fields that the file lacks, with what has been typed for each."""
    skipped: bool

    @property
    def needs_a_look(self) -> bool:
        return bool(self.asked) or self.preview.needs_a_look


async def _posted(request: Request) -> FormData:
    # A pack's preview has more boxes than the thousand that a form may have by default.
    return await request.form(
        max_files=limits.CHARACTERS, max_fields=limits.CHARACTERS, max_part_size=10**8
    )


@router.get("/import")
def import_form(_campaign: GmSeat, bestiary: str = "") -> Response:
    return page("import.html", bestiary=bool(bestiary))


@router.post("/import", max_body_size=importers.MOST_BYTES + 1_000_000)
def bring_in(
    request: Request, campaign: GmSeat, form: Annotated[FormData, Depends(_posted)]
) -> Response:
    def work() -> str | dict[str, str]:
        to = destination(campaign, bool(text(form, "update")), text(form, "to") == "bestiary")
        fitted = to.fit_to_table(_drafts(to, form))
        as_read = to.preview(fitted)
        rows = _rows(to, as_read, fitted, form)
        previews = [row.preview for row in rows]
        seen, now = text(form, "seen"), _fingerprint(as_read)
        if not text(form, "go") or seen not in ("", now):
            return {"result": _preview_html(rows, now, _OUTDATED if text(form, "go") else "")}
        if not text(form, "confirmed") and (
            dead := [each.death for each in previews if each.death]
        ):
            return {"confirm": f"That kills {'; '.join(map(str, dead))}. Go on?"}
        return to.store(previews)

    # A preview changes nothing, so its reply need not be kept for a retry.
    return reply(request, campaign, work) if text(form, "go") else JSONResponse(work())


def _drafts(to: ToTable, form: FormData) -> list[Draft]:
    sources = [
        (file.filename, file.file.read())
        for field in ("files", "folder")
        for file in form.getlist(field)
        if isinstance(file, UploadFile) and file.filename
        if field == "files" or is_worth_reading(PurePosixPath(file.filename))
    ]
    if text(form, "pasted"):
        sources.append(("pasted text", str(form["pasted"]).encode()))
    if not sources:
        raise InvalidInput("Choose a file, or paste some text.")
    drafts = importers.read_files(to.table.ruleset, sources, skip_bad_rows=True)
    return importers.select(drafts, (), bool(text(form, "npc")), bool(text(form, "hidden")))


def _rows(to: ToTable, as_read: list[Preview], fitted: list[Draft], form: FormData) -> list[Row]:
    """The previews once the typed numbers are in, and those who are ticked are left out."""
    skipped = {*form.getlist("skip")}
    asked = [
        {field: text(form, f"fill.{number}.{field}") for field in (*draft.missing, *draft.wanted)}
        for number, draft in enumerate(fitted)
    ]
    drafts = [
        draft._replace(problem="as you chose")
        if str(number) in skipped
        else _filled(to.table.ruleset, draft, asked[number])
        for number, draft in enumerate(fitted)
    ]
    previews = as_read if drafts == fitted else to.preview(drafts)
    return [Row(n, each, asked[n], str(n) in skipped) for n, each in enumerate(previews)]


def _filled(ruleset: AnyRuleset, draft: Draft, typed: dict[str, str]) -> Draft:
    with within(draft.name):
        return draft.filled(ruleset, typed) if any(typed.values()) else draft


def _fingerprint(previews: Sequence[Preview]) -> str:
    """Differs if the import would now do anything else to anyone."""
    effects = [(each.name, each.fate, each.changes, each.removals) for each in previews]
    return sha256(repr(effects).encode()).hexdigest()


def _least_urgent_last(row: Row) -> tuple[bool, bool]:
    return row.preview.fate != "left out" or row.skipped, not row.needs_a_look


def _preview_html(rows: list[Row], fingerprint: str, warning: str) -> str:
    folded = len(rows) > _UNFOLDED
    ordered = sorted(rows, key=_least_urgent_last) if folded else rows
    return html(
        "preview.html",
        rows=ordered[:_SHOWN],
        more=len(rows[_SHOWN:]),
        folded=folded,
        tally=tally([row.preview for row in rows]),
        fingerprint=fingerprint,
        warning=warning,
    )
