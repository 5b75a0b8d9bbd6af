"""The GM's first page: opening, making and restoring a campaign, or trying the demo."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData, UploadFile

from woundbook.campaign.campaign import Campaign
from woundbook.core import limits
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, StorageError
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.lines.campaigns import file_name_for
from woundbook.web import folder
from woundbook.web.demo import demo_campaign
from woundbook.web.forms import Posted, text
from woundbook.web.host import Host, LockedOut, TheHost, current_token
from woundbook.web.pages.login import go_to_seat
from woundbook.web.render import page

_BACKUPS_SHOWN = 50


def _gm_only(request: Request, host: TheHost) -> None:
    """It is no one campaign's page, so it stays the GM's across a switch."""
    if not (token := current_token(request, host)):
        raise LockedOut(request, host)
    if token != host.gm_token():
        raise Forbidden("only the GM may do that")


async def _folder(host: TheHost) -> Path:
    if host.folder is None:
        raise Forbidden("this server was started for one campaign")
    return host.folder


TheFolder = Annotated[Path, Depends(_folder)]
router = APIRouter(prefix="/campaigns", dependencies=[Depends(_gm_only)])


@router.get("")
def offer(host: TheHost) -> Response:
    if host.campaign and not host.folder:
        return RedirectResponse("enter", 303)
    return page(
        "campaigns.html",
        games=[load_ruleset(id) for id in ruleset_ids()],
        name=host.to_create and host.to_create.stem,
        folder=host.folder and host.folder.resolve(),
        campaigns=folder.campaigns(host.folder) if host.folder else [],
        backups=folder.backups(host.folder)[:_BACKUPS_SHOWN] if host.folder else [],
        current=host.campaign and host.campaign.path,
    )


@router.post("/new")
def create(request: Request, host: TheHost, form: Posted) -> Response:
    def work() -> None:
        game = load_ruleset(text(form, "ruleset"))
        path = host.folder / file_name_for(text(form, "name")) if host.folder else host.to_create
        if path is None or path.exists():
            raise Conflict("There is already a campaign of that name.")
        host.switch_to(Campaign.create(path, game.id))

    return _switch(request, host, form, work)


@router.post("/open")
def open_campaign(request: Request, host: TheHost, place: TheFolder, form: Posted) -> Response:
    def work() -> None:
        host.switch_to(Campaign(folder.chosen(folder.campaigns(place), text(form, "file"))))

    return _switch(request, host, form, work)


@router.post("/restore", max_body_size=limits.EXPORT_BYTES + 1_000_000)
def restore(request: Request, host: TheHost, place: TheFolder, form: Posted) -> Response:
    def work() -> None:
        upload = form.get("upload")
        if isinstance(upload, UploadFile) and upload.filename:
            host.switch_to(folder.restore(place, upload.filename, upload.file))
        elif key := text(form, "file"):
            with (path := folder.chosen(folder.backups(place), key)).open("rb") as file:
                host.switch_to(folder.restore(place, path.name, file))
        else:
            raise InvalidInput("Choose a backup or an export first.")

    return _switch(request, host, form, work)


@router.post("/demo")
def demo(request: Request, host: TheHost, _place: TheFolder, form: Posted) -> Response:
    def work() -> None:
        files = ExitStack()
        host.switch_to(files.enter_context(demo_campaign(text(form, "ruleset"))), files)

    return _switch(request, host, form, work)


def _switch(request: Request, host: Host, form: FormData, work: Callable[[], None]) -> Response:
    """Do it once, however often the form is sent, and go to the table."""
    key = request.headers.get("Idempotency-Key")
    fields = [(name, getattr(value, "filename", value)) for name, value in form.multi_items()]
    asked = request.url.path.rpartition("/")[2], fields
    with host.switching:
        if host.last_switch.get(key, asked) != asked:
            raise InvalidInput("Idempotency-Key: has been used for a different request")
        if key not in host.last_switch:
            try:
                work()
            except StorageError as error:
                # Trying again will not help, and the GM may know which file it is.
                raise InvalidInput(str(error)) from None
            except OSError as error:
                raise InvalidInput(f"That file cannot be used: {error.strerror}") from None
            host.last_switch = {key: asked} if key else {}
        return go_to_seat(request, host, host.gm_token(), "../../")
