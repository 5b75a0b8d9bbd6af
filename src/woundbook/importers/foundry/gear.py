"""An actor's armour and weapons."""

import re
from typing import NamedTuple

from woundbook.campaign.edits import free_names
from woundbook.core import limits
from woundbook.core.words import fold_name
from woundbook.importers.foundry.stats import Stats, root_of
from woundbook.importers.limits import check_count
from woundbook.importers.node import Node, named, shown, whole
from woundbook.importers.totals import Workings

_RANKS = {"": 0, "none": 0, "0": 0, "single": 1, "1": 1, "double": 2, "2": 2}


class Worn(NamedTuple):
    """What equipped armour adds to other numbers."""

    defence: int
    strength: int


def of_type(actor: Node, *types: str) -> list[Node]:
    return [item for item in actor.at("items").items() if item.at("type").text() in types]


def wear_armour(actor: Node, work: Workings) -> Worn:
    """The best suit that is equipped, and every shield."""
    best, shields, strength, spare = 0, 0, 0, []
    for item in of_type(actor, "armour"):
        root, name = root_of(item), item.at("name").label()
        if not root.at("equipped").flag():
            spare.append(name)
            continue
        rating, traits = root.at("rating").number(), _traits(root)
        if "shield" in traits:
            shields += rating
        else:
            best = max(best, rating)
        if root.at("invulnerable").flag() or "invulnerable" in traits:
            work.sheet["invulnerable"] = True
        if "power field" in traits or "force field" in traits:
            work.sheet["power_field"] = True
            work.remarks.append(f"{name} is a power field")
        if rating and (powered := whole(traits.get("powered"))):
            strength += powered
            work.remarks.append(f"{name} adds {powered} to Strength")
    work.sheet["armour"] = best + shields
    work.remarks += [f"Shields add {shields} to armour and to Defence"] if shields else []
    work.not_applied += named("Armour that is not equipped", spare)
    return Worn(shields, strength)


def carry_weapons(actor: Node, stats: Stats, work: Workings) -> None:
    """Every weapon, equipped or not: stat blocks often leave theirs unequipped."""
    items = of_type(actor, "weapon")
    check_count(len(items), "weapons", limits.ITEMS)
    weapons: dict[str, str] = {}
    for item in items:
        name, left = item.at("name").label(), list[str]()
        line = _line(root_of(item), stats, work, left)
        if line is None:
            work.not_applied.append(f"Weapon {name}: has no damage of its own")
            continue
        work.not_applied += named(f"On {name}", left)
        taken = {*map(fold_name, weapons)}
        if fold_name(name) in taken and weapons.get(name) != line:
            name = next(free_names(name, taken, 2))
        weapons[name] = line
    if weapons:
        work.sheet["weapons"] = weapons


def _line(weapon: Node, stats: Stats, work: Workings, left: list[str]) -> str | None:
    """The weapon as a sheet prints it. What that cannot hold is added to `left`."""
    rank: int = work.sheet.get("rank", 0)

    def amount(part: Node, what: str, sign: int = 1) -> int:
        ranks = _RANKS.get(part.at("rank").text())
        if ranks is None or (ranks and not rank):
            left.append(f"Rank in its {what}")
        if what != "ED" and part.at("dice").value not in (None, 0, "", "0"):
            left.append(f"dice in its {what}")
        return part.at("base").number() + part.at("bonus").number() + sign * (ranks or 0) * rank

    def moved(key: str) -> Node:
        """Later layouts keep these under `damage`, and may leave the old keys behind."""
        new = weapon.at(f"damage.{key}")
        return new if new.value else weapon.at(key)

    melee = (weapon.at("category").text() or "melee") == "melee"
    adds_strength = melee and work.sheet["kind"] == "hero"
    damage = amount(weapon.at("damage"), "damage")
    ed, ap = max(amount(moved("ed"), "ED"), 0), abs(amount(moved("ap"), "AP", -1))
    rolled_ed = moved("ed").at("dice").number()
    if ed and rolled_ed:
        left.append(f"{rolled_ed}d6 more ED")
    if damage < 0 or not (damage or ed or rolled_ed or adds_strength):
        return None
    skill = ("weaponSkill", "initiative") if melee else ("ballisticSkill", "agility")
    pool = stats.pool(*skill) + amount(weapon.at("attack"), "pool")
    traits = _traits(weapon)
    left += [f"{name} {rating}".strip() for name, rating in traits.items() if name != "brutal"]
    if any(
        each.value not in (None, "", 0, "0") for each in moved("otherDamage").entries().values()
    ):
        left.append("its other damage")
    left += [f"upgrade {each.at('name').label()}" for each in weapon.at("upgrades").items()]
    ammo = weapon.at("ammo")
    if ammo.at("id").value if isinstance(ammo.value, dict) else ammo.value:
        left.append("its ammunition")
    parts = [
        f"S+{damage}" if adds_strength else str(damage),
        f"+{ed}ED" if ed else f"+{rolled_ed}d6ED" if rolled_ed else "",
        f"AP-{ap}" if ap else "",
        "Brutal" if "brutal" in traits else "",
    ]
    return " ".join(filter(None, parts)) + (f", pool {pool}" if pool > 0 else "")


def _traits(item: Node) -> dict[str, str]:
    """Each trait, in lower-case words, and its rating."""
    traits = item.at("traits")
    if isinstance(traits.value, dict):
        traits = traits.at("list")
    if isinstance(traits.value, str):
        parts = [part.partition("(") for part in traits.value.split(",") if part.strip()]
        return {_words(name): shown(rating.strip(" )")) for name, _, rating in parts}
    return {
        _words(each.at("name").text()): shown(each.at("rating").value or "")
        for each in traits.items()
    }


def _words(name: str) -> str:
    return shown(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)).lower()
