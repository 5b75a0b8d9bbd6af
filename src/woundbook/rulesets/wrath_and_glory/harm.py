"""What harm does once it is past Resilience (W5 to W11, W36, W53, W55)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Who, count, listing
from woundbook.rulesets.wrath_and_glory import dice, grants, resources
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on
from woundbook.rulesets.wrath_and_glory.criticals import roll_critical
from woundbook.rulesets.wrath_and_glory.lumping import SHOCK, WOUNDS
from woundbook.rulesets.wrath_and_glory.modifiers import add_up
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dead, is_down
from woundbook.rulesets.wrath_and_glory.victim import Victim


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


def suffer(play: Play, victim: Victim, harm: Harm, members: int = 1, also_counted: int = 0) -> None:
    """Harm from a hit with no critical effect, which strikes so many `members` of a mob."""
    if victim.mob:
        _strike_mob(play, victim, harm, members)
    elif _annihilates(play, victim, harm, also_counted):
        return
    elif harm.wounds or harm.mortal or harm.shock:
        play.stage(_endure, victim.as_they_stand(play), harm)


def follow_a_fall(play: Play, victim: Victim) -> None:
    """W57: to follow any harm. The powers of the fallen end, and a death may bring Ruin."""
    for ability, ruin, limit in victim.protection.death_ruin:
        if play.look(victim.who, is_dead):
            play.say("W57", f"{ability}: the death of {victim.who} brings {ruin} Ruin", TABLE)
            play.change(TABLE, resources.add_ruin, ruin, "W57", limit)
    if bool(victim.upholds) and play.look(victim.who, is_down):
        grants.let_go(play, victim.who, victim.upholds)


def take_mortal_wounds(play: Play, victim: Victim, mortal: int) -> None:
    """W4: Mortal Wounds from fire, bleeding or overheating, as a hit of their own."""
    play.say("W4", f"Straight past the Resilience of {victim.who}: {Harm(mortal=mortal)}")
    play.stage(suffer, victim, Harm(mortal=mortal))
    follow_a_fall(play, victim)


def suffer_critical(
    play: Play, victim: Victim, harm: Harm, also_counted: int, by: Who | None, glory: int, free: int
) -> None:
    """W5: the critical's effect joins the hit's harm, which then goes on as usual.

    Up to `glory` may be spent on it, and it is as if `free` more were.
    """
    who, immunities = victim.who, victim.protection.immunities
    critical = play.stage(roll_critical, who, by, glory, free)
    spent, aftermath = critical.glory_spent, critical.aftermath
    if spent:
        play.change(TABLE, resources.add_glory, -spent, "W5")
    harm = Harm(
        harm.wounds + critical.wounds,
        harm.mortal + critical.mortal,
        harm.shock + critical.shock,
        harm.agonising,
        harm.inflicts,
    )
    play.say("W5", f"With the critical, the hit on {who} comes to {harm}")
    if _annihilates(play, victim, harm, also_counted):
        return
    if aftermath.condition and (spent or free or not aftermath.needs_glory):
        put_on(play, who, "W5", aftermath.condition, aftermath.rating, immunities=immunities)
    if aftermath.staggers:
        put_on(play, who, "W5", "staggered", immunities=immunities)
    if aftermath.narration:
        play.announce("W5", aftermath.narration.format(who))
    play.stage(_endure, victim, harm)
    if aftermath.scars and not victim.threat:
        play.flavour(who, scar)


def _annihilates(play: Play, victim: Victim, harm: Harm, also_counted: int) -> bool:
    """W6: kill the victim if the hit is big enough, and say whether it was.

    `also_counted` is the damage that made no Wounds, under the house rule that counts it.
    """
    who, most = victim.who, victim.max_wounds
    counted = harm.wounds + harm.mortal + also_counted
    if counted <= 2 * most or victim.protection.most_wounds:
        return False
    play.say("W6", f"{who}: {counted} from one hit is more than 2 x Max Wounds {most} = {2 * most}")
    play.change(who, _die, "W6", "is annihilated, and dies")
    return True


def _endure(play: Play, victim: Victim, harm: Harm) -> None:
    """W7 to W10: Determination, the traits that follow a Wound, then Shock, then Wounds."""
    who, protection = victim.who, victim.protection
    converted = play.stage(
        _determination, victim, harm.wounds + harm.mortal * victim.covers_mortal_wounds
    )
    wounds, shock = harm.wounds + harm.mortal - converted, harm.shock
    shock += 0 if victim.painless else converted
    if protection.most_wounds and wounds > protection.most_wounds[0]:
        most, ability = protection.most_wounds
        play.say("W53", f"{ability}: {count(wounds, 'Wound')} on {who} are cut to {most}")
        wounds = most
    if harm.agonising and (agony := min(max(harm.wounds - converted, 0), wounds)):
        play.say("W36", f"Agonising: {count(agony, 'Wound')} left on {who}, so {agony} more Shock")
        shock += agony
    for trait, condition, number in harm.inflicts if wounds else ():
        put_on(play, who, "W36", condition, number, because=trait, immunities=protection.immunities)
    if shock and victim.exhausted:
        play.say("W8", f"{who} is Exhausted: {shock} Shock becomes {count(shock, 'Mortal Wound')}")
        wounds += shock
    elif shock and victim.max_shock is None:
        play.say("W8", f"{who} takes no Shock")
    elif shock:
        play.change(who, _take_shock, _counted(play, victim, SHOCK, shock, victim.max_shock or 0))
    if wounds and not (protection.revives and _revives(play, victim, wounds)):
        play.change(who, _take_wounds, _counted(play, victim, WOUNDS, wounds, victim.max_wounds))


def _counted(play: Play, victim: Victim, pool: str, amount: int, maximum: int) -> int:
    """All of it, but for a forecast in which nobody heals, where 1 past the maximum is as good."""
    if amount <= maximum or victim.protection.regains or play.needs(victim.who, pool):
        return amount
    return maximum + 1


def _revives(play: Play, victim: Victim, wounds: int) -> bool:
    """W55: a threat whom these Wounds would kill may be left at Max Wounds instead."""
    kills = play.look(victim.who, _wounds) + wounds > victim.max_wounds
    if not (kills and _roll_revivals(play, victim, 1)):
        return False
    play.change(victim.who, _rise_again, wounds)
    return True


def _roll_revivals(play: Play, victim: Victim, fallen: int) -> int:
    least, ability = victim.protection.revives or (0, "")
    return play.roll(
        dice.REVIVE, dice.revivals(fallen, least), victim.who, f"({ability}, {least}+)"
    )


def _rise_again(play: Play, who: Who, state: State, wounds: int) -> State:
    most = state.stats.max_wounds
    play.say("W55", f"{who}: Wounds {state.wounds} + {wounds} would kill, and stop at {most}")
    play.announce("W55", f"{who} falls, and rises again")
    return state.without("prone")._replace(wounds=most)


def _wounds(state: State) -> int:
    return state.wounds


def _members(state: State) -> int:
    return state.mob or 0


def _determination(play: Play, victim: Victim, wounds: int) -> int:
    """W7, W38: how many of these Wounds are converted."""
    who = victim.who
    if not wounds or not victim.determination:
        return 0
    if victim.exhausted:
        play.say("W7", f"{who} is Exhausted, and cannot roll Determination")
        return 0
    if victim.costs_ruin and not victim.pays_from:
        play.say("W38", f"{who} has no Ruin to pay for Determination", TABLE)
        return 0
    default = "yes" if victim.rolls_by_default else "no"
    detail = f"against {count(wounds, 'Wound')}{', for 1 Ruin' if victim.pays_from else ''}"
    if play.choose(dice.USE_DETERMINATION, dice.YES_OR_NO, default, who, detail) == "no":
        return 0
    if victim.pays_from:
        resources.pay_ruin(play, victim.pays_from, "W38")
    pool = add_up(victim.determination, "determination", victim.protection.determination)
    if pool.applied:
        play.say(pool.rule, f"{who}: Determination {pool} = {pool.total} dice", *pool.whose)
    converted = min(play.roll(dice.DETERMINATION, dice.icons(max(pool.total, 0)), who), wounds)
    play.say("W7", f"{who} turns {converted} of {count(wounds, 'Wound')} into Shock")
    if converted and victim.painless:
        play.say("W24", f"{who} is painless, and takes none of that Shock")
    return converted


def _take_shock(play: Play, who: Who, state: State, shock: int) -> State:
    """W8: add Shock. Past the maximum, the character is Exhausted."""
    after = state._replace(shock=state.shock + shock)
    play.say(
        "W8", f"{who}: Shock {state.shock} + {shock} = {after.shock} of {after.stats.max_shock}"
    )
    if after.exhausted:
        play.say("W8", f"{who} is past Max Shock, and Exhausted")
    return after


def _take_wounds(play: Play, who: Who, state: State, wounds: int) -> State:
    """W9: add Wounds. Past the maximum, a hero is Dying and a threat dead. The Dying go to W10."""
    if state.dying:
        play.say(
            "W10", f"{who} is already Dying: a Traumatic Injury replaces {count(wounds, 'Wound')}"
        )
        return traumatise(play, who, state)
    after = state._replace(wounds=state.wounds + wounds)
    limit = after.stats.max_wounds
    play.say("W9", f"{who}: Wounds {state.wounds} + {wounds} = {after.wounds} of {limit}")
    if after.wounds <= limit:
        return after
    if after.stats.threat:
        return _die(play, who, after, "W9", "is dead")
    play.announce("W9", f"{who} is Dying, and falls Prone")
    return scar(play, who, after.with_condition("prone"))


def scar(play: Play, who: Who, state: State) -> State:
    """W5, W9: a Memorable Injury, for a survivor."""
    if state.dead:
        return state
    injury = play.roll(dice.MEMORABLE_INJURY, dice.MEMORABLE, who)
    return state._replace(memorable_injuries=(*state.memorable_injuries, injury))


def traumatise(play: Play, who: Who, state: State) -> State:
    """W10: one more Traumatic Injury."""
    if state.dead:
        return state
    injuries = (*state.traumatic_injuries, play.roll(dice.TRAUMATIC_INJURY, dice.TRAUMATIC, who))
    after = state._replace(traumatic_injuries=injuries)
    has = count(len(injuries), "Traumatic Injury", "Traumatic Injuries")
    play.say("W10", f"{who} has {has}, and can survive {after.stats.tier + 1}")
    return _die(play, who, after, "W10", "is dead") if after.cause_of_death else after


def _strike_mob(play: Play, victim: Victim, harm: Harm, members: int) -> None:
    """W11: a member is either removed or unharmed."""
    max_shock = victim.max_shock
    if harm.wounds or harm.mortal or (max_shock is not None and harm.shock > max_shock):
        if victim.protection.revives:  # W55
            members = min(members, play.look(victim.who, _members))
            members -= _roll_revivals(play, victim, members)
        play.change(victim.who, _lose_members, members)
    else:
        play.say("W11", f"That is too little to remove a member of {victim.who}")


def _lose_members(play: Play, who: Who, mob: State, struck: int) -> State:
    before = mob.mob or 0
    after = mob._replace(mob=max(before - struck, 0))
    play.say("W11", f"{who}: Members {before} - {min(struck, before)} = {after.mob}")
    return after if after.mob else _die(play, who, after, "W11", "is wiped out: all are dead")


def _die(play: Play, who: Who, state: State, rule: str, how: str) -> State:
    play.announce(rule, f"{who} {how}")
    return state._replace(dead=True)
