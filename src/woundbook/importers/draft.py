"""A character as read from a file: checked, but not yet at the table."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.edits import admit
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.importing.formats import Share
from woundbook.core.model import Sheet, checked_field_names
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table, checked_name
from woundbook.core.words import label, listing

_REQUIRED = re.compile(r"(\w+): is required(?:, unless (\w+) is given)?")


class Draft(NamedTuple):
    name: str
    place: str
    """The file, and the row or line."""
    sheet: Mapping[str, Any]
    status: Mapping[str, Any] = MappingProxyType({})
    """Damage already taken, as fields of the game's `set` action."""
    npc: bool = False
    hidden: bool = False
    remarks: tuple[str, ...] = ()
    """What was derived or assumed."""
    not_applied: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Sheet fields without which the character is left out."""
    wanted: tuple[str, ...] = ()
    """Sheet fields that are worth asking for, but keep nobody out."""
    covers: frozenset[str] = frozenset()
    """The fields, or `field:entry`, that the file has a place for. An update keeps the others."""
    shares: tuple[Share, ...] = ()
    unmark: tuple[str, ...] = ()
    """The marks, `npc` or `hidden`, to which the file says no. An update takes them off."""
    problem: str = ""
    """Why it is left out whatever is filled in: usually, that its entry cannot be read."""

    @property
    def why_left_out(self) -> str:
        """Empty for one who comes in."""
        return self.problem or (f"needs {listing(self.missing)}" if self.missing else "")

    def filled(self, ruleset: AnyRuleset, values: Mapping[str, str]) -> "Draft":
        """The draft with typed answers. A blank is none. Raises InvalidInput, naming the field."""
        typed = checked_field_names(values, ruleset.sheet.model_fields)
        answers = {field: text.strip() for field, text in typed.items() if text.strip()}
        return completed(ruleset, self, answers)

    def newcomer(self) -> Newcomer:
        """Raises InvalidInput if something is still missing."""
        if self.problem:
            raise InvalidInput(self.problem)
        if self.missing:
            raise InvalidInput(f"{self.place}: {self.name}: {self.missing[0]}: is required")
        npc = self.npc or (False if "npc" in self.unmark else None)
        hidden = self.hidden or (False if "hidden" in self.unmark else None)
        return Newcomer(self.name, self.sheet, npc, hidden, self.status)


def checked(ruleset: AnyRuleset, draft: Draft, npc_by_sheet: bool = False) -> Draft:
    """The draft with tidy values, and with `missing` worked out. Raises InvalidInput.

    With `npc_by_sheet`, a sheet that the game counts as an enemy makes an NPC.
    """
    name = checked_name(draft.name)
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
    if draft.status:
        ruleset.read_action({**draft.status, "do": "set", "who": name})
    if draft.status and not parsed.gaps:
        admit(Table.empty(ruleset, ruleset.options()), [Newcomer(name, sheet, status=draft.status)])
    enemy = npc_by_sheet and parsed.sheet is not None and ruleset.is_enemy(parsed.sheet)
    hints = [hint for hint in parsed.gaps.values() if hint and hint not in draft.remarks]
    return draft._replace(
        name=name,
        sheet=sheet,
        npc=draft.npc or draft.hidden or enemy,
        remarks=(*draft.remarks, *hints),
        missing=tuple(parsed.gaps),
    )


def completed(ruleset: AnyRuleset, draft: Draft, values: Mapping[str, Any]) -> Draft:
    """The draft with more fields. A line that starts `Field:` goes once that field is settled."""
    after = checked(ruleset, draft._replace(sheet={**draft.sheet, **values}))
    sheet = dict(after.sheet)
    for field, total, times in draft.shares:
        if field in values and total in sheet and total not in values:
            sheet[total] += times * (sheet[field] - draft.sheet.get(field, 0))
    # A total that is given outright leaves no use for the field that it was waiting on.
    needless = {share.field for share in draft.shares if share.total in values}
    wanted = tuple(field for field in draft.wanted if field not in {*values, *needless})
    settled = {*draft.missing, *draft.wanted} - {*after.missing, *wanted}
    stale = tuple(f"{label(field)}:" for field in settled)
    after = after._replace(
        sheet=sheet,
        remarks=tuple(line for line in after.remarks if not line.startswith(stale)),
        not_applied=tuple(line for line in after.not_applied if not line.startswith(stale)),
        wanted=wanted,
        covers=draft.covers | {share.total for share in draft.shares if share.field in values},
        shares=tuple(share for share in draft.shares if share.total not in values),
    )
    return checked(ruleset, after)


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
            if error.message.partition(":")[0] in gaps:
                return _ParsedSheet(None, gaps)
            need = _REQUIRED.match(error.message)
            field = need and ((by_totals and need[2]) or need[1])
            spec = next((each for each in fields_of(ruleset.sheet) if each.name == field), None)
            if not need or not spec or spec.name in tried:
                raise
            hint = error.message[need.end() :]
            gaps[spec.name] = hint and f"{label(spec.name)}: required{hint}"
            tried[spec.name] = spec.choices[0] if spec.choices else "1"
