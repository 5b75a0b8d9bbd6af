"""What the dice mean (W2), and every question that this game asks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from woundbook.authoring import Choice, InvalidInput, Lookup, Pool, Roll, count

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
MORTAL_AMOUNT = Roll("mortal_amount", "W23", "Mortal Wounds")
SHOCK_AMOUNT = Roll("shock_amount", "W23", "Shock")
REROLL = Choice("reroll", "W30", "Reroll")
REROLL_POOL = Roll("reroll_pool", "W30", "Rerolled plain dice")
REROLL_WRATH = Roll("reroll_wrath", "W30", "Rerolled Wrath Dice")
SHIFT_GLORY = Choice("shift_glory", "W32", "Turn a shift into Glory")
OVERHEAT = Roll("overheat", "W37", "Overheating")
INITIATIVE = Roll("initiative", "W46", "Full Defence")
REROLL_ED = Roll("reroll_ed", "W50", "Rerolled extra damage")
SUSTAINED = Roll("sustained", "W50", "Sustained dice")
REROLL_ONES = Roll("reroll_ones", "W57", "Rerolled 1s")
REROLL_SOME = Roll("reroll_some", "W57", "Dice rerolled by an ability")
ABILITY_AMOUNT = Roll("ability_amount", "W57", "An ability's amount")
REVIVE = Roll("revive", "W55", "Revival")
DEATH_BLAST = Roll("death_blast", "W57", "Chance of a blast")
BODYGUARD = Choice("bodyguard", "W57", "Take the attack")

QUESTIONS = (
    BODYGUARD, DEATH_BLAST, POOL, WRATH, SUSTAINED, REROLL_ONES, REROLL, REROLL_POOL, REROLL_WRATH,
    SHIFT_GLORY, ED_COUNT, ED, REROLL_ED, MORTAL_AMOUNT, SHOCK_AMOUNT, CRITICAL, CRITICAL_AMOUNT,
    GLORY, USE_DETERMINATION, DETERMINATION, MEMORABLE_INJURY, TRAUMATIC_INJURY, REVIVE, OVERHEAT,
    MEDICAE, FIRE, INITIATIVE, REROLL_SOME, ABILITY_AMOUNT,
)  # fmt: skip
YES_OR_NO = ("yes", "no")

ICONS: tuple[int, ...] = (0, 0, 0, 1, 1, 2)
BRUTAL_ICONS = (0, 0, 1, 1, 2, 2)


@lru_cache(maxsize=256)
def icons(dice: int, scores: tuple[int, ...] = ICONS) -> Pool[int]:
    """Dice of which only the Icons matter."""
    return Pool(dice, scores, "Icon")


class Score(NamedTuple):
    """What a rule may need from some dice, beyond their Icons."""

    icons: int = 0
    sixes: int = 0
    complications: int = 0
    unsure_sixes: int = 0
    """How many more sixes there may be, where a total was given in place of the faces."""

    def __add__(self, other: Any) -> "Score":
        a, b, c, d = other
        return Score(self[0] + a, self[1] + b, self[2] + c, self[3] + d)

    def __str__(self) -> str:
        return count(self.icons, "Icon") + (" and a Complication" if self.complications else "")

    def failed(self, dice: int) -> int:
        """W30: of so many test dice, those that show neither an Icon nor a Complication."""
        return dice - (self.icons - self.sixes) - self.complications


@dataclass(frozen=True)
class FacesOrTotal(Pool[Score]):
    """Dice whose sixes sometimes matter. A total is taken, with what it leaves unsure."""

    def is_total(self, answer: str) -> bool:
        return "icon" in answer.lower()

    def typed(self, answer: str) -> Score:
        if not self.is_total(answer):
            return super().typed(answer)
        total = icons(self.count, tuple(score.icons for score in self.scores)).typed(answer)
        sixes = [score.sixes for score, _ in self.chances() if score.icons == total]
        return Score(total, min(sixes), unsure_sixes=max(sixes) - min(sixes))


def needs_faces(roll: Roll, why: str) -> InvalidInput:
    return InvalidInput(f"answers: {roll.name}: give the faces and not a total, as {why}")


def _with_sixes(scores: tuple[int, ...]) -> tuple[Score, ...]:
    return tuple(Score(score, int(face == 6)) for face, score in enumerate(scores, 1))


_NOTHING = Score()
_PLAIN = _with_sixes(ICONS)
_WRATH = (Score(complications=1), *_PLAIN[1:])


@lru_cache(maxsize=256)
def plain_dice(dice: int) -> Pool[Score]:
    return FacesOrTotal(dice, _PLAIN, "", _NOTHING)


@lru_cache(maxsize=256)
def plain_faces(dice: int) -> Pool[Score]:
    """Plain dice for which a total will not do."""
    return Pool(dice, _PLAIN, "", _NOTHING)


@lru_cache(maxsize=256)
def wrath_dice(dice: int) -> Pool[Score]:
    return Pool(dice, _WRATH, "", _NOTHING)


@lru_cache(maxsize=256)
def icons_and_sixes(dice: int, scores: tuple[int, ...]) -> Pool[Score]:
    return FacesOrTotal(dice, _with_sixes(scores), "", _NOTHING)


class FirstThrow(NamedTuple):
    """W50, W57: what some dice show, of which a few are then rolled again."""

    icons: int = 0
    sixes: int = 0
    again: int = 0

    def __add__(self, other: Any) -> "FirstThrow":
        return FirstThrow(self[0] + other[0], self[1] + other[1], self[2] + other[2])

    def __str__(self) -> str:
        return count(self.icons, "Icon")


@lru_cache(maxsize=256)
def first_throw(
    dice: int, scores: tuple[int, ...], with_sixes: bool, only_ones: bool
) -> Pool[FirstThrow]:
    """Those that score nothing are to be rolled again, or only those of them that show 1."""
    faces = (
        FirstThrow(n, int(with_sixes and face == 6), int(not n and (face == 1 or not only_ones)))
        for face, n in enumerate(scores, 1)
    )
    return Pool(dice, tuple(faces), "", FirstThrow())


def revivals(dice: int, least: int) -> Pool[int]:
    """W55: how many of the dice show `least` or more."""
    return Pool(dice, tuple(int(face >= least) for face in range(1, 7)), "survivor")


MEMORABLE = Lookup(1, 6, lambda face: ("scar", "scar", "burn", "jaw", "twitch", "ear")[face - 1])
TRAUMATIC = Lookup(1, 6, lambda face: ("hand", "arm", "foot", "leg", "torso", "eye")[face - 1])
