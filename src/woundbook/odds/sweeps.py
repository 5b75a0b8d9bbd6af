"""The same forecast over ranges of action fields, sheet fields or options."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import islice, product
from math import prod
from typing import Any

from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import fields_of
from woundbook.core.table import TABLE, Table
from woundbook.core.words import complete, fold, quote, unknown
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.forecasts import forecast_script
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.request import Pick, Request, playing, read_rounds
from woundbook.odds.simulate import Fallback, Progress
from woundbook.scenario.script import Script, Source, opened, read_script

MOST_CELLS = 10_000
_CELL = 300

Setter = Callable[[Any], None]


def sweep(
    scenario: Source,
    vary: Mapping[str, Iterable[Any]],
    *,
    exact: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
) -> Sweep:
    """Forecast each combination of values, as in `{"damage": range(7, 17), "Vex.armour": [0, 3]}`.

    Raises InvalidInput or Refused.
    """
    varied = ranges(vary)
    with opened(scenario) as parts:
        return sweep_script(read_script(parts), varied, Budget(), Fallback(exact, seed, progress))


def ranges(vary: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    varied = {name: _listed(name, values) for name, values in vary.items()}
    if not varied or not 0 < prod(map(len, varied.values())) <= MOST_CELLS:
        raise InvalidInput(f"vary: must give from 1 to {MOST_CELLS:,} combinations")
    return varied


def sweep_script(
    script: Script, varied: dict[str, list[Any]], budget: Budget, fallback: Fallback
) -> Sweep:
    draft, cells = _Draft(script, [*map(fold, varied)]), prod(map(len, varied.values()))
    with within("vary"):
        setters = [draft.setter(name) for name in varied]
    rows, missing = [], {}
    assumptions: list[str] = []
    for done, values in enumerate(product(*varied.values())):
        row = dict(zip(varied, values, strict=True))
        place = ", ".join(f"{name}={value}" for name, value in row.items())
        for setter, value in zip(setters, values, strict=True):
            setter(value)
        try:
            budget.spend(_CELL * (1 + len(script.actions) + len(script.table.characters)))
            with within(f"with {place}"):
                quietly = fallback._replace(progress=None, share=min(3 / (cells - done), 1))
                reply = forecast_script(draft.script(), budget, quietly)
        except OverBudget as reason:
            missing[place] = str(reason)
        else:
            row |= _figures(reply, draft.targets)
            missing |= {f"{place}: {name}": why for name, why in reply.not_calculated.items()}
            assumptions = assumptions or reply.assumptions
        rows.append(row)
        if fallback.progress:
            fallback.progress((done + 1) / cells)
    figures = [name for name in {key: 0 for row in rows for key in row} if name not in varied]
    rows = [{name: row.get(name) for name in (*varied, *figures)} for row in rows]
    assumptions = [*assumptions, f"Except that these vary: {', '.join(varied)}."]
    return Sweep(
        varied=varied, figures=figures, rows=rows, assumptions=assumptions, not_calculated=missing
    )


def _listed(name: object, values: object) -> list[Any]:
    if not isinstance(name, str) or isinstance(values, str) or not isinstance(values, Iterable):
        raise InvalidInput(f"vary: {quote(name)}: must be a field's name, with a list of values")
    return list(islice(values, MOST_CELLS + 1))


class _Draft:
    """A scenario with its names spelt properly, in which a value can be set again and again."""

    def __init__(self, script: Script, varied: Sequence[str]) -> None:
        self.table: Table = script.table
        with within("forecast"):
            request = Request.parse(script.forecast)
            rounds = read_rounds(self.table, request)
            if not (rounds or request.recovery):
                raise InvalidInput("is required, with rounds and repeat or recovery")
        asked = deepcopy({**dict(request), "advice": None})
        if request.care:
            asked["care"] = {fold(name): value for name, value in request.care.items()}
        self._repeated: list[dict[str, Any]] = []
        self.targets: list[str] = []
        if rounds:
            asked["repeat"] = [self._step(step, varied) for step in rounds.steps]
            named = {who for pick in rounds.picks for who in pick.action.named(self.table, "who")}
            self.targets = [
                c.name
                for w, c in self.table.characters.items()
                if w in named or not named or w == rounds.best_for
            ]
        self.parts: dict[str, Any] = {
            "ruleset": self.table.ruleset.id,
            "options": self.table.options.given(),
            "characters": {
                each.name: each.sheet.given() for each in self.table.characters.values()
            },
            "npcs": [each.name for each in self.table.characters.values() if each.npc],
            "actions": [action.as_json() for action in script.actions],
            "forecast": asked,
        }

    def script(self) -> Script:
        """With the values as now set. Anyone who was already hurt keeps their wounds."""
        script, old = read_script(self.parts), self.table
        table, states = script.table, {TABLE: old.states[TABLE]}
        for who, was in zip(table.characters, old.characters, strict=True):
            sheet = table.characters[who].sheet
            unhurt = old.states[was] == old.ruleset.start(old.characters[was].sheet, old.options)
            states[who] = (
                table.states[who]
                if unhurt
                else old.ruleset.refit(sheet, table.options, old.states[was])
            )
        return script._replace(table=replace(table, states=states))

    def _step(self, picks: Sequence[Pick], varied: Sequence[str]) -> dict[str, Any]:
        actions = []
        for pick in picks:
            with playing(self.table, pick):
                actions.append(pick.action.expand_for_sweep(self.table, varied).as_json())
        self._repeated += actions
        if [pick.chance for pick in picks] == [1]:
            return actions[0]
        for action, pick in zip(actions, picks, strict=True):
            action["weight"] = pick.chance
        return {"one_of": [*actions, {"weight": max(1 - sum(pick.chance for pick in picks), 0)}]}

    def setter(self, name: str) -> Setter:
        owner, _, field = name.rpartition(".")
        field, ruleset = fold(field), self.table.ruleset
        if owner and (fold(owner) != "options" or "options" in self.table.index):
            holders = [self.parts["characters"][complete("character", owner, self.table.names())]]
            field = ruleset.sheet.headers.get(field, field)
            if field not in ruleset.sheet.model_fields:
                raise InvalidInput(unknown("sheet field", field, ruleset.sheet.model_fields))
        elif field in ruleset.options.model_fields:
            holders = [self.parts["options"]]
        else:
            holders = self._actions_with(field)

        def set_to(value: Any) -> None:
            for holder in holders:
                holder[field] = value

        return set_to

    def _actions_with(self, field: str) -> list[dict[str, Any]]:
        """Of the nearest actions that have the field, those that give it, or else all."""
        known = dict.fromkeys(self.table.ruleset.options.model_fields)
        for actions in self._actions():
            known |= dict.fromkeys(name for _, fields in actions for name in fields)
            if having := [action for action, fields in actions if field in fields]:
                return [action for action in having if field in action] or having
        hint = (
            "; for a sheet, write NAME.FIELD"
            if field in self.table.ruleset.sheet.model_fields
            else ""
        )
        raise InvalidInput(unknown("field", field, () if hint else known) + hint)

    def _actions(self) -> Iterator[list[tuple[dict[str, Any], list[str]]]]:
        ruleset, care = self.table.ruleset, self.parts["forecast"]["care"]
        if ruleset.recovery and care is not None:
            yield [(care, [field.name for field in fields_of(ruleset.recovery.care)])]
        for actions in (self._repeated, self.parts["actions"]):
            yield [(a, [f.name for f in fields_of(ruleset.action_type(a["do"]))]) for a in actions]


def _figures(reply: Forecast, targets: list[str]) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for name in targets:
        each = reply.characters[name]
        last = each.rounds[-1] if each.rounds else None
        figures[f"{name}.down"] = last and last.down
        figures[f"{name}.dead"] = last and last.dead
        figures[f"{name}.mean_rounds_to_down"] = each.mean_rounds_to_down
        if each.best_survival is not None:
            figures[f"{name}.best_survival"] = each.best_survival
    if healing := reply.recovery_with_care or reply.recovery:
        figures |= healing.model_dump(exclude={"not_calculated"})
    if reply.margin_of_error:
        figures["margin_of_error"] = reply.margin_of_error
    return figures
