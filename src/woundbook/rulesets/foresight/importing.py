"""Characters saved by the ForeSight character builder."""

from typing import Any

from woundbook.authoring.importing import Format, Imported, Node
from woundbook.rulesets.foresight.importing_lists import LISTS

__all__ = ["FORMATS", "LISTS"]

_ATTRIBUTES = {"EN": "endurance", "WP": "willpower"}


class Builder(Format):
    title = "a ForeSight character from its builder"

    def claims(self, document: dict[str, Any]) -> bool:
        return (
            "buyBonus" in document
            or "bfs" in document
            or (isinstance(document.get("base"), dict) and "WP" in document["base"])
        )

    def read(self, entry: Node) -> Imported:
        return _character(entry)


FORMATS = (Builder(),)


def _character(saved: Node) -> Imported:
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
    character = Imported(name or "Unnamed", sheet, status, remarks, covers={*_ATTRIBUTES.values()})
    if saved.at("gear").value:
        character.not_applied.append("Protection: the gear is free text, and is not read")
        character.not_applied.append("Weapons: they are free text too; add them with `edit`")
        character.wanted.append("protection")
    return character


def _status(saved: Node) -> dict[str, Any]:
    tracks = {track: depth.number() for track, depth in saved.at("exh").entries().items()}
    shaken, stunned = saved.at("shaken").flag(), saved.at("stunned").flag()
    status = {
        "level": saved.at("wound").number(),
        "pain": "stunned" if stunned else "shaken" if shaken else None,
        "exhaustion": {track: depth for track, depth in tracks.items() if depth},
    }
    return {field: value for field, value in status.items() if value}
