"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import as_text
from woundbook.core.importing.limits import MOST_CELLS, check_count
from woundbook.importers.roster.grid import HEADER_WITHIN, Lines, numbered

_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_TOP = 100_000
# A spreadsheet runs a cell that starts so as a formula, unless an apostrophe comes first.
# Apostrophes already there get one more, so that reading takes off exactly what writing put on.
_FORMULA = re.compile(r"'*[=+\-@]")


HeaderScore = Callable[[Sequence[Any]], int]


def rows_of(header_score: HeaderScore, text: str, least: int) -> Lines | None:
    """The rows, by the separator that gives the best header, if that scores `least` or more."""
    scores = {each: _score(header_score, text[:_TOP], each) for each in _SEPARATORS}
    separator = max(scores, key=scores.__getitem__)
    if scores[separator] < least:
        return None
    breaks = max(text.count("\n"), text.count("\r"))
    check_count(text.count(separator) + breaks, "cells", MOST_CELLS)
    return _Rows(text, separator)


@dataclass
class _Rows:
    """Split afresh for each pass, so that the cells are never all in memory."""

    text: str
    separator: str

    def __iter__(self) -> Iterator[tuple[int, Sequence[Any]]]:
        return numbered(_rows(self.text, self.separator))


def _score(header_score: HeaderScore, top: str, separator: str) -> int:
    best = 0
    with suppress(csv.Error):
        for _, cells in islice(numbered(_reader(top, separator, strict=False)), HEADER_WITHIN):
            best = max(best, header_score(cells))
    return best


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = map(_line, _LINE.finditer(text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _line(found: re.Match[str]) -> str:
    if found.end() - found.start() > limits.FILE_BYTES:
        raise InvalidInput(f"has a row that is over the limit of {limits.FILE_BYTES:,} letters")
    return found[0]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for cells in _reader(text, separator, strict=True):
            number += 1
            yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
    except csv.Error as error:
        quotes = 'its quotes do not pair up; write a name with quotes as """Lucky"" Jim"'
        problem = "a cell is too long" if "limit" in str(error) else quotes
        raise InvalidInput(f"row {number + 1}: {problem}") from None


def write(rows: Iterable[Sequence[Any]], separator: str) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(map(_cell, row) for row in rows)
    # Without the mark, Excel takes UTF-8 for a Windows encoding.
    return out.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> str:
    text = as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not isinstance(value, int | float) else text
