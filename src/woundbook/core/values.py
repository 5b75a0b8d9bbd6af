"""Field types. Each also reads from one line of text, so flags, forms and rosters need no more."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from woundbook.core import limits
from woundbook.core.words import fold, fold_name, quote

# These could drive a terminal, or pass for a mention of a character in a step.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text:
        raise ValueError("is empty")
    if _CONTROL.search(text):
        raise ValueError(f"{quote(text)} holds a control character")
    return text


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


def _pairs(value: Any) -> Any:
    value = {} if value is None else from_json(value)
    if isinstance(value, str):
        pairs = []
        for part in filter(str.strip, re.split("[,;]", value)):
            if not (pair := re.fullmatch(r"(.*[^\s:=])[\s:=]+(\S+)", part.strip())):
                raise ValueError(f"{quote(part.strip())} should be a name and a number")
            pairs.append((pair[1], pair[2]))
        return distinct(pairs)
    return distinct(list(value.items())) if isinstance(value, Mapping) else value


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
Pairs = BeforeValidator(_pairs)
"""Marks a mapping that may be typed as `craft 1, social 2`."""

Name = Annotated[str, Field(max_length=limits.NAME), AfterValidator(_plain)]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_plain)]
Names = Annotated[
    Sequence[Name],
    Field(min_length=1, max_length=limits.NUMBER),
    BeforeValidator(_one_or_more),
    AfterValidator(tuple),
]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), Numeric]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), Numeric]
Signed = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), Numeric]
DiceCount = Annotated[int, Field(ge=0, le=limits.DICE), Numeric]
