"""Checks `targets_independent`: each target must fare as if alone at the table."""

from typing import Any

from woundbook.core.actions import Action
from woundbook.core.table import TABLE, Table, Who
from woundbook.testing.differences import Search, Trial, difference
from woundbook.testing.faults import fault, label
from woundbook.testing.samples import varied
from woundbook.testing.survey import Scene, Survey

_CASES_PER_ACTION = 30


def check_independent_targets(survey: Survey) -> None:
    search = Search(survey.rng)
    for kind in survey.ruleset.action_types.values():
        if kind.targets_independent is Action.targets_independent:
            continue
        for scene, case in survey.varied_cases(kind, _CASES_PER_ACTION):
            # The odds never split an action with answers, or one that involves others.
            table, action = case.table, varied(case.action, {"answers": {}})
            if len(action.names("who")) == 1:
                action = varied(action, {"who": survey.rng.sample(table.names(), 2)})
            splits = action.targets_independent() and not action.also_involves(table)
            if splits and len(action.names("who")) != 1:
                for who in action.named(table, "who") or table.characters:
                    _compare(survey, search, scene, Trial(table, action), who)


def _compare(survey: Survey, search: Search, scene: Scene, together: Trial, who: Who) -> None:
    table, action = together.table, together.action
    group = list(dict.fromkeys([TABLE, who, *action.named(table, "by")]))
    inside = tuple(name for name in action.names("who") if table.find(name) in group)
    alone = Trial(
        table.focused_on(group), action.model_copy(update={"who": inside}) if inside else action
    )

    def see(after: Table) -> tuple[Any, ...]:
        return tuple(after.states[each] for each in group)

    for ends in search.different_ends(together, alone, see, (survey.seed(), survey.seed())):
        if evidence := search.evidence(*ends, scene.actions_telling(difference(*ends))):
            raise fault(
                f"`targets_independent` is wrong for `{action.do}`: "
                f"it goes differently if {label(table, who)} is its only target",
                table,
                action,
                *evidence.lines("with the others there", "without them"),
            )
