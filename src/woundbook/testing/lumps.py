"""Checks `lump` and `lump_shared`, the `needs_to_know` that they rely on, and `play.needs`."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.testing.differences import (
    Search,
    Trial,
    difference,
    outlook_in_full,
    state_difference,
)
from woundbook.testing.faults import contrasted, fault, label
from woundbook.testing.replay import Shortcuts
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
                    action = varied(case.action, {"answers": {}}) if chooser else case.action
                    lump = _Lump(case.table, action, who, chooser)
                    for state in islice(check.states_to_try(scene, case, lump), states):
                        check.compare(scene, lump, state, case.play.seed)


class _Lump:
    """How one character is lumped in a forecast of one action, and of any `more`."""

    def __init__(
        self, table: Table, action: Action, who: Who, chooser: Who | None, *more: Action
    ) -> None:
        self.table, self.action, self.who, self.chooser = table, action, who, chooser
        self.plan = Plan.of(table, who, [action, *more], chooser is not None)
        self.rule = table.ruleset.lump_shared if who == TABLE else table.ruleset.lump

    def of(self, state: Any) -> Any:
        return self.rule(state, self.plan)

    def see(self, table: Table) -> tuple[Any, ...]:
        return tuple({**table.states, self.who: self.of(table.states[self.who])}.values())

    def trial(self, state: Any, lumped: bool) -> Trial:
        states = {**self.table.states, self.who: self.of(state) if lumped else state}
        shortcuts = Shortcuts(False, self.chooser, (self.who, self.plan) if lumped else None)
        return Trial(replace(self.table, states=states), self.action, shortcuts)


class _LumpCheck:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._search = Search(survey.rng)
        self._met: set[Hashable] = set()

    def states_to_try(self, scene: Scene, case: Case, lump: _Lump) -> Iterator[Any]:
        """Those whose dropped or skipped details have not yet met this action or its field."""
        who, known = lump.who, list(scene.states[lump.who])
        side = "table" if who == TABLE else who in case.action.named(case.table, "by")
        role = (
            case.action.do,
            side,
            who in case.play.reached,
            not lump.chooser,
            *case.action.answers,
        )
        # The second context is only worth its cost where the action did something.
        contexts = [(role, id(scene), case.had_effect)] + [(role, case.field)] * case.had_effect
        others = self._survey.rng.sample(known, min(_STATES_OFFERED, len(known)))
        skipped = [d for whose, d in case.play.details if whose == who and not lump.plan.needs(d)]
        for state in (case.table.states[who], *others):
            details: list[Hashable] = [
                (field, None if type(detail) is int else detail)
                for field, detail in state_difference(state, lump.of(state))
            ]
            if details and who != TABLE and is_dead(state):
                details = ["dead"]
            if not self._met.issuperset(meetings := list(product(contexts, [*details, *skipped]))):
                self._met.update(meetings)
                yield state

    def compare(self, scene: Scene, lump: _Lump, state: Any, seed: int) -> None:
        trial, twin, who = lump.trial(state, False), lump.trial(state, True), lump.who
        if who != TABLE and outlook_in_full(twin.table, who) != outlook_in_full(trial.table, who):
            raise _fault(lump, trial, "changes an outlook, or `can_fight`")
        seeds = range(seed, seed + _SEEDS)
        for ends in self._search.different_ends(trial, twin, lump.see, seeds):
            skipped = sorted({detail for each in seeds for detail in twin.played(each)[1].skipped})
            still_lumped = partial(_still_lumped, lump, state, skipped)
            actions = list(filter(still_lumped, scene.actions_telling(difference(*ends))))
            actions += [lump.action] * (1 + len(actions) // 4)
            evidence = self._search.evidence(*ends, actions)
            if evidence and still_lumped(*evidence.actions):
                fields = dict.fromkeys(name for name, _ in state_difference(state, lump.of(state)))
                dropped = ", ".join([*fields, *(f"`play.needs` of {each}" for each in skipped)])
                problem = f"drops something that `{lump.action.do}` depends on, in: {dropped}"
                raise _fault(lump, trial, problem, *evidence.lines("in play", "once lumped"))


def _still_lumped(lump: _Lump, state: Any, skipped: Sequence[str], *more: Action) -> bool:
    wider = _Lump(lump.table, lump.action, lump.who, lump.chooser, *more)
    return wider.of(state) == lump.of(state) and not any(map(wider.plan.needs, skipped))


def _fault(lump: _Lump, trial: Trial, problem: str, *evidence: str) -> AssertionError:
    table, state = trial.table, trial.table.states[lump.who]
    hint = "`lump_shared`" if lump.who == TABLE else "`lump`"
    if lump.rule(state, lump.plan._replace(needed=None)) != lump.of(state):
        hint += f", or the `needs_to_know` of `{lump.action.do}` on which it relies,"
    lines = [f"lumped, {label(table, lump.who)} has {contrasted(lump.of(state), state)}"]
    if lump.chooser:
        lines.append(f"the choices of {label(table, lump.chooser)} are open")
    return fault(f"{hint} {problem}", table, lump.action, *lines, *evidence)
