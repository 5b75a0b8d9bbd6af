"""A model's fields as flags, form controls, roster columns and reference pages need them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from woundbook.core.model import Model
from woundbook.core.named_lists import is_plain_name
from woundbook.core.words import label


class Field(NamedTuple):
    """One field of a model. `common` ones are shown first, and the others folded away."""

    name: str
    title: str
    kind: Literal["character", "characters", "flag", "choice", "number", "mapping", "list", "text"]
    help: str
    required: bool
    default: Any
    choices: tuple[str, ...]
    common: bool


@lru_cache(maxsize=256)
def fields_of(model: type[Model]) -> tuple[Field, ...]:
    """The fields that a person fills in, in order."""
    fields = []
    for name, info in model.model_fields.items():
        if name == "answers":
            continue
        members = list(_union_members(info.annotation))
        types = {get_origin(member) or member for member in members}
        kind: Any = "text"
        if name in ("who", "by"):
            kind = "characters" if Sequence in types else "character"
        elif types == {bool}:
            kind = "flag"
        elif types == {Literal}:
            kind = "choice"
        elif types <= {int, float}:
            kind = "number"
        elif types == {dict}:
            kind = "mapping"
        elif types == {list}:
            kind = "list"
        required = info.is_required()
        default = None if required else info.get_default(call_default_factory=True)
        choices = tuple(map(str, get_args(members[0]))) if kind == "choice" else ()
        common = required or name in model.common or not model.common
        title, help = info.title or label(name), info.description or ""
        fields.append(Field(name, title, kind, help, required, default, choices, common))
    return tuple(fields)


def _union_members(annotation: Any) -> Iterator[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        yield from _union_members(get_args(annotation)[0])
    elif origin in (Union, UnionType):
        for member in get_args(annotation):
            yield from _union_members(member)
    elif annotation is not NoneType:
        yield annotation


def as_text(value: Any) -> str:
    """A field's JSON value as one line that the field reads back."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, (int, str)):
        return str(value)
    if isinstance(value, Mapping):
        # Text may itself hold commas, so its entries need the stronger separator.
        joint = "; " if any(isinstance(item, str) for item in value.values()) else ", "
        text = joint.join(f"{name}: {item}" for name, item in value.items())
        separators = text.count(joint[0]) + text.count(":")
        plain = separators == max(2 * len(value) - 1, 0) and text[:1] not in ("[", "{")
        if plain and (joint == "; " or all(map(is_plain_name, value))):
            return text
    elif isinstance(value, list | tuple):
        if all(isinstance(item, str | int) for item in value):
            return ", ".join(map(str, value))
    else:
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def described(values: Mapping[str, Any], model: type[Model] | None = None) -> str:
    """Fields and their values in words, for a heading: `damage 11, add on fire, not treated`.

    Given their `model`, listed values such as `on_fire` are spelt out. Users' text never is.
    """
    parts = []
    for name, value in values.items():
        words = name.replace("_", " ")
        if type(value) is int:
            words = f"{words} {value}"
        elif value is False:
            is_adjective = name.endswith(("ed", "en", "ing", "dead"))
            words = f"{'not' if is_adjective else 'no'} {words}"
        elif value is not True:
            text = _in_words(value)
            is_listed = model and name in _listed_fields(model)
            words += f" {text.replace('_', ' ') if is_listed else text}"
        parts.append(words)
    return ", ".join(parts)


def _in_words(value: Any) -> str:
    """Like `as_text`, but never JSON, as it need not read back."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        if all(isinstance(item, int) for item in value.values()):
            return ", ".join(f"{name} {item}" for name, item in value.items()) or "none"
        return "; ".join(_named_in_words(name, item) for name, item in value.items())
    if isinstance(value, list | tuple):
        joint = " / " if any(isinstance(item, list | tuple) for item in value) else ", "
        return joint.join(map(_in_words, value)) or "none"
    return as_text(value) or "none"


def _named_in_words(name: object, item: Any) -> str:
    """One of a named list. An ability's text is too long for a line, and is left to its card."""
    if isinstance(item, Mapping) and item.keys() & {"effect", "text"}:
        item = item.get("effect")
    return f"{name}" if item is None else f"{name}: {_in_words(item)}"


@lru_cache(maxsize=256)
def _listed_fields(model: type[Model]) -> frozenset[str]:
    """The fields that take one of the game's own words, or a list or mapping of them."""
    fields = model.model_fields
    return frozenset(name for name in fields if _holds_literal(fields[name].annotation))


def _holds_literal(annotation: Any) -> bool:
    return get_origin(annotation) is Literal or any(map(_holds_literal, get_args(annotation)))
