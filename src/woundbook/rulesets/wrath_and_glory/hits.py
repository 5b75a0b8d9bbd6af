"""A hit, from its damage to the harm that gets past Resilience (W3 to W5, W22, W23, W33 to W35)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, InvalidInput, Roll, Who, count, d, limits
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, half, shown, terms, total
from woundbook.rulesets.wrath_and_glory.blows import Blow, Strike, Target
from woundbook.rulesets.wrath_and_glory.harm import Harm, suffer, suffer_critical, victim_of
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play, Shared
from woundbook.rulesets.wrath_and_glory.weapons import Amount


class DamageDice(NamedTuple):
    """The dice of a hit, which are rolled once for all its targets."""

    by: Who | None
    ed: Amount | None
    """None for a hit without damage."""
    added: Terms
    scores: tuple[int, ...]
    scored_as: str
    mortal_per_six: int
    mortal: Amount
    shock: Amount


class Rolled(NamedTuple):
    """What those dice came to."""

    icons: int = 0
    mortal: int = 0
    shock: int = 0
    rends: bool = False
    """W34: the weapon is Rending, and there was a shift."""


def hit(play: Play, strike: Strike, critical: bool, shifts: int, members: int | None) -> None:
    """A hit that has landed: one roll of its dice, then each target in turn."""
    traits = strike.blow.traits
    if traits.blast and shifts:
        play.say("W35", "Blast has no shifts", strike.blow.read_from)
        shifts = 0
    rolled = play.stage(roll_damage, damage_dice(play, strike.blow), shifts)
    rolled = rolled._replace(rends=bool(traits.rending and shifts))
    show_damage(play, strike.blow, rolled)
    for target in strike.targets:
        struck = members or members_in_blast(play, strike.blow, target) or 1
        play.section(land, strike._replace(targets=(target,)), rolled, critical, struck)


def damage_dice(play: Play, blow: Blow) -> DamageDice:
    """W33: the extra dice that a blow gains from its traits, and how they score."""
    traits, short = blow.traits, blow.range == "short"
    waaagh = traits.waaagh and blow.by_an_ork and blow.by and play.look(blow.by, _is_wounded)
    added = terms(
        ("bonus", blow.bonus_ed),
        ("Rapid Fire", traits.rapid_fire if short else 0),
        ("Sniper", traits.sniper if blow.aim else 0),
        ("Supercharge", 3 if blow.supercharge else 0),
        ("Waaagh!", 1 if waaagh else 0),
    )
    if total(blow.ed.most, added) > limits.DICE:
        raise InvalidInput(f"ed: with what is added, that is over the limit of {limits.DICE} dice")
    scores, notes = dice.ICONS, []
    if traits.brutal or (traits.melta and short):
        scores = dice.BRUTAL_ICONS
        notes.append("Brutal, W2" if traits.brutal else "Melta scores as Brutal, W33")
    if traits.rad:
        scores = tuple(scores[min(face + traits.rad, 5)] for face in range(6))
        notes.append(f"Rad adds {traits.rad} to each face, W33")
    ed, scored_as = None if blow.damage is None else blow.ed, f"({'; '.join(notes)})" * bool(notes)
    return DamageDice(blow.by, ed, added, scores, scored_as, traits.mortal, blow.mortal, blow.shock)


def _is_wounded(fighter: Fighter) -> bool:
    return fighter.wounds > 0


def roll_damage(play: Play, damage: DamageDice, shifts: int) -> Rolled:
    """W3, W23: the extra dice, with one more for each shift, then any Mortal Wounds and Shock."""
    by, icons, from_sixes = damage.by, 0, 0
    if damage.ed is not None:
        printed = _roll_amount(play, dice.ED_COUNT, damage.ed, by)
        number = total(printed + shifts, damage.added)
        if damage.added:
            added = shown(damage.added + terms(("shifts", shifts)))
            rule = "W22" if damage.added[-1][0] == "bonus" else "W33"
            play.say(rule, f"Extra dice {printed}{added} = {number}", by)
        icons, from_sixes = _roll_extra_dice(play, damage, number)
    mortal = _roll_amount(play, dice.MORTAL_AMOUNT, damage.mortal, by)
    return Rolled(
        icons, mortal + from_sixes, _roll_amount(play, dice.SHOCK_AMOUNT, damage.shock, by)
    )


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


def show_damage(play: Play, blow: Blow, rolled: Rolled) -> None:
    """W3: say what the damage comes to, and what of the weapon's line was not applied."""
    if blow.left_to_gm:
        play.say("W3", f"Left to the GM from the weapon's line: {blow.left_to_gm}", blow.by)
    if blow.damage is not None and (rolled.icons or blow.added_damage):
        icons = f" + {count(rolled.icons, 'Icon')}" if rolled.icons else ""
        damage = total(blow.damage + rolled.icons, blow.added_damage)
        play.say("W3", f"Damage {blow.damage}{icons}{shown(blow.added_damage)} = {damage}", blow.by)


def mention_full_rules(play: Play, _table: Who, shared: Shared, traits: str) -> Shared:
    """Tell the GM, once, how to have traits applied."""
    if not shared.told_of_full_rules:
        how = "tick Full rules under House rules, or type `options --full-rules`"
        play.say("W3", f"Option full_rules would apply {traits}. To switch it on, {how}", TABLE)
    return shared._replace(told_of_full_rules=True)


def members_in_blast(play: Play, blow: Blow, target: Target) -> int:
    """W35: a Blast strikes half its rating in members of a mob. 0 for any other blow or target."""
    if not (target.mob and (blast := blow.traits.blast)):
        return 0
    struck = count(half(blast), "member")
    play.say("W35", f"Blast {blast} strikes {struck} of {target.who}", blow.read_from)
    return half(blast)


def land(play: Play, strike: Strike, rolled: Rolled, critical: bool, members: int) -> None:
    """A hit on the one target of `strike`, in the order of W3 to W11."""
    blow, (target,), options = strike
    who, damage = target.who, _damage_against(play, blow, target, rolled.icons)
    wounds, tie = (0, False) if damage is None else _past_resilience(play, strike, damage, rolled)
    if rolled.mortal or rolled.shock:
        direct = Harm(mortal=rolled.mortal, shock=rolled.shock)
        play.say("W4", f"Straight past the Resilience of {who}: {direct}")
    elif damage is None and not critical:
        play.announce("W3", f"The hit on {who} has no damage, and does nothing")
    if critical and not wounds:
        wounds, tie = 1, False
        play.say("W5", f"A critical deals {who} 1 Wound all the same")
    also_counted = (damage or 0) - wounds if options.annihilation == "damage" else 0
    harm = Harm(
        wounds, rolled.mortal, rolled.shock + tie, bool(blow.traits.agonising), _inflicts(blow)
    )
    if critical and options.critical_table and not target.mob:
        glory = play.look(TABLE, resources.glory_of) if blow.may_spend_glory else 0
        play.stage(suffer_critical, victim_of(play, who), harm, also_counted, blow.by, glory)
    else:
        play.section(suffer, who, harm, members, also_counted)


def _inflicts(blow: Blow) -> tuple[tuple[str, str, int], ...]:
    """W36: the conditions that a Wound from it brings. A Flamer sets on fire."""
    listed = [("Inflict", condition, number) for condition, number in blow.traits.inflict]
    if blow.traits.flamer and "on_fire" not in dict(blow.traits.inflict):
        listed.append(("Flamer", "on_fire", 0))
    return tuple(listed)


def _damage_against(play: Play, blow: Blow, target: Target, icons: int) -> int | None:
    """W34: the damage, with what Fleshbane and Warp Weapon add for this target."""
    if blow.damage is None:
        return None
    base, traits = total(blow.damage, blow.added_damage), blow.traits
    if not (traits.fleshbane or traits.warp_weapon):
        return base + icons
    flesh = target.toughness if traits.fleshbane else 0
    warp = max(target.resilience - 4 - (base + flesh), 0) if traits.warp_weapon else 0
    if added := terms(("Fleshbane", flesh), ("Warp Weapon", warp)):
        text = f"Damage {base + icons}{shown(added)} = {total(base + icons, added)}"
        play.say("W34", f"Against {target.who}: {text}", blow.read_from)
    return total(base + icons, added)


def _past_resilience(play: Play, strike: Strike, damage: int, rolled: Rolled) -> tuple[int, bool]:
    """W3: the Wounds, and whether damage tied with Resilience."""
    blow, (target,), options = strike
    who, ap = target.who, blow.ap
    if added := terms(("bonus", blow.bonus_ap), ("Rending", blow.traits.rending * rolled.rends)):
        ap = total(ap, added)
        play.say("W34" if rolled.rends else "W22", f"AP {blow.ap}{shown(added)} = {ap}", blow.by)
    left = target.resilience_against(ap, options)
    if ap and target.invulnerable:
        play.say("W3", f"{who} is invulnerable, and ignores AP {ap}", blow.read_from)
    elif ap:
        floor = ", its minimum" if left > target.resilience - ap else ""
        text = f"AP {ap} takes Resilience {target.resilience} to {left}{floor}"
        play.say("W3", f"{who}: {text}", blow.read_from)
    if damage > left:
        outcome = f"- Resilience {left} = {count(damage - left, 'Wound')}"
    elif damage == left:
        outcome = f"equals Resilience {left}: 1 Shock"
    else:
        outcome = f"is below Resilience {left}: no effect"
    play.say("W3", f"{who}: Damage {damage} {outcome}", blow.read_from)
    return max(damage - left, 0), damage == left


def take_mortal_wounds(play: Play, who: Who, mortal: int) -> None:
    """W4: Mortal Wounds from fire, bleeding or overheating, as a hit of their own."""
    play.say("W4", f"Straight past the Resilience of {who}: {Harm(mortal=mortal)}")
    play.section(suffer, who, Harm(mortal=mortal))
