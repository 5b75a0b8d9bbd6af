"""Lists of weapons, armour, talents and powers: QK's four, or a spreadsheet."""

import re
from collections.abc import Mapping
from typing import Any

from woundbook.authoring import InvalidInput, quote
from woundbook.authoring.importing import (
    ImportedItem,
    Item,
    ItemList,
    Node,
    line_listing,
    printable,
    whole_number,
)
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.importing.abilities import (
    PrintedAbility,
    PrintedPower,
    entries,
    entry,
    power_as_fields,
)
from woundbook.rulesets.wrath_and_glory.printed_totals import PRINTED_TOTALS
from woundbook.rulesets.wrath_and_glory.weapons import read_amount, read_line

_IGNORED = "id page value rarity keywords cost xp weight flavor flavour"
_THROWN = re.compile(r"(?i)\bS\)? ?[x\xd7] ?\d|thrown")
_GRENADE = re.compile(
    r"(?i)(?:grenade|bomb)s?\b(?! ?(?:launche?[ra]|flinga|gauntlet|harness|pack|discharger))"
)


def weapon_item(name: str, line: str, text: str = "") -> ImportedItem:
    """`text` is its special rule. Raises InvalidInput if the line cannot be read."""
    try:
        left = read_line(line := printable(line)).reading.left_to_gm
    except ValueError as error:
        raise InvalidInput(str(error)) from None
    gives: dict[str, Any] = {"weapons": {name: line}}
    if text:
        gives["abilities"] = {name: entry(text)}
    return ImportedItem(Item("weapons", name, gives), (), [left] if left else [])


def armour_item(
    name: str, rating: int, traits: Mapping[str, str], invulnerable: bool
) -> ImportedItem:
    """`traits` has each in lower case, with its rating. A shield adds to whatever suit is worn."""
    left, bonuses = dict(traits), []
    gives: dict[str, Any] = {"armour": rating}
    if left.pop("shield", None) is not None:
        gives, bonuses = {}, [f"+{rating} defence", f"+{rating} resilience"] if rating else []
    if left.pop("invulnerable", None) is not None or invulnerable:
        gives["invulnerable"] = True
    for field in left.keys() & {"power field", "force field"}:
        gives["power_field"] = left.pop(field) is not None
    if strength := whole_number(left.pop("powered", None)):
        gives["powered"] = True
    for trait in [each for each in left if re.fullmatch(r"\+\d defence", each)]:
        bonuses.append(trait + left.pop(trait))
    if bonuses:
        gives["abilities"] = {name: ", ".join(bonuses)}
    others = (f"{trait.title()} ({n})" if n else trait.title() for trait, n in left.items())
    item = Item("armour", name, gives, {"strength": strength} if strength else {})
    return ImportedItem(item, (), line_listing("Traits", others))


def talent_item(
    name: str, text: str, effect: str = "", adds: Mapping[str, int] | None = None
) -> ImportedItem:
    """`effect` is what the source gives as numbers, for a text from which none can be read."""
    abilities = dict(entries(PrintedAbility(name, text, "talent", in_totals=bool(adds))))
    if effect and not any("effect" in each for each in abilities.values()):
        abilities = {name: entry(text, effect, whole=not text)}
    return ImportedItem(Item("talents", name, {"abilities": abilities}, adds or {}))


def power_item(power: PrintedPower) -> ImportedItem:
    line, ability = power_as_fields(power)
    gives = {"abilities": {power.name: ability}} | ({"weapons": {power.name: line}} if line else {})
    return ImportedItem(Item("powers", power.name, gives))


def _weapon(row: Node) -> ImportedItem:
    name, damage = row.at("name").label(), row.at("damage")
    distance = _range(row.at("range"))
    is_melee = "melee" in f"{row.at('type').text()} {distance}".lower()
    if isinstance(damage.value, dict):
        number = damage.at("base").number() + damage.at("bonus").number()
        attribute = damage.at("attribute").text().lower()
        if attribute not in ("", "strength"):
            raise InvalidInput(f"adds {printable(attribute)} to its damage, which no line can")
        start = f"S+{number}" if attribute else str(number)
    else:
        start = re.sub(r"(?i)^\(?S(?:tr)?\)? ?(?:\+ ?|$)", "S+", damage.text())
        start = f"S{start}" if start.startswith("+") else "S+0" if start == "S+" else start
    ed = re.sub(r"(?i)[+ ]|ED$|^[-\u2013\u2014]$", "", row.at("ed").text())
    if ed and read_amount(ed) is None:
        raise InvalidInput(f"ED must be a number, or a roll such as 1d3, not {quote(ed)}")
    if start.strip("0-\u2013\u2014") == "" and ed in ("", "0"):
        raise InvalidInput("has no damage of its own")
    ap, salvo = abs(row.at("ap").number_or_dash()), row.at("salvo")
    parts = [start + (f" +{ed}ED" if ed not in ("", "0") else "") + (f" AP-{ap}" if ap else "")]
    traits = _traits(row)
    if not start.startswith("S+") and is_melee:
        parts.append("Range melee")
    elif not start.startswith("S+"):
        parts += [f"Range {distance}"] if re.match("[1-9]", distance) else []
        parts += [f"Salvo {salvo.number_or_dash() or '-'}"] if salvo.text() not in ("", "0") else []
        is_thrown = _THROWN.search(distance) or _GRENADE.search(name)
        traits += ["uses 1"] if is_thrown and "uses " not in f"{start} {traits}".lower() else []
    line = " / ".join(filter(None, [*parts, ", ".join(traits)]))
    return weapon_item(name, line, row.at("special").text())


def _range(node: Node) -> str:
    if not isinstance(node.value, dict):
        return re.sub(r"(?<=\d)m? ?[/,] ?(?=\d)", "-", node.text())
    bands = (node.at(band).number() for band in ("short", "medium", "long"))
    return "-".join(str(metres) for metres in bands if metres)


def _traits(row: Node) -> list[str]:
    node = row.at("traits")
    if isinstance(node.value, list):
        return [each.label() for each in node.items()]
    traits = re.split(r"[,;\n](?![^(]*\))", printable(node.text()))
    return [each.strip() for each in traits if each.strip(" -\u2013\u2014")]


def _armour(row: Node) -> ImportedItem:
    pairs = (each.lower().partition("(") for each in _traits(row))
    traits = {name.strip(): rating.strip(" )") for name, _, rating in pairs}
    printed, mark = row.at("ar").text(), row.at("invulnerable").value
    invulnerable = "*" in printed or str(mark).strip().lower() in ("true", "yes", "x", "1")
    rating = Node(printed.strip("* "), path="AR").number_or_dash()
    return armour_item(row.at("name").label(), rating, traits, invulnerable)


def _talent(row: Node) -> ImportedItem:
    """An `Effect` may be a publisher's text, or be written in the language of effects."""
    name, text, told = row.at("name").label(), row.at("effect").text(), row.at("text").text()
    if _is_an_effect(text):
        gives = {"abilities": {name: entry(told, text) if told else text}}
        return ImportedItem(Item("talents", name, gives))
    bonuses = row.at("bonuses").entries()
    effect = ", ".join(f"+{bonuses[key].text()} {key}" for key in PRINTED_TOTALS if key in bonuses)
    return talent_item(name, text or told, effect if _is_an_effect(effect) else "")


def _is_an_effect(text: str) -> bool:
    try:
        return bool(text) and read_effect(text) is not None
    except ValueError:
        return False


def _power(row: Node) -> ImportedItem:
    text = row.at("effect").text() or row.at("text").text()
    details = (row.at(key).text() for key in ("dn", "duration", "potency"))
    return power_item(PrintedPower(row.at("name").label(), text, *details))


LISTS = (
    ItemList(
        "weapons",
        needs="damage",
        columns={"name": "weapon", "damage": "dmg", "ed": "extradice", "ap": "", "range": "",
                 "salvo": "", "traits": "trait", "type": "kind", "source": "book",
                 "special": "notes"},
        ignored=f"category reach description {_IGNORED}",
        read=_weapon,
    ),
    ItemList(
        "armour",
        needs="ar",
        columns={"name": "armour armor", "ar": "rating armourrating armorrating",
                 "traits": "trait", "invulnerable": "", "source": "book"},
        ignored=f"type description {_IGNORED}",
        read=_armour,
    ),
    ItemList(
        "powers",
        needs="dn",
        columns={"name": "power psychicpower", "dn": "", "effect": "", "text": "description",
                 "duration": "", "potency": "", "source": "book"},
        ignored=f"discipline activation range multitarget prerequisite prerequisites {_IGNORED}",
        read=_power,
    ),
    ItemList(
        "talents",
        needs="effect",
        columns={"name": "talent ability", "effect": "", "text": "description", "bonuses": "",
                 "source": "book"},
        ignored="prerequisites requirements repeatable isfaithtalent isprayer islitany isascension "
                "requireschoice choicetype choicelabel choiceoptions choicedescription " + _IGNORED,
        read=_talent,
    ),
)  # fmt: skip
