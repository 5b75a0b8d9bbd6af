"""What an attack's options and its weapon's traits add to its numbers. A new bonus is one row."""

from functools import lru_cache

from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers
from woundbook.rulesets.wrath_and_glory.traits import Traits

# Each row starts with its source: a field of the action, a trait, or the range. The log shows the
# modifiers of a number in this order.
_BONUSES = (
    ("bonus", Modifier("bonus", "pool", 1, "W22", per_rating=True)),
    ("aim", Modifier("Aim", "pool", 1, "W27")),
    ("sniper", Modifier("Sniper", "pool", 1, "W27", ("aim",))),
    ("short", Modifier("short range", "pool", 1, "W27")),
    ("spread", Modifier("Spread", "pool", 3, "W27", ("against a mob",))),
    ("waaagh", Modifier("Waaagh!", "pool", 1, "W27", ("ork",))),
    ("modifier", Modifier("", "attack_dn", 1, "W13", per_rating=True)),
    ("unwieldy", Modifier("Unwieldy", "late_dn", 1, "W28", per_rating=True)),
    ("long", Modifier("long range", "late_dn", 2, "W28")),
    ("bonus_damage", Modifier("bonus", "damage", 1, "W22", per_rating=True)),
    ("bonus_ed", Modifier("bonus", "ed", 1, "W22", per_rating=True)),
    ("rapid_fire", Modifier("Rapid Fire", "ed", 1, "W33", ("short",), per_rating=True)),
    ("sniper", Modifier("Sniper", "ed", 1, "W33", ("aim",), per_rating=True)),
    ("supercharge", Modifier("Supercharge", "ed", 3, "W33")),
    ("waaagh", Modifier("Waaagh!", "ed", 1, "W33", ("ork", "wounded"))),
    ("bonus_ap", Modifier("bonus", "ap", 1, "W22", per_rating=True)),
    ("rending", Modifier("Rending", "ap", 1, "W34", ("shift",), per_rating=True)),
)
SOURCES = frozenset(source for source, _ in _BONUSES)

PARRY = Modifier("Parry", "defence", 1, "W28", ("melee",))
"""For a target who carries any weapon with that trait."""


@lru_cache(maxsize=1024)
def bonuses_from(traits: Traits, *others: tuple[str, int]) -> Modifiers:
    """The modifiers that a weapon's traits give, and other sources with their ratings."""
    ratings = traits._asdict() | dict(others)
    return tuple(row.rated(rating) for source, row in _BONUSES if (rating := ratings.get(source)))
