"""Wrath & Glory heroes from the Doctors of Doom builder, which exports JSON in base64."""

import base64
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from woundbook.authoring import InvalidInput, limits
from woundbook.authoring.importing import (
    Format,
    Imported,
    Node,
    Unreadable,
    check_count,
    check_size,
    line_listing,
)
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import (
    ATTRIBUTES,
    SKILLS,
    TOTALS,
    SheetBuilder,
)
from woundbook.rulesets.wrath_and_glory.sheet import Sheet

_OPENING = "eyJ"  # `{"` and a letter, in base64
_TARGETS = {
    **{f"attributes.{name}": name for name in ATTRIBUTES},
    **{f"skills.{key}": name for name, key in SKILLS.items()},
    "traits.resolve": "resolve",
    "traits.speed": "speed",
    "skills.medicae": "medicae",
    "traits.resilience": "resilience",
    "traits.defence": "defence",
    "traits.determination": "determination",
    "traits.maxWounds": "max_wounds",
    "traits.maxShock": "max_shock",
}
_COVERS = {*ATTRIBUTES, *SKILLS, *TOTALS, "kind", "tier", "rank", "medicae", "keywords", "ammo"}
_ONLY_NAMED = ("wargear", "talents", "psychicPowers", "mutations")
_DAMAGED = "starts like a Doctors of Doom export, but is cut short or damaged; copy it again"


class DoctorsOfDoom(Format):
    title = "a Wrath & Glory character from Doctors of Doom"

    def claims(self, document: dict[str, Any]) -> bool:
        return "settingTier" in document or {"attributes", "enhancements"} <= document.keys()

    def from_text(self, text: str, read_json: Callable[[bytes], Any]) -> list[Node]:
        """One export string, even if a mail program wrapped it, or several."""
        if not re.match(rf"[\s\"'`]*{_OPENING}", text):
            return []
        check_size(len(text), "for export strings", limits.FILE_BYTES)
        text = text.strip().strip("\"'`")
        if document := read_json(_decoded("".join(text.split()))):
            return [Node(document)]
        strings = text.split()
        check_count(len(strings), "characters", limits.CHARACTERS)
        if len(strings) == 1 or not all(each.startswith(_OPENING) for each in strings):
            raise InvalidInput(_DAMAGED)
        return [
            Node(read_json(_decoded(each)) or Unreadable(_DAMAGED), f"string {number}")
            for number, each in enumerate(strings, 1)
        ]

    def read(self, entry: Node) -> Imported:
        return _hero(entry)


def _decoded(string: str) -> bytes:
    """Empty unless it is base64, with or without its padding."""
    match = re.fullmatch(r"([A-Za-z0-9+/_-]+)=*", string)
    if not match or len(match[1]) % 4 == 1:
        return b""
    return base64.urlsafe_b64decode(match[1] + "=" * (-len(match[1]) % 4))


def _hero(hero: Node) -> SheetBuilder:
    builder = SheetBuilder(
        hero.at("name").text(), {"kind": "hero"}, wanted=["armour"], covers=_COVERS - {"resilience"}
    )
    if tier := hero.at("settingTier").number():
        builder.sheet["tier"] = tier
    builder.sheet["rank"] = hero.at("customRank").number() or 1
    bonuses, sources = _bonuses(hero, builder)

    for name in ATTRIBUTES:
        if not (stored := hero.at(f"attributes.{name}")).blank:
            builder.sheet[name] = stored.number() + bonuses[name]
        elif name not in ("agility", "fellowship"):
            raise InvalidInput(f"the export gives no {name.capitalize()}")
    for name, key in {**SKILLS, "medicae": "medicae"}.items():
        builder.sheet[name] = hero.at(f"skills.{key}").number() + bonuses[name]
    builder.sheet["medicae"] += builder.sheet["intellect"]
    # A total on the sheet would not rise with the armour that is looked up later.
    if toughened := bonuses.pop("resilience", 0):
        builder.sheet["abilities"] = {"Enhancements": f"{toughened:+} resilience"}
    for total in TOTALS:
        builder.derive(total, bonuses[total])
    builder.add_to_resolve(bonuses["resolve"])
    if bonuses["speed"]:
        builder.sheet["speed"] = Sheet.model_fields["speed"].default + bonuses["speed"]
    if not (reloads := hero.at("reloads.points")).blank:
        builder.sheet["ammo"] = reloads.number()
    builder.note_damage_taken(
        hero.at("maxWounds.spend").number(), hero.at("maxShock.spend").number()
    )
    builder.not_applied.append(
        "Armour: the export has no rating for it, so Resilience is without it"
    )
    keywords = hero.at("keywords").items()
    chosen = (each.at("replacement").text() or each.at("name").text() for each in keywords)
    builder.add_keywords(each for each in chosen if not each.startswith("["))  # such as [Any]
    for each in (each for key in _ONLY_NAMED for each in hero.at(key).items()):
        is_counted = isinstance(each.value, dict) and f"talent.{each.at('id').text()}" in sources
        builder.add_gear(_name(each), is_counted)
    return builder


def _name(entry: Node) -> str:
    """As the books have it. A variant is the player's own name, but for a suit of armour."""
    if not isinstance(entry.value, dict):
        return entry.label()
    name = entry.at("name").label("") or entry.at("label").label("") or entry.at("key").label()
    if re.search(r"(?i)power armou?r", variant := entry.at("variant").label("")):
        name = name if re.search(r"(?i)armou?r", name) else variant
    return name.replace("Powered Armour", "Power Armour").removesuffix(" [Any]")


def _bonuses(hero: Node, builder: SheetBuilder) -> tuple[Counter[str], set[str]]:
    """What the enhancements add to each field, and where those come from, such as a talent."""
    bonuses: Counter[str] = Counter()
    sources, others = set(), []
    for each in hero.at("enhancements").items():
        target = each.at("targetValue").label("")
        field = _TARGETS.get(f"{each.at('targetGroup').text()}.{target}")
        if field and not each.at("condition").value:
            bonus = each.at("modifier").number() + each.at("rank").number() * builder.sheet["rank"]
            bonuses[field] += bonus
            sources.add(".".join(each.at("source").text().split(".")[:2]))
            builder.remarks.append(f"An enhancement adds {bonus} to {target}")
        else:
            others.append(target or each.at("name").label())
    builder.not_applied += line_listing("Enhancements", others)
    return bonuses, sources
