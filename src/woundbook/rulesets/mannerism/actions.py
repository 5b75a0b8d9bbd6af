"""The game's actions."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from woundbook.authoring import (
    Action,
    Count,
    InvalidInput,
    Items,
    Listed,
    Name,
    Numeric,
    Override,
    Signed,
    from_json,
)
from woundbook.rulesets.mannerism import armour, harm, recovery
from woundbook.rulesets.mannerism.sheet import TrackNumber
from woundbook.rulesets.mannerism.state import MORTAL, Piece, Play

Box = Annotated[int, Field(ge=1, le=MORTAL), Numeric]


class _Personal(Action):
    who: Name

    player = "who"


class Wound(_Personal):
    """A wound of a known margin."""

    level: Signed = Field(description="The margin.")

    short = ("level",)
    example = "wound ila 3"

    def play(self, play: Play) -> None:
        harm.wound(play, play.find(self.who), self.level)


class Conflict(_Personal):
    """A Conflict that was meant to hurt, and that this character lost."""

    by: Name | None = Field(default=None, description="The winner.")
    kind: Annotated[Literal["confrontation", "test"], Listed] = "confrontation"
    winner: Signed = Field(default=0, description="The winner's total.")
    loser: Signed = Field(default=0, description="The loser's total.")
    beats: bool = Field(default=False, description='It was won by "X beats Y".')
    limit: Count | None = Field(default=None, description="Deal no more than this.")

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


class Upgrade(_Personal):
    """Make a wound Mortal, at will."""

    track: TrackNumber | None = Field(
        default=None, description="By default, the most deeply marked."
    )

    short = ("track",)
    example = "upgrade ila"

    def play(self, play: Play) -> None:
        harm.upgrade(play, play.find(self.who), self.track)


class FinalConflict(_Personal):
    """Declare the last Conflict of someone mortally wounded."""

    example = "final-conflict ila"

    def play(self, play: Play) -> None:
        harm.final_conflict(play, play.find(self.who))


class _SceneChange(Action):
    confirms = True

    def targets_independent(self) -> bool:
        return True


class Downtime(_SceneChange):
    """Begin a downtime, in which each character may try once to recover."""

    example = "downtime"

    def play(self, play: Play) -> None:
        recovery.downtime(play)


class EndScene(_SceneChange):
    """End the scene or the downtime. The mortally wounded die."""

    example = "end-scene"

    def play(self, play: Play) -> None:
        recovery.end_scene(play)


class Recover(_Personal):
    """The outcome of an attempt to recover."""

    success: bool = Field(description="Whether the Task succeeded.")
    treated: bool = Field(default=False, description="An ally treats them.")

    short = ("success",)
    example = "recover ila yes\nrecover ila no --treated"

    def play(self, play: Play) -> None:
        recovery.recover(play, play.find(self.who), self.success, self.treated)


class _Dressing(_Personal):
    piece: Name = Field(description="The name of the piece.")


class Wear(_Dressing):
    """Put a piece of armour on a track."""

    quality: Box = Field(description="1 to 5: the box that it shields.")
    track: TrackNumber

    short = ("piece", "quality", "track")
    example = "wear ila coat 2 1"

    def play(self, play: Play) -> None:
        armour.wear(play, play.find(self.who), Piece(self.piece, self.quality), self.track)


class TakeOff(_Dressing):
    """Take a piece of armour off."""

    short = ("piece",)
    example = "take-off ila coat"

    def play(self, play: Play) -> None:
        armour.take_off(play, play.find(self.who), self.piece)


class MoveArmour(_Dressing):
    """Move a piece to another track, just after changing what is worn."""

    track: TrackNumber

    short = ("piece", "track")
    example = "move-armour ila coat 2"

    def play(self, play: Play) -> None:
        armour.move(play, play.find(self.who), self.piece, self.track)


def _tracks(value: Any) -> Any:
    value = from_json(value)
    return value.split("/") if isinstance(value, str) else value


class Set(Override):
    """The GM's override: write the status directly."""

    tracks: (
        Annotated[tuple[Annotated[tuple[Box, ...], Items], ...], BeforeValidator(_tracks)] | None
    ) = Field(
        default=None, description="The marked boxes of each, such as `1 2 / 1`; `[]` for none."
    )
    dead: bool | None = Field(default=None, description="Only `no` brings back the dead.")

    example = 'set ila --tracks "1 2 / 1"'

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        hero, sheet, tracks = play.state(who), play.sheet(who), play.options.tracks
        if self.tracks is not None:
            if len(self.tracks) > tracks:
                raise InvalidInput(f"tracks: a character has {tracks}, not {len(self.tracks)}")
            given = tuple(tuple(sorted(set(track))) for track in self.tracks)
            hero = hero._replace(tracks=given + ((),) * (tracks - len(given)))
        if fatal := hero.loses_a_manner_fatally(sheet):
            play.say("M8", f"With those boxes a Manner is at -2, and {who} is dead")
        elif hero.dead and self.dead is None:
            play.say("T1", f"{who} stays dead, unless dead is set to no")
        dead = fatal or (hero.dead if self.dead is None else self.dead)
        play.put(who, hero._replace(dead=dead, final_conflict=hero.final_conflict and hero.mortal))
