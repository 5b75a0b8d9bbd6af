"""Injury, pain and the combat turn (F4 to F9)."""

from fractions import Fraction

from woundbook.authoring import Refused, Who, count
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.state import (
    CRITICAL,
    INCAPACITATED,
    UNCONSCIOUS,
    Person,
    Play,
    level_name,
)

YIELDS = {1: 100, 2: 80, 3: 50, 4: 25}
LIMBS = ("arm", "leg")
ACTIONS = 2


def levels_dealt(play: Play, who: Who, dc: int, qr: int, kind: str, piercing: int) -> int | None:
    """F6. None for a hit too slight to matter."""
    sheet = play.sheet(who)
    worn = sheet.protection_against(kind)
    stopped = max(worn - piercing, 0)
    left = max(dc - stopped, 0)
    if worn:
        pierced = f" ({worn} - piercing {piercing})" if piercing else ""
        play.say("F6", f"{who}: Damage Class {dc} - protection {stopped}{pierced} = {left}")
    raw = Fraction(YIELDS[qr] * left, 200) / Fraction(str(sheet.scale))
    scale = "" if sheet.scale == 1 else f" / scale {sheet.scale:g}"
    text = f"{who}: QR{qr} yields {YIELDS[qr]}% x class {left} / 2{scale} = {float(raw):.4g}"
    if raw < Fraction(1, 4):
        play.say("F6", f"{text}, too slight to matter")
        return None
    levels = max(int(raw) - sheet.absorb, 0)
    absorbed = f", less {sheet.absorb} absorbed" if sheet.absorb else ""
    play.say("F6", f"{text}{absorbed}: {count(levels, 'level')}")
    return levels


def injure(play: Play, who: Who, person: Person, levels: int, rule: str = "F4") -> Person:
    """F4."""
    after = person.at_level(person.level + levels)
    comes_to = " =" if after.level == person.level + levels else ", which stops at"
    play.say(rule, f"{who}: Level {person.level} + {levels}{comes_to} {level_name(after.level)}")
    if after.dead:
        play.announce("F4", f"{who} is dead")
    elif person.conscious and not after.conscious:
        play.announce("F4", f"{who} falls unconscious")
    return after


def wound(play: Play, roller: Roller, levels: int, location: str, stun: bool, pain: bool) -> None:
    """F5, then F4, then F7."""
    who = roller.who
    person = play.state(who)
    if play.options.accumulation and location in LIMBS:
        if levels > person.level:
            play.say("F5", f"{who}: {levels} to the {location} replaces level {person.level}")
            levels -= person.level
        else:
            play.say("F5", f"{who}: {levels} to the {location} adds 2 less")
            levels = max(levels - 2, 0)
    person = injure(play, who, person, levels)
    if person.conscious and stun:
        play.say("F7", f"The weapon leaves {who} Stunned")
        person = person._replace(pain="stunned")
    elif person.conscious and pain:
        person = _resist_pain(play, roller, person)
    play.put(who, person)


def _resist_pain(play: Play, roller: Roller, person: Person) -> Person:
    """F7: the roll can make pain worse, never better."""
    qr = dice.resist(play, dice.PAIN, roller, person)
    after = person
    if not qr.success:
        after = person._replace(pain="stunned")
    elif qr > QR.QR2 and person.pain == "none":
        after = person._replace(pain="shaken")
    still = "still " if after.pain == person.pain else ""
    state = "shrugs it off" if after.pain == "none" else f"is {still}{after.pain.capitalize()}"
    play.say("F7", f"{roller.who} {state}")
    return after


def turn(play: Play, roller: Roller, person: Person) -> tuple[Person, int]:
    """F8: the character afterwards, and how many actions they have."""
    who, actions = roller.who, ACTIONS
    if not person.conscious:
        play.announce("F8", f"{who} is unconscious")
        return person, 0
    if person.level == CRITICAL:
        if not dice.resist(play, dice.CONSCIOUS, roller, person).success:
            return knock_out(play, who, person, "F8"), 0
        actions = 1
    if person.pain == "stunned":
        qr = dice.resist(play, dice.STUN, roller, person)
        if qr == QR.QR10:
            return knock_out(play, who, person, "F8"), 0
        play.say("F8", f"{who} is {'no longer' if qr.success else 'still'} Stunned")
        person = person._replace(pain="none") if qr.success else person
        if qr != QR.QR1:
            return person, 0
    if person.level == INCAPACITATED:
        actions = 1 if dice.resist(play, dice.ACT, roller, person).success else 0
    if person.pain == "shaken":
        actions = min(actions, 1)
        steadied = dice.resist(play, dice.SHAKEN, roller, person).success
        play.say("F8", f"{who} is {'no longer' if steadied else 'still'} Shaken")
        person = person._replace(pain="none") if steadied else person
    return person, actions


def knock_out(play: Play, who: Who, person: Person, rule: str) -> Person:
    play.announce(rule, f"{who} is knocked out")
    return person.out_cold()


def wake(play: Play, who: Who) -> None:
    """F9."""
    person = play.state(who)
    if person.level >= UNCONSCIOUS:
        raise Refused("F9", f"{who} cannot be woken at level {level_name(person.level)}")
    play.announce("F9", f"{who} {'wakes' if person.knocked_out else 'is already awake'}")
    play.put(who, person._replace(knocked_out=False))
