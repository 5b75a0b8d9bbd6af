"""Convalescence, care and the passing of time (F10, F11, F17)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Who
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.clock import MINUTE, moment, span
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.harm import injure, knock_out
from woundbook.rulesets.foresight.state import (
    CRITICAL,
    INCAPACITATED,
    INTERVALS,
    Person,
    Play,
    Shared,
    level_name,
)


def _improve(play: Play, who: Who, person: Person, levels: int, rule: str) -> Person:
    """A lower level, which may wake the patient (F9)."""
    after = person.at_level(person.level - levels)
    dropped = person.level - after.level
    play.say(rule, f"{who}: Level {person.level} - {dropped} = {level_name(after.level)}")
    if dropped and after.level <= INCAPACITATED:
        after = after._replace(knocked_out=False)
    if after.conscious and not person.conscious:
        play.announce("F9", f"{who} wakes")
    return after


def convalesce(play: Play, roller: Roller, person: Person) -> Person:
    """F10, with the penalty of F11 and no other modifier."""
    who, grave = roller.who, person.level >= CRITICAL
    qr = play.stage(dice.roll, dice.CONVALESCENCE, roller, -person.penalty)
    if qr <= (QR.QR3 if grave else QR.QR4):
        return _improve(play, who, person, 1, "F10")
    if qr >= (QR.QR7 if grave else QR.QR10):
        after = injure(play, who, person, 1, "F10")
        knocked_out = grave and qr == QR.QR10 and not after.dead
        return knock_out(play, who, after, "F10") if knocked_out else after
    play.say("F10", f"{who} stays at level {level_name(person.level)}")
    return person._replace(countdown=INTERVALS[person.level])


def convalesce_alone(play: Play, who: Who, person: Person) -> Person:
    """The step of a recovery forecast, to which pain and consciousness make no difference."""
    after = convalesce(play, dice.toughness(play, who, None), person)
    return Person(after.level, penalty=after.penalty, countdown=after.countdown)


def care(play: Play, who: Who, penalty: int, levels: int) -> None:
    """F11."""
    person = play.state(who)
    left = max(person.penalty - penalty, 0)
    if penalty or not levels:
        eased = person.penalty - left
        play.say("F11", f"{who}: Convalescence penalty {person.penalty} - {eased} = {left}")
    person = person._replace(penalty=left)
    play.put(who, _improve(play, who, person, levels, "F11") if levels else person)


class _Ward(NamedTuple):
    patients: tuple[Person, ...]
    seconds_left: int


def wait(play: Play, seconds: int, keep_going: bool, attribute: str | None) -> None:
    """F17."""
    people = {who: play.state(who) for who in play.living()}
    for who, person in people.items():
        if seconds >= MINUTE and person.pain != "none":
            play.say("F17", f"{who} is no longer {person.pain.capitalize()}")
            people[who] = person._replace(pain="none")
    hurt = [who for who, person in people.items() if person.countdown is not None]
    rollers = tuple(dice.toughness(play, who, attribute) for who in hurt)
    watched = frozenset(who for who in hurt if not keep_going and not play.is_npc(who))
    ward = _Ward(tuple(people[who] for who in hurt), seconds)
    ward = play.repeat(_until_next_rolls, ward, rollers, watched, seconds)
    for who, person in (people | dict(zip(hurt, ward.patients, strict=True))).items():
        play.put(who, person)
    play.flavour(TABLE, _advance_clock, seconds - ward.seconds_left)


def _until_next_rolls(
    play: Play, ward: _Ward, rollers: tuple[Roller, ...], watched: frozenset[Who], seconds: int
) -> tuple[_Ward, bool]:
    countdowns = [person.countdown for person in ward.patients if person.countdown is not None]
    passed = min([ward.seconds_left, *countdowns])
    left, patients, sinking = ward.seconds_left - passed, [], []
    for roller, person in zip(rollers, ward.patients, strict=True):
        after = person
        if person.countdown == passed:
            play.say("F10", f"After {span(seconds - left)}, a roll falls due for {roller.who}")
            after = convalesce(play, roller, person)
        elif person.countdown is not None:
            after = person._replace(countdown=person.countdown - passed)
        if after.level > person.level and after.outlook == "dying" and roller.who in watched:
            sinking.append(roller.who)
        patients.append(after)
    for who in sinking if left else ():
        play.announce("F17", f"The wait stops early, so that someone can help {who}")
    return _Ward(tuple(patients), left), bool(left and not sinking)


def _advance_clock(play: Play, _table: Who, shared: Shared, seconds: int) -> Shared:
    elapsed = shared.elapsed_seconds + seconds
    play.announce("F17", f"The clock moves on {span(seconds)}, to {moment(elapsed)}")
    play.result(seconds=seconds)
    return Shared(elapsed)
