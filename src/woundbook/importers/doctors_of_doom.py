"""Wrath & Glory heroes from the Doctors of Doom builder, which exports JSON in base64."""

import base64
import re
from collections import Counter
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft
from woundbook.importers.limits import check_count
from woundbook.importers.node import Node, named
from woundbook.importers.totals import Workings, require_wrath_and_glory
from woundbook.scenario.documents import decode, parse_json

_OPENING = "eyJ"  # `{"` and a letter, in base64
_ATTRIBUTES = ("toughness", "willpower", "strength", "initiative")
_TARGETS = {
    **{f"attributes.{name}": name for name in (*_ATTRIBUTES, "intellect")},
    "skills.medicae": "medicae",
    "traits.resilience": "resilience",
    "traits.defence": "defence",
    "traits.determination": "determination",
    "traits.maxWounds": "max_wounds",
    "traits.maxShock": "max_shock",
}
_NOT_STORED = ("armour", "resilience", "invulnerable", "power_field", "weapons")


def unpacked(text: str) -> list[Node]:
    """What an export string holds, even if a mail program wrapped it. There may be several."""
    text = text.strip().strip("\"'`").strip()
    if not text.startswith(_OPENING):
        return []
    if (document := _decoded("".join(text.split()))) is not None:
        return [Node(document)]
    strings = text.split()
    check_count(len(strings), "characters", limits.CHARACTERS)
    nodes = [Node(_decoded(each), f"string {n}") for n, each in enumerate(strings, 1)]
    if any(node.value is None for node in nodes):
        raise InvalidInput(
            "starts like a Doctors of Doom export, but is cut short or damaged; copy it again"
        )
    return nodes


def _decoded(string: str) -> Any:
    if not (match := re.fullmatch(r"([A-Za-z0-9+/_-]+)=*", string)):
        return None
    try:
        padded = match[1] + "=" * (-len(match[1]) % 4)
        return parse_json(decode(base64.urlsafe_b64decode(padded)))
    except ValueError:
        return None


def claims(document: dict[str, Any]) -> bool:
    return "settingTier" in document or {"attributes", "enhancements"} <= document.keys()


def read(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft]:
    require_wrath_and_glory(ruleset, "character from Doctors of Doom")
    drafts = []
    for node in nodes:
        with node.placed():
            drafts.append(_hero(ruleset, node))
    return drafts


def _hero(ruleset: AnyRuleset, hero: Node) -> Draft:
    work = Workings({"kind": "hero"})
    if tier := hero.at("settingTier").number():
        work.sheet["tier"] = tier
    work.sheet["rank"] = hero.at("customRank").number() or 1
    bonuses = _bonuses(hero, work)

    def attribute(name: str) -> int:
        stored = hero.at(f"attributes.{name}")
        if stored.blank:
            raise InvalidInput(f"{stored.path}: is required")
        return stored.number() + bonuses[name]

    work.sheet |= {name: attribute(name) for name in _ATTRIBUTES}
    medicae = hero.at("skills.medicae").number() + bonuses["medicae"]
    work.sheet["medicae"] = attribute("intellect") + medicae
    for total in ("resilience", "defence", "max_wounds", "max_shock", "determination"):
        work.derive(total, bonuses[total])
    work.take(hero.at("maxWounds.spend").number(), hero.at("maxShock.spend").number())
    work.not_applied.append("Armour: the export has no rating for it, so Resilience is without it")
    for key, what in (("wargear", "Wargear"), ("talents", "Talents")):
        names = [each.at("name").label() for each in hero.at(key).items()]
        work.not_applied += named(f"{what}, of which the export has only the names", names)
    return work.draft(ruleset, hero.at("name").text(), hero.place, _NOT_STORED)


def _bonuses(hero: Node, work: Workings) -> Counter[str]:
    bonuses: Counter[str] = Counter()
    others = []
    for each in hero.at("enhancements").items():
        target = each.at("targetValue").label("")
        field = _TARGETS.get(f"{each.at('targetGroup').text()}.{target}")
        if field and not each.at("condition").value:
            bonus = each.at("modifier").number() + each.at("rank").number() * work.sheet["rank"]
            bonuses[field] += bonus
            work.remarks.append(f"An enhancement adds {bonus} to {target}")
        else:
            others.append(target or each.at("name").label())
    work.not_applied += named("Enhancements", others)
    return bonuses
