"""What a line in the game's own language means, and how it may go on, while it is typed."""

from typing import Any

from fastapi import APIRouter

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.web.forms import PREFIX, Posted, text
from woundbook.web.host import AnySeat

router = APIRouter()
_MOST_COMPLETIONS = 8


@router.post("/reading")
def reading(seat: AnySeat, form: Posted) -> dict[str, Any]:
    """For `line`, typed in the field `of` a sheet or, given `do`, of an action. It changes nothing.

    The form's other fields give the names that a completion may use.
    """
    do, line = text(form, "do"), str(form.get("line", "")).lstrip()
    model = seat.ruleset.action_type(do) if do else seat.ruleset.sheet
    editor = model.line_editors.get(text(form, "of"))
    if not editor or len(line) > limits.TEXT or line.startswith("{"):
        return {}
    completions = editor.complete(line, _listed(model, form)) if editor.complete else ()
    reply = {"completions": [each for each in completions if each[0] != line][:_MOST_COMPLETIONS]}
    try:
        return reply | {"reading": editor.read(line) if line else ""}
    except (ValueError, InvalidInput) as error:
        return reply | {"reading": str(error), "is_wrong": True}


def _listed(model: type[Model], form: Posted) -> dict[str, list[str]]:
    listed = {}
    for field in fields_of(model):
        name = PREFIX + field.name
        items = form.getlist(f"{name}.name") or text(form, name).split(",")
        listed[field.name] = [item for each in items[: limits.ITEMS] if (item := str(each).strip())]
    return listed
