"""The table itself: the GM's screen, a player's phone and the shared screen."""

from functools import lru_cache
from itertools import groupby
from typing import Any, get_args

from anyio import to_thread
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from markupsafe import Markup

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.campaign.sight import Sight
from woundbook.campaign.turns import may_seize
from woundbook.core.report import Card, Entry, Step
from woundbook.core.table import TABLE, Side, Who
from woundbook.web.host import AnySeat, Host, TheHost, Token
from woundbook.web.named_rows import Row, card_lines
from woundbook.web.offers import Button, attack_action, buttons, harm_label
from woundbook.web.render import html, page
from woundbook.web.turn_bar import (
    Turn,
    TurnMark,
    attacker_of,
    due_presses,
    is_passing,
    turn_marks,
    turn_news,
    turn_of,
)

router = APIRouter()
MOST_CARDS = 200
_ENTRIES = 25
_last_cards: dict[tuple[str, int], tuple[object, Card]] = {}


def frame(host: Host, seat: Seat) -> dict[str, Any]:
    """What every page's header needs."""
    assert host.campaign
    me = seat.sight().own_name
    role = "gm" if isinstance(seat, Campaign) else "player" if me else "screen"
    return {
        "role": role,
        "me": me,
        "title": host.campaign.path.stem,
        "ruleset": seat.ruleset,
        "offered_heroes": host.campaign.offered_heroes.waiting() if role == "gm" else {},
        "can_switch": host.folder is not None,
    }


@router.get("/")
def table(host: TheHost, seat: AnySeat) -> Response:
    return page("table.html", **_live(host, seat))


@router.get("/live")
async def live(
    host: TheHost, seat: AnySeat, attacker: str = "", seen: int | None = None
) -> Response:
    def draw() -> Response:
        return page("live.html", **_live(host, seat, attacker, seen))

    return await to_thread.run_sync(draw, limiter=host.redraw_limiter)


@router.get("/revision")
async def revision(host: TheHost, token: Token) -> dict[str, str]:
    return {"revision": await host.changes.revision(token)}


@router.get("/asked")
def asked(seat: AnySeat, seen: int | None = None) -> Response:
    """For pages other than the table: whether a question or a turn waits for this seat."""
    is_gm = isinstance(seat, Campaign)
    own = [
        each for each in seat.waiting() if each.question and (each.waits_for == "GM" or not is_gm)
    ]
    return page(
        "asked.html",
        asked=own,
        is_my_turn=not is_gm and bool(seat.turn_id()),
        news=None if is_gm else _news(seat, seen),
    )


@router.get("/events")
async def events(host: TheHost, token: Token) -> StreamingResponse:
    return host.changes.stream(token)


def _live(
    host: Host, seat: Seat, chosen_attacker: str = "", seen: int | None = None
) -> dict[str, Any]:
    assert host.campaign
    values, sight = frame(host, seat), seat.sight()
    role, me, is_gm = values["role"], values["me"], seat is host.campaign
    cast, log = _cast_and_log(host.campaign, is_gm, host.campaign.revision())
    mine = sight.cards([sight.named.find(me)]) if me else []
    waiting, view, turn = seat.waiting(), sight.table_view(), turn_of(sight)
    harm, passing = harm_label(seat.ruleset) if is_gm else "", is_passing(waiting)
    marks = turn_marks(sight, can_press=is_gm and not passing)
    has_marks = bool(turn or (is_gm and seat.ruleset.turns))
    rows: dict[Side, list[Markup]] = {side: [] for side in get_args(Side)}
    for card, side in cast:
        if card.name != me:
            mark = marks.get(card.name, TurnMark())
            rows[side].append(_row(card, side, role, mark, has_marks, harm))

    def own_card(card: Card) -> Markup:
        sheet = sight.known.characters[sight.known.find(card.name)].sheet
        return _card(card, card_lines(sheet), buttons(sight, card.view.offers, card.name))

    cards = [*(card for card, _ in cast), *mine]
    attacker = _gms_attacker(sight, turn, chosen_attacker) if is_gm else me
    offers = [do for do in view.offers if not (turn and do in seat.ruleset.rests)]
    is_unprepared = is_gm and not (
        rows["enemies"] or seat.log(last=1) or host.campaign.encounters()
    )
    return values | {
        "is_unprepared": is_unprepared,
        "has_bestiary": is_unprepared and bool(host.campaign.search_bestiary()),
        "mine": [own_card(card) for card in mine],
        "rows": rows,
        "unshown": len(sight.named.characters) - len(cast),
        "meters": {card.name: card.view.meters for card in cards} if waiting else {},
        "turn": turn,
        "turn_id": sight.turn_id,
        "passing": passing,
        "attacker": None if passing else attacker_of(sight, attacker),
        "other_attack": attack_action(seat.ruleset),
        "due": due_presses(sight, seat.due()) if is_gm else [],
        "can_seize": is_gm and not passing and bool(may_seize(sight.known)),
        "living": [card.name for card in cards if card.outlook != "dead"],
        "view": view,
        "buttons": buttons(sight, offers) if is_gm else (),
        "waiting": sorted(waiting, key=lambda pending: not pending.question),
        "dice": seat.dice_setting(),
        "log": log,
        "news": _news(seat, seen) if me else None,
        "undo": seat.undoable(),
        "redo": host.campaign.redoable() if is_gm else None,
    }


def _news(seat: Seat, seen: int | None) -> dict[str, Any]:
    """For a player: what others have done to them since entry `seen`, and where the log ends."""
    newest = max((entry.id for entry in seat.log(last=1)), default=0)
    return {"entries": seat.news(seen) if seen is not None else [], "newest": newest}


def _gms_attacker(sight: Sight, turn: Turn | None, chosen: str) -> str | None:
    """Whose weapons the GM is shown. A choice is `TURN_ID:NAME`, and lasts for that turn."""
    turn_id, _, name = chosen.partition(":")
    if turn_id == sight.turn_id and name in sight.named.names():
        return name
    return turn.name if turn else None


@lru_cache(maxsize=4)
def _cast_and_log(
    campaign: Campaign, is_gm: bool, _revision: object
) -> tuple[list[tuple[Card, Side]], Markup]:
    """After a change, every phone asks at once. They all get what the shared screen may see."""
    seat = campaign if is_gm else campaign.screen()
    sight = seat.sight()
    table = sight.named
    shown = sorted(table.characters, key=lambda who: table.characters[who].npc)[:MOST_CARDS]
    if not is_gm:  # the GM's rows never move under the pointer
        shown.sort(key=lambda who: table.states[who].outlook == "dead")
    cast = [(_card_at(sight, n, who), table.characters[who].side) for n, who in enumerate(shown)]
    log = _without_repeated_saves(seat.log(last=_ENTRIES, edits=True)[::-1])
    names = tuple(name for name in table.names() if ":" in name)
    entries = [_entry(e.id, e.do, e.title, tuple(e.steps), e.summary, names) for e in log]
    return cast, Markup("").join(entries) or Markup(html("entries.html", log=()))


def _card_at(sight: Sight, place: int, who: Who) -> Card:
    """An action changes few of the cast, so the others keep the cards last made for them."""
    table = sight.named
    inputs = (table.options, table.characters[who], table.states[who], table.states[TABLE])
    last = _last_cards.get((sight.seat, place))
    if not last or last[0] != inputs:
        last = _last_cards[sight.seat, place] = inputs, sight.cards([who])[0]
    return last[1]


@lru_cache(maxsize=4 * _ENTRIES)
def _entry(
    id: int, do: str, title: str, steps: tuple[Step, ...], summary: str, names: tuple[str, ...]
) -> Markup:
    entry = Entry(id=id, do=do, title=title, steps=list(steps), summary=summary, result={})
    return Markup(html("entries.html", log=[entry], names=names, turn_news=turn_news))


def _without_repeated_saves(log: list[Entry]) -> list[Entry]:
    """Each edit of an encounter saves it. Of a run of such entries, keep the first."""
    runs = groupby(log, lambda entry: entry.title if entry.do == "encounter" else entry.id)
    return [next(run) for _, run in runs]


@lru_cache(maxsize=MOST_CARDS)
def _card(card: Card, lines: tuple[Row, ...], offers: tuple[Button, ...]) -> Markup:
    return Markup(html("card.html", card=card, lines=lines, buttons=offers))


@lru_cache(maxsize=6 * MOST_CARDS)
def _row(card: Card, side: Side, role: str, mark: TurnMark, has_marks: bool, harm: str) -> Markup:
    values = {"side": side, "role": role, "mark": mark, "has_marks": has_marks, "harm": harm}
    return Markup(html("row.html", card=card, **values))
