"""The buttons that play an action from the turn bar: weapons, other moves, and what is due."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from woundbook.campaign.allowed import why_not
from woundbook.campaign.sight import Sight
from woundbook.core.actions import NAME_FIELDS, Action, Toggle
from woundbook.core.errors import InvalidInput, MissingField
from woundbook.core.fields import as_text, fields_of
from woundbook.core.ruleset import AnyRuleset, Due, Move
from woundbook.core.table import Who
from woundbook.web.action_forms import action_form
from woundbook.web.forms import PREFIX, Control, Fields, given, shaped, text

_TOGGLE_PREFIX = "on."


class Switch(NamedTuple):
    """A toggle, as a box to tick."""

    toggle: Toggle
    is_on: bool

    @property
    def name(self) -> str:
        return _TOGGLE_PREFIX + self.toggle.field

    @property
    def value(self) -> str:
        return json.dumps(self.toggle.value)

    @property
    def excludes_others(self) -> bool:
        return not isinstance(self.toggle.value, tuple)


class Aim(NamedTuple):
    """What may be chosen between pressing an action's button and pressing its target."""

    switches: list[Switch]
    controls: list[Control]
    several_targets: bool
    note: str


class Press(NamedTuple):
    label: str
    action: Mapping[str, Any]
    does: Literal["plays", "aims", "opens"]

    @property
    def as_posted(self) -> str:
        """For the hidden field from which `posted_action` reads it."""
        return json.dumps(dict(self.action))

    @property
    def form_address(self) -> str:
        fields = {PREFIX + name: as_text(v) for name, v in self.action.items() if name != "do"}
        return f"action/{self.action['do']}?{urlencode(fields)}"


def press_for(sight: Sight, move: Move | Due) -> Press:
    kind = sight.ruleset.action_type(move.action["do"])
    if move.needs_target:
        return Press(move.label, move.action, "aims")
    lacks = any(field.required and field.name not in move.action for field in fields_of(kind))
    return Press(
        move.label, move.action, "opens" if lacks or None in move.action.values() else "plays"
    )


def refusal_of(sight: Sight, action: Mapping[str, Any]) -> str:
    return why_not(sight, sight.ruleset.action_type(action["do"]), action)


def moves_of(sight: Sight, who: Who) -> list[Press]:
    """Those that this seat can play now."""
    moves = sight.ruleset.moves(sight.known, who)
    return [press_for(sight, move) for move in moves if not refusal_of(sight, move.action)]


def aim_of(sight: Sight, pressed: Mapping[str, Any], chosen: Mapping[str, Any]) -> Aim:
    """The options of the action that was `pressed`, now that it has become `chosen`.

    Raises InvalidInput if a value does not suit its field.
    """
    kind = sight.ruleset.action_type(pressed["do"])
    fields = {name: value for name, value in chosen.items() if name != "do"}
    with suppress(MissingField):
        kind.parse({"who": "anyone", **fields})
    shape = kind.form_for(sight.known, fields)
    if kind.strikes and not (shape.toggles or shape.counters):
        # A game that lists no options has those that its form shows first.
        first = action_form(sight, kind, pressed).first
        controls = [each for each in first if each.field.name not in shape.present]
    else:
        needed = (each for each in fields_of(kind) if each.required or each.name in shape.counters)
        controls = [Control(shaped(field, shape), "") for field in needed]
    controls = [each for each in controls if each.field.name not in (*NAME_FIELDS, *pressed)]
    switches = [Switch(each, _is_on(each, chosen.get(each.field))) for each in shape.toggles]
    several = any(field.kind == "characters" for field in fields_of(kind))
    return Aim(switches, controls, several and not shape.one_target, shape.note)


def _is_on(toggle: Toggle, value: Any) -> bool:
    if isinstance(toggle.value, tuple):
        return isinstance(value, list | tuple) and all(each in value for each in toggle.value)
    return bool(value == toggle.value)


def posted_action(ruleset: AnyRuleset, form: Fields) -> tuple[dict[str, Any], dict[str, Any]]:
    """The action that was pressed, and the same with its options and targets, unchecked."""
    pressed = _decoded(text(form, "pressed"))
    if not isinstance(pressed, dict):
        raise InvalidInput("The page did not say which button was pressed. Press it again.")
    kind = ruleset.action_type(pressed.get("do"))
    targets = form.getlist("who")
    who = {"who": targets if len(targets) > 1 else targets[0]} if targets else {}
    return pressed, {**pressed, **given(kind, form), **_toggled(kind, form), **who}


def _toggled(kind: type[Action], form: Fields) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field in fields_of(kind):
        for value in (_decoded(str(each)) for each in form.getlist(_TOGGLE_PREFIX + field.name)):
            earlier = values.get(field.name)
            joins = isinstance(value, list) and isinstance(earlier, list)
            values[field.name] = earlier + value if joins else value
    return values


def _decoded(value: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(value)
    return value
