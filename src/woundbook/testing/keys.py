"""Checks `odds_key` and `expand_for_sweep`: actions taken as alike must have equal odds."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import WoundbookError
from woundbook.core.fields import described
from woundbook.core.model import Model
from woundbook.core.table import Table
from woundbook.testing.differences import Evidence, Search, Trial, difference
from woundbook.testing.faults import fault, label, showing, written
from woundbook.testing.replay import states_of
from woundbook.testing.samples import value_fields, varied
from woundbook.testing.survey import Case, Scene, Survey

_CASES_PER_ACTION = 12


def check_odds_keys(survey: Survey) -> None:
    check = _KeyCheck(survey)
    for kind in survey.ruleset.action_types.values():
        if kind.odds_key is not Action.odds_key:
            for scene, case in survey.varied_cases(kind, _CASES_PER_ACTION):
                check.keys(scene, case)
        if kind.expand_for_sweep is not Action.expand_for_sweep:
            for scene, case in survey.varied_cases(kind, 2 * _CASES_PER_ACTION):
                check.expansions(scene, case)


class _KeyCheck:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._search = Search(survey.rng)

    def keys(self, scene: Scene, case: Case) -> None:
        """Change one field of the action, a sheet or the options, and compare where keys agree."""
        alike: dict[Hashable, list[tuple[str, Trial]]] = defaultdict(list)
        for change, trial in self._neighbours(case):
            with suppress(WoundbookError), showing(trial.table, trial.action):
                alike[trial.action.odds_key(trial.table)].append((change, trial))
        for (change, first), *others in alike.values():
            for other_change, other in others:
                if evidence := self._compare(scene, case, first, other):
                    raise fault(
                        f"the `odds_key` of `{case.action.do}` is equal, but the odds "
                        f"differ: one {change}, and one {other_change}",
                        case.table,
                        case.action,
                        *evidence.lines(change, other_change),
                    )

    def expansions(self, scene: Scene, case: Case) -> None:
        trial = Trial(case.table, case.action)
        for field in value_fields(type(case.action)):
            with suppress(WoundbookError):
                action = case.action.expand_for_sweep(case.table, [field.name])
                if action is case.action:
                    continue
                if evidence := self._compare(scene, case, trial, Trial(case.table, action)):
                    raise fault(
                        f"the `expand_for_sweep` of `{action.do}` changes its odds",
                        case.table,
                        case.action,
                        f"expanded for {field.name}: {written(action)}",
                        *evidence.lines("as given", "once expanded"),
                    )

    def _neighbours(self, case: Case) -> Iterator[tuple[str, Trial]]:
        table, action, ruleset = case.table, case.action, case.table.ruleset
        yield "as given", Trial(table, action)
        for change, other in self._one_field_changed(action):
            yield f"with {change}", Trial(table, other)
        for side in NAME_FIELDS:
            for name in table.names() if side in type(action).model_fields else ():
                yield f"with {side} {name}", Trial(table, varied(action, {side: name}))
        changed = [
            (f"with option {change}", replace(table, options=options))
            for change, options in self._one_field_changed(table.options)
        ]
        for who in dict.fromkeys(
            [*action.named(table, "who"), *action.named(table, "by"), *action.also_involves(table)]
        ):
            character = table.characters[who]
            edits = [
                (change, character._replace(sheet=sheet))
                for change, sheet in self._one_field_changed(character.sheet)
            ]
            for change, edited in (
                *edits,
                ("the other side", character._replace(npc=not character.npc)),
            ):
                cast = {**table.characters, who: edited}
                changed.append(
                    (f"with {change} for {label(table, who)}", replace(table, characters=cast))
                )

        def starts(at: Table) -> list[Any]:
            return [ruleset.start(each.sheet, at.options) for each in at.characters.values()]

        usual = starts(table)
        for change, other_table in changed:
            # Forecasts from different states are never taken for each other.
            with suppress(WoundbookError):
                if starts(other_table) == usual:
                    yield change, Trial(other_table, action)

    def _one_field_changed(self, model: Model) -> Iterator[tuple[str, Any]]:
        now = vars(model)
        steps = [{name: value + 1} for name, value in now.items() if type(value) is int]
        for change in (*steps, *self._survey.samples.variations(type(model), numbers=1)):
            if vars(other := varied(model, change)) != now:
                yield described(change), other

    def _compare(self, scene: Scene, case: Case, one: Trial, other: Trial) -> Evidence | None:
        seeds = range(case.play.seed, case.play.seed + 3)
        for ends in self._search.different_ends(one, other, states_of, seeds):
            if evidence := self._search.evidence(*ends, scene.actions_telling(difference(*ends))):
                return evidence
        return None
