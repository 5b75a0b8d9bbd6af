"""Keeping abilities with their texts, and with the effects that can be read from those."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from woundbook.authoring import limits
from woundbook.authoring.importing import printable
from woundbook.rulesets.wrath_and_glory.abilities.published import read_power, read_published

_NO_TEXT = "The file gives no text for it."


class PrintedAbility(NamedTuple):
    """A talent or an ability, as its source words it."""

    name: str
    text: str
    kind: str = ""
    """What it is listed as, in lower case: `action`, `ruin`, `determination`, `options`."""
    in_totals: bool = True
    """Whether the sheet's totals already count what it always adds to them."""
    counted: Literal["", "partly", "wholly"] = ""
    """How much of it was read into the sheet's own fields."""


class PrintedPower(NamedTuple):
    """A psychic power, as its source words it."""

    name: str
    text: str
    dn: str = ""
    duration: str = ""
    potency: str = ""
    line: str = ""
    """Its attack, where the source gives that as numbers."""


def entry(text: str, effect: str = "", whole: bool = True, counted: bool = False) -> dict[str, Any]:
    """An ability as a sheet holds it. `whole` is said of the effect, or else of what is counted."""
    fields: dict[str, Any] = {"text": printable(text, limits.LONG_TEXT) or _NO_TEXT}
    if effect or counted:
        fields |= {"effect": effect} if effect else {"counted": True}
        fields |= {} if whole else {"partial": True}
    return fields


def entries(
    ability: PrintedAbility,
    holder: str = "",
    weapons: Iterable[str] = (),
    keywords: Iterable[str] = (),
) -> list[tuple[str, dict[str, Any]]]:
    """Each name and entry: nearly always one. What is only on offer has no effect."""
    name, text = ability.name or ability.kind.capitalize(), ability.text[: limits.LONG_TEXT]
    without_effect = entry(text, "", ability.counted == "wholly", bool(ability.counted))
    if ability.kind in ("options", "determination") or not text:
        return [(name, without_effect)]
    readings = read_published(
        name, text, ability.kind, holder=holder, weapons=tuple(weapons), keywords=tuple(keywords),
        totals_printed=ability.in_totals,
    )  # fmt: skip
    if len(readings) == 1 and not (readings[0].effect or readings[0].counted):
        return [(name, without_effect)]
    return [(e.name, entry(e.text, e.effect, e.whole, e.counted)) for e in readings]


def power_as_fields(
    power: PrintedPower, pool: int = 0, willpower: int = 0
) -> tuple[str, dict[str, Any]]:
    """Its line as a weapon, which is empty unless it is an attack, and its entry as an ability."""
    text, _, within = power.text[: limits.LONG_TEXT].partition("Potency:")
    potency = re.sub(r"^[-\u2013\u2014]$", "", power.potency or within.strip())
    read = read_power(text, power.dn, power.duration, potency, pool, willpower)
    told = [power.dn and f"DN: {power.dn}.", text, potency and f"Potency: {potency}"]
    line = read.line or power.line
    return line, entry(" ".join(filter(None, told)), read.effect, read.whole, bool(line))
