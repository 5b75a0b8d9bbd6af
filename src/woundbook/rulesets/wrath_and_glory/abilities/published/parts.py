"""Telling which of a sentence's limits are for which of its changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import ASIDE, Scene

_CHANGE = re.compile(
    r"[~+-]|(?:trait|reroll|inflict|immune|ignores|at most|denies|shares|resolve"
    r"|each turn|on death)"
)
_TO_THE_HOLDER = re.compile(
    r"^~|defence|resilience|\w determination(?<!denies determination)|resolve|^immune|incoming"
    r"|wound(?:s|ed)$|:"
)
_NEEDS_AN_ATTACK = re.compile(r"(?:dice|DN)$|^(?:reroll|trait)")
_TO_THE_TEST = re.compile(r"(?:dice|DN|failures|1s)$")
_PENALTY = re.compile(r"\+.* DN$|-.* (?:dice|defence|resilience|resolve|determination)$")
_OCCASIONS = {"critical": "on a critical", "turn": "each turn:", "death": "on death:"}


class Clause(NamedTuple):
    words: str
    items: list[str]
    scene: Scene = ""
    whole: bool = True
    is_object: bool = False
    """It only says which attacks are meant."""


class Part(NamedTuple):
    """Changes that have the same limits, as items of an effect."""

    changes: tuple[str, ...]
    limits: frozenset[str] = frozenset()

    @property
    def is_penalty(self) -> bool:
        return any(map(_PENALTY.match, self.changes))

    @property
    def aura(self) -> frozenset[str]:
        return frozenset(each for each in self.limits if each.startswith("aura"))


class Reading(NamedTuple):
    parts: tuple[Part, ...]
    whole: bool


@dataclass
class _Run:
    """Changes that stand together, with the clauses that lead up to them and that follow."""

    leading: list[Clause]
    changes: list[Clause] = field(default_factory=list)
    following: list[Clause] = field(default_factory=list)

    @property
    def conditions(self) -> list[Clause]:
        return [c for c in self.following if not c.is_object and c.items != ["included"]]


def _changes(clause: Clause) -> list[str]:
    return list(filter(_CHANGE.match, clause.items))


def _limits(clauses: list[Clause]) -> set[str]:
    return {item for each in clauses for item in each.items if not _CHANGE.match(item)}


def _runs(clauses: list[Clause]) -> list[_Run]:
    """Limits before the first change are for all. One just after an `and` is for the next."""
    runs = [_Run([])]
    for before, clause in zip([Clause("", []), *clauses], clauses, strict=False):
        last = runs[-1]
        if _changes(clause):
            if last.following:
                runs.append(last := _Run([*last.leading]))
            last.changes.append(clause)
        elif not (clause.items or clause.scene):
            continue
        elif not last.changes:
            last.leading.append(clause)
        elif before.words.lower() == "and":
            runs.append(_Run([*runs[0].leading, clause]))
        else:
            last.following.append(clause)
    return runs


def put_together(clauses: list[Clause]) -> Reading | None:
    """A change whose limits are in doubt is left out. None if that would leave out a penalty."""
    runs, parts, whole = _runs(clauses), [], all(each.whole for each in clauses)
    if not runs[-1].changes or _is_for_the_holder_among_others(clauses):
        return None
    for part, is_sure in _parts(runs):
        if is_sure and part.changes != (ASIDE,):
            parts.append(part)
        elif part.is_penalty:
            return None
        else:
            whole = False
    return Reading(tuple(parts), whole)


def _is_for_the_holder_among_others(clauses: list[Clause]) -> bool:
    """As in `while allies are near, this Threat gains`, which is no aura."""
    auras = [at for at, each in enumerate(clauses) if Part((), frozenset(each.items)).aura]
    is_late = bool(auras) and any(map(_changes, clauses[: auras[0]]))
    later = clauses[auras[0] + 1 :] if auras else []
    return is_late or any(re.match(r"@|\w+ @'s (?!resolve|conv)", c.words, re.I) for c in later)


def _parts(runs: list[_Run]) -> Iterator[tuple[Part, bool]]:
    """Each change with its limits, and whether those are sure."""
    for_attacks: list[Clause] = []
    for number, run in enumerate(runs):
        # A condition at the end of the sentence, or one before, may be meant for this run too.
        later = any(each.conditions for each in runs[number + 1 :])
        earlier = any(each.conditions for each in runs[:number])
        for clause in run.changes:
            for change in _changes(clause):
                if _TO_THE_HOLDER.search(change):
                    own = [each for each in run.following if not each.is_object]
                    is_sure = not (earlier and not own) and clause != _the_one_with_an_object(run)
                else:
                    own = run.following + _within(run)
                    own += [] if _limits(own) else for_attacks
                    is_sure = not (earlier and not own and not clause.scene)
                    for_attacks = own
                around = [*run.leading, clause, *own]
                is_sure &= bool(run.conditions or not later) and _fits(change, around)
                yield Part((change,), frozenset(_limits(around))), is_sure


def _the_one_with_an_object(run: _Run) -> Clause | None:
    return run.changes[-1] if run.following and run.following[0].is_object else None


def _within(run: _Run) -> list[Clause]:
    """The run's changes to attacks that have limits in their own words, which they then share."""
    return [c for c in run.changes if _limits([c]) and not _TO_THE_HOLDER.search(_changes(c)[0])]


def _fits(change: str, around: list[Clause]) -> bool:
    """Whether a change is of the kind that the clauses around it speak of."""
    scenes = {each.scene for each in around}
    if any((scene in scenes) != (words in change) for scene, words in _OCCASIONS.items()):
        return False
    if _TO_THE_HOLDER.search(change):
        return "attack" not in scenes
    is_about_damage = any(each.is_object and "damage" in each.words for each in around)
    if is_about_damage and _TO_THE_TEST.search(change):
        return False
    return "incoming" not in scenes and ("attack" in scenes or not _NEEDS_AN_ATTACK.search(change))
