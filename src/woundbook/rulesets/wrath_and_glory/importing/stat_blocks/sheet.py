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
    builder = SheetBuilder(block.name, {"kind": "hero" if is_hero else "threat"}, covers={*_COVERS})
    builder.source, builder.unread = printable(block.source, limits.NAME), block.unread
    _read_numbers(block, builder)
    builder.add_keywords(block.keywords)
    _read_weapons(block, builder, is_hero)
    abilities = [each for each in block.abilities if not _is_only_a_weapon(each)]
    if is_hero:
        _read_hero(block, builder)
        builder.keep_abilities(abilities)
        return builder
    builder.covers |= {"invulnerable", "power_field", "powered", "weapons"}
    if medicae := _pool(block, "medicae"):
        builder.sheet["medicae"] = medicae
    threats.read_classes(builder, block.classes)
    if (dice := threats.determination_pool(abilities)) is not None:
        builder.sheet["determination"] = dice
    elif "toughness" in builder.sheet and "determination" not in builder.sheet:
        builder.remarks.append("Determination: no pool was found, so it rolls Toughness")
    abilities += [PrintedAbility(name, "") for name in block.gear]
    threats.read_abilities(builder, abilities, _pool(block, "psychic_mastery"))
    return builder


def _read_hero(block: StatBlock, builder: SheetBuilder) -> None:
    """A hero prints ratings, to add to attributes."""
    for name in ("agility", "intellect", "fellowship"):
        if (number := whole_number(block.numbers.get(name))) is not None:
            builder.sheet[name] = number
    builder.sheet |= {skill: _printed(block, _SKILLS[skill]) for skill in _SKILLS}
    builder.sheet["medicae"] += builder.sheet.get("intellect", 0)
    builder.covers |= builder.sheet.keys() - {"weapons"}
    for name in block.gear:
        builder.add_gear(
            name, is_counted="resilience" in builder.sheet
        )  # totals have all their gear
    # As armour, it gives way to a suit that they put on later.
    if block.gear and {"resilience", "toughness"} <= builder.sheet.keys() - {"armour"}:
        worn = builder.sheet["resilience"] - builder.sheet["toughness"] - 1
        if worn >= 0:
            printed = builder.sheet.pop("resilience")
            builder.remarks.append(f"Resilience {printed} is kept as armour {worn}")
            builder.sheet["armour"] = worn


def _is_only_a_weapon(ability: PrintedAbility) -> bool:
    deals_damage = not re.match(r"(?i)no damage|damage [^\d(S]", ability.text)
    return is_weapon_line(ability.text) and deals_damage and any(weapons_of(ability))


def _read_numbers(block: StatBlock, builder: SheetBuilder) -> None:
    for label, field in _FIELDS.items():
        if (number := whole_number(block.numbers.get(label))) is not None:
            builder.sheet[field] = number
        elif label in block.numbers and label in ("shock", "determination"):
            builder.sheet[field] = "none" if label == "shock" else 0
    if builder.sheet.keys() & {"resilience", "toughness", "armour"} == {"toughness"}:
        builder.wanted.append("resilience")
        builder.not_applied.append("Resilience: none was found, so it counts no armour")
    builder.set_movement(block.numbers.get("size", ""), whole_number(block.numbers.get("speed")))
    note = printable(block.armour_note)
    if _POWERED.search(note):
        builder.sheet["powered"] = True
    if re.search(r"(?i)(?:\d|AR) ?\*|\* ?\d|invulnerable", note):
        builder.sheet["invulnerable"] = True
        if re.search(r"(?i)(?<![*\d])\d+ ?AR\b(?! ?\*)", note) and "*" in note:
            builder.remarks.append(f"AP is ignored for all of its armour: {note}")
    if re.search(r"(?i)melee: ?\d", note):
        builder.not_applied.append(f"A second Resilience: {note}")


def _read_weapons(block: StatBlock, builder: SheetBuilder, is_hero: bool) -> None:
    weapons = [weapon for each in block.abilities for weapon in weapons_of(each)]
    in_melee, at_range = (
        0 if is_hero else _pool(block, skill) for skill in ("weapon_skill", "ballistic_skill")
    )
    # Its own come first, and so keep their names.
    for name, line, melee, optional, remark in sorted(weapons, key=lambda each: each.optional):
        builder.add_weapon(name, line, in_melee if melee else at_range, optional)
        builder.remarks += [remark] if remark else []


def _pool(block: StatBlock, skill: str) -> int:
    """A threat prints whole pools, and a Default for the others."""
    return _printed(block, _SKILLS[skill]) or _printed(block, "default")


def _printed(block: StatBlock, spellings: str) -> int:
    found = re.search(rf"(?i)\b(?:{spellings})(?: ?\(\w+\))?\W*(\d{{1,2}})\b", block.skills)
    return int(found[1]) if found else 0
