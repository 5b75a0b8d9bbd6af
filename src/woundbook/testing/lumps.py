"""Checks `lump` and `lump_shared`, and the `needs_to_know` that they rely on."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.testing.differences import (
    Evidence,
    Search,
    Trial,
    difference,
    fields_in,
    odds_differ,
    outlook_in_full,
    state_difference,
)
from woundbook.testing.faults import contrasted, fault, label, showing
from woundbook.testing.samples import varied
from woundbook.testing.survey import Case, Scene, Survey

_STATES_OFFERED, _MANY_CASES, _SEEDS = 12, 8, 2


def check_lumps(survey: Survey) -> None:
    """From a state and from its lump, each action must lead to the same lumps, as often."""
    check = _LumpCheck(survey)
    for scene in survey.scenes:
        often = Counter(case.action.do for case in scene.cases)
        for case in scene.cases:
            # An action with many fields has many cases, so each of those need try fewer states.
            states = 1 if often[case.action.do] > _MANY_CASES else 2
            owners = [owner for *_, owner in case.play.choices if owner]
            for chooser in (None, *owners[:1]) if case.action.answers else (None,):
                for who in dict.fromkeys([*case.play.reached, TABLE]):
                    for trial in islice(check.trials(scene, case, who, chooser), states):
                        check.compare(scene, trial, who, case.play.seed)


def _lumped(trial: Trial, who: Who, state: Any, plan: Plan) -> Any:
    ruleset = trial.table.ruleset
    return (ruleset.lump_shared if who == TABLE else ruleset.lump)(state, plan)


def _plan(trial: Trial, who: Who, more: Sequence[Action] = ()) -> Plan:
    return Plan.of(trial.table, who, [trial.action, *more], trial.chooser is not None)


class _LumpCheck:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._search = Search(survey.rng)
        self._met: set[Hashable] = set()

    def trials(self, scene: Scene, case: Case, who: Who, chooser: Who | None) -> Iterator[Trial]:
        """The case, from states whose dropped details have not yet met this action or its field."""
        action = varied(case.action, {"answers": {}}) if chooser else case.action
        trial = Trial(case.table, action, chooser)
        plan, known = _plan(trial, who), list(scene.states[who])
        side = "table" if who == TABLE else who in case.action.named(case.table, "by")
        role = case.action.do, side, who in case.play.reached, chooser is None, *case.action.answers
        # The second context is only worth its cost where the action did something.
        contexts = [(role, id(scene), case.had_effect)] + [(role, case.field)] * case.had_effect
        others = self._survey.rng.sample(known, min(_STATES_OFFERED, len(known)))
        for state in (case.table.states[who], *others):
            if (stand_in := _lumped(trial, who, state, plan)) == state:
                continue
            details = [
                (field, None if type(detail) is int else detail)
                for field, detail in state_difference(state, stand_in)
            ]
            dead = who != TABLE and is_dead(state)
            meetings = list(product(contexts, ["dead"] if dead else details))
            if not self._met.issuperset(meetings):
                self._met.update(meetings)
                yield trial._replace(
                    table=replace(case.table, states={**case.table.states, who: state})
                )

    def compare(self, scene: Scene, trial: Trial, who: Who, first_seed: int) -> None:
        table, action, plan = trial.table, trial.action, _plan(trial, who)
        stand_in = _lumped(trial, who, table.states[who], plan)
        twin = trial._replace(table=replace(table, states={**table.states, who: stand_in}))
        if who != TABLE and outlook_in_full(twin.table, who) != outlook_in_full(table, who):
            raise _fault(trial, twin, who, None)

        def see(after: Table) -> tuple[Any, ...]:
            return tuple(
                {**after.states, who: _lumped(trial, who, after.states[who], plan)}.values()
            )

        for seed in range(first_seed, first_seed + _SEEDS):
            with showing(twin.table, action):
                (mine, asked), (theirs, also_asked) = trial.played(seed), twin.played(seed)
            if see(mine) != see(theirs):
                kind = action.do, fields_in(difference(mine, theirs))
                if self._search.worth_trying(kind) and odds_differ(trial, twin, see, seed):
                    self._follow_up(scene, trial, twin, who, (mine, theirs))
            if not asked and not also_asked:
                return

    def _follow_up(
        self, scene: Scene, trial: Trial, twin: Trial, who: Who, ends: tuple[Table, Table]
    ) -> None:
        def still_lumped(actions: Sequence[Action]) -> bool:
            plan = _plan(trial, who, actions)
            return bool(
                _lumped(trial, who, trial.table.states[who], plan) == twin.table.states[who]
            )

        reaching = scene.actions_reaching({each for each, *_ in difference(*ends)})
        actions = [each for each in reaching if still_lumped([each])]
        actions += [trial.action] * (1 + len(actions) // 4)
        evidence = self._search.evidence(*ends, actions)
        if evidence and still_lumped(evidence.actions):
            raise _fault(trial, twin, who, evidence)


def _fault(trial: Trial, twin: Trial, who: Who, evidence: Evidence | None) -> AssertionError:
    table, action = trial.table, trial.action
    state, stand_in = table.states[who], twin.table.states[who]
    hint = "`lump_shared`" if who == TABLE else "`lump`"
    cautious = _lumped(trial, who, state, _plan(trial, who)._replace(needed=None))
    if cautious != stand_in:
        hint += f", or the `needs_to_know` of `{action.do}` on which it relies,"
    fields = ", ".join(dict.fromkeys(field for field, _ in state_difference(state, stand_in)))
    lines = [f"lumped, {label(table, who)} has {contrasted(stand_in, state)}"]
    if trial.chooser:
        lines.append(f"the choices of {label(table, trial.chooser)} are open")
    if evidence is None:
        return fault(f"{hint} changes an outlook, or `can_fight`", table, action, *lines)
    lines += evidence.lines("in play", "once lumped")
    summary = f"{hint} drops something that `{action.do}` depends on, in: {fields}"
    return fault(summary, table, action, *lines)
