"""Giving a QK ability whose text is blank, or only points elsewhere, that of another so named."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from woundbook.authoring import fold_name, limits
from woundbook.rulesets.wrath_and_glory.abilities.published import (
    abilities_in,
    fill_in_texts,
    is_pointer,
)


def fill_in_from_namesakes(threats: Iterable[Any], keys: Collection[str]) -> None:
    """Change the lists under these keys in place. What is malformed is left as it is."""
    described: list[tuple[str, dict[str, str]]] = []
    for threat in (each for each in threats if isinstance(each, dict)):
        for key in (each for each in keys if isinstance(threat.get(each), list)):
            threat[key] = [part for each in threat[key] for part in _separated(each)]
            described += [(str(threat.get("name")), e) for e in threat[key] if _is_described(e)]
    texts = fill_in_texts((each["name"], each["description"]) for _, each in described)
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for holder, each in described:
        holders[each["description"]] |= _words(holder)
    for holder, each in described:
        if is_pointer(pointer := each["description"]) and (
            text := texts.get(fold_name(each["name"]))
        ):
            # A text that names its own holder is about them, and so only suits their kin.
            named = holders[text] & _words(" ".join(re.findall(r"\b[A-Z]\w+", text)))
            named -= _words(each["name"])
            if not named or named & _words(f"{holder} {pointer}"):
                each["description"] = text


def _separated(ability: Any) -> Iterator[Any]:
    """One text may have run on into other abilities."""
    if isinstance(ability, dict) and not ability.get("description"):
        ability = ability | {"description": ""}
    if not _is_described(ability):
        yield ability
        return
    for name, text in abilities_in(ability["name"], ability["description"][: limits.LONG_TEXT]):
        yield ability | {"name": name, "description": text}


def _is_described(ability: Any) -> bool:
    return (
        isinstance(ability, dict)
        and all(isinstance(ability.get(key), str) for key in ("name", "description"))
        and not ability.get("stats")
    )


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w{3,}", text.lower())} - {"the"}
