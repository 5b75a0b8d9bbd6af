"""The sheet and the house rules."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from woundbook import authoring
from woundbook.authoring import Count, Listed, Numeric, Signed, Text, limits, quote

Attribute = Annotated[Literal["endurance", "willpower"], Listed]
_TYPES = {"M": "melee", "I": "impact", "B": "beam"}


class Options(authoring.Options):
    base_ease: Signed = Field(default=5, description="The base ease of toughness rolls (F3).")
    accumulation: bool = Field(default=False, description="Wounds to limbs add less (F5).")


def _read_protection(text: str) -> dict[str, int]:
    rating = r"([MIB]) ?([0-9]{1,3})"
    ratings = re.findall(rating, text.upper())
    if re.sub(rating, "", text.upper()).strip(" ,;/-") or len(dict(ratings)) < len(ratings):
        raise ValueError(f"{quote(text)} should be like M3 I1 B2, for melee, impact and beam")
    return {_TYPES[letter]: int(number) for letter, number in ratings}


def _readable(text: str) -> str:
    _read_protection(text)
    return text


class Sheet(authoring.Sheet):
    endurance: Count
    willpower: Count
    protection: Annotated[Text, AfterValidator(_readable)] | None = Field(
        default=None, description="As printed: `M3 I1 B2` for melee, impact and beam."
    )
    absorb: Count = Field(default=0, description="Levels taken off each hit.")
    scale: Annotated[float, Field(ge=0.001, le=limits.NUMBER), Numeric] = Field(
        default=1.0, description="Divides the damage of each hit."
    )

    common = ("protection",)
    headers = {
        "en": "endurance", "end": "endurance", "wp": "willpower", "wil": "willpower",
        "will": "willpower", "armour": "protection", "armor": "protection", "prot": "protection",
        "absorption": "absorb",
    }  # fmt: skip

    def protection_against(self, kind: str) -> int:
        return _read_protection(self.protection or "").get(kind, 0)

    def toughness(self, attribute: str | None) -> tuple[str, int]:
        """F3: the attribute to roll, and its score. By default, the higher."""
        if attribute == "willpower" or (attribute is None and self.willpower > self.endurance):
            return "Willpower", self.willpower
        return "Endurance", self.endurance
