"""A fight at a table: who is on each side, who still stands, and who has fallen."""

import re
from collections.abc import Iterable
from typing import Any

from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import DOWN, Fall, Fight, Sides, State, Table, Who, is_dead, view_of
from woundbook.core.turn_order import FIGHTING_SIDES
from woundbook.core.words import fold_name


def with_falls(fight: Fight, before: Table, after: Table, whom: Iterable[Who]) -> Fight:
    """The fight with those of `whom` who are newly not standing among its fallen."""
    listed, falls = {fall.who for fall in fight.fallen}, []
    for who in whom:
        stayed_down = who in fight.already_down and not is_standing(before, who)
        if who not in listed and not is_standing(after, who) and not stayed_down:
            falls.append(Fall(who, view_of(before, who).facts))
    return fight._replace(fallen=(*fight.fallen, *falls))


def stands(ruleset: AnyRuleset, state: State) -> bool:
    """Whether someone in this state is not down, and is able to fight as the game sees it."""
    return state.outlook not in DOWN and ruleset.can_fight(state)


def is_standing(table: Table, who: Who) -> bool:
    return stands(table.ruleset, table.states[who])


def living_on(table: Table, side: str) -> list[Who]:
    """One side's living, in the order in which they came to the table."""
    characters = table.characters.items()
    return [who for who, each in characters if each.side == side and not is_dead(table.states[who])]


def sides_of(table: Table) -> Sides:
    """The living of both sides."""
    return {side: living_on(table, side) for side in FIGHTING_SIDES}


def copies_named(table: Table, name: str) -> list[Who]:
    """Everyone with this name, bare or with a number: for `thug`, Thug, Thug 2 and Thug 3."""
    copy = re.compile(rf"{re.escape(fold_name(name))}( \d+)?")
    return [who for who, each in table.characters.items() if copy.fullmatch(fold_name(each.name))]


def is_attack(kind: type[Any]) -> bool:
    """Whether this kind of action is made by one character, and may hit another or miss."""
    return "hit" in kind.result_chances and "by" in kind.model_fields


def is_played_by_the_fight(table: Table, kind: type[Any], who: Who | None) -> bool:
    """Whether an action is a start or end of turn that the fight plays, so that nobody else may.

    Someone on neither side gets no turns from the fight, so theirs are still played by hand.
    """
    turns, fight = table.ruleset.turns, table.fight
    if not (turns and fight and kind in (turns.start, turns.end)):
        return False
    return not who or who == fight.turn or table.characters[who].side != "none"
