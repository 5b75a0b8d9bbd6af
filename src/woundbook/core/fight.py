"""A fight: its two sides, and whose turn it is. The table and the odds follow the same order."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from woundbook.core.table import Table, Who

Side = Literal["party", "enemies"]
OTHER_SIDE: Mapping[Side, Side] = {"party": "enemies", "enemies": "party"}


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

    def advanced(self, living: Mapping[Side, Sequence[Who]]) -> "Fight | None":
        """The fight at its next turn, given each side's living in order. None if all are dead."""
        acted = (*self.acted, self.turn) if self.turn else self.acted
        due = OTHER_SIDE[self.side] if self.turn else self.first
        for side in (due, OTHER_SIDE[due]):
            for who in living[side]:
                if who not in acted:
                    return self._replace(turn=who, side=side, acted=acted)
        return Fight(self.first, self.round + 1).advanced(living) if acted else None


def side_of(table: Table, who: Who) -> Side:
    """The enemies are the NPCs, and whoever the game itself counts as one."""
    character = table.characters[who]
    return "enemies" if character.npc or table.ruleset.is_enemy(character.sheet) else "party"
