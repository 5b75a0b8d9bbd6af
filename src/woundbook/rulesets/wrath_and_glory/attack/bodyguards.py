"""Taking an attack that was meant for an ally (W57)."""

from collections.abc import Collection
from contextlib import suppress

from woundbook.authoring import Refused, Table, Who
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.abilities.held import Held
from woundbook.rulesets.wrath_and_glory.holdings import stands_as, table_facts
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_down


def guards_of(table: Table, who: Who) -> list[tuple[Who, Held]]:
    """Each ally who could guard them, with the ability that says so."""
    guards = table_facts(table.characters).bodyguards if table.options.full_rules else ()
    return [
        (guard, each)
        for guard, each in guards
        if each.bodyguard
        and stands_as(table, guard, who, "allies")
        and each.bodyguard.guards(table.characters[who].sheet.has_keyword)
        and table.characters[guard].sheet.total_defence is not None
    ]


def steps_in(
    play: Play, who: Who, by: Who | None, circumstances: Collection[Circumstance]
) -> Who | None:
    """Ask each guard who can, until one takes the attack, and pays for that."""
    for guard, ability in guards_of(play.table, who):
        fits = guard != by and all(limit in circumstances for limit in ability.limits)
        if not (fits and play.look(guard, _is_ready) and _can_pay(play, guard, ability)):
            continue
        price = "".join(f", for {amount} {name.title()}" for name, amount in ability.costs)
        detail = f"meant for {who}, with {ability.name}{price}"
        if play.choose(dice.BODYGUARD, dice.YES_OR_NO, "no", guard, detail) == "yes":
            play.announce("W57", f"{guard} takes the attack that was meant for {who}")
            for cost in ability.costs:
                resources.pay(play, guard, *cost, "W57")
            play.change(guard, _has_guarded)
            return guard
    return None


def _can_pay(play: Play, guard: Who, ability: Held) -> bool:
    with suppress(Refused):
        for cost in ability.costs:
            resources.require(play.look, guard, *cost, "W57")
        return True
    return False


def _is_ready(state: State) -> bool:
    return not (is_down(state) or state.has_guarded or "terror" in state.conditions)


def _has_guarded(_play: Play, _guard: Who, state: State) -> State:
    return state._replace(has_guarded=True)
