"""Wording a fault in a game's hints, with an example that shows it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.table import TABLE, Table, Who


def fault(summary: str, table: Table, action: Action, *lines: str) -> AssertionError:
    return AssertionError(_with_names(table, [summary, *_setting(table, action), *lines]))


@contextmanager
def showing(table: Table, action: Action) -> Iterator[None]:
    """Any error from inside gets a note of what was being played."""
    try:
        yield
    except Exception as error:
        error.add_note(_with_names(table, _setting(table, action)))
        raise


def written(action: Action) -> str:
    return json.dumps(action.as_json(), ensure_ascii=False)


def contrasted(state: Any, other: Any) -> str:
    """The fields in which a state differs from another, with its own values."""
    values = zip(state._fields, state, other, strict=True)
    return ", ".join(f"{field}={mine!r}" for field, mine, theirs in values if mine != theirs)


def name_of(rule: Any) -> str:
    return str(getattr(rule, "__name__", rule))


def label(table: Table, who: Who) -> str:
    return "the table" if who == TABLE else table.characters[who].name


def _setting(table: Table, action: Action) -> list[str]:
    lines = [f"options: {json.dumps(table.options.given())}"]
    named = [*action.named(table, "who"), *action.named(table, "by")]
    for who in dict.fromkeys(named or table.characters):
        name, sheet = label(table, who), table.characters[who].sheet
        lines.append(f"{name}: {json.dumps(sheet.given())}")
        if harm := contrasted(table.states[who], table.ruleset.start(sheet, table.options)):
            lines.append(f"  now with {harm}")
    if table.states[TABLE]:
        lines.append(f"shared: {table.states[TABLE]}")
    return [*lines, f"action: {written(action)}"]


def _with_names(table: Table, lines: list[str]) -> str:
    text = "\n  ".join(lines)
    for who in table.states:
        text = text.replace(repr(who), label(table, who))
    return text
