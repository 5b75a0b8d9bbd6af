"""An action's form, with only what can be used now."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starlette.datastructures import QueryParams

from woundbook.campaign.allowed import usable, why_not
from woundbook.campaign.sight import Sight
from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.fields import as_text, fields_of
from woundbook.core.words import fold_name
from woundbook.web.forms import Control, Fields, controls, given

_NOTHING = QueryParams()


class ActionForm(NamedTuple):
    first: list[Control]
    folded: list[Control]
    suggestions: Mapping[str, Sequence[str]]
    present: Mapping[str, Any]
    note: str
    """What a person needs to know to fill it in."""
    why_not: str
    """Why it cannot be played, as it is filled in so far."""


def action_form(
    sight: Sight,
    kind: type[Action],
    values: Mapping[str, Any],
    names: Sequence[str] = (),
    typed: Fields = _NOTHING,
) -> ActionForm:
    """An action's form, with only what can be used beside what has been chosen so far.

    `names` are those who may be picked, and `values` and `typed` are as for `controls`.
    """
    table, chosen = sight.known, {**values, **given(kind, typed)}
    shape = kind.form_for(table, chosen)
    actor = table.index.get(fold_name(str(chosen.get("by", ""))))
    suggestions = kind.suggestions(table.characters[actor].sheet) if actor else {}
    flags = {field.name for field in fields_of(kind) if field.kind == "flag"}
    chosen |= {name: as_text(chosen[name]) == "yes" for name in flags & chosen.keys()}
    first, folded = (
        [fit for each in part if (fit := _narrowed(sight, kind, chosen, each, names))]
        for part in controls(kind, values, shape, typed)
    )
    reason = why_not(sight, kind, chosen)
    return ActionForm(first, folded, suggestions, shape.present, shape.note, reason)


def _narrowed(
    sight: Sight,
    kind: type[Action],
    chosen: Mapping[str, Any],
    control: Control,
    names: Sequence[str],
) -> Control | None:
    """The control with only the values that can work, and any chosen. None if that is none."""
    field, is_name = control.field, control.field.name in NAME_FIELDS
    values: Sequence[Any] = names if is_name else field.choices
    if field.kind == "flag" and not field.default:
        values = [True]
    others = {name: value for name, value in chosen.items() if name != field.name}
    # A fault among the others would rule out every value of this one.
    if values and not why_not(sight, kind, others):
        kept = {*usable(sight, kind, others, field.name, values), *control.ticked}
        values = [value for value in values if as_text(value) in kept or value in kept]
        if not (values or field.required):
            return None
    if field.kind == "flag":
        return control
    return control._replace(field=field._replace(choices=tuple(values)))
