"""Reading one sentence, in standard words, by the tables of shapes."""

import re
from functools import cache, lru_cache

from woundbook.rulesets.wrath_and_glory.abilities.published.change_shapes import CHANGES
from woundbook.rulesets.wrath_and_glory.abilities.published.limit_shapes import LIMITS, OBJECTS
from woundbook.rulesets.wrath_and_glory.abilities.published.parts import (
    Clause,
    Part,
    Reading,
    put_together,
)
from woundbook.rulesets.wrath_and_glory.abilities.published.sentence_shapes import WHOLE_SENTENCES
from woundbook.rulesets.wrath_and_glory.abilities.published.shapes import ASIDE, Shape, expanded
from woundbook.rulesets.wrath_and_glory.abilities.slots import IMMUNITIES

_LONGEST_SENTENCE = 400
_IMMUNE = re.compile(
    r"(?i)(?:(?:is|are) (?:also )?(?:immune to|unaffected by)|(?:cannot|never) "
    r"(?:suffers?(?: from)?|be|becomes?)) "
    r"(?:the effects of )?(?:the |being )?(?P<list>(?:on fire|\w+)"
    r"(?:(?:,? and |,? or |, )(?!is|are|ha[sv]|can|may|do|never|all)(?:on fire|\w+)){0,12})"
    r"(?: conditions?| tests)?(?=,|$| and )"
)
_OTHER_NAMES = {"pinning": "pinned", "poison": "poisoned", "poisons": "poisoned"}
_ANOTHER_BENEFIT = re.compile(
    r"(?i)(?:(?:@|it|they|he|she) )?(?:(?P<verb>may|can|cannot|is|are|ha[sv]e?|do(?:es)?|never"
    r"|ignores?)|gains?|adds?|increases?|to resist|all|\+\w+|\dd\d)\b"
)
_LIMITS_OR_COSTS = re.compile(
    r"(?i)\b(?:if|when\w*|whil\w+|against|until|unless|only|during|provided|to do so|must|lose\w*"
    r"|(?<!not )(?<!never )suffers?|but|except|after|before|instead|once|next|included|this|long as"
    r"|may not|cannot (?:move|attack|make|take|use|run|sprint|fall)|(?:is|are|becomes?) "
    r"(?:then |also |knocked )?(?:\w+ed|prone|vulnerable)$|corruption"
    r"|gains? the [\w ()]{1,16} condition)\b| -\d"
)
_MAY_LIMIT = re.compile(r"(?i)\b(?:within|each|per|with|in|at|as|penalty|for)\b")
_NEAR_COMES_LAST = re.compile(r"^(<[^>]+>) (.*) (?:if|while) they are (within \d+m of @)$")


def _compiled(shapes: tuple[Shape, ...], end: str) -> list[tuple[re.Pattern[str], Shape]]:
    return [(re.compile(f"(?:{expanded(each.pattern)}){end}", re.I), each) for each in shapes]


@cache
def _clause_patterns() -> list[tuple[re.Pattern[str], Shape]]:
    return _compiled((*LIMITS, *CHANGES), r"(?=[ ,]|$)")


@cache
def _sentence_patterns() -> list[tuple[re.Pattern[str], Shape]]:
    return _compiled(WHOLE_SENTENCES, r"(?=\.(?: |$)|$)")


def _items(shape: Shape, found: re.Match[str]) -> list[str]:
    """An item whose part of the pattern was not there, such as a cost, is dropped."""
    caught = [each or "" for each in found.groups()]
    keeps_case = "blast" in shape.gives or shape.gives.startswith("trait {")
    filled = shape.gives.format(*(c if keeps_case or "<" in c else c.lower() for c in caught))
    items = [" ".join(each.split()) for each in filled.split(";")]
    return [each for each in items if each and each != "costs ruin"]


def read_whole_sentences(text: str) -> tuple[Reading, int] | None:
    """The trigger or bodyguard that `text` starts with, and how many sentences that takes."""
    for pattern, shape in _sentence_patterns():
        if found := pattern.match(text):
            first, *limits = _items(shape, found)
            reading = Reading((Part((first,), frozenset(limits)),), shape.whole)
            return reading, found[0].count(". ") + 1
    return None


@lru_cache(maxsize=2048)
def read_sentence(sentence: str) -> Reading | None:
    """None unless all of it is understood, but perhaps for another benefit at its end."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    sentence = _NEAR_COMES_LAST.sub(r"\1 \3 \2", sentence)
    occasion = _occasion(sentence)
    clauses: list[Clause] = []
    at, last_break = 0, None
    while at < len(sentence) and (clause := _longest_clause(sentence, at, occasion)):
        clauses.append(clause)
        end = at + len(clause.words)
        at = len(sentence) - len(sentence[end:].lstrip(" ,"))
        if clause.words.lower() == "and" or sentence[end:at] == ", ":
            last_break = len(clauses), at
    if at >= len(sentence):
        return put_together(clauses)
    if last_break is None or not _is_another_benefit(sentence[last_break[1] :]):
        return None
    read = put_together(clauses[: last_break[0]])
    return read and read._replace(whole=False)


def _is_another_benefit(rest: str) -> bool:
    """With a verb of its own, words such as `with` are about that verb and limit nothing else."""
    found = _ANOTHER_BENEFIT.match(rest)
    if not found or _LIMITS_OR_COSTS.search(rest):
        return False
    return bool(found["verb"]) or not _MAY_LIMIT.search(rest)


def _occasion(sentence: str) -> str:
    """Words such as `gains 1 Ruin` are another change on each occasion."""
    for pattern, shape in _clause_patterns():
        if shape.scene in ("critical", "turn", "death") and pattern.search(sentence):
            return shape.scene
    return ""


def _longest_clause(sentence: str, at: int, occasion: str) -> Clause | None:
    if found := _IMMUNE.match(sentence, at):
        listed = re.split(",? and |,? or |, ", found["list"].lower())
        named = [_OTHER_NAMES.get(each, each) for each in listed]
        known = [f"immune {each}" for each in named if each in IMMUNITIES and each != "cover"]
        if known or "immune" in found[0]:
            return Clause(found[0], known or [ASIDE], whole=len(known) == len(named))
    matches = [
        (found, shape)
        for pattern, shape in _clause_patterns()
        if shape.needs in ("", occasion) and (found := pattern.match(sentence, at))
    ]
    if not matches:
        return None
    found, shape = max(matches, key=lambda each: each[0].end())
    return Clause(found[0], _items(shape, found), shape.scene, shape.whole, shape in OBJECTS)
