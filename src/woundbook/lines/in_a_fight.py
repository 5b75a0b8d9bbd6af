"""What a typed action may leave out in a fight: who acts, and with which weapon."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import as_text
from woundbook.core.table import Table
from woundbook.core.words import hyphenated, matching

T = TypeVar("T")


def name_in_turn(table: Table) -> str | None:
    """Whose turn it is, if there is a fight and they are at this table."""
    character = table.fight and table.fight.turn and table.characters.get(table.fight.turn)
    return character.name if character else None


def is_attack_in_a_fight(table: Table, kind: type[Action]) -> bool:
    if table.fight is None or "by" not in kind.model_fields:
        return False
    ways = from_open_sheets(table, table.ruleset.attacks)
    return any(attack.get("do") == kind.do for way in ways for attack in way.values())


def with_actor(table: Table, kind: type[Action], values: dict[str, Any]) -> dict[str, Any]:
    """The fields, with whoever has the turn as the actor, if one is needed and none was named.

    A field that is needed, and for which the actor's sheet offers just one value, gets that.
    """
    fields, turn = kind.model_fields, name_in_turn(table)
    actor = "by" if "by" in fields else None if kind.strikes else kind.player
    if not (turn and actor and fields[actor].is_required()) or kind.by_the_dead:
        return values
    values = {actor: turn, **values}
    with suppress(InvalidInput):  # the sheet is a secret
        sheet = table.characters[table.find(str(values[actor]))].sheet
        for field, offered in kind.suggestions(sheet).items():
            if len(offered) == 1 and fields[field].is_required():
                values.setdefault(field, offered[0])
    return values


def usual_attack(table: Table, values: dict[str, Any]) -> Action:
    """The attack. Unless told otherwise, it is by whoever has the turn, with their usual weapon.

    That is the first of theirs which offers the options typed, so a charge is made with a sword.
    """
    if by := values.get("by") or name_in_turn(table):
        if not values.get("by") and values.get("who") in (by, [by]):
            raise InvalidInput(f"it is the turn of {by}, who is the target; give --by")
        values = {**values, "by": by}
        attacks = table.attacks(table.find(by)).items()
        name, usual = max(
            attacks, key=lambda each: _suits(table, each[1], values), default=("", {})
        )
        names_another = any(field in values for field in usual if usual[field] == name)
        is_armed = names_another or _has_own_numbers(table, values)
        if usual.get("do") == values["do"] and not is_armed:
            # A game may refuse a weapon beside numbers that were typed to stand for one.
            with suppress(InvalidInput):
                return table.ruleset.read_action({**usual, **values})
    return table.ruleset.read_action(values)


def _suits(table: Table, attack: Mapping[str, Any], values: dict[str, Any]) -> int:
    """1 for each typed option that this attack offers, less 1 where it offers only other values."""
    typed = values.keys() - {*NAME_FIELDS, "do", "answers"}
    if not typed or typed & attack.keys():
        return 0
    form = table.ruleset.action_type(attack["do"]).form_for(table, {**attack, "by": values["by"]})
    score = 0
    for field in typed:
        offered = [as_text(each.value) for each in form.toggles if each.field == field]
        if offered:
            score += 1 if all(matching(v, offered) for v in str(values[field]).split(",")) else -1
    return score


def _has_own_numbers(table: Table, values: dict[str, Any]) -> bool:
    """Whether the line has all its own numbers, and so means what it would outside a fight."""
    with suppress(InvalidInput):
        action = table.ruleset.read_action(values)
        return bool(action.own_numbers(table)) and not action.pointless(table)
    return False


def option_words(table: Table, kind: type[Action], given: Mapping[str, Any]) -> dict[str, str]:
    """How to type each option that could be added to these fields, with what it does."""
    options = {}
    for toggle in kind.form_for(table, given).toggles:
        name, value = hyphenated(toggle.field), toggle.value
        if isinstance(value, tuple):
            options[f"{name} {value[0]}"] = toggle.hint
        elif not given.get(toggle.field):
            bare = name if value is True else value if isinstance(value, str) else None
            options[bare or f"{name} {value}"] = toggle.hint
    return options


def from_open_sheets(table: Table, read: Callable[[Any], T]) -> Iterator[T]:
    """`read(sheet)` for each sheet that is not a secret from whoever is typing."""
    for character in table.characters.values():
        with suppress(InvalidInput):
            yield read(character.sheet)
