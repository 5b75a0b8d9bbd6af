"""Bonuses and penalties as data, and the one function that adds them to a number."""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from woundbook.authoring import Who

Number = Literal[
    "pool", "defence", "attack_dn", "late_dn", "test_dn", "multi_attack", "members", "damage", "ed",
    "ed_a_shift", "ap", "critical_mortal", "critical_ruin", "critical_glory", "resilience",
    "determination", "resolve", "resolve_dn", "reroll_ones", "reroll_ed_ones", "ignores_heavy",
    "reroll_dice", "denies_determination", "incoming_ap", "reroll_resolve", "resolve_on_six",
    "shares_resolve",
]  # fmt: skip
"""What a modifier adds to. An attack's DN is `defence` and then `attack_dn`, each at least 1, and
then `late_dn`. Last comes `test_dn`, as in every test."""

Circumstance = Literal[
    "attack", "melee", "ranged", "short", "medium", "long", "at range", "aim", "charge", "all_out",
    "called_shot", "surprise", "full_auto", "spray", "engaged", "braced", "in melee already",
    "cover counts", "first round", "against a mob", "ork", "wounded", "shift",
]  # fmt: skip
"""What may be true of an attack. `ork` and `wounded` speak of the attacker, and `at range` is any
known range but melee. `shift` is known only after the dice, so it can limit damage and AP."""


class Modifier(NamedTuple):
    label: str
    """Its name in the log's arithmetic."""
    number: Number
    amount: int
    rule: str
    limits: tuple[Circumstance, ...] = ()
    """It holds only in all of these circumstances."""
    per_rating: bool = False
    """The amount counts once for each point of its source's rating."""
    whose: Who | None = None
    """The holder of the aura that gives it. A step that shows it holds their numbers."""

    def rated(self, rating: int) -> "Modifier":
        """The modifier as a source with this rating gives it."""
        if not self.per_rating:
            return self
        return self._replace(amount=self.amount * rating, per_rating=False)


Modifiers = tuple[Modifier, ...]


class Sum(NamedTuple):
    """A number with its modifiers. As text: `7 + Aim 1 - Force 2`."""

    start: int
    applied: Modifiers
    total: int

    @property
    def rule(self) -> str:
        """That of the last modifier."""
        return self.applied[-1].rule

    @property
    def whose(self) -> list[Who | None]:
        """For `play.say`: those whose auras it shows."""
        return [each.whose for each in self.applied]

    @property
    def terms(self) -> str:
        """The text after the starting number."""
        return "".join([signed(each.amount, each.label) for each in self.applied])

    def __str__(self) -> str:
        return f"{self.start}{self.terms}"


def add_up(
    start: int, number: Number, modifiers: Modifiers, circumstances: Collection[Circumstance] = ()
) -> Sum:
    """`start`, with those of the modifiers that are for this number and whose limits hold."""
    total = start
    applied: Modifiers = ()
    for each in modifiers:
        if (
            each.number == number
            and each.amount
            and (not each.limits or all(map(circumstances.__contains__, each.limits)))
        ):
            total += each.amount
            applied = (*applied, each)
    return Sum(start, applied, total) if applied else _unmodified(start)


@lru_cache(maxsize=4096)
def _unmodified(number: int) -> Sum:
    return Sum(number, (), number)


def giver_of(number: Number, modifiers: Modifiers) -> str:
    """The name of the first modifier for this, unless it is another's secret. Empty if none."""
    for each in modifiers:
        if each.number == number:
            return "An aura" if each.whose else each.label
    return ""


def signed(amount: int, label: str = "") -> str:
    """Such as ` + Strength 3`, or ` - 2`."""
    return f" {'-' if amount < 0 else '+'} {label}{' ' if label else ''}{abs(amount)}"


def half(number: int) -> int:
    """Rounded up, as everywhere in this game."""
    return -(-number // 2)
