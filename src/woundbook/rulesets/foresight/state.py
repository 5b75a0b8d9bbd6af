"""What play changes: the injury level, pain, convalescence and exhaustion, and the clock."""

from typing import Literal, NamedTuple

from woundbook import authoring
from woundbook.authoring import Outlook, Plan, Refused, Who
from woundbook.rulesets.foresight.clock import DAY, MINUTE
from woundbook.rulesets.foresight.sheet import Options, Sheet

LEVELS = (
    "healthy", "light", "medium", "heavy", "incapacitated", "critical", "dying", "near_death",
    "dead",
)  # fmt: skip
INCAPACITATED, CRITICAL, UNCONSCIOUS, NEAR_DEATH, DEAD = 4, 5, 6, 7, 8
# F10: how long each level waits for its convalescence roll.
INTERVALS = (None, DAY, 5 * DAY, 20 * DAY, DAY, 30 * MINUTE, 5 * MINUTE, MINUTE, None)
SHAKEN_PENALTY = 2
REACTION_PENALTY = 2
FATIGUE, OTHER = "fatigue", "other"

# The details that `lumped` drops, unless an action says that it needs to know them.
CONVALESCENCE, DEATH = "convalescence", "death"
REACTIONS = "reactions up to {}"

Pain = Literal["none", "shaken", "stunned"]


class Person(NamedTuple):
    level: int = 0
    pain: Pain = "none"
    knocked_out: bool = False
    penalty: int = 0
    countdown: int | None = None
    exhaustion: tuple[tuple[str, int], ...] = ()
    reactions: int = 0
    """F22: the defence rolls made since their last turn."""

    @property
    def dead(self) -> bool:
        return self.level == DEAD

    @property
    def conscious(self) -> bool:
        return self.level < UNCONSCIOUS and not self.knocked_out

    @property
    def helpless(self) -> str:
        """Why they can attempt no task (F18), if so: `unconscious` or `Stunned`."""
        if not self.conscious:
            return "unconscious"
        return "Stunned" if self.pain == "stunned" else ""

    @property
    def outlook(self) -> Outlook:
        if self.level >= CRITICAL:
            return "dead" if self.dead else "dying"
        return "hurt" if self.level else "well"

    def depth(self, track: str) -> int:
        return dict(self.exhaustion).get(track, 0)

    def modifier(self, uses: str) -> int:
        """F12: the track that a task uses counts whole, and the others half."""
        halves = sum(depth * (2 if track == uses else 1) for track, depth in self.exhaustion)
        shaken = SHAKEN_PENALTY if self.pain == "shaken" else 0
        return -(self.level + (halves + 1) // 2 + shaken)

    def at_level(self, level: int) -> "Person":
        """F4: a new level, with what follows for pain and a knock-out (F9), and F10 and F11."""
        level = min(max(level, 0), DEAD)
        if level == self.level:
            return self
        penalty = max(self.penalty, level) if level > self.level else self.penalty
        pain = "none" if level >= UNCONSCIOUS else self.pain
        penalty = penalty if level else 0
        knocked_out = self.knocked_out and level >= min(self.level, CRITICAL)
        tiring = self.exhaustion, self.reactions
        return Person(level, pain, knocked_out, penalty, INTERVALS[level], *tiring)

    @property
    def seconds_to_live(self) -> int | None:
        """F10: how soon convalescence could kill, if every roll went badly. None if none is due."""
        if self.countdown is None:
            return None
        return self.countdown + sum(filter(None, INTERVALS[self.level + 1 :]))

    def after_knock_out(self) -> "Person":
        """F9: knocked out, and so neither Shaken nor Stunned."""
        return self._replace(knocked_out=True, pain="none")

    def with_exhaustion(self, tracks: dict[str, int]) -> "Person":
        return self._replace(exhaustion=tuple(sorted(item for item in tracks.items() if item[1])))

    def more_tired(self, track: str) -> "Person":
        return self.with_exhaustion({**dict(self.exhaustion), track: self.depth(track) + 1})

    def lumped(self, plan: Plan) -> "Person":
        """This person without the details that none of a forecast's actions needs."""
        if self.dead and not plan.needs(DEATH):
            return _without_details(self)._replace(knocked_out=False, exhaustion=())
        reactions = self.reactions
        while reactions and not plan.needs(REACTIONS.format(reactions)):
            reactions -= 1
        person = self if plan.needs(CONVALESCENCE) else _without_details(self)
        return person._replace(reactions=reactions)


class Shared(NamedTuple):
    elapsed_seconds: int = 0


Play = authoring.Play[Sheet, Person, Options]


def level_name(level: int) -> str:
    return f"{level} ({LEVELS[level].replace('_', ' ')})"


def _without_details(person: Person) -> Person:
    return person._replace(penalty=0, countdown=None, reactions=0)


def look_at(play: Play, who: Who) -> Person:
    """A character's state without convalescence and reactions, which few rules read.

    The odds then work the rule out once for many states. Use `play.change` on it, never `put`.
    """
    return play.look(who, _without_details)


def set_pain(_play: Play, _who: Who, person: Person, pain: Pain) -> Person:
    return person._replace(pain=pain)


def set_knocked_out(_play: Play, _who: Who, person: Person, knocked_out: bool) -> Person:
    return person._replace(knocked_out=knocked_out)


def reactions_of(person: Person) -> int:
    return person.reactions


def count_reaction(_play: Play, _who: Who, person: Person) -> Person:
    return person._replace(reactions=person.reactions + 1)


def clear_reactions(_play: Play, _who: Who, person: Person) -> Person:
    return person._replace(reactions=0)


def require_able(play: Play, who: Who, rule: str = "F18") -> Person:
    """`look_at` someone about to attempt a task. Raises Refused if they cannot."""
    person = look_at(play, who)
    if person.helpless:
        raise Refused(rule, f"{who} is {person.helpless}")
    return person
