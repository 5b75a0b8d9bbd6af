"""Which actions a page offers, and to whom."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

from woundbook.campaign.allowed import why_not
from woundbook.campaign.sight import Sight
from woundbook.core.actions import Action
from woundbook.core.fields import Field, fields_of
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Side, Table, Who, is_dead
from woundbook.core.words import label


class Button(NamedTuple):
    do: str
    acts_at_once: bool
    """It needs no form."""
    strike: str
    """If someone is struck, words that make plain who, for a character's button."""


def buttons(sight: Sight, offers: Iterable[str], name: str | None = None) -> tuple[Button, ...]:
    """Those of the offers that this seat may play now, on the character with this name if any."""
    kinds = [sight.ruleset.action_types[do] for do in offers]
    return tuple(
        Button(kind.do, _needs_no_form(kind), _strike_in_words(sight, kind) if name else "")
        for kind in kinds
        if any(not why_not(sight, kind, fields) for fields in _ways_to_begin(sight, kind, name))
    )


def _strike_in_words(sight: Sight, kind: type[Action]) -> str:
    if not kind.strikes:
        return ""
    if kind.player == "by":
        return "Make an attack" if sight.own else "Be attacked"
    return f"Take a {label(kind.do).lower()}"


def living_characters(table: Table) -> list[Character]:
    return [each for who, each in table.characters.items() if not is_dead(table.states[who])]


def groups_of(sight: Sight) -> dict[Side, list[str]]:
    """The names on each side, for buttons that tick them all."""
    groups: dict[Side, list[str]] = {side: [] for side in get_args(Side)}
    for each in sight.named.characters.values():
        groups[each.side].append(each.name)
    return groups


def _ways_to_begin(sight: Sight, kind: type[Action], name: str | None) -> Iterator[dict[str, Any]]:
    """What a button settles, with each character who might do it where that is left open."""
    if kind.player == "by" and sight.own_name:
        yield {"by": sight.own_name}
        return
    known = {"who": name} if "who" in kind.model_fields else {}
    if "by" in kind.model_fields and kind.model_fields["by"].is_required() and not sight.own:
        yield from ({**known, "by": each} for each in sight.named.names())
    else:
        yield known


def attack_action(ruleset: AnyRuleset) -> str:
    """The action by which one character strikes another. Empty if the game has none."""
    return next((kind.do for kind in ruleset.actions if kind.strikes and kind.player == "by"), "")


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


def for_the_table(sight: Sight) -> list[str]:
    """The actions that need name nobody. `buttons` says which can be played."""
    whose = {do: kind.model_fields.get("who") for do, kind in sight.ruleset.action_types.items()}
    return [do for do, field in whose.items() if not (field and field.is_required())]


def for_character(sight: Sight, who: Who) -> list[str]:
    """The actions that name a character, if this seat sees their numbers."""
    kinds = sight.ruleset.action_types.values() if sight.knows(who) else ()
    return [kind.do for kind in kinds if "who" in kind.model_fields]


def _needs_no_form(kind: type[Action]) -> bool:
    return all(field.kind == "character" and field.name == "who" for field in fields_of(kind))
