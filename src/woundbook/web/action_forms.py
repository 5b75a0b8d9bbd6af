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
    *,
    anyone: bool = False,
) -> ActionForm:
    """An action's form, with only what can be used beside what has been chosen so far.

    `values` and `typed` are as for `controls`. Of `names`, it offers those who can take each part
    or, for odds, `anyone`.
    """
    table, chosen = sight.known, {**values, **given(kind, typed)}
    shape = kind.form_for(table, chosen)
    actor = table.index.get(fold_name(str(chosen.get("by", ""))))
    suggestions = kind.suggestions(table.characters[actor].sheet) if actor else {}
    flags = {field.name for field in fields_of(kind) if field.kind == "flag"}
    chosen |= {name: as_text(chosen[name]) == "yes" for name in flags & chosen.keys()}

    def fitted(control: Control) -> Control | None:
        if control.field.name not in NAME_FIELDS:
            return _narrowed(sight, kind, chosen, control)
        control = control.offering(names)
        return control if anyone else _narrowed(sight, kind, chosen, control)

    first, folded = (
        list(filter(None, map(fitted, part))) for part in controls(kind, values, shape, typed)
    )
    reason = why_not(sight, kind, chosen)
    return ActionForm(first, folded, suggestions, shape.note, reason)


def _narrowed(
    sight: Sight, kind: type[Action], chosen: Mapping[str, Any], control: Control
) -> Control | None:
    """The control with only the values that can work, and any chosen. None if it has no use."""
    field = control.field
    values: Sequence[Any] = [True] if field.kind == "flag" and not field.default else field.choices
    others = {name: value for name, value in chosen.items() if name != field.name}
    # A fault among the others would rule out every value of this one.
    if not values or why_not(sight, kind, others):
        return control
    kept = {*map(as_text, usable(sight, kind, others, field.name, values)), *control.ticked}
    offered = [each for each in map(as_text, values) if each in kept]
    return control.offering(offered) if offered or field.required else None
