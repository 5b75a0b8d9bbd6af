"""Getting a seat onto a phone: links and QR codes, and the manifest for a home screen."""

from typing import NamedTuple

import segno
from fastapi import Request, Response
from fastapi.responses import JSONResponse

from woundbook.web.forms import Orders, Posted, text
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.pages.once import PageRouter
from woundbook.web.pages.table import frame
from woundbook.web.render import page

router = PageRouter()


class _Invitation(NamedTuple):
    name: str
    token: str
    link: str
    picture: str | None


@router.get("/seats")
def seats(request: Request, host: TheHost, campaign: GmSeat) -> Response:
    tokens, invitations = campaign.seats(), []
    is_for_phones = host.public or host.lan
    others = ("The shared screen", tokens.screen), ("A new player", tokens.new_player)
    for name, token in (*tokens.players.items(), *others):
        link = host.link(token, f"http://{request.headers['host']}")
        code = segno.make(link).svg_data_uri(scale=6, light="#fff") if is_for_phones else None
        invitations.append(_Invitation(name, token, link, code))
    return page(
        "seats.html",
        invitations=invitations,
        lan=host.lan,
        public=host.public,
        can_keep_out=request.app.state.phones.are_let_in,
    )


@router.post_once("/revoke")
def revoke(campaign: GmSeat, form: Posted) -> Orders:
    campaign.revoke(text(form, "token"))
    return {"message": "The old link no longer works.", "stay": True}


@router.post("/phones")
async def phones(request: Request, _campaign: GmSeat, form: Posted) -> dict[str, str]:
    if text(form, "keep_out"):
        request.app.state.phones.keep_out()
    else:
        await request.app.state.phones.let_in()
    return {"open": "seats"}


@router.get("/manifest")
def manifest(host: TheHost, seat: AnySeat) -> Response:
    """It starts at this seat's own address. It holds no token, as a phone may pass it on."""
    values = frame(host, seat)
    name = values["me"] or values["title"]
    icons = [
        {"src": f"../../static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    document = {
        "name": f"{name} · Woundbook",
        "short_name": name,
        "start_url": "./",
        "scope": "../../",
        "display": "standalone",
        "theme_color": "#241c19",
        "background_color": "#241c19",
        "icons": [icon | {"purpose": "any maskable"} for icon in icons],
    }
    return JSONResponse(document, media_type="application/manifest+json")
