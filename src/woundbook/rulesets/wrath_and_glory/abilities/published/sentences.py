"""Reading one sentence, in standard words, by the table of shapes."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from woundbook.rulesets.wrath_and_glory.abilities.published.clause_shapes import CLAUSES
from woundbook.rulesets.wrath_and_glory.abilities.published.sentence_shapes import WHOLE_SENTENCES
from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import PARTS, Scene, Shape
from woundbook.rulesets.wrath_and_glory.abilities.slots import IMMUNITIES

_LONGEST_SENTENCE = 400
_CHANGE = re.compile(r"[+-]|(?:trait|reroll|inflict|immune|ignores|at most)\b")
_TO_THE_HOLDER = re.compile(r"defence|resilience|determination|resolve|^immune|wound(?:s|ed)$")
_NEEDS_AN_ATTACK = re.compile(r"(?:dice|DN)$|^(?:reroll|trait)")
_IMMUNE = re.compile(
    r"(?i)(?:is|are) (?:also )?immune to (?:the )?(?P<list>(?:on fire|\w+)"
    r"(?:(?:,? and |,? or |, )(?!is|are|ha[sv]|can|may|do|never)(?:on fire|\w+)){0,12})"
    r"(?: conditions?)?(?=,|$| and )"
)
_ANOTHER_BENEFIT = re.compile(
    r"(?i)(?:(?:@|it|they|he|she) )?(?:may|can|cannot|is|are|ha[sv]e?|do(?:es)?|never|gains?|adds?"
    r"|ignores?|increases?|to resist|all|\+\w+|\dd\d)\b"
)
_LIMITING = re.compile(
    r"(?i)\b(?:if|when\w*|whil\w+|against|within|until|unless|each|per|with|only|during|in|at|as|"
    r"provided|to do so|must|lose\w*|suffers?|penalty|but|except|for|after|before|instead|once"
    r"|next|included|this)\b"
)


class Clauses(NamedTuple):
    """What a sentence gives, as items of an effect."""

    changes: tuple[str, ...]
    limits: frozenset[str]
    whole: bool


class _Clause(NamedTuple):
    items: list[str]
    scene: Scene
    whole: bool
    end: int


def _compiled(shapes: tuple[Shape, ...], end: str) -> list[tuple[re.Pattern[str], Shape]]:
    parts = re.compile("|".join(PARTS))

    def pattern(shape: Shape) -> str:
        return f"(?:{parts.sub(lambda part: PARTS[part[0]], shape.pattern)}){end}"

    return [(re.compile(pattern(shape), re.IGNORECASE), shape) for shape in shapes]


@cache
def _clause_patterns() -> list[tuple[re.Pattern[str], Shape]]:
    return _compiled(CLAUSES, r"(?=[ ,]|$)")


@cache
def _sentence_patterns() -> list[tuple[re.Pattern[str], Shape]]:
    return _compiled(WHOLE_SENTENCES, r"(?=\.(?: |$)|$)")


def _items(shape: Shape, found: re.Match[str]) -> list[str]:
    """An item whose part of the pattern was not there, such as a cost, is dropped."""
    caught = [each or "" for each in found.groups()]
    is_line = "blast" in shape.gives or "trait" in shape.gives
    filled = shape.gives.format(
        *(each if is_line or "<" in each else each.lower() for each in caught)
    )
    items = [" ".join(each.split()) for each in filled.split(";")]
    return [each for each in items if each and each != "costs ruin"]


def read_whole_sentences(text: str) -> tuple[Clauses, int] | None:
    """The trigger or bodyguard that `text` starts with, and how many sentences that takes."""
    for pattern, shape in _sentence_patterns():
        if found := pattern.match(text):
            first, *limits = _items(shape, found)
            return Clauses((first,), frozenset(limits), shape.whole), found[0].count(". ") + 1
    return None


@lru_cache(maxsize=2048)
def read_sentence(sentence: str) -> Clauses | None:
    """None unless all of it is understood, but perhaps for another benefit at its end."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    clauses: list[_Clause] = []
    at, last_break = 0, None
    while at < len(sentence) and (clause := _longest_clause(sentence, at)):
        is_and = sentence[at : clause.end].lower() == "and"
        clauses.append(clause)
        at = clause.end + len(re.split(r"[^ ,]", sentence[clause.end :], maxsplit=1)[0])
        if is_and or sentence[clause.end : at] == ", ":
            last_break = len(clauses), at
    if at >= len(sentence):
        return _put_together(clauses)
    if last_break is None:
        return None
    rest = sentence[last_break[1] :]
    if not _ANOTHER_BENEFIT.match(rest) or _LIMITING.search(rest):
        return None
    read = _put_together(clauses[: last_break[0]])
    return read and read._replace(whole=False)


def _longest_clause(sentence: str, at: int) -> _Clause | None:
    if found := _IMMUNE.match(sentence, at):
        named = re.split(",? and |,? or |, ", found["list"].lower().replace("pinning", "pinned"))
        known = [f"immune {each}" for each in named if each in IMMUNITIES]
        return _Clause(known, "", len(known) == len(named), found.end())
    matches = [
        (found, shape)
        for pattern, shape in _clause_patterns()
        if (found := pattern.match(sentence, at))
    ]
    if not matches:
        return None
    found, shape = max(matches, key=lambda each: each[0].end())
    return _Clause(_items(shape, found), shape.scene, shape.whole, found.end())


def _put_together(clauses: list[_Clause]) -> Clauses | None:
    """Limits before the first change are for all. Later ones are for the changes just before them.

    None if that gives the changes different limits, as an effect has only one set.
    """
    changes: list[str] = []
    limits: list[set[str]] = [set()]
    is_open = False
    for clause in clauses:
        own = [item for item in clause.items if _CHANGE.match(item)]
        if own and not is_open:
            limits.append(set())
        changes += own
        limits[-1].update(item for item in clause.items if item not in own)
        is_open = bool(own) or (is_open and not (clause.items or clause.scene))
    shared, *later = limits
    if not changes or any(shared | each != shared | later[0] for each in later):
        return None
    if not _fit(changes, {clause.scene for clause in clauses}):
        return None
    whole = all(clause.whole for clause in clauses)
    return Clauses(tuple(changes), frozenset(shared | later[0]), whole)


def _fit(changes: list[str], scenes: set[Scene]) -> bool:
    """Whether the changes are of the kind that the rest of the sentence speaks of."""
    if any(each.endswith("on a critical") != ("critical" in scenes) for each in changes):
        return False
    to_the_holder = {bool(_TO_THE_HOLDER.search(each)) for each in changes}
    if to_the_holder == {True}:
        return "attack" not in scenes
    needs_an_attack = any(map(_NEEDS_AN_ATTACK.search, changes))
    is_plain = True not in to_the_holder and "incoming" not in scenes
    return is_plain and ("attack" in scenes or not needs_an_attack)
