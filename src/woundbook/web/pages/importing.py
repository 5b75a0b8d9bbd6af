"""Importing by file or paste. The preview and the import read the same form, so nothing is kept."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import FormData, UploadFile

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_BYTES
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.abilities import ABILITIES, SharedAbility, shared_by, tally_of_abilities
from woundbook.importers.destinations import ToBestiary, ToTable
from woundbook.importers.draft import Draft
from woundbook.importers.files import read_files
from woundbook.importers.previews import Preview, select, tally
from woundbook.importers.sources import File, worth_reading
from woundbook.web.forms import Orders, confirm_deaths, is_confirmed, text
from woundbook.web.host import GmSeat
from woundbook.web.pages import corrections
from woundbook.web.pages.once import reply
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
def import_form(campaign: GmSeat, bestiary: str = "") -> Response:
    has_abilities = ABILITIES in campaign.ruleset.sheet.model_fields
    return page("import.html", bestiary=bool(bestiary), has_abilities=has_abilities)


@router.post("/import", max_body_size=MOST_BYTES + 1_000_000)
def bring_in(
    request: Request, campaign: GmSeat, form: Annotated[FormData, Depends(_posted)]
) -> Response:
    def work() -> Orders:
        drafts, items = read_files(campaign.ruleset, _files(form), skip_bad_rows=True)
        drafts = select(drafts, (), bool(text(form, "npc")), bool(text(form, "hidden")))
        destination = ToBestiary if text(form, "to") == "bestiary" else ToTable
        to = destination(campaign, bool(text(form, "update")), items)
        as_read = to.preview(fitted := to.fit_to_table(drafts))
        seen, now = text(form, "seen"), _fingerprint(as_read)
        abilities = shared_by(to.holders(as_read))
        if typed := corrections.typed_readings(form, abilities):
            to = destination(campaign, to.update, items, typed)
            as_read = to.preview(fitted := to.fit_to_table(drafts))
        rows = _rows(to, as_read, fitted, form)
        previews = [row.preview for row in rows]
        if not text(form, "go") or seen not in ("", now):
            warning = _OUTDATED if text(form, "go") else ""
            return {"result": _preview_html(to, rows, abilities, now, warning)}
        if not is_confirmed(form) and (deaths := [each.death for each in previews if each.death]):
            return confirm_deaths(deaths)
        return to.store(previews)

    # A preview changes nothing, so its reply need not be kept for a retry.
    return reply(request, campaign, work) if text(form, "go") else JSONResponse(work())


def _files(form: FormData) -> list[File]:
    chosen, in_folder = (
        [
            (PurePosixPath(each.filename), each.file)
            for each in form.getlist(field)
            if isinstance(each, UploadFile) and each.filename
        ]
        for field in ("files", "folder")
    )
    wanted = {*worth_reading(path for path, _ in in_folder)}
    chosen += [(path, file) for path, file in in_folder if path in wanted]
    files = [(str(path), file.read()) for path, file in chosen]
    if text(form, "pasted"):
        files.append(("pasted text", str(form["pasted"]).encode()))
    if not files:
        raise InvalidInput("Choose a file, or paste some text.")
    return files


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


def _urgent_first(row: Row) -> tuple[bool, bool]:
    return row.preview.fate != "left out" or row.skipped, not row.needs_a_look


def _preview_html(
    to: ToTable, rows: list[Row], abilities: list[SharedAbility], fingerprint: str, warning: str
) -> str:
    folded = len(rows) > _UNFOLDED
    ordered = sorted(rows, key=_urgent_first) if folded else rows
    return html(
        "preview.html",
        rows=ordered[:_SHOWN],
        more=len(rows[_SHOWN:]),
        folded=folded,
        lists=to.preview_lists(),
        most=_SHOWN,
        abilities=abilities[:_SHOWN],
        abilities_tally=tally_of_abilities(to.holders([row.preview for row in rows])),
        tally=tally(row.preview.fate for row in rows),
        fingerprint=fingerprint,
        warning=warning,
    )
