"""A stat block as a sheet."""

import re

from woundbook.authoring import limits
from woundbook.authoring.importing import Imported, printable, whole_number
from woundbook.rulesets.wrath_and_glory.importing import threats
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import TOTALS, SheetBuilder
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import StatBlock, is_weapon_line
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.weapons import weapons_of

_FIELDS = {
    "strength": "strength", "toughness": "toughness", "initiative": "initiative",
    "willpower": "willpower", "resilience": "resilience", "defence": "defence",
    "wounds": "max_wounds", "shock": "max_shock", "determination": "determination",
    "armour": "armour", "tier": "tier", "rank": "rank", "resolve": "resolve",
}  # fmt: skip
_COVERS = {
    *TOTALS, "strength", "toughness", "initiative", "willpower", "kind", "medicae", "keywords",
    "resolve",
}  # fmt: skip
_SKILLS = {
    "weapon_skill": "weapon skill|WS",
    "ballistic_skill": "ballistic skill|BS",
    "psychic_mastery": "psychic mastery",
    "medicae": "medicae",
}
"""How each may be printed."""
_POWERED = re.compile(r"(?i)\bpower(?:ed)? armou?r|terminator|\bpowered\b|\bM(?:ar)?k\.? [IVX]+\b")


def read_stat_block(block: StatBlock) -> Imported:
    is_hero = "rank" in block.numbers and not block.classes
    work = SheetBuilder(block.name, {"kind": "hero" if is_hero else "threat"}, covers={*_COVERS})
    work.source, work.unread = printable(block.source, limits.NAME), block.unread
    _read_numbers(block, work)
    work.add_keywords(block.keywords)
    _read_weapons(block, work, is_hero)
    abilities = [each for each in block.abilities if not _is_only_a_weapon(each)]
    if is_hero:
        _read_hero(block, work)
        work.keep_abilities(abilities)
        return work
    work.covers |= {"invulnerable", "power_field", "powered", "weapons"}
    if medicae := _pool(block, "medicae"):
        work.sheet["medicae"] = medicae
    threats.read_classes(work, block.classes)
    if (dice := threats.determination_pool(abilities)) is not None:
        work.sheet["determination"] = dice
    elif "toughness" in work.sheet and "determination" not in work.sheet:
        work.remarks.append("Determination: no pool was found, so it rolls Toughness")
    abilities += [PrintedAbility(name, "") for name in block.gear]
    threats.read_abilities(work, abilities, _pool(block, "psychic_mastery"))
    return work


def _read_hero(block: StatBlock, work: SheetBuilder) -> None:
    """A hero prints ratings, to add to attributes."""
    for name in ("agility", "intellect", "fellowship"):
        if (number := whole_number(block.numbers.get(name))) is not None:
            work.sheet[name] = number
    work.sheet |= {skill: _printed(block, _SKILLS[skill]) for skill in _SKILLS}
    work.sheet["medicae"] += work.sheet.get("intellect", 0)
    work.covers |= work.sheet.keys() - {"weapons"}
    for name in block.gear:
        work.add_gear(name, is_counted="resilience" in work.sheet)  # totals have all their gear
    # As armour, it gives way to a suit that they put on later.
    if block.gear and {"resilience", "toughness"} <= work.sheet.keys() - {"armour"}:
        worn = work.sheet["resilience"] - work.sheet["toughness"] - 1
        if worn >= 0:
            work.remarks.append(
                f"Resilience {work.sheet.pop('resilience')} is kept as armour {worn}"
            )
            work.sheet["armour"] = worn


def _is_only_a_weapon(ability: PrintedAbility) -> bool:
    deals_damage = not re.match(r"(?i)no damage|damage [^\d(S]", ability.text)
    return is_weapon_line(ability.text) and deals_damage and any(weapons_of(ability))


def _read_numbers(block: StatBlock, work: SheetBuilder) -> None:
    for label, field in _FIELDS.items():
        if (number := whole_number(block.numbers.get(label))) is not None:
            work.sheet[field] = number
        elif label in block.numbers and label in ("shock", "determination"):
            work.sheet[field] = "none" if label == "shock" else 0
    if work.sheet.keys() & {"resilience", "toughness", "armour"} == {"toughness"}:
        work.wanted.append("resilience")
        work.not_applied.append("Resilience: none was found, so it counts no armour")
    work.set_movement(block.numbers.get("size", ""), whole_number(block.numbers.get("speed")))
    note = printable(block.armour_note)
    if _POWERED.search(note):
        work.sheet["powered"] = True
    if re.search(r"(?i)(?:\d|AR) ?\*|\* ?\d|invulnerable", note):
        work.sheet["invulnerable"] = True
        if re.search(r"(?i)(?<![*\d])\d+ ?AR\b(?! ?\*)", note) and "*" in note:
            work.remarks.append(f"AP is ignored for all of its armour: {note}")
    if re.search(r"(?i)melee: ?\d", note):
        work.not_applied.append(f"A second Resilience: {note}")


def _read_weapons(block: StatBlock, work: SheetBuilder, is_hero: bool) -> None:
    weapons = [weapon for each in block.abilities for weapon in weapons_of(each)]
    in_melee, at_range = (
        0 if is_hero else _pool(block, skill) for skill in ("weapon_skill", "ballistic_skill")
    )
    # Its own come first, and so keep their names.
    for name, line, melee, optional, remark in sorted(weapons, key=lambda each: each.optional):
        work.add_weapon(name, line, in_melee if melee else at_range, optional)
        work.remarks += [remark] if remark else []


def _pool(block: StatBlock, skill: str) -> int:
    """A threat prints whole pools, and a Default for the others."""
    return _printed(block, _SKILLS[skill]) or _printed(block, "default")


def _printed(block: StatBlock, spellings: str) -> int:
    found = re.search(rf"(?i)\b(?:{spellings})(?: ?\(\w+\))?\W*(\d{{1,2}})\b", block.skills)
    return int(found[1]) if found else 0
