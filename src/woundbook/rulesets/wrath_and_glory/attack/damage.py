"""A hit's damage, as far as what gets past Resilience (W3 to W5, W22, W23, W33 to W35)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Who, count
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.attack.damage_dice import (
    DamageDice,
    DamageRoll,
    damage_dice,
    roll_amount,
    roll_damage,
)
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack, Target
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on
from woundbook.rulesets.wrath_and_glory.harm import (
    Harm,
    follow_a_fall,
    suffer,
    suffer_critical,
)
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Number, add_up, half
from woundbook.rulesets.wrath_and_glory.state import Play
from woundbook.rulesets.wrath_and_glory.traits import Traits


class Landed(NamedTuple):
    """What the test of an attack that hits means for its damage."""

    extra_dice: int
    shifted: bool
    critical: bool
    members: int
    missed: tuple[Who, ...]


def deal_damage(
    play: Play, attack: DeclaredAttack, dice_for_damage: DamageDice, hit: Landed
) -> None:
    """A stage apart from the test, so that the odds work it out once for many tests."""
    rolled = play.stage(roll_damage, dice_for_damage, hit.extra_dice, hit.shifted)
    play.stage(_land_on_all, attack, rolled, hit.critical, hit.members, hit.missed)


def _land_on_all(
    play: Play,
    attack: DeclaredAttack,
    rolled: DamageRoll,
    critical: bool,
    members: int,
    missed: tuple[Who, ...],
) -> None:
    """W35, W44: one damage roll. Without Blast, only the first who is hit takes a critical."""
    attack = attack.given("shift") if rolled.shifted else attack
    _show_damage(play, attack, rolled)
    for place, target in enumerate([each for each in attack.targets if each.who not in missed]):
        struck = _members_in_blast(play, attack, target) or (1 if place else members)
        counts = critical and (not place or bool(attack.traits.blast))
        _land(play, attack, target, rolled, counts, struck)
    if critical:
        _gain_ruin_for_critical(play, attack)


def hit(
    play: Play, attack: DeclaredAttack, critical: bool, shifts: int, members: int | None
) -> None:
    """A hit that has landed: one roll of its dice, then each target in turn."""
    if attack.traits.blast and shifts:
        play.say("W35", "Blast has no shifts", attack.read_from)
        shifts = 0
    attack = attack.as_it_starts(play)
    rolled = play.stage(roll_damage, damage_dice(play, attack), shifts, shifts > 0)
    attack = attack.given("shift") if rolled.shifted else attack
    _show_damage(play, attack, rolled)
    for target in attack.targets:
        struck = members or _members_in_blast(play, attack, target) or 1
        play.stage(_land, attack, target, rolled, critical, struck)
    if critical:
        _gain_ruin_for_critical(play, attack)


def _gain_ruin_for_critical(play: Play, attack: DeclaredAttack) -> None:
    """W57: once, however many it strikes."""
    for each in attack.add_up(0, "critical_ruin").applied:
        play.say("W57", f"{each.label}: the critical earns {each.amount} Ruin", TABLE)
        play.change(TABLE, resources.add_ruin, each.amount, "W57", attack.limits.ruin)


def _show_damage(play: Play, attack: DeclaredAttack, rolled: DamageRoll) -> None:
    """W3: say what the damage comes to, and what of the weapon's line was not applied."""
    by = attack.attacker.who
    if attack.left_to_gm:
        play.say("W3", f"Left to the GM from the weapon's line: {attack.left_to_gm}", by)
    if attack.damage is None:
        return
    damage = attack.add_up(attack.damage + rolled.icons, "damage")
    if rolled.icons or damage.applied:
        icons = f" + {count(rolled.icons, 'Icon')}" if rolled.icons else ""
        text = f"Damage {attack.damage}{icons}{damage.terms} = {damage.total}"
        play.say("W3", text, by, *damage.whose)


def _members_in_blast(play: Play, attack: DeclaredAttack, target: Target) -> int:
    """W35: a Blast strikes half its rating in members of a mob. Otherwise it is 0."""
    if not (target.victim.mob and (blast := attack.traits.blast)):
        return 0
    struck = count(half(blast), "member")
    play.say("W35", f"Blast {blast} strikes {struck} of {target.who}", attack.read_from)
    return half(blast)


def _land(
    play: Play,
    attack: DeclaredAttack,
    target: Target,
    rolled: DamageRoll,
    critical: bool,
    members: int,
) -> None:
    """A hit on one target, in the order of W3 to W11."""
    victim, who, traits = target.victim, target.who, attack.traits
    damage, wounds, tie = 0, 0, False
    if attack.damage is not None:
        damage = _damage_against(play, attack, target, attack.damage, rolled.icons)
        wounds, tie = _past_resilience(play, attack, target, damage)
    if rolled.mortal or rolled.shock:
        direct = Harm(mortal=rolled.mortal, shock=rolled.shock)
        play.say("W4", f"Straight past the Resilience of {who}: {direct}")
    elif attack.damage is None and not critical:
        play.announce("W3", f"The hit on {who} has no damage, and does nothing")
    if critical and not wounds:
        wounds, tie = 1, False
        play.say("W5", f"A critical deals {who} 1 Wound all the same")
    also_counted = damage - wounds if attack.annihilation == "damage" else 0
    harm = Harm(
        wounds, rolled.mortal, rolled.shock + tie, bool(traits.agonising), _inflicts(traits)
    )
    if victim.determination and (denier := attack.giver_of("denies_determination")):
        play.say("W57", f"{denier}: {who} cannot roll Determination", attack.read_from)
        victim = victim._replace(determination=0)
    if critical and not victim.mob:
        harm = harm._replace(mortal=harm.mortal + _mortal_for_a_critical(play, attack))
        for ability, condition, rating in attack.critical_inflicts:
            play.say("W57", f"{ability} counts on a critical", attack.read_from)
            put_on(play, who, "W57", condition, rating, immunities=victim.protection.immunities)
    if critical and attack.critical_table and not victim.mob:
        glory = 0 if attack.attacker.threat else play.look(TABLE, resources.glory_of)
        free, by = _for_a_critical(play, attack, "critical_glory"), attack.attacker.who
        play.stage(suffer_critical, victim.as_they_stand(play), harm, also_counted, by, glory, free)
    else:
        play.stage(suffer, victim, harm, members, also_counted)
    follow_a_fall(play, victim)


def _mortal_for_a_critical(play: Play, attack: DeclaredAttack) -> int:
    mortal = _for_a_critical(play, attack, "critical_mortal")
    for ability, roll in attack.critical_rolls:
        play.say("W57", f"{ability}: the critical gains {roll} Mortal Wounds", attack.read_from)
        mortal += roll_amount(play, dice.ABILITY_AMOUNT, roll, attack.attacker.who)
    return mortal


def _for_a_critical(play: Play, attack: DeclaredAttack, number: Number) -> int:
    """W57: the Mortal Wounds, or the free Glory, that abilities add."""
    added = attack.add_up(0, number)
    for each in added.applied:
        words = f"{each.amount} Glory, for nothing"
        words = count(each.amount, "Mortal Wound") if number == "critical_mortal" else words
        play.say("W57", f"{each.label}: the critical gains {words}", attack.read_from, each.whose)
    return added.total


def _inflicts(traits: Traits) -> tuple[tuple[str, str, int], ...]:
    """W36: the conditions that a Wound from it brings. A Flamer sets on fire."""
    listed = [("Inflict", condition, number) for condition, number in traits.inflict]
    if traits.flamer and "on_fire" not in dict(traits.inflict):
        listed.append(("Flamer", "on_fire", 0))
    return tuple(listed)


def _damage_against(
    play: Play, attack: DeclaredAttack, target: Target, printed: int, icons: int
) -> int:
    """W34: the damage, with what Fleshbane and Warp Weapon add for this target."""
    base, traits = attack.add_up(printed, "damage").total, attack.traits
    if not (traits.fleshbane or traits.warp_weapon):
        return base + icons
    flesh = target.toughness if traits.fleshbane else 0
    warp = max(target.resilience - 4 - (base + flesh), 0) if traits.warp_weapon else 0
    added = (
        Modifier("Fleshbane", "damage", flesh, "W34"),
        Modifier("Warp Weapon", "damage", warp, "W34"),
    )
    damage = add_up(base + icons, "damage", added)
    if damage.applied:
        text = f"Against {target.who}: Damage {damage} = {damage.total}"
        play.say(damage.rule, text, attack.read_from)
    return damage.total


def _past_resilience(
    play: Play, attack: DeclaredAttack, target: Target, damage: int
) -> tuple[int, bool]:
    """W3: the Wounds, and whether damage tied with Resilience."""
    ap = attack.add_up(attack.ap, "ap")
    if ap.applied:
        play.say(ap.rule, f"AP {ap} = {ap.total}", attack.attacker.who, *ap.whose)
    if (hardened := add_up(target.own_resilience, "resilience", target.modifiers)).applied:
        text = f"{target.who}: Resilience {hardened} = {target.resilience}"
        play.say(hardened.rule, text, *hardened.whose)
    who, left = target.who, target.resilience_against(ap.total)
    if (felt := target.ap_felt(ap.total)) != ap.total:
        blunted = add_up(ap.total, "incoming_ap", target.modifiers)
        play.say("W57", f"{who}: AP {blunted} leaves {felt}", attack.read_from, *blunted.whose)
    if felt and target.invulnerable:
        play.say("W3", f"{who} is invulnerable, and ignores AP {felt}", attack.read_from)
    elif felt:
        floor = ", its minimum" if left > target.resilience - felt else ""
        text = f"AP {felt} takes Resilience {target.resilience} to {left}{floor}"
        play.say("W3", f"{who}: {text}", attack.read_from)
    if damage > left:
        outcome = f"- Resilience {left} = {count(damage - left, 'Wound')}"
    elif damage == left:
        outcome = f"equals Resilience {left}: 1 Shock"
    else:
        outcome = f"is below Resilience {left}: no effect"
    play.say("W3", f"{who}: Damage {damage} {outcome}", attack.read_from)
    return max(damage - left, 0), damage == left
