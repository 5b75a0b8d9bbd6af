"""A model's fields as a form, and a posted form as those fields."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request, Response
from starlette.datastructures import FormData

from woundbook.campaign.seat import Seat
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model


async def _posted(request: Request) -> FormData:
    return await request.form(max_part_size=10**8)  # the route has limited the whole body


Posted = Annotated[FormData, Depends(_posted)]
PREFIX = "field."
"""Keeps a game's fields apart from a form's own."""


class Control(NamedTuple):
    field: Field
    value: str

    @property
    def name(self) -> str:
        return PREFIX + self.field.name


def controls(model: type[Model], values: Mapping[str, Any]) -> tuple[list[Control], list[Control]]:
    """Those shown first, and those folded away."""
    order = (
        "who",
        "by",
        *[field.name for field in fields_of(model) if field.required],
        *model.common,
    )
    fields = sorted(fields_of(model), key=lambda f: (*order, f.name).index(f.name))
    first: list[Control] = []
    folded: list[Control] = []
    for field in fields:
        value = values.get(field.name, field.default if field.kind in ("flag", "choice") else None)
        control = Control(field, as_text(value))
        shown = field.common or field.name == "who" or field.name in values
        (first if shown else folded).append(control)
    return first, folded


def text(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


def filled(model: type[Model], form: FormData) -> dict[str, Any]:
    """Each field's value, or None where it is blank or left at its default."""
    values: dict[str, Any] = {}
    for field in fields_of(model):
        name = PREFIX + field.name
        value = form.getlist(name) if field.kind == "characters" else text(form, name)
        untouched = field.kind in ("flag", "choice") and value == as_text(field.default)
        values[field.name] = None if untouched else value or None
    return values


def changed(model: type[Model], form: FormData) -> dict[str, Any]:
    """Only what was edited, so that a form left open cannot put back what has changed since."""
    values = filled(model, form)
    return {name: values[name] for name in values if edited(form, PREFIX + name)}


def edited(form: FormData, name: str) -> bool:
    return text(form, name) != text(form, f"was.{name}")


def given(model: type[Model], form: FormData) -> dict[str, Any]:
    return {name: value for name, value in filled(model, form).items() if value is not None}


def reply(request: Request, seat: Seat, work: Callable[[], str | dict[str, str]]) -> Response:
    """Do what a form asks, once. `work` gives a message, or other orders for the page's script."""

    def orders() -> str:
        outcome = work()
        return json.dumps({"message": outcome} if isinstance(outcome, str) else outcome)

    key = request.headers.get("Idempotency-Key")
    body = seat.once(key and f"page {key[:100]}", orders)
    return Response(body, media_type="application/json")
