"""A fight: its two sides, and whose turn it is. The table and the odds follow the same order."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from woundbook.core.table import DOWN, State, Table, Who, view_of

if TYPE_CHECKING:
    from woundbook.core.ruleset import AnyRuleset

Side = Literal["party", "enemies"]
OTHER_SIDE: Mapping[Side, Side] = {"party": "enemies", "enemies": "party"}


class Fall(NamedTuple):
    """Someone who stopped standing in a fight."""

    who: Who
    facts: tuple[str, ...]
    """Those of their view just before, from which their new injuries can be told."""


class Fight(NamedTuple):
    """Where a fight stands. Before its first turn, `turn` is None."""

    first: Side = "party"
    """The side that opens each round."""
    round: int = 1
    turn: Who | None = None
    side: Side = "party"
    """The side of the one whose turn it is, who may since have left the table."""
    acted: tuple[Who, ...] = ()
    """Those whose turns in this round are over."""
    already_down: tuple[Who, ...] = ()
    """Those who were not standing when it began."""
    fallen: tuple[Fall, ...] = ()
    may_act: bool = True
    """Whether the start of the present turn left an action."""

    def advanced(self, living: Mapping[Side, Sequence[Who]]) -> "Fight | None":
        """The fight at its next turn, given each side's living in order. None if all are dead."""
        acted = (*self.acted, self.turn) if self.turn else self.acted
        due = OTHER_SIDE[self.side] if self.turn else self.first
        for side in (due, OTHER_SIDE[due]):
            for who in living[side]:
                if who not in acted:
                    return self._replace(turn=who, side=side, acted=acted, may_act=True)
        if not acted:
            return None
        return self._replace(round=self.round + 1, turn=None, acted=()).advanced(living)

    def with_falls(self, before: Table, after: Table, whom: Iterable[Who]) -> "Fight":
        """The fight with those of `whom` who are newly not standing among its fallen."""
        listed, falls = {fall.who for fall in self.fallen}, []
        for who in whom:
            stayed_down = who in self.already_down and not is_standing(before, who)
            if who not in listed and not is_standing(after, who) and not stayed_down:
                falls.append(Fall(who, view_of(before, who).facts))
        return self._replace(fallen=(*self.fallen, *falls))


def stands(ruleset: "AnyRuleset", state: State) -> bool:
    """Whether someone in this state is not down, and is able to fight as the game sees it."""
    return state.outlook not in DOWN and ruleset.can_fight(state)


def is_standing(table: Table, who: Who) -> bool:
    return stands(table.ruleset, table.states[who])


def side_of(table: Table, who: Who) -> Side:
    """The enemies are the NPCs, and whoever the game itself counts as one."""
    character = table.characters[who]
    return "enemies" if character.npc or table.ruleset.is_enemy(character.sheet) else "party"
