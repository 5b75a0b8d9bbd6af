"""Wounds, Conflicts and their mortal ends."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from woundbook.authoring import (
    Chosen,
    Count,
    Form,
    Listed,
    Name,
    Refused,
    Signed,
    Table,
    Who,
    needs_only,
)
from woundbook.rulesets.mannerism import harm
from woundbook.rulesets.mannerism.actions.common import PersonalAction, hero_in_form
from woundbook.rulesets.mannerism.sheet import TrackNumber
from woundbook.rulesets.mannerism.state import TRACK_ORDER, Play

_ONE_SIDED = "a Conflict needs two sides, so the winner cannot also be the loser"


class Wound(PersonalAction):
    """A wound of a known margin."""

    level: Signed = Field(description="The margin.")

    needs_to_know = needs_only()
    strikes = True
    short = ("level",)
    example = "wound ila 3"

    def play(self, play: Play) -> None:
        harm.wound(play, play.find(self.who), self.level)

    def pointless(self, table: Table) -> str:
        return "" if self.level > 0 else "a margin below 1 deals no wound"


class Conflict(PersonalAction):
    """A Conflict that was meant to hurt, and that this character lost."""

    by: Name | None = Field(default=None, description="The winner.")
    kind: Annotated[Literal["confrontation", "test"], Listed] = "confrontation"
    winner: Signed = Field(default=0, description="The winner's total.")
    loser: Signed = Field(default=0, description="The loser's total.")
    beats: bool = Field(default=False, description='It was won by "X beats Y".')
    limit: Count | None = Field(default=None, description="Deal no more than this.")

    needs_to_know = needs_only()
    short = ("winner", "loser")
    common = ("by", "winner", "loser", "beats")
    confirms = True
    example = "conflict ila 6 3\nconflict ila --by oren --beats"

    def play(self, play: Play) -> None:
        who, by = play.find(self.who), play.find(self.by) if self.by else None
        if who == by:
            raise Refused("M3", _ONE_SIDED)
        doomed = [side for side in (who, by) if side and play.look(side, harm.is_mortal)]
        for side in doomed:
            play.change(side, harm.begin_final_conflict)
        test = self.kind == "test"
        margin = harm.margin(play, who, by, self.winner, self.loser, self.beats, test)
        harm.wound(play, who, margin, self.limit)
        for side in doomed:
            play.change(side, harm.die, "M9", "the final Conflict is over")

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        return f"{_ONE_SIDED} (M3)" if chosen.by in chosen.who else ""

    def reads_actor_sheet(self) -> bool:
        return False

    def pointless(self, table: Table) -> str:
        sides = [*self.named(table, "who"), *self.named(table, "by")]
        if any(table.states[side].mortal for side in sides):
            return ""  # M9: it is their final Conflict, however it comes out.
        if self.limit == 0:
            return "a limit of 0 deals no wound"
        if not self.beats and self.winner <= self.loser:
            return "it deals no wound, unless the winner's total is higher or X beats Y"
        return ""

    def approvers(self, table: Table) -> Sequence[Who]:
        # A winner with a Mortal box dies of it too (M9), and "X beats Y" would tell a player
        # whether an NPC has a Minor wound (M4).
        return [
            by
            for by in self.named(table, "by")
            if table.states[by].outlook == "dying" or (self.beats and table.characters[by].npc)
        ]


class Upgrade(PersonalAction):
    """Make a wound Mortal, at will."""

    track: TrackNumber | None = Field(
        default=None, description="By default, the most deeply marked."
    )

    needs_to_know = needs_only(TRACK_ORDER)
    short = ("track",)
    example = "upgrade ila"

    def play(self, play: Play) -> None:
        harm.upgrade(play, play.find(self.who), self.track)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (hero := hero_in_form(table, given)):
            return Form()
        wounded = [str(number) for number, track in enumerate(hero.tracks, 1) if track]
        return Form(choices={"track": wounded})

    def caution(self, table: Table) -> str:
        name, hero = self.name_and_hero(table)
        if hero.mortal or not hero.deepest:
            return ""  # The rule refuses it.
        return f"{name} will be mortally wounded, and will die at the end of the scene if untreated"


class FinalConflict(PersonalAction):
    """Declare the last Conflict of someone mortally wounded."""

    needs_to_know = needs_only()
    example = "final-conflict ila"

    def play(self, play: Play) -> None:
        harm.final_conflict(play, play.find(self.who))

    def caution(self, table: Table) -> str:
        name, hero = self.name_and_hero(table)
        if hero.final_conflict or not hero.mortal:
            return ""  # The rule refuses it.
        return f"{name} can then no longer be treated, and will die"
