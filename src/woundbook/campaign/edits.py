"""Changes to who is at the table and to their sheets. Each makes a new table and stores nothing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import described
from woundbook.core.model import Model, Sheet, checked_field_names
from woundbook.core.referee import Referee
from woundbook.core.table import TABLE, Character, Table, Who
from woundbook.core.words import fold_name, quote
from woundbook.scenario.script import read_character

ModelT = TypeVar("ModelT", bound=Model)


class Newcomer(NamedTuple):
    """A character from outside, who may already be hurt."""

    name: str
    sheet: Sheet | Mapping[str, Any]
    npc: bool = False
    hidden: bool = False
    status: Mapping[str, Any] = MappingProxyType({})
    """Fields of the game's `set` action."""
    unmark: Collection[str] = ()
    """The marks, `npc` or `hidden`, that an update takes off. It keeps any others."""


def free_names(name: str, taken: Collection[str], first: int) -> Iterator[str]:
    """`name` with each number from `first` that is not among the folded names in `taken`."""
    for number in count(first):
        numbered = f"{name[: limits.NAME - 6].strip()} {number}"
        if fold_name(numbered) not in taken:
            yield numbered


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with a number on each that repeats an earlier one."""
    given = set(map(fold_name, names))
    spare: dict[str, Iterator[str]] = {}
    distinct = []
    for name in names:
        key = fold_name(name)
        distinct.append(next(spare[key]) if key in spare else name)
        spare.setdefault(key, free_names(name, given, 2))
        given.add(fold_name(distinct[-1]))
    return distinct


def checked_copies(copies: int) -> int:
    if type(copies) is not int or not 1 <= copies <= limits.NUMBER:
        raise InvalidInput(f"copies: must be from 1 to {limits.NUMBER}, not {quote(copies)}")
    return copies


def admit(
    table: Table,
    newcomers: Sequence[Newcomer],
    update: bool = False,
    first: int = 0,
    departed: Collection[str] = (),
) -> tuple[Table, list[Who]]:
    """The table with these newcomers, and who each of them now is.

    A name already there gets a number or, with `update`, the new sheet, and keeps its wounds.
    Numbering passes over the folded names in `departed`. New ids start at `first` or later.
    """
    characters, states = dict(table.characters), dict(table.states)
    taken = {*table.index}
    # A number that a later newcomer has as its own name is not free.
    reserved = {*taken, *departed, *(fold_name(str(newcomer.name)) for newcomer in newcomers)}
    spare: dict[str, Iterator[str]] = {}
    numbers = count(max(first, 1 + max(who.number for who in states)))
    seated: dict[Who, None] = {}
    for name, sheet, npc, hidden, status, unmark in newcomers:
        new = read_character(table.ruleset, name, sheet, npc or None, hidden)
        key = fold_name(new.name)
        who = table.index.get(key)
        with within(f"character {quote(name)}"):
            if update and who and who not in seated:
                old = characters[who]
                stays_npc = old.npc and "npc" not in unmark
                stays_hidden = stays_npc and old.hidden and "hidden" not in unmark
                characters[who] = _with_sheet(table, old, new.sheet)._replace(
                    npc=new.npc or stays_npc, hidden=hidden or stays_hidden
                )
                states[who] = table.ruleset.refit(new.sheet, table.options, states[who])
            else:
                if key in taken:
                    names = spare.setdefault(key, free_names(new.name, reserved, 2))
                    new = new._replace(name=next(names))
                    reserved.add(fold_name(new.name))
                who = Who.numbered(next(numbers))
                characters[who], states[who] = new, _starting_state(table, new, status)
        taken.add(key)
        seated[who] = None
    return table.seating(characters, states), list(seated)


def _with_sheet(table: Table, character: Character, sheet: Sheet) -> Character:
    """A chosen weapon is forgotten if the new sheet lacks it."""
    kept = character.weapon and character.weapon in table.ruleset.attacks(sheet)
    return character._replace(sheet=sheet, weapon=character.weapon if kept else None)


def _starting_state(table: Table, character: Character, status: Mapping[str, Any]) -> Any:
    if not status:
        return table.ruleset.start(character.sheet, table.options)
    alone = Table.empty(table.ruleset, table.options).joined_by([character])
    action = table.ruleset.read_action({**status, "do": "set", "who": character.name})
    return Referee(alone, action, Random()).run()[0].states[alone.find(character.name)]


def amended(model: ModelT, changes: Mapping[str, Any]) -> ModelT:
    """A sheet or the options with some fields changed. None puts one back to its default."""
    fields = {**model.given(), **checked_field_names(changes, type(model).model_fields)}
    return model.parse({name: value for name, value in fields.items() if value is not None})


def with_character(table: Table, who: Who, character: Character) -> Table:
    state = table.states[who]
    if character.sheet != table.characters[who].sheet:
        character = _with_sheet(table, character, character.sheet)
        state = table.ruleset.refit(character.sheet, table.options, state)
    return table.seating({**table.characters, who: character}, {**table.states, who: state})


def with_options(table: Table, changes: Mapping[str, Any]) -> Table:
    options, states = amended(table.options, changes), {TABLE: table.states[TABLE]}
    for who, character in table.characters.items():
        with within(character.name):
            states[who] = table.ruleset.refit(character.sheet, options, table.states[who])
    return replace(table, options=options, states=states)


def differences(old: Character, new: Character) -> str:
    """For the log: `armour 4, was named Vex`."""
    before, after = old.sheet.given(), new.sheet.given()
    changed = {
        name: after.get(name, "cleared")
        for name in before | after
        if before.get(name) != after.get(name)
    }
    marks = {
        mark: getattr(new, mark)
        for mark in ("npc", "hidden", "side")
        if getattr(old, mark) != getattr(new, mark)
    }
    return described(changed | marks | ({"was_named": old.name} if old.name != new.name else {}))
