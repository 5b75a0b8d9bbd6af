"""The table with the GM's secrets taken out. All that other seats ask is worked out from it."""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum
from typing import NoReturn

from woundbook.core.errors import InvalidInput
from woundbook.core.table import OUTLOOKS, TABLE, Character, Fight, Outlook, Table, Who


class Access(IntEnum):
    NOTHING, NAME, NUMBERS = range(3)


def access(character: Character) -> Access:
    """How much players and the shared screen see of a character. All secrecy follows from it."""
    if not character.npc:
        return Access.NUMBERS
    return Access.NOTHING if character.hidden else Access.NAME


class _Secret:
    """Stands for an NPC's sheet or state. Asking it for a number raises InvalidInput."""

    def __init__(self, outlook: Outlook | None = None) -> None:
        self.outlook = outlook

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise InvalidInput("only the GM sees an NPC's numbers")


_SHEET = _Secret()
_STATES = {outlook: _Secret(outlook) for outlook in OUTLOOKS}
_last_casts: dict[Access, tuple[Mapping[Who, Character], Table]] = {}


def public_table(table: Table, what: Access) -> Table:
    """The table with only those of whom players see at least this much.

    An NPC keeps only a name, a side and an outlook. The GM's shared numbers are as they started.
    """
    cast, ruleset, fight = _public_cast(table, what), table.ruleset, table.fight
    shared = table.states[TABLE]
    secret = {
        name: getattr(ruleset.shared, name) for name in ruleset.gm_only if name in shared._fields
    }
    states = {TABLE: shared._replace(**secret)} | {
        who: _STATES[table.states[who].outlook] if each.npc else table.states[who]
        for who, each in cast.characters.items()
    }
    if fight:
        acted = tuple(who for who in fight.acted if who in states)
        turn = fight.turn if fight.turn in states else None
        fight = Fight(round=fight.round, turn=turn, acted=acted)
    return replace(cast, options=table.options, states=states, fight=fight)


def _public_cast(table: Table, what: Access) -> Table:
    """An action rarely changes the cast, so the last result is kept and used again."""
    last = _last_casts.get(what)
    if last is None or last[0] is not table.characters:
        part = table.only(who for who, each in table.characters.items() if access(each) >= what)
        characters = {
            who: Character(each.name, _SHEET, npc=True, side=each.side) if each.npc else each
            for who, each in part.characters.items()
        }
        last = _last_casts[what] = table.characters, replace(part, characters=characters)
    return last[1]
