"""What play changes: tracks of boxes and the armour on them, and whether it is downtime."""

from typing import NamedTuple

from woundbook import authoring
from woundbook.authoring import InvalidInput, Outlook, Plan
from woundbook.rulesets.mannerism.sheet import Options, Sheet

BOXES = ("Superficial", "Minor", "Serious", "Traumatic", "Mortal")
SUPERFICIAL, MINOR, SERIOUS, TRAUMATIC, MORTAL = EVERY_BOX = (1, 2, 3, 4, 5)
FATAL_MANNER = -2

# None of these can leave a gap in a track, or name one.
_SYMMETRIC = frozenset({"conflict", "downtime", "end_scene", "final_conflict", "note", "wound"})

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
        """M2."""
        return MORTAL if self.marked(SUPERFICIAL) else TRAUMATIC

    @property
    def outlook(self) -> Outlook:
        if self.dead:
            return "dead"
        return "dying" if self.mortal else "hurt" if any(self.tracks) else "well"

    def loses_a_manner_fatally(self, sheet: Sheet) -> bool:
        """M8, which holds even in a final Conflict."""
        lost = self.marked(TRAUMATIC)
        return any(rating - lost <= FATAL_MANNER for rating in sheet.manners.values())

    def with_track(self, number: int, boxes: Track) -> "Hero":
        tracks = (*self.tracks[: number - 1], tuple(sorted(boxes)), *self.tracks[number:])
        return self._replace(tracks=tracks)

    def refitted(self, sheet: Sheet, options: Options) -> "Hero":
        wanted = options.tracks
        if any(self.tracks[wanted:]) or any(self.armour[wanted:]):
            raise InvalidInput(f"tracks: there are marks or armour beyond track {wanted}")
        return self._replace(
            tracks=(self.tracks + ((),) * wanted)[:wanted],
            armour=(self.armour + (None,) * wanted)[:wanted],
            dead=self.dead or self.loses_a_manner_fatally(sheet),
        )

    def lumped(self, plan: Plan) -> "Hero":
        if self.dead and "set" not in plan.actions:
            return Hero((), (), dead=True)
        # Bare tracks without gaps never tie for the default, so their order cannot matter.
        gapless = all(not track or track[-1] == len(track) for track in self.tracks)
        if gapless and plan.actions <= _SYMMETRIC and not plan.answered and not any(self.armour):
            return self._replace(tracks=tuple(sorted(self.tracks)))
        return self


class Shared(NamedTuple):
    downtime: bool = False


Play = authoring.Play[Sheet, Hero, Options]


def check_track(play: Play, number: int) -> None:
    if number > play.options.tracks:
        raise InvalidInput(f"track: must be at most {play.options.tracks}, not {number}")
