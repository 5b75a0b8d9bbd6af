"""Reading a weapon's line, such as `5 M/P2, score 14, PM 1`."""

import re
from typing import Literal, NamedTuple

from woundbook.authoring import limits, quote

DamageType = Literal["melee", "impact", "beam"]
DAMAGE_TYPES: dict[str, DamageType] = {"m": "melee", "i": "impact", "b": "beam"}
TYPE_PATTERN = "melee|impact|beam|[mib]"

_HEAD = re.compile(
    rf"(?:dc:? ?)?(?P<dc>[0-9]+)(?: ?(?P<type>{TYPE_PATTERN})"
    r"(?P<pierces> ?/ ?p ?(?P<piercing>[0-9]+)?)?)?(?![\w.])"
)
_DETAIL = re.compile(
    r"[ ,/]+(?:(?P<word>stun|melee|ranged)|(?P<name>score|pm) ?:? ?(?P<number>[+-]?[0-9]+))"
    r"(?![\w.])"
)


class Weapon(NamedTuple):
    """A weapon in someone's hands. The fields are named as those of action `attack`."""

    dc: int
    type: DamageType | None = "impact"
    """None for a stun weapon that deals no levels."""
    piercing: int = 0
    stun: bool = False
    score: int | None = None
    pm: int = 0
    melee: bool | None = None
    """None where the line says neither `melee` nor `ranged`."""

    @property
    def is_melee(self) -> bool:
        """F19: unless the line says how it is used, only type M is melee."""
        return self.type == "melee" if self.melee is None else self.melee

    @property
    def only_stuns(self) -> bool:
        return self.stun and self.type is None

    def in_words(self) -> str:
        parts = [
            f"{'Melee' if self.is_melee else 'Ranged'}, Damage Class {self.dc}",
            self.type != "melee" and self.type,
            self.piercing and f"piercing {self.piercing}",
            self.stun and ("only stuns" if self.only_stuns else "stuns"),
            "no score yet" if self.score is None else f"score {self.score}",
            self.pm and f"PM {self.pm}",
        ]
        return ", ".join(part for part in parts if isinstance(part, str)) + "."

    def __str__(self) -> str:
        line = f"{self.dc} {self.type[0].upper()}" if self.type else str(self.dc)
        line += f"/P{self.piercing}" if self.piercing else ""
        line += " stun" if self.stun else ""
        line += "" if self.melee is None else ", melee" if self.melee else ", ranged"
        line += "" if self.score is None else f", score {self.score}"
        return line + (f", PM {self.pm}" if self.pm else "")


def read_weapon(line: str) -> Weapon:
    """The weapon that a line describes. Raises ValueError unless every word is understood."""
    text = re.sub("[\u2013\u2212]", "-", line.lower()).strip(" ,.")
    head = _HEAD.match(text)
    if not head or not (head["type"] or "stun" in text):
        raise ValueError(
            f"{quote(line)} should start with a Damage Class and M, I or B, "
            "as in 5 M/P2, score 14, PM 1, or be like 6 stun"
        )
    details: dict[str, int] = {}
    position = head.end()
    while detail := _DETAIL.match(text, position):
        name, position = detail["word"] or detail["name"], detail.end()
        if name in details:
            raise ValueError(f"{quote(line)} gives {name} twice")
        details[name] = int(detail["number"] or 1)
    if stray := text[position:].strip(" ,/"):
        raise ValueError(
            f"{quote(stray)} is not understood; after the Damage Class and its type, "
            "a weapon may have stun, melee or ranged, score 12 and PM 1"
        )
    if "melee" in details and "ranged" in details:
        raise ValueError(f"{quote(line)} is both melee and ranged; write a weapon for each use")
    dc, piercing = int(head["dc"]), int(head["piercing"] or bool(head["pierces"]))
    score, pm = details.get("score"), details.get("pm", 0)
    if score is not None and score < 0:
        raise ValueError(f"the score must be at least 0, not {score}")
    if max(dc, piercing, score or 0, abs(pm)) > limits.NUMBER:
        raise ValueError(f"a weapon's numbers must be at most {limits.NUMBER}")
    damage_type = DAMAGE_TYPES[head["type"][0]] if head["type"] else None
    melee = True if "melee" in details else False if "ranged" in details else None
    return Weapon(dc, damage_type, piercing, "stun" in details, score, pm, melee)
