"""Injury, pain and the combat turn (F4 to F9)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from woundbook.authoring import Refused, Who, count, listing
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.state import (
    CRITICAL,
    INCAPACITATED,
    LEVELS,
    UNCONSCIOUS,
    Pain,
    Person,
    Play,
    level_name,
    look_at,
    set_knocked_out,
    set_pain,
)

YIELDS = {1: 100, 2: 80, 3: 50, 4: 25}
LIMBS = ("arm", "leg")
ACTIONS = 2


class Injury(NamedTuple):
    """How a wound is taken, whatever its size."""

    limb: str | None
    """The arm or leg that it strikes, if option `accumulation` makes that matter."""
    stun: bool
    rolls_pain: bool


class Damage(NamedTuple):
    """A hit's Damage Class and piercing, and the injury that it may cause."""

    dc: int
    piercing: int
    injury: Injury
    read_from: Who | None = None
    """Whose sheet gave these numbers, so that they stay as secret as that sheet."""
    only_stuns: bool = False


class Target(NamedTuple):
    """What a sheet sets against a hit."""

    toughness: Roller
    protection: int
    absorb: int
    scale: float

    @property
    def who(self) -> Who:
        return self.toughness.who


def injury(play: Play, location: str, stun: bool, rolls_pain: bool) -> Injury:
    """An injury to this location, under the table's house rules."""
    gentler = play.options.accumulation and location in LIMBS
    return Injury(location if gentler else None, stun, rolls_pain)


def target(play: Play, toughness: Roller, damage_type: str) -> Target:
    """The one who rolls this toughness, as the target of this type of damage."""
    sheet = play.sheet(toughness.who)
    return Target(toughness, sheet.protection_against(damage_type), sheet.absorb, sheet.scale)


def hit(play: Play, target: Target, person: Person, damage: Damage, qr: int) -> None:
    """F6: a hit on this person is a wound, unless it is too slight."""
    levels = play.stage(_levels_dealt, target, damage, qr)
    if levels is not None:
        play.stage(wound, target.toughness, person, levels, damage.injury)


def _levels_dealt(play: Play, target: Target, damage: Damage, qr: int) -> int | None:
    """F6: the levels that get through protection, or None for a hit too slight to matter."""
    who = target.who
    stopped = max(target.protection - damage.piercing, 0)
    left = max(damage.dc - stopped, 0)
    if target.protection:
        pierced = f" ({target.protection} - piercing {damage.piercing})" if damage.piercing else ""
        text = f"{who}: Damage Class {damage.dc} - protection {stopped}{pierced} = {left}"
        play.say("F6", text, damage.read_from)
    raw = Fraction(YIELDS[qr] * left, 200) / Fraction(str(target.scale))
    scale = "" if target.scale == 1 else f" / scale {target.scale:g}"
    text = f"{who}: QR{qr} yields {YIELDS[qr]}% x class {left} / 2{scale} = {float(raw):.4g}"
    if raw < Fraction(1, 4):
        play.say("F6", f"{text}, too slight to matter", damage.read_from)
        return None
    if damage.only_stuns:
        play.say("F19", f"{text}, but the weapon only stuns: no levels", damage.read_from)
        return 0
    levels = max(int(raw) - target.absorb, 0)
    absorbed = f", less {target.absorb} absorbed" if target.absorb else ""
    play.say("F6", f"{text}{absorbed}: {count(levels, 'level')}", damage.read_from)
    return levels


def injure(play: Play, who: Who, person: Person, levels: int, rule: str = "F4") -> Person:
    """F4: add levels to the injury. From 6 the character is unconscious, and at 8 dead."""
    after = person.at_level(person.level + levels)
    comes_to = " =" if after.level == person.level + levels else ", which stops at"
    play.say(rule, f"{who}: Level {person.level} + {levels}{comes_to} {level_name(after.level)}")
    if after.dead:
        play.announce("F4", f"{who} is dead")
    elif person.conscious and not after.conscious:
        play.announce("F4", f"{who} falls unconscious")
    return after


def wound(play: Play, roller: Roller, person: Person, levels: int, injury: Injury) -> None:
    """This person takes the levels (F5, F4), and then feels the pain (F7)."""
    who = roller.who
    if injury.limb and levels > person.level:
        play.say("F5", f"{who}: {levels} to the {injury.limb} replaces level {person.level}")
        levels -= person.level
    elif injury.limb and levels:
        play.say("F5", f"{who}: {levels} to the {injury.limb} adds 2 less")
        levels = max(levels - 2, 0)
    play.change(who, injure, levels)
    person = person.at_level(person.level + levels)
    if person.conscious and injury.stun:
        play.say("F7", f"The weapon leaves {who} Stunned")
        play.change(who, set_pain, "stunned")
    elif person.conscious and injury.rolls_pain:
        modifier = dice.penalty(play, who, person)
        play.change(who, set_pain, play.stage(_resist_pain, roller, modifier, person.pain))


def _resist_pain(play: Play, roller: Roller, modifier: int, before: Pain) -> Pain:
    """F7: the roll can make pain worse, never better."""
    qr = dice.roll(play, dice.PAIN, roller, modifier)
    after = before
    if not qr.success:
        after = "stunned"
    elif qr > QR.QR2 and before == "none":
        after = "shaken"
    still = "still " if after == before else ""
    outcome = "shrugs it off" if after == "none" else f"is {still}{after.capitalize()}"
    play.say("F7", f"{roller.who} {outcome}")
    return after


def turn(play: Play, roller: Roller, person: Person) -> tuple[Person, int]:
    """F8: the character afterwards, and how many actions they have."""
    who, actions = roller.who, ACTIONS
    if not person.conscious:
        play.announce("F8", f"{who} is unconscious")
        return person, 0
    if person.level == CRITICAL:
        if not dice.resists(play, dice.CONSCIOUS, roller, person):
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
        actions = 1 if dice.resists(play, dice.ACT, roller, person) else 0
    if person.pain == "shaken":
        actions = min(actions, 1)
        steadied = dice.resists(play, dice.SHAKEN, roller, person)
        play.say("F8", f"{who} is {'no longer' if steadied else 'still'} Shaken")
        person = person._replace(pain="none") if steadied else person
    return person, actions


def allowance(result: Mapping[str, Any], before: Person, after: Person) -> tuple[int, str]:
    """F23: the actions that a `turn` gave, and what kept it from giving both."""
    actions = result["actions"]
    return actions, _why_fewer_actions(before, after) if actions < ACTIONS else ""


def _why_fewer_actions(before: Person, after: Person) -> str:
    if not after.conscious:
        return "knocked out" if before.conscious else "unconscious"
    reasons = [LEVELS[before.level]] if before.level >= INCAPACITATED else []
    if before.pain == "stunned":
        reasons.append(
            "Stunned" if after.pain == "stunned" else "just recovered from being Stunned"
        )
    elif before.pain == "shaken":
        reasons.append("Shaken")
    return listing(reasons)


def knock_out(play: Play, who: Who, person: Person, rule: str) -> Person:
    play.announce(rule, f"{who} is knocked out")
    return person.after_knock_out()


def wake(play: Play, who: Who) -> None:
    """F9: end a knock-out. Raises Refused at level 6 or 7."""
    person = look_at(play, who)
    if person.level >= UNCONSCIOUS:
        raise Refused("F9", f"{who} cannot be woken at level {level_name(person.level)}")
    play.announce("F9", f"{who} {'wakes' if person.knocked_out else 'is already awake'}")
    play.change(who, set_knocked_out, False)
