"""What harm does once it is past Resilience (W6 to W11)."""

from functools import lru_cache
from typing import NamedTuple

from woundbook.authoring import Who, count, ignoring, listing
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.state import REMINDERS, Fighter, Frame, Play


class Harm(NamedTuple):
    wounds: int = 0
    mortal: int = 0
    shock: int = 0
    also_counted: int = 0
    """What Annihilation counts beyond the Wounds, where it counts damage."""

    def more(self, kind: str, amount: int) -> "Harm":
        return _more(self, kind, amount)

    def __str__(self) -> str:
        return _in_words(self.wounds, self.mortal, self.shock)


# The odds add and word the same few amounts for every row of the critical table.
@lru_cache(maxsize=4096)
def _more(harm: Harm, kind: str, amount: int) -> Harm:
    return harm._replace(**{kind: getattr(harm, kind) + amount})


@lru_cache(maxsize=4096)
def _in_words(wounds: int, mortal: int, shock: int) -> str:
    parts = [
        wounds and count(wounds, "Wound"),
        mortal and count(mortal, "Mortal Wound"),
        shock and f"{shock} Shock",
    ]
    return listing(filter(None, parts)) or "nothing"


class Target(NamedTuple):
    """All that the dice need to know of someone who is hit."""

    who: Who
    frame: Frame
    exhausted: bool


def stance(fighter: Fighter) -> tuple[Frame, bool]:
    return fighter.frame, fighter.exhausted


def annihilate(play: Play, target: Target, harm: Harm) -> bool:
    """W6: kill the target if the hit is big enough, and say whether it was."""
    who, most = target.who, target.frame.max_wounds
    counted = harm.wounds + harm.mortal + harm.also_counted
    if counted <= 2 * most:
        return False
    play.say("W6", f"{who}: {counted} from one hit is more than 2 x Max Wounds {most} = {2 * most}")
    play.change(who, _die, "W6", "is annihilated")
    return True


def endure(play: Play, target: Target, wounds: int, mortal: int, shock: int) -> None:
    """W7 to W10: Determination, then Shock, then Wounds."""
    who, frame, exhausted = target
    converted = _determination(play, target, wounds + mortal if frame.power_field else wounds)
    wounds, shock = wounds + mortal - converted, shock + converted
    if shock and exhausted:
        play.say("W8", f"{who} is Exhausted: {shock} Shock becomes {count(shock, 'Mortal Wound')}")
        wounds += shock
    elif shock and frame.max_shock is None:
        play.say("W8", f"{who} takes no Shock")
    elif shock:
        play.change(who, _take_shock, shock)
    if wounds:
        play.change(who, _take_wounds, wounds)


def _determination(play: Play, target: Target, wounds: int) -> int:
    """W7: how many of these Wounds become Shock."""
    who, frame, exhausted = target
    if not wounds or not frame.determination:
        return 0
    if exhausted:
        play.say("W7", f"{who} is Exhausted, and cannot roll Determination")
        return 0
    default, against = "no" if frame.threat else "yes", f"against {count(wounds, 'Wound')}"
    if play.choose(dice.USE_DETERMINATION, ("yes", "no"), default, who, against) == "no":
        return 0
    return play.stage(_convert, who, frame.determination, wounds)


def _convert(play: Play, who: Who, pool: int, wounds: int) -> int:
    converted = min(play.roll(dice.DETERMINATION, dice.icons(pool), who), wounds)
    play.say("W7", f"{who} turns {converted} of {count(wounds, 'Wound')} into Shock")
    return converted


@ignoring("wounds", "wrath", "traumatic_injuries")
def _take_shock(play: Play, who: Who, fighter: Fighter, shock: int) -> Fighter:
    """W8."""
    after = fighter._replace(shock=fighter.shock + shock)
    play.say(
        "W8", f"{who}: Shock {fighter.shock} + {shock} = {after.shock} of {after.frame.max_shock}"
    )
    if after.exhausted:
        play.say("W8", f"{who} is past Max Shock, and Exhausted")
    return after


@ignoring("shock", "wrath")
def _take_wounds(play: Play, who: Who, fighter: Fighter, wounds: int) -> Fighter:
    """W9, or W10 for the Dying."""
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
    return _die(play, who, after, "W10", "is dead") if after.past_a_fatal_limit else after


def lose_members(play: Play, who: Who, mob: Fighter, struck: int) -> Fighter:
    """W11."""
    before = mob.mob or 0
    after = mob._replace(mob=max(before - struck, 0))
    play.say("W11", f"{who}: Members {before} - {min(struck, before)} = {after.mob}")
    return after if after.mob else _die(play, who, after, "W11", "is wiped out")


def _die(play: Play, who: Who, fighter: Fighter, rule: str, how: str) -> Fighter:
    play.announce(rule, f"{who} {how}")
    return fighter._replace(dead=True)


def put_on(play: Play, who: Who, condition: str, rule: str) -> None:
    play.say(rule, f"{who} is now {condition.replace('_', ' ')}")
    (play.flavour if condition in REMINDERS else play.change)(who, _with_condition, condition)


def _with_condition(_play: Play, _who: Who, fighter: Fighter, condition: str) -> Fighter:
    return fighter.with_condition(condition)
