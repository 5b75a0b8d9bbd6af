"""A table as stored. Each character has two slots, `sheet` and `state`, and so has the table.
The table has a third, `fight`, while one is in progress.

An entry stores only the slots that it changed. Reading them checks shapes and runs no rule, so
correcting a rule cannot alter what has already happened.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from woundbook.core import stored
from woundbook.core.fight import Fight
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import TABLE, Character, Table, Who


class Slot(NamedTuple):
    who: int
    part: str
    version: int
    """The ruleset's `state_version` when it was written."""
    value: str | None
    """JSON, or None for what is gone, such as a character who has left."""


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def changed_slots(before: Table | None, after: Table) -> Iterator[Slot]:
    version = after.ruleset.state_version
    characters, states = (before.characters, before.states) if before else ({}, {})
    if not before or before.options != after.options:
        # Every option is written, so that a new default cannot change a table's house rules.
        yield Slot(0, "sheet", version, dumps(after.options.model_dump(mode="json")))
    if after.fight != (before and before.fight):
        yield Slot(0, "fight", version, after.fight and dumps(stored.to_json(after.fight)))
    for who, character in after.characters.items():
        if characters.get(who) != character:
            value = {**character._asdict(), "sheet": character.sheet.given()}
            yield Slot(who.number, "sheet", version, dumps(value))
    for who, state in after.states.items():
        if states.get(who) != state:
            yield Slot(who.number, "state", version, dumps(stored.to_json(state)))
    for who in characters.keys() - after.characters.keys():
        yield from (Slot(who.number, part, version, None) for part in ("sheet", "state"))


def read_slot(ruleset: AnyRuleset, slot: Slot) -> Any:
    """The options, shared state, fight, character or state that a slot holds."""
    data = json.loads(slot.value or "")
    if slot.who == 0 and slot.part == "sheet":
        return ruleset.options.parse(_upgraded(ruleset, slot, "options", data))
    if slot.who == 0 and slot.part == "fight":
        fight = Fight(**data)
        return fight._replace(turn=fight.turn and Who(fight.turn), acted=(*map(Who, fight.acted),))
    if slot.who == 0:
        return stored.from_json(type(ruleset.shared), _upgraded(ruleset, slot, "table", data))
    if slot.part == "state":
        return stored.from_json(ruleset.state, _upgraded(ruleset, slot, "state", data))
    sheet = ruleset.sheet.parse(_upgraded(ruleset, slot, "sheet", data["sheet"]))
    return stored.from_json(Character, {**data, "sheet": sheet})


def _upgraded(ruleset: AnyRuleset, slot: Slot, kind: str, data: Any) -> Any:
    for version in range(slot.version, ruleset.state_version):
        data = ruleset.upgrade(version, kind, data)
    return data


def read_table(ruleset: AnyRuleset, slots: Iterable[Slot]) -> Table:
    parts: dict[str, dict[Who, Any]] = {"sheet": {}, "state": {}, "fight": {}}
    for slot in slots:
        parts[slot.part][Who.numbered(slot.who)] = read_slot(ruleset, slot)
    if parts["sheet"].keys() != parts["state"].keys():
        raise ValueError("a character lacks a sheet or a state")
    options = parts["sheet"].pop(TABLE)
    table = Table.empty(ruleset, options).seating(parts["sheet"], parts["state"])
    return replace(table, fight=parts["fight"].get(TABLE))
