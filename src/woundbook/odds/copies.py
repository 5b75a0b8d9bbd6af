"""More or fewer of one character in a fight."""

from dataclasses import replace
from itertools import count, islice

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.table import Table, Who
from woundbook.core.words import fold_name, quote, without_number
from woundbook.odds.fights.request import MOST_A_SIDE, FightRequest, read_sides


def with_copies(
    table: Table, fight: FightRequest, who: Who, copies: object
) -> tuple[Table, FightRequest]:
    """The table and the fight with that many of a character, in its place and with its tactics.

    The first keeps its name, and each copy starts as it now stands. Raises InvalidInput.
    """
    if type(copies) is not int or not 0 <= copies <= MOST_A_SIDE:
        raise InvalidInput(f"copies: must be from 0 to {MOST_A_SIDE}, not {quote(copies)}")
    original, sides = table.characters[who], read_sides(table, fight)
    side = next((side for side, members in sides.items() if who in members), None)
    if side is None:
        raise InvalidInput(f"copies: {original.name} is dead, or on neither side")
    if sides[side] == [who] and not copies:
        raise InvalidInput(f"copies: without {original.name}, a side has nobody in it")
    stem = without_number(original.name)[: limits.NAME - 6].strip()
    numbered = (f"{stem} {number}" for number in count(2))
    free = (name for name in numbered if fold_name(name) not in table.index)
    names = [original.name, *islice(free, copies)][:copies]

    changes: dict[str, object] = {}
    # To list members also fixes their order, so a side that lists none stays so.
    for each, members in ((each, sides[each]) for each in sides if fight.side(each).members):
        listed = [n for m in members for n in (names if m == who else [table.characters[m].name])]
        changes[each] = fight.side(each).model_copy(update={"members": tuple(listed)})
    changes["tactics"] = {
        name: tactic
        for whose, tactic in (fight.tactics or {}).items()
        for name in (names if fold_name(whose) == fold_name(original.name) else [whose])
    }
    return _seated(table, who, names), fight.model_copy(update=changes)


def _seated(table: Table, who: Who, names: list[str]) -> Table:
    if not names:
        return table.only(table.characters.keys() - {who})
    # The fight may remember someone who has left, whose turn a copy with their id would take.
    seen = (table.fight.turn or who, *table.fight.acted) if table.fight else (who,)
    copies = (table.characters[who]._replace(name=name) for name in names[1:])
    table = table.joined_by(copies, first=1 + max(each.number for each in seen))
    states = {table.find(name): table.states[who] for name in names}
    return replace(table, states={**table.states, **states})
