"""A model's fields as a form, and a posted form as those fields."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, QueryParams

from woundbook.campaign.confirmations import Unconfirmed
from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import ActionLike, Seat
from woundbook.core.actions import NAME_FIELDS, Form
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model, Sheet
from woundbook.core.report import Entry


async def _posted(request: Request) -> FormData:
    form = await request.form(max_part_size=10**8)  # the route has limited the whole body
    request.state.posted = form
    return form


Posted = Annotated[FormData, Depends(_posted)]
PREFIX = "field."
"""Keeps a game's fields apart from a form's own."""
_ROW = ("name", "line")
Fields = FormData | QueryParams
"""A form as it was posted, or as it was sent along to be drawn again."""
Orders = str | dict[str, Any]
"""A message, or other orders for the page's script. See `obey` in `static/send.js`."""
_ANY, _NOTHING = Form(), QueryParams()
Rows = tuple[tuple[str, str], ...]
"""Named lines, such as a sheet's weapons."""


class Control(NamedTuple):
    field: Field
    value: str
    present: str = ""
    """What it comes to if left empty, where that is not its default."""
    ticked: Sequence[str] = ()
    """For a field that names several characters."""
    rows: Rows | None = None
    """For a field that is edited a row each."""

    @property
    def name(self) -> str:
        return PREFIX + self.field.name

    def offering(self, choices: Sequence[str]) -> "Control":
        return self._replace(field=self.field._replace(choices=tuple(choices)))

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
    order = (*NAME_FIELDS, *required, *(model.common if shape.first is None else shape.first))
    first: list[Control] = []
    folded: list[Control] = []
    for field in sorted(fields, key=lambda f: (*order, f.name).index(f.name)):
        value = values.get(field.name, field.default if field.kind in ("flag", "choice") else None)
        entered = [str(each) for each in typed.getlist(PREFIX + field.name)] or [as_text(value)]
        present = as_text(shape.present.get(field.name))
        rows = _rows(value or {}) if _holds_lines(model, field) else None
        control = Control(_shaped(field, shape), entered[-1], present, entered, rows)
        shown = field.name in ("who", *required, *common, *values)
        (first if shown else folded).append(control)
    return first, folded


def _shaped(field: Field, shape: Form) -> Field:
    if field.name in shape.choices:
        return field._replace(kind="choice", choices=tuple(shape.choices[field.name]))
    return field._replace(kind="character") if shape.one_target and field.name == "who" else field


def named_lines(sheet: Sheet) -> Rows:
    """All that a sheet lists a row each."""
    values, model = sheet.given(), type(sheet)
    listed = (field.name for field in fields_of(model) if _holds_lines(model, field))
    return tuple(row for name in listed for row in _rows(values.get(name) or {}))


def _holds_lines(model: type[Model], field: Field) -> bool:
    """Whether it is a sheet's mapping of names to lines of text."""
    if not (issubclass(model, Sheet) and field.kind == "mapping"):
        return False
    item = get_args(model.model_fields[field.name].annotation)[-1]
    item = get_args(item)[0] if get_origin(item) is Annotated else item
    return isinstance(item, type) and issubclass(item, str | Model)


def _rows(lines: Mapping[str, Any]) -> Rows:
    return tuple(
        (name, line if isinstance(line, str) else json.dumps(line, ensure_ascii=False))
        for name, line in lines.items()
    )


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
        value = [each for each in form.getlist(name) if each] if several else _entered(form, name)
        untouched = field.kind in ("flag", "choice") and value == as_text(field.default)
        values[field.name] = None if untouched else value or None
    return values


def changed(model: type[Model], form: FormData) -> dict[str, Any]:
    """Only what was edited, so that a form left open cannot put back what has changed since."""
    values = filled(model, form)
    return {name: values[name] for name in values if edited(form, PREFIX + name)}


def edited(form: FormData, name: str) -> bool:
    return as_text(_entered(form, name) or "") != text(form, f"was.{name}")


def _entered(form: Fields, name: str) -> str | dict[str, Any]:
    """A control's text or, if it is edited a row each, its lines by name."""
    if f"{name}.name" not in form:
        return text(form, name)
    parts = (
        [" ".join(str(each).split()) for each in form.getlist(f"{name}.{part}")] for part in _ROW
    )
    rows = [row for row in zip(*parts, strict=False) if any(row)]
    if all(map(all, rows)) and len(dict(rows)) == len(rows):
        return {each: _line(line) for each, line in rows}
    # The field's own reader takes a whole entry in one box, and says what else is wrong.
    return "; ".join(": ".join(filter(None, row)) for row in rows)


def _line(line: str) -> Any:
    """A row shows as JSON whatever no line can say."""
    with suppress(ValueError, RecursionError):
        return json.loads(line) if line.startswith("{") else line
    return line


def require_button(form: FormData, *names: str) -> None:
    """Raises InvalidInput unless the form says which button sent it. None is a default."""
    if not any(name in form for name in names):
        raise InvalidInput("The page did not say which button was pressed. Press it again.")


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
