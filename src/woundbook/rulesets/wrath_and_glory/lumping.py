"""What a forecast may forget about a state. Whatever is not taken away here is kept.

Each detail below is dropped only if every action of the forecast has declared that it does not
need it. See `Action.may_heal` and `Action.needs_to_know`.
"""

from woundbook.authoring import Plan
from woundbook.rulesets.wrath_and_glory.conditions import effect_of
from woundbook.rulesets.wrath_and_glory.state import STARTING_WRATH, Fighter, Shared

WOUNDS, SHOCK = "wounds", "shock"
"""How far past its maximum that pool is, which only healing can tell."""
WRATH = "wrath"
DEATH = "death"
"""The numbers of the dead, which only coming back can tell."""


def lumped(fighter: Fighter, plan: Plan) -> Fighter:
    if plan.needed is None:
        return fighter
    frame = fighter.frame
    if fighter.dead and not plan.needs(DEATH):
        return Fighter(frame, dead=True)
    forgotten: dict[str, object] = {}
    if fighter.memorable_injuries:
        forgotten["memorable_injuries"] = ()
    if fighter.wounds > frame.max_wounds + 1 and not plan.needs(WOUNDS):
        forgotten["wounds"] = frame.max_wounds + 1
    if frame.max_shock is not None and fighter.shock > frame.max_shock and not plan.needs(SHOCK):
        forgotten["shock"] = frame.max_shock + 1
    rerolls = frame.full_rules and _may_choose(plan, "reroll")
    if fighter.wrath != STARTING_WRATH and not (plan.needs(WRATH) or rerolls):
        forgotten["wrath"] = STARTING_WRATH
    if fighter.ruin and not _may_spend_ruin(plan):
        forgotten["ruin"] = 0
    if forgotten:
        fighter = fighter._replace(**forgotten)  # type: ignore[arg-type]
    for condition in fighter.conditions:
        if _is_idle(condition, frame.full_rules, plan):
            fighter = fighter.without(condition)
    return fighter


def lumped_shared(shared: Shared, plan: Plan) -> Shared:
    """By default nobody spends Glory or Ruin, and then their amounts cannot matter."""
    if plan.needed is None:
        return shared
    return shared._replace(
        glory=shared.glory if _may_choose(plan, "glory", "shift_glory") else 0,
        ruin=shared.ruin if _may_spend_ruin(plan) else 0,
        told_of_full_rules=False,
        ruin_is_untouched=False,
    )


def _is_idle(condition: str, full_rules: bool, plan: Plan) -> bool:
    matters_to = effect_of(condition, full_rules).matters_to
    return matters_to is not None and not any(map(plan.needs, matters_to))


def _may_spend_ruin(plan: Plan) -> bool:
    return _may_choose(plan, "reroll", "use_determination")


def _may_choose(plan: Plan, *choices: str) -> bool:
    """Whether any of these may be answered with something other than its default."""
    return plan.optimises or not plan.answered.isdisjoint(choices)
