"""The GM's override."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from woundbook.authoring import (
    Form,
    InvalidInput,
    Items,
    Override,
    Table,
    from_json,
    listing,
    needs_only,
    quote,
)
from woundbook.rulesets.mannerism.actions.common import hero_in_form
from woundbook.rulesets.mannerism.sheet import Sheet
from woundbook.rulesets.mannerism.state import BOXES, DEATH, WOUNDS, Box, Hero, Play


def _split_tracks(value: Any) -> Any:
    """Text such as `1 2 / 1`, cut into tracks. Raises ValueError if a slash seems to be missing."""
    value = from_json(value)
    if not isinstance(value, str):
        return value
    for track in value.split("/"):
        boxes = track.replace(",", " ").split()
        if len(set(boxes)) < len(boxes):
            problem = "has a box twice; put a slash between tracks, as in 1 2 / 1"
            raise ValueError(f"{quote(track.strip())} {problem}")
    return value.split("/")


Tracks = Annotated[tuple[Annotated[tuple[Box, ...], Items], ...], BeforeValidator(_split_tracks)]


class Set(Override):
    """The GM's override: write the status directly."""

    tracks: Tracks | None = Field(
        default=None, description="The marked boxes of each, such as `1 2 / 1`; `[]` for none."
    )
    dead: bool | None = Field(default=None, description="Only `no` brings back the dead.")

    needs_to_know = needs_only(WOUNDS, DEATH)
    example = 'set ila --tracks "1 2 / 1"'

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        before, sheet = play.state(who), play.sheet(who)
        after = self._applied_to(before, sheet)
        if fatal := after.why_fatal(sheet):
            play.say("M8", f"{who} {'stays' if before.dead else 'is'} dead, as {fatal}")
        elif before.dead and self.dead is None:
            play.say("T1", f"{who} stays dead, unless dead is set to no")
        elif after == before:
            play.say("T1", f"That changes nothing for {who}")
        if after.dead != before.dead:
            play.announce("T1", f"{who} is {'dead' if after.dead else 'alive again'}")
        play.put(who, after)

    def _applied_to(self, hero: Hero, sheet: Sheet) -> Hero:
        """Raises InvalidInput if it gives more tracks than the hero has."""
        if self.tracks is not None:
            has = len(hero.tracks)
            if len(self.tracks) > has:
                raise InvalidInput(f"tracks: a character has {has}, not {len(self.tracks)}")
            given = tuple(tuple(sorted(set(track))) for track in self.tracks)
            hero = hero._replace(tracks=given + ((),) * (has - len(given)))
        dead = bool(hero.fatal_manners(sheet)) or (hero.dead if self.dead is None else self.dead)
        return hero._replace(dead=dead, final_conflict=hero.final_conflict and hero.mortal)

    def details(self) -> str:
        parts = [
            f"track {number} {listing(BOXES[box - 1] for box in sorted(set(track)))}"
            for number, track in enumerate(self.tracks or (), 1)
            if track
        ]
        parts += ["no boxes marked"] if self.tracks is not None and not parts else []
        parts += [] if self.dead is None else ["dead" if self.dead else "alive"]
        return "; ".join(parts)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (hero := hero_in_form(table, given)):
            return Form()
        tracks = " / ".join(" ".join(map(str, track)) for track in hero.tracks).rstrip(" /")
        return Form(present={"tracks": tracks.strip() or "[]", "dead": hero.dead})

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        hero, sheet = table.states[who], table.characters[who].sheet
        if self._applied_to(hero, sheet) != hero:
            return ""
        if self.dead is False and (fatal := hero.why_fatal(sheet)):
            return table.spell(f"{who} would stay dead, as {fatal} (M8); erase a box as well")
        return table.spell(f"that changes nothing for {who}")
