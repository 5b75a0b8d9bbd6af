"""The QK bestiary's `threats.json`."""

from collections.abc import Iterator
from typing import Any

from woundbook.authoring.importing import (
    Format,
    Imported,
    Node,
    check_count,
    printable,
    whole_number,
)
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.abilities import split_abilities
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import (
    DASHES,
    LONGEST_BLOCK,
    StatBlock,
)
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.namesakes import (
    fill_in_from_namesakes,
)
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.numbers import LABELS
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.sheet import read_stat_block

_TOTALS = ("resilience", "defence", "wounds", "shock")
_LISTS = {
    "bonuses": "", "abilities": "", "mobAbilities": "mob", "mobBonuses": "mob", "mobActions": "mob",
    "threatOptions": "options", "mobOptions": "options", "biomorphs": "options",
}  # fmt: skip
"""The keys that hold abilities, each with their kind if they state none."""
_KNOWN = {
    *_TOTALS, *_LISTS, "id", "name", "source", "page", "tierThreat", "keywords",
    "attributes", "skills", "determination", "speedNote", "movement", "speed", "size",
    "conviction", "resolve",
}  # fmt: skip


class QkBestiary(Format):
    title = "a Wrath & Glory threat from the QK bestiary"

    def claims(self, document: dict[str, Any]) -> bool:
        return "tierThreat" in document or (
            "attributes" in document and isinstance(document.get("resilience"), dict)
        )

    def entries(self, nodes: list[Node]) -> tuple[list[Node], list[str]]:
        fill_in_from_namesakes((node.value for node in nodes), _LISTS)
        return nodes, []

    def read(self, entry: Node) -> Imported:
        block = StatBlock(
            entry.at("name").text(),
            entry.at("source").text(),
            classes={
                whole_number(tier) or 0: each.text()
                for tier, each in entry.at("tierThreat").entries().items()
            },
            keywords=[each.text() for each in entry.at("keywords").items()],
            skills=entry.at("skills").text(),
            abilities=list(_abilities(entry)),
            unread=[
                printable(f"{key}: {each.value}")
                for key, each in entry.entries().items()
                if key not in _KNOWN and each.value
            ],
        )
        _read_numbers(entry, block)
        return read_stat_block(block)


def _read_numbers(entry: Node, block: StatBlock) -> None:
    nodes = {name: entry.at(name) for name in (*_TOTALS, "speed", "resolve")}
    block.numbers["size"] = entry.at("size").label("")
    for short, node in entry.at("attributes").entries().items():
        nodes[LABELS.get(short.lower(), short)] = node
    if isinstance((resilience := nodes["resilience"]).value, dict):
        nodes["resilience"] = resilience.at("value")
        block.armour_note = resilience.at("note").text()
    block.numbers["shock"] = "-"  # The bestiary leaves it out where there is none.
    for name, node in nodes.items():
        if not node.blank:
            is_as_printed = node.value in DASHES or name in ("speed", "resolve")
            block.numbers[name] = printable(node.value) if is_as_printed else str(node.number())


def _abilities(entry: Node) -> Iterator[PrintedAbility]:
    if determination := entry.at("determination").text():
        yield PrintedAbility("", determination, "determination")
    for key, kind in _LISTS.items():
        if isinstance((listed := entry.at(key)).value, str):
            check_count(len(listed.text()), f"letters in {key}", LONGEST_BLOCK)
            for part in split_abilities(listed.text(), kind):
                yield part._replace(name=part.name or kind.capitalize() or "Bonuses")
            continue
        for each in listed.items():
            texts = filter(None, (each.at("stats").text(), each.at("description").text()))
            for text in [*texts] or [""]:
                yield PrintedAbility(
                    printable(each.at("name").text()), text, each.at("type").text().lower() or kind
                )
