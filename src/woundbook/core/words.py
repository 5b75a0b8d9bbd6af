"""Matching what people type, and small helpers for English."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from woundbook.core.errors import InvalidInput


@lru_cache(maxsize=1024)
def fold(word: str) -> str:
    """The spelling in which actions, fields and listed values are compared."""
    return "_".join(word.casefold().replace("-", " ").split())


@lru_cache(maxsize=1024)
def fold_name(name: str) -> str:
    """The spelling in which the names that users choose are compared."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def without_number(name: str) -> str:
    """The name that numbered copies share: `Thug` for Thug 2, and for Thug."""
    return re.sub(r" \d+$", "", name)


def quote(value: object) -> str:
    """Someone's input, short and safe to print."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a word that is not among `known`, offering the nearest."""
    spellings = {fold(each): each for each in known}
    message = f"unknown {kind} {quote(word)}"
    if nearest := get_close_matches(fold(str(word)[:100]), spellings, n=1, cutoff=0.5):
        return f"{message}; did you mean {spellings[nearest[0]]}?"
    if 0 < len(spellings) <= 25:
        return f"{message}; expected {listing(spellings.values(), 'or')}"
    return message


def matching(typed: str, known: Iterable[str]) -> list[str]:
    """Those of `known` that someone who types this may mean, of the closest kind of match only.

    Closest is the whole name, then that without its spaces, its first words, any of its words, its
    start, and last the start of any word. So `nob` is Ork Nob before it is Nobz.
    """
    start, names = fold_name(typed), [(fold_name(name), name) for name in known]
    if exact := [name for folded, name in names if folded == start]:
        return exact
    if not start or all(len(start) >= len(folded) for folded, _ in names):
        return []
    # `ork 1` is not a start of `Ork 12`, even once Ork 1 has gone.
    text = re.escape(start) + (r"(?!\d)" if start[-1].isdigit() else "")
    unspaced = " ?".join(map(re.escape, start))
    later, whole = r".*[ (\"-](?=\D)", r"(?!\w)"
    patterns = (
        rf"{unspaced}\Z", text + whole, later + text + whole, text, later + text,
        rf"{later}{unspaced}\Z",
    )  # fmt: skip
    for pattern in map(re.compile, patterns):
        if found := [name for folded, name in names if pattern.match(folded)]:
            return found
    return []


def complete(kind: str, start: str, known: Iterable[str]) -> str:
    """The one of `known` that `start` matches best. Raises InvalidInput for none, or a tie."""
    names = list(known)
    return only_match(kind, start, matching(start, names), names)


def only_match(kind: str, start: str, matches: Sequence[str], known: Iterable[str]) -> str:
    """Raises InvalidInput unless `start` has matched exactly one of `known`."""
    if len(matches) > 1:
        shown = matches if len(matches) <= 8 else [*matches[:7], "others"]
        raise InvalidInput(f"{quote(start)} could be {listing(shown, 'or')}")
    if not matches:
        raise InvalidInput(unknown(kind, start, known))
    return matches[0]


def listing(words: Iterable[object], joint: str = "and") -> str:
    """Such as `a, b and c`."""
    *most, last = list(map(str, words)) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def short_listing(words: Sequence[str], most: int, shown: int) -> str:
    """A `listing`. Of more than `most`, only the first `shown`: `Ork 1, Ork 2 and 9 others`."""
    if len(words) > most:
        words = [*words[:shown], f"{len(words) - shown:,} others"]
    return listing(words)


def first_few(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """The first `most`, and how many are left out: `a, b and 9 more`, or `a; b; and 9 more`."""
    before_and = " " if separator == ", " else separator
    more = f"{before_and}and {len(items) - most:,} more" if len(items) > most else ""
    return separator.join(items[:most]) + more


def count(number: int, noun: str, plural: str = "") -> str:
    """Such as `1 level` or `2 levels`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def label(name: str) -> str:
    """A field's or action's name as a heading: `max_wounds` becomes `Max wounds`."""
    return name.replace("_", " ").capitalize()


def hyphenated(name: str) -> str:
    """A name as it is typed: `end_scene` becomes `end-scene`."""
    return name.replace("_", "-")
