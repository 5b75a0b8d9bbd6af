"""The base of sheets, options and actions, and the one place that words their errors."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from woundbook.core.errors import InvalidInput, MissingField
from woundbook.core.line_editor import LineEditor
from woundbook.core.words import fold, quote, unknown

BUILT_AT_IMPORT = ConfigDict(defer_build=False)
"""For the models that every use of a game needs, whose validators are not worth deferring."""


class Reply(BaseModel):
    """Something that Woundbook hands back."""

    # Deferred, so that a command builds validators only for the few models that it uses.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Model(BaseModel):
    """Something that people type. Field names match in any case, with `-`, `_` or a space."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True
    )

    common: ClassVar[tuple[str, ...]] = ()
    """The optional fields that a form shows first. The others are folded away."""
    line_editors: ClassVar[Mapping[str, LineEditor]] = {}
    """By field: how a form shows what a line means while it is typed."""

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if type(data) is dict and data.keys() <= fields.keys():
            return data
        return respell(data, fields) if isinstance(data, Mapping) else data

    @classmethod
    def parse(cls, data: object) -> Self:
        """The model that `data` describes. Raises InvalidInput, naming the field."""
        try:
            return cls.model_validate({} if data is None else data)
        except ValidationError as error:
            missing = error.errors()[0]["type"] == "missing"
            raise (MissingField if missing else InvalidInput)(explain(error)) from None

    def given(self) -> dict[str, Any]:
        """The fields that were filled in, as JSON."""
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)


class Sheet(Model):
    """What is written on a character before play."""

    model_config = BUILT_AT_IMPORT

    headers: ClassVar[Mapping[str, str]] = {}
    """Other names that players give to its fields in a roster, such as `t` for `toughness`."""
    enemy_defaults: ClassVar[Mapping[str, str]] = {}
    """What a form fills in for a character whom the GM plays."""
    group_size_field: ClassVar[str] = ""
    """The field that counts its members, if one sheet can stand for several."""

    def warnings(self) -> list[str]:
        """A sentence for each part that is valid but cannot be used in play, with how to mend it.

        Whoever saves the sheet is shown them.
        """
        return []

    def overridden(self, field: str) -> str:
        """Why changing this field does less than one would expect, as where a total is printed.

        Empty if it counts as usual. Whoever edits or sweeps the field is shown it.
        """
        return ""

    def still_to_gain(self, gives: Mapping[str, Any]) -> Mapping[str, Any]:
        """Of the fields that a piece of gear gives, those left if the sheet's numbers count it."""
        return gives

    def warnings_after(self, changed: Iterable[str]) -> list[str]:
        """The `warnings`, and a word on each of these fields that is `overridden`."""
        return list(dict.fromkeys([*filter(None, map(self.overridden, changed)), *self.warnings()]))


class Options(Model):
    """House rules."""

    model_config = BUILT_AT_IMPORT


def field_takes(model: type[Model], field: str, value: object) -> bool:
    """Whether the value will do for this field, whatever the others lack."""
    try:
        model.model_validate({field: value})
    except ValidationError as error:
        return all(each["loc"][:1] != (field,) for each in error.errors())
    return True


def fingerprint(value: object) -> str:
    """A cache key that is equal only for values whose models were given the same fields.

    A repr will not do: it leaves out a field marked so, and hides whether a default was given.
    """
    return repr(_given_in(value))


def _given_in(value: object) -> object:
    if isinstance(value, BaseModel):
        names = sorted(value.model_fields_set)
        return type(value), [(name, _given_in(getattr(value, name))) for name in names]
    if isinstance(value, Mapping):
        return [(key, _given_in(each)) for key, each in value.items()]
    return list(map(_given_in, value)) if isinstance(value, list | tuple) else value


def respell(data: Mapping[Any, Any], fields: Collection[str]) -> dict[str, Any]:
    """`data` under the proper names of its fields. Raises ValueError for any other name."""
    spelt = {}
    for key, value in data.items():
        name = key if key in fields else fold(str(key))
        if name not in fields:
            raise ValueError(unknown("field", key, fields))
        if name in spelt:
            raise ValueError(f"{name} is given twice")
        spelt[name] = value
    return spelt


def checked_field_names(data: Mapping[Any, Any], fields: Collection[str]) -> dict[str, Any]:
    """As `respell`, for use outside a validator: it raises InvalidInput."""
    try:
        return respell(data, fields)
    except ValueError as error:
        raise InvalidInput(str(error)) from None


_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "sequence": "a list",
    "dict": "a mapping of names to values",
    "model": "a mapping of fields",
}
_NOBODY_NAMED = {"who": "say whom it is for (who)", "by": "say who does it (by)"}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most"}


def explain(error: ValidationError) -> str:
    """The first of pydantic's complaints, as `field: what is wrong`."""
    first = error.errors(include_url=False)[0]
    kind, value, context = first["type"], first["input"], first.get("ctx", {})
    place = list(first["loc"])
    if kind == "missing":
        field = place.pop()
        problem = _NOBODY_NAMED.get(str(field), f"{field} is required")
    elif kind == "value_error":
        problem = str(context["error"])
    elif kind == "literal_error":
        problem = unknown("value", value, re.findall(r"'(.*?)'", context["expected"]))
    elif bound := next((key for key in _BOUNDS if key in context), None):
        problem = f"must be {_BOUNDS[bound]} {context[bound]:g}, not {quote(value)}"
    elif "max_length" in context:
        problem = f"is over the limit of {context['max_length']:,}"
    elif "min_length" in context:
        problem = "is empty"
    elif expected := _EXPECTED.get(kind.split("_")[0]):
        problem = f"must be {expected}, not {quote(value)}"
    else:
        problem = first["msg"]
    # Parts in brackets name a member of a union or a mapping's key, which users never wrote.
    path = [
        f"item {part + 1}" if isinstance(part, int) else part if part.isprintable() else quote(part)
        for part in place
        if "[" not in str(part)
    ]
    return ": ".join([*path, problem])
