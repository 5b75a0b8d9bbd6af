"""A stat block as a sheet."""

import re

from woundbook.authoring.importing import Imported, printable, whole_number
from woundbook.rulesets.wrath_and_glory.importing import threats
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import TOTALS, Ability, SheetBuilder
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import StatBlock, is_weapon_line
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.weapons import weapons_of

_FIELDS = {
    "strength": "strength", "toughness": "toughness", "initiative": "initiative",
    "willpower": "willpower", "resilience": "resilience", "defence": "defence",
    "wounds": "max_wounds", "shock": "max_shock", "determination": "determination",
    "armour": "armour", "tier": "tier", "rank": "rank",
}  # fmt: skip
_COVERS = {
    *TOTALS, "strength", "toughness", "initiative", "willpower", "kind", "medicae", "keywords",
}  # fmt: skip
_SKILLS = {
    "Weapon Skill": ("weapon skill|WS", "initiative"),
    "Ballistic Skill": ("ballistic skill|BS", "agility"),
    "Medicae": ("medicae", "intellect"),
}
"""How each may be printed, and its attribute."""


def read_stat_block(block: StatBlock, quote_abilities: bool) -> Imported:
    """With `quote_abilities`, the preview gives their texts too, to show how they were split."""
    is_hero = "rank" in block.numbers and not block.classes
    work = SheetBuilder(block.name, {"kind": "hero" if is_hero else "threat"}, covers={*_COVERS})
    work.source, work.unread = printable(block.source), block.unread
    _read_numbers(block, work)
    work.add_keywords(block.keywords)
    if medicae := _pool(block, "Medicae", is_hero):
        work.sheet["medicae"] = medicae
    _read_weapons(block, work, is_hero)
    abilities = [each for each in block.abilities if not _is_only_a_weapon(each)]
    if is_hero:
        work.list_abilities(abilities, quote_abilities)
    else:
        work.covers |= {"invulnerable", "power_field", "weapons"}
        threats.read_classes(work, block.classes)
        if (dice := threats.determination_pool(abilities)) is not None:
            work.sheet["determination"] = dice
        elif "toughness" in work.sheet and "determination" not in work.sheet:
            work.remarks.append("Determination: no pool was found, so it rolls Toughness")
        threats.read_abilities(work, abilities, quote_abilities)
    return work


def _is_only_a_weapon(ability: Ability) -> bool:
    return is_weapon_line(ability.text) and any(weapons_of(ability))


def _read_numbers(block: StatBlock, work: SheetBuilder) -> None:
    for label, field in _FIELDS.items():
        if (number := whole_number(block.numbers.get(label))) is not None:
            work.sheet[field] = number
        elif label in block.numbers and label in ("shock", "determination"):
            work.sheet[field] = "none" if label == "shock" else 0
    if work.sheet.keys() & {"resilience", "toughness", "armour"} == {"toughness"}:
        work.wanted.append("resilience")
        work.not_applied.append("Resilience: none was found, so it counts no armour")
    note = printable(block.armour_note)
    if re.search(r"(?i)(?:\d|AR) ?\*|\* ?\d|invulnerable", note):
        work.sheet["invulnerable"] = True
        if re.search(r"(?i)(?<![*\d])\d+ ?AR\b(?! ?\*)", note) and "*" in note:
            work.remarks.append(f"AP is ignored for all of its armour: {note}")
    if re.search(r"(?i)melee: ?\d", note):
        work.not_applied.append(f"A second Resilience: {note}")


def _read_weapons(block: StatBlock, work: SheetBuilder, is_hero: bool) -> None:
    weapons = [weapon for each in block.abilities for weapon in weapons_of(each)]
    in_melee, at_range = (
        _pool(block, f"{each} Skill", is_hero) for each in ("Weapon", "Ballistic")
    )
    # Its own come first, and so keep their names.
    for name, line, melee, optional, remark in sorted(weapons, key=lambda each: each.optional):
        work.add_weapon(name, line, in_melee if melee else at_range, optional)
        work.remarks += [remark] if remark else []


def _pool(block: StatBlock, skill: str, is_hero: bool) -> int:
    """A hero prints a rating, to add to an attribute. A threat prints pools, and a Default."""
    spellings, attribute = _SKILLS[skill]
    found = re.search(rf"(?i)\b(?:{spellings})(?: ?\(\w+\))?\W*(\d{{1,2}})\b", block.skills)
    if is_hero:
        return (whole_number(block.numbers.get(attribute)) or 0) + (int(found[1]) if found else 0)
    found = found or re.search(r"(?i)\bdefault\W*(\d{1,2})\b", block.skills)
    return int(found[1]) if found else 0
