"""A threat whose numbers are printed totals, in the shape that the QK bestiary stores it."""

import re
from collections.abc import Sequence
from typing import Any

from woundbook import authoring
from woundbook.authoring import limits
from woundbook.authoring.importing import Format, Imported, Node, whole
from woundbook.rulesets.wrath_and_glory.importing import threats
from woundbook.rulesets.wrath_and_glory.importing.workings import TOTALS, Workings

DASHES = ("-", "\u2013", "\u2014", "\u2212")
_ATTRIBUTES = {"S": "strength", "T": "toughness", "I": "initiative", "Wil": "willpower"}
_COVERS = {
    *_ATTRIBUTES.values(), *TOTALS, "kind", "medicae", "invulnerable", "power_field", "weapons",
    "keywords", "threat_class", "personal_ruin", "free_determination", "painless",
}  # fmt: skip
_DASH = r"[-\u2013\u2014]"
_RANGE = re.compile(
    rf"""\bRange\b:?[ ]?([^/,]*?)(?=[ ]?(?:[/,]|$|\b(?!melee|thrown|s[ ]?x)[a-z]{{2}}))
    | (?<=/[ ])(\d+m?(?:[ ]?{_DASH}[ ]?\d+m?){{2}}|\d+[ ]?m\b)   # printed without the word""",
    re.IGNORECASE | re.VERBOSE,
)
_REACH = re.compile(rf"melee|[0-3] ?m?(?: ?[(\[]M[)\]])?|{_DASH}?", re.IGNORECASE)


class QkBestiary(Format):
    title = "a Wrath & Glory threat from the QK bestiary"

    def claims(self, document: dict[str, Any]) -> bool:
        return "tierThreat" in document or (
            "attributes" in document and isinstance(document.get("resilience"), dict)
        )

    def read(self, entry: Node, party: Sequence[authoring.Sheet]) -> Imported:
        return read_stat_block(entry, party, absent_shock_is_none=True)


def read_stat_block(
    block: Node, party: Sequence[authoring.Sheet], absent_shock_is_none: bool
) -> Imported:
    work = Workings(block.at("name").text(), {"kind": "threat"}, covers={*_COVERS})
    _read_numbers(block, work, absent_shock_is_none)
    work.add_keywords(each.text() for each in block.at("keywords").items())
    classes = block.at("tierThreat").entries()
    threats.choose_class(work, {whole(tier) or 0: classes[tier].text() for tier in classes}, party)
    skills = block.at("skills").text()
    if medicae := _pool(skills, "Medicae"):
        work.sheet["medicae"] = medicae
    others = []
    for ability in (*block.at("bonuses").items(), *block.at("abilities").items()):
        name = ability.at("name").label()
        if stats := ability.at("stats").text():
            line, melee = _with_melee_marked(stats)
            skill = "Weapon Skill" if melee else "Ballistic Skill"
            work.add_weapon(name, line, pool := _pool(skills, skill))
            if not pool:
                work.not_applied.append(f"A pool for {name}: no {skill} or Default was found")
        if (description := ability.at("description").text()) or not stats:
            others.append((name, description))
    determination = block.at("determination").text()
    if (dice := threats.determination_pool(determination)) is not None:
        work.sheet["determination"] = dice
    elif "toughness" in work.sheet:
        work.remarks.append("Determination: no pool was found, so it rolls Toughness")
    threats.read_abilities(work, determination, others)
    return work


def _read_numbers(block: Node, work: Workings, absent_shock_is_none: bool) -> None:
    resilience = block.at("resilience")
    if isinstance(resilience.value, dict):
        if re.search(r"(?:\d|AR) ?\*|\* ?\d", resilience.at("note").text()):
            work.sheet["invulnerable"] = True
        resilience = resilience.at("value")
    numbers = {field: block.at(f"attributes.{short}") for short, field in _ATTRIBUTES.items()}
    numbers |= {"resilience": resilience, "defence": block.at("defence")}
    numbers |= {"max_wounds": block.at("wounds"), "max_shock": block.at("shock")}
    for field, node in numbers.items():
        if not node.blank and node.value not in DASHES:
            work.sheet[field] = node.number()
    if "resilience" not in work.sheet and "toughness" in work.sheet:
        work.wanted.append("resilience")
        work.not_applied.append("Resilience: none was found, so it counts no armour")
    shock = numbers["max_shock"]
    if shock.value in DASHES or (shock.blank and absent_shock_is_none):
        work.sheet["max_shock"] = "none"


def _pool(skills: str, skill: str) -> int:
    """The skill's dice, or those of Default if it is not listed, or 0."""
    for name in (skill, "Default"):
        if found := re.search(rf"\b{name}:? ?(\d{{1,2}})\b", skills, re.IGNORECASE):
            return int(found[1])
    return 0


def _with_melee_marked(printed: str) -> tuple[str, bool]:
    """The line, with `Range melee` if it has no Blast and reaches at most 3; and whether so."""
    stats, stop, prose = " ".join(printed[: limits.TEXT - 50].split()).partition(". ")
    stats = stats.rstrip(" /.")
    reach = _RANGE.search(stats)
    if re.search(r"\bBlast\b", stats, re.IGNORECASE) or (
        reach and not _REACH.fullmatch(reach[1] or reach[2] or "")
    ):
        return stats + stop + prose, False
    stats = _RANGE.sub("Range melee", stats, count=1) if reach else f"{stats} / Range melee"
    return stats + stop + prose, True
