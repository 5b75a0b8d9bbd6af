"""Who comes in, and what they will look like at the table. Nothing here is stored."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from woundbook.campaign.edits import Newcomer, admit
from woundbook.core.errors import within
from woundbook.core.fields import as_text
from woundbook.core.table import DOWN, TABLE, Table, Who
from woundbook.core.view import Bar, Ladder, Meter
from woundbook.core.words import complete, fold_name, label
from woundbook.importers.draft import Draft, completed

_HARM_KEPT = "The damage in the file: an update keeps the damage at the table"


class Preview(NamedTuple):
    draft: Draft
    """For an update, with what is kept from the sheet at the table."""
    name: str
    fate: Literal["to add", "to update", "left out"]
    numbers: tuple[str, ...]


def picked(drafts: Sequence[Draft], only: Sequence[str], npc: bool, hidden: bool) -> list[Draft]:
    """Those named in `only`, or all, with their marks. Raises InvalidInput for a stranger."""
    names = {fold_name(draft.name): draft.name for draft in drafts}
    chosen = {fold_name(complete("character", start, names.values())) for start in only}
    return [
        draft._replace(npc=draft.npc or npc or hidden, hidden=draft.hidden or hidden)
        for draft in drafts
        if not only or fold_name(draft.name) in chosen
    ]


def newcomers(table: Table, drafts: Sequence[Draft], update: bool) -> list[Newcomer]:
    """Those who come in, ready for `admit` with the same `update`."""
    return [draft.newcomer() for draft in _settled(table, drafts, update) if not draft.missing]


def preview(table: Table, drafts: Sequence[Draft], update: bool) -> list[Preview]:
    """What admitting these drafts would do to each. Raises InvalidInput if the table is full."""
    settled = _settled(table, drafts, update)
    after, seated = admit(table, [each.newcomer() for each in settled if not each.missing], update)
    seats, previews = iter(seated), []
    for draft in settled:
        if draft.missing:
            previews.append(Preview(draft, draft.name, "left out", ()))
        else:
            who = next(seats)
            name, numbers = after.characters[who].name, _numbers(after, who)
            was_there = who in table.characters
            previews.append(Preview(draft, name, "to update" if was_there else "to add", numbers))
    return previews


def _settled(table: Table, drafts: Sequence[Draft], update: bool) -> list[Draft]:
    # As in `admit`, only the first of a name to come in updates the one at the table.
    waiting = dict(table.index) if update else {}
    settled = []
    for draft in drafts:
        key = fold_name(draft.name)
        settled.append(_over(table, waiting[key], draft) if key in waiting else draft)
        if not settled[-1].missing:
            waiting.pop(key, None)
    return settled


def _over(table: Table, who: Who, draft: Draft) -> Draft:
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
        draft = completed(table.ruleset, draft, values)
    if kept:
        parts = "; ".join(f"{label(field)} {as_text(value)}" for field, value in kept.items())
        draft = draft._replace(remarks=(*draft.remarks, f"Kept from the table: {parts}"))
    if draft.status and _HARM_KEPT not in draft.not_applied:
        draft = draft._replace(not_applied=(*draft.not_applied, _HARM_KEPT))
    return draft


def _numbers(table: Table, who: Who) -> tuple[str, ...]:
    state = table.states[who]
    view = table.ruleset.view(table.characters[who].sheet, state, table.states[TABLE])
    down = [label(state.outlook)] if state.outlook in DOWN else []
    return (*filter(None, map(_reading, view.meters)), *view.facts, *down)


def _reading(meter: Meter) -> str:
    if isinstance(meter, Bar):
        return f"{meter.label} {meter.value}/{meter.maximum}"
    if isinstance(meter, Ladder):
        return f"{meter.label} {meter.value} ({meter.rungs[meter.value]})"
    marked = ", ".join(meter.names[box - 1] for box in meter.marked)
    return marked and f"{meter.label}: {marked}"
