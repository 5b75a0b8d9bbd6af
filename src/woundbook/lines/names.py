"""Names as people type them in a hurry."""

from collections.abc import Sequence

from woundbook.core.errors import InvalidInput
from woundbook.core.table import Table
from woundbook.core.words import complete, fold_name, quote


def full_name(table: Table, typed: str) -> str:
    """The one name that starts so or, failing that, has a word that does. `ork2` finds `Ork 2`."""
    start = fold_name(typed)
    if start in table.index:
        return table.characters[table.index[start]].name
    for fits in (
        lambda name: name.replace(" ", "") == start,
        lambda name: name.startswith(start),
        lambda name: f" {start}" in name and not start.isdigit(),
    ):
        found = [table.characters[who].name for name, who in table.index.items() if fits(name)]
        if len(found) == 1 and start:
            return found[0]
    return complete("character", typed, table.names())


def full_names(table: Table, typed: str) -> list[str]:
    """One name, or several with commas between."""
    parts = [typed] if fold_name(typed) in table.index else filter(str.strip, typed.split(","))
    return [full_name(table, part) for part in parts]


def leading_name(table: Table, words: Sequence[str]) -> tuple[str, list[str]]:
    """The name that the words start with, which may be several of them, and the rest."""
    first, *rest = words
    for length in range(min(len(words), 6), 1, -1):
        name = " ".join(words[:length])
        if fold_name(name) not in table.index:
            continue
        if fold_name(first) not in table.index:
            return name, list(words[length:])
        if length < len(words):
            problem = f"{quote(name)} could be a name, or {quote(first)} and a value"
            raise InvalidInput(f"{problem}; put the name in quotes, or give the value by its flag")
    return first, rest
