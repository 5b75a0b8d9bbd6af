"""Changes to characters and house rules. Each makes a new table and stores nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from woundbook.campaign.arrivals import Arrival, Newcomer, with_arrivals
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import described
from woundbook.core.model import Model, Sheet, checked_field_names
from woundbook.core.table import TABLE, Character, Table, Who, checked_side, party_sheets
from woundbook.core.words import fold_name, quote

ModelT = TypeVar("ModelT", bound=Model)


def admit(
    table: Table,
    newcomers: Sequence[Newcomer],
    update: bool = False,
    first_id: int = 0,
    departed: Collection[str] = (),
) -> tuple[Table, list[Who]]:
    """The table with these newcomers, and who each of them now is.

    A name already there gets a number or, with `update`, the new sheet, and keeps its wounds.
    `first_id` and `departed` are as for `with_arrivals`.
    """
    characters, states = dict(table.characters), dict(table.states)
    to_update = dict(table.index) if update else {}
    updated: list[Who | None] = []
    arrivals, party = [], party_sheets(characters.values())
    for newcomer in newcomers:
        new = newcomer.character(table.ruleset)
        updated.append(who := to_update.pop(fold_name(new.name), None))
        if who is None:
            arrivals.append(Arrival(new, status=newcomer.status))
            continue
        with within(f"character {quote(newcomer.name)}"):
            old = with_role(characters[who], newcomer.npc, newcomer.hidden, newcomer.side)
            sheet = table.ruleset.against_party(new.sheet, party)
            characters[who] = _with_sheet(table, old, sheet)._replace(gear=new.gear or old.gear)
            states[who] = table.ruleset.refit(sheet, table.options, states[who])
    after = with_arrivals(table.seating(characters, states), arrivals, first_id, departed)
    arrived = iter(list(after.characters)[len(characters) :])
    return after, [who or next(arrived) for who in updated]


def with_role(
    character: Character, npc: bool | None, hidden: bool | None, side: str | None
) -> Character:
    """The character as an NPC or not, hidden or not, and on that side. None changes nothing.

    A player's is never hidden.
    """
    if hidden and npc is False:
        raise InvalidInput("hidden: only an NPC can be hidden")
    hidden = character.hidden and npc is not False if hidden is None else hidden
    return character._replace(
        npc=hidden or (character.npc if npc is None else npc),
        hidden=hidden,
        side=character.side if side is None else checked_side(side),
    )


def _with_sheet(table: Table, character: Character, sheet: Sheet) -> Character:
    """A chosen weapon is forgotten if the new sheet lacks it."""
    kept = character.weapon and character.weapon in table.ruleset.attacks(sheet)
    return character._replace(sheet=sheet, weapon=character.weapon if kept else None)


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
