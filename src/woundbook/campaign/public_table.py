"""The table with the GM's secrets taken out. All that other seats ask is worked out from it."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple, NoReturn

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


class PublicTables:
    """Makes the tables that have only those of whom players see at least so much.

    An NPC keeps only a name, a side and an outlook. The GM's shared numbers are as they started.
    """

    def __init__(self, what: Access) -> None:
        self._what = what
        self._last: _Cast | None = None

    def of(self, table: Table) -> Table:
        # An action rarely changes the cast, so this takes no longer for more heroes.
        if not (cast := self._last) or cast.whole is not table.characters:
            cast = self._last = _cast_of(table, self._what)
        ruleset, fight, states = table.ruleset, table.fight, {**table.states}
        for who in cast.left_out:
            del states[who]
        for who in cast.npcs:
            states[who] = _STATES[states[who].outlook]
        shared = states[TABLE]
        secret = (name for name in ruleset.gm_only if name in shared._fields)
        states[TABLE] = shared._replace(**{name: getattr(ruleset.shared, name) for name in secret})
        if fight:
            acted = tuple(who for who in fight.acted if who in states)
            turn = fight.turn if fight.turn in states else None
            fight = Fight(round=fight.round, turn=turn, acted=acted)
        return Table(ruleset, table.options, cast.shown, states, cast.names, fight)


class _Cast(NamedTuple):
    whole: Mapping[Who, Character]
    shown: Mapping[Who, Character]
    names: Mapping[str, Who]
    npcs: list[Who]
    left_out: set[Who]


def _cast_of(table: Table, what: Access) -> _Cast:
    shown = {
        who: Character(each.name, _SHEET, npc=True, side=each.side) if each.npc else each
        for who, each in table.characters.items()
        if access(each) >= what
    }
    names = {name: who for name, who in table.index.items() if who in shown}
    npcs = [who for who, each in shown.items() if each.npc]
    return _Cast(table.characters, shown, names, npcs, table.characters.keys() - shown)
