"""A table's sheets as a roster that reads back unchanged."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Sheet
from woundbook.core.table import Table
from woundbook.core.words import fold, fold_name, unknown
from woundbook.importers.roster import delimited, documents, xlsx
from woundbook.importers.roster.columns import MARKS

_WRITERS: dict[str, Callable[[Table], bytes]] = {
    "csv": lambda table: delimited.write(_grid(table), ","),
    "tsv": lambda table: delimited.write(_grid(table), "\t"),
    "yaml": lambda table: documents.write_yaml(_document(table)),
    "json": lambda table: documents.write_json(_document(table)),
    "xlsx": lambda table: xlsx.write(_grid(table)),
}
ROSTER_FORMATS = tuple(_WRITERS)
_MOST_ENTRY_COLUMNS = 30


def write_roster(table: Table, format: str) -> bytes:
    """Every sheet, and its marks; for an empty table, a template. Raises InvalidInput."""
    if (writer := _WRITERS.get(fold(format))) is None:
        raise InvalidInput(unknown("roster format", format, ROSTER_FORMATS))
    return writer(table)


def _document(table: Table) -> dict[str, Any]:
    rows = [
        {"name": each.name, **each.sheet.given(), **{mark: getattr(each, mark) for mark in MARKS}}
        | ({"gear": list(each.gear)} if each.gear else {})
        for each in table.characters.values()
    ]
    template = dict.fromkeys(("name", *table.ruleset.sheet.model_fields, *MARKS))
    return {"ruleset": table.ruleset.id, "characters": rows or [template]}


def _grid(table: Table) -> list[Sequence[Any]]:
    cast = list(table.characters.values())
    given = [each.sheet.given() for each in cast]
    columns: dict[str, list[Any]] = {"name": [each.name for each in cast]}
    for field in fields_of(table.ruleset.sheet):
        values = [fields.get(field.name) for fields in given]
        if entries := _entries(field, values):
            short = field.name.removesuffix("s")
            for entry in entries:
                columns[f"{short}: {entry}"] = [(value or {}).get(entry) for value in values]
        else:
            pairs = zip(cast, given, strict=True)
            columns[field.name] = [_cell(each.sheet, fields, field.name) for each, fields in pairs]
    columns |= {mark: [getattr(each, mark) for each in cast] for mark in MARKS}
    if any(each.gear for each in cast):
        columns["gear"] = [_names(each.gear) for each in cast]
    return [list(columns), *zip(*columns.values(), strict=True)]


def _names(gear: Sequence[str]) -> str:
    is_plain = not any(re.search(r"[,;]|^[\[{]", name) for name in gear)
    return "; ".join(gear) if is_plain else json.dumps(gear, ensure_ascii=False)


def _entries(field: Field, values: Sequence[Any]) -> list[str]:
    """The names in a mapping of numbers, if they are few and distinct enough for a column each."""
    if field.kind != "mapping":
        return []
    pairs = [pair for value in values for pair in (value or {}).items()]
    names = list(dict.fromkeys(name for name, _ in pairs))
    fits = len({*map(fold_name, names)}) == len(names) <= _MOST_ENTRY_COLUMNS
    return names if fits and all(isinstance(number, int) for _, number in pairs) else []


def _cell(sheet: Sheet, given: dict[str, Any], field: str) -> Any:
    value = given.get(field)
    if not isinstance(value, dict | list):
        return value
    text = as_text(value)
    try:
        if sheet.parse({**given, field: text}).given() == given:
            return text
    except InvalidInput:
        pass
    # A name may hold the very signs that the short form is split at.
    return json.dumps(value, ensure_ascii=False)
