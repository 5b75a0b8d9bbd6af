"""The table itself: the GM's screen, a player's phone and the shared screen."""

from functools import lru_cache
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from markupsafe import Markup

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.core.report import Card
from woundbook.web.host import AnySeat, Host, TheHost, Token
from woundbook.web.offers import Button, buttons
from woundbook.web.render import html, page

router = APIRouter()
MOST_CARDS = 200
_ENTRIES = 25


def frame(host: Host, seat: Seat) -> dict[str, Any]:
    """What every page's header needs."""
    assert host.campaign
    me = seat.sight().own_name
    role = "gm" if isinstance(seat, Campaign) else "player" if me else "screen"
    return {"role": role, "me": me, "title": host.campaign.path.stem, "ruleset": seat.ruleset}


@router.get("/")
def table(host: TheHost, seat: AnySeat) -> Response:
    return page("table.html", **_live(host, seat))


@router.get("/live")
async def live(host: TheHost, seat: AnySeat) -> Response:
    def draw() -> Response:
        return page("live.html", **_live(host, seat))

    return await to_thread.run_sync(draw, limiter=host.redraw_limiter)


@router.get("/revision")
async def revision(host: TheHost) -> dict[str, str]:
    return {"revision": host.changes.revision}


@router.get("/asked")
def asked(seat: AnySeat) -> Response:
    """For pages other than the table: whether a question waits for this seat."""
    is_gm = isinstance(seat, Campaign)
    own = [
        each for each in seat.waiting() if each.question and (each.waits_for == "GM" or not is_gm)
    ]
    return page("asked.html", asked=own)


@router.get("/events")
async def events(host: TheHost, token: Token) -> StreamingResponse:
    return host.changes.stream(token)


def _live(host: Host, seat: Seat) -> dict[str, Any]:
    assert host.campaign
    values, sight = frame(host, seat), seat.sight()
    role, is_gm = values["role"], seat is host.campaign
    cards, log = _common(host.campaign, is_gm, host.campaign.revision())
    mine = sight.cards([sight.named.find(values["me"])]) if values["me"] else []
    others = [card for card in cards if card.name != values["me"]]
    acting = "gm" if is_gm else "screen"
    waiting, view = seat.waiting(), sight.table_view()

    def drawn(card: Card, role: str) -> Markup:
        offers = () if card.outlook == "dead" else card.view.offers
        return _card(card, role, buttons(sight.known, offers, role))

    return values | {
        "mine": [drawn(card, role) for card in mine],
        "party": [drawn(card, acting) for card in others if not card.npc],
        "npcs": [drawn(card, acting) for card in others if card.npc],
        "unshown": len(sight.named.characters) - len(cards),
        "meters": {card.name: card.view.meters for card in (*cards, *mine)} if waiting else {},
        "view": view,
        "buttons": buttons(sight.known, view.offers, role),
        "waiting": waiting,
        "dice": seat.dice_setting(),
        "log": log,
        "undo": seat.undoable(),
        "redo": host.campaign.redoable() if is_gm else None,
    }


@lru_cache(maxsize=4)
def _common(campaign: Campaign, is_gm: bool, _revision: object) -> tuple[list[Card], Markup]:
    """After a change, every phone asks at once. They all get what the shared screen may see."""
    seat = campaign if is_gm else campaign.screen()
    sight = seat.sight()
    party_first = sorted(sight.named.characters, key=lambda who: sight.named.characters[who].npc)
    log = seat.log(last=_ENTRIES, edits=True)
    return sight.cards(party_first[:MOST_CARDS]), Markup(html("entries.html", log=log[::-1]))


@lru_cache(maxsize=4 * MOST_CARDS)
def _card(card: Card, role: str, offers: tuple[Button, ...]) -> Markup:
    return Markup(html("card.html", card=card, role=role, buttons=offers))
