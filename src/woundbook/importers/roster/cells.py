"""A cell as people and spreadsheets write it, turned into what a field reads."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.model import Model, field_takes
from woundbook.core.words import quote

_NOTHING = frozenset({"-", "--", "\u2013", "\u2014", "\u2212", "n/a", "none"})
_TICKS = frozenset({"x", "\u2713", "\u2714"})
_NUMBER = re.compile(r"'?([+-]?[0-9]{1,9})(?:[.,]([0-9]*))?")
_EXPONENT = re.compile(r"[0-9]+(\.[0-9]+)?e[+-][0-9]{2}")
_LONGEST_NUMBER = 30


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def value_of(model: type[Model], field: str, cell: Any, is_entry: bool = False) -> Any:
    """What to give the field, or None to leave it out. Raises InvalidInput if it is ambiguous."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    return _short_value(model, field, text, is_entry) if len(text) <= _LONGEST_NUMBER else text


@lru_cache(maxsize=4096)
def _short_value(model: type[Model], field: str, text: str, is_entry: bool) -> str | None:
    plain = unicodedata.normalize("NFKC", text).casefold()
    kind = next(each.kind for each in fields_of(model) if each.name == field)

    def takes(value: str) -> bool:
        return field_takes(model, field, {"entry": value} if is_entry else value)

    if plain in _NOTHING:
        # To most fields a dash is a blank, but a sheet may give it a meaning.
        return next(filter(takes, (text, "-")), None)
    if kind == "flag" and plain in _TICKS:
        return "yes"
    number = _NUMBER.fullmatch(f"{float(plain):.15g}" if _EXPONENT.fullmatch(plain) else plain)
    if not number or (kind == "text" and takes(text) and takes("x")):
        return text
    whole, fraction = number[1], number[2] or ""
    if whole == "1" and fraction == "000":
        raise InvalidInput(f"{quote(text)} could be 1 or 1000; write it without the separator")
    return f"{whole}.{fraction}" if fraction.strip("0") else whole
