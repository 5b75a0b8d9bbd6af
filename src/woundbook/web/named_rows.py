"""A sheet's mappings of names to lines, such as weapons, which a form edits a row each."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model, Sheet


class Row(NamedTuple):
    name: str
    line: str
    more: tuple[str, ...] = ()
    """The values of its layout's `more`."""


class Layout(NamedTuple):
    """The boxes of a row, after its name."""

    part: str = ""
    """The field of an entry that is its line. Empty where the line is the whole entry."""
    more: tuple[Field, ...] = ()

    def rows(self, entries: Mapping[str, Any]) -> tuple[Row, ...]:
        return tuple(self._row(name, entry) for name, entry in entries.items())

    def _row(self, name: str, entry: Any) -> Row:
        if not self.part:  # it shows as JSON whatever no line can say
            line = entry if isinstance(entry, str) else json.dumps(entry, ensure_ascii=False)
            return Row(name, line)
        parts = {self.part: entry} if isinstance(entry, str) else entry
        more = tuple(as_text(parts.get(field.name) or None) for field in self.more)
        return Row(name, parts.get(self.part) or "", more)

    def entries(self, rows: Iterable[Row]) -> str | dict[str, Any]:
        """The field's value. Whatever is wrong with it is left for the field's reader to say."""
        rows = [row for row in rows if row.name or row.line or any(row.more)]
        if self.part:
            return self._models(rows)
        if all(row.name and row.line for row in rows) and len({r.name for r in rows}) == len(rows):
            return {row.name: _decoded(row.line) for row in rows}
        # The reader also takes a whole entry that was typed in one box.
        return "; ".join(": ".join(filter(None, (row.name, row.line))) for row in rows)

    def _models(self, rows: Iterable[Row]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        names = (self.part, *(field.name for field in self.more))
        for name, line, more in rows:
            parts = zip(names, (line, *more), strict=False)
            # The space keeps a repeated name, for the reader to refuse.
            entries[name + " " * (name in entries)] = {key: text for key, text in parts if text}
        return entries


@lru_cache(maxsize=64)
def layouts(model: type[Model]) -> Mapping[str, Layout]:
    """By name, for each field that is edited a row each."""
    found = {}
    for field in fields_of(model) if issubclass(model, Sheet) else ():
        entry = _entry_type(model, field) if field.kind == "mapping" else None
        editor = model.line_editors.get(field.name)
        if entry and editor and editor.part:
            more = tuple(each for each in fields_of(entry) if each.name != editor.part)
            found[field.name] = Layout(editor.part, more)
        elif isinstance(entry, type) and issubclass(entry, str | Model):
            found[field.name] = Layout()
    return found


def card_lines(sheet: Sheet) -> tuple[Row, ...]:
    """What a card lists of a sheet. Entries of several parts are among its view's features."""
    values, listed = sheet.given(), layouts(type(sheet)).items()
    plain = ((name, layout) for name, layout in listed if not layout.part)
    return tuple(row for name, layout in plain for row in layout.rows(values.get(name) or {}))


def _entry_type(model: type[Model], field: Field) -> Any:
    entry = get_args(model.model_fields[field.name].annotation)[-1]
    return get_args(entry)[0] if get_origin(entry) is Annotated else entry


def _decoded(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line) if line.startswith("{") else line
    return line
