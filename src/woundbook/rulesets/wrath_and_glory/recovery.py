"""Getting better, and what a turn does to conditions (W15 to W21)."""

from woundbook.authoring import InvalidInput, Refused, Who, count, d, ignoring
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.attacks import pay_for_complication, roll_test, roller
from woundbook.rulesets.wrath_and_glory.hits import Blow, land
from woundbook.rulesets.wrath_and_glory.state import STARTING_WRATH, Fighter, Play

MEDICAE_DN = 3
LAPSING = ("hindered", "staggered", "vulnerable")


@ignoring("wrath", "conditions", "traumatic_injuries")
def recover(
    play: Play, who: Who, fighter: Fighter, wounds: int, shock: int, medic: Who | None = None
) -> Fighter:
    """W15: any recovery brings a pool back to its maximum at least.

    `medic` is whoever's pool the Wounds recovered would give away.
    """
    frame, after = fighter.frame, fighter
    if wounds:
        left, arithmetic = _reduced(fighter.wounds, wounds, frame.max_wounds)
        play.say("W15", f"{who}: Wounds {arithmetic}", medic)
        after = after._replace(wounds=left)
    if shock:
        left, arithmetic = _reduced(fighter.shock, shock, frame.max_shock)
        play.say("W15", f"{who}: Shock {arithmetic}")
        after = after._replace(shock=left)
    if not wounds and not shock:
        play.say("W15", f"{who} recovers nothing")
    if fighter.dying and not after.dying:
        play.announce("W15", f"{who} is no longer Dying")
    return after


def _reduced(had: int, healed: int, maximum: int | None) -> tuple[int, str]:
    left = max(had - healed, 0)
    capped = left if maximum is None else min(left, maximum)
    note = f", which drops to the maximum of {capped}" if capped < left else ""
    return capped, f"{had} - {min(healed, had)} = {left}{note}"


def recover_shock(play: Play, who: Who) -> None:
    """W16."""
    sheet = play.sheet(who)
    if sheet.tier is None:
        raise InvalidInput(f"who: the sheet of {who} has no tier")
    change_wrath(play, who, -1)
    shock = sheet.rank + sheet.tier
    amount = f"Rank {sheet.rank} + Tier {sheet.tier} = {shock} Shock"
    play.say("W16", f"{who} spends the Combat Action to recover {amount}")
    play.change(who, recover, 0, shock)


def change_wrath(play: Play, who: Who, change: int) -> None:
    """W16."""
    wrath = play.look(who, _wrath)
    if wrath + change < 0:
        raise Refused("W16", f"{who} has {wrath} Wrath, and cannot spend {-change}")
    play.say(
        "W16", f"{who}: Wrath {wrath} {'-' if change < 0 else '+'} {abs(change)} = {wrath + change}"
    )
    play.change(who, _with_wrath, wrath + change)


def _wrath(fighter: Fighter) -> int:
    return fighter.wrath


def _with_wrath(_play: Play, _who: Who, fighter: Fighter, wrath: int) -> Fighter:
    return fighter._replace(wrath=wrath)


def is_dying(fighter: Fighter) -> bool:
    return fighter.dying


def _medicae_pool(play: Play, medic: Who, rule: str) -> int:
    if pool := play.sheet(medic).medicae:
        return pool
    raise Refused(rule, f"{medic} has no Medicae pool")


def regroup(play: Play, who: Who, medic: Who) -> None:
    """W17."""
    wounds = _medicae_pool(play, medic, "W17")
    if play.look(medic, is_dying):
        raise Refused("W17", f"{medic} is Dying, and cannot tend anyone")
    if play.options.regroup_roll:
        wounds = play.roll(dice.MEDICAE, dice.icons(wounds), medic)
    play.say("W17", f"In a Regroup, {medic} restores up to {count(wounds, 'Wound')}")
    play.change(who, recover, wounds, 0, None if play.options.regroup_roll else medic)


def medicae(play: Play, who: Who, medic: Who) -> None:
    """W18."""
    pool, dn = _medicae_pool(play, medic, "W18"), MEDICAE_DN + (who == medic)
    play.announce("W18", f"{medic} treats {who} at DN {dn}")
    tester = roller(play, medic)
    test = play.stage(roll_test, tester, pool, dn)
    play.result(success=test.success, complication=test.complication, shifts=test.shifts)
    play.change(who, recover, 1 + test.shifts if test.success else 0, 0)
    if test.complication and tester.dying:
        pay_for_complication(play, medic)


def respite(play: Play, named: list[Who] | None) -> None:
    """W19: for those named, or else everyone alive."""
    play.announce("W19", "A Respite of about six hours")
    for who in play.living() if named is None else named:
        if not play.look(who, is_dying):
            play.change(who, refresh, "W19")
        elif named is None:
            play.announce("W19", f"{who} is Dying, and is passed over")
        else:
            raise Refused("W19", f"{who} is Dying, and cannot take a Respite")


def refresh(play: Play, who: Who, fighter: Fighter, rule: str) -> Fighter:
    """W19, W20."""
    play.say(rule, f"{who} has 0 Wounds, 0 Shock and {STARTING_WRATH} Wrath")
    return fighter._replace(wounds=0, shock=0, wrath=STARTING_WRATH)


def turn(play: Play, who: Who) -> None:
    """W21: fire, then bleeding, each as a hit of its own."""
    play.announce("W21", f"{who} takes a turn")
    on_fire, bleeding = play.look(who, _afflictions)
    if on_fire:
        land(play, who, Blow(mortal=play.roll(dice.FIRE, d(3), who)), None)
    if bleeding and not play.look(who, _is_dead):
        play.say("W21", f"{who} is bleeding")
        land(play, who, Blow(mortal=1), None)
    play.flavour(who, take_off, LAPSING)


def _is_dead(fighter: Fighter) -> bool:
    return fighter.dead


def _afflictions(fighter: Fighter) -> tuple[bool, bool]:
    return "on_fire" in fighter.conditions, "bleeding" in fighter.conditions


def take_off(play: Play, who: Who, fighter: Fighter, conditions: tuple[str, ...]) -> Fighter:
    """W21."""
    for condition in conditions:
        if condition in fighter.conditions:
            play.say("W21", f"{who} is no longer {condition.replace('_', ' ')}")
    return fighter.without(*conditions)
