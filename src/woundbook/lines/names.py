"""Names as people type them in a hurry: shortened, unquoted, and with commas between."""

from collections.abc import Iterator, Sequence
from itertools import islice

from woundbook.core.errors import InvalidInput
from woundbook.core.fight import copies_named
from woundbook.core.table import Table
from woundbook.core.words import fold_name, matching, only_match, quote

_MOST_WORDS = 12


def _matches(table: Table, typed: str) -> list[str]:
    if who := table.index.get(fold_name(typed)):
        return [table.characters[who].name]
    return matching(typed, table.names())


def full_name(table: Table, typed: str) -> str:
    """The one name that `typed` matches best. Raises InvalidInput if there is none, or a tie."""
    return only_match("character", typed, _matches(table, typed), table.names())


def full_names(table: Table, typed: str) -> list[str]:
    """One name, or several with commas between."""
    names, parts = [], [part for part in typed.split(",") if part.strip()]
    if not parts or fold_name(typed) in table.index:
        return [full_name(table, typed)]
    while parts:
        # A name may itself hold a comma.
        lengths = range(min(len(parts), _MOST_WORDS), 1, -1)
        length = next((n for n in lengths if fold_name(",".join(parts[:n])) in table.index), 1)
        names.append(full_name(table, ",".join(parts[:length]).strip()))
        parts = parts[length:]
    return names


def all_names(table: Table, words: Sequence[str], with_copies: bool = False) -> list[str]:
    """The full names, from words that are all names, with or without commas.

    With `with_copies`, `thug` stands for Thug 1, Thug 2 and so on.
    """
    names = []
    while words:
        typed, words = _before_commas(table, words)
        if words:
            last, words = _longest(table, words, values=False) or (words[0], words[1:])
            typed.append(last)
        for name in typed:
            copies = _copies(table, name) if with_copies else []
            names += copies or [full_name(table, name)]
    return list(dict.fromkeys(names)) if with_copies else names


def _copies(table: Table, typed: str) -> list[str]:
    """Everyone of the name that `typed` stands for, if all that it matches are its copies."""
    if not (matches := _matches(table, typed)):
        return []
    stem = matches[0] if len(matches) == 1 else matches[0].rstrip("0123456789 ")
    copies = [table.characters[who].name for who in copies_named(table, stem)]
    return copies if set(matches) <= set(copies) else []


def leading_names(
    table: Table, words: Sequence[str], flags: bool = False
) -> tuple[list[str], list[str]]:
    """As `leading_name`, for a list of names with commas between."""
    names, left = _before_commas(table, words)
    if left:
        last, left = leading_name(table, left, flags)
        names.append(last)
    return [full_name(table, name) for name in names], left


def leading_name(table: Table, words: Sequence[str], flags: bool = False) -> tuple[str, list[str]]:
    """The name that the words start with, which may be several of them, and the values after it.

    `flags` says that values were also given by flags. Raises InvalidInput if it reads two ways.
    """
    first, *rest = words
    if longest := _longest(table, words):
        name, left = longest
        if fold_name(first) not in table.index:
            return name, left
        # `ork 2 9` may start with Ork and a number, but `ork nob 9` can only be Ork Nob.
        if not name[-1].isdigit() and (left[0][:1].isdigit() if left else flags):
            return name, left
        if left or flags:
            problem = f"{quote(name)} could be a name, or {quote(first)} and a value"
            raise InvalidInput(f"{problem}; put the name in quotes, or give the value by its flag")
    elif len(rest) > 1 and rest[0].isdigit() and fold_name(first) not in table.index:
        # The number may be that of a copy who has left.
        found = _matches(table, first)
        if found and all(name[-1].isdigit() for name in found) and not first[-1].isdigit():
            hint = f"for {found[0]}, type {found[0].replace(' ', '')}"
            raise InvalidInput(f"there is no {quote(f'{first} {rest[0]}')}; {hint}")
    return first, rest


def _before_commas(table: Table, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names at the start that are each followed by a comma, as typed, and the other words."""
    names, left = [], list(words)
    while cuts := list(islice(_cuts_at_commas(left), _MOST_WORDS)):
        exact = [cut for cut in cuts if fold_name(cut[0]) in table.index]
        name, after = exact[-1] if exact else cuts[0]
        if "," in _exact_name(table, left)[len(name) :]:
            break  # the comma is part of the last name
        if " " in name and not _matches(table, name) and not _is_unknown_name(table, name, after):
            break  # the comma is among the values
        names += [name] if name else []
        left = after
    return names, left


def _runs(words: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each way to take a name from the start of these words, the longest first, and the rest."""
    lengths = range(min(len(words), _MOST_WORDS), 0, -1)
    return [(" ".join(words[:length]), list(words[length:])) for length in lengths]


def _exact_name(table: Table, words: Sequence[str]) -> str:
    return next((name for name, _ in _runs(words) if fold_name(name) in table.index), "")


def _cuts_at_commas(words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    for index, word in enumerate(words[:_MOST_WORDS]):
        for place in (place for place, letter in enumerate(word) if letter == ","):
            before, after = word[:place], word[place + 1 :].strip()
            rest = [after, *words[index + 1 :]] if after else list(words[index + 1 :])
            yield " ".join([*words[:index], before]).strip(), rest


def _is_unknown_name(table: Table, typed: str, after: Sequence[str]) -> bool:
    """Whether two unmatched words are meant as a name, like `ork 5` in `ork 5,ork 2`."""
    following = after[0].partition(",")[0] if after else ""
    return typed.count(" ") == 1 and bool(_matches(table, following))


def _longest(
    table: Table, words: Sequence[str], values: bool = True
) -> tuple[str, list[str]] | None:
    """The longest name of several words that these start with, and the rest.

    `values` says that the rest may be values, which are not to be mistaken for part of a name.
    """
    runs = _runs(words)[:-1]
    for name, left in runs:
        if fold_name(name) in table.index:
            return name, left
    if fold_name(words[0]) in table.index or not (firsts := _matches(table, words[0])):
        return None
    for name, left in runs:
        typed = fold_name(name)
        is_whole = any(f" {typed} " in f" {fold_name(each)} " for each in firsts)
        could_be_damage = values and typed[-1:].isdigit() and not left
        if matching(name, firsts) and (len(firsts) > 1 or (is_whole and not could_be_damage)):
            return name, left
    return None
