"""An attack, and the defence against it (F19, F20, F22)."""

from typing import NamedTuple

from woundbook.authoring import Who, count
from woundbook.rulesets.foresight import dice, harm
from woundbook.rulesets.foresight.dice import QR, Roller
from woundbook.rulesets.foresight.harm import Damage, Target
from woundbook.rulesets.foresight.state import (
    FATIGUE,
    REACTION_PENALTY,
    Person,
    Play,
    count_reaction,
    look_at,
    reactions_of,
    require_able,
)

# F20: the QR of an attack after a defence roll. A defence that is not listed blocks it.
AFTER_DEFENCE = {
    QR.QR1: {QR.QR2: QR.QR4, QR.QR3: QR.QR3, QR.QR4: QR.QR2, QR.QR7: QR.QR1, QR.QR10: QR.QR1},
    QR.QR2: {QR.QR3: QR.QR4, QR.QR4: QR.QR3, QR.QR7: QR.QR2, QR.QR10: QR.QR1},
    QR.QR3: {QR.QR4: QR.QR4, QR.QR7: QR.QR3, QR.QR10: QR.QR2},
    QR.QR4: {QR.QR7: QR.QR4, QR.QR10: QR.QR3},
}


class Task(NamedTuple):
    """A roll to attack or to defend, before wounds and fatigue count against it."""

    roller: Roller
    modifiers: tuple[tuple[str, int], ...]
    """What is added to the ease, each with its name."""

    @property
    def ease(self) -> int:
        return self.roller.ease + sum(amount for _, amount in self.modifiers)


def attack(play: Play, task: Task, damage: Damage, target: Target, defence: Task | None) -> None:
    """F19: the attacker rolls as for a physical task, and a success may be defended against."""
    by = task.roller.who
    modifier = _modifier(play, "F19", task, require_able(play, by, "F19"))
    qr = play.stage(_roll_to_hit, task.roller, modifier)
    if qr is None:
        play.announce("F19", f"{by} misses {target.who}")
        play.result(hit=False)
    else:
        play.stage(_defend_or_be_hit, by, qr, damage, target, defence)


def _roll_to_hit(play: Play, roller: Roller, modifier: int) -> QR | None:
    qr = dice.roll(play, dice.ATTACK, roller, modifier, report=True)
    return qr if qr.success else None


def _defend_or_be_hit(
    play: Play, by: Who, qr: QR, damage: Damage, target: Target, defence: Task | None
) -> None:
    """F19: whatever gets past the defence is a hit (F6)."""
    who, person = target.who, look_at(play, target.who)
    landed: QR | None = qr
    if defence and person.helpless:
        play.say("F20", f"{who} is {person.helpless}, and cannot defend")
    elif defence:
        landed = play.stage(_defend, defence, person, play.look(who, reactions_of), by, qr)
        play.change(who, count_reaction)
    play.result(hit=landed is not None)
    if landed is None:
        play.announce("F20", f"{who} blocks the attack")
    else:
        play.announce("F19", f"{by} hits {who}")
        play.stage(harm.hit, target, person, damage, int(landed))


def _defend(
    play: Play, defence: Task, person: Person, reactions: int, by: Who, qr: QR
) -> QR | None:
    """F20: the attack's QR after the defence roll, or None if it is blocked."""
    who = defence.roller.who
    if harder := -REACTION_PENALTY * reactions:
        rolls = count(reactions, "defence roll")
        play.say("F22", f"{who} has made {rolls} since their last turn: {harder} to the ease")
        defence = defence._replace(modifiers=(*defence.modifiers, ("reactions", harder)))
    modifier = _modifier(play, "F20", defence, person)
    parry = dice.roll(play, dice.DEFENCE, defence.roller, modifier)
    landed = AFTER_DEFENCE[qr].get(parry)
    outcome = "blocked" if landed is None else landed.name
    play.say("F20", f"Attack {qr.name} against defence {parry.name} = {outcome}", by, who)
    return landed


def reactions_that_matter(defence: Task) -> int:
    """The count of earlier rolls from which this defence has no chance at all (F1)."""
    ease = defence.ease + dice.surplus_ease(defence.roller.score)
    return max(-((dice.HOPELESS_EASE - ease) // REACTION_PENALTY), 0)


def _modifier(play: Play, rule: str, task: Task, person: Person) -> int:
    """The sum of a task's modifiers and that of F12, with a step if it has several parts."""
    who = task.roller.who
    parts = [*task.modifiers, ("wounds and fatigue", dice.penalty(play, who, person, FATIGUE))]
    total = sum(amount for _, amount in parts)
    if len(named := [f"{name} {amount:+}" for name, amount in parts if amount]) > 1:
        play.say(rule, f"{who}: {', '.join(named)} = {total:+} to the ease")
    return total
