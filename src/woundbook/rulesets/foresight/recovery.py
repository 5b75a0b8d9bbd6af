"""Convalescence, care and the passing of time (F10, F11, F17)."""

from typing import Literal, NamedTuple

from woundbook.authoring import TABLE, Who, listing
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.clock import MINUTE, moment, span
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.harm import injure, knock_out
from woundbook.rulesets.foresight.state import CRITICAL, INTERVALS, Person, Play, Shared, level_name

_Outcome = Literal["better", "no change", "worse", "worse and knocked out"]


def _improve(play: Play, who: Who, person: Person, levels: int, rule: str) -> Person:
    """Lower the injury level, which may wake the patient (F9)."""
    after = person.at_level(person.level - levels)
    dropped = person.level - after.level
    play.say(rule, f"{who}: Level {person.level} - {dropped} = {level_name(after.level)}")
    if after.conscious and not person.conscious:
        play.announce("F9", f"{who} wakes")
    return after


def convalesce(play: Play, roller: Roller, person: Person) -> Person:
    """F10: the roll that has fallen due, which may heal a level or add one."""
    who = roller.who
    outcome = play.stage(_roll_to_convalesce, roller, person.penalty, person.level >= CRITICAL)
    if outcome == "better":
        return _improve(play, who, person, 1, "F10")
    if outcome == "no change":
        play.say("F10", f"{who} stays at level {level_name(person.level)}")
        return person._replace(countdown=INTERVALS[person.level])
    after = injure(play, who, person, 1, "F10")
    knocked_out = outcome == "worse and knocked out" and not after.dead
    return knock_out(play, who, after, "F10") if knocked_out else after


def _roll_to_convalesce(play: Play, roller: Roller, penalty: int, grave: bool) -> _Outcome:
    """F10: the roll takes the penalty of F11 and no other modifier. From level 5 it is harsher."""
    qr = dice.roll(play, dice.CONVALESCENCE, roller, -penalty)
    if qr <= (QR.QR3 if grave else QR.QR4):
        return "better"
    if qr == QR.QR10:
        return "worse and knocked out" if grave else "worse"
    return "worse" if grave and qr == QR.QR7 else "no change"


def convalesce_alone(play: Play, who: Who, person: Person) -> Person:
    """The step of a recovery forecast, to which pain and consciousness make no difference."""
    after = convalesce(play, dice.toughness(play, who, None), person)
    return after._replace(pain="none", knocked_out=False, exhaustion=())


def care(play: Play, who: Who, person: Person, penalty: int, levels: int) -> Person:
    """F11: take an amount off the convalescence penalty, the injury level or both."""
    left = max(person.penalty - penalty, 0)
    if penalty or not levels:
        eased = person.penalty - left
        play.say("F11", f"{who}: Convalescence penalty {person.penalty} - {eased} = {left}")
    after = person._replace(penalty=left)
    after = _improve(play, who, after, levels, "F11") if levels else after
    if after == person:
        play.say("F11", f"The care changes nothing for {who}")
    return after


class _Wait(NamedTuple):
    """A wait that is under way."""

    patients: tuple[Person, ...]
    seconds_left: int


def wait(play: Play, seconds: int, keep_going: bool, attribute: str | None) -> int:
    """F17: pass time for the whole table. Gives the seconds that passed before it stopped."""
    everyone, long_enough = play.table.characters, seconds >= MINUTE
    countdowns = {who: play.look(who, _countdown) for who in everyone}
    due = [who for who, left in countdowns.items() if left is not None and left <= seconds]
    patients = [play.look(who, _calm_patient if long_enough else _patient) for who in due]
    for who in everyone if long_enough else ():
        play.change(who, _calm_down)
    end = _Wait((), 0)
    if due:
        rollers = tuple(dice.toughness(play, who, attribute) for who in due)
        watched = frozenset(who for who in due if not keep_going and not play.is_npc(who))
        start = _Wait(tuple(patients), seconds)
        end = play.repeat(_until_next_rolls, start, rollers, watched, seconds)
    waited = seconds - end.seconds_left
    for who, patient in zip(due, end.patients, strict=True):
        play.change(who, _set_patient, patient)
    for who, left in countdowns.items():
        if left is not None and left > seconds:
            play.change(who, _count_down, waited)
    # No rule reads the clock, and to the odds it would never come back to a state that it left.
    play.flavour(TABLE, _advance_clock, waited)
    return waited


def _countdown(person: Person) -> int | None:
    return person.countdown


def _count_down(_play: Play, _who: Who, person: Person, seconds: int) -> Person:
    return person._replace(countdown=person.countdown and person.countdown - seconds)


def _patient(person: Person) -> Person:
    """The person without exhaustion, which convalescence neither reads nor changes."""
    return person._replace(exhaustion=())


def _calm_patient(person: Person) -> Person:
    return _patient(person)._replace(pain="none")


def _set_patient(_play: Play, _who: Who, person: Person, patient: Person) -> Person:
    return patient._replace(exhaustion=person.exhaustion)


def _calm_down(play: Play, who: Who, person: Person) -> Person:
    """F17: a minute is enough to stop being Shaken or Stunned."""
    if person.dead or person.pain == "none":
        return person
    play.say("F17", f"{who} is no longer {person.pain.capitalize()}")
    return person._replace(pain="none")


def _until_next_rolls(
    play: Play, wait: _Wait, rollers: tuple[Roller, ...], watched: frozenset[Who], seconds: int
) -> tuple[_Wait, bool]:
    """F17: move on to the next moment at which rolls fall due. Says whether the wait goes on."""
    countdowns = [person.countdown for person in wait.patients if person.countdown is not None]
    passed = min([wait.seconds_left, *countdowns])
    left, patients, sinking = wait.seconds_left - passed, [], []
    for roller, person in zip(rollers, wait.patients, strict=True):
        after = person
        if person.countdown == passed:
            play.say("F10", f"After {span(seconds - left)}, a roll falls due for {roller.who}")
            after = play.stage(convalesce, roller, person)
        elif person.countdown is not None:
            after = _count_down(play, roller.who, person, passed)
        if after.level > person.level and after.outlook == "dying" and roller.who in watched:
            sinking.append(roller.who)
        patients.append(after)
    if sinking and left:
        play.announce(
            "F17",
            f"The wait stops early, after {span(seconds - left)} of {span(seconds)}, "
            f"so that someone can help {listing(sinking)}",
        )
    return _Wait(tuple(patients), left), bool(left and not sinking)


def _advance_clock(play: Play, _table: Who, shared: Shared, seconds: int) -> Shared:
    elapsed = shared.elapsed_seconds + seconds
    play.announce("F17", f"The clock moves on {span(seconds)}, to {moment(elapsed)}")
    play.result(seconds=seconds)
    return shared._replace(elapsed_seconds=elapsed)
