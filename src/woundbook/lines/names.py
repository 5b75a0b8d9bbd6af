"""Names as people type them in a hurry."""

import re
from collections.abc import Sequence

from woundbook.core.errors import InvalidInput
from woundbook.core.table import Table
from woundbook.core.words import fold_name, quote, the_only

_MOST_WORDS = 6


def _fitting(table: Table, typed: str) -> list[str]:
    start = fold_name(typed)
    # `ork 1` is not a start of `Ork 12`, even once Ork 1 has gone.
    text = re.escape(start) + (r"(?!\d)" if start[-1:].isdigit() else "")
    loose = " ?".join(map(re.escape, start))
    for pattern in (rf"{text}\Z", rf"{loose}\Z", text, rf".* (?=\D){text}") if start else ():
        if found := [who for name, who in table.index.items() if re.match(pattern, name)]:
            return [table.characters[who].name for who in found]
    return []


def full_name(table: Table, typed: str) -> str:
    """The one name that starts so or, failing that, has a word that does. `ork2` finds `Ork 2`."""
    return the_only("character", typed, _fitting(table, typed), table.names())


def full_names(table: Table, typed: str) -> list[str]:
    """One name, or several with commas between."""
    parts = [part for part in typed.split(",") if part.strip()]
    whole = not parts or fold_name(typed) in table.index
    return [full_name(table, part) for part in ([typed] if whole else parts)]


def all_names(table: Table, words: Sequence[str]) -> list[str]:
    """For words that are all names."""
    names = []
    while words:
        name, words = _longest(table, words) or (words[0], words[1:])
        names += full_names(table, name)
    return names


def leading_name(table: Table, words: Sequence[str], flags: bool = False) -> tuple[str, list[str]]:
    """The name that the words start with, which may be several of them, and the values after it.

    `flags` says that values were also given by flags. Raises InvalidInput if it reads two ways.
    """
    first, *rest = words
    if longest := _longest(table, words):
        name, left = longest
        if fold_name(first) not in table.index:
            return name, left
        if left or flags:
            problem = f"{quote(name)} could be a name, or {quote(first)} and a value"
            raise InvalidInput(f"{problem}; put the name in quotes, or give the value by its flag")
    elif len(rest) > 1 and rest[0].isdigit() and fold_name(first) not in table.index:
        # The number may be that of a copy who has left.
        found = _fitting(table, first.rpartition(",")[2])
        if len(found) == 1 and found[0][-1].isdigit() and not first[-1].isdigit():
            problem = f"there is no {quote(f'{first} {rest[0]}')}"
            raise InvalidInput(f"{problem}; for {found[0]}, type {found[0].replace(' ', '')}")
    return first, rest


def _longest(table: Table, words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The longest name of several words that these start with, and the rest."""
    for length in range(min(len(words), _MOST_WORDS), 1, -1):
        if fold_name(name := " ".join(words[:length])) in table.index:
            return name, list(words[length:])
    return None
