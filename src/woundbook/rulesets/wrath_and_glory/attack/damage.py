"""A hit's damage, as far as what gets past Resilience (W3 to W5, W22, W23, W33 to W35)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, InvalidInput, Roll, Who, count, d, limits
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.attack.declared import DeclaredAttack, Target
from woundbook.rulesets.wrath_and_glory.harm import Harm, suffer, suffer_critical
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, add_up, half
from woundbook.rulesets.wrath_and_glory.state import Play
from woundbook.rulesets.wrath_and_glory.traits import Traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount


class DamageDice(NamedTuple):
    """The dice of a hit, which are rolled once for all its targets."""

    by: Who | None
    ed: Amount | None
    """None for a hit without damage."""
    added: Modifiers
    scores: tuple[int, ...]
    scored_as: str
    mortal_per_six: int
    mortal: Amount
    shock: Amount
    shift_matters: bool
    """Some modifier holds only after a shift."""


class DamageRoll(NamedTuple):
    """What those dice came to."""

    icons: int
    mortal: int
    shock: int
    shifted: bool
    """There was a shift, and that matters."""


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
    show_damage(play, attack, rolled)
    for target in attack.targets:
        struck = members or members_in_blast(play, attack, target) or 1
        play.stage(land, attack, target, rolled, critical, struck)


def damage_dice(play: Play, attack: DeclaredAttack) -> DamageDice:
    """W33: the extra dice that an attack gains, and how they score."""
    traits, by = attack.traits, attack.attacker.who
    most = attack.add_up(attack.ed.most, "ed")
    if most.total > limits.DICE:
        raise InvalidInput(f"ed: with what is added, that is over the limit of {limits.DICE} dice")
    scores, notes = dice.ICONS, []
    if traits.brutal or (traits.melta and "short" in attack.circumstances):
        scores = dice.BRUTAL_ICONS
        notes.append("Brutal, W2" if traits.brutal else "Melta scores as Brutal, W33")
    if traits.rad:
        scores = tuple(scores[min(face + traits.rad, 5)] for face in range(6))
        notes.append(f"Rad adds {traits.rad} to each face, W33")
    return DamageDice(
        by,
        None if attack.damage is None else attack.ed,
        most.applied and tuple([each._replace(limits=()) for each in most.applied]),
        scores,
        f"({'; '.join(notes)})" if notes else "",
        traits.mortal,
        attack.mortal,
        attack.shock,
        attack.depends_on("shift"),
    )


def roll_damage(play: Play, damage: DamageDice, shifts: int, shifted: bool) -> DamageRoll:
    """W3, W23: the extra dice, with one more for each of `shifts`, then Mortal Wounds and Shock.

    `shifted` also counts a shift that was given for Glory.
    """
    by, icons, from_sixes = damage.by, 0, 0
    if damage.ed is not None:
        number = _roll_amount(play, dice.ED_COUNT, damage.ed, by)
        if damage.added:
            rule = damage.added[-1].rule
            extra = add_up(number, "ed", (*damage.added, Modifier("shifts", "ed", shifts, rule)))
            play.say(rule, f"Extra dice {extra} = {extra.total}", by)
            number = extra.total
        else:
            number += shifts
        icons, from_sixes = _roll_extra_dice(play, damage, number)
    mortal = from_sixes + _roll_amount(play, dice.MORTAL_AMOUNT, damage.mortal, by)
    shock = _roll_amount(play, dice.SHOCK_AMOUNT, damage.shock, by)
    return DamageRoll(icons, mortal, shock, shifted and damage.shift_matters)


def _roll_extra_dice(play: Play, damage: DamageDice, number: int) -> tuple[int, int]:
    """W3, W33: their Icons, and the Mortal Wounds from a Mortal weapon's sixes."""
    by, per_six = damage.by, damage.mortal_per_six
    if not per_six:
        return play.roll(dice.ED, dice.icons(number, damage.scores), by, damage.scored_as), 0
    score = play.roll(dice.ED, dice.icons_and_sixes(number, damage.scores), by, damage.scored_as)
    if score.unsure_sixes:
        raise dice.needs_faces(dice.ED, "each 6 of a Mortal weapon counts")
    if mortal := score.sixes * per_six:
        sixes = count(score.sixes, "six", "sixes")
        play.say("W33", f"Mortal {per_six} x {sixes} = {count(mortal, 'Mortal Wound')}", by)
    return score.icons, mortal


def _roll_amount(play: Play, roll: Roll, amount: Amount, by: Who | None) -> int:
    if not amount.sides:
        return amount.number
    rolled = play.roll(roll, d(amount.sides, amount.number), by)
    if amount.plus:
        play.say(roll.rule, f"{roll.title} {rolled} + {amount.plus} = {rolled + amount.plus}", by)
    return rolled + amount.plus


def show_damage(play: Play, attack: DeclaredAttack, rolled: DamageRoll) -> None:
    """W3: say what the damage comes to, and what of the weapon's line was not applied."""
    by = attack.attacker.who
    if attack.left_to_gm:
        play.say("W3", f"Left to the GM from the weapon's line: {attack.left_to_gm}", by)
    if attack.damage is None:
        return
    damage = attack.add_up(attack.damage + rolled.icons, "damage")
    if rolled.icons or damage.applied:
        icons = f" + {count(rolled.icons, 'Icon')}" if rolled.icons else ""
        play.say("W3", f"Damage {attack.damage}{icons}{damage.terms} = {damage.total}", by)


def members_in_blast(play: Play, attack: DeclaredAttack, target: Target) -> int:
    """W35: a Blast strikes half its rating in members of a mob. Otherwise it is 0."""
    if not (target.victim.mob and (blast := attack.traits.blast)):
        return 0
    struck = count(half(blast), "member")
    play.say("W35", f"Blast {blast} strikes {struck} of {target.who}", attack.read_from)
    return half(blast)


def land(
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
    if critical and attack.critical_table and not victim.mob:
        glory = 0 if attack.attacker.threat else play.look(TABLE, resources.glory_of)
        victim, by = victim.as_they_stand(play), attack.attacker.who
        play.stage(suffer_critical, victim, harm, also_counted, by, glory)
    else:
        play.stage(suffer, victim, harm, members, also_counted)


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
        play.say(ap.rule, f"AP {ap} = {ap.total}", attack.attacker.who)
    who, left = target.who, target.resilience_against(ap.total)
    if ap.total and target.invulnerable:
        play.say("W3", f"{who} is invulnerable, and ignores AP {ap.total}", attack.read_from)
    elif ap.total:
        floor = ", its minimum" if left > target.resilience - ap.total else ""
        text = f"AP {ap.total} takes Resilience {target.resilience} to {left}{floor}"
        play.say("W3", f"{who}: {text}", attack.read_from)
    if damage > left:
        outcome = f"- Resilience {left} = {count(damage - left, 'Wound')}"
    elif damage == left:
        outcome = f"equals Resilience {left}: 1 Shock"
    else:
        outcome = f"is below Resilience {left}: no effect"
    play.say("W3", f"{who}: Damage {damage} {outcome}", attack.read_from)
    return max(damage - left, 0), damage == left
