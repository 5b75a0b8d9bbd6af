"""An attack's DN (W13, W28, W42 to W44, W48, W49)."""

from woundbook.authoring import Who, count
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack, Target
from woundbook.rulesets.wrath_and_glory.conditions import effect_of
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers
from woundbook.rulesets.wrath_and_glory.state import Play, defence_modifiers

FLOOR = ", the lowest there is"


def dns_of(play: Play, attack: DeclaredAttack, is_pinned: bool) -> dict[Who, int]:
    """The DN for each target whom it is tested against, before the attacker's own penalties."""
    last = effect_of("pinned").modifiers if is_pinned else ()
    if attack.is_multi_attack:
        last += (_multi_attack_penalty(play, attack),)
    return {each.who: _dn(play, attack, each, last) for each in attack.tested_against}


def _multi_attack_penalty(play: Play, attack: DeclaredAttack) -> Modifier:
    """W44: 2 for each target after the first, or 1 with Reaping, less Spray and abilities."""
    each, more = 1 if attack.traits.reaping else 2, len(attack.targets) - 1
    penalty = attack.add_up(each * more, "multi_attack")
    amount, reaping = max(penalty.total, 0), " (Reaping)" * bool(attack.traits.reaping)
    arithmetic = f"{count(more, 'more target')} x {each}{reaping}{penalty.terms}"
    play.say("W44", f"Multi-Attack: {arithmetic} adds {amount}", attack.read_from, *penalty.whose)
    return Modifier("Multi-Attack", "late_dn", amount, "W44")


def _dn(play: Play, attack: DeclaredAttack, target: Target, last: Modifiers) -> int:
    """W13, W28: Defence as it stands, plus the modifier, at least 1; then all that comes last."""
    who, fixed = target.who, attack.fixed_dn
    dn = attack.add_up(_defence(play, attack, target) if fixed is None else fixed, "attack_dn")
    instead = "Blast" if attack.printed_dn is None else "Its own DN"
    against = "Defence" if fixed is None else f"{instead}, in place of Defence,"
    text = f"{who}: {against} {dn} gives DN {max(dn.total, 1)}{FLOOR * (dn.total < 1)}"
    from_a_sheet = attack.printed_dn is not None or any(each.rule != "W13" for each in dn.applied)
    play.say("W13", text, attack.read_from if from_a_sheet else None, *dn.whose)
    dn = attack.add_up(max(dn.total, 1), "late_dn", last)
    if dn.applied:
        whose = f"{who}: " * attack.is_multi_attack
        play.say(dn.rule, f"{whose}DN {dn} = {dn.total}", who, attack.read_from)
    return dn.total


def _defence(play: Play, attack: DeclaredAttack, target: Target) -> int:
    """W28: their Defence, with their conditions, stance, abilities and Parry, and at least 1."""
    modifiers = play.look(target.who, defence_modifiers) + target.modifiers
    defence = attack.add_up(target.defence or 0, "defence", modifiers)
    if defence.applied:
        gives = f"{max(defence.total, 1)}{FLOOR * (defence.total < 1)}"
        play.say(defence.rule, f"{target.who}: Defence {defence} gives {gives}", *defence.whose)
    return max(defence.total, 1)
