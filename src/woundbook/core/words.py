"""Matching what people type, and small helpers for English."""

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


def complete(kind: str, start: str, known: Iterable[str]) -> str:
    """The one of `known` that is `start` or begins with it. Raises InvalidInput otherwise."""
    names, typed = list(known), fold_name(start)
    matches = [name for name in names if fold_name(name) == typed] or [
        name for name in names if typed and fold_name(name).startswith(typed)
    ]
    return the_only(kind, start, matches, names)


def the_only(kind: str, start: str, matches: Sequence[str], known: Iterable[str]) -> str:
    """Raises InvalidInput unless `start` has matched exactly one of `known`."""
    if len(matches) > 1:
        shown = matches if len(matches) <= 8 else [*matches[:7], "others"]
        raise InvalidInput(f"{quote(start)} could be {listing(shown, 'or')}")
    if not matches:
        raise InvalidInput(unknown(kind, start, known))
    return matches[0]


def listing(words: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def label(name: str) -> str:
    """A field's or action's name as a heading: `max_wounds` becomes `Max wounds`."""
    return name.replace("_", " ").capitalize()


def hyphenated(name: str) -> str:
    """A name as it is typed: `end_scene` becomes `end-scene`."""
    return name.replace("_", "-")
