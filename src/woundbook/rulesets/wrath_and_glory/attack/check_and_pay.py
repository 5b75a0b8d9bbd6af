"""All that can stop an attack before its dice. Whatever it costs is paid after the last check."""

from typing import TYPE_CHECKING, NamedTuple, Self

from woundbook.authoring import InvalidInput, Refused, Who
from woundbook.rulesets.wrath_and_glory import resources
from woundbook.rulesets.wrath_and_glory.abilities.held import Resource
from woundbook.rulesets.wrath_and_glory.ammunition import Firing
from woundbook.rulesets.wrath_and_glory.attack.declaring import Declaration
from woundbook.rulesets.wrath_and_glory.refusals import require_more_than_basic
from woundbook.rulesets.wrath_and_glory.state import Look, Play, State, spend, spent_by

if TYPE_CHECKING:
    from woundbook.rulesets.wrath_and_glory.attack.action import Attack

LEAST_DEFENCE_FOR_ALL_OUT = 3
_NOT_BASIC = {
    "aim": "aim",
    "charge": "charge",
    "all_out": "go all-out",
    "called_shot": "call a shot",
    "full_auto": "fire on full auto",
    "spray": "spray",
    "braced": "brace",
}


def check_options(action: "Attack", declared: Declaration, full_rules: bool) -> None:
    """W43, W47: raises InvalidInput for an option on an attack that it is not for."""
    circumstances, striker = declared.attack.circumstances, declared.striker
    melee = "melee" in circumstances
    if action.aim and melee:
        raise InvalidInput("aim: a melee attack is not aimed")
    if (action.charge or action.all_out) and not melee:
        raise InvalidInput(f"{'charge' if action.charge else 'all_out'}: is only for melee")
    if action.all_out and not striker:
        raise InvalidInput("all_out: say who attacks (by), as it lowers their Defence")
    if action.full_auto and action.spray:
        raise InvalidInput("spray: cannot go with full_auto")
    if (action.full_auto or action.spray) and full_rules and declared.reading.salvo in (None, "-"):
        option = "full_auto" if action.full_auto else "spray"
        raise InvalidInput(f"{option}: needs a weapon with a Salvo, such as Salvo 2")
    if action.engaged and (action.range or action.aim or "ranged" not in circumstances):
        raise InvalidInput("engaged: is only for a ranged attack, with no range or aim")
    if (action.glory_dice or action.glory_damage) and not (striker and not striker.sheet.threat):
        raise InvalidInput("only a hero's attack can spend Glory")


def check_is_complete(declared: Declaration) -> None:
    """Raises InvalidInput if it lacks a pool, or a DN."""
    attack = declared.attack
    if not attack.pool:
        raise InvalidInput("pool is required, unless the weapon has one")
    for target in attack.tested_against if attack.fixed_dn is None else ():
        if target.defence is None:
            raise InvalidInput(f"who: the sheet of {target.who} has neither defence nor initiative")


class Requirements(NamedTuple):
    """What an attack needs of its attacker, and what it costs them."""

    beyond_basic: str = ""
    """W14: what it does, in words, that the simplest form of an attack does not."""
    barred: tuple[str, str] | None = None
    """The rule that forbids it, whatever state they are in, and why."""
    firing: Firing | None = None
    costs: tuple[tuple[Resource, int, str], ...] = ()
    """Each with its rule."""
    once_a_fight: tuple[str, ...] = ()
    all_out: bool = False

    @classmethod
    def of(cls, action: "Attack", declared: Declaration, full_rules: bool) -> Self:
        attack, striker, fields = declared.attack, declared.striker, vars(action)
        beyond = [words for option, words in _NOT_BASIC.items() if fields[option]]
        beyond += ["make a Multi-Attack"] * attack.is_multi_attack
        costs: list[tuple[Resource, int, str]] = [
            (*cost, "W54") for each in declared.abilities for cost in each.costs
        ]
        if glory := action.glory_dice + action.glory_damage:
            costs.append(("glory", glory, "W47"))
        empties = action.full_auto or action.spray
        return cls(
            beyond[0] if beyond else "",
            _barred(action, declared),
            Firing.of(striker.sheet, attack.weapon, full_rules, empties) if striker else None,
            tuple(costs),
            tuple([each.name for each in declared.abilities if each.once_a_fight]),
            action.all_out,
        )

    def check(self, look: Look, by: Who | None) -> None:
        """Raises Refused if it cannot be made now."""
        if by and self.beyond_basic:
            require_more_than_basic(look, by, self.beyond_basic)
        if self.barred:
            raise Refused(*self.barred)
        if not by:
            return
        if self.firing:
            self.firing.check(look, by)
        for name in self.once_a_fight:
            if name in look(by, spent_by):
                raise Refused("W57", f"{by} has already used {name} in this fight")
        owed: dict[Resource, int] = {}
        for resource, amount, rule in self.costs:
            owed[resource] = owed.get(resource, 0) + amount
            resources.require(look, by, resource, owed[resource], rule)

    def pay(self, play: Play, by: Who) -> None:
        if self.firing:
            self.firing.spend(play, by)
        for resource, amount, rule in self.costs:
            resources.pay(play, by, resource, amount, rule)
        for name in self.once_a_fight:
            play.change(by, spend, name)
        if self.all_out:
            play.change(by, _go_all_out)


def _barred(action: "Attack", declared: Declaration) -> tuple[str, str] | None:
    attack, striker = declared.attack, declared.striker
    if "engaged" in attack.circumstances and not attack.traits.pistol:
        return "W43", "only a Pistol can be fired while engaged"
    least = LEAST_DEFENCE_FOR_ALL_OUT
    if action.all_out and striker and (striker.sheet.total_defence or 0) < least:
        return "W43", f"{striker.who} needs a Defence of {least} or more to go all-out"
    for ability in declared.out_of_limits:
        return "W54", f"{ability.name} is not for this attack, as one of its limits does not hold"
    return None


def _go_all_out(play: Play, who: Who, state: State) -> State:
    play.say("W43", f"{who} goes all-out, and has 2 less Defence until their next turn")
    return state._replace(all_out=True)
