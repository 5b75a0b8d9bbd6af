"""What a sweep varies: where each name belongs in a scenario, and the scenario for each cell.

A sheet, an action or the options are checked once for each combination of their own values, and a
starting table is built once for each combination of those that it is made from.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.table import TABLE, Table, Who
from woundbook.core.words import complete, fold, quote, unknown
from woundbook.odds.checked_request import CheckedRequest, read_request
from woundbook.odds.copies import with_copies
from woundbook.odds.fights.request import given_actions, with_actions
from woundbook.odds.request import Pick, playing
from woundbook.odds.starting_table import starting_table
from woundbook.scenario.script import Script, at_action

_KEPT_CHARACTERS = 50_000

M = TypeVar("M", bound=Model)
Cell = tuple[int, ...]
"""For each name that is varied, the position of its value."""
_Fields = dict[str, tuple[int, Sequence[Any]]]
"""For each field that is varied, which of a cell's positions is its own, and its values."""


class _Varied(Generic[M]):
    """A sheet, an action or the options, some of whose fields a sweep may set."""

    def __init__(self, model: M, place: Callable[[], AbstractContextManager[None]]) -> None:
        self.model, self._place = model, place
        self.fields: _Fields = {}
        self._checked: dict[Cell, M] = {(): model}

    def at(self, cell: Cell) -> M:
        key = tuple([cell[number] for number, _ in self.fields.values()])
        if key not in self._checked:
            values = {field: each[cell[number]] for field, (number, each) in self.fields.items()}
            with self._place():
                self._checked[key] = self.model.parse(self.model.given() | values)
        return self._checked[key]


class Variations:
    """The table and the request for each cell of a sweep. Raises InvalidInput for a bad name."""

    def __init__(self, script: Script, varied: Mapping[str, Sequence[Any]]) -> None:
        self._table = table = script.table
        with within("forecast"):
            self.asked = asked = read_request(table, script.forecast)._replace(advice=None)
            if not (asked.played or asked.recovery or asked.fight):
                raise InvalidInput("a sweep needs rounds and repeat, action, fight or recovery")
            fields = [*map(fold, varied)]
            self._played = {pick.place: self._expanded(pick, fields) for pick in asked.played}
            with within("fight"):
                given = given_actions(table, asked.fight) if asked.fight else {}
                self._does = {name: self._expanded(pick, fields) for name, pick in given.items()}
        self._options = _Varied(table.options, partial(within, "options"))
        self._sheets = {
            who: _Varied(each.sheet, partial(within, f"character {quote(each.name)}"))
            for who, each in table.characters.items()
        }
        self._before = [
            _Varied(action, partial(at_action, number, action))
            for number, action in enumerate(script.actions, 1)
        ]
        self._care = [_Varied(asked.care, partial(within, "forecast: care"))] if asked.care else []
        self._fight = [_Varied(asked.fight, partial(within, "fight"))] if asked.fight else []
        self._copies: dict[Who, _Fields] = {}
        with within("vary"):
            for number, (name, values) in enumerate(varied.items()):
                field, holders = self._holders(name)
                if any(field in holder for holder in holders):
                    raise InvalidInput(f"{quote(name)} is given twice")
                for holder in holders:
                    holder[field] = number, values
        parts = (self._options, *self._sheets.values(), *self._before)
        self._table_varies = sorted({n for part in parts for n, _ in part.fields.values()})
        self._tables: dict[Cell, Table] = {}

    def warnings(self) -> list[str]:
        """A line for each field that is varied on a sheet where it is `overridden`."""
        return [
            f"{self._table.characters[who].name}: {reason}."
            for who, sheet in self._sheets.items()
            for reason in filter(None, map(sheet.model.overridden, sheet.fields))
        ]

    def at(self, cell: Cell) -> tuple[Table, CheckedRequest]:
        """Raises InvalidInput or Refused, if the scenario is bad with that cell's values."""
        if (key := tuple([cell[number] for number in self._table_varies])) not in self._tables:
            if len(self._tables) * len(self._sheets) > _KEPT_CHARACTERS:
                self._tables.clear()
            actions = [action.at(cell) for action in self._before]
            self._tables[key] = starting_table(Script(self._seated(cell), actions, None))
        asked = self.asked.replacing(lambda pick: self._played[pick.place].at(cell))
        if self._care:
            asked = asked._replace(care=self._care[0].at(cell))
        table = self._tables[key]
        if self._fight:
            does = {name: each.at(cell) for name, each in self._does.items() if each.fields}
            fight = with_actions(self._fight[0].at(cell), does)
            for who, fields in self._copies.items():
                number, values = fields["copies"]
                table, fight = with_copies(table, fight, who, values[cell[number]])
            asked = asked._replace(fight=fight)
        return table, asked

    def _seated(self, cell: Cell) -> Table:
        """Anyone who was already hurt keeps their wounds."""
        old, ruleset, options = self._table, self._table.ruleset, self._options.at(cell)
        characters, states = {}, {TABLE: old.states[TABLE]}
        for who, was in old.characters.items():
            sheet, state = self._sheets[who].at(cell), old.states[who]
            unhurt = state == ruleset.start(was.sheet, old.options)
            characters[who] = was._replace(sheet=sheet)
            states[who] = (
                ruleset.start(sheet, options) if unhurt else ruleset.refit(sheet, options, state)
            )
        return replace(old, options=options, characters=characters, states=states)

    def _expanded(self, pick: Pick, fields: Sequence[str]) -> _Varied[Action]:
        with playing(self._table, pick.place):
            action = pick.action.expand_for_sweep(self._table, fields)
        return _Varied(action, partial(within, f"forecast: {pick.place}"))

    def _holders(self, name: str) -> tuple[str, list[_Fields]]:
        """The field that a name stands for, and all that have it set."""
        owner, _, field = name.rpartition(".")
        field, table, ruleset = fold(field), self._table, self._table.ruleset
        if self._fight and fold(owner) == "fight" and field in ("first", "rounds"):
            return field, [self._fight[0].fields]
        if owner and (fold(owner) != "options" or "options" in table.index):
            who = table.find(complete("character", owner, table.names()))
            field = ruleset.sheet.headers.get(field, field)
            if field in ruleset.sheet.model_fields:
                return field, [self._sheets[who].fields]
            if field != "copies":
                known = [*ruleset.sheet.model_fields, "copies"]
                raise InvalidInput(unknown("sheet field", field, known))
            if not self._fight:
                raise InvalidInput("copies: is for a forecast of a whole fight")
            return field, [self._copies.setdefault(who, {})]
        if field in ruleset.options.model_fields:
            return field, [self._options.fields]
        if self._fight and field in NAME_FIELDS:
            raise InvalidInput(f"{field}: is filled in at each turn of a fight")
        return field, [action.fields for action in self._actions_with(field)]

    def _actions_with(self, field: str) -> list[_Varied[Action]]:
        """Of the nearest actions that have the field, those that give it, or else all."""
        ruleset = self._table.ruleset
        known = dict.fromkeys(ruleset.options.model_fields)
        for actions in (self._care, self._played.values(), self._does.values(), self._before):
            having = []
            for each in actions:
                names = [each_field.name for each_field in fields_of(type(each.model))]
                known |= dict.fromkeys(names)
                having += [each] if field in names else []
            if having:
                return [each for each in having if field in each.model.given()] or having
        is_of_one = field in (*ruleset.sheet.model_fields, "copies")
        hint = "; for a sheet, write NAME.FIELD" if is_of_one else ""
        if self._fight and any(field in kind.model_fields for kind in ruleset.actions):
            hint += "; for an action, give a fighter a `does`"
        raise InvalidInput(unknown("field", field, () if hint else known) + hint)
