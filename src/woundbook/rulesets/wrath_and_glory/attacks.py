"""Tests, and the attacks that are made with them (W12, W13)."""

from typing import NamedTuple

from woundbook.authoring import Who, count
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.harm import traumatise
from woundbook.rulesets.wrath_and_glory.hits import Blow, land, roll_extra_damage, total_damage
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play
from woundbook.rulesets.wrath_and_glory.weapons import ExtraDice


class Roller(NamedTuple):
    """All that the dice need to know of whoever makes a test. By default, someone unhurt."""

    who: Who | None = None
    dn_penalty: int = 0
    wrath_dice: int = 1
    dying: bool = False


class Tested(NamedTuple):
    success: bool
    shifts: int
    critical: bool
    complication: bool
    spare_icons: int
    """Icons above the DN, counted only in a test without shifts."""


class Swing(NamedTuple):
    hits: bool = False
    critical: bool = False
    icons: int = 0
    members: int = 1
    injures_roller: bool = False


def roller(play: Play, who: Who | None) -> Roller:
    return Roller(who, *play.look(who, _footing)) if who else Roller()


def _footing(fighter: Fighter) -> tuple[int, int, bool]:
    return fighter.dn_penalty, fighter.wrath_dice, fighter.dying


def roll_test(
    play: Play, roller: Roller, pool: int, dn: int, against: Who | None = None, shifts: bool = True
) -> Tested:
    """W12. The DN is a number of whomever the test is `against`."""
    who, wrath_dice = roller.who, min(roller.wrath_dice, pool)
    if roller.dn_penalty:
        play.say("W12", f"{who} is Wounded: DN {dn} + 1 = {dn + 1}", against)
    dn += roller.dn_penalty
    if shifts:
        plain = play.roll(dice.POOL, dice.plain_dice(pool - wrath_dice), who)
    else:
        plain = dice.Score(play.roll(dice.POOL, dice.icons(pool - wrath_dice), who))
    wrath = play.roll(dice.WRATH, dice.wrath_dice(wrath_dice), who)
    icons, sixes, complication = plain + wrath
    success, spare = icons >= dn, max(icons - dn, 0)
    shifted = min(sixes, spare // 2) if shifts else 0
    outcome = f"success, with {count(shifted, 'shift')}" if shifted else "success"
    text = f"{count(icons, 'Icon')} against DN {dn}: {outcome if success else 'failure'}"
    play.say("W12", text, who, against)
    critical = success and wrath.sixes == wrath_dice
    return Tested(success, shifted, critical, complication, 0 if shifts else spare)


def pay_for_complication(play: Play, who: Who) -> None:
    """W12: after the test's effect, for one who rolled it while Dying."""
    play.say("W12", f"A Complication while Dying costs {who} a Traumatic Injury")
    play.change(who, traumatise)


def attack(play: Play, who: Who, blow: Blow, pool: int, defence: int, modifier: int) -> None:
    """W13."""
    dn = max(defence + modifier, 1)
    modified = f" {'-' if modifier < 0 else '+'} {abs(modifier)}" if modifier else ""
    floor = ", the lowest there is" if dn > defence + modifier else ""
    play.say("W13", f"{who}: Defence {defence}{modified} gives DN {dn}{floor}")
    ed = None if blow.damage is None else blow.ed
    mob = play.sheet(who).mob is not None
    swing = play.stage(_swing, roller(play, blow.by), who, pool, dn, mob, ed, blow.brutal)
    if swing.hits:
        land(play, who, blow, total_damage(play, blow, swing.icons), swing.critical, swing.members)
    if swing.injures_roller and blow.by:
        pay_for_complication(play, blow.by)


def _swing(
    play: Play,
    roller: Roller,
    who: Who,
    pool: int,
    dn: int,
    mob: bool,
    ed: ExtraDice | None,
    brutal: bool,
) -> Swing:
    """All of an attack's own dice."""
    test = play.stage(roll_test, roller, pool, dn, who, not mob)
    play.result(success=test.success, critical=test.critical, shifts=test.shifts)
    injures_roller = test.complication and roller.dying
    if not test.success:
        play.announce("W13", f"The attack misses {who}")
        return Swing(injures_roller=injures_roller)
    play.announce("W13", f"The attack hits {who}{', and is critical' if test.critical else ''}")
    if mob:
        spare, struck = count(test.spare_icons, "spare Icon"), count(1 + test.spare_icons, "member")
        play.say("W13", f"{who}: It strikes 1 + {spare} = {struck}")
    icons = 0 if ed is None else roll_extra_damage(play, roller.who, ed, brutal, test.shifts)
    return Swing(True, test.critical, icons, 1 + test.spare_icons, injures_roller)
