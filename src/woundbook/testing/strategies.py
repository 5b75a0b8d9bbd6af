"""Options, sheets and actions for any game, made up from its models and its example."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from hypothesis import strategies as st

from woundbook.core.actions import Action
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.table import Table, is_dead, view_of
from woundbook.testing.samples import Samples, complaints, varied

M = TypeVar("M", bound=Model)
T = TypeVar("T")

_TRIES = 4


class RandomInputs:
    """Draws values that their fields accept, so that most of what it makes can be played."""

    def __init__(self, samples: Samples) -> None:
        self._accepted = samples.accepted

    def varied(self, data: st.DataObject, model: M, one_in: int) -> M:
        """`model` with about `one_in` of its fields changed, or as it is if they then clash."""
        kind = type(model)
        changes = {
            field.name: _pick(data, values)
            for field in fields_of(kind)
            if (values := self._accepted(kind, field)) and _chance(data, one_in)
        }
        return varied(model, changes)

    def action(self, data: st.DataObject, table: Table) -> dict[str, Any]:
        """An action in its scenario form. It favours what the game's views now offer."""
        ruleset = table.ruleset
        living = [who for who in table.characters if not is_dead(table.states[who])]
        cast = living if living and not _chance(data, 20) else list(table.characters)
        who = _pick(data, cast)
        offers = view_of(table, who).offers
        menu = [*ruleset.action_types, *3 * offers, *3 * [ruleset.actions[0].do]]
        kind = ruleset.action_types[_pick(data, menu)]
        names = [table.characters[each].name for each in (who, *cast)]
        # One draw for all the fields, as each draw is slow.
        rng = Random(data.draw(st.integers(0, 2**16)))
        for _ in range(_TRIES):
            fields = self._fields(rng, kind, names)
            if not complaints(kind, fields):
                break
        return {"do": kind.do, **fields}

    def _fields(self, rng: Random, kind: type[Action], names: list[str]) -> dict[str, Any]:
        """Any `who` is, or begins with, the first of `names`."""
        fields: dict[str, Any] = {}
        for field in fields_of(kind):
            usual = field.common or field.name in kind.short
            if not field.required and rng.randrange(2 if usual else 5):
                continue
            if field.kind == "character":
                fields[field.name] = names[0] if field.name == "who" else rng.choice(names)
            elif field.kind == "characters":
                fields[field.name] = list(dict.fromkeys([names[0], rng.choice(names)]))
            elif values := self._accepted(kind, field):
                fields[field.name] = rng.choice(values)
        return fields


def _pick(data: st.DataObject, values: Sequence[T]) -> T:
    return values[data.draw(st.integers(0, len(values) - 1))]


def _chance(data: st.DataObject, one_in: int) -> bool:
    return _pick(data, range(one_in)) == one_in - 1
