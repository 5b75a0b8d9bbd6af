"""The game's actions, but for the GM's override."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from pydantic import Field

from woundbook.authoring import Action, Count, Listed, Name, Signed, Table, Who
from woundbook.rulesets.mannerism import armour, harm, recovery
from woundbook.rulesets.mannerism.sheet import TrackNumber
from woundbook.rulesets.mannerism.state import TRACK_ORDER, WOUNDS, Box, Hero, Piece, Play


class _Personal(Action):
    who: Name

    player = "who"

    def _hero(self, table: Table) -> tuple[str, Hero]:
        """The name and the state of `who`."""
        who = table.find(self.who)
        return table.characters[who].name, table.states[who]


class _NamesTrack(_Personal):
    """The base of actions that tell one track from another."""

    def needs_to_know(self, table: Table, side: str) -> Collection[str] | None:
        return None if self.may_heal is None else (*self.may_heal, TRACK_ORDER)


class Wound(_Personal):
    """A wound of a known margin."""

    level: Signed = Field(description="The margin.")

    may_heal = ()
    short = ("level",)
    example = "wound ila 3"

    def play(self, play: Play) -> None:
        harm.wound(play, play.find(self.who), self.level)

    def pointless(self, table: Table) -> str:
        return "" if self.level > 0 else "a margin below 1 deals no wound"


class Conflict(_Personal):
    """A Conflict that was meant to hurt, and that this character lost."""

    by: Name | None = Field(default=None, description="The winner.")
    kind: Annotated[Literal["confrontation", "test"], Listed] = "confrontation"
    winner: Signed = Field(default=0, description="The winner's total.")
    loser: Signed = Field(default=0, description="The loser's total.")
    beats: bool = Field(default=False, description='It was won by "X beats Y".')
    limit: Count | None = Field(default=None, description="Deal no more than this.")

    may_heal = ()
    short = ("winner", "loser")
    common = ("by", "winner", "loser", "beats")
    confirms = True
    example = "conflict ila 6 3\nconflict ila --by oren --beats"

    def play(self, play: Play) -> None:
        who, by = play.find(self.who), play.find(self.by) if self.by else None
        doomed = [
            side for side in dict.fromkeys((who, by)) if side and play.look(side, harm.is_mortal)
        ]
        for side in doomed:
            play.change(side, harm.declare)
        test = self.kind == "test"
        margin = harm.margin(play, who, by, self.winner, self.loser, self.beats, test)
        harm.wound(play, who, margin, self.limit)
        for side in doomed:
            play.change(side, harm.die, "M9", "the final Conflict is over")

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
        # M9: a winner with a Mortal box dies of it too.
        return [by for by in self.named(table, "by") if table.states[by].mortal]


class Upgrade(_NamesTrack):
    """Make a wound Mortal, at will."""

    track: TrackNumber | None = Field(
        default=None, description="By default, the most deeply marked."
    )

    may_heal = ()
    short = ("track",)
    example = "upgrade ila"

    def play(self, play: Play) -> None:
        harm.upgrade(play, play.find(self.who), self.track)

    def caution(self, table: Table) -> str:
        name, hero = self._hero(table)
        if hero.mortal or not hero.deepest:
            return ""  # The rule refuses it.
        return f"{name} will be mortally wounded, and will die at the end of the scene if untreated"


class FinalConflict(_Personal):
    """Declare the last Conflict of someone mortally wounded."""

    may_heal = ()
    example = "final-conflict ila"

    def play(self, play: Play) -> None:
        harm.final_conflict(play, play.find(self.who))

    def caution(self, table: Table) -> str:
        name, hero = self._hero(table)
        if hero.final_conflict or not hero.mortal:
            return ""  # The rule refuses it.
        return f"{name} can then no longer be treated, and will die"


class _SceneChange(Action):
    confirms = True

    def targets_independent(self) -> bool:
        return True


class Downtime(_SceneChange):
    """Begin a downtime, in which each character may try once to recover."""

    may_heal = ()
    example = "downtime"

    def play(self, play: Play) -> None:
        recovery.downtime(play)


class EndScene(_SceneChange):
    """End the scene or the downtime. The mortally wounded die."""

    may_heal = ()
    example = "end-scene"

    def play(self, play: Play) -> None:
        recovery.end_scene(play)


class Recover(_Personal):
    """The outcome of an attempt to recover."""

    success: bool = Field(description="Whether the Task succeeded.")
    treated: bool = Field(default=False, description="An ally treats them.")

    may_heal = (WOUNDS,)
    short = ("success",)
    example = "recover ila yes\nrecover ila no --treated"

    def play(self, play: Play) -> None:
        recovery.recover(play, play.find(self.who), self.success, self.treated)

    def caution(self, table: Table) -> str:
        name, hero = self._hero(table)
        fatal = hero.mortal and self.treated and not self.success
        return f"{name} dies if the treatment of a Mortal wound fails" if fatal else ""


class _ArmourAction(_NamesTrack):
    piece: Name = Field(description="The name of the piece.")

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        """The piece's name may be several words, up to the first number."""
        end = next((n for n, word in enumerate(words) if n and word.isdigit()), len(words))
        several = end > 1 and len(cls.short) > 1
        return super().read_short([" ".join(words[:end]), *words[end:]] if several else words)


class Wear(_ArmourAction):
    """Put a piece of armour on a track."""

    quality: Box = Field(description="1 to 5: the box that it shields.")
    track: TrackNumber

    may_heal = ()
    short = ("piece", "quality", "track")
    example = "wear ila coat 2 1"

    def play(self, play: Play) -> None:
        armour.wear(play, play.find(self.who), Piece(self.piece, self.quality), self.track)


class TakeOff(_ArmourAction):
    """Take a piece of armour off."""

    may_heal = ()
    short = ("piece",)
    example = "take-off ila coat"

    def play(self, play: Play) -> None:
        armour.take_off(play, play.find(self.who), self.piece)


class MoveArmour(_ArmourAction):
    """Move a piece to another track, just after changing what is worn."""

    track: TrackNumber

    may_heal = ()
    short = ("piece", "track")
    example = "move-armour ila coat 2"

    def play(self, play: Play) -> None:
        armour.move(play, play.find(self.who), self.piece, self.track)

    def pointless(self, table: Table) -> str:
        there = armour.track_of(self._hero(table)[1], self.piece) == self.track
        return f"{self.piece} is already on track {self.track}" if there else ""
