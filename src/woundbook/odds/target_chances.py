"""What one attack can expect against each foe, for the GM who is about to pick one."""

from collections.abc import Hashable, Mapping
from typing import Any

from pydantic import Field

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.fight import is_attack, living_on
from woundbook.core.model import Reply, fingerprint
from woundbook.core.play import replaced
from woundbook.core.table import TABLE, Table, Who, is_dead, view_of
from woundbook.core.turn_order import FIGHTING_SIDES
from woundbook.core.words import quote
from woundbook.odds import caches
from woundbook.odds.budget import Budget, IsCancelled, OverBudget
from woundbook.odds.explorer import Explorer
from woundbook.odds.outcomes import aftermath
from woundbook.odds.policy import DEFAULTS
from woundbook.odds.programs import Program, multiply_out
from woundbook.odds.starting_table import check_allowed

_WORK_FOR_ALL, _WORK_FOR_ONE = 4_000_000, 1_000_000
_RESULT = Who("result")


class TargetChance(Reply):
    hit: float
    down: float = Field(description="The chance that it leaves them dying or dead.")
    harm: float = Field(description="The mean change for the worse in their first meter.")
    unit: str = Field(description="That meter's name.")
    text: str = Field(description="Such as `62% · 2.4 Wounds`.")


def target_chances(
    table: Table, attack: Mapping[str, Any], cancelled: IsCancelled | None = None
) -> dict[str, TargetChance]:
    """By name, for each living foe of the attack's `by`, with any in its `who` attacked as well.

    A foe is left out if the rules refuse that attack, or if it is too much work. Raises
    InvalidInput unless `attack` is one, as in a scenario.
    """
    trial = _aimed_at_its_maker(table, attack)
    named = table.ruleset.read_action(attack).named(table, "who") if attack.get("who") else ()
    chosen = [who for who in named if not is_dead(table.states[who])]
    side = table.characters[trial.named(table, "by")[0]].side
    foes = [who for each in FIGHTING_SIDES if each != side for who in living_on(table, each)]
    budget, chances = Budget(_WORK_FOR_ALL, cancelled=cancelled), {}
    for foe in foes:
        names = [table.characters[who].name for who in dict.fromkeys([*chosen, foe])]
        try:
            action = trial.parse({**trial.given(), "who": names if len(names) > 1 else names[0]})
            chances[table.characters[foe].name] = _chance(table, action, foe, budget)
        except (Refused, InvalidInput, OverBudget):
            continue
    return chances


def _aimed_at_its_maker(table: Table, attack: object) -> Action:
    """The attack, checked but for its target."""
    if not (isinstance(attack, Mapping) and attack.get("by")):
        raise InvalidInput(f"must be an attack with its `do` and `by`, not {quote(attack)}")
    action = table.ruleset.read_action({**attack, "who": attack["by"]})
    if not is_attack(type(action)):
        raise InvalidInput(f"do: {quote(action.do)} has no chance to hit")
    return action


def _chance(table: Table, action: Action, foe: Who, budget: Budget) -> TargetChance:
    key = _cache_key(table, action, foe)
    chance: TargetChance | None = caches.figures.get(key)
    if chance is None:
        chance = _calculated(table, action, foe, budget.at_most(_WORK_FOR_ONE))
        caches.figures.keep(key, chance, 1)
    return chance


def _cache_key(table: Table, action: Action, foe: Who) -> Hashable:
    """Equal for like foes, and kept by a change to anyone whom the attack does not involve."""
    named = [who for field in NAME_FIELDS for who in action.named(table, field)]
    involved = (*named, *action.also_involves(table))
    cast = [table.characters[who]._replace(name="") for who in involved]
    states = tuple(table.states[who] for who in (TABLE, *involved))
    is_singled_out = repr(foe) in repr(states)  # as by someone whom they have pinned
    roles = tuple((who == foe, (who != foe or is_singled_out) and who) for who in involved)
    fields = action.as_json() | {"who": None}
    return table.ruleset, roles, states, fingerprint((fields, table.options, cast))


class _HitExplorer(Explorer):
    """Also writes down whom an attack hits, so that one pass gives both that and the harm.

    A `result` has its flags, and may list as `missed` the places, from 1, of the targets that a hit
    did not reach. Its numbers are left out, as they would keep like branches from merging.
    """

    def result(self, **fields: Any) -> None:
        flags = [name for name, value in fields.items() if value is True]
        for fact in (*flags, *fields.get("missed", ())):
            self.change(_RESULT, replaced, fact)


def _chance_to_hit(program: Program, flag: str, place: int, budget: Budget) -> float:
    total = 0.0
    for changes, chance in multiply_out(program, budget, only=_RESULT).outcomes.items():
        facts = [each.numbers[0] for each in changes if each.who == _RESULT]
        total += chance * (flag in facts and place not in facts)
    return min(total, 1)


def _calculated(table: Table, action: Action, foe: Who, budget: Budget) -> TargetChance:
    check_allowed(table, action)
    explorer = _HitExplorer(table, tuple(action.answers.items()), DEFAULTS, budget)
    program, place = explorer.tree(action.perform).program, action.named(table, "who").index(foe)
    hit = _chance_to_hit(program, action.result_chances["hit"], place + 1, budget)
    after, meter = aftermath(table, program, foe, budget), view_of(table, foe).meters[0]
    harm = abs(after.meters[meter.label].mean)
    return TargetChance(
        hit=hit,
        down=min(after.outlook.dying + after.outlook.dead, 1),
        harm=harm,
        unit=meter.label,
        text=f"{hit:.0%} · {harm:.1f} {meter.label}",
    )
