"""Reading words as fields. Only `--` starts a flag, so `-1` and `AP-1` are plain words."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from woundbook.core.actions import Typed
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, fields_of
from woundbook.core.model import Model, Sheet
from woundbook.core.words import fold, hyphenated, quote, unknown

TypedT = TypeVar("TypedT", bound=Typed)

# An apostrophe quotes only from the start of a word or a value, so that `can't` needs no care.
_QUOTED = r"""["\u201c]([^"\u201d]*)["\u201d]|(?<![^\s=])'([^']*)'(?!\S)"""
_YES_OR_NO = ("true", "false", "yes", "no")


def split(line: str) -> list[str]:
    """A line's words. Text in quotes is one word, and loses them."""
    words = (word[0] for word in re.finditer(rf"(?:{_QUOTED}|\S)+", line))
    return [re.sub(_QUOTED, lambda quoted: quoted[1] or quoted[2] or "", word) for word in words]


def command_words(line: str) -> list[str]:
    """A line's words, without the program's name if habit has put that in front."""
    words = split(line)
    return words[1:] if words[:1] == ["woundbook"] else words


def flag(name: str) -> str:
    """A field's flag. `as_json` is `--json`: pydantic keeps the name `json`."""
    return f"--{hyphenated(name.removeprefix('as_'))}"


def is_flag(word: str) -> bool:
    return word.startswith("--") and len(word) > 2


def aliases_of(model: type[Model]) -> Mapping[str, str]:
    """Other flags for its fields. A sheet's are the headers that its roster may have."""
    aliases: Mapping[str, str] = getattr(model, "flags", None) or getattr(model, "headers", {})
    return aliases


def take_flags(
    words: Sequence[str], model: type[Model], aliases: Mapping[str, str] | None = None
) -> tuple[dict[str, Any], list[str]]:
    """The fields of `model` that flags give, and the words that are left."""
    known = _fields_by_flag(model, tuple((aliases or {}).items()))
    values: dict[str, Any] = {}
    left, queue = [], list(reversed(words))
    while queue:
        word = queue.pop()
        name, equals, value = word.partition("=")
        name = fold(name) if is_flag(word) else ""
        negated = known.get(name.removeprefix("no_"))
        if field := known.get(name):
            value = value if equals else _value(field, queue)
            # In `add Bo --protection M3 I1`, the name has been given, so the rest is the value's.
            if _may_hold_spaces(model, field) and " " not in value and not is_flag(words[0]):
                while queue and not is_flag(queue[-1]):
                    value += f" {queue.pop()}"
            _store(values, field, value)
        elif negated and negated.kind == "flag" and not equals:
            _store(values, negated, "no")
        else:
            left.append(word)
    return values, left


@lru_cache(maxsize=256)
def _fields_by_flag(model: type[Model], aliases: tuple[tuple[str, str], ...]) -> dict[str, Field]:
    fields = {field.name: field for field in fields_of(model)}
    known = {other: fields[name] for other, name in aliases if name in fields}
    return known | {fold(flag(name)): field for name, field in fields.items()}


def _may_hold_spaces(model: type[Model], field: Field) -> bool:
    return field.kind == "mapping" or (field.kind == "text" and issubclass(model, Sheet))


def _value(field: Field, queue: list[str]) -> str:
    if field.kind == "flag":
        return queue.pop() if queue and queue[-1].lower() in _YES_OR_NO else "yes"
    if not queue or is_flag(queue[-1]):
        raise InvalidInput(f"{flag(field.name)} needs a value")
    return queue.pop()


def _store(values: dict[str, Any], field: Field, value: str) -> None:
    name = field.name
    if field.kind == "list":
        values.setdefault(name, []).append(value)
    elif name not in values:
        values[name] = value
    elif field.kind in ("mapping", "characters"):
        values[name] += f"{';' if field.kind == 'mapping' else ','} {value}"
    else:
        raise InvalidInput(f"{flag(name)} is given twice")


def refuse_other_flags(words: Sequence[str], *models: type[Model]) -> list[str]:
    """The words, which must hold no more flags. `models` are those whose flags were on offer."""
    for word in filter(is_flag, words):
        known = [flag(field.name) for model in models for field in fields_of(model)]
        raise InvalidInput(unknown("flag", word.partition("=")[0], known))
    return list(words)


def with_short(
    kind: type[Typed], values: Mapping[str, Any], words: Sequence[str]
) -> dict[str, Any]:
    """`values`, and what the short form gives."""
    lists = [field.name for field in fields_of(kind) if field.kind == "list"]
    short: dict[str, Any] = kind.read_short(words)
    for name, value in short.items():
        if name in values:
            raise InvalidInput(f"{name}: is given twice, by {flag(name)} and as {quote(value)}")
        if name in lists:
            short[name] = list(words[kind.short.index(name) :])
    return {**values, **short}


def values_joined(words: Sequence[str]) -> list[str]:
    """Where a command takes only flags, all the words up to the next one are a flag's value."""
    return [
        word
        for flags, run in groupby(words, is_flag)
        for word in (run if flags else [" ".join(run)])
    ]


def read_typed(kind: type[TypedT], words: Sequence[str], *others: type[Model]) -> TypedT:
    """A command, from the words after its name. `others` are for suggesting a mistyped flag."""
    values, left = take_flags(words if kind.short else values_joined(words), kind, kind.flags)
    return kind.parse(with_short(kind, values, refuse_other_flags(left, kind, *others)))
