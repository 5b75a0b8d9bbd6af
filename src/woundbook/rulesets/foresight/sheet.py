"""The sheet and the house rules."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from woundbook import authoring
from woundbook.authoring import (
    Count,
    LineEditor,
    Listed,
    Name,
    Numeric,
    Signed,
    Text,
    limits,
    named_lines,
    quote,
)
from woundbook.rulesets.foresight.weapons import DAMAGE_TYPES, TYPE_PATTERN, read_weapon

Attribute = Annotated[Literal["endurance", "willpower"], Listed]


class Options(authoring.Options):
    base_ease: Signed = Field(default=5, description="The base ease of toughness rolls (F3).")
    accumulation: bool = Field(default=False, description="Wounds to limbs add less (F5).")


def _read_protection(text: str) -> dict[str, int]:
    rating = rf"({TYPE_PATTERN}):? ?([0-9]{{1,3}})"
    found = re.findall(rating, text.lower())
    ratings: dict[str, int] = {DAMAGE_TYPES[word[0]]: int(number) for word, number in found}
    if re.sub(rating, "", text.lower()).strip(" ,;/-") or len(ratings) < len(found):
        raise ValueError(f"{quote(text)} should be like M3 I1 B2, for melee, impact and beam")
    return ratings


def _checked_protection(text: str) -> str:
    _read_protection(text)
    return text


def _checked_weapon(line: str) -> str:
    read_weapon(line)
    return line


_WEAPONS_EXAMPLE = "pistol: 8 I, score 12; mace: 6 I, melee, score 14, PM 1"
Weapons = Annotated[
    dict[Name, Annotated[Text, AfterValidator(_checked_weapon)]],
    Field(max_length=limits.ITEMS),
    named_lines(
        labels=("score", "PM", "DC", "stun"),
        start=rf"\d+ ?(?:{TYPE_PATTERN}|stun)\b",
        example=_WEAPONS_EXAMPLE,
    ),
]


class Sheet(authoring.Sheet):
    endurance: Count
    willpower: Count
    protection: Annotated[Text, AfterValidator(_checked_protection)] | None = Field(
        default=None, description="As printed: `M3 I1 B2` for melee, impact and beam."
    )
    absorb: Count = Field(default=0, description="Levels taken off each hit.")
    scale: Annotated[float, Field(ge=0.001, le=limits.NUMBER), Numeric] = Field(
        default=1.0, description="Divides the damage of each hit."
    )
    defence: Count | None = Field(default=None, description="The score to parry or dodge with.")
    weapons: Weapons = Field(default={}, description=f"Such as `{_WEAPONS_EXAMPLE}`.")

    common = ("protection", "defence", "weapons")
    line_editors = {
        "weapons": LineEditor("5 M/P2, score 14", lambda line: read_weapon(line).in_words())
    }
    headers = {
        "en": "endurance", "end": "endurance", "wp": "willpower", "wil": "willpower",
        "will": "willpower", "armour": "protection", "armor": "protection", "prot": "protection",
        "absorption": "absorb", "defense": "defence", "def": "defence", "parry": "defence",
        "dodge": "defence", "weapon": "weapons",
    }  # fmt: skip

    def warnings(self) -> list[str]:
        return [
            f"The weapon {name} has no score, so a fight leaves it out and each attack needs one "
            f"typed. Write it like: {line}, score 12."
            for name, line in self.weapons.items()
            if read_weapon(line).score is None
        ]

    def protection_against(self, kind: str) -> int:
        return _read_protection(self.protection or "").get(kind, 0)

    def toughness(self, attribute: str | None) -> tuple[str, int]:
        """F3: the attribute to roll, and its score. By default, the higher."""
        if attribute == "willpower" or (attribute is None and self.willpower > self.endurance):
            return "Willpower", self.willpower
        return "Endurance", self.endurance
