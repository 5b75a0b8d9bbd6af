"""What the dice mean (W2), and every question that this game asks."""

from functools import lru_cache
from typing import Any, NamedTuple

from woundbook.authoring import Choice, Lookup, Pool, Roll, count

ED_COUNT = Roll("ed_count", "W3", "Number of extra dice")
ED = Roll("ed", "W3", "Extra damage")
CRITICAL = Roll("critical", "W5", "Critical Hit roll")
CRITICAL_AMOUNT = Roll("critical_amount", "W5", "Critical amount")
GLORY = Choice("glory", "W5", "Spend Glory")
USE_DETERMINATION = Choice("use_determination", "W7", "Roll Determination")
DETERMINATION = Roll("determination", "W7", "Determination")
MEMORABLE_INJURY = Roll("memorable_injury", "W9", "Memorable Injury", flavour=True)
TRAUMATIC_INJURY = Roll("traumatic_injury", "W10", "Traumatic Injury", flavour=True)
POOL = Roll("pool", "W12", "Plain dice")
WRATH = Roll("wrath", "W12", "Wrath Dice")
MEDICAE = Roll("medicae", "W17", "Medicae")
FIRE = Roll("fire", "W21", "Fire damage")

QUESTIONS = (
    POOL, WRATH, ED_COUNT, ED, CRITICAL, CRITICAL_AMOUNT, GLORY, USE_DETERMINATION, DETERMINATION,
    MEMORABLE_INJURY, TRAUMATIC_INJURY, MEDICAE, FIRE,
)  # fmt: skip

_ICONS = (0, 0, 0, 1, 1, 2)
_BRUTAL_ICONS = (0, 0, 1, 1, 2, 2)


@lru_cache(maxsize=512)
def icons(dice: int, brutal: bool = False) -> Pool[int]:
    return Pool(dice, _BRUTAL_ICONS if brutal else _ICONS, "Icon")


class Score(NamedTuple):
    """What a test needs from its dice."""

    icons: int = 0
    sixes: int = 0
    complication: bool = False

    def __add__(self, other: Any) -> "Score":
        complication = self.complication or other.complication
        return Score(self.icons + other.icons, self.sixes + other.sixes, complication)

    def __str__(self) -> str:
        return count(self.icons, "Icon") + (" and a Complication" if self.complication else "")


_PLAIN = tuple(Score(score, int(face == 6)) for face, score in enumerate(_ICONS, 1))
_WRATH = (Score(complication=True), *_PLAIN[1:])


@lru_cache(maxsize=128)
def plain_dice(dice: int) -> Pool[Score]:
    return Pool(dice, _PLAIN, nothing=Score())


@lru_cache(maxsize=128)
def wrath_dice(dice: int) -> Pool[Score]:
    return Pool(dice, _WRATH, nothing=Score())


MEMORABLE = Lookup(1, 6, lambda face: ("scar", "scar", "burn", "jaw", "twitch", "ear")[face - 1])
TRAUMATIC = Lookup(1, 6, lambda face: ("hand", "arm", "foot", "leg", "torso", "eye")[face - 1])
