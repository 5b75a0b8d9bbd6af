"""Field types. Each also reads from one line of text, so flags, forms and rosters need no more."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from woundbook.core import limits
from woundbook.core.named_lists import LineList, split_numbers
from woundbook.core.words import fold, fold_name, quote

# These could drive a terminal, or pass for a mention of a character in a step.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_LONGEST_LIST = limits.ITEMS * (limits.NAME + limits.TEXT + 20)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise ValueError("is empty")
    if _CONTROL.search(text):
        raise ValueError(f"{quote(text)} holds a control character")
    return text


def _as_tuple(items: Sequence[str]) -> tuple[str, ...]:
    """Stands in for `tuple`, as pydantic takes milliseconds to find a built-in's signature."""
    return tuple(items)


def _not_yes_or_no(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def from_json(value: Any) -> Any:
    """Text that is a JSON list or object, decoded. Anything else as it is."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            raise ValueError(f"{quote(value)} starts like JSON but is not") from None
    return value


def _items(value: Any) -> Any:
    value = from_json(value)
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _read_named(value: Any, split: Callable[[str], list[tuple[str, str]]]) -> Any:
    """A list of named things as a mapping. Raises ValueError if a name is there twice.

    It may be a mapping, JSON, text that `split` cuts into pairs, or a list of those.
    A mapping's entries are never cut, so whatever has been stored reads back as it was.
    """
    value = {} if value is None else from_json(value)
    pairs: list[tuple[Any, Any]] = []
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, Mapping):
            pairs += item.items()
        elif not isinstance(item, str):
            return value
        elif len(item) > _LONGEST_LIST:
            raise ValueError(f"is over the limit of {_LONGEST_LIST:,} characters")
        else:
            pairs += split(item)
    return distinct(pairs)


def named_lines(
    *, labels: Collection[str], start: str, example: str, asides: Collection[str] = ()
) -> BeforeValidator:
    """Marks a mapping that may be typed as `sword: S+5, pool 7; pistol: 10 +1ED`.

    Entries are separated by `;`, a line break, or a comma before the next `name:`.
    `labels` are the words, such as `pool` or `AP`, that belong inside a line even with a colon.
    `asides`, such as `Blast` or `Note`, do too, unless the start of a line follows them.
    `start` is a regular expression for what only the start of a line looks like; it exposes a
    name whose colon was left out. `example` is shown with a refusal.
    """
    return BeforeValidator(
        lambda value: _read_named(value, LineList(labels, asides, start, example).split)
    )


def distinct(pairs: Sequence[tuple[Any, Any]]) -> dict[Any, Any]:
    """The pairs as a mapping. Raises ValueError if a name is there twice, in any letter case."""
    seen = set()
    for name, _ in pairs:
        if (key := fold_name(str(name))) in seen:
            raise ValueError(f"{quote(name)} is given twice")
        seen.add(key)
    return dict(pairs)


def _one_or_more(value: Any) -> Any:
    return (value,) if isinstance(value, str | int) else value


Listed = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
"""Marks a `Literal` whose values match in any case."""
Numeric = BeforeValidator(_not_yes_or_no)
"""Marks a number, which `true` is not."""
Items = BeforeValidator(_items)
"""Marks a list of words that may be typed as `arm, leg`."""
Pairs = BeforeValidator(lambda value: _read_named(value, split_numbers))
"""Marks a mapping that may be typed as `craft 1, social 2` or `craft 1 social 2`."""

Name = Annotated[str, Field(max_length=limits.NAME), AfterValidator(_plain)]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_plain)]
LongText = Annotated[str, Field(max_length=limits.LONG_TEXT), AfterValidator(_plain)]
Names = Annotated[
    Sequence[Name],
    Field(min_length=1, max_length=limits.NUMBER),
    BeforeValidator(_one_or_more),
    AfterValidator(_as_tuple),
]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), Numeric]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), Numeric]
Signed = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), Numeric]
DiceCount = Annotated[int, Field(ge=0, le=limits.DICE), Numeric]
