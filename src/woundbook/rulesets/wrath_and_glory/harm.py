"""What harm does once it is past Resilience (W5 to W11, W36)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Who, count, ignoring, listing
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.conditions import effect_of, in_words, is_reminder
from woundbook.rulesets.wrath_and_glory.criticals import roll_critical
from woundbook.rulesets.wrath_and_glory.state import Fighter, Frame, Play


class Harm(NamedTuple):
    wounds: int = 0
    mortal: int = 0
    shock: int = 0
    agonising: bool = False
    inflicts: tuple[tuple[str, str, int], ...] = ()
    """Each condition that a Wound brings, between its trait and its number."""

    def __str__(self) -> str:
        parts = []
        if self.wounds:
            parts.append(count(self.wounds, "Wound"))
        if self.mortal:
            parts.append(count(self.mortal, "Mortal Wound"))
        if self.shock:
            parts.append(f"{self.shock} Shock")
        return parts[0] if len(parts) == 1 else listing(parts) or "nothing"


class Victim(NamedTuple):
    """All that the dice need to know of someone who is harmed."""

    who: Who
    frame: Frame
    exhausted: bool
    pays_from: Who | None
    """Whose Ruin would pay for Determination, if that costs any and there is some."""


def victim_of(play: Play, who: Who) -> Victim:
    frame, exhausted, has_ruin = play.look(who, _stance)
    pays = frame.determination_costs_ruin and frame.determination and frame.members is None
    return Victim(
        who, frame, exhausted, resources.ruin_source(play, who, has_ruin) if pays else None
    )


def _stance(fighter: Fighter) -> tuple[Frame, bool, bool]:
    return fighter.frame, fighter.exhausted, fighter.ruin > 0


def suffer(play: Play, who: Who, harm: Harm, members: int = 1, also_counted: int = 0) -> None:
    """Harm from a hit with no critical effect, which strikes so many `members` of a mob."""
    victim = victim_of(play, who)
    if victim.frame.members is not None:
        _strike_mob(play, victim, harm, members)
    elif not _annihilates(play, victim, harm, also_counted):
        play.stage(_endure, victim, harm)


def suffer_critical(
    play: Play, victim: Victim, harm: Harm, also_counted: int, by: Who | None, glory: int
) -> None:
    """W5: the critical's effect joins the hit's harm, which then goes on as usual."""
    who, full_rules = victim.who, victim.frame.full_rules
    wounds, mortal, shock, spent, aftermath = play.stage(roll_critical, who, by, glory, full_rules)
    if spent:
        play.change(TABLE, resources.add_glory, -spent, "W5")
    harm = Harm(harm.wounds + wounds, harm.mortal + mortal, harm.shock + shock, *harm[3:])
    play.say("W5", f"With the critical, the hit on {who} comes to {harm}")
    if _annihilates(play, victim, harm, also_counted):
        return
    also = aftermath.reminder or aftermath
    if also.condition and (spent or not also.needs_glory):
        put_on(play, who, full_rules, "W5", also.condition, also.rating)
    if aftermath.tell_gm:
        play.announce("W5", f"For the GM, about {who}: {aftermath.tell_gm}")
    play.stage(_endure, victim, harm)
    if aftermath.scars and not victim.frame.threat:
        play.flavour(who, scar)


def _annihilates(play: Play, victim: Victim, harm: Harm, also_counted: int) -> bool:
    """W6: kill the victim if the hit is big enough, and say whether it was.

    `also_counted` is the damage that made no Wounds, under the house rule that counts it.
    """
    who, most = victim.who, victim.frame.max_wounds
    counted = harm.wounds + harm.mortal + also_counted
    if counted <= 2 * most:
        return False
    play.say("W6", f"{who}: {counted} from one hit is more than 2 x Max Wounds {most} = {2 * most}")
    play.change(who, _die, "W6", "is annihilated, and dies")
    return True


def _endure(play: Play, victim: Victim, harm: Harm) -> None:
    """W7 to W10: Determination, the traits that follow a Wound, then Shock, then Wounds."""
    who, frame = victim.who, victim.frame
    converted = play.stage(_determination, victim, harm.wounds + harm.mortal * frame.power_field)
    wounds, shock = harm.wounds + harm.mortal - converted, harm.shock
    shock += 0 if frame.painless else converted
    if harm.agonising and (agony := max(harm.wounds - converted, 0)):
        play.say("W36", f"Agonising: {count(agony, 'Wound')} left on {who}, so {agony} more Shock")
        shock += agony
    for trait, condition, number in harm.inflicts if wounds else ():
        put_on(play, who, frame.full_rules, "W36", condition, number, because=trait)
    if shock and victim.exhausted:
        play.say("W8", f"{who} is Exhausted: {shock} Shock becomes {count(shock, 'Mortal Wound')}")
        wounds += shock
    elif shock and frame.max_shock is None:
        play.say("W8", f"{who} takes no Shock")
    elif shock:
        play.change(who, _take_shock, shock)
    if wounds:
        play.change(who, _take_wounds, wounds)


def _determination(play: Play, victim: Victim, wounds: int) -> int:
    """W7, W38: how many of these Wounds are converted."""
    who, frame = victim.who, victim.frame
    if not wounds or not frame.determination:
        return 0
    if victim.exhausted:
        play.say("W7", f"{who} is Exhausted, and cannot roll Determination")
        return 0
    if frame.determination_costs_ruin and not victim.pays_from:
        play.say("W38", f"{who} has no Ruin to pay for Determination", TABLE)
        return 0
    default = "yes" if frame.free_determination or not frame.threat else "no"
    detail = f"against {count(wounds, 'Wound')}{', for 1 Ruin' if victim.pays_from else ''}"
    if play.choose(dice.USE_DETERMINATION, dice.YES_OR_NO, default, who, detail) == "no":
        return 0
    if victim.pays_from:
        resources.pay_ruin(play, victim.pays_from, "W38")
    converted = min(play.roll(dice.DETERMINATION, dice.icons(frame.determination), who), wounds)
    play.say("W7", f"{who} turns {converted} of {count(wounds, 'Wound')} into Shock")
    if converted and frame.painless:
        play.say("W24", f"{who} is painless, and takes none of that Shock")
    return converted


@ignoring("wounds", "wrath", "traumatic_injuries", "ruin")
def _take_shock(play: Play, who: Who, fighter: Fighter, shock: int) -> Fighter:
    """W8: add Shock. Past the maximum, the fighter is Exhausted."""
    after = fighter._replace(shock=fighter.shock + shock)
    play.say(
        "W8", f"{who}: Shock {fighter.shock} + {shock} = {after.shock} of {after.frame.max_shock}"
    )
    if after.exhausted:
        play.say("W8", f"{who} is past Max Shock, and Exhausted")
    return after


@ignoring("shock", "wrath", "ruin")
def _take_wounds(play: Play, who: Who, fighter: Fighter, wounds: int) -> Fighter:
    """W9: add Wounds. Past the maximum, a hero is Dying and a threat dead. The Dying go to W10."""
    if fighter.dying:
        play.say(
            "W10", f"{who} is already Dying: a Traumatic Injury replaces {count(wounds, 'Wound')}"
        )
        return traumatise(play, who, fighter)
    after = fighter._replace(wounds=fighter.wounds + wounds)
    limit = after.frame.max_wounds
    play.say("W9", f"{who}: Wounds {fighter.wounds} + {wounds} = {after.wounds} of {limit}")
    if after.wounds <= limit:
        return after
    if after.frame.threat:
        return _die(play, who, after, "W9", "is dead")
    play.announce("W9", f"{who} is Dying, and falls Prone")
    return scar(play, who, after.with_condition("prone"))


def scar(play: Play, who: Who, fighter: Fighter) -> Fighter:
    """W5, W9: a Memorable Injury, for a survivor."""
    if fighter.dead:
        return fighter
    injury = play.roll(dice.MEMORABLE_INJURY, dice.MEMORABLE, who)
    return fighter._replace(memorable_injuries=(*fighter.memorable_injuries, injury))


def traumatise(play: Play, who: Who, fighter: Fighter) -> Fighter:
    """W10: one more Traumatic Injury."""
    if fighter.dead:
        return fighter
    injuries = (*fighter.traumatic_injuries, play.roll(dice.TRAUMATIC_INJURY, dice.TRAUMATIC, who))
    after = fighter._replace(traumatic_injuries=injuries)
    has = count(len(injuries), "Traumatic Injury", "Traumatic Injuries")
    play.say("W10", f"{who} has {has}, and can survive {after.frame.tier + 1}")
    return _die(play, who, after, "W10", "is dead") if after.cause_of_death else after


def _strike_mob(play: Play, victim: Victim, harm: Harm, members: int) -> None:
    """W11: a member is either removed or unharmed."""
    max_shock = victim.frame.max_shock
    if harm.wounds or harm.mortal or (max_shock is not None and harm.shock > max_shock):
        play.change(victim.who, _lose_members, members)
    else:
        play.say("W11", f"That is too little to remove a member of {victim.who}")


def _lose_members(play: Play, who: Who, mob: Fighter, struck: int) -> Fighter:
    before = mob.mob or 0
    after = mob._replace(mob=max(before - struck, 0))
    play.say("W11", f"{who}: Members {before} - {min(struck, before)} = {after.mob}")
    return after if after.mob else _die(play, who, after, "W11", "is wiped out: all are dead")


def _die(play: Play, who: Who, fighter: Fighter, rule: str, how: str) -> Fighter:
    play.announce(rule, f"{who} {how}")
    return fighter._replace(dead=True)


def put_on(
    play: Play,
    who: Who,
    full_rules: bool,
    rule: str,
    condition: str,
    number: int = 0,
    because: str = "",
) -> None:
    """W21, W25: give someone a condition. Its `number` is its rating, if it can have one."""
    play.say(rule, f"{f'{because}: ' if because else ''}{who} is now {in_words(condition, number)}")
    rating = number if effect_of(condition).rating else 0
    change = play.flavour if is_reminder(condition, full_rules) else play.change
    change(who, _with_condition, condition, rating)


@ignoring("wounds", "shock", "wrath", "traumatic_injuries", "ruin")
def _with_condition(play: Play, who: Who, fighter: Fighter, condition: str, rating: int) -> Fighter:
    after = fighter.with_condition(condition, rating)
    if (kept := after.rating(condition)) > (rating or effect_of(condition).rating):
        play.say("W25", f"{who} was already {in_words(condition, kept)}, and stays so")
    return after


def take_off(play: Play, who: Who, fighter: Fighter, rule: str, *conditions: str) -> Fighter:
    """End those of the conditions that the fighter has."""
    for condition in conditions:
        if condition in fighter.conditions:
            play.say(rule, f"{who} is no longer {in_words(condition)}")
    return fighter.without(*conditions)
