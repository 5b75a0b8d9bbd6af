"""Playing from a page: forms for actions, the typed line, answers, undo and redo."""

from collections.abc import Mapping
from inspect import getdoc
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import ActionLike, Seat
from woundbook.campaign.sight import Sight
from woundbook.core.actions import Action, Override
from woundbook.core.report import Entry
from woundbook.core.table import is_dead
from woundbook.core.words import listing
from woundbook.lines.actions import Asking, read_action
from woundbook.lines.changes import CHANGES, change_named, undone
from woundbook.lines.flags import command_words, take_flags
from woundbook.web.forms import Posted, controls, given, reply, text
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.pages.elsewhere import orders_for
from woundbook.web.pages.table import buttons, frame
from woundbook.web.render import page

router = APIRouter()


def action_form(sight: Sight, kind: type[Action], values: Mapping[str, Any]) -> dict[str, Any]:
    """What the template of an action's fields needs."""
    first, folded = controls(kind, values)
    suggestions = [
        (character.name, field, value)
        for character in sight.known.characters.values()
        for field, offered in kind.suggestions(character.sheet).items()
        for value in offered
    ]
    return {"first": first, "folded": folded, "suggestions": suggestions}


@router.get("/menu")
def menu(host: TheHost, seat: AnySeat, who: str = "") -> Response:
    """Every action for one character or, with none named, for the whole table."""
    values, sight, kinds = frame(host, seat), seat.sight(), seat.ruleset.action_types
    card = sight.cards([sight.named.find(who)])[0] if who else None
    whose = {do: kind.model_fields.get("who") for do, kind in kinds.items()}
    fits = [
        do for do, field in whose.items() if (field if who else not (field and field.is_required()))
    ]
    actions = [
        (do, now, getdoc(kinds[do])) for do, now in buttons(seat.ruleset, fits, values["role"])
    ]
    return page("menu.html", card=card, actions=actions, **values)


@router.get("/action/{do}")
def form(host: TheHost, seat: AnySeat, do: str, who: str = "") -> Response:
    kind, sight, values = seat.ruleset.action_type(do), seat.sight(), frame(host, seat)
    own = kind.player if values["me"] else None
    known: dict[str, str] = {own: values["me"]} if own else {"who": who} if who else {}
    fields, table = action_form(sight, kind, known), sight.named
    living = [each.name for id, each in table.characters.items() if not is_dead(table.states[id])]
    return page(
        "action.html",
        kind=kind,
        about=getdoc(kind),
        own=own,
        names=table.names() if issubclass(kind, Override) else living,
        **fields,
        **values,
    )


@router.post("/action/{do}")
def act(request: Request, seat: AnySeat, do: str, form: Posted) -> Response:
    action = {**given(seat.ruleset.action_type(do), form), "do": do}
    return reply(request, seat, lambda: _play(seat, action, form, Asking()))


@router.post("/line")
def line(request: Request, campaign: GmSeat, form: Posted) -> Response:
    words = command_words(text(form, "line")) or ["help"]

    def work() -> str | dict[str, str]:
        if change := change_named(words[0]):
            return change.run(campaign, words[1:]).message
        if (orders := orders_for(campaign, words)) is not None:
            return orders
        flags, left = take_flags(words, Asking)
        action = read_action(campaign.sight().named, left or words, Asking)
        return _play(campaign, action, form, Asking.parse(flags))

    return reply(request, campaign, work)


@router.get("/help")
def help(campaign: GmSeat) -> Response:
    kinds = (*campaign.ruleset.action_types.values(), *CHANGES.values())
    rows = [(kind.example.splitlines() or [kind.do], getdoc(kind)) for kind in kinds]
    return page("help.html", rows=rows)


def _play(seat: Seat, action: ActionLike, form: FormData, asking: Asking) -> str | dict[str, str]:
    if not (asking.yes or text(form, "confirmed")) and (doomed := seat.would_kill(action)):
        return {"confirm": f"That kills {listing(doomed)}. Go on?"}
    dice = text(form, "dice")
    roll: Any = "all" if asking.roll else dice if dice in ("own", "all") else "none"
    return _told(seat.begin(action, roll=roll))


def _told(outcome: Entry | Pending) -> str:
    """How it ended, if one step can say that."""
    if isinstance(outcome, Pending):
        return "" if outcome.waits_for else "Queued behind an earlier action."
    named = {name for step in outcome.steps for name in step.names}
    return outcome.steps[-1].text if outcome.steps and len(named) <= 2 else outcome.title


@router.post("/answer/{id}")
def answer(request: Request, seat: AnySeat, id: str, form: Posted) -> Response:
    how = text(form, "how")
    typed = None if how else text(form, "answer") or None
    return reply(request, seat, lambda: _told(seat.answer(id, typed, rest=how == "rest")))


@router.post("/cancel/{id}")
def cancel(seat: AnySeat, id: str) -> dict[str, str]:
    seat.cancel(id)
    return {}


@router.post("/undo/{id}")
def undo(seat: AnySeat, id: str) -> dict[str, str]:
    return {"message": undone(seat.undo(id))}


@router.post("/redo/{id}")
def redo(campaign: GmSeat, id: str) -> dict[str, str]:
    return {"message": f"Redid: {campaign.redo(id).title}"}
