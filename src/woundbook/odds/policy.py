"""How the odds answer the choices that an action leaves open."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from woundbook.core.questions import offered
from woundbook.core.table import Who

T = TypeVar("T")

Queues = tuple[tuple[str, tuple[str, ...]], ...]
"""An action's answers that are still unused, by question."""
Preferences = tuple[tuple[Who, str, tuple[str, ...]], ...]
"""Whose choice, its name, and the answers to try in order."""


class UnknownOwner(Exception):
    """A choice has been put to someone whom the policy does not cover."""


class Policy(NamedTuple):
    """With nothing given, every choice takes its default."""

    chooser: Who | None = None
    """Whose choices are left open, so that the best can be found."""
    preferences: Preferences = ()
    covers: tuple[Who, ...] | None = None
    """Where others have preferences that are not listed, those whose are."""
    needed: tuple[tuple[Who, frozenset[str]], ...] = ()
    """For `Play.needs`: the `Plan.needed` of each character who has one."""

    def preferred(self, owner: Who | None, choice: str) -> tuple[str, ...]:
        """The answers that someone tries, in order."""
        if owner and self.covers is not None and owner not in self.covers:
            raise UnknownOwner
        found = (said for who, name, said in self.preferences if who == owner and name == choice)
        return next(found, ())


DEFAULTS = Policy()


def first_offered(answers: Sequence[str], options: Sequence[T], default: T) -> T:
    """The option that is named by the first of the answers to name any, or else the default."""
    for answer in answers:
        if (option := offered(answer, options)) is not None:
            return option
    return default


def take_answer(answers: Queues, name: str) -> tuple[str | None, Queues]:
    """The next answer to this question, if there is one, and the answers that are left."""
    queues = dict(answers)
    if not queues.get(name):
        return None, answers
    first, *rest = queues[name]
    queues[name] = tuple(rest)
    return first, tuple(item for item in queues.items() if item[1])
