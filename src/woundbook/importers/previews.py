"""What an import will do to each character. Nothing here is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from woundbook.campaign import edit_effects
from woundbook.campaign.edits import admit
from woundbook.campaign.gear import not_found
from woundbook.core.fields import as_text
from woundbook.core.items import Item
from woundbook.core.meters import meter_as_on_card
from woundbook.core.table import DOWN, Character, Table, Who, view_of
from woundbook.core.words import complete, fold_name, label
from woundbook.importers.abilities import ABILITIES, Reading, readings_in
from woundbook.importers.draft import Draft, ItemDraft


class Preview(NamedTuple):
    draft: Draft
    """With the name and marks that it will have and, for an update, what the old sheet adds."""
    name: str
    fate: Literal["to add", "to update", "left out"]
    numbers: tuple[str, ...]
    """As its card will show them."""
    fields: tuple[str, ...] = ()
    """The sheet's single values."""
    lists: tuple[str, ...] = ()
    """A line for each of its weapons, and for each other list but its abilities."""
    changes: tuple[str, ...] = ()
    """What an update adds or changes."""
    removals: tuple[str, ...] = ()
    death: edit_effects.Death | None = None
    """Why the update kills, if it does."""
    warnings: tuple[str, ...] = ()
    """What on the sheet cannot be used, and why."""

    @property
    def abilities(self) -> list[Reading]:
        return [] if self.draft.problem else readings_in(self.draft.sheet)

    @property
    def needs_a_look(self) -> bool:
        """Whether a long preview must still show it in full."""
        surprises = (self.removals, self.death, self.warnings, self.draft.unread)
        return self.fate == "left out" or any(surprises) or bool(self.draft.namesake)


class ListPreview(NamedTuple):
    """What an import will do to one of the campaign's lists."""

    title: str
    tally: str
    drafts: list[ItemDraft]

    @property
    def passed_over(self) -> list[str]:
        return list(dict.fromkeys(line for each in self.drafts for line in each.passed_over))


def preview_lists(drafts: Sequence[ItemDraft], kept: Sequence[Item]) -> list[ListPreview]:
    """`kept` is what the lists have now."""
    known = {(each.kind, fold_name(each.name)) for each in kept}

    def fate(draft: ItemDraft) -> str:
        is_known = (draft.item.kind, fold_name(draft.name)) in known
        return "left out" if draft.problem else "to update" if is_known else "to add"

    by_kind: dict[str, list[ItemDraft]] = {}
    for draft in drafts:
        by_kind.setdefault(draft.item.kind, []).append(draft)
    return [ListPreview(label(kind), tally(map(fate, own)), own) for kind, own in by_kind.items()]


def tally(fates: Iterable[str]) -> str:
    """`840 to add, 3 left out`."""
    counted = Counter(fates)
    order = ("to add", "to update", "left out")
    return ", ".join(f"{counted[fate]:,} {fate}" for fate in order if fate in counted)


def select(drafts: Sequence[Draft], only: Sequence[str], npc: bool, hidden: bool) -> list[Draft]:
    """Those named in `only`, or all, with their marks. Raises InvalidInput for an unknown name."""
    names = {fold_name(draft.name): draft.name for draft in drafts}
    chosen = {fold_name(complete("character", start, names.values())) for start in only}
    marks = {"npc": True, "hidden": True} if hidden else {"npc": True} if npc else {}
    return [each.changed(**marks) for each in drafts if not only or fold_name(each.name) in chosen]


def preview_fitted(table: Table, drafts: Sequence[Draft]) -> list[Preview]:
    """For drafts with their final names: one whose name is at the table replaces that sheet."""
    ready = [draft.newcomer for draft in drafts if not draft.why_left_out]
    after, seated = admit(table, ready, update=True)
    deaths, seats = edit_effects.deaths(table, after), iter(seated)
    previews = []
    for draft in drafts:
        if draft.why_left_out:
            sheet = {} if draft.problem else draft.sheet
            previews.append(
                Preview(draft, draft.name, "left out", (), _fields(sheet, ()), _lists(sheet))
            )
            continue
        who = next(seats)
        new, old = after.characters[who], table.characters.get(who)
        sheet, numbers = new.sheet.given(), _numbers(after, who)
        previews.append(
            Preview(
                draft.changed(npc=new.npc, hidden=new.hidden, side=new.side),
                new.name,
                "to update" if old else "to add",
                numbers,
                _fields(sheet, numbers),
                _lists(sheet),
                tuple(_changes(old, new)) if old else (),
                tuple(_removals(old, new)) if old else (),
                deaths.get(who),
                (*new.sheet.warnings(), *not_found(new)),
            )
        )
    return previews


def _is_list(value: Any) -> bool:
    return isinstance(value, Mapping | list)


def _field(name: str, value: Any) -> str:
    return label(name) if value is True else f"{label(name)} {as_text(value)}"


def _fields(sheet: Mapping[str, Any], numbers: Sequence[str]) -> tuple[str, ...]:
    """Without those that the card's numbers already give."""
    fields = (_field(name, value) for name, value in sheet.items() if not _is_list(value))
    return tuple(
        each for each in fields if not any(f"{n} ".startswith(f"{each} ") for n in numbers)
    )


def _fits_a_line(mapping: Mapping[str, Any]) -> bool:
    """Whether it gives numbers by name, or names by number."""
    return all(str(key).isdigit() or isinstance(each, int) for key, each in mapping.items())


def _lists(sheet: Mapping[str, Any]) -> tuple[str, ...]:
    lines = []
    for name, value in sheet.items():
        if name == ABILITIES:
            continue
        if isinstance(value, Mapping) and not _fits_a_line(value):
            lines += [f"{entry}: {as_text(line)}" for entry, line in value.items()]
        elif value and _is_list(value):
            lines.append(f"{label(name)}: {as_text(value)}")
    return tuple(lines)


def _values(character: Character) -> dict[str, str]:
    """Every value on a sheet, and the marks, each under its label."""
    marks = {"NPC": character.npc, "Hidden": character.hidden, "Side": character.side}
    values = {name: as_text(mark) for name, mark in marks.items()}
    for name, value in (character.sheet.model_dump(mode="json") | character.sheet.given()).items():
        if name == ABILITIES:
            readings = readings_in({name: value})
            values |= {f"Ability {each.name}": each.effect or each.text for each in readings}
        elif isinstance(value, Mapping):
            values |= {f"{label(name)}: {entry}": as_text(each) for entry, each in value.items()}
        elif text := as_text(value):
            values[label(name)] = text
    return values


def _changes(old: Character, new: Character) -> Iterator[str]:
    before = {fold_name(name): value for name, value in _values(old).items()}
    for name, value in _values(new).items():
        if (was := before.get(fold_name(name))) != value:
            yield f"{name} {value} ({'new' if was is None else f'was {was}'})"


def _removals(old: Character, new: Character) -> Iterator[str]:
    for field, names in edit_effects.removed(old.sheet, new.sheet).items():
        yield f"{label(field)}: {', '.join(names)}"
    after = _values(new)
    for name, value in old.sheet.given().items():
        if not isinstance(value, Mapping) and as_text(value) and label(name) not in after:
            yield _field(name, value)


def _numbers(table: Table, who: Who) -> tuple[str, ...]:
    state, view = table.states[who], view_of(table, who)
    down = [label(state.outlook)] if state.outlook in DOWN else []
    return (*filter(None, map(meter_as_on_card, view.meters)), *view.facts, *down)
