"""What play changes: tracks of boxes and the armour on them, and whether it is downtime."""

from typing import Annotated, NamedTuple

from pydantic import Field

from woundbook import authoring
from woundbook.authoring import InvalidInput, Numeric, Outlook, Plan, listing
from woundbook.rulesets.mannerism.sheet import Options, Sheet

BOXES = ("Superficial", "Minor", "Serious", "Traumatic", "Mortal")
SUPERFICIAL, MINOR, SERIOUS, TRAUMATIC, MORTAL = EVERY_BOX = (1, 2, 3, 4, 5)
FATAL_MANNER = -2

# The details that `lumped` drops, unless an action says that it needs to know them.
WOUNDS, DEATH, TRACK_ORDER = "wounds", "death", "track order"

Box = Annotated[int, Field(ge=1, le=MORTAL), Numeric]
Track = tuple[int, ...]


class Piece(NamedTuple):
    name: str
    quality: int


class Hero(NamedTuple):
    tracks: tuple[Track, ...]
    armour: tuple[Piece | None, ...]
    may_move_armour: bool = False
    tried_to_recover: bool = False
    final_conflict: bool = False
    dead: bool = False

    def marked(self, box: int) -> int:
        """M6: how many tracks have this box marked."""
        return sum(box in track for track in self.tracks)

    def penalty(self, box: int) -> int:
        """M9: a final Conflict lifts the effects of wounds."""
        return 0 if self.final_conflict else self.marked(box)

    @property
    def mortal(self) -> bool:
        return self.marked(MORTAL) > 0

    @property
    def deepest(self) -> int:
        return max((track[-1] for track in self.tracks if track), default=0)

    @property
    def injury_maximum(self) -> int:
        """M2: the largest wound that they can take. A Superficial box makes it Mortal."""
        return MORTAL if self.marked(SUPERFICIAL) else TRAUMATIC

    @property
    def outlook(self) -> Outlook:
        if self.dead:
            return "dead"
        return "dying" if self.mortal else "hurt" if any(self.tracks) else "well"

    def fatal_manners(self, sheet: Sheet) -> list[str]:
        """M8: the Manners that Traumatic boxes have taken to -2, even in a final Conflict."""
        lost = self.marked(TRAUMATIC)
        return [name for name, rating in sheet.manners.items() if rating - lost <= FATAL_MANNER]

    def why_fatal(self, sheet: Sheet) -> str:
        """M8: the arithmetic of each fatal Manner, or nothing if none is."""
        lost = self.marked(TRAUMATIC)
        return listing(
            f"{name} {sheet.manners[name]} - {lost} Traumatic boxes = {sheet.manners[name] - lost}"
            for name in self.fatal_manners(sheet)
        )

    def with_track(self, number: int, boxes: Track) -> "Hero":
        tracks = (*self.tracks[: number - 1], tuple(sorted(boxes)), *self.tracks[number:])
        return self._replace(tracks=tracks)

    def refitted(self, sheet: Sheet, options: Options) -> "Hero":
        """The hero under a changed sheet or options. Raises InvalidInput if marks would be lost."""
        wanted = options.tracks
        if any(self.tracks[wanted:]) or any(self.armour[wanted:]):
            raise InvalidInput(f"tracks: there are marks or armour beyond track {wanted}")
        return self._replace(
            tracks=(self.tracks + ((),) * wanted)[:wanted],
            armour=(self.armour + (None,) * wanted)[:wanted],
            dead=self.dead or bool(self.fatal_manners(sheet)),
        )

    def lumped(self, plan: Plan) -> "Hero":
        """This hero without the details that none of a forecast's actions needs."""
        if self.dead and not plan.needs(DEATH):
            return self._replace(
                tracks=((),) * len(self.tracks),
                armour=(None,) * len(self.armour),
                may_move_armour=False,
                tried_to_recover=False,
                final_conflict=False,
            )
        # Bare tracks without gaps never tie for the default, so their order cannot matter.
        # Healing leaves gaps, and an answer may name a track.
        ordered = plan.needs(TRACK_ORDER) or plan.needs(WOUNDS) or plan.answered
        gapless = all(not track or track[-1] == len(track) for track in self.tracks)
        if gapless and not ordered and not any(self.armour):
            return self._replace(tracks=tuple(sorted(self.tracks)))
        return self


class Shared(NamedTuple):
    downtime: bool = False


Play = authoring.Play[Sheet, Hero, Options]


def check_track(play: Play, number: int) -> None:
    """Raises InvalidInput unless characters at this table have a track of this number."""
    if number > play.options.tracks:
        raise InvalidInput(f"track: must be at most {play.options.tracks}, not {number}")
