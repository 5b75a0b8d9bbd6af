"""What a forecast may forget about a state. Whatever is not taken away here is kept.

Each detail below is dropped only if every action of the forecast has declared that it does not
need it. See `Action.needs_to_know`.
"""

from collections.abc import Iterable

from woundbook.authoring import Plan, Table, Who
from woundbook.rulesets.wrath_and_glory.conditions import DEFENCE, MATTERS_TO
from woundbook.rulesets.wrath_and_glory.state import STARTING_WRATH, Shared, State
from woundbook.rulesets.wrath_and_glory.victim import Victim

WOUNDS, SHOCK = "wounds", "shock"
"""How far past its maximum that pool is, which only healing can tell."""
WRATH, GLORY, AMMO = "wrath", "glory", "ammo"
DEATH = "death"
"""The numbers of the dead, which only coming back can tell."""
RUIN = "ruin"
"""Ruin that is spent without anyone choosing to."""
OWN_TURN = "own turn"
"""Whether it is their turn, and what was put on during it, which only its end can tell."""


def ruin_needed_by(table: Table, victims: Iterable[Who]) -> tuple[str, ...]:
    """For `needs_to_know`: RUIN, if any of these pays for Determination by default (W38)."""
    harmed = (Victim.from_sheet(who, table.characters[who].sheet) for who in victims)
    pays = any(each.determination and each.costs_ruin and each.rolls_by_default for each in harmed)
    return (RUIN,) if pays else ()


def lumped(state: State, plan: Plan) -> State:
    if state.memorable_injuries:  # no rule reads them
        state = state._replace(memorable_injuries=())
    if plan.needed is None:
        return state
    stats = state.stats
    if state.dead and not plan.needs(DEATH):
        return State(stats, dead=True)
    forgotten: dict[str, object] = {}
    may_heal = bool(state.granted)  # by a grant, of which no action's `needs_to_know` can tell
    if state.wounds > stats.max_wounds + 1 and not (may_heal or plan.needs(WOUNDS)):
        forgotten["wounds"] = stats.max_wounds + 1
    most = stats.max_shock
    if most is not None and state.shock > most + 1 and not (may_heal or plan.needs(SHOCK)):
        forgotten["shock"] = most + 1
    if state.wrath != STARTING_WRATH and not (plan.needs(WRATH) or _may_choose(plan, "reroll")):
        forgotten["wrath"] = STARTING_WRATH
    if state.ruin and not _may_spend_ruin(plan):
        forgotten["ruin"] = 0
    if state.this_turn is not None and not plan.needs(OWN_TURN):
        forgotten["this_turn"] = None
    elif state.this_turn is None and plan.whole_turns and plan.needs(OWN_TURN):
        forgotten["this_turn"] = ()  # the start of a turn wipes whatever is noted before it
    if (state.all_out or state.full_defence) and not plan.needs(DEFENCE):
        forgotten |= {"all_out": False, "full_defence": 0}
    if state.needs_resupply and not plan.needs(AMMO):
        forgotten |= {"empty": (), "used": (), "ammo_spent": 0}
    elif state.empty and stats.threat:
        forgotten["empty"] = ()
    if forgotten:
        state = state._replace(**forgotten)  # type: ignore[arg-type]
    for condition in state.conditions:
        if condition in MATTERS_TO and plan.needed.isdisjoint(MATTERS_TO[condition]):
            state = state.without(condition)
    return state


def lumped_shared(shared: Shared, plan: Plan) -> Shared:
    """The amounts of Glory and Ruin matter only if someone may spend them."""
    if plan.needed is None:
        return shared
    may_spend_glory = plan.needs(GLORY) or _may_choose(plan, "glory", "shift_glory")
    return shared._replace(
        glory=shared.glory if may_spend_glory else 0,
        ruin=shared.ruin if _may_spend_ruin(plan) else 0,
        ruin_is_untouched=False,
    )


def _may_spend_ruin(plan: Plan) -> bool:
    return plan.needs(RUIN) or _may_choose(plan, "reroll", "use_determination", "bodyguard")


def _may_choose(plan: Plan, *choices: str) -> bool:
    """Whether any of these may be answered with something other than its default."""
    return plan.optimises or not plan.answered.isdisjoint(choices)
