"""The words that may end a typed hit or attack: `short aim +2ED +1 die`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from woundbook.authoring import InvalidInput, quote
from woundbook.rulesets.wrath_and_glory.weapons import read_line

# Each field, and how it is typed. The group that matches is its value; with none, it is a flag.
_USES = {
    "range": r"(melee|short|medium|long)(?: range)?",
    "aim": r"aim(?:ed)?",
    "supercharge": r"supercharged?",
    "bonus": r"\+([0-9]+) ?(?:die|dice)",
    "bonus_damage": r"\+([0-9]+) ?(?:damage|dmg)",
    "shifts": r"\+?([0-9]+) ?shifts?",
}
_PARTS_OF_A_LINE = {
    "bonus_ed": r"\+([0-9]+) ?ed",
    "bonus_ap": r"[+-]([0-9]+) ?ap|ap ?[+-]?([0-9]+)",
}


def read_words(words: Sequence[str]) -> dict[str, str]:
    """The fields that these words give. What comes before the bonuses is damage, or a weapon."""
    left, fields = list(words), dict[str, str]()
    # After damage that is not in quotes, `+1ED` and `AP-1` are the printed line going on.
    printed = bool(left) and " " not in left[0] and _is_line(" ".join(left))
    while taken := _take_last(left, _USES if printed else _USES | _PARTS_OF_A_LINE):
        if taken[0] in fields:
            raise InvalidInput(f"{taken[0]}: is given twice")
        fields[taken[0]] = taken[1]
    if len(left) == 1 and left[0].lstrip("-").isdigit():
        return fields | {"damage": left[0]}
    weapon = " ".join(left)
    if len(left) > 1 and _is_line(weapon) and (stray := read_line(weapon).not_applied):
        hint = "give it by a flag such as --critical, or put a printed line in quotes"
        raise InvalidInput(f"{quote(stray)} is not understood; {hint}")
    return fields | {"weapon": weapon} if left else fields


def _take_last(words: list[str], patterns: dict[str, str]) -> tuple[str, str] | None:
    """Cut one field, of a word or two, from the end of `words`."""
    for length in (2, 1)[len(words) < 2 :] if words else ():
        for field, pattern in patterns.items():
            if match := re.fullmatch(pattern, " ".join(words[-length:]), re.IGNORECASE):
                del words[-length:]
                return field, next(filter(None, match.groups()), "yes")
    return None


def _is_line(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_line(text))
    return False
