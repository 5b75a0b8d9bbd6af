"""What a stat block says, whatever its layout."""

import re
from dataclasses import dataclass, field

from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility

LONGEST_BLOCK = 20_000
DASHES = ("-", "\u2013", "\u2014", "\u2212")
DAMAGE = r"(?:\(?S\)?\s?\+\s?)?\d+\s?(?:\+\s?(?:\d*d)?\d+\s?(?:ED\b|(?=/))|(?=/\s?AP\b))"
"""How a weapon's line starts, where it stands among other words."""
OFFER = re.compile(
    r"\b(?:may|can|will) (?:\w+ ){0,2}(?:replace|exchange|swap|take|carry|equipped|armed|fitted)"
    r"|\b(?:one|any|either) of (?:the following|these)|\binstead of an? |\bone in (?:every )?\w+",
    re.IGNORECASE,
)
"""Words that offer a choice of gear."""
_WEAPON = re.compile(
    rf"(?:\([^)]+\) )?(?:Damage:? )?(?:{DAMAGE}|(?:\(?S\)? ?\+ ?)?\d+ ?/)"
    r"|(?:No Damage|Damage [^/.]{1,20}) ?/",
    re.IGNORECASE,
)


@dataclass
class StatBlock:
    name: str
    source: str = ""
    """The book that it is from."""
    numbers: dict[str, str] = field(default_factory=dict)
    """As printed, under lower-case names such as `toughness`. Only a hero has a `rank`."""
    armour_note: str = ""
    """What stands in brackets after Resilience."""
    classes: dict[int, str] = field(default_factory=dict)
    """The threat class at each Tier."""
    keywords: list[str] = field(default_factory=list)
    skills: str = ""
    abilities: list[PrintedAbility] = field(default_factory=list)
    """Weapons and Determination too."""
    gear: list[str] = field(default_factory=list)
    """What is listed by name alone."""
    unread: list[str] = field(default_factory=list)


def is_weapon_line(text: str) -> bool:
    return bool(_WEAPON.match(text))
