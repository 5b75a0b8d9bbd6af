"""A model's fields as a form, and a posted form as those fields."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request
from starlette.datastructures import FormData, QueryParams

from woundbook.campaign.confirmations import Unconfirmed
from woundbook.campaign.edit_effects import Death
from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import ActionLike, Seat
from woundbook.core.actions import NAME_FIELDS, Form
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.line_editor import LineEditor
from woundbook.core.model import Model
from woundbook.core.report import Entry
from woundbook.web.named_rows import Layout, Row, layouts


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
    layout: Layout | None = None
    """For a field that is edited a row each."""
    rows: tuple[Row, ...] = ()
    editor: LineEditor | None = None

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
        editor = model.line_editors.get(field.name)
        control = Control(shaped(field, shape), entered[-1], present, entered, editor=editor)
        if layout := layouts(model).get(field.name):
            rows = layout.rows(value or {})
            control = control._replace(
                value=as_text(layout.entries(rows)), layout=layout, rows=rows
            )
        shown = field.name in ("who", *required, *common, *values)
        (first if shown else folded).append(control)
    return first, folded


def shaped(field: Field, shape: Form) -> Field:
    if field.name in shape.choices:
        return field._replace(kind="choice", choices=tuple(shape.choices[field.name]))
    return field._replace(kind="character") if shape.one_target and field.name == "who" else field


def text(form: Fields, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


def is_confirmed(form: FormData) -> bool:
    """Whether the person has agreed to the question in this form's first reply."""
    return bool(text(form, "confirmed"))


def confirm_deaths(deaths: Sequence[Death]) -> Orders:
    return {"confirm": f"That kills {'; '.join(map(str, deaths))}. Go on?"}


def is_touched(form: Fields, name: str) -> bool:
    """Whether a person chose this control's value. A page lists those that they have touched."""
    return "touched" not in form or name in form.getlist("touched")


def filled(model: type[Model], form: Fields) -> dict[str, Any]:
    """Each field's value, or None where it is blank or left at its default."""
    values: dict[str, Any] = {}
    for field in fields_of(model):
        name, several = PREFIX + field.name, field.kind == "characters"
        value: Any = [each for each in form.getlist(name) if each]
        if not several:
            value = _entered(form, name, layouts(model).get(field.name))
        untouched = field.kind in ("flag", "choice") and value == as_text(field.default)
        values[field.name] = None if untouched else value or None
    return values


def changed(model: type[Model], form: FormData) -> dict[str, Any]:
    """Only what was edited, so that a form left open cannot put back what has changed since."""
    values, rows = filled(model, form), layouts(model)
    return {name: values[name] for name in values if edited(form, PREFIX + name, rows.get(name))}


def edited(form: FormData, name: str, layout: Layout | None = None) -> bool:
    return as_text(_entered(form, name, layout) or "") != text(form, f"was.{name}")


def _entered(form: Fields, name: str, layout: Layout | None) -> str | dict[str, Any]:
    """A control's text or, if it is edited a row each, its entries by name."""
    if not layout or f"{name}.name" not in form:
        return text(form, name)

    def column(box: str, is_flag: bool = False) -> list[str]:
        values = [" ".join(str(each).split()) for each in form.getlist(f"{name}.{box}")]
        # A box that is not ticked sends nothing, so a `;` follows each.
        return "".join(values).split(";") if is_flag else values

    more = (column(f"more.{field.name}", field.kind == "flag") for field in layout.more)
    rows = zip(column("name"), column("line"), *more, strict=False)
    return layout.entries(Row(row[0], row[1], row[2:]) for row in rows)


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
