"""Which actions a page offers, and to whom."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from woundbook.core.actions import Action, Override
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.fields import Field, fields_of
from woundbook.core.referee import Referee
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table, Who, is_dead
from woundbook.core.words import label


class Button(NamedTuple):
    do: str
    acts_at_once: bool
    """It needs no form."""


def buttons(table: Table, offers: Iterable[str], role: str) -> tuple[Button, ...]:
    """Those of the offers that this role may take, under the table's house rules."""
    kinds = [table.ruleset.action_types[do] for do in offers]
    return tuple(
        Button(kind.do, _needs_no_form(kind))
        for kind in kinds
        if (role == "gm" or (role == "player" and kind.player)) and kind.is_offered(table.options)
    )


def is_strike(kind: type[Action]) -> bool:
    """Whether its `who` is struck, which a page must then make plain."""
    return kind.do in ("attack", "hit", "wound")


def harm_field(ruleset: AnyRuleset) -> Field | None:
    """The number that the game's first action needs to harm someone, if one number is enough."""
    kind = ruleset.actions[0]
    fields = {field.name: field for field in fields_of(kind)}
    required = [name for name, field in fields.items() if field.required and name != "who"]
    if "who" not in fields or len(required) > 1:
        return None
    likeliest = (fields[name] for name in required or (*kind.short, *kind.common, *fields))
    return next((field for field in likeliest if field.kind == "number"), None)


def harm_label(ruleset: AnyRuleset) -> str:
    """What to call the box for that number: `Damage` or `Wound`. Empty if there can be no box."""
    field = harm_field(ruleset)
    if field and field.name != "damage":  # a bare `Level` would read as setting it
        return label(ruleset.actions[0].do)
    return field.title if field else ""


def for_the_table(ruleset: AnyRuleset) -> list[str]:
    """The actions that need name nobody."""
    whose = {do: kind.model_fields.get("who") for do, kind in ruleset.action_types.items()}
    return [do for do, field in whose.items() if not (field and field.is_required())]


def for_character(table: Table, who: Who) -> list[str]:
    """The actions that name a character, less those that this one cannot take just now."""
    kinds = table.ruleset.action_types.values() if who in table.characters else ()
    return [kind.do for kind in kinds if "who" in kind.model_fields and _can_take(table, who, kind)]


def _can_take(table: Table, who: Who, kind: type[Action]) -> bool:
    if issubclass(kind, Override) or is_dead(table.states[who]):
        return issubclass(kind, Override)
    try:
        action = kind.parse({"who": table.characters[who].name})
        Referee(table, action, Random(0)).run()
    except (Refused, InvalidInput) as error:
        # What is only incomplete may yet be filled in.
        return isinstance(error, InvalidInput) and not _needs_no_form(kind)
    return not (_needs_no_form(kind) and action.pointless(table))


def _needs_no_form(kind: type[Action]) -> bool:
    return all(field.kind == "character" and field.name == "who" for field in fields_of(kind))
