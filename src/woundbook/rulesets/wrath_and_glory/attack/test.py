"""An attack's test: its pool, its DN, and what follows from the dice (W13, W27, W28, W35, W37)."""

from typing import NamedTuple

from woundbook.authoring import InvalidInput, count, d, limits
from woundbook.rulesets.wrath_and_glory import dice, harm, making_a_test
from woundbook.rulesets.wrath_and_glory.attack import damage
from woundbook.rulesets.wrath_and_glory.attack.damage import DamageDice, DamageRoll
from woundbook.rulesets.wrath_and_glory.attack.declared import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.making_a_test import Dues, Test
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, half
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dead

BLAST_DN = 3
_FLOOR = ", the lowest there is"


class AttackRoll(NamedTuple):
    """What an attack's own dice came to. It holds only what still matters, so that many merge."""

    dues: Dues
    complication: bool
    damage: DamageRoll | None = None
    """None for a miss."""
    critical: bool = False
    members: int = 1


def roll_to_hit(play: Play, attack: DeclaredAttack) -> None:
    """W13: a test against the first target's Defence. A success is a hit, with a die a shift."""
    attack, target = attack.as_it_starts(play), attack.targets[0]
    test = making_a_test.prepare(
        play,
        attack.attacker,
        _pool(play, attack),
        _dn(play, attack),
        has_shifts=not (target.victim.mob or attack.traits.blast),
        against=target.who,
        dn_is_secret=attack.dn_is_secret,
    )
    room = making_a_test.room_for_glory(play, test.roller, attack.limits)
    play.stage(_roll_and_land, attack, test, damage.damage_dice(play, attack), room)


def _pool(play: Play, attack: DeclaredAttack) -> int:
    """W22, W27: the dice that an attack gains."""
    by = attack.attacker.who
    pool = attack.add_up(attack.pool, "pool", play.look(by, _mob_bonus) if by else ())
    if pool.total > limits.DICE:
        raise InvalidInput(
            f"pool: with what is added, that is over the limit of {limits.DICE} dice"
        )
    if pool.applied:
        play.say(pool.rule, f"Pool {pool} = {pool.total} dice", by)
    return pool.total


def _mob_bonus(state: State) -> Modifiers:
    return (Modifier("half the mob", "pool", half(state.mob), "W27"),) if state.mob else ()


def _dn(play: Play, attack: DeclaredAttack) -> int:
    """W13, W28: Defence as it stands, plus the modifier, at least 1; then Unwieldy and range."""
    who, blast = attack.targets[0].who, attack.traits.blast
    dn = attack.add_up(BLAST_DN if blast else _defence(play, attack), "attack_dn")
    against = "Blast, in place of Defence," if blast else "Defence"
    play.say("W13", f"{who}: {against} {dn} gives DN {max(dn.total, 1)}{_FLOOR * (dn.total < 1)}")
    dn = attack.add_up(max(dn.total, 1), "late_dn")
    if dn.applied:
        play.say(dn.rule, f"DN {dn} = {dn.total}", who, attack.read_from)
    return dn.total


def _defence(play: Play, attack: DeclaredAttack) -> int:
    """W28: the first target's Defence, with its conditions and any Parry, and at least 1."""
    target = attack.targets[0]
    modifiers = play.look(target.who, _defence_modifiers) + target.modifiers
    defence = attack.add_up(target.defence or 0, "defence", modifiers)
    if defence.applied:
        gives = f"{max(defence.total, 1)}{_FLOOR * (defence.total < 1)}"
        play.say(defence.rule, f"{target.who}: Defence {defence} gives {gives}")
    return max(defence.total, 1)


def _defence_modifiers(state: State) -> Modifiers:
    return state.modifiers("defence")


def _roll_and_land(
    play: Play,
    attack: DeclaredAttack,
    test: Test,
    damage_dice: DamageDice,
    room_for_glory: int,
) -> None:
    """The dice, then the hits, then what a Complication does to the attacker."""
    blast = bool(attack.traits.blast)
    roll = play.stage(_roll, test, damage_dice, room_for_glory, blast, attack.supercharged)
    making_a_test.settle(play, test.roller, roll.dues, attack.limits)
    if roll.damage:
        play.stage(_land_on_all, attack, roll.damage, roll.critical, roll.members)
    if roll.complication and attack.supercharged:
        _overheat(play, attack)
    making_a_test.pay_for_complication(play, test.roller, roll.complication)


def _roll(
    play: Play,
    test: Test,
    damage_dice: DamageDice,
    room_for_glory: int,
    blast: bool,
    supercharged: bool,
) -> AttackRoll:
    """All of an attack's own dice."""
    outcome, target = play.stage(making_a_test.roll_test, test), test.against
    play.result(success=outcome.success, critical=outcome.critical, shifts=outcome.shifts)
    complication = outcome.complication and (test.roller.dying or supercharged)
    if not outcome.success:
        play.announce("W13", f"The attack misses {target}")
        return AttackRoll(outcome.dues, complication)
    play.announce("W13", f"The attack hits {target}{', and is critical' * outcome.critical}")
    members = 1
    if not (test.has_shifts or blast):
        members += outcome.spare_icons
        spare = count(outcome.spare_icons, "spare Icon")
        play.say("W13", f"{target}: It strikes 1 + {spare} = {count(members, 'member')}")
    dues = making_a_test.offer_shift(play, test.roller, outcome, room_for_glory)
    extra_dice = outcome.shifts - dues.shift_to_glory
    rolled = play.stage(damage.roll_damage, damage_dice, extra_dice, outcome.shifts > 0)
    return AttackRoll(dues, complication, rolled, outcome.critical, members)


def _land_on_all(
    play: Play, attack: DeclaredAttack, rolled: DamageRoll, critical: bool, members: int
) -> None:
    """W35: one damage roll for all. Without Blast, the critical and spare Icons are the first's."""
    attack = attack.given("shift") if rolled.shifted else attack
    damage.show_damage(play, attack, rolled)
    for target in attack.targets:
        first = target is attack.targets[0]
        struck = damage.members_in_blast(play, attack, target) or (members if first else 1)
        counts = critical and (first or bool(attack.traits.blast))
        damage.land(play, attack, target, rolled, counts, struck)


def _overheat(play: Play, attack: DeclaredAttack) -> None:
    """W37: a supercharged weapon's Complication burns its wielder."""
    if (attacker := attack.overheats) is None:
        play.announce("W37", "The weapon overheats, for d6 Mortal Wounds to its wielder")
        return
    by = attacker.who
    if all(target.who != by for target in attack.targets) or not play.look(by, is_dead):
        play.announce("W37", f"Supercharge: the weapon of {by} overheats")
        harm.take_mortal_wounds(play, attacker, play.roll(dice.OVERHEAT, d(6), by))
