"""Exhaustion and rest (F12 to F16, F21)."""

from woundbook.authoring import Who
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.clock import HOUR, MINUTE, span
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.harm import injure
from woundbook.rulesets.foresight.state import FATIGUE, Person, Play

STRAINING = 4
PUSH = 4
# F16: each kind of rest, from that which clears a level at depth 1.
RESTS = {
    "breather": "a breather",
    "break": "an hour's break",
    "sleep": "a night's sleep",
    "coma": "a coma",
    "intervention": "special intervention",
}
_KINDS = tuple(RESTS)
# F21: how long it takes to clear a level at each depth. Waiting clears none that is deeper.
TIME_TO_CLEAR = {1: 15 * MINUTE, 2: HOUR, 3: 8 * HOUR}


def exert(play: Play, roller: Roller, person: Person, effort: int, report: bool) -> None:
    """F13: roll toughness as a physical task. A failure adds a level of fatigue."""
    modifier = dice.penalty(play, roller.who, person, FATIGUE) + effort
    success = play.stage(dice.succeeds, dice.EXERTION, roller, modifier, report)
    if report:
        play.result(success=success)
    if success:
        play.say("F13", f"{roller.who} takes no fatigue")
    else:
        _add_exhaustion(play, roller, person, FATIGUE, "F13")


def gather(
    play: Play, roller: Roller, person: Person, track: str, score: int, modifier: int, push: bool
) -> None:
    """F14: roll the score to gather power. `roller` is for any strain that follows."""
    modifier += dice.penalty(play, roller.who, person, track)
    if push:
        play.say("F14", f"{roller.who} pushes, for +{PUSH} and a level of {track}")
        modifier += PUSH
    tiring = play.stage(_roll_to_gather, roller._replace(attribute="Score", score=score), modifier)
    for _ in range(push + tiring):
        person = _add_exhaustion(play, roller, person, track, "F14")


def _roll_to_gather(play: Play, caster: Roller, modifier: int) -> bool:
    """F14: whether the roll costs a level of exhaustion."""
    qr = dice.roll(play, dice.GATHER, caster, modifier, report=True)
    play.result(success=qr.success, power=qr != QR.QR10)
    play.announce("F14", f"For {caster.who}, the power {'fizzles' if qr == QR.QR10 else 'comes'}")
    return qr >= QR.QR4


def _add_exhaustion(play: Play, roller: Roller, person: Person, track: str, rule: str) -> Person:
    """Add a level to a track, with strain from 4 up (F15). Returns the person after it."""
    play.change(roller.who, _add_level, track, rule)
    person = person.more_tired(track)
    straining = person.depth(track) >= STRAINING and not person.dead
    return strain(play, roller, person, track) if straining else person


def _add_level(play: Play, who: Who, person: Person, track: str, rule: str) -> Person:
    depth = person.depth(track)
    play.say(rule, f"{who}: {track.capitalize()} {depth} + 1 = {depth + 1}")
    return person.more_tired(track)


def straining_tracks(person: Person) -> list[str]:
    return [track for track, depth in person.exhaustion if depth >= STRAINING]


def strain(play: Play, roller: Roller, person: Person, track: str) -> Person:
    """F15: roll toughness against a deep track. A failure adds an injury level."""
    if dice.resists(play, dice.STRAIN, roller, person, track):
        play.say("F15", f"{roller.who} bears the strain")
        return person
    play.change(roller.who, injure, 1, "F15")
    return person.at_level(person.level + 1)


def rest_needed(depth: int) -> str:
    """F16: the shortest kind of rest that clears a level at this depth."""
    return _KINDS[min(depth, len(RESTS)) - 1]


def rest_in_words(track: str, depth: int) -> str:
    """Such as `Fatigue 3 needs a night's sleep`."""
    return f"{track.capitalize()} {depth} needs {RESTS[rest_needed(depth)]}"


def track_helped_by(person: Person, kind: str, track: str | None) -> str | None:
    """F16: the deepest track that this rest is enough for, or `track` if it is enough for that."""
    eased = [
        name
        for name, depth in person.exhaustion
        if track in (None, name) and _KINDS.index(rest_needed(depth)) <= _KINDS.index(kind)
    ]
    return max(eased, key=person.depth, default=None)


def why_rest_does_not_help(who: Who, person: Person, track: str | None) -> str:
    """F16: the reason why a rest clears no level."""
    needs = [
        rest_in_words(name, depth) for name, depth in person.exhaustion if track in (None, name)
    ]
    if needs:
        return f"{who}: Too short. {'. '.join(needs)}"
    return f"{who} has no {track or 'exhaustion'} to clear"


def rest(play: Play, who: Who, person: Person, kind: str, track: str | None) -> Person:
    """F16: a rest clears one level of one track, if it is long enough."""
    if name := track_helped_by(person, kind, track):
        return _clear_level(play, who, person, name, "F16")
    play.say("F16", why_rest_does_not_help(who, person, track))
    return person


def rest_for(play: Play, who: Who, person: Person, seconds: int) -> Person:
    """F21: spend the time on one level after another, each the deepest that it still allows."""
    if person.dead:
        return person
    while within_reach := [
        name
        for name, depth in person.exhaustion
        if depth in TIME_TO_CLEAR and TIME_TO_CLEAR[depth] <= seconds
    ]:
        name = max(within_reach, key=person.depth)
        spent = TIME_TO_CLEAR[person.depth(name)]
        seconds -= spent
        person = _clear_level(play, who, person, name, "F21", f", after {span(spent)} of rest")
    for name, depth in person.exhaustion:
        needs = span(TIME_TO_CLEAR[depth]) if depth in TIME_TO_CLEAR else RESTS[rest_needed(depth)]
        play.say("F21", f"{who}: {name.capitalize()} stays at {depth}, and needs {needs}")
    return person


def _clear_level(
    play: Play, who: Who, person: Person, track: str, rule: str, detail: str = ""
) -> Person:
    depth = person.depth(track)
    play.say(rule, f"{who}: {track.capitalize()} {depth} - 1 = {depth - 1}{detail}")
    return person.with_exhaustion({**dict(person.exhaustion), track: depth - 1})
