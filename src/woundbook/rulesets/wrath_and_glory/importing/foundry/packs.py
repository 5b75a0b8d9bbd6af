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
        wanted, others = list[Node](), list[Node]()
        for node in _current(nodes):
            is_other = isinstance(node.value, dict) and node.value.get("type") not in _TYPES
            (others if is_other else wanted).append(node)
        names = [printable_name(each.value.get("name", "unnamed")) for each in others]
        kinds = [printable_name(each.value.get("type", "document")) for each in others]
        if others and not wanted:
            with others[0].placed():
                _check_system(others[0])
            raise InvalidInput(
                f"{names[0]} is a Foundry {kinds[0]}, which cannot be imported; "
                "export a Wrath & Glory agent, threat, weapon, armour, talent or power"
            )
        listed = (f"{name} ({kind})" for name, kind in zip(names, kinds, strict=True))
        return wanted, line_listing("Not agents, threats or gear for the lists", listed)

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
