"""A model's fields as a form, and a posted form as those fields."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, QueryParams

from woundbook.campaign.confirmations import Unconfirmed
from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import ActionLike, Seat
from woundbook.campaign.sight import Sight
from woundbook.core.actions import SIDES, Action, Form
from woundbook.core.errors import Conflict
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model
from woundbook.core.report import Entry
from woundbook.core.table import TABLE
from woundbook.core.words import fold_name


async def _posted(request: Request) -> FormData:
    form = await request.form(max_part_size=10**8)  # the route has limited the whole body
    request.state.posted = form
    return form


Posted = Annotated[FormData, Depends(_posted)]
PREFIX = "field."
"""Keeps a game's fields apart from a form's own."""
Fields = FormData | QueryParams
"""A form as it was posted, or as it was sent along to be drawn again."""
Orders = str | dict[str, Any]
"""A message, or other orders for the page's script. See `obey` in `static/send.js`."""
_ANY, _NOTHING = Form(), QueryParams()


class Control(NamedTuple):
    field: Field
    value: str
    present: str = ""
    """What it comes to if left empty, where that is not its default."""
    ticked: Sequence[str] = ()
    """For a field that names several characters."""

    @property
    def name(self) -> str:
        return PREFIX + self.field.name

    def titled(self, title: str | None) -> "Control":
        return self._replace(field=self.field._replace(title=title or self.field.title))


def controls(
    model: type[Model], values: Mapping[str, Any], shape: Form = _ANY, typed: Fields = _NOTHING
) -> tuple[list[Control], list[Control]]:
    """Those shown first, and those folded away.

    `values` are what the form opens with, and are never folded away. `typed` is the form as a
    person has filled it in since. What they typed stays in view even if it no longer fits, so that
    the action is refused, and not played without it.
    """
    omitted = set(shape.omitted) - set(given(model, typed))
    fields = [field for field in fields_of(model) if field.name not in omitted]
    common = (
        [field.name for field in fields if field.common] if shape.first is None else shape.first
    )
    required = [field.name for field in fields if field.required]
    order = (*SIDES, *required, *(model.common if shape.first is None else shape.first))
    first: list[Control] = []
    folded: list[Control] = []
    for field in sorted(fields, key=lambda f: (*order, f.name).index(f.name)):
        value = values.get(field.name, field.default if field.kind in ("flag", "choice") else None)
        entered = [str(each) for each in typed.getlist(PREFIX + field.name)] or [as_text(value)]
        present = as_text(shape.present.get(field.name))
        shown = field.name in ("who", *required, *common, *values)
        single = shape.one_target and field.name == "who"
        drawn = field._replace(kind="character") if single else field
        (first if shown else folded).append(Control(drawn, entered[-1], present, entered))
    return first, folded


def action_form(
    sight: Sight, kind: type[Action], values: Mapping[str, Any], typed: Fields = _NOTHING
) -> dict[str, Any]:
    """What the template of an action's fields needs, fitted to what has been chosen so far."""
    table, chosen = sight.known, {**values, **given(kind, typed)}
    # The form of an action that is the GM's alone may show what only the GM sees.
    shape = kind.form_for(table, chosen) if kind.player or sight.sees(TABLE) else _ANY
    first, folded = controls(kind, values, shape, typed)
    actor = table.index.get(fold_name(str(chosen.get("by", ""))))
    suggestions = kind.suggestions(table.characters[actor].sheet) if actor else {}
    return {"first": first, "folded": folded, "suggestions": suggestions}


def text(form: Fields, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


def is_confirmed(form: FormData) -> bool:
    """Whether the person has agreed to the question in this form's first reply."""
    return bool(text(form, "confirmed"))


def is_touched(form: Fields, name: str) -> bool:
    """Whether a person chose this control's value. A page lists those that they have touched."""
    return "touched" not in form or name in form.getlist("touched")


def filled(model: type[Model], form: Fields) -> dict[str, Any]:
    """Each field's value, or None where it is blank or left at its default."""
    values: dict[str, Any] = {}
    for field in fields_of(model):
        name, several = PREFIX + field.name, field.kind == "characters"
        value = [each for each in form.getlist(name) if each] if several else text(form, name)
        untouched = field.kind in ("flag", "choice") and value == as_text(field.default)
        values[field.name] = None if untouched else value or None
    return values


def changed(model: type[Model], form: FormData) -> dict[str, Any]:
    """Only what was edited, so that a form left open cannot put back what has changed since."""
    values = filled(model, form)
    return {name: values[name] for name in values if edited(form, PREFIX + name)}


def edited(form: FormData, name: str) -> bool:
    return text(form, name) != text(form, f"was.{name}")


def given(model: type[Model], form: Fields) -> dict[str, Any]:
    return {name: value for name, value in filled(model, form).items() if value is not None}


def play(seat: Seat, action: ActionLike, form: FormData) -> Orders:
    """Begin an action, unless there is something that the person must first agree to."""

    def confirm(question: str) -> None:
        if not is_confirmed(form):
            raise Unconfirmed(question)

    try:
        return message_for(seat.begin(action, roll="table", confirm=confirm))
    except Unconfirmed as question:
        return {"confirm": str(question)}


def message_for(outcome: Entry | Pending) -> str:
    """How an action came out or, unless its question is there to be seen, why it has not."""
    if isinstance(outcome, Entry):
        return outcome.summary
    return "" if outcome.question else outcome.status


def reply(request: Request, seat: Seat, work: Callable[[], Orders]) -> Response:
    """Do what a form asks, once."""
    fields = [
        (name, value if isinstance(value, str) else (value.filename, value.size))
        for name, value in getattr(request.state, "posted", _NOTHING).multi_items()
        if name not in ("confirmed", "touched")  # a retry may differ in these
    ]
    asked = json.dumps([request.url.path, request.url.query, fields])
    return _once(seat, request.headers.get("Idempotency-Key"), work, asked)


def earlier_reply(seat: Seat, key: str) -> Response:
    """What `reply` gave for this key. Raises Conflict if that request has done nothing."""

    def not_played() -> Orders:
        raise Conflict("that has not been played")

    return _once(seat, key, not_played)


def _once(
    seat: Seat, key: str | None, work: Callable[[], Orders], asked: str | None = None
) -> Response:
    def orders() -> str:
        outcome = work()
        return json.dumps({"message": outcome} if isinstance(outcome, str) else outcome)

    return Response(
        seat.once(key and f"page {key[:255]}", orders, asked), media_type="application/json"
    )
