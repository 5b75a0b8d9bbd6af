"""The table with the GM's secrets taken out. All that other seats ask is worked out from it."""

from enum import IntEnum
from typing import NoReturn

from woundbook.core.errors import InvalidInput
from woundbook.core.table import OUTLOOKS, TABLE, Character, Fight, Outlook, Table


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


class PublicCast:
    """Those of a table's cast of whom players see at least so much.

    An NPC keeps only a name, a side and an outlook. The GM's shared numbers are as they started.
    """

    def __init__(self, table: Table, what: Access) -> None:
        self.whole = table.characters
        self._shown = {
            who: Character(each.name, _SHEET, npc=True, side=each.side) if each.npc else each
            for who, each in table.characters.items()
            if access(each) >= what
        }
        self._index = {name: who for name, who in table.index.items() if who in self._shown}
        self._npcs = [who for who, each in table.characters.items() if each.npc]

    def at(self, table: Table) -> Table:
        """Any table with that cast, with only these."""
        ruleset, fight, states = table.ruleset, table.fight, {**table.states}
        for who in self._npcs:
            if who in self._shown:
                states[who] = _STATES[states[who].outlook]
            else:
                del states[who]
        shared = states[TABLE]
        secret = (name for name in ruleset.gm_only if name in shared._fields)
        states[TABLE] = shared._replace(**{name: getattr(ruleset.shared, name) for name in secret})
        if fight:
            acted = tuple(who for who in fight.acted if who in states)
            turn = fight.turn if fight.turn in states else None
            fight = Fight(round=fight.round, turn=turn, acted=acted)
        return Table(ruleset, table.options, self._shown, states, self._index, fight)
