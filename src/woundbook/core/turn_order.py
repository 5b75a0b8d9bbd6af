"""Where a fight stands, and the order of turns (T5), which the table and the odds both follow."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from woundbook.core.who import Who
from woundbook.core.words import count

FightingSide = Literal["party", "enemies"]
FIGHTING_SIDES: tuple[FightingSide, FightingSide] = ("party", "enemies")
OTHER_SIDE: Mapping[FightingSide, FightingSide] = {"party": "enemies", "enemies": "party"}
Sides = Mapping[FightingSide, Sequence[Who]]
"""Each side's members, in the order of their turns."""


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


def member_bits(members: Sequence[Who], whom: Iterable[Who | None]) -> int:
    """Those of `whom` who are `members`, as a whole number with a bit for each place."""
    chosen = set(whom)
    return sum(1 << place for place, who in enumerate(members) if who in chosen)


class Fall(NamedTuple):
    """Someone who stopped standing in a fight."""

    who: Who
    facts: tuple[str, ...]
    """Those of their view just before, from which their new injuries can be told."""


class Allowance(NamedTuple):
    """What the start of someone's turn gave them, in a game that counts actions."""

    who: Who
    actions: int
    why: str = ""
    """Why they have no more than that."""
    has_attacked: bool = False

    def __str__(self) -> str:
        actions = count(self.actions, "action") if self.actions else "No actions"
        limit = f": {self.why}" if self.why else ""
        return f"{actions}{limit}{'; has attacked' * self.has_attacked}"


class Fight(NamedTuple):
    """Where a fight stands. Before its first turn, or with nobody left, `turn` is None."""

    first: FightingSide = "party"
    """The side that opens each round."""
    round: int = 1
    turn: Who | None = None
    side: FightingSide = "party"
    """The side of the one whose turn it is, who may since have left the table."""
    acted: tuple[Who, ...] = ()
    """Those whose turns in this round are over."""
    already_down: tuple[Who, ...] = ()
    """Those who were not standing when it began."""
    fallen: tuple[Fall, ...] = ()
    may_act: bool = True
    """Whether the start of the present turn left an action."""
    put_off: tuple[tuple[Who, bool], ...] = ()
    """Those whose turns began and were then given to another, each with their `may_act`."""
    stamp: str = ""
    """Random for each turn, so that no two turns have the same id."""
    ambushed: FightingSide | None = None
    """The side that has no turns in the first round."""
    seized: FightingSide | None = None
    """The side that seized a turn, until the other has one."""
    allowances: tuple[Allowance, ...] = ()
    """Those of the turns that have begun in this round."""

    @property
    def allowance(self) -> Allowance | None:
        """That of the present turn."""
        return next((each for each in self.allowances if each.who == self.turn), None)

    def with_allowance(self, allowance: Allowance) -> "Fight":
        others = (each for each in self.allowances if each.who != allowance.who)
        return self._replace(allowances=(*others, allowance))

    @property
    def due(self) -> FightingSide:
        """The side that has the next turn, if any of it has yet to act."""
        return OTHER_SIDE[self.side] if self.turn else self.first

    def advanced(self, living: Sides) -> "Fight | None":
        """The fight at its next turn, given each side's living. None if all are dead."""
        acted = (*self.acted, self.turn) if self.turn else self.acted
        if self.ambushed and self.round == 1:
            acted = tuple(dict.fromkeys((*acted, *living[self.ambushed])))
        sides = [living[side] for side in FIGHTING_SIDES]
        new_round, side, member = next_in_order(
            FIGHTING_SIDES.index(self.first),
            FIGHTING_SIDES.index(self.due),
            [member_bits(members, members) for members in sides],
            [member_bits(members, acted) for members in sides],
        )
        if not member:
            return None
        fight = self._replace(acted=acted)
        if new_round:
            fight = self._replace(round=self.round + 1, acted=(), put_off=(), allowances=())
        return fight._replace(turn=sides[side][member.bit_length() - 1], side=FIGHTING_SIDES[side])
