"""Success Chance and Quality Ratings (F1 to F3), and every question that this game asks."""

from enum import IntEnum
from typing import NamedTuple

from woundbook.authoring import Lookup, Roll, Who, listing
from woundbook.rulesets.foresight.state import OTHER, SHAKEN_PENALTY, Person, Play

PAIN = Roll("pain", "F7", "Pain roll")
CONSCIOUS = Roll("conscious", "F8", "Roll to stay conscious")
STUN = Roll("stun", "F8", "Roll to recover from stun")
ACT = Roll("act", "F8", "Roll to act")
SHAKEN = Roll("shaken", "F8", "Roll to steady")
CONVALESCENCE = Roll("convalescence", "F10", "Convalescence")
EXERTION = Roll("exertion", "F13", "Exertion")
GATHER = Roll("gather", "F14", "Gathering")
STRAIN = Roll("strain", "F15", "Strain")
CHECK = Roll("check", "F18", "Check")
ATTACK = Roll("attack", "F19", "Attack")
DEFENCE = Roll("defence", "F20", "Defence")

QUESTIONS = (
    PAIN, CONSCIOUS, STUN, ACT, SHAKEN, CONVALESCENCE, EXERTION, GATHER, STRAIN, CHECK, ATTACK,
    DEFENCE,
)  # fmt: skip

HOPELESS_EASE = -2
"""F1: at this ease or less, the Ease Factor is 0."""


class QR(IntEnum):
    QR1 = 1
    QR2 = 2
    QR3 = 3
    QR4 = 4
    QR7 = 7
    QR10 = 10

    @property
    def success(self) -> bool:
        return self <= QR.QR4

    def __str__(self) -> str:
        return f"{self.name}, {'success' if self.success else 'failure'}"


class Roller(NamedTuple):
    """Who rolls, on what score, and from what base ease."""

    who: Who
    attribute: str
    score: int
    ease: int


def toughness(play: Play, who: Who, attribute: str | None) -> Roller:
    """F3: toughness is rolled on the given attribute or the higher one, from the base ease."""
    return Roller(who, *play.sheet(who).toughness(attribute), play.options.base_ease)


def penalty(play: Play, who: Who, person: Person, uses: str = OTHER) -> int:
    """F12: the modifier to a task, with a step if there is more to it than the injury level."""
    modifier = person.modifier(uses)
    if modifier != -person.level:
        parts = [f"level {person.level}"] if person.level else []
        parts += [f"Shaken {SHAKEN_PENALTY}"] if person.pain == "shaken" else []
        parts += [
            f"{'' if track == uses else 'half of '}{track} {depth}"
            for track, depth in person.exhaustion
        ]
        play.say("F12", f"{who} is at {modifier}, from {listing(parts)}")
    return modifier


def quality(chance: int, face: int) -> QR:
    """F2: the Quality Rating of a d100 against a Success Chance."""
    if face > chance:
        return QR.QR10 if face % 10 == 0 else QR.QR7
    if face >= 99:
        return QR.QR4 if face == 99 else QR.QR7
    if face * 10 <= chance:
        return QR.QR1
    if face * 4 <= chance:
        return QR.QR2
    return QR.QR3 if face * 2 <= chance else QR.QR4


def surplus_ease(score: int) -> int:
    """F1: what the part of a score above 20 adds to the ease."""
    return max(score - 20, 0) // 3


def success_chance(play: Play, roller: Roller, modifier: int) -> int:
    """F1: the score times the Ease Factor, which comes from the ease and the modifier."""
    score, surplus = min(roller.score, 20), surplus_ease(roller.score)
    ease = roller.ease + modifier + surplus
    quarters = 4 * min(ease, 15) if ease > 0 else {0: 2, -1: 1}.get(ease, 0)
    chance = (score * quarters + 2) // 4
    factor = {2: "1/2", 1: "1/4"}.get(quarters, quarters // 4)
    terms = "".join(
        f" {'-' if term < 0 else '+'} {abs(term)}" for term in (modifier, surplus) if term
    )
    if roller.score > score:
        capped = f"{roller.attribute} {roller.score} counts as {score}"
        play.say("F1", f"{roller.who}: {capped}, and adds {surplus} to the ease")
    play.say(
        "F1",
        f"{roller.who}: {roller.attribute} {score} x Ease Factor {factor} "
        f"(ease {roller.ease}{terms}) = Success Chance {chance}",
    )
    return chance


def resist(play: Play, question: Roll, roller: Roller, person: Person, uses: str = OTHER) -> QR:
    """F3: a toughness roll, at the modifier of F12."""
    return roll(play, question, roller, penalty(play, roller.who, person, uses))


def resists(play: Play, question: Roll, roller: Roller, person: Person, uses: str = OTHER) -> bool:
    """F3: whether a toughness roll succeeds, where its QR makes no difference."""
    return play.stage(succeeds, question, roller, penalty(play, roller.who, person, uses))


def succeeds(
    play: Play, question: Roll, roller: Roller, modifier: int, report: bool = False
) -> bool:
    """Whether a `roll` is a success. As a stage, it leaves the odds two outcomes and not six."""
    return roll(play, question, roller, modifier, report).success


def roll(play: Play, question: Roll, roller: Roller, modifier: int, report: bool = False) -> QR:
    """One d100 roll. With `report`, it is the action's result."""
    chance = success_chance(play, roller, modifier)
    qr = play.roll(question, Lookup(1, 100, quality, (chance,)), roller.who, f"(SC {chance})")
    if report:
        play.result(success_chance=chance, qr=int(qr))
    return qr
