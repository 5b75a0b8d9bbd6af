"""The GM's forms: characters, house rules and seats."""

from typing import NamedTuple

import segno
from fastapi import APIRouter, Request, Response

from woundbook.core.words import listing
from woundbook.lines.changes import Add
from woundbook.web.forms import Posted, changed, controls, edited, given, reply, text
from woundbook.web.host import GmSeat, TheHost
from woundbook.web.render import html, page

router = APIRouter()


@router.get("/character")
def character_form(campaign: GmSeat, who: str = "") -> Response:
    table = campaign.sight().known
    character = table.characters[table.find(who)] if who else None
    first, folded = controls(campaign.ruleset.sheet, character.sheet.given() if character else {})
    return page("character.html", character=character, first=first, folded=folded)


@router.post("/character")
def save_character(request: Request, campaign: GmSeat, form: Posted) -> Response:
    who, name, whose = text(form, "who"), text(form, "name"), text(form, "whose")
    sheet, npc, hidden = campaign.ruleset.sheet, whose in ("npc", "hidden"), whose == "hidden"

    def work() -> str:
        if who:
            marks = {"npc": npc, "hidden": hidden} if edited(form, "whose") else {}
            campaign.edit(who, changed(sheet, form), rename=name, **marks)
            return f"Saved {name}."
        add = Add.parse(
            {"name": name, "copies": text(form, "copies") or 1, "npc": npc, "hidden": hidden}
        )
        return add.apply(campaign, given(sheet, form)).message

    return reply(request, campaign, work)


@router.post("/reveal")
def reveal(campaign: GmSeat, form: Posted) -> dict[str, str]:
    campaign.reveal(name := text(form, "who"))
    return {"message": f"The players can see {name}."}


@router.get("/remove")
def remove_form(campaign: GmSeat) -> Response:
    return page("remove.html", cards=campaign.sight().cards())


@router.post("/remove")
def remove(request: Request, campaign: GmSeat, form: Posted) -> Response:
    names = [str(name) for name in form.getlist("who")]

    def work() -> str:
        campaign.remove(*names)
        return f"Removed {listing(names) or 'nobody'}."

    return reply(request, campaign, work)


@router.get("/options")
def options_form(campaign: GmSeat) -> Response:
    first, folded = controls(campaign.ruleset.options, campaign.options().model_dump(mode="json"))
    return page("options.html", first=first, folded=folded)


@router.post("/options")
def save_options(campaign: GmSeat, form: Posted) -> dict[str, str]:
    campaign.set_options(changed(campaign.ruleset.options, form))
    return {"message": "Saved the house rules."}


class _Invitation(NamedTuple):
    name: str
    token: str
    link: str
    picture: str | None


@router.get("/seats")
def seats(host: TheHost, campaign: GmSeat) -> Response:
    return page("seats.html", **_invitations(host, campaign))


@router.post("/revoke")
def revoke(host: TheHost, campaign: GmSeat, form: Posted) -> dict[str, str]:
    campaign.revoke(text(form, "token"))
    dialog = html("seats.html", **_invitations(host, campaign))
    return {"message": "The old link no longer works.", "dialog": dialog}


def _invitations(host: TheHost, campaign: GmSeat) -> dict[str, object]:
    tokens, invitations = campaign.seats(), []
    for name, token in (*tokens.players.items(), ("The shared screen", tokens.screen)):
        link = f"{host.lan or ''}/?token={token}"
        code = segno.make(link).svg_data_uri(scale=6, light="#fff") if host.lan else None
        invitations.append(_Invitation(name, token, link, code))
    return {"invitations": invitations, "lan": host.lan}
