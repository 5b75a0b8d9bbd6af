"""Lists of weapons and armour: the game's own `weapons.json` and `armor.json`, or a spreadsheet."""

import re

from woundbook.authoring import InvalidInput, quote
from woundbook.authoring.importing import ImportedItem, Item, ItemList, Node
from woundbook.rulesets.foresight.weapons import read_weapon

_ORDINARY_PUNCH = 2
"""The unarmed Damage Class of an ordinary person, to which a melee weapon's `+4` is added."""
_TRAILING_PIERCE = re.compile(r"(?i)[ ,/]+([0-9]+) ?P\b")
_IGNORED = "weight tl price cost tags desc description notes image page"


def _weapon(row: Node) -> ImportedItem:
    name, remarks = row.at("name").label(), []
    line = _TRAILING_PIERCE.sub(r"/P\1", row.at("damage").text())
    kind = row.at("kind").text().lower()
    if line.isdigit() or line.removeprefix("+").isdigit():
        line = f"{line} {row.at('damagetype').text() or kind}"
    line = re.sub(r"(?i)(?<=[0-9]) ?S\b", " stun", line)
    if added := re.match(r"\+ ?([0-9]{1,3})", line):
        line = f"{int(added[1]) + _ORDINARY_PUNCH}{line[added.end() :]}"
        remarks.append(f"{added[0]} is added to an ordinary unarmed DC of {_ORDINARY_PUNCH}")
    try:
        weapon = read_weapon(line)
    except ValueError as error:
        raise InvalidInput(str(error)) from None
    if kind in ("melee", "ranged", "heavy", "thrown") and weapon.is_melee != (kind == "melee"):
        weapon = weapon._replace(melee=kind == "melee")
    weapon = weapon._replace(pm=row.at("pm").number() or weapon.pm)
    gives = {"weapons": {name: str(weapon)}}
    return ImportedItem(Item("weapons", name, gives), remarks)


def _armour(row: Node) -> ImportedItem:
    name, protection = row.at("name").label(), row.at("protection").text()
    if "parry" in protection.lower():
        raise InvalidInput(f"gives {quote(protection)} and no protection, so it is left to the GM")
    gives = {"protection": protection, "absorb": row.at("absorb").number_or_dash()}
    left = [
        f"{key.capitalize()}: {text}"
        for key in ("coverage", "gap", "penalty")
        if (text := row.at(key).label("")).strip("0-\u2013\u2014") and "full body" not in text
    ]
    return ImportedItem(Item("armour", name, gives), [], left)


LISTS = (
    ItemList(
        "weapons",
        needs="damage",
        columns={"name": "weapon", "damage": "dc damageclass", "kind": "type", "damagetype": "",
                 "pm": "", "source": "book"},
        ignored=f"parry range rof ammo {_IGNORED}",
        read=_weapon,
    ),
    ItemList(
        "armour",
        needs="protection",
        columns={"name": "armour armor", "protection": "prot", "absorb": "a absorption",
                 "coverage": "", "gap": "", "penalty": "", "source": "book"},
        ignored=_IGNORED,
        read=_armour,
    ),
)  # fmt: skip
