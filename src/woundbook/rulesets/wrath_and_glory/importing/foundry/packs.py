"""Finding the actors and items in an export or a pack, and naming what else is there."""

from typing import Any

from woundbook.authoring import InvalidInput
from woundbook.authoring.importing import (
    Format,
    Imported,
    ImportedItem,
    Node,
    line_listing,
    printable_name,
)
from woundbook.rulesets.wrath_and_glory.importing.foundry.actor import read_actor
from woundbook.rulesets.wrath_and_glory.importing.foundry.items import LIST_OF_TYPE, read_item
from woundbook.rulesets.wrath_and_glory.importing.foundry.stats import SYSTEM, root_of

_TYPES = ("agent", "threat", *LIST_OF_TYPE)


class Foundry(Format):
    title = "a Wrath & Glory actor or item from Foundry"

    def claims(self, document: dict[str, Any]) -> bool:
        has_root = any(isinstance(document.get(key), dict) for key in ("system", "data"))
        return ("type" in document and has_root) or {"name", "flags"} <= document.keys()

    def entries(self, nodes: list[Node]) -> tuple[list[Node], list[str]]:
        wanted, others = [], []
        for node in _current(nodes):
            document = node.value
            if not isinstance(document, dict) or document.get("type") in _TYPES:
                wanted.append(node)
            else:
                others.append(node)
        kinds = [
            (
                printable_name(each.value.get("name", "unnamed")),
                printable_name(each.value.get("type", "document")),
            )
            for each in others
        ]
        if others and not wanted:
            with others[0].placed():
                _check_system(others[0])
            name, kind = kinds[0]
            raise InvalidInput(
                f"{name} is a Foundry {kind}, which cannot be imported; "
                "export a Wrath & Glory agent, threat, weapon, armour, talent or power"
            )
        return wanted, line_listing(
            "Not agents, threats or gear for the lists",
            (f"{name} ({kind})" for name, kind in kinds),
        )

    def list_of(self, entry: Node) -> str:
        is_document = isinstance(entry.value, dict)
        return LIST_OF_TYPE.get(entry.value["type"], "") if is_document else ""

    def read(self, entry: Node) -> Imported | ImportedItem:
        _check_system(entry)
        return read_item(entry) if self.list_of(entry) else read_actor(entry)


def _current(nodes: list[Node]) -> list[Node]:
    """A pack is a log: a later line with the same id replaces or deletes an earlier one."""
    latest: dict[str | int, Node] = {}
    for number, node in enumerate(nodes):
        document = node.value if isinstance(node.value, dict) else {}
        id = document.get("_id") if node.place.startswith("line") else None
        key = str(id) if id else number
        if document.get("$$deleted"):
            latest.pop(key, None)
        elif "$$indexCreated" not in document:
            latest[key] = node
    return list(latest.values())


def _check_system(node: Node) -> None:
    system = node.at("_stats.systemId").label("") or node.at("flags.exportSource.system").label("")
    is_actor = "items" in node.mapping() and "type" in node.mapping()
    if (system and system != SYSTEM) or (
        not system and is_actor and root_of(node).at("combat").blank
    ):
        which = f" ({system})" if system else ""
        raise InvalidInput(f"is from Foundry, but for a game{which} other than Wrath & Glory")
