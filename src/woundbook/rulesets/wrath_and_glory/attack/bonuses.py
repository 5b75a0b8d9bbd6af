"""What an attack's options and its weapon's traits add to its numbers. A new bonus is one row."""

from functools import lru_cache

from woundbook.authoring import InvalidInput, Who
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, half
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.traits import Traits

TOO_HEAVY = Modifier("Heavy", "late_dn", 2, "W50")
_DICE_FOR_SIZE = {"large": 1, "huge": 2, "gargantuan": 3}

# Each row starts with its source: a field of the action, a trait, the range, or one of
# `ratings_against`. The log shows the modifiers of a number in this order.
_BONUSES = (
    ("bonus", Modifier("bonus", "pool", 1, "W22", per_rating=True)),
    ("aim", Modifier("Aim", "pool", 1, "W27")),
    ("sniper", Modifier("Sniper", "pool", 1, "W27", ("aim",))),
    ("short", Modifier("short range", "pool", 1, "W27")),
    ("spread", Modifier("Spread", "pool", 3, "W27", ("against a mob",))),
    ("waaagh", Modifier("Waaagh!", "pool", 1, "W27", ("ork",))),
    ("size", Modifier("size", "pool", 1, "W41", per_rating=True)),
    ("charge", Modifier("Charge", "pool", 1, "W43")),
    ("all_out", Modifier("All-Out", "pool", 2, "W43")),
    ("surprise", Modifier("surprise", "pool", 2, "W43")),
    ("full_auto", Modifier("Full Auto", "pool", 1, "W43", per_rating=True)),
    ("glory_dice", Modifier("Glory", "pool", 1, "W47", per_rating=True)),
    ("cover", Modifier("Cover", "defence", 1, "W42", per_rating=True)),
    ("modifier", Modifier("", "attack_dn", 1, "W13", per_rating=True)),
    ("unwieldy", Modifier("Unwieldy", "late_dn", 1, "W28", per_rating=True)),
    ("long", Modifier("long range", "late_dn", 2, "W28")),
    ("called_shot", Modifier("called shot", "late_dn", 1, "W43", per_rating=True)),
    ("engaged", Modifier("engaged", "late_dn", 2, "W43")),
    ("too_heavy", TOO_HEAVY),
    ("spray", Modifier("Spray", "multi_attack", -1, "W43", per_rating=True)),
    ("spray", Modifier("Spray", "members", 1, "W43", per_rating=True)),
    ("bonus_damage", Modifier("bonus", "damage", 1, "W22", per_rating=True)),
    ("glory_damage", Modifier("Glory", "damage", 1, "W47", per_rating=True)),
    ("frenzied", Modifier("Frenzy", "damage", 1, "W51")),
    ("bonus_ed", Modifier("bonus", "ed", 1, "W22", per_rating=True)),
    ("rapid_fire", Modifier("Rapid Fire", "ed", 1, "W33", ("short",), per_rating=True)),
    ("sniper", Modifier("Sniper", "ed", 1, "W33", ("aim",), per_rating=True)),
    ("supercharge", Modifier("Supercharge", "ed", 3, "W33")),
    ("waaagh", Modifier("Waaagh!", "ed", 1, "W33", ("ork", "wounded"))),
    ("called_shot", Modifier("called shot", "ed", 1, "W43", per_rating=True)),
    ("surprise", Modifier("surprise", "ed", 2, "W43")),
    ("is_bane", Modifier("Bane", "ed", 2, "W50")),
    ("is_blessed", Modifier("Blessed", "ed", 1, "W50", per_rating=True)),
    ("bonus_ap", Modifier("bonus", "ap", 1, "W22", per_rating=True)),
    ("rending", Modifier("Rending", "ap", 1, "W34", ("shift",), per_rating=True)),
)
SOURCES = frozenset(source for source, _ in _BONUSES)

PARRY = Modifier("Parry", "defence", 1, "W28", ("melee",))
"""For a target who carries any weapon with that trait."""


def ratings_against(target: Sheet | None, traits: Traits) -> dict[str, int]:
    """W41, W50: the sources that depend on the first target."""
    if not target:
        return {}
    is_unholy = traits.blessed and (target.has_keyword("PSYKER") or target.has_keyword("DAEMON"))
    return {
        "size": _DICE_FOR_SIZE.get(target.size, 0),
        "is_bane": any(map(target.has_keyword, traits.bane)),
        "is_blessed": traits.blessed if is_unholy else 0,
    }


def melee_damage(by: Who | None, attacker: Sheet | None, damage: int, traits: Traits) -> Modifiers:
    """W3, W34: Strength. Force adds half a psyker's Willpower, and takes 2 from anyone else."""
    if attacker is None:
        raise InvalidInput("say who strikes (by), because melee adds their Strength")
    if attacker.strength is None:
        raise InvalidInput(f"by: the sheet of {by} has no strength, which melee adds")
    strength = Modifier("Strength", "damage", attacker.strength, "W3")
    if not traits.force:
        return (strength,)
    if not attacker.has_keyword("PSYKER"):
        return strength, Modifier("Force", "damage", -min(2, damage + attacker.strength), "W34")
    if attacker.willpower is None:
        raise InvalidInput(f"by: the sheet of {by} has no willpower, which Force adds")
    return strength, Modifier("Force", "damage", half(attacker.willpower), "W34")


@lru_cache(maxsize=1024)
def bonuses_from(traits: Traits, *others: tuple[str, int]) -> Modifiers:
    """The modifiers that a weapon's traits give, and other sources with their ratings."""
    ratings = traits._replace(supercharge=0)._asdict() | dict(others)  # that trait only allows it
    return tuple(row.rated(rating) for source, row in _BONUSES if (rating := ratings.get(source)))
