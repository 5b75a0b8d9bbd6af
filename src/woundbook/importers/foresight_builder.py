"""Characters saved by the ForeSight character builder."""

from typing import Any

from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft, checked, require_game
from woundbook.importers.node import Node

_ATTRIBUTES = {"EN": "endurance", "WP": "willpower"}


def claims(document: dict[str, Any]) -> bool:
    return (
        "buyBonus" in document
        or "bfs" in document
        or (isinstance(document.get("base"), dict) and "WP" in document["base"])
    )


def read(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft]:
    require_game(ruleset, "foresight", "a ForeSight character from its builder")
    drafts = []
    for node in nodes:
        with node.placed():
            drafts.append(_character(ruleset, node))
    return drafts


def _character(ruleset: AnyRuleset, saved: Node) -> Draft:
    sheet, remarks = {}, []
    for short, field in _ATTRIBUTES.items():
        if not (base := saved.at(f"base.{short}")).blank:
            bought = saved.at(f"buyBonus.{short}").number()
            conferred = sum(each.at(f"attrs.{short}").number() for each in saved.at("bfs").items())
            sheet[field] = base.number() + bought + conferred
            remarks.append(
                f"{short} {sheet[field]} = base {base.number()}, "
                f"bought {bought:+}, background {conferred:+}"
            )
    if "willpower" in sheet and "endurance" not in sheet:
        remarks.append("Endurance: later builders have no EN and roll WP, so give the same as WP")
    status = _status(saved)
    if level := status.get("level"):
        remarks.append(f"The worst level is not stored, so the present one, {level}, is taken")
    if not (name := saved.at("name").text()):
        remarks.append("The file gives no name")
    has_gear = bool(saved.at("gear").value)
    draft = Draft(
        name or "Unnamed",
        saved.place,
        sheet,
        status,
        remarks=tuple(remarks),
        not_applied=("Protection: the gear is free text, and is not read",) if has_gear else (),
        wanted=("protection",) if has_gear else (),
        covers=frozenset(_ATTRIBUTES.values()),
    )
    return checked(ruleset, draft)


def _status(saved: Node) -> dict[str, Any]:
    tracks = {track: depth.number() for track, depth in saved.at("exh").entries().items()}
    shaken, stunned = saved.at("shaken").flag(), saved.at("stunned").flag()
    status = {
        "level": saved.at("wound").number(),
        "pain": "stunned" if stunned else "shaken" if shaken else None,
        "exhaustion": {track: depth for track, depth in tracks.items() if depth},
    }
    return {field: value for field, value in status.items() if value}
