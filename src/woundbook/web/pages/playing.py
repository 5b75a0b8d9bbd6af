"""Playing from a page: forms for actions, the typed line, answers, undo and redo."""

from inspect import getdoc

from fastapi import APIRouter, Request, Response

from woundbook.campaign.answering import Rest
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import Seat
from woundbook.core.actions import Override
from woundbook.core.errors import InvalidInput
from woundbook.core.report import Entry
from woundbook.core.table import is_dead
from woundbook.lines.changes import undone
from woundbook.web.forms import (
    Orders,
    Posted,
    action_form,
    earlier_reply,
    given,
    is_confirmed,
    reply,
    text,
)
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.offers import buttons, for_character, for_the_table
from woundbook.web.pages.table import frame
from woundbook.web.render import page

router = APIRouter()


@router.get("/menu")
def menu(host: TheHost, seat: AnySeat, who: str = "") -> Response:
    """The actions that one character can take or, with none named, those for the whole table."""
    values, sight, kinds = frame(host, seat), seat.sight(), seat.ruleset.action_types
    subject = sight.named.find(who) if who else None
    fits = for_character(sight.known, subject) if subject else for_the_table(seat.ruleset)
    actions = [
        (do, now, getdoc(kinds[do])) for do, now in buttons(sight.known, fits, values["role"])
    ]
    card = sight.cards([subject])[0] if subject else None
    return page("menu.html", card=card, actions=actions, **values)


@router.get("/action/{do}")
def form(request: Request, host: TheHost, seat: AnySeat, do: str, who: str = "") -> Response:
    kind, sight, values = seat.ruleset.action_type(do), seat.sight(), frame(host, seat)
    own = kind.player if values["me"] else None
    known: dict[str, str] = {own: values["me"]} if own else {"who": who} if who else {}
    table = sight.named
    living = [each.name for id, each in table.characters.items() if not is_dead(table.states[id])]
    return page(
        "action.html",
        kind=kind,
        about=getdoc(kind),
        own=own,
        needs_who="who" in known,
        names=table.names() if issubclass(kind, Override) else living,
        **action_form(sight, kind, known, request.query_params),
        **values,
    )


@router.post("/action/{do}")
def act(request: Request, seat: AnySeat, do: str, form: Posted) -> Response:
    action = {**given(seat.ruleset.action_type(do), form), "do": do}
    # To some actions, nobody means everybody. A form that was opened for one character never does.
    if text(form, "needs_who") and "who" not in action:
        raise InvalidInput("who: is required")

    def work() -> Orders:
        question = seat.vet(action)
        if question and not is_confirmed(form):
            return {"confirm": question}
        return message_for(seat.begin(action, roll="table"))

    return reply(request, seat, work)


@router.get("/outcome")
def outcome(seat: AnySeat, key: str) -> Response:
    """For a page that lost the reply to a form."""
    return earlier_reply(seat, key)


def message_for(outcome: Entry | Pending) -> str:
    """How an action came out or, unless its question is there to be seen, why it has not."""
    if isinstance(outcome, Entry):
        return outcome.summary
    return "" if outcome.question else outcome.status


@router.post("/answer/{id}")
def answer(request: Request, seat: AnySeat, id: str, form: Posted) -> Response:
    how, typed = text(form, "how"), text(form, "answer")

    def work() -> str:
        rest: Rest = "all" if how == "rest" else False
        return message_for(seat.answer(id, typed, rest=rest, roll_missing=bool(how) or not typed))

    return reply(request, seat, work)


@router.post("/take-back/{id}")
def take_back(request: Request, seat: AnySeat, id: str) -> Response:
    return reply(request, seat, lambda: message_for(seat.take_back(id)))


@router.post("/dice")
def dice(request: Request, campaign: GmSeat, form: Posted) -> Response:
    def work() -> str:
        campaign.set_dice_setting(text(form, "dice"))
        return ""

    return reply(request, campaign, work)


@router.post("/cancel/{id}")
def cancel(request: Request, seat: AnySeat, id: str) -> Response:
    def work() -> str:
        seat.cancel(id)
        return ""

    return reply(request, seat, work)


@router.post("/undo/{id}")
def undo(request: Request, seat: AnySeat, id: str) -> Response:
    return reply(request, seat, lambda: _with_marks(seat, undone(seat.undo(id))))


@router.post("/redo/{id}")
def redo(request: Request, gm: GmSeat, id: str) -> Response:
    return reply(request, gm, lambda: _with_marks(gm, f"Redid: {gm.redo(id).title}"))


def _with_marks(seat: Seat, message: str) -> Orders:
    """A quick next click must not wait for a redrawn page to learn what it acts on."""
    marks = {"undo": seat.undoable(), "redo": isinstance(seat, Campaign) and seat.redoable()}
    return {"message": message, "marks": {verb: mark.id for verb, mark in marks.items() if mark}}
