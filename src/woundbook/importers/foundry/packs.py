"""Finding the actors in an export or a pack, and naming what else is there."""

from typing import Any

from woundbook.core.errors import InvalidInput, within
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft
from woundbook.importers.foundry.actor import read_actor
from woundbook.importers.foundry.stats import root_of
from woundbook.importers.node import Node, named
from woundbook.importers.totals import require_wrath_and_glory

_SYSTEM = "wrath-and-glory"


def claims(document: dict[str, Any]) -> bool:
    has_root = any(isinstance(document.get(key), dict) for key in ("system", "data"))
    return ("type" in document and has_root) or {"name", "flags"} <= document.keys()


def read(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft]:
    drafts, others = [], []
    for node in _current(nodes):
        with node.placed():
            _check_system(node)
            name, kind = node.at("name").label(), node.at("type").label("document")
            if kind in ("agent", "threat"):
                require_wrath_and_glory(ruleset, "actor from Foundry")
                with within(name):
                    drafts.append(read_actor(ruleset, node))
            else:
                others.append((name, kind))
    if others and not drafts:
        name, kind = others[0]
        raise InvalidInput(
            f"{name} is a Foundry {kind}, not an actor that can be imported; "
            "export a Wrath & Glory agent or threat"
        )
    skipped = named("Not agents or threats", (f"{name} ({kind})" for name, kind in others))
    return [draft._replace(not_applied=(*draft.not_applied, *skipped)) for draft in drafts]


def _current(nodes: list[Node]) -> list[Node]:
    """A pack is a log: a later line with the same id replaces or deletes an earlier one."""
    latest: dict[str | int, Node] = {}
    for number, node in enumerate(nodes):
        with node.placed():
            key = (node.place.startswith("line") and node.at("_id").text()) or number
            if node.at("$$deleted").flag():
                latest.pop(key, None)
            elif "$$indexCreated" not in node.mapping():
                latest[key] = node
    return list(latest.values())


def _check_system(node: Node) -> None:
    system = node.at("_stats.systemId").label("") or node.at("flags.exportSource.system").label("")
    is_actor = "items" in node.mapping() and "type" in node.mapping()
    if (system and system != _SYSTEM) or (
        not system and is_actor and root_of(node).at("combat").blank
    ):
        which = f" ({system})" if system else ""
        raise InvalidInput(f"is from Foundry, but for a game{which} other than Wrath & Glory")
