"""Values to try in the fields of any game, found in its models and its example."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args, get_origin

from pydantic import ValidationError

from woundbook.core import limits
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, fields_of
from woundbook.core.model import Model, Options
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character
from woundbook.scenario.script import opened, read_character

M = TypeVar("M", bound=Model)

_SMALL = (1, 2, 3)
_NUMBERS = (*_SMALL, *_SMALL, *range(13), 15, 20, -1, -2, limits.DICE)


class Example(NamedTuple):
    """A ruleset's `example.yaml`, without its forecast."""

    options: Options
    party: list[Character]
    opening: list[Action]

    @classmethod
    def of(cls, ruleset: AnyRuleset) -> Self:
        with opened(ruleset.example) as example:
            return cls(
                ruleset.options.parse(example.get("options")),
                [read_character(ruleset, *each) for each in example["characters"].items()],
                [ruleset.read_action(each) for each in example.get("actions") or []],
            )


class Samples:
    def __init__(self, example: Example) -> None:
        self._seen: dict[str, list[Any]] = defaultdict(list)
        self._values: dict[tuple[type[Model], str], list[Any]] = {}
        for model in (*(each.sheet for each in example.party), *example.opening):
            for name, value in model.given().items():
                self._seen[name].append(value)

    def accepted(self, kind: type[Model], field: Field) -> list[Any]:
        """Values that this field takes. The more usual are there more than once."""
        if (kind, field.name) not in self._values:
            self._values[kind, field.name] = [
                value
                for value in (*_candidates(kind, field), *self._seen[field.name])
                if field.name not in complaints(kind, {field.name: value})
            ]
        return self._values[kind, field.name]

    def distinct(self, kind: type[Model], field: Field) -> list[Any]:
        """The same, once each, and without a handful of dice that is too large to follow."""
        values = {repr(value): value for value in self.accepted(kind, field)}
        return [value for value in values.values() if value != limits.DICE]


def value_fields(kind: type[Model]) -> list[Field]:
    """The fields that do not name characters."""
    return [field for field in fields_of(kind) if not field.kind.startswith("character")]


def complaints(kind: type[Model], fields: Mapping[str, Any]) -> set[object]:
    """The fields that `kind` finds fault with. None stands for the fields taken together."""
    try:
        kind.model_validate(fields)
    except ValidationError as error:
        return {each["loc"][0] if each["loc"] else None for each in error.errors()}
    return set()


def _candidates(kind: type[Model], field: Field) -> Sequence[Any]:
    if field.kind == "flag":
        return (False, True)
    listed = list(_listed(kind.model_fields[field.name].annotation))
    if field.kind == "choice":
        return listed
    if field.kind == "number":
        return _NUMBERS
    # Free text can only be imitated: from the samples in backticks in the field's description.
    samples = re.findall("`(.+?)`", field.help)
    default = [field.default] if field.default else []
    return (*samples, *listed, *([each] for each in listed), *default, *_SMALL[:2])


def _listed(annotation: Any) -> Iterator[Any]:
    """The values of every `Literal` in a type, however deep."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for part in get_args(annotation):
            yield from _listed(part)


def varied(model: M, change: Mapping[str, Any]) -> M:
    """`model` with this change, or as it is if its fields would then clash."""
    try:
        return model.parse({**model.given(), **change})
    except InvalidInput:
        return model
