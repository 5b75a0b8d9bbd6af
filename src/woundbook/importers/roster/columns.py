"""What a roster's headers mean."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.importing.limits import MOST_COLUMNS, check_count
from woundbook.core.importing.node import printable_name
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold_name
from woundbook.importers.game_formats import other_games

MARKS = ("npc", "hidden", "side")
_NAMES = ("name", "names", "character", "charactername", "charname")

Part = Literal["name", "mark", "sheet", "status", "either", "unknown"]
"""Where a column's cells go. `either` could be a maximum or the damage taken."""


class Meaning(NamedTuple):
    part: Part
    field: str = ""
    entry: str = ""
    """For a column that holds one entry of a mapping, such as `skill: craft`."""


class Column(NamedTuple):
    title: str
    """How a message names it."""
    part: Part
    field: str
    entry: str


class Header(NamedTuple):
    columns: tuple[Column, ...]
    covers: frozenset[str]


def read_header(ruleset: AnyRuleset, headers: Sequence[str], lettered: bool) -> Header:
    """Raises InvalidInput for two columns that say the same, or another game's roster."""
    check_count(len(headers), "columns", MOST_COLUMNS)
    meanings = [meaning_of(ruleset, header) for header in headers]
    if any(each.part == "unknown" for each in meanings):
        _refuse_other_games(ruleset, headers)
    maxima = {each.field for each in meanings if each.part == "sheet"}
    columns, seen = [], dict[tuple[str, str, str], str]()
    for number, (header, meaning) in enumerate(zip(headers, meanings, strict=True)):
        part, field, entry = meaning
        title = _title(header, letters(number) if lettered else "")
        if part == "either" and f"max_{field}" in maxima:
            part = "status" if field in _settable(ruleset) else "unknown"
        if part == "unknown":
            field = _nearest(ruleset, header)
        elif (key := (part, field, fold_name(entry))) in seen:
            raise InvalidInput(f"{seen[key]} and {title} both give {field}; keep only one")
        else:
            seen[key] = title
        columns.append(Column(title, part, field, entry))
    covers = {
        f"{field}:{entry}" if entry else field for part, field, entry in seen if part == "sheet"
    }
    return Header(tuple(columns), frozenset(covers))


def meaning_of(ruleset: AnyRuleset, header: str) -> Meaning:
    known = _vocabulary(ruleset)
    if parts := re.fullmatch(r"([^:.]+)[:.]\s*(\S.*)", header.strip(), re.DOTALL):
        prefix = squashed(parts[1])
        whole = known.get(prefix) or known.get(f"{prefix}s")
        if whole and whole.part == "sheet" and whole.field in _mappings(ruleset):
            # Capitals are the entry's own only if the rest of the header has none.
            return whole._replace(entry=parts[2] if parts[1].islower() else parts[2].lower())
    if meaning := known.get(squashed(header)):
        return meaning
    # Such as `Toughness (T)`.
    both = {known.get(squashed(part)) for part in header.split("(")}
    return (both.pop() if len(both) == 1 else None) or Meaning("unknown")


def letters(number: int) -> str:
    """A column's letters in a spreadsheet, from 0 for A."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def _title(header: str, letter: str) -> str:
    if letter and printable_name(header):
        return f"column {letter} ({printable_name(header)})"
    return f"column {letter or printable_name(header)}"


@lru_cache(maxsize=1024)
def squashed(header: str) -> str:
    """Only its letters and digits, in lower case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", header[:200]).casefold()))


@lru_cache(maxsize=16)
def _vocabulary(ruleset: AnyRuleset) -> dict[str, Meaning]:
    fields = ruleset.sheet.model_fields
    known = {}
    for field in fields:
        if (pool := field.removeprefix("max_")) != field:
            known[pool] = Meaning("either", pool)
            for spelling in (f"{pool} max", f"maximum {pool}", f"{pool} maximum"):
                known[spelling] = Meaning("sheet", field)
            if pool in _settable(ruleset):
                known[f"{pool} taken"] = Meaning("status", pool)
    known |= dict.fromkeys(_NAMES, Meaning("name", "name"))
    known |= {mark: Meaning("mark", mark) for mark in (*MARKS, "gear", "source")}
    known |= {alias: Meaning("sheet", field) for alias, field in ruleset.sheet.headers.items()}
    known |= {field: Meaning("sheet", field) for field in fields}
    return {squashed(spelling): meaning for spelling, meaning in known.items()}


def _mappings(ruleset: AnyRuleset) -> list[str]:
    return [field.name for field in fields_of(ruleset.sheet) if field.kind == "mapping"]


def _settable(ruleset: AnyRuleset) -> list[str]:
    action = ruleset.action_types.get("set")
    return list(action.model_fields) if action else []


def _nearest(ruleset: AnyRuleset, header: str) -> str:
    known = _vocabulary(ruleset)
    near = get_close_matches(squashed(header), known, n=1, cutoff=0.8)
    return known[near[0]].field if near else ""


def _refuse_other_games(ruleset: AnyRuleset, headers: Sequence[str]) -> None:
    """Games share some headers, so another must explain all that this one does, and more."""

    def explained(game: AnyRuleset) -> set[str]:
        return {each for each in headers if meaning_of(game, each).part == "sheet"}

    ours = explained(ruleset)
    best = max(other_games(ruleset), key=lambda game: len(explained(game)), default=None)
    if best and explained(best) > ours:
        raise InvalidInput(f"is a roster for {best.title}, but this table plays {ruleset.title}")
