"""Reading a weapon as books print it: `10 +1ED / AP -1 / Range 12-24-36 / Brutal`."""

import re
from functools import lru_cache
from typing import NamedTuple

from woundbook.authoring import limits, quote


class ExtraDice(NamedTuple):
    """How many extra damage dice: a number, or with `sides` a roll such as 1d3."""

    number: int = 0
    sides: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" if self.sides else str(self.number)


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
    (?P<damage>\d+)
    (?![\d{_DASH}]|[a-z]|\.\d)                      # not part of a die, a distance or a word
    (?!\s*[{_DASH}]\s*\d+\s*[{_DASH}])              # nor the first of three ranges
    (?!\s*(?:ED|m|mortal|shock|wounds?)\b)          # nor an amount of something else
    (?:\s*\+\s*(?P<ed>{_DICE}) (?:\s*ED\b|(?=\s*(?:[/,.;]|AP|brutal|range|$))) )?""",
    re.IGNORECASE | re.VERBOSE,
)
_ED = re.compile(rf"\bED:?\s*\+?({_DICE})\b|(?<![\w{_DASH}])\+?\s*({_DICE})\s*ED\b", re.IGNORECASE)
_AP = re.compile(
    rf"""\bAP:?\s*[{_DASH}+]?\s*(\d+)(?!\d|d\d|[{_DASH}]\d)
    | (?<![\w{_DASH}])[{_DASH}]?(\d+)\s*AP\b(?!:?\s*[{_DASH}\d])
    | \bAP:?\s*[{_DASH}](?!\s*\d)                   # a dash alone is no AP""",
    re.IGNORECASE | re.VERBOSE,
)
_BRUTAL = re.compile(r"(?<!\S)brutal(?!\S)", re.IGNORECASE)
# These mark a stat as part of a sentence: "gains Brutal", "AP -2 against vehicles".
_PROSE_BEFORE = re.compile(
    r"\b(?:a|the|it|has|have|inflicts|(?:add|become|count|gain|give|grant|lose)s?|if|when|while)\b",
    re.IGNORECASE,
)
_PROSE_AFTER = re.compile(r"\s*\(?(?:against|if|on an?|only|unless|vs|when|while)\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def read_line(line: str) -> Line:
    """Raises ValueError if the line has no damage in it."""
    head = _DAMAGE.match(line.strip())
    if not head:
        raise ValueError(f"{quote(line)} does not start with damage, as in 10 +1ED AP-1")
    stats, *prose = re.split(r"\.(?:\s|$)", line.strip()[head.end() :], maxsplit=1)
    items = re.split("[/,;]", stats)
    ap = int(_take(_AP, items) or 0)
    ed = head["ed"] or _take(_ED, items) or "0"
    brutal = _take(_BRUTAL, items) is not None
    if max(int(head["damage"]), ap) > limits.NUMBER:
        raise ValueError(f"damage and AP must be at most {limits.NUMBER}")
    left = (" ".join(part.split()) for part in (head["aside"] or "", *items, *prose))
    not_applied = ", ".join(filter(None, left))
    return Line(int(head["damage"]), read_ed(ed), ap, brutal, bool(head["melee"]), not_applied)


def _take(stat: re.Pattern[str], items: list[str]) -> str | None:
    """Cut a stat from the first item that has it and is no sentence. Gives its number, if any."""
    for index, item in enumerate(items):
        if not (found := stat.search(item)):
            continue
        before, after = item[: found.start()], item[found.end() :]
        if not (_PROSE_BEFORE.search(before) or _PROSE_AFTER.match(after)):
            items[index] = f"{before} {after}"
            return next(filter(None, found.groups()), "")
    return None


def with_strength(line: str) -> str:
    """The line as a melee weapon's, with `S+` before its damage."""
    head = _DAMAGE.match(line)
    if not head or head["melee"]:
        return line
    return f"{line[: head.start('damage')]}S+{line[head.start('damage') :]}"


@lru_cache(maxsize=256)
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
