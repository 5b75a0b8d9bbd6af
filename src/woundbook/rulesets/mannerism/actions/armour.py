"""Putting armour on, taking it off and moving it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from woundbook.authoring import TABLE, Chosen, Form, Name, Table, Who, needs_only
from woundbook.rulesets.mannerism import armour
from woundbook.rulesets.mannerism.actions.common import PersonalAction, hero_in_form
from woundbook.rulesets.mannerism.sheet import TrackNumber
from woundbook.rulesets.mannerism.state import TRACK_ORDER, Box, Piece, Play


class _ArmourAction(PersonalAction):
    piece: Name = Field(description="The name of the piece.")

    needs_to_know = needs_only(TRACK_ORDER)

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

    short = ("piece", "quality", "track")
    example = "wear ila coat 2 1"

    def play(self, play: Play) -> None:
        armour.wear(play, play.find(self.who), Piece(self.piece, self.quality), self.track)

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        covered = [who for who in chosen.who if all(table.states[who].armour)]
        return f"{covered[0]} already has armour on every track (M14)" if covered else ""

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (hero := hero_in_form(table, given)):
            return Form()
        bare = [str(number) for number, piece in enumerate(hero.armour, 1) if not piece]
        return Form(choices={"track": bare})

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,)  # no sheet lists armour, so only the GM knows that they have the piece


class _WornArmourAction(_ArmourAction):
    piece: Name = Field(description="A piece that is being worn.")

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        bare = [who for who in chosen.who if not any(table.states[who].armour)]
        return f"{bare[0]} is wearing no armour (M16)" if bare else ""

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        hero = hero_in_form(table, given)
        return Form(choices={"piece": list(armour.worn(hero))} if hero else {})


class TakeOff(_WornArmourAction):
    """Take a piece of armour off."""

    short = ("piece",)
    example = "take-off ila coat"

    def play(self, play: Play) -> None:
        armour.take_off(play, play.find(self.who), self.piece)


class MoveArmour(_WornArmourAction):
    """Move a piece to another track, just after changing what is worn."""

    track: TrackNumber

    short = ("piece", "track")
    example = "move-armour ila coat 2"

    def play(self, play: Play) -> None:
        armour.move(play, play.find(self.who), self.piece, self.track)

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        late = [who for who in chosen.who if not table.states[who].may_move_armour]
        return super().why_not(table, chosen) or (
            str(armour.too_late_to_move(late[0])) if late else ""
        )

    def pointless(self, table: Table) -> str:
        there = armour.track_of(self.name_and_hero(table)[1], self.piece) == self.track
        return f"{self.piece} is already on track {self.track}" if there else ""
