"""The weapons on a sheet."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from woundbook.authoring import Model, Name, Numeric, Text, limits, named_lines
from woundbook.rulesets.wrath_and_glory.traits import Reading
from woundbook.rulesets.wrath_and_glory.weapons import read_line, with_strength

DicePool = Annotated[int, Field(ge=1, le=limits.DICE), Numeric]


def _readable(line: str) -> str:
    read_line(line)
    return line


class Weapon(Model):
    """A weapon on a sheet. As text: `S+5 +2ED AP-1, pool 7`."""

    line: Annotated[Text, AfterValidator(_readable)]
    pool: DicePool | None = None
    melee: bool = Field(default=False, description="Strength is still to be added.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        if not isinstance(data, str | int):
            return data
        text = str(data)
        if pool := re.search(r"[,/ ] ?pool:? ?([0-9]+)\b", text, re.IGNORECASE):
            line = text[: pool.start()] + text[pool.end() :]
            return {"line": line.strip(" ,/"), "pool": pool[1]}
        return {"line": text}

    @property
    def reading(self) -> Reading:
        return read_line(self.line).reading

    @property
    def adds_strength(self) -> bool:
        return self.melee or read_line(self.line).melee

    @property
    def is_melee(self) -> bool:
        """W27: it strikes in melee, unless a range is given."""
        return self.adds_strength or self.reading.range_is_melee

    def __str__(self) -> str:
        line = with_strength(self.line) if self.melee else self.line
        return f"{line}, pool {self.pool}" if self.pool else line


_NAMED = named_lines(
    labels=(
        "pool", "AP", "ED", "damage", "range", "salvo", "traits", "trait", "keywords", "uses", "DN",
    ),
    start=r"\(?S\)? ?\+ ?\d|\d+ ?\+ ?(?:\d*d)?\d+ ?ED\b|\d*d[36](?: ?\+ ?\d+)? (?:mortal|shock) ?/",
    example="choppa: 10 +2ED / Range melee, pool 6; slugga: 10, pool 4",
    asides=(
        "agonising", "arc", "assault", "blast", "brutal", "heavy", "inflict", "parry", "rad",
        "rapid fire", "reliable", "rending", "spread", "supercharge", "unwieldy",
        "ammo", "effect", "note", "notes", "rarity", "special", "value", "optional", "pistol",
        "bane", "blessed", "potency",
    ),
)  # fmt: skip
Weapons = Annotated[dict[Name, Weapon], Field(max_length=limits.ITEMS), _NAMED]
