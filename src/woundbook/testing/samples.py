"""Values to try in the fields of any game, found in its models and its example."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args, get_origin

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, fields_of
from woundbook.core.model import Model, Options, field_takes
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, view_of
from woundbook.scenario.script import opened, read_character

M = TypeVar("M", bound=Model)

_NUMBERS = (1, 2, 3, 0, *range(4, 13), 15, 20, -1, -2)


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
    """Makes up tables and actions for a game, the same for the same seed."""

    def __init__(self, ruleset: AnyRuleset, seed: int) -> None:
        self.ruleset, self.rng = ruleset, Random(seed)
        self.example = example = Example.of(ruleset)
        self._seen: dict[str, list[Any]] = defaultdict(list)
        self._values: dict[tuple[type[Model], str], list[Any]] = {}
        for model in (*(each.sheet for each in example.party), *example.opening):
            for name, value in model.given().items():
                self._seen[name].append(value)

    def values(self, kind: type[Model], field: Field) -> list[Any]:
        """Values that this field takes, each once."""
        if (kind, field.name) not in self._values:
            values = {repr(v): v for v in (*_candidates(kind, field), *self._seen[field.name])}
            accepted = [each for each in values.values() if field_takes(kind, field.name, each)]
            self._values[kind, field.name] = accepted
        return self._values[kind, field.name]

    def variations(self, kind: type[Model], numbers: int) -> Iterator[dict[str, Any]]:
        """Each field with each of its values, or with this many of them if they are numbers."""
        for each in value_fields(kind):
            values = self.values(kind, each)
            if each.kind == "number":
                values = self.rng.sample(values, min(numbers, len(values)))
            yield from ({each.name: value} for value in values)

    def tables(self, least: int) -> Iterator[Table]:
        """The example's, then others in which each option takes its values in turn. Sheets vary."""
        rng, example = self.rng, self.example
        party = example.party
        if len(party) == 1:
            party = [*party, party[0]._replace(name="Another")]
        yield Table.empty(self.ruleset, example.options).joined_by(party)
        yield from (showcases := list(self._showcases(party)))
        changes: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for change in self.variations(self.ruleset.options, numbers=2):
            changes[next(iter(change))].append(change)
        for each in value_fields(self.ruleset.options):
            if each.kind not in ("flag", "choice"):
                changes[each.name] += [{}, {}]  # as in the example
        house_rules = [example.options] * max([least - len(showcases), *map(len, changes.values())])
        for values in changes.values():
            turns = list(islice(cycle(values), len(house_rules)))
            house_rules = list(map(varied, house_rules, rng.sample(turns, len(turns))))
        casts = [list(party) for _ in house_rules]
        seats = [(cast, place) for cast in casts for place in range(len(party))]
        rng.shuffle(seats)
        for edit, (cast, place) in zip(self.variations(self.ruleset.sheet, 2), cycle(seats)):
            cast[place] = cast[place]._replace(sheet=varied(cast[place].sheet, edit))
        for options, cast in zip(house_rules, casts, strict=True):
            npc = rng.randrange(len(cast))
            cast[npc] = cast[npc]._replace(npc=True)
            with suppress(InvalidInput):
                yield Table.empty(self.ruleset, options).joined_by(cast)

    def _showcases(self, party: list[Character]) -> Iterator[Table]:
        """The example's table, with the `examples` of its sheets' fields dealt round it."""
        fields = self.ruleset.sheet.model_fields.items()
        edits = [{name: each} for name, field in fields for each in field.examples or ()]
        for first in range(0, len(edits), len(party)):
            dealt = zip(party, cycle(edits[first:]))
            cast = [each._replace(sheet=varied(each.sheet, edit)) for each, edit in dealt]
            yield Table.empty(self.ruleset, self.example.options).joined_by(cast)

    def fields(self, table: Table, kind: type[Action]) -> dict[str, Any]:
        """Fields for an action at this table. Each is valid alone, but they may clash."""
        rng, fields = self.rng, fields_of(kind)
        cast = rng.sample(list(table.characters), len(table.characters))
        # Those to whom the game offers it come first, as it is then less often refused.
        if rng.random() < 0.5:
            cast.sort(key=lambda who: kind.do not in view_of(table, who).offers)
        names = [table.characters[who].name for who in cast]
        actor = table.characters[cast[-1] if rng.random() < 0.9 else cast[0]]
        suggested = kind.suggestions(actor.sheet)
        given: dict[str, Any] = {}
        for each in fields:
            usual = each.name in (*kind.short, *kind.common, "by", "who")
            if not each.required and rng.random() > (0.6 if usual else min(2 / len(fields), 0.5)):
                continue
            if each.kind == "characters":
                given[each.name] = names[: rng.choice((1, 2))]
            elif each.kind == "character":
                given[each.name] = actor.name if each.name == "by" else names[0]
            elif values := [*self.values(kind, each), *suggested.get(each.name, ())]:
                given[each.name] = rng.choice(values)
        return given


def value_fields(kind: type[Model]) -> list[Field]:
    """The fields that do not name characters."""
    return [field for field in fields_of(kind) if not field.kind.startswith("character")]


def _candidates(kind: type[Model], field: Field) -> Sequence[Any]:
    if field.kind == "flag":
        return (False, True)
    declared = kind.model_fields[field.name]
    listed = list(_listed(declared.annotation))
    if field.kind == "choice":
        return listed
    if field.kind == "number":
        return _NUMBERS
    # Free text can only be imitated: from its `examples`, and those in backticks in its help.
    samples = [*(declared.examples or ()), *re.findall("`(.+?)`", field.help)]
    default = [field.default] if field.default else []
    return (*samples, *listed, *([each] for each in listed), *default, 1, 2)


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
