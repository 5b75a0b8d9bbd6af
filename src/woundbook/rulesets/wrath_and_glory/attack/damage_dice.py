"""A hit's dice, which are rolled once for all its targets (W3, W23, W33, W49, W50)."""

from typing import NamedTuple

from woundbook.authoring import InvalidInput, Roll, Who, count, d, limits
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, add_up
from woundbook.rulesets.wrath_and_glory.state import Play
from woundbook.rulesets.wrath_and_glory.weapons import Amount


class DamageDice(NamedTuple):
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
    tearing: bool
    rerolls_ones: str
    """W57: the ability that has 1s rolled again."""
    per_shift: Modifiers
    """W53: the extra dice that each shift brings, besides its own."""
    potency: int | None
    """W49: None unless it is Psychic, and 0 if its shifts bring nothing."""


class DamageRoll(NamedTuple):
    """What those dice came to."""

    icons: int
    mortal: int
    shock: int
    shifted: bool
    """There was a shift, and that matters."""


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
        bool(traits.tearing),
        "" if traits.tearing else attack.giver_of("reroll_ed_ones"),
        attack.add_up(0, "ed_a_shift").applied,
        traits.potency if traits.psychic else None,
    )


def roll_damage(play: Play, damage: DamageDice, shifts: int, shifted: bool) -> DamageRoll:
    """W3, W23: the extra dice, with one more for each of `shifts`, then Mortal Wounds and Shock.

    `shifted` also counts a shift that was given for Glory.
    """
    by, icons, from_sixes, more_mortal, more_shock = damage.by, 0, 0, 0, 0
    if damage.potency is not None:
        shifts, more_mortal, more_shock = _potency(play, damage, shifts)
    if damage.ed is not None:
        number = roll_amount(play, dice.ED_COUNT, damage.ed, by)
        number = _extra_dice(play, damage, number, shifts)
        icons, from_sixes = _roll_extra_dice(play, damage, number)
    mortal = from_sixes + more_mortal + roll_amount(play, dice.MORTAL_AMOUNT, damage.mortal, by)
    shock = more_shock + roll_amount(play, dice.SHOCK_AMOUNT, damage.shock, by)
    return DamageRoll(icons, mortal, shock, shifted and damage.shift_matters)


def _potency(play: Play, damage: DamageDice, shifts: int) -> tuple[int, int, int]:
    """W49: the extra dice, Mortal Wounds and Shock that a power's shifts buy."""
    if not (bought := shifts // damage.potency if damage.potency else 0):
        return 0, 0, 0
    if damage.ed is not None:
        gains, words = (bought, 0, 0), count(bought, "extra die", "extra dice")
    elif damage.mortal.most:
        gains, words = (0, bought, 0), count(bought, "Mortal Wound")
    else:
        gains, words = (0, 0, bought), f"{bought} Shock"
    play.say("W49", f"Potency {damage.potency}: {count(shifts, 'shift')} for {words}", damage.by)
    return gains


def _extra_dice(play: Play, damage: DamageDice, number: int, shifts: int) -> int:
    """W22, W33, W53: the weapon's own number, with all that is added."""
    psychic = damage.potency is not None
    for_shifts = [m._replace(number="ed", amount=m.amount * shifts) for m in damage.per_shift]
    if not (damage.added or (shifts and for_shifts)):
        return number + shifts
    rule = (damage.added or damage.per_shift)[-1].rule
    own = Modifier("Potency" if psychic else "shifts", "ed", shifts, rule)
    extra = add_up(number, "ed", (*damage.added, own, *(() if psychic else for_shifts)))
    play.say(rule, f"Extra dice {extra} = {extra.total}", damage.by, *extra.whose)
    if extra.total > 2 * limits.DICE:  # as many again as were declared, for shifts
        raise InvalidInput(f"ed: with its shifts, that is over {2 * limits.DICE} dice")
    return extra.total


def _roll_extra_dice(play: Play, damage: DamageDice, number: int) -> tuple[int, int]:
    """W3, W33, W50: their Icons, and the Mortal Wounds from a Mortal weapon's sixes."""
    by, per_six = damage.by, damage.mortal_per_six
    if damage.tearing or damage.rerolls_ones:
        pool = dice.first_throw(number, damage.scores, bool(per_six), not damage.tearing)
        first = play.roll(dice.ED, pool, by, damage.scored_as)
        if first.again and damage.rerolls_ones:
            play.say("W57", f"{damage.rerolls_ones}: the 1s are rolled again", by)
        icons, sixes = play.stage(_score, dice.REROLL_ED, damage, first.again)
        icons, sixes = icons + first.icons, sixes + first.sixes
    else:
        icons, sixes = _score(play, dice.ED, damage, number)
    if mortal := sixes * per_six:
        shown = count(sixes, "six", "sixes")
        play.say("W33", f"Mortal {per_six} x {shown} = {count(mortal, 'Mortal Wound')}", by)
    return icons, mortal


def _score(play: Play, roll: Roll, damage: DamageDice, number: int) -> tuple[int, int]:
    """The Icons on so many extra dice, and their sixes if those count."""
    by, scores = damage.by, damage.scores
    if not damage.mortal_per_six:
        return play.roll(roll, dice.icons(number, scores), by, damage.scored_as), 0
    score = play.roll(roll, dice.icons_and_sixes(number, scores), by, damage.scored_as)
    if score.unsure_sixes:
        raise dice.needs_faces(roll, "each 6 of a Mortal weapon counts")
    return score.icons, score.sixes


def roll_amount(play: Play, roll: Roll, amount: Amount, by: Who | None) -> int:
    if not amount.sides:
        return amount.number
    rolled = play.roll(roll, d(amount.sides, amount.number), by)
    if amount.plus:
        play.say(roll.rule, f"{roll.title} {rolled} + {amount.plus} = {rolled + amount.plus}", by)
    return rolled + amount.plus
