"""Reading a weapon as books print it: `10 +1ED / AP -1 / Range 12-24-36 / Brutal`."""

import re
from functools import lru_cache
from typing import NamedTuple

from woundbook.authoring import limits, quote


class ExtraDice(NamedTuple):
    """How many extra damage dice: a number, or with `sides` a roll such as 1d3."""

    number: int = 0
    sides: int = 0


class Line(NamedTuple):
    damage: int
    ed: ExtraDice
    ap: int
    brutal: bool
    melee: bool
    not_applied: str


_DASH = r"\-\u2010-\u2014\u2212"
_DICE = r"\d*d\d+|\d+"
_DAMAGE = re.compile(
    rf"""(?:\((?P<aside>[^)]{{2,}})\)\s*)? (?:damage:?\s*)?
    (?P<melee>(?:\(s\)|s)\s*\+\s*)?
    (?P<damage>\d+) (?![\d{_DASH}]|[a-z]|\.\d|\s*ED\b|\s*[{_DASH}]\s*\d+\s*[{_DASH}])
    (?:\s*\+\s*(?P<ed>{_DICE}) (?:\s*ED\b|(?=\s*(?:[/,.;]|AP|$))) )?""",
    re.IGNORECASE | re.VERBOSE,
)
_LATER_ED = re.compile(rf"^[\s/,]*(?:\+?\s*({_DICE})\s*ED|ED:?\s*\+?({_DICE}))\b", re.IGNORECASE)
_AP = re.compile(
    rf"\bAP:?\s*[{_DASH}+]?\s*(\d+)|(?<![\w{_DASH}])[{_DASH}]?(\d+)\s*AP\b(?!:?\s*[{_DASH}\d])"
    rf"|\bAP:?\s*[{_DASH}]",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def read_line(line: str) -> Line:
    """Raises ValueError if the line has no damage in it."""
    head = _DAMAGE.match(line.strip())
    if not head:
        raise ValueError(f"{quote(line)} does not start with damage, as in 10 +1ED AP-1")
    stats, *prose = re.split(r"\.(?:\s|$)", line.strip()[head.end() :], maxsplit=1)
    ed = head["ed"]
    if not ed and (later := _LATER_ED.match(stats)):
        ed, stats = later[1] or later[2], stats[later.end() :]
    ap = 0
    if printed := _AP.search(stats):
        ap = int(printed[1] or printed[2] or 0)
        stats = f"{stats[: printed.start()]}/{stats[printed.end() :]}"
    if max(int(head["damage"]), ap) > limits.NUMBER:
        raise ValueError(f"damage and AP must be at most {limits.NUMBER}")
    brutal, rest = _traits(stats)
    left = ", ".join(filter(None, [head["aside"], *rest, *map(str.strip, prose)]))
    return Line(int(head["damage"]), read_ed(ed or "0"), ap, brutal, bool(head["melee"]), left)


def _traits(stats: str) -> tuple[bool, list[str]]:
    """Whether Brutal is among the traits, and the others."""
    brutal, others = False, []
    for item in re.split("[/,;]", stats):
        words = [word for word in item.split() if word.lower() != "brutal"]
        # A sentence that only talks about Brutal has other words in lower case.
        if len(words) < len(item.split()) and not any(word[0].islower() for word in words):
            brutal = True
            others.append(" ".join(words))
        else:
            others.append(item.strip())
    return brutal, others


def read_ed(text: str) -> ExtraDice:
    """Raises ValueError unless it is a number of dice, or a roll of d3s or d6s."""
    if roll := re.fullmatch(r"\+?([0-9]{0,4})d([36])", text.strip().lower()):
        dice = ExtraDice(int(roll[1] or 1), int(roll[2]))
    elif re.fullmatch(r"\+?[0-9]{1,9}", text.strip()):
        dice = ExtraDice(int(text))
    else:
        raise ValueError(f"must be a number of dice, or a roll such as 1d3, not {quote(text)}")
    if dice.number * max(dice.sides, 1) > limits.DICE:
        raise ValueError(f"must be at most {limits.DICE} extra dice, not {text}")
    return dice
