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


def described(values: Mapping[str, Any]) -> str:
    """Fields and their JSON values, for a heading: `damage 11, ap 2, critical`."""
    parts = [
        name.replace("_", " ") + ("" if value is True else f" {as_text(value)}")
        for name, value in values.items()
    ]
    return ", ".join(parts)
