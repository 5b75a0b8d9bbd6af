"""The table of critical effects, and rolling on it (W5)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from woundbook.authoring import Lookup, Who, d
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.changing_conditions import matters
from woundbook.rulesets.wrath_and_glory.conditions import in_words
from woundbook.rulesets.wrath_and_glory.state import Play

WOUNDS, MORTAL, SHOCK = "Wounds", "Mortal", "Shock"


@dataclass(frozen=True)
class Aftermath:
    """What a row does besides harm. Two are equal if they differ only in what changes no number."""

    condition: str = ""
    rating: int = 0
    needs_glory: bool = False
    """The condition takes hold only if Glory is spent."""
    staggers: bool = field(default=False, compare=False)
    scars: bool = field(default=False, compare=False)
    narration: str = field(default="", compare=False)
    """What else happens, for the table to play out. `{}` is the victim."""


class Row(NamedTuple):
    deals: str
    die: int = 0
    plus: int = 0
    aftermath: Aftermath = Aftermath()
    glory_deals: str = ""
    """What Glory adds, if not more of the same."""
    per_glory: int = 1

    def __str__(self) -> str:
        parts = {f"d{self.die}": self.die, str(self.plus): self.plus}
        amount = " + ".join(text for text, number in parts.items() if number)
        also = self.aftermath
        condition = (
            f", {in_words(also.condition)}" if also.condition else ", staggered" * also.staggers
        )
        return f"{amount} {self.deals}{condition}{' with Glory' if also.needs_glory else ''}"


# Each row is under the highest d66 result that gives it.
_ROWS = {
    16: Row(WOUNDS, 3, 0, Aftermath(staggers=True)),
    23: Row(WOUNDS, 3, 0, Aftermath("hindered")),
    26: Row(WOUNDS, 3, 0, Aftermath("vulnerable", rating=2)),
    33: Row(MORTAL, 0, 1),
    36: Row(MORTAL, 0, 1, Aftermath(scars=True)),
    43: Row(MORTAL, 3),
    45: Row(
        MORTAL, 0, 1, Aftermath(narration="Anyone engaged with {} tests Agility at DN 3 or falls")
    ),
    46: Row(MORTAL, 3, 1, Aftermath("prone"), glory_deals=WOUNDS),
    53: Row(SHOCK, 6, 0, Aftermath(staggers=True), per_glory=2),
    55: Row(WOUNDS, 3, 1, Aftermath("on_fire")),
    56: Row(WOUNDS, 3, 1, Aftermath("restrained", needs_glory=True)),
    63: Row(MORTAL, 3, 3),
    65: Row(WOUNDS, 6, 0, Aftermath(narration="Any explosives on {} add d3 Mortal Wounds")),
    66: Row(MORTAL, 0, 1, Aftermath(narration="{} loses a limb")),
}


def _row(tens: int, units: int) -> Row:
    return next(row for highest, row in _ROWS.items() if 10 * tens + units <= highest)


_D66 = Lookup(2, 6, _row)


class Critical(NamedTuple):
    """What a critical adds to its hit."""

    wounds: int
    mortal: int
    shock: int
    glory_spent: int
    aftermath: Aftermath


def roll_critical(play: Play, who: Who, by: Who | None, glory: int, free_glory: int) -> Critical:
    """W5: the effect on `who`, its amount, and any of the table's `glory` that makes it worse.

    W57: it is also as if `free_glory` were spent.
    """
    row = play.roll(dice.CRITICAL, _D66, by, "(tens first)")
    added = dict.fromkeys((WOUNDS, MORTAL, SHOCK), 0)
    added[row.deals] = row.plus + (
        play.roll(dice.CRITICAL_AMOUNT, d(row.die), by) if row.die else 0
    )
    more = row.glory_deals or row.deals
    detail = f"for {row.per_glory} {'Wound' if more == WOUNDS else more} each"
    spender = None if by == who else by  # Glory is never the victim's to spend
    spent = play.choose(dice.GLORY, range(glory + 1), 0, spender, detail, about=who)
    added[more] += (spent + free_glory) * row.per_glory
    counts = not row.aftermath.condition or matters(play, who, row.aftermath.condition)
    aftermath = row.aftermath if counts else Aftermath()
    return Critical(added[WOUNDS], added[MORTAL], added[SHOCK], spent, aftermath)
