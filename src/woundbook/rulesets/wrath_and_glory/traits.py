"""A weapon's traits, and reading them from the end of its printed line."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from woundbook.authoring import fold, limits
from woundbook.rulesets.wrath_and_glory.conditions import Condition, in_words


class Traits(NamedTuple):
    """The traits that the rules apply, each with its rating, or 0 if the weapon lacks it.

    A new field here is read from weapons' lines, shown, and told apart by the odds.
    """

    agonising: int = 0
    bane: tuple[str, ...] = ()
    """The keywords that it is the bane of."""
    blast: int = 0
    blessed: int = 0
    brutal: int = 0
    flamer: int = 0
    fleshbane: int = 0
    force: int = 0
    heavy: int = 0
    inflict: tuple[tuple[str, int], ...] = ()
    """Each condition with its number, or 0 if none is printed."""
    melta: int = 0
    mortal: int = 0
    parry: int = 0
    pistol: int = 0
    potency: int = 0
    psychic: int = 0
    rad: int = 0
    rapid_fire: int = 0
    reaping: int = 0
    reliable: int = 0
    rending: int = 0
    sniper: int = 0
    spread: int = 0
    supercharge: int = 0
    sustained: int = 0
    tearing: int = 0
    unwieldy: int = 0
    waaagh: int = 0
    warp_weapon: int = 0

    def joined(self, other: "Traits") -> "Traits":
        """Both sets of traits, with the higher of any two ratings."""
        if NO_TRAITS in (self, other):
            return other if self == NO_TRAITS else self
        return Traits._make(map(max, self, other))._replace(
            bane=tuple(dict.fromkeys(self.bane + other.bane)),
            inflict=tuple(dict.fromkeys(self.inflict + other.inflict)),
        )

    def names(self) -> list[str]:
        """As books print them: `Rending (2)`."""
        rated = [
            name.replace("_", " ").title().replace("Waaagh", "Waaagh!")
            + (f" ({rating})" if rating > 1 else "")
            for name, rating in self._asdict().items()
            if isinstance(rating, int) and rating
        ]
        rated += [f"Bane ({keyword})" for keyword in self.bane]
        return rated + [f"Inflict ({in_words(*each).title()})" for each in self.inflict]


NO_TRAITS = Traits()


class Reading(NamedTuple):
    """What a weapon's line says after its damage and AP."""

    traits: Traits = NO_TRAITS
    range_is_melee: bool = False
    left_to_gm: str = ""
    ranges: tuple[int, ...] = ()
    """In metres: short, medium and long, or only the furthest."""
    salvo: int | Literal["-"] | None = None
    optional: bool = False
    """Not everyone with this sheet has the weapon, so it is used only when it is chosen."""
    uses: int | None = None
    dn: int | None = None
    """It is counted in place of Defence."""

    def joined(self, other: "Reading") -> "Reading":
        return Reading(
            self.traits.joined(other.traits),
            self.range_is_melee or other.range_is_melee,
            ", ".join(filter(None, (self.left_to_gm, other.left_to_gm))),
            self.ranges or other.ranges,
            other.salvo if self.salvo is None else self.salvo,
            self.optional or other.optional,
            other.uses if self.uses is None else self.uses,
            other.dn if self.dn is None else self.dn,
        )

    def left_to_the_gm(self) -> "Reading":
        """Without option `full_rules`: Salvo and every trait but Brutal are only named."""
        salvo = "" if self.salvo is None else f"Salvo {self.salvo}"
        left = (salvo, *self.traits._replace(brutal=0).names(), self.left_to_gm)
        traits = Traits(brutal=self.traits.brutal)
        return self._replace(traits=traits, salvo=None, left_to_gm=", ".join(filter(None, left)))


_SPELLINGS = {
    "force": "force(?! field| shield)",
    "agonising": "agoni[sz]ing",
    "psychic": "psychic(?! mastery)",
    "sustained": "sustained(?! hits| fire)",
    "warp_weapon": "warp[ -]?weapons?",
    "waaagh": "wa+gh!*",
}
_NAMES = "|".join(
    f"(?P<{name}>{_SPELLINGS.get(name, name.replace('_', '[ -]?'))})"
    for name in Traits._fields
    if name not in ("bane", "inflict")
)
_BLAST_SIZES = {"small": 2, "medium": 6, "large": 10, "very_large": 14, "huge": 20}
_RATING = "|".join([r"[0-9]+", *(size.replace("_", " ") for size in _BLAST_SIZES)])
# These are compiled at first use, as most commands read no traits.
_TRAIT = (
    rf"(?i)(?<!\S)(?:{_NAMES})(?:\s*[(\[]\s*(?P<bracketed>{_RATING})\s*[)\]]|\s*(?P<bare>{_RATING}))?"
    r"(?!\S)(?!\s+[(\[]|\s+[0-9]|\s+d[36])"
)
_BANE = r"(?i)(?<!\S)bane\s*[(\[]([\w ,'<>-]{1,100})[)\]](?!\S)"
_NEVER_INFLICTED = ("cover", "fear", "frenzied", "terror")
_CONDITIONS = {name: name for name in get_args(Condition) if name not in _NEVER_INFLICTED} | {
    "poison": "poisoned", "fire": "on_fire", "bleed": "bleeding", "blind": "blinded",
    "pinning": "pinned",
}  # fmt: skip
_ANY_CONDITION = "|".join(
    name.replace("_", "[ _-]?") for name in sorted(_CONDITIONS, key=len, reverse=True)
)
_CONDITION = rf"({_ANY_CONDITION})(?:\s*[(\[]([0-9]+)[)\]]|\s*([0-9]+))?"
_INFLICT = (
    r"(?i)(?<!\S)inflicts?:?\s*(?:[(\[](?P<list>(?:[^()\[\]]|[(\[][0-9]+[)\]])*)[)\]]"
    rf"|(?P<one>{_CONDITION}))(?!\S)"
)
_DASH = r"[\-\u2010-\u2014\u2212]"
_METRES = r"[0-9]{1,5}(?:[ ]?m)?"
_RANGE = rf"""(?ix)
    (?<!\S)(?: range:?\s*(?:(?P<melee>melee)|infinite|unlimited)
    | (?P<metres>(?:range:?\s*{_METRES} | [0-9]{{1,5}}[ ]?m | {_METRES}(?=\s*{_DASH}))
      (?:\s*{_DASH}\s*{_METRES})*) (?:\s*[(\[](?:(?P<reach>M)|T)[)\]])?
    )(?!\S)"""
_SALVO = rf"(?i)(?<!\S)salvo:?(?:\s*\(?(?:([0-9]{{1,3}})|({_DASH}))\)?)?(?!\S)"
_OPTIONAL = r"(?i)^\s*\(?optional\)?\s*$"
_USES_OR_DN = r"(?i)^\s*(?P<name>uses|dn):? ?(?P<number>[0-9]{1,3})\s*$"
_CHANGES_NO_NUMBER = r"(?i)(?<!\S)(?:assault|kustom|silent|two[ -]?handed|traits?:|and|&)(?!\S)"
# Beside these words a trait's name is part of a sentence: "gains Rending (1) when charging".
_GRANTS = r"has|have|(?:add|become|count|gain|get|give|grant|ignore|lose)s?"
_SENTENCE = (
    rf"(?i)\b(?:{_GRANTS}|against|an?|are|as|by|can(?:not)?|each|for|from|if|in|is|it|may|no|not|of|on"
    r"|only|the|to|unless|vs|when|while|with(?:out)?|wounds?)\b"
)
_MOST_OTHER_WORDS = 3


@lru_cache(maxsize=256)
def read_traits(text: str) -> Reading:
    """The traits in text such as `Range 12 / Rending (2), Heavy (4)`, and what is left of it."""
    listed, *prose = re.split(r"\.(?:\s|$)", text, maxsplit=1)
    reading, left = Reading(), []
    for part in re.split("[/;]", listed):
        in_a_sentence = False
        for item in filter(str.strip, re.split(r",(?![^(\[]*[)\]])", part)):
            found, rest = _read_item(item)
            if in_a_sentence or _is_sentence(rest):
                in_a_sentence = in_a_sentence or bool(re.search(rf"(?i)\b(?:{_GRANTS})\b", item))
                left.append(item)
            else:
                reading = reading.joined(found)
                left.append(rest)
    pieces = (" ".join(piece.split()) for piece in (*left, *prose))
    return reading._replace(left_to_gm=", ".join(filter(None, pieces)))


def _read_item(item: str) -> tuple[Reading, str]:
    """What one item of a line says, and the words of it that are not understood."""
    if re.match(_OPTIONAL, item):
        return Reading(optional=True), ""
    if stat := re.match(_USES_OR_DN, item):
        number = int(stat["number"])
        return Reading(dn=number) if stat["name"].lower() == "dn" else Reading(uses=number), ""
    traits, rest = _cut_traits(item)
    reading = Reading(traits)
    for found in re.finditer(_RANGE, rest):
        melee = bool(found["melee"] or found["reach"])
        metres = () if melee else tuple(map(int, re.findall("[0-9]+", found["metres"] or "")))
        reading = reading.joined(Reading(range_is_melee=melee, ranges=metres))
    if salvo := re.search(_SALVO, rest):
        reading = reading._replace(salvo=int(salvo[1]) if salvo[1] else "-" if salvo[2] else None)
    for understood in (_RANGE, _SALVO, _CHANGES_NO_NUMBER):
        rest = re.sub(understood, " ", rest)
    return reading, rest


def _is_sentence(rest: str) -> bool:
    """Whether what is left of an item, once its known traits are cut out, is more than traits."""
    words = re.findall(r"[^\W\d]+", re.sub(r"(?<=\w)\s*\([^()]*\)", "", rest))
    return len(words) > _MOST_OTHER_WORDS or bool(re.search(_SENTENCE, " ".join(words)))


def _cut_traits(item: str) -> tuple[Traits, str]:
    found: dict[str, Any] = {"bane": (), "inflict": ()}

    def cut_bane(match: re.Match[str]) -> str:
        keywords = (each.strip(" <>").upper() for each in re.split("(?i),| and | or ", match[1]))
        found["bane"] += tuple(filter(None, keywords))
        return " "

    def cut_inflict(match: re.Match[str]) -> str:
        others = []
        listed = re.sub(r",(?=\s*[0-9])", " ", match["list"] or match["one"] or "")  # Poisoned, 5
        for each in re.split("(?i),| and ", listed):
            named = re.fullmatch(_CONDITION, each.strip(), re.IGNORECASE)
            if named and (number := _rating(named[2] or named[3] or "0")) is not None:
                name = fold(named[1]).replace("onfire", "fire")
                found["inflict"] += ((_CONDITIONS[name], number),)
            else:
                others.append(each.strip())
        return f" Inflict ({', '.join(others)}) " if others else " "

    def cut_trait(match: re.Match[str]) -> str:
        name = next(name for name, text in match.groupdict().items() if text)
        printed = match["bracketed"] or match["bare"] or "1"
        rating = _BLAST_SIZES.get(fold(printed)) if name == "blast" else None
        if not (rating := rating or _rating(printed)):
            return match[0]
        found[name] = max(rating, found.get(name, 0))
        return " "

    rest = re.sub(_TRAIT, cut_trait, re.sub(_INFLICT, cut_inflict, re.sub(_BANE, cut_bane, item)))
    return Traits(**found), rest


def _rating(printed: str) -> int | None:
    """None for one past the limit, which leaves the trait to the GM."""
    fits = printed.isdigit() and len(printed) < 5 and int(printed) <= limits.DICE
    return int(printed) if fits else None
