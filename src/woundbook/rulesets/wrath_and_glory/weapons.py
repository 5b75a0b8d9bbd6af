"""Reading a weapon as books print it: `10 +1ED / AP -1 / Range 12-24-36 / Brutal`."""

import re
from functools import lru_cache
from typing import NamedTuple

from woundbook.authoring import limits, quote
from woundbook.rulesets.wrath_and_glory.traits import Reading, read_traits


class Amount(NamedTuple):
    """A number or, with `sides`, a roll such as 1d3 or 2d6+1."""

    number: int = 0
    sides: int = 0
    plus: int = 0

    def __str__(self) -> str:
        roll = f"{self.number}d{self.sides}{f'+{self.plus}' if self.plus else ''}"
        return roll if self.sides else str(self.number)

    @property
    def most(self) -> int:
        return self.number * (self.sides or 1) + self.plus

    @property
    def mean(self) -> float:
        return (self.number + self.plus + self.most) / 2


class Line(NamedTuple):
    damage: int | None
    """None for a line that deals only `mortal` Wounds or `shock`."""
    ed: Amount
    ap: int
    melee: bool
    """It starts with `S+`."""
    after_numbers: str
    """The part that may hold traits."""
    reading: Reading
    """What that part says."""
    mortal: Amount = Amount()
    shock: Amount = Amount()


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
_DIRECT = re.compile(
    r"(?P<amount>\d{0,3}d[36](?: ?\+ ?\d{1,3})?|\d{1,3}) ?(?:mortal(?: wounds?)?|(?P<shock>shock))"
    r"(?= ?(?:[/,;.]|$))",
    re.IGNORECASE,
)
_ED = re.compile(rf"\bED:?\s*\+?({_DICE})\b|(?<![\w{_DASH}])\+?\s*({_DICE})\s*ED\b", re.IGNORECASE)
_AP = re.compile(
    rf"""\bAP:?\s*[{_DASH}+]?\s*(\d+)(?!\d|d\d|[{_DASH}]\d)
    | (?<![\w{_DASH}])[{_DASH}]?(\d+)\s*AP\b(?!:?\s*[{_DASH}\d])
    | \bAP:?\s*[{_DASH}](?!\s*\d)                   # a dash alone is no AP""",
    re.IGNORECASE | re.VERBOSE,
)
# These mark a stat as part of a sentence: "gains +1ED", "AP -2 against vehicles".
_PROSE_BEFORE = re.compile(
    r"\b(?:a|the|it|has|have|inflicts|(?:add|become|count|gain|give|grant|lose)s?|if|when|while)\b",
    re.IGNORECASE,
)
_PROSE_AFTER = re.compile(r"\s*\(?(?:against|if|on an?|only|unless|vs|when|while)\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def read_line(line: str) -> Line:
    """Raises ValueError if the line has no damage in it."""
    if direct := _DIRECT.match(line.strip()):
        return _read_direct(direct)
    head = _DAMAGE.match(line.strip())
    if not head:
        raise ValueError(f"{quote(line)} does not start with damage, as in 10 +1ED AP-1")
    stats, *prose = re.split(r"\.(?:\s|$)", line.strip()[head.end() :], maxsplit=1)
    # The separators stay among the items, so that the traits can be read with them.
    items = re.split("([/,;])", stats)
    ap = int(_take(_AP, items) or 0)
    ed = head["ed"] or _take(_ED, items) or "0"
    if max(int(head["damage"]), ap) > limits.NUMBER:
        raise ValueError(f"damage and AP must be at most {limits.NUMBER}")
    after_numbers = ". ".join(["".join(items), *prose])
    reading = read_traits(after_numbers)
    left_to_gm = ", ".join(filter(None, (head["aside"], reading.left_to_gm)))
    return Line(
        damage=int(head["damage"]),
        ed=read_ed(ed),
        ap=ap,
        melee=bool(head["melee"]),
        after_numbers=" ".join(after_numbers.split()).strip("/,; "),
        reading=reading._replace(left_to_gm=left_to_gm),
    )


def _read_direct(head: re.Match[str]) -> Line:
    """W49: a line that starts with Mortal Wounds or Shock."""
    amount, rest = read_amount(head["amount"]) or Amount(), head.string[head.end() :].strip("/,;. ")
    if amount.sides and amount.number > limits.DICE:
        raise ValueError(f"must roll at most {limits.DICE} dice")
    line = Line(None, Amount(), 0, False, rest, read_traits(rest))
    return line._replace(shock=amount) if head["shock"] else line._replace(mortal=amount)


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


def read_ed(text: str) -> Amount:
    """Raises ValueError unless it is a number of dice, or a roll of d3s or d6s."""
    if (dice := read_amount(text)) is None or dice.plus:
        raise ValueError(f"must be a number of dice, or a roll such as 1d3, not {quote(text)}")
    if dice.most > limits.DICE:
        raise ValueError(f"must be at most {limits.DICE} extra dice, not {text}")
    return dice


def read_amount(text: str) -> Amount | None:
    """None unless it is a whole number, or a roll of d3s or d6s."""
    text = text.strip().lower()
    if (digits := text.removeprefix("+")).isascii() and digits.isdecimal() and len(digits) < 10:
        return Amount(int(text))
    if roll := re.fullmatch(r"\+?([0-9]{0,4})d([36])(?: ?\+ ?([0-9]{1,4}))?", text):
        return Amount(int(roll[1] or 1), int(roll[2]), int(roll[3] or 0))
    return None
