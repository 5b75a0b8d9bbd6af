"""Finding the header and the characters among the rows of a spreadsheet or delimited text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_COLUMNS, check_count
from woundbook.core.importing.node import whole_number
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import count, quote
from woundbook.importers.draft import Draft
from woundbook.importers.roster.cells import is_blank
from woundbook.importers.roster.columns import Header, letters, meaning_of, read_header
from woundbook.importers.roster.rows import Row, has_someone, name_in, read_rows

HEADER_WITHIN = 50
NO_HEADER = "a roster needs a row of headers, of which one is Name"
_RULE = re.compile(r"[\s:=-]*")
_TOTALS = ("total", "totals", "sum", "average", "grand total")

Lines = Iterable[tuple[int, Sequence[Any]]]
"""The rows that are not empty, each with its number. They are gone through twice."""


def numbered(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[int, Sequence[Any]]]:
    return ((n, row) for n, row in enumerate(rows, 1) if not all(map(is_blank, row)))


def header_score(ruleset: AnyRuleset, cells: Sequence[Any]) -> int:
    """0 unless the row has a Name; then 1, or 2 with other cells, plus one for each it knows."""
    texts = [each for each in cells[:MOST_COLUMNS] if isinstance(each, str) and each.strip()]
    parts = [meaning_of(ruleset, text).part for text in texts]
    if "name" not in parts:
        return 0
    return min(len(parts), 2) + sum(part not in ("name", "unknown") for part in parts)


def header_among(ruleset: AnyRuleset, top: Sequence[tuple[int, Sequence[Any]]]) -> int | None:
    """Which of these is the header: the first with a Name and a known column, or the likeliest."""
    scores = [min(header_score(ruleset, cells), 3) for _, cells in top]
    return scores.index(max(scores)) if any(scores) else None


def is_about_characters(ruleset: AnyRuleset, top: Sequence[tuple[int, Sequence[Any]]]) -> bool:
    """Whether a grid that has a header lists characters, and not weapons or places with a Name."""
    titles = (str(cell) for cell in top[header_among(ruleset, top) or 0][1] if not is_blank(cell))
    parts = Counter(meaning_of(ruleset, title).part for title in titles)
    if parts["sheet"] + parts["either"] > max(parts["unknown"], 1):
        return True
    try:
        return any(
            each.sheet and not each.why_left_out for each in read_grids(ruleset, [("", top)])
        )
    except InvalidInput:
        return False


def read_grids(ruleset: AnyRuleset, grids: Sequence[tuple[str, Lines]]) -> list[Draft]:
    """Each grid comes with the words that start its rows' places, such as its sheet's title."""

    def rows(skipped: list[str]) -> Iterator[Row]:
        for sheet, lines in grids:
            yield from _grid_rows(ruleset, lines, sheet, skipped)

    # Counting keeps nothing and checks no row, so too many are refused quickly.
    characters = islice(filter(has_someone, rows([])), limits.CHARACTERS + 1)
    check_count(sum(1 for _ in characters), "characters", limits.CHARACTERS)
    skipped: list[str] = []
    drafts = read_rows(ruleset, rows(skipped))
    notes = [line[0].upper() + line[1:] for line in skipped[:HEADER_WITHIN]]
    return [draft.with_not_applied(*notes) for draft in drafts]


def _grid_rows(ruleset: AnyRuleset, lines: Lines, sheet: str, skipped: list[str]) -> Iterator[Row]:
    rest = iter(lines)
    top = list(islice(rest, HEADER_WITHIN))
    start = header_among(ruleset, top)
    if start is None:
        raise InvalidInput(NO_HEADER)
    # A title is nothing to report, but a row of numbers may be someone who was sorted upwards.
    skipped += [
        f"{sheet}row {number} is above the header"
        for number, cells in top[:start]
        if sum(whole_number(cell) is not None for cell in cells) > 1
    ]
    return _rows(ruleset, chain(top[start:], rest), sheet, skipped)


def _rows(ruleset: AnyRuleset, lines: Lines, sheet: str, skipped: list[str]) -> Iterator[Row]:
    header = None
    for number, cells in lines:
        place = f"{sheet}row {number}"
        if header is None or _is_another_header(ruleset, cells):
            titles = ["" if is_blank(cell) else str(cell) for cell in cells]
            with within(place):
                header = read_header(ruleset, titles, lettered=True)
        elif _is_a_sum(header, cells):
            skipped.append(f"{place} is taken for a row of totals")
        elif not is_decoration(cells):
            yield _row(place, header, cells)


def _is_another_header(ruleset: AnyRuleset, cells: Sequence[Any]) -> bool:
    """Pages repeat their header, and a second table may follow the first."""
    return all(whole_number(cell) is None for cell in cells) and header_score(ruleset, cells) > 2


def _is_a_sum(header: Header, cells: Sequence[Any]) -> bool:
    # A roster that Woundbook wrote has marks on every row, so anyone in it may be called Total.
    return name_in(header, cells).casefold().rstrip(":") in _TOTALS and not any(
        column.part == "mark" and not is_blank(cell)
        for column, cell in zip(header.columns, cells, strict=False)
    )


def is_decoration(cells: Sequence[Any]) -> bool:
    """A comment, or a rule drawn under the header."""
    texts = (str(cell).strip() for cell in cells if not is_blank(cell))
    first = next(texts)
    if first.startswith("# "):
        return next(texts, None) is None
    return all(map(_RULE.fullmatch, chain([first], texts)))


def past_the_header(cells: Sequence[Any], width: int) -> tuple[int, str]:
    """The first column with a cell and no header, and the problem, which is empty if there is none.

    A stray separator moves every later cell along, and that shows only at the row's end.
    """
    for number, cell in enumerate(cells[width:], width):
        if not is_blank(cell):
            advice = "put quotes around a cell that holds the separator"
            return number, f"{quote(cell)} is past the last header; {advice}"
    return 0, ""


def _row(place: str, header: Header, cells: Sequence[Any]) -> Row:
    number, problem = past_the_header(cells, len(header.columns))
    if problem:
        return Row(f"{place}, column {letters(number)}", header, cells, problem=problem)
    if short := sum(column.part != "unknown" for column in header.columns[len(cells) :]):
        remark = f"The row ends {count(short, 'column')} early; the rest is read as blank"
        return Row(place, header, cells, (remark,))
    return Row(place, header, cells)
