"""The order of turns (T5), which the table and the odds both follow."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

FightingSide = Literal["party", "enemies"]
FIGHTING_SIDES: tuple[FightingSide, FightingSide] = ("party", "enemies")
OTHER_SIDE: Mapping[FightingSide, FightingSide] = {"party": "enemies", "enemies": "party"}


def next_in_order(first: int, due: Any, living: Any, acted: Any) -> tuple[Any, Any, Any]:
    """Whether the next turn opens a new round, whose side has it, and which member.

    The side that is `due` goes if one of its living has not acted, and otherwise the other does.
    Once all the living have acted, `first` opens a new round.

    A side is its place in `FIGHTING_SIDES`. `living` and `acted` hold a set of members for each
    side, as from `member_bits`, and the member returned is a set of one. There are no branches, so
    each number may also be a NumPy array, with an item for each of many fights.
    """
    party, enemies = living[0] & ~acted[0], living[1] & ~acted[1]
    new_round = (party | enemies) == 0
    party, enemies = party | new_round * living[0], enemies | new_round * living[1]
    due = due + new_round * (first - due)
    side = ((due == 1) | (party == 0)) & (enemies != 0)
    waiting = party + side * (enemies - party)
    return new_round, side * 1, waiting & -waiting


def member_bits(members: Sequence[Hashable], whom: Iterable[Hashable]) -> int:
    """Those of `whom` who are `members`, as a whole number with a bit for each place."""
    chosen = set(whom)
    return sum(1 << place for place, who in enumerate(members) if who in chosen)
