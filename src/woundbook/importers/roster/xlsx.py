"""Rosters and lists of gear in an Excel workbook. Every visible sheet that has a header is read."""

import io
import zlib
from collections.abc import Sequence
from typing import Any

from woundbook.core.errors import InvalidInput
from woundbook.core.fields import as_text
from woundbook.core.importing.node import Unreadable, line_listing, printable_name
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers import item_lists
from woundbook.importers.draft import AnyDraft
from woundbook.importers.roster.grid import (
    HEADER_WITHIN,
    NO_HEADER,
    header_among,
    is_about_characters,
    numbered,
    read_grids,
)

_LONGEST_CELL = 32_767
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file; save it as xlsx or CSV",
    "xl/workbook.bin": "a binary workbook; save it as xlsx or CSV",
    "word/document.xml": "a Word document; copy its table and paste that",
}


def read(ruleset: AnyRuleset, data: bytes) -> list[AnyDraft]:
    sheets = _load(data)
    grids = {title: list(numbered(rows)) for title, _, rows in sheets}
    places = {title: f"sheet {title}, " if len(sheets) > 1 else "" for title in grids}
    tops = {title: grids[title][:HEADER_WITHIN] for title, visible, _ in sheets if visible}
    lists = {
        title: items
        for title in tops
        if (items := item_lists.read_grid(ruleset, grids[title], places[title])) is not None
    }
    headed = [
        title
        for title, top in tops.items()
        if title not in lists and header_among(ruleset, top) is not None
    ]
    if not (headed or lists):
        raise InvalidInput(f"has no visible sheet with a roster on it: {NO_HEADER}")
    rosters = [each for each in headed if is_about_characters(ruleset, tops[each])]
    rosters = rosters if rosters or lists else headed
    drafts = read_grids(ruleset, [(places[each], grids[each]) for each in rosters])
    skipped = (title for title, lines in grids.items() if lines and title not in [*rosters, *lists])
    notes = line_listing("Sheets that are hidden or list no characters or gear", skipped)
    return [
        *(draft.with_not_applied(*notes) for draft in drafts),
        *(
            each._replace(passed_over=(*each.passed_over, *notes))
            for items in lists.values()
            for each in items
        ),
    ]


def _load(data: bytes) -> list[tuple[str, bool, list[list[Any]]]]:
    """Each sheet's title, whether it is visible, and its rows."""
    # These are slow to import.
    from xml.parsers.expat import ExpatError  # noqa: PLC0415
    from zipfile import BadZipFile, ZipFile  # noqa: PLC0415

    import python_calamine as calamine  # noqa: PLC0415

    from woundbook.importers.roster.xlsx_checks import check_workbook  # noqa: PLC0415

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _refuse_other_archives(archive.namelist())
            faults = check_workbook(archive)
        sheets = []
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                    cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    rows = _rows(cells.to_python(skip_empty_area=False), faults[sheet.name])
                    visible = sheet.visible == calamine.SheetVisibleEnum.Visible
                    sheets.append((printable_name(sheet.name), visible, rows))
    except (
        calamine.CalamineError, BadZipFile, ExpatError, zlib.error,
        EOFError, LookupError, OSError, RuntimeError, ValueError,
    ):  # fmt: skip
        raise InvalidInput("is a damaged workbook; save it again, as xlsx or CSV") from None
    return sheets


def _refuse_other_archives(names: list[str]) -> None:
    if "xl/workbook.xml" in map(str.lower, names):
        return
    for ending, what in _OTHER_ARCHIVES.items():
        if any(name.endswith(ending) for name in names):
            raise InvalidInput(f"is {what}")
    raise InvalidInput("is a zip within a zip, or some other document; unpack it first")


def _rows(grid: list[list[Any]], faults: dict[tuple[int, int], str]) -> list[list[Any]]:
    rows = [list(map(_cell, row)) for row in grid]
    width = max([len(rows[0]) if rows else 0, *(column + 1 for _, column in faults)])
    rows += [[] for _ in range(len(rows), max((row + 1 for row, _ in faults), default=0))]
    for row in rows:
        row.extend([""] * (width - len(row)))
    for (number, column), why in faults.items():
        rows[number][column] = Unreadable(why)
    return rows


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, str | int):
        return str(value)
    return Unreadable("holds a date or a time; format the cell as text and type it again")


def write(rows: Sequence[Sequence[Any]]) -> bytes:
    """Raises InvalidInput if a cell is too long for a workbook."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]  # noqa: PLC0415 - slow

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Roster")
        # The text format keeps a name such as `=Vex` from becoming a formula when it is edited.
        heading, plain = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                text, style = as_text(value), plain if number else heading
                if len(text) > _LONGEST_CELL:
                    raise InvalidInput(
                        f"{row[0]}: {rows[0][column]}: is too long for xlsx; use CSV"
                    )
                if isinstance(value, int | float) and not isinstance(value, bool):
                    sheet.write_number(number, column, value)
                elif text.startswith("<r>"):
                    # XlsxWriter would take this for its own markup, unless it comes in pieces.
                    sheet.write_rich_string(number, column, text[0], text[1], text[2:], style)
                elif text:
                    sheet.write_string(number, column, text, style)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return out.getvalue()
