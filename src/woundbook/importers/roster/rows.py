"""Rows under their headers, as drafts."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from woundbook.campaign.arrivals import Newcomer
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.node import Unreadable, printable_name
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side
from woundbook.core.values import Listed, Name, from_json
from woundbook.core.words import fold_name, label
from woundbook.importers.draft import Draft, check_draft
from woundbook.importers.game_formats import roster_words
from woundbook.importers.roster.cells import is_blank, value_of
from woundbook.importers.roster.columns import Column, Header


class Row(NamedTuple):
    place: str
    header: Header
    cells: Sequence[Any]
    remarks: tuple[str, ...] = ()
    problem: str = ""


def _names(value: Any) -> Any:
    """Parted by semicolons or line breaks or, if there are none, by commas outside brackets."""
    if not isinstance(value := from_json(value), str):
        return value
    separator = "[;\n]" if re.search("[;\n]", value) else r",(?![^(]{0,100}\))"
    return [name for name in re.split(separator, value) if name.strip()]


class _Marks(Model):
    npc: bool | None = None
    hidden: bool | None = None
    side: Annotated[Side, Listed] | None = None
    gear: Annotated[Sequence[Name], BeforeValidator(_names)] = ()
    source: Name | None = None


def read_rows(ruleset: AnyRuleset, rows: Iterable[Row]) -> list[Draft]:
    """A bad row gives a draft whose `problem` names the row and the column."""
    drafts, ambiguous = [], []
    for row in filter(has_someone, rows):
        try:
            draft = _read_row(ruleset, row)
            ambiguous += [(draft, each) for each in row.header.columns if each.part == "either"]
        except InvalidInput as error:
            draft = Draft.unreadable(name_in(row.header, row.cells), row.place, error.message)
        drafts.append(draft)
    _check_ambiguous_columns(ruleset, ambiguous)
    return drafts


def name_in(header: Header, cells: Sequence[Any]) -> str:
    pairs = zip(header.columns, cells, strict=False)
    names = (cell for column, cell in pairs if column.part == "name")
    return next((printable_name(name) for name in names if isinstance(name, str | int)), "")


def has_someone(row: Row) -> bool:
    # A spreadsheet fills its empty rows with unticked boxes.
    return bool(row.problem) or any(
        column.part == "name" or str(cell).casefold() not in ("false", "no")
        for column, cell in zip(row.header.columns, row.cells, strict=False)
        if column.part != "unknown" and not is_blank(cell)
    )


def _read_row(ruleset: AnyRuleset, row: Row) -> Draft:
    if row.problem:
        raise InvalidInput(f"{row.place}: {row.problem}")
    filled = [
        (column, cell)
        for column, cell in zip(row.header.columns, row.cells, strict=False)
        if not is_blank(cell)
    ]
    parts: dict[str, dict[str, Any]] = {"name": {}, "mark": {}, "sheet": {}, "status": {}}
    remarks, not_applied, covers = [*row.remarks], [], row.header.covers
    for column, cell in filled:
        if column.part == "unknown":
            guess = f"; did you mean {column.field}?" if column.field else ""
            not_applied.append(f"Unknown {column.title}{guess}")
            continue
        with within(f"{row.place}, {column.title}"):
            _put(ruleset, parts, column, cell)
        if column.part == "either":
            remarks.append(f"{label(column.field)} is read as the maximum")
            covers |= {f"max_{column.field}"}
        elif column.part == "status" and parts["status"].get(column.field) not in (None, 0, "0"):
            remarks.append(f"{label(column.field)} is read as damage taken, not as what is left")
    try:
        marks = _Marks.parse(parts["mark"])
        newcomer = Newcomer(
            parts["name"].get("name", ""),
            _with_words_read(ruleset, parts["sheet"]),
            marks.hidden or marks.npc,
            marks.hidden,
            {field: value for field, value in parts["status"].items() if value not in (0, "0")},
            marks.side,
            marks.gear,
            marks.source or "",
        )
        draft = Draft(newcomer, row.place, tuple(remarks), tuple(not_applied), covers=covers)
        return check_draft(ruleset, draft)
    except InvalidInput as error:
        at_fault = _column_at_fault(
            [*(column for column, _ in filled), *row.header.columns], error.message
        )
        raise InvalidInput(f"{row.place}{at_fault}: {error.message}") from None


def _with_words_read(ruleset: AnyRuleset, sheet: dict[str, Any]) -> dict[str, Any]:
    """The sheet with what words such as `Troop` stand for. Another column's own value wins."""
    own, implied = dict(sheet), dict[str, Any]()
    for field, words in roster_words(ruleset).items():
        if meaning := words.get(fold_name(str(own.get(field)))):
            del own[field]
            implied |= meaning
    return implied | own


def _put(ruleset: AnyRuleset, parts: dict[str, dict[str, Any]], column: Column, cell: Any) -> None:
    _, part, field, entry = column
    if isinstance(cell, Unreadable):
        raise InvalidInput(cell.why)
    if part == "name":
        parts[part][field] = cell
        return
    if part == "either":
        part, field = "sheet", f"max_{field}"
    model: type[Model] = ruleset.sheet
    if part != "sheet":
        model = _Marks if part == "mark" else ruleset.action_type("set")
    if (value := value_of(model, field, cell, bool(entry))) is None:
        return
    earlier = parts[part].get(field)
    if earlier is not None and not (entry and isinstance(earlier, dict)):
        raise InvalidInput(f"{field} is given in another column too")
    parts[part][field] = {**(earlier or {}), entry: value} if entry else value


def _column_at_fault(columns: Sequence[Column], message: str) -> str:
    """The column that a sheet's complaint is about, which starts with the field and the entry."""
    about = [
        column
        for column in columns
        if column.part != "unknown"
        and message.startswith(f"{'max_' if column.part == 'either' else ''}{column.field}:")
    ]
    exact = [each for each in about if message.startswith(f"{each.field}: {each.entry}:")]
    return next((f", {column.title}" for column in (*exact, *about)), "")


def _check_ambiguous_columns(
    ruleset: AnyRuleset, ambiguous: Sequence[tuple[Draft, Column]]
) -> None:
    """A header such as `Wounds` is the maximum if some row shows that it must be, and none is 0."""
    uses: dict[Column, list[Draft]] = {}
    for draft, column in ambiguous:
        if f"max_{column.field}" in draft.sheet:
            uses.setdefault(column, []).append(draft)
    for column, drafts in uses.items():
        maximum = f"max_{column.field}"
        unsure = [each for each in drafts if not _must_have(ruleset, each, maximum)]
        if len(unsure) < len(drafts):
            unsure = [each for each in unsure if each.sheet[maximum] == 0]
        if unsure:
            raise InvalidInput(
                f"{unsure[0].place}, {column.title}: could be the maximum or the damage taken; "
                f"name the column Max {label(column.field)} or {label(column.field)} taken"
            )


def _must_have(ruleset: AnyRuleset, draft: Draft, maximum: str) -> bool:
    """Whether the sheet needs that field, or is an enemy's, which is listed unhurt."""
    if draft.missing:
        return False
    without = {field: value for field, value in draft.sheet.items() if field != maximum}
    return ruleset.is_enemy(ruleset.sheet.parse(draft.sheet)) or bool(
        check_draft(ruleset, draft.changed(sheet=without)).missing
    )
