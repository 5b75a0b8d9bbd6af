"""The weapons in a stat block: which are melee, and which are only on offer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from woundbook.authoring import limits
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import DAMAGE, is_weapon_line

_LONGEST_REACH = 6
"""In metres. Whips and giants' blades print a single Range up to this, with no other mark."""
_RANGE = re.compile(
    r"\b(?:melee )?Range\b:? ?(?:(?:[\d\u2013\u2014 -]|m\b|[(\[][MT][)\]]|melee\b)*(?<! )"
    r"(?= ?(?:[/,]|$| [a-z]{2}))|[^/,]*[^/, ])"
    r"|(?<=/ )(?:\d+m?(?: ?[-\u2013\u2014] ?\d+m?){2}|\d+ ?m\b|melee\b)",
    re.IGNORECASE,
)
_MARKED_MELEE = re.compile(r"\bmelee\b|[(\[]M[)\]]", re.IGNORECASE)
_REACH = re.compile(r"(?:Range:? ?)?(?:(\d+) ?m?|[-\u2013\u2014]?)", re.IGNORECASE)
_SHOOTS = re.compile(
    r"\b(?:blast|flamer|salvo:? ?\d|pistol|assault|rapid fire|thrown|sniper|indirect)",
    re.IGNORECASE,
)
_NAMED_RANGED = re.compile(r"\((?:ranged|shooting)|grenade|pistol\b|gun\b|cannon", re.IGNORECASE)
_NAMED_OPTIONAL = re.compile(
    r"^action options?: | ?\((?:option(?:al)?|alternat\w+)\)", re.IGNORECASE
)
_COUNTED = re.compile(r"(.*\S) ?\([x\xd7]?([1-9]\d?)(?: ammo| uses?)?\)", re.IGNORECASE)
_USED_UP = re.compile(r"grenade|bomb|charge|missile|rocket|rokkit|\bmines?\b", re.IGNORECASE)
_WORD = r"[A-Z0-9'][\w'\u2019!-]*"
_WITHIN_TEXT = re.compile(
    rf"""(?:^(?:\W[ ])?(?P<line_start>[^\s:.,]+(?:[ ][^\s:.,]+){{0,4}})
        |(?<![\w'])(?P<name>{_WORD}(?:[ ](?:of[ ]|the[ ]){{0,2}}{_WORD}){{0,4}}(?:[ ]\([\w ]+\))?))
    (?::[ ](?P<after>{DAMAGE}(?:(?!\.[ ]|\.$)[^;\n])*)
        |[ ]\((?P<within>{DAMAGE}(?:[^()]|\([^()]*\))*)\))""",
    re.MULTILINE | re.VERBOSE,
)
_LINE_AT_THE_END = re.compile(rf"\. ({DAMAGE} ?/.*)")


class PrintedWeapon(NamedTuple):
    name: str
    line: str
    """With `Range melee` if it is melee."""
    melee: bool
    optional: bool
    remark: str = ""


def weapons_of(ability: PrintedAbility) -> Iterator[PrintedWeapon]:
    """The weapon that this entry is or, as optional ones, those that its text gives."""
    if ability.kind in ("annihilation", "complication") or "explosion" in ability.name.lower():
        return
    name = _NAMED_OPTIONAL.sub("", ability.name)
    text = ability.text.removeprefix(f"{ability.name}: ")
    if is_weapon_line(text):
        at_a_cost = ability.kind in ("options", "mob", "ruin", "wrath", "reaction")
        yield _weapon(name, text, optional=at_a_cost or name != ability.name)
        return
    if found := _LINE_AT_THE_END.search(text):
        yield _weapon(name, found[1], optional=True)
    for each in _WITHIN_TEXT.finditer(text):
        if "explosion" not in (name := each["line_start"] or each["name"]).lower():
            yield _weapon(name, each["after"] or each["within"], optional=True)


def _weapon(name: str, printed: str, optional: bool) -> PrintedWeapon:
    stats, stop, prose = " ".join(printed[: limits.TEXT - 50].split()).partition(". ")
    # QK's Copy button may put the traits in square brackets.
    stats = re.sub(r" \[([^\[\]]{3,})\]$", r" / \1", stats).rstrip(" /.")
    counted = _COUNTED.fullmatch(name)
    if counted and (_USED_UP.search(name) or re.search(r"(?i)\bblast\b", stats)):
        name, stats = counted[1], f"{stats} / uses {counted[2]}"
    found = _RANGE.search(stats)
    distance = found[0] if found else ""
    reach = _REACH.fullmatch(distance)
    metres = int(reach[1]) if reach and reach[1] and len(reach[1]) < 5 else 0
    marked = _MARKED_MELEE.search(distance) or "(melee" in name.lower() or re.match(r"\(?S", stats)
    shoots = _SHOOTS.search(stats) or (not metres and _NAMED_RANGED.search(name))
    if not marked and (shoots or not reach or metres > _LONGEST_REACH):
        return PrintedWeapon(name, stats + stop + prose, False, optional)
    stats = stats.replace(distance, "Range melee", 1) if found else f"{stats} / Range melee"
    is_plain = re.fullmatch(r"\D*\d*\D*", distance) and (marked or metres <= 3)
    remark = "" if is_plain else f"{name} is taken for a melee weapon, with its {distance}"
    return PrintedWeapon(name, stats + stop + prose, True, optional, remark)
