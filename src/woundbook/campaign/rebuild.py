"""Rebuilding a campaign from an export, which may have been edited or damaged.

Format 1 lacks only some kinds of slot and some optional fields, so it is read as it is.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from woundbook.campaign.bestiary import BESTIARY, read_creature
from woundbook.campaign.entries import Body, Head, Kind, heads_for, insert, slots_before, slots_of
from woundbook.campaign.export import FORMAT_KEY
from woundbook.campaign.file import DAMAGED, FORMAT, File
from woundbook.campaign.journal import GM, MALFORMED_DATA_ERRORS, SCREEN, Journal
from woundbook.campaign.lists import LISTS, read_item, slot_of_item
from woundbook.campaign.members import read_encounter
from woundbook.campaign.offered_heroes import OfferedHeroes
from woundbook.campaign.seat import Seat
from woundbook.campaign.slots import Slot, check_state, dumps
from woundbook.campaign.waiting import Queue
from woundbook.campaign.waiting_action import WaitingAction
from woundbook.core.errors import InvalidInput, StorageError, within
from woundbook.core.model import explain
from woundbook.core.record import Record
from woundbook.core.registry import load_ruleset
from woundbook.core.table import checked_name
from woundbook.core.words import fold_name

_DAMAGED_EXPORT = "is not an export as Woundbook wrote it"
# These match JSON text. Line breaks, tabs and mentions are the only control characters allowed.
_HARMLESS = re.compile(r"\\\\|\\u0002\d+\\u0003")
_CONTROL = re.compile(r"\\u00[01]|\\[bfr]|[\x7f-\x9f]")


class _StrictModel(BaseModel):
    model_config = ConfigDict(defer_build=True, strict=True)


class _Change(_StrictModel):
    who: int = Field(ge=LISTS, lt=10**9)
    part: str
    version: int = Field(ge=1)
    value: dict[str, Any] | None


class _Entry(_StrictModel):
    id: int
    key: str = Field(pattern=r"^\w+$")
    at: str
    seat: str = Field(pattern=r"^(gm|[0-9]+)$")
    kind: Kind
    target: int | None
    body: dict[str, Any] | None
    changes: list[_Change]


class _Header(_StrictModel):
    woundbook_format: int = Field(ge=1)
    ruleset: str
    settings: dict[str, str] = {}
    waiting: list[dict[str, Any]]


def rebuild(file: File, members: Iterable[tuple[str, Any]]) -> None:
    """Fill a blank file from the keys and values of an export. Raises InvalidInput.

    All that is stored is then read back, so that no later undo or log can fail on it.
    """
    fields, count = {}, 0
    for key, value in members:
        if key == FORMAT_KEY and isinstance(value, int) and value > FORMAT:
            raise InvalidInput("was exported by a newer Woundbook; update yours")
        if key == "entries" and isinstance(value, list | Iterator):
            for count, entry in enumerate(value, 1):
                with within(f"entry {count}"), _refusing_damage():
                    _store(file, count, _Entry.model_validate(entry))
        elif key in _Header.model_fields:
            fields[key] = value
    with _refusing_damage():
        header = _Header.model_validate(fields)
    if not count:
        raise InvalidInput("entries: must be a list of at least one entry")
    journal = Journal.create(file, load_ruleset(header.ruleset))
    if (file.value("SELECT max(version) FROM changes") or 0) > journal.ruleset.state_version:
        raise InvalidInput(f"was saved by a newer version of {journal.ruleset.title}; update yours")
    for name, value in header.settings.items():
        journal.set_setting(name, value)
    seat = Seat(journal, GM, Random())
    with _refusing_damage():
        sights = seat.sight(), Seat(journal, SCREEN, Random()).sight()
        OfferedHeroes(journal).all()
    present: dict[tuple[int, str], Any] = {}
    for id in range(1, count + 1):
        with within(f"entry {id}"), _refusing_damage():
            _check_slots(journal, slots_of(file, id), present)
            if file.value("SELECT body NOT NULL FROM entries WHERE id = ?", id):
                record = journal.record(id)
                for sight in sights:
                    sight.entry(0, record)
    with within("waiting"), _refusing_damage():
        for data in header.waiting:
            action = WaitingAction.read(dumps(data))
            _check_text(dumps([action.key, action.seat, action.lapsed, action.record]))
            Queue(journal, Random()).keep(action)
        seat.waiting()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InvalidInput(explain(error)) from None
    except InvalidInput:
        raise
    except (*MALFORMED_DATA_ERRORS, RecursionError):
        raise InvalidInput(_DAMAGED_EXPORT) from None
    except StorageError as error:
        if not error.message.endswith(DAMAGED):
            raise
        raise InvalidInput(_DAMAGED_EXPORT) from None


def _store(file: File, number: int, entry: _Entry) -> None:
    head = Head._make(getattr(entry, field) for field in Head._fields)
    slots = []
    for each in entry.changes:
        _check_text(text := "" if each.value is None else dumps(each.value))
        slots.append(Slot(each.who, each.part, each.version, text or None))
    if entry.body:
        _check_text(dumps([entry.body.get(field) for field in Record._fields]))
    if not _follows(file, number, head, slots) or bool(entry.body) != (
        head.kind in ("action", "edit")
    ):
        raise InvalidInput(_DAMAGED_EXPORT)
    body = Body(dumps(entry.body), Record.from_json(entry.body)) if entry.body else None
    insert(file, head, body, slots)


def _follows(file: File, number: int, head: Head, slots: Sequence[Slot]) -> bool:
    """Whether the journal so far could have gone on with this entry."""
    if head.id != number or (head.kind == "start") != (number == 1):
        return False
    if head.kind not in ("undo", "redo"):
        return head.target is None
    due, restored = heads_for(file, head.kind), slots_before if head.kind == "undo" else slots_of
    return any(each.id == head.target and {*restored(file, each.id)} == {*slots} for each in due)


def _check_slots(
    journal: Journal, slots: Sequence[Slot], present: dict[tuple[int, str], Any]
) -> None:
    """Check what one entry stores. `present` holds the table's slots, and is brought up to date."""
    ruleset = journal.ruleset
    for slot in slots:
        if not slot.value:
            present.pop(slot[:2], None)
        elif slot.who < 0:
            _check_prepared(journal, slot)
        else:
            present[slot[:2]] = journal.read_slot(slot)
    shared = present[0, "state"]
    ruleset.table_view(shared)
    ruleset.gm_view(shared, present[0, "sheet"])
    for who in {slot.who for slot in slots if slot.who > 0}:
        if (who, "sheet") in present or (who, "state") in present:
            character, state = present[who, "sheet"], present[who, "state"]
            checked_name(character.name)
            check_state(ruleset, character.sheet, state, shared)


def _check_prepared(journal: Journal, slot: Slot) -> None:
    ruleset = journal.ruleset
    if slot.who == LISTS:
        part = slot_of_item(ruleset, read_item(ruleset, slot)).part
    elif slot.who == BESTIARY:
        part = fold_name(read_creature(ruleset, slot).character(ruleset).name)
    else:
        part = fold_name(read_encounter(ruleset, slot).name)
    if part != slot.part:
        raise InvalidInput(_DAMAGED_EXPORT)


def _check_text(json_text: str) -> None:
    if _CONTROL.search(_HARMLESS.sub("", json_text)):
        raise InvalidInput("holds a control character")
