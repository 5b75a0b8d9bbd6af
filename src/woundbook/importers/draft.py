"""A character or an item as read from a file: checked, but not yet in the campaign."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.edits import admit
from woundbook.campaign.gear import checked_gear, item_in_words
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.importing.formats import ImportedItem, PendingTerm
from woundbook.core.items import Item
from woundbook.core.model import Sheet, checked_field_names
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table, checked_name
from woundbook.core.words import label, listing
from woundbook.importers.abilities import ABILITIES, Reading, readings_in

_REQUIRED = re.compile(r"(\w+):? is required(?:, unless (\w+) is given)?")


class Draft(NamedTuple):
    newcomer: Newcomer
    place: str
    """The file, and the row or line."""
    remarks: tuple[str, ...] = ()
    """What was derived or assumed."""
    not_applied: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """The lines that were not understood."""
    missing: tuple[str, ...] = ()
    """Sheet fields without which the character is left out."""
    wanted: tuple[str, ...] = ()
    """Sheet fields that are worth asking for, but keep nobody out."""
    covers: frozenset[str] = frozenset()
    """The fields, or `field:entry`, that the file has a place for. An update keeps the others."""
    pending: tuple[PendingTerm, ...] = ()
    namesake: str = ""
    """Who at the table has its name, and would get this sheet in an update."""
    problem: str = ""
    """Why it is left out whatever is filled in: usually, that its entry cannot be read."""

    @classmethod
    def unreadable(cls, name: str, place: str, problem: str) -> "Draft":
        return cls(Newcomer(name or "Unnamed", {}), place, problem=problem)

    @property
    def name(self) -> str:
        return self.newcomer.name

    @property
    def sheet(self) -> Mapping[str, Any]:
        """Its fields, which may not yet be enough."""
        return cast("Mapping[str, Any]", self.newcomer.sheet)

    @property
    def source(self) -> str:
        """Its book or faction, which tells it from another of the same name."""
        return self.newcomer.source

    def changed(self, **fields: Any) -> "Draft":
        """The draft with these fields of its newcomer replaced."""
        return self._replace(newcomer=self.newcomer._replace(**fields))

    def with_remarks(self, *lines: str) -> "Draft":
        return self._replace(remarks=(*self.remarks, *lines))

    def with_not_applied(self, *lines: str) -> "Draft":
        return self._replace(not_applied=(*self.not_applied, *lines))

    @property
    def why_left_out(self) -> str:
        """Empty for one who comes in."""
        return self.problem or (f"needs {listing(self.missing)}" if self.missing else "")

    def filled(self, ruleset: AnyRuleset, values: Mapping[str, str]) -> "Draft":
        """The draft with typed answers. A blank is none. Raises InvalidInput, naming the field."""
        typed = checked_field_names(values, ruleset.sheet.model_fields)
        answers = {field: text.strip() for field, text in typed.items() if text.strip()}
        return with_fields(ruleset, self, answers)


class ItemDraft(NamedTuple):
    item: Item
    place: str
    remarks: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    """What its whole file had that was not read."""
    problem: str = ""
    """Why it is left out."""

    @classmethod
    def unreadable(cls, kind: str, name: str, place: str, problem: str) -> "ItemDraft":
        return cls(Item(kind, name or place, {}), place, problem=problem)

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def abilities(self) -> list[Reading]:
        return readings_in(self.item.gives)

    @property
    def numbers(self) -> str:
        """What it gives beside its abilities."""
        gives = {field: each for field, each in self.item.gives.items() if field != ABILITIES}
        return item_in_words(self.item._replace(gives=gives))

    def renamed(self, name: str) -> "ItemDraft":
        """Also renames the weapon or ability that it gives."""
        gives = {
            field: {name: value[self.name]} if _is_only(value, self.name) else value
            for field, value in self.item.gives.items()
        }
        return self._replace(item=self.item._replace(name=name, gives=gives))


AnyDraft = Draft | ItemDraft


def _is_only(value: Any, name: str) -> bool:
    return isinstance(value, Mapping) and value.keys() == {name}


def check_item(ruleset: AnyRuleset, found: ImportedItem, place: str) -> ItemDraft:
    """Raises InvalidInput unless a sheet could take what it gives."""
    checked = check_draft(ruleset, Draft(Newcomer(found.item.name, found.item.gives), place))
    item = found.item._replace(name=checked.name, gives=checked.sheet)
    return ItemDraft(item, place, tuple(found.remarks), tuple(found.not_applied))


def check_draft(ruleset: AnyRuleset, draft: Draft) -> Draft:
    """The draft with tidy values, and with `missing` worked out. Raises InvalidInput."""
    name, gear = checked_name(draft.name), checked_gear(draft.newcomer.gear)
    parsed = _parse_with_placeholders(ruleset, draft.sheet, by_totals=False)
    if parsed.gaps:
        # Ask for what the file left blank, rather than for what it has no place for.
        parsed = min(
            parsed,
            _parse_with_placeholders(ruleset, draft.sheet, by_totals=True),
            key=lambda each: (len(each.gaps.keys() - draft.covers), len(each.gaps)),
        )
    given = draft.sheet if parsed.sheet is None else parsed.sheet.given()
    sheet = {field: value for field, value in given.items() if field not in parsed.gaps}
    if status := draft.newcomer.status:
        ruleset.read_action({**status, "do": "set", "who": name})
    if status and not parsed.gaps:
        admit(Table.empty(ruleset, ruleset.options()), [Newcomer(name, sheet, status=status)])
    hints = [hint for hint in parsed.gaps.values() if hint and hint not in draft.remarks]
    draft = draft.changed(name=name, sheet=sheet, gear=gear).with_remarks(*hints)
    return draft._replace(missing=tuple(parsed.gaps))


def with_fields(ruleset: AnyRuleset, draft: Draft, values: Mapping[str, Any]) -> Draft:
    """The draft with more fields. A line that starts `Field:` goes once that field is settled."""
    after = check_draft(ruleset, draft.changed(sheet={**draft.sheet, **values}))
    sheet = dict(after.sheet)
    for field, total, times in draft.pending:
        if field in values and total in sheet and total not in values:
            sheet[total] += times * (sheet[field] - draft.sheet.get(field, 0))
    # A total that is given outright leaves no use for the field that it was waiting on.
    needless = {term.field for term in draft.pending if term.total in values}
    wanted = tuple(field for field in draft.wanted if field not in {*values, *needless})
    settled = {*draft.missing, *draft.wanted} - {*after.missing, *wanted}
    stale = tuple(f"{label(field)}:" for field in settled)
    after = after.changed(sheet=sheet)._replace(
        remarks=tuple(line for line in after.remarks if not line.startswith(stale)),
        not_applied=tuple(line for line in after.not_applied if not line.startswith(stale)),
        wanted=wanted,
        covers=draft.covers | {term.total for term in draft.pending if term.field in values},
        pending=tuple(term for term in draft.pending if term.total not in values),
    )
    return check_draft(ruleset, after)


def wrong_game(ruleset: AnyRuleset, what: str) -> InvalidInput:
    return InvalidInput(f"is {what}, but this table plays {ruleset.title}")


class _ParsedSheet(NamedTuple):
    sheet: Sheet | None
    """With a placeholder for each gap, or None if one could not be found."""
    gaps: dict[str, str]
    """Each field that is needed, and the sheet's own hint if it has one."""


def _parse_with_placeholders(
    ruleset: AnyRuleset, fields: Mapping[str, Any], by_totals: bool
) -> _ParsedSheet:
    """Find the missing fields, by adding a placeholder for each that the sheet requires."""
    tried, gaps = dict(fields), dict[str, str]()
    while True:
        try:
            return _ParsedSheet(ruleset.sheet.parse(tried), gaps)
        except InvalidInput as error:
            if re.split("[: ]", error.message)[0] in gaps:
                return _ParsedSheet(None, gaps)
            need = _REQUIRED.match(error.message)
            field = need and ((by_totals and need[2]) or need[1])
            spec = next((each for each in fields_of(ruleset.sheet) if each.name == field), None)
            if not need or not spec or spec.name in tried:
                raise
            hint = error.message[need.end() :]
            gaps[spec.name] = hint and f"{label(spec.name)}: required{hint}"
            tried[spec.name] = spec.choices[0] if spec.choices else "1"
