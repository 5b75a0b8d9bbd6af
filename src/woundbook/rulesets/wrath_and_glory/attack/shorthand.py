"""The words that may end a typed hit or attack: `short aim +2ED +1 die`, `12 crit`, `3 mortal`."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from woundbook.authoring import InvalidInput, from_json, quote
from woundbook.rulesets.wrath_and_glory.weapons import read_line

_AMOUNT = r"\+?([0-9]*d[36](?:\+[0-9]+)?|[0-9]+)"
# Each field, and how it is typed. The group that matches is its value; with none, it is a flag.
_USES = {
    "range": r"(melee|short|medium|long)(?: range)?",
    "aim": r"aim(?:ed)?",
    "supercharge": r"supercharged?",
    "charge": r"charg(?:e|ing)",
    "all_out": r"all[ _-]?out",
    "called_shot": r"called(?:[ _-]?shot)? ([0-9]+)",
    "surprise": r"surprise",
    "full_auto": r"full[ _-]?auto",
    "spray": r"spray",
    "engaged": r"engaged",
    "braced": r"braced?",
    "cover": r"cover ([0-9]+)",
    "glory_damage": r"glory[ _-](?:damage|dmg) ([0-9]+)",
    "glory_dice": r"glory(?:[ _-]dice)? ([0-9]+)",
    "bonus": r"\+([0-9]+) ?(?:die|dice)",
    "bonus_damage": r"\+([0-9]+) ?(?:damage|dmg)",
    "shifts": r"\+?([0-9]+) ?shifts?",
    "critical": r"crit(?:ical)?(?: hit)?",
    "mortal": rf"{_AMOUNT} ?(?:mortals?(?: wounds?)?|mw)",
    "shock": rf"{_AMOUNT} ?shock",
}
_PARTS_OF_A_LINE = {
    "bonus_ed": r"\+([0-9]+) ?ed",
    "bonus_ap": r"[+-]([0-9]+) ?ap|ap ?[+-]?([0-9]+)",
}


def read_words(words: Sequence[str], known: Collection[str]) -> dict[str, str]:
    """Those of the `known` fields that these words give. Damage, or a weapon, comes first."""
    left, fields = list(words), dict[str, str]()
    # After damage that is not in quotes, `+1ED` and `AP-1` are the printed line going on.
    printed = bool(left) and " " not in left[0] and _is_line(" ".join(left))
    if re.search(r"(?i)\b(?:mortal|shock) [0-9]+$", " ".join(left)):
        raise InvalidInput("put the number first, as in 2 mortal; the trait is Mortal (2)")
    patterns = _USES if printed else _USES | _PARTS_OF_A_LINE
    while taken := _take_last(left, patterns) or _take_using(left):
        if taken[0] in fields:
            raise InvalidInput(f"{taken[0]}: is given twice")
        if taken[0] not in known:
            raise InvalidInput(f"{taken[0]}: is not for this action; see its help")
        fields[taken[0]] = taken[1]
    weapon = " ".join(left).strip(" ,")
    if re.fullmatch(r"-?[0-9]{1,9}(?: ?\+ ?[0-9]{1,9})*", weapon):
        return fields | {"damage": str(sum(map(int, weapon.split("+"))))}
    if len(left) > 1 and _is_line(weapon) and (stray := read_line(weapon).reading.left_to_gm):
        hint = "type such as 9, 7+2, 12 crit, 3 mortal, 2 shock or 10 +1ED AP-1"
        raise InvalidInput(f"{quote(stray)} is not understood; {hint}")
    return fields | {"weapon": weapon} if left else fields


def parted_by_commas(value: Any) -> Any:
    """Text as a list of names. Any other value is left for its field to judge."""
    value = from_json(value)
    return [each for each in value.split(",") if each.strip()] if isinstance(value, str) else value


def _take_last(words: list[str], patterns: dict[str, str]) -> tuple[str, str] | None:
    """Cut one field, of up to three words, from the end of `words`."""
    for length in range(min(len(words), 3), 0, -1):
        for field, pattern in patterns.items():
            if match := re.fullmatch(pattern, " ".join(words[-length:]).rstrip(","), re.IGNORECASE):
                del words[-length:]
                return field, next(filter(None, match.groups()), "yes")
    return None


def _take_using(words: list[str]) -> tuple[str, str] | None:
    """Cut `using`, and the abilities' names that follow it, from the end of `words`."""
    if "using" not in (lowered := [word.lower() for word in words[:-1]]):
        return None
    start = lowered.index("using")
    names = re.sub("(?i) using ", ",", " ".join(words[start + 1 :]))
    del words[start:]
    return "using", names


def _is_line(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_line(text))
    return False
