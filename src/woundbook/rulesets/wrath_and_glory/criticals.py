"""The table of critical effects (W5)."""

from dataclasses import dataclass, field
from functools import cached_property

from woundbook.authoring import Lookup

WOUNDS, MORTAL, SHOCK = "wounds", "mortal", "shock"
_CALLED = {WOUNDS: "Wounds", MORTAL: "Mortal", SHOCK: "Shock"}


@dataclass(frozen=True)
class Effect:
    """Rows that differ only in what changes no number are equal, so the odds follow them once."""

    deals: str
    die: int = 0
    plus: int = 0
    glory_deals: str = ""
    """What Glory adds, if not more of the same."""
    per_glory: int = 1
    condition: str = ""
    reminder: str = field(default="", compare=False)
    """A condition that changes no number."""
    needs_glory: bool = field(default=False, compare=False)
    """Whether the reminder takes hold only if Glory is spent."""
    scars: bool = field(default=False, compare=False)
    tell_gm: str = field(default="", compare=False)

    def __str__(self) -> str:
        parts = {f"d{self.die}": self.die, str(self.plus): self.plus}
        amount = " + ".join(text for text, number in parts.items() if number)
        condition = self.condition or self.reminder
        extra = f", {condition.replace('_', ' ')}" if condition else ""
        return f"{amount} {_CALLED[self.deals]}{extra}{' with Glory' if self.needs_glory else ''}"

    @cached_property
    def glory_adds(self) -> str:
        kind = self.glory_deals or self.deals
        return f"{self.per_glory} {'Wound' if kind == WOUNDS else _CALLED[kind]}"


# Each row is under the highest d66 result that gives it.
_ROWS = {
    16: Effect(WOUNDS, 3, reminder="staggered"),
    23: Effect(WOUNDS, 3, reminder="hindered"),
    26: Effect(WOUNDS, 3, reminder="vulnerable"),
    33: Effect(MORTAL, plus=1),
    36: Effect(MORTAL, plus=1, scars=True),
    43: Effect(MORTAL, 3),
    45: Effect(MORTAL, plus=1, tell_gm="anyone engaged with it tests Agility at DN 3 or falls"),
    46: Effect(MORTAL, 3, plus=1, glory_deals=WOUNDS, reminder="prone"),
    53: Effect(SHOCK, 6, per_glory=2, reminder="staggered"),
    55: Effect(WOUNDS, 3, plus=1, condition="on_fire"),
    56: Effect(WOUNDS, 3, plus=1, reminder="restrained", needs_glory=True),
    63: Effect(MORTAL, 3, plus=3),
    65: Effect(WOUNDS, 6, tell_gm="any explosives that it carries add d3 Mortal Wounds"),
    66: Effect(MORTAL, plus=1, tell_gm="it loses a limb"),
}


def _row(tens: int, units: int) -> Effect:
    return next(effect for highest, effect in _ROWS.items() if 10 * tens + units <= highest)


D66 = Lookup(2, 6, _row)
