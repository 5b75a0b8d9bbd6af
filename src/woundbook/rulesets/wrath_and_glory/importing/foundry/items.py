"""Talents, abilities and powers: on an actor, or with gear as items for the campaign's lists."""

import html
import re

from woundbook.authoring import InvalidInput, limits
from woundbook.authoring.importing import ImportedItem, Node
from woundbook.rulesets.wrath_and_glory.importing import lists
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedPower
from woundbook.rulesets.wrath_and_glory.importing.foundry.gear import WeaponItem, traits_of
from woundbook.rulesets.wrath_and_glory.importing.foundry.stats import plain_additions, root_of
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import ATTRIBUTES
from woundbook.rulesets.wrath_and_glory.weapons import read_amount

LIST_OF_TYPE = {
    "weapon": "weapons", "armour": "armour", "talent": "talents", "ability": "talents",
    "psychicPower": "powers",
}  # fmt: skip
_TOTAL = re.compile(r"combat\.(defence|resilience|determination|resolve)\.bonus")
_ATTRIBUTE = re.compile(rf"attributes\.({'|'.join(ATTRIBUTES)})\.(?:bonus|rating|base)")


def read_item(item: Node) -> ImportedItem:
    name, root = item.at("name").label(""), root_of(item)
    match LIST_OF_TYPE[item.at("type").text()]:
        case "weapons":
            weapon = WeaponItem(item)
            if not (line := weapon.line()):
                raise InvalidInput("has no damage of its own")
            read = lists.weapon_item(name, line)
            return read._replace(not_applied=[*read.not_applied, *weapon.left])
        case "armour":
            rating, invulnerable = root.at("rating").number(), root.at("invulnerable").flag()
            return lists.armour_item(name, rating, dict(traits_of(root)), invulnerable)
        case "powers":
            return lists.power_item(power_of(item))
    additions = plain_additions(item)
    totals = [f"{n:+} {found[1]}" for key, n in additions if (found := _TOTAL.fullmatch(key))]
    adds = {found[1]: n for key, n in additions if (found := _ATTRIBUTE.fullmatch(key))}
    return lists.talent_item(name, text_of(item), ", ".join(totals), adds)


def text_of(item: Node) -> str:
    """Its description and its effect, as plain lines, with only the words of Foundry's links."""
    parts = []
    for key in ("description", "effect"):
        markup = root_of(item).at(key).text()[: limits.LONG_TEXT]
        text = re.sub(r"</(?:p|li)>|<br ?/?>", "\n", markup)
        parts.append(html.unescape(re.sub(r"<[^<>]*>|@\w+\[[^\[\]]*\]|[{}]", "", text)).strip())
    return "\n".join(dict.fromkeys(filter(None, parts)))


def power_of(item: Node) -> PrintedPower:
    root = root_of(item)
    dn = root.at("dn").label("")
    dn = "Target's Defence" if re.search(r"(?i)defen[cs]e", dn) else dn
    listed = root.at("potency.list") if isinstance(root.at("potency").value, dict) else None
    potency = " ".join(
        f"[{each.at('cost').text()}] {each.at('description').text()}"
        for each in (listed or root.at("potency")).items()
    )
    name, duration = item.at("name").label(), root.at("duration").label("")
    return PrintedPower(name, text_of(item), dn, duration, potency, _power_line(item, dn))


def _power_line(item: Node, dn: str) -> str:
    """From its numbers, if they are one kind of harm, and its DN is a number or a Defence."""
    weapon = WeaponItem(item)
    other = {
        "Mortal" if key.startswith("mortal") else key.capitalize(): each.text()
        for key, each in weapon.moved("otherDamage").entries().items()
        if each.text() not in ("", "0")
    }
    harms = [f"{amount} {harm}" for harm, amount in other.items() if read_amount(amount)]
    harms += filter(None, [weapon.numbers()])
    if len(harms) != 1 or "Wounds" in other or not (dn.isdecimal() or dn == "Target's Defence"):
        return ""
    return f"{harms[0]} / Psychic" + (f", DN {dn}" if dn.isdecimal() else "")
