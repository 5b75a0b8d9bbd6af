"""How a character looks on a sheet. A ruleset says what to draw, and a front end says how."""

from typing import Literal, NamedTuple


class Bar(NamedTuple):
    """A pool that fills, such as Wounds. It may overflow."""

    label: str
    value: int
    maximum: int
    good: bool = False
    """It counts what is left, so full is well."""
    kind: str = "bar"
    open_ended: bool = False
    """It has no limit, so `maximum` is only how long to draw it, and is never stated."""

    @property
    def figure(self) -> str:
        """Such as `3/8`."""
        return str(self.value) if self.open_ended else f"{self.value}/{self.maximum}"


class Ladder(NamedTuple):
    """A position among named rungs, from 0."""

    label: str
    value: int
    rungs: tuple[str, ...]
    kind: str = "ladder"


class Boxes(NamedTuple):
    """A row of named boxes, from 1, of which any may be marked and one shielded."""

    label: str
    marked: tuple[int, ...]
    names: tuple[str, ...]
    shield: int | None = None
    note: str = ""
    kind: str = "boxes"

    @property
    def value(self) -> int:
        return len(self.marked)


Meter = Bar | Ladder | Boxes


class Feature(NamedTuple):
    """A talent or an ability, as a card lists it."""

    name: str
    text: str
    effect: str
    """What the rules do with it, in words. Empty if nothing."""
    standing: Literal["applied", "partly applied", "left to the GM"]


class View(NamedTuple):
    """All that a card or a row shows of a character, or of the table."""

    meters: tuple[Meter, ...] = ()
    facts: tuple[str, ...] = ()
    """Short numbers and labels, such as `Resilience 8`."""
    due: tuple[str, ...] = ()
    """What is coming, or waits to be done."""
    offers: tuple[str, ...] = ()
    """The actions most worth offering now, the likeliest first."""
    tags: tuple[str, ...] = ()
    """A word or two for each condition, such as `Hindered 2`, for where effects do not fit."""
    badge: str = ""
    """A word to show in place of the outlook, where that would mislead, such as `Stunned`."""
    features: tuple[Feature, ...] = ()
