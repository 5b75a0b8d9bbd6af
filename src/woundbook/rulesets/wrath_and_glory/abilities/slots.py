"""The blanks in a phrase, such as N and KEYWORD: what each takes, and how that is read."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from woundbook.authoring import fold, limits, quote, unknown
from woundbook.rulesets.wrath_and_glory.conditions import Condition, effect_of, in_words
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Reading, Traits, read_traits
from woundbook.rulesets.wrath_and_glory.weapons import read_line

OPTIONS = (
    "aim", "short", "charge", "all-out", "called-shot", "surprise", "full-auto", "spray", "engaged",
    "braced",
)  # fmt: skip
CONDITIONS = tuple(in_words(each) for each in get_args(Condition) if each != "cover")
IMMUNITIES = (*(each for each in CONDITIONS if each not in ("prone", "exhausted")), "cover")
TRAITS = tuple(each.replace("_", " ").title() for each in Traits._fields)
MULTIPLES = ("rank", "double rank", "tier", "double tier")
_NO_KEYWORD = r"MELEE|RANGED|WHEN|WHILE|WITH|SWITCH|COSTS|-\w+"
"""In a keyword, these show that a comma was left out."""


class Quantity(NamedTuple):
    """A phrase's N, with its sign."""

    times: int
    of: str = ""
    """`rank` or `tier`. Empty for a plain number."""
    sign: str = ""

    def __str__(self) -> str:
        size = f"{'double ' * (self.times - 1)}{self.of}" if self.of else self.times
        return f"{self.sign}{size}"

    def value(self, rank: int, tier: int) -> int:
        size = self.times * {"rank": rank, "tier": tier, "": 1}[self.of]
        return -size if self.sign == "-" else size


class Slot(NamedTuple):
    pattern: str
    read: Callable[[str], Any]
    """Gives a hashable value, whose `str` reads back the same. Raises ValueError."""
    choices: tuple[str, ...] = ()
    """What completion offers."""
    meaning: str = ""


def _quantity(text: str) -> Quantity:
    sign = text[0] if text[0] in "+-" else ""
    *double, size = text.lstrip("+- ").lower().split()
    if not size.isdecimal():
        return Quantity(1 + len(double), size, sign)
    if int(size) > limits.DICE:
        raise ValueError(f"{quote(size)} is over the limit of {limits.DICE}")
    return Quantity(int(size), "", sign)


def _face(text: str) -> Quantity:
    if (face := _quantity(text)).times not in range(1, 7):
        raise ValueError(f"a die cannot roll {face}")
    return face


def _name(text: str) -> str:
    if len(text) > limits.NAME:
        raise ValueError(f"{quote(text)} is over the limit of {limits.NAME} characters")
    return text


def _keywords(text: str) -> str:
    words = re.sub(r"[\[\]<>]", " ", text).upper().split()
    if "MOBS" in words:
        raise ValueError("mobs is no keyword: it stands alone, in `against mobs`")
    keywords = " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in words)
    if re.search(rf"[():+]|(?<!\S)(?:{_NO_KEYWORD})(?!\S)", keywords):
        raise ValueError(f"{quote(text)} is no keyword: is a comma missing?")
    for each in re.split(" and | or ", keywords):
        if not each or re.search("and|or|not", each.removeprefix("not ")):
            raise ValueError(f"{quote(text)} lacks a keyword")
    return _name(keywords)


def keywords_hold(keywords: str, has_keyword: Callable[[str], bool]) -> bool:
    """Whether someone fits a KEYWORD, such as `ORK and not PSYKER`. Anyone fits an empty one."""

    def holds(each: str) -> bool:
        return has_keyword(each.removeprefix("not ")) != each.startswith("not ")

    choices = keywords.split(" or ")
    return not keywords or any(all(map(holds, each.split(" and "))) for each in choices)


def _one_of(kind: str, known: tuple[str, ...], text: str) -> str:
    spellings = {fold(each): each for each in known}
    if fold(text) not in spellings:
        raise ValueError(unknown(kind, text, known))
    return spellings[fold(text)]


def _immunity(text: str) -> str:
    if fold(text) in ("prone", "exhausted"):
        raise ValueError(f"nobody can be immune to being {fold(text)}")
    return _one_of("condition", IMMUNITIES, text)


def split_rating(text: str) -> tuple[str, int]:
    """`poisoned 4` as its condition and rating, which is 0 if there is none."""
    condition, _, rating = text.rpartition(" ")
    return (condition, _quantity(rating).times) if rating.isdecimal() else (text, 0)


def _inflicted(text: str) -> str:
    name, rating = split_rating(text)
    condition = _one_of("condition", CONDITIONS, name)
    if rating and not effect_of(fold(condition)).rating:
        raise ValueError(f"{condition} has no rating")
    return in_words(condition, rating)


def _trait(text: str) -> str:
    reading = read_traits(text)
    if reading.traits == NO_TRAITS or reading != Reading(reading.traits):
        raise ValueError(unknown("trait", reading.left_to_gm or text, TRAITS))
    return text


def _line(text: str) -> str:
    read_line(text)
    return text


def _roll(text: str) -> str:
    return re.sub(r"^(\+?)d", r"\g<1>1d", text.lower().replace(" ", ""))


_ROLL = r"[1-9]?d[36](?:[ ]?\+ ?[0-9])?"
_N = r"(?:[0-9]+|(?:double )?(?:rank|tier)\b)"
SLOTS = {
    "+N": Slot(rf"\+ ?{_N}", _quantity),
    "-N": Slot(rf"- ?{_N}", _quantity),
    "N": Slot(
        _N, _quantity, (),
        f"A number up to {limits.DICE}, or the holder's own `rank`, `double rank`, `tier` or "
        "`double tier`.",
    ),
    "+ROLL": Slot(rf"\+ ?{_ROLL}", _roll, ("+1d3", "+1d6")),
    "ROLL": Slot(_ROLL, _roll, ("1d3", "1d6"), "Up to nine d3s or d6s, as in `1d3` or `2d6+1`."),
    "FACE": Slot(_N, _face, (), "An N from 1 to 6."),
    "KEYWORD": Slot(".+", _keywords, (), "One of a sheet's keywords, or a threat's class. They "
               "may be joined: `PSYKER or DAEMON`, "
        "`ORK and not TROOP`."),
    "WEAPON": Slot(".+", _name, (), "A weapon on the holder's sheet, or several: `axe or pike`."),
    "OPTION": Slot(
        ".+", lambda text: _one_of("option", OPTIONS, text), OPTIONS,
        f"{', '.join(f'`{each}`' for each in OPTIONS)}.",
    ),
    "TRAIT": Slot(".+", _trait, TRAITS, "As on a weapon's line, such as `Rending (1)`."),
    "CONDITION": Slot(".+", _inflicted, CONDITIONS, "Such as `bleeding`, or `poisoned 4`."),
    "IMMUNITY": Slot(".+", _immunity, IMMUNITIES, "A condition, but not `prone` or `exhausted`."),
    "LINE": Slot(".+", _line, (), "A weapon's line, such as `11 +4ED / Blast (8)`."),
}  # fmt: skip
