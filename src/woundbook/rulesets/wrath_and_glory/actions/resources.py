"""Adding to Glory, Ruin and Wrath, and spending them."""

from collections.abc import Sequence

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    Action,
    InvalidInput,
    Name,
    Refused,
    Signed,
    Table,
    Who,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import resources
from woundbook.rulesets.wrath_and_glory.state import Play


class _PoolChange(Action):
    short = ("change",)
    needs_to_know = needs_only()

    def pointless(self, table: Table) -> str:
        return "" if vars(self)["change"] else "A change of 0 does nothing."


class Glory(_PoolChange):
    """Add to the table's Glory, or take from it."""

    change: Signed = Field(description="Such as 1 or -2.")

    example = "glory +1"

    def play(self, play: Play) -> None:
        glory, limit = play.shared.glory, resources.limits_at(play.table).glory
        if glory + self.change < 0:
            raise Refused("W5", f"the table has {glory} Glory, and cannot spend {-self.change}")
        play.change(TABLE, resources.add_glory, self.change, "W31", limit)

    def targets_independent(self) -> bool:
        return True


class Ruin(_PoolChange):
    """Add to the table's Ruin, or to a threat's own, or take from it."""

    change: Signed = Field(description="Such as 1 or -2.")
    who: Name | None = Field(default=None, description="A threat, for its own Ruin.")

    example = "ruin +1\nruin ork -1"

    def play(self, play: Play) -> None:
        who = play.find(self.who) if self.who else None
        if who and not play.sheet(who).threat:
            raise InvalidInput(f"who: {who} is not a threat, and has no Ruin")
        if (ruin := play.state(who).ruin if who else play.shared.ruin) + self.change < 0:
            holder = who or "the table"
            raise Refused("W31", f"{holder} has {ruin} Ruin, and cannot spend {-self.change}")
        if who:
            gm_only = play.table.characters[who].npc
            play.change(who, resources.add_own_ruin, self.change, "W38", gm_only)
        else:
            limit = resources.limits_at(play.table).ruin
            play.change(TABLE, resources.add_ruin, self.change, "W31", limit)


class Wrath(_PoolChange):
    """Spend Wrath, or award some."""

    who: Name
    change: Signed = Field(description="Such as 1 or -1.")

    player = "who"
    example = "wrath vex -1"

    def play(self, play: Play) -> None:
        resources.change_wrath(play, play.find(self.who), self.change)

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,) if self.change > 0 else ()
