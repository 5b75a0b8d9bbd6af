"""Fitting drafts to a table: their final names, and what an update keeps of the old sheet."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from woundbook.campaign.arrivals import Arrival, free_names
from woundbook.core.errors import within
from woundbook.core.fields import as_text
from woundbook.core.table import Character, Table, Who
from woundbook.core.words import fold_name, label
from woundbook.importers.draft import Draft, with_fields

_DAMAGE_KEPT = "The damage in the file: an update keeps the damage at the table"


def fit_to_table(
    table: Table, drafts: Sequence[Draft], update: bool, departed: Collection[str] = ()
) -> list[Draft]:
    """Give each draft its final name, so that leaving one out changes nothing for the others.

    With `update`, the first of a name at the table keeps that name, and is filled in from that
    sheet. Any other whose name is taken gets a number that is not among the `departed`.
    """
    to_update = dict(table.index) if update else {}
    fitted = list(drafts)
    for number, draft in enumerate(drafts):
        if not draft.problem and (who := to_update.pop(fold_name(draft.name), None)):
            fitted[number] = _merged(table, who, draft)
    # Those who are ready have the first choice of names.
    new = [at for at, each in enumerate(drafts) if not each.problem and fitted[at] is each]
    new.sort(key=lambda at: bool(drafts[at].missing))
    arrivals = [
        Arrival(Character(drafts[at].name, None, hidden=bool(drafts[at].newcomer.hidden)))
        for at in new
    ]
    for at, name in zip(new, free_names(table, arrivals, departed), strict=True):
        fitted[at] = _renamed(table, drafts[at], name, update)
    return fitted


def _renamed(table: Table, draft: Draft, name: str, update: bool) -> Draft:
    if fold_name(name) == fold_name(draft.name):
        return draft
    if not update and fold_name(draft.name) in table.index:
        return draft.changed(name=name)._replace(namesake=draft.name)
    return draft.changed(name=name).with_remarks(f"The import has more than one {draft.name}")


def _merged(table: Table, who: Who, draft: Draft) -> Draft:
    """The draft, with whatever it is silent on taken from the sheet at the table."""
    kept: dict[str, Any] = {}
    values = {}
    for field, old in table.characters[who].sheet.given().items():
        if field in draft.covers and field not in draft.missing:
            continue
        if isinstance(old, Mapping):
            new = draft.sheet.get(field, {})
            said = draft.covers | {f"{field}:{fold_name(entry)}" for entry in new}
            if rest := {e: v for e, v in old.items() if f"{field}:{fold_name(e)}" not in said}:
                kept[field], values[field] = ", ".join(rest), {**rest, **new}
        elif field not in draft.sheet:
            kept[field] = values[field] = old
    with within(f"{draft.place}: {draft.name}, with the sheet at the table"):
        draft = with_fields(table.ruleset, draft, values)
    if kept:
        parts = "; ".join(f"{label(field)} {as_text(value)}" for field, value in kept.items())
        draft = draft.with_remarks(f"Kept from the table: {parts}")
    if draft.newcomer.status and _DAMAGE_KEPT not in draft.not_applied:
        draft = draft.with_not_applied(_DAMAGE_KEPT)
    return draft
