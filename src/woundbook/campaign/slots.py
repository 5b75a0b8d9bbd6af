"""A table as stored. Each character has two slots, `sheet` and `state`, and so has the table.
The table has a third, `fight`, while one is in progress.

An entry stores only the slots that it changed. Reading them checks shapes and runs no rule, so
correcting a rule cannot alter what has already happened.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple

from pydantic_core import to_json

from woundbook.core import stored
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import TABLE, Character, Fight, Table, Who, usual_side

_CHARACTER_PARTS = ("sheet", "state")
_TABLE_PARTS = (*_CHARACTER_PARTS, "fight")


class Slot(NamedTuple):
    who: int
    part: str
    version: int
    """The ruleset's `state_version` when it was written."""
    value: str | None
    """JSON, or None for what is gone, such as a character who has left."""


def dumps(value: object) -> str:
    return to_json(value).decode()


def changed_slots(before: Table | None, after: Table) -> Iterator[Slot]:
    version = after.ruleset.state_version
    characters, states = (before.characters, before.states) if before else ({}, {})
    if not before or (before.options is not after.options and before.options != after.options):
        # Every option is written, so that a new default cannot change a table's house rules.
        yield Slot(0, "sheet", version, dumps(after.options.model_dump(mode="json")))
    if after.fight != (before and before.fight):
        yield Slot(0, "fight", version, after.fight and dumps(stored.to_json(after.fight)))
    if characters is not after.characters:
        for who, character in after.characters.items():
            if characters.get(who) != character:
                value = {**character._asdict(), "sheet": character.sheet.given()}
                yield Slot(who.number, "sheet", version, dumps(value))
        for who in characters.keys() - after.characters.keys():
            yield from (Slot(who.number, part, version, None) for part in _CHARACTER_PARTS)
    # Compared by identity first, without a Python loop, as most of a large cast is untouched.
    touched = map(is_not, after.states.values(), map(states.get, after.states))
    for who in compress(after.states, touched):
        if (state := after.states[who]) != states.get(who):
            yield Slot(who.number, "state", version, dumps(stored.to_json(state)))


def read_slot(ruleset: AnyRuleset, slot: Slot) -> Any:
    """The options, shared state, fight, character or state that a slot holds."""
    data = json.loads(slot.value or "")
    if slot.version < 1 or slot.part not in (_CHARACTER_PARTS if slot.who else _TABLE_PARTS):
        raise ValueError("not a slot of the table")
    if slot.who == 0 and slot.part == "sheet":
        return ruleset.options.parse(upgraded(ruleset, slot, "options", data))
    if slot.who == 0 and slot.part == "fight":
        return stored.from_json(Fight, data)
    if slot.who == 0:
        return stored.from_json(type(ruleset.shared), upgraded(ruleset, slot, "table", data))
    if slot.part == "state":
        return stored.from_json(ruleset.state, upgraded(ruleset, slot, "state", data))
    sheet = ruleset.sheet.parse(upgraded(ruleset, slot, "sheet", data["sheet"]))
    side = usual_side(ruleset, sheet, data["npc"])  # formats 1 and 2 stored none
    return stored.from_json(Character, {"side": side, **data, "sheet": sheet})


def upgraded(ruleset: AnyRuleset, slot: Slot, kind: str, data: Any) -> Any:
    """Stored data, in the shape of the ruleset's present version."""
    for version in range(slot.version, ruleset.state_version):
        data = ruleset.upgrade(version, kind, data)
    return data


def read_table(ruleset: AnyRuleset, values: Iterable[tuple[Slot, Any]]) -> Table:
    """The table, from its current slots and what `read_slot` gives for each."""
    parts: dict[str, dict[Who, Any]] = {part: {} for part in _TABLE_PARTS}
    for slot, value in values:
        parts[slot.part][Who.numbered(slot.who)] = value
    if parts["sheet"].keys() != parts["state"].keys():
        raise ValueError("a character lacks a sheet or a state")
    options = parts["sheet"].pop(TABLE)
    table = Table.empty(ruleset, options).seating(parts["sheet"], parts["state"])
    return replace(table, fight=parts["fight"].get(TABLE))


def check_state(ruleset: AnyRuleset, sheet: Any, state: Any, shared: Any) -> None:
    """A state can have the right shape and an impossible number. Showing it then raises."""
    ruleset.status(sheet, state)
    ruleset.view(sheet, state, shared)


def check_new_states(table: Table, checked: Table | None) -> None:
    """Check each distinct state that a table already `checked` does not have."""
    seen = set(checked.states.values()) if checked else set()
    for who, character in table.characters.items():
        if (state := table.states[who]) not in seen:
            seen.add(state)
            check_state(table.ruleset, character.sheet, state, table.states[TABLE])
