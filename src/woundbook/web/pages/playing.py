"""Playing from a page: forms for actions, the typed line, answers, undo and redo."""

from inspect import getdoc

from fastapi import Request, Response

from woundbook.campaign.answering import Rest
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.core.actions import Override
from woundbook.core.errors import InvalidInput
from woundbook.lines.changes import undone
from woundbook.web.action_forms import action_form
from woundbook.web.forms import (
    Orders,
    Posted,
    given,
    message_for,
    play,
    require_button,
    text,
)
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.named_rows import card_lines
from woundbook.web.offers import buttons, for_character, for_the_table, groups_of, living_characters
from woundbook.web.pages.once import PageRouter, earlier_reply
from woundbook.web.pages.table import frame
from woundbook.web.presses import moves_of
from woundbook.web.render import page

router = PageRouter()
_STRIKE_TITLES = {"who": "Who is struck", "by": "Who strikes"}


@router.get("/menu")
def menu(host: TheHost, seat: AnySeat, who: str = "") -> Response:
    """One character's full card and actions or, with none named, the whole table's actions."""
    values, sight, kinds = frame(host, seat), seat.sight(), seat.ruleset.action_types
    subject = sight.named.find(who) if who else None
    fits = for_character(sight, subject) if subject else for_the_table(sight)
    card = sight.cards([subject])[0] if subject else None
    likeliest = card.view.offers if card else ()
    fits.sort(key=lambda do: (*likeliest, do).index(do))
    actions = [(each, getdoc(kinds[each.do])) for each in buttons(sight, fits, who)]
    if subject and fits:
        moves = [each for each in moves_of(sight, subject) if each.does != "aims"]
        values |= {"lines": card_lines(sight.known.characters[subject].sheet), "moves": moves}
    return page("menu.html", card=card, actions=actions, turn_id=sight.turn_id, **values)


@router.get("/action/{do}")
def form(
    request: Request, host: TheHost, seat: AnySeat, do: str, who: str = "", by: str = ""
) -> Response:
    kind, sight, values = seat.ruleset.action_type(do), seat.sight(), frame(host, seat)
    own = kind.player if values["me"] else None
    known: dict[str, str] = {own: values["me"]} if own else {"who": who} if who else {}
    known |= {"by": by} if by and not own else {}
    living = [each.name for each in living_characters(sight.named)]
    names = sight.named.names() if issubclass(kind, Override) else living
    fitted = action_form(sight, kind, known, names, request.query_params)
    titles = _STRIKE_TITLES if kind.strikes else {}
    first, folded = (
        [each.titled(titles.get(each.field.name)) for each in part]
        for part in (fitted.first, fitted.folded)
    )
    return page(
        "action.html",
        kind=kind,
        about=getdoc(kind),
        own=own,
        needs_who="who" in known,
        groups=groups_of(sight) if "by" not in kind.model_fields and not own else {},
        form=fitted._replace(first=first, folded=folded),
        **values,
    )


@router.post_once("/action/{do}")
def act(seat: AnySeat, do: str, form: Posted) -> Orders:
    action = {**given(seat.ruleset.action_type(do), form), "do": do}
    # To some actions, nobody means everybody. A form that was opened for one character never does.
    if text(form, "needs_who") and "who" not in action:
        raise InvalidInput("Choose whom it is for.")
    return play(seat, action, form)


@router.get("/outcome")
def outcome(seat: AnySeat, key: str) -> Response:
    """For a page that lost the reply to a form."""
    return earlier_reply(seat, key)


@router.post_once("/answer/{id}")
def answer(seat: AnySeat, id: str, form: Posted) -> Orders:
    require_button(form, "answer", "how")
    how, typed = text(form, "how"), text(form, "answer")
    rest: Rest = "all" if how == "rest" else False
    return message_for(seat.answer(id, typed, rest=rest, roll_missing=bool(how) or not typed))


@router.post_once("/take-back/{id}")
def take_back(seat: AnySeat, id: str) -> Orders:
    return message_for(seat.take_back(id))


@router.post_once("/dice")
def dice(campaign: GmSeat, form: Posted) -> Orders:
    campaign.set_dice_setting(text(form, "dice"))
    return ""


@router.post_once("/cancel/{id}")
def cancel(seat: AnySeat, id: str) -> Orders:
    seat.cancel(id)
    return ""


@router.post_once("/undo/{id}")
def undo(seat: AnySeat, id: str) -> Orders:
    return _with_marks(seat, undone(seat.undo(id)))


@router.post_once("/redo/{id}")
def redo(gm: GmSeat, id: str) -> Orders:
    return _with_marks(gm, f"Redid: {gm.redo(id).title}")


def _with_marks(seat: Seat, message: str) -> Orders:
    """A quick next click must not wait for a redrawn page to learn what it acts on."""
    marks = {"undo": seat.undoable(), "redo": isinstance(seat, Campaign) and seat.redoable()}
    return {"message": message, "marks": {verb: mark.id for verb, mark in marks.items() if mark}}
