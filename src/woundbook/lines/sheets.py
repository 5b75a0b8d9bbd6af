"""Typed changes to the lists on a sheet, such as its weapons or its ratings."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from pydantic import Field, create_model

from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import fields_of
from woundbook.core.model import Model, Sheet
from woundbook.core.words import complete, fold_name
from woundbook.lines.flags import flag


class _ListFlags(Model):
    flags: ClassVar[Mapping[str, str]] = {}


def _lists(sheet: type[Sheet]) -> list[str]:
    return [field.name for field in fields_of(sheet) if field.kind == "mapping"]


@cache
def list_flags(sheet: type[Sheet]) -> type[Model]:
    """`--add-weapons` and `--drop-weapons`, and the like for each list on this kind of sheet."""
    fields: dict[str, Any] = {}
    for name in _lists(sheet):
        about = {
            "add": f"Add or replace some {name}, keeping the rest.",
            "drop": "Drop some, by name.",
        }
        for verb, text in about.items():
            if f"{verb}_{name}" not in sheet.model_fields:
                fields[f"{verb}_{name}"] = (dict[str, Any], Field(default={}, description=text))
    model = create_model("ListFlags", __base__=_ListFlags, **fields)
    model.flags = {
        re.sub("ies$", "y", name).removesuffix("s"): name for name in fields if name.endswith("s")
    }
    return model


def with_lists_changed(sheet: Sheet, typed: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that were typed, with each `add_` and `drop_` made into the whole new list."""
    changes, present = dict(typed), sheet.given()
    offered = list_flags(type(sheet)).model_fields
    for name in _lists(type(sheet)):
        keys = f"add_{name}", f"drop_{name}"
        added, dropped = (changes.pop(key, None) if key in offered else None for key in keys)
        if not (added or dropped):
            continue
        if name in changes:
            raise InvalidInput(f"{flag(name)} replaces them all, so do not also add or drop some")
        items = dict(present.get(name, {}))
        with within(name):
            for gone in {*_named(dropped, list(items))} if dropped else ():
                del items[gone]
        if added:
            spellings = {fold_name(each): each for each in items}
            for item, value in _alone(type(sheet), name).parse({name: added}).given()[name].items():
                spelling = spellings.get(fold_name(item), item)
                items[spelling] = _keeping_its_text(items.get(spelling), value)
        changes[name] = items or None
    return changes


@cache
def _alone(sheet: type[Sheet], name: str) -> type[Model]:
    """A model of just this list, as what is being added may not make sense without the rest."""
    field = sheet.model_fields[name]
    fields: dict[str, Any] = {name: (field.annotation, field)}
    return create_model("OneList", __base__=Model, **fields)


def _keeping_its_text(old: Any, new: Any) -> Any:
    """Correcting what an ability does leaves the text that describes it."""
    has_text = isinstance(old, dict) and isinstance(new, dict) and "text" in old
    return {"text": old["text"], **new} if has_text else new


def _named(text: str, known: Sequence[str]) -> list[str]:
    whole = fold_name(text) in map(fold_name, known)
    parts = [text] if whole else text.replace(";", ",").split(",")
    return [complete("name", part.strip(), known) for part in parts]
