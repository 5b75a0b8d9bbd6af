"""Exhaustion, rest and other tasks (F12 to F16, F18)."""

from woundbook.authoring import Refused, Who
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.harm import injure
from woundbook.rulesets.foresight.state import FATIGUE, Person, Play

STRAINING = 4
PUSH = 4
RESTS = ("breather", "break", "sleep", "coma", "intervention")


def able(play: Play, who: Who) -> Person:
    """F18: someone who can attempt a task. Raises Refused for anyone else."""
    person = play.state(who)
    if not person.conscious or person.pain == "stunned":
        raise Refused("F18", f"{who} is {'Stunned' if person.conscious else 'unconscious'}")
    return person


def exert(play: Play, roller: Roller, effort: int) -> None:
    """F13."""
    person = able(play, roller.who)
    modifier = dice.penalty(play, roller.who, person, FATIGUE) + effort
    qr = dice.roll(play, dice.EXERTION, roller, modifier, report=True)
    if not qr.success:
        play.put(roller.who, _tire(play, roller, person, FATIGUE, "F13"))


def gather(play: Play, roller: Roller, track: str, score: int, modifier: int, push: bool) -> None:
    """F14. `roller` is for any strain that follows."""
    who = roller.who
    person = able(play, who)
    modifier += dice.penalty(play, who, person, track)
    if push:
        play.say("F14", f"{who} pushes, for +{PUSH} and a level of {track}")
        modifier += PUSH
    caster = roller._replace(attribute="Score", score=score)
    qr = dice.roll(play, dice.GATHER, caster, modifier, report=True)
    play.result(power=qr != QR.QR10)
    play.say("F14", f"For {who}, the power {'fizzles' if qr == QR.QR10 else 'comes'}")
    for _ in range(push + (qr >= QR.QR4)):
        person = _tire(play, roller, person, track, "F14")
    play.put(who, person)


def _tire(play: Play, roller: Roller, person: Person, track: str, rule: str) -> Person:
    """One more level on a track, which from 4 up calls for strain (F15)."""
    depth = person.depth(track) + 1
    play.say(rule, f"{roller.who}: {track.capitalize()} {depth - 1} + 1 = {depth}")
    person = person.with_exhaustion({**dict(person.exhaustion), track: depth})
    return strain(play, roller, person, track) if depth >= STRAINING and not person.dead else person


def strain(play: Play, roller: Roller, person: Person, track: str) -> Person:
    """F15."""
    if person.depth(track) < STRAINING:
        problem = f"has {track} {person.depth(track)}, and strain begins at {STRAINING}"
        raise Refused("F15", f"{roller.who} {problem}")
    if dice.resist(play, dice.STRAIN, roller, person, track).success:
        return person
    return injure(play, roller.who, person, 1, "F15")


def rest_needed(depth: int) -> str:
    return RESTS[min(depth, len(RESTS)) - 1]


def rest(play: Play, who: Who, person: Person, kind: str, track: str | None) -> Person:
    """F16."""
    tracks = {name: depth for name, depth in person.exhaustion if track in (None, name)}
    eased = [name for name in tracks if RESTS.index(rest_needed(tracks[name])) <= RESTS.index(kind)]
    if not tracks:
        play.say("F16", f"{who} has no {track or 'exhaustion'} to clear")
    if not eased:
        for name, depth in tracks.items():
            play.say(
                "F16", f"{who}: Too short. {name.capitalize()} {depth} needs: {rest_needed(depth)}"
            )
        return person
    name = max(eased, key=tracks.__getitem__)
    play.say("F16", f"{who}: {name.capitalize()} {tracks[name]} - 1 = {tracks[name] - 1}")
    return person.with_exhaustion({**dict(person.exhaustion), name: tracks[name] - 1})
