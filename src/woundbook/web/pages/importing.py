"""Importing by file or paste. The preview and the import read the same form, so nothing is kept."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import FormData, UploadFile

from woundbook import importers
from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import count
from woundbook.importers.shortlist import shortlist
from woundbook.web.forms import Posted, reply, text
from woundbook.web.host import GmSeat
from woundbook.web.render import html, page

router = APIRouter()
_SHOWN = 100


@router.get("/import")
def import_form(_campaign: GmSeat) -> Response:
    return page("import.html")


@router.post("/import", max_body_size=importers.MOST_BYTES + 1_000_000)
def bring_in(request: Request, campaign: GmSeat, form: Posted) -> Response:
    drafts, update = _drafts(campaign.ruleset, form), bool(text(form, "update"))
    table = campaign.sight().known
    previews = importers.preview(table, drafts, update)
    if not text(form, "go"):
        shown = shortlist(previews, _SHOWN)
        return JSONResponse({"result": html("preview.html", shown=shown, total=len(drafts))})

    def work() -> str:
        skipped = form.getlist("skip")
        kept = [
            _filled(campaign.ruleset, preview.draft, number, form)
            for number, preview in enumerate(previews)
            if str(number) not in skipped
        ]
        if not (newcomers := importers.newcomers(table, kept, update)):
            raise InvalidInput("Nobody is ready to come in.")
        campaign.admit(newcomers, update=update)
        return f"Brought in {len(newcomers):,} of {count(len(drafts), 'character')}."

    return reply(request, campaign, work)


def _drafts(ruleset: AnyRuleset, form: FormData) -> list[importers.Draft]:
    uploads = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
    sources = [(file.filename, file.file.read()) for file in uploads if file.filename]
    if text(form, "pasted"):
        sources.append(("pasted text", str(form["pasted"]).encode()))
    if not sources:
        raise InvalidInput("Choose a file, or paste some text.")
    drafts = [draft for source in sources for draft in importers.read_characters(ruleset, *source)]
    return importers.picked(drafts, (), bool(text(form, "npc")), bool(text(form, "hidden")))


def _filled(
    ruleset: AnyRuleset, draft: importers.Draft, number: int, form: FormData
) -> importers.Draft:
    typed = {
        field: text(form, f"fill.{number}.{field}") for field in (*draft.missing, *draft.wanted)
    }
    values = {field: value for field, value in typed.items() if value}
    return draft.filled(ruleset, values) if values else draft
