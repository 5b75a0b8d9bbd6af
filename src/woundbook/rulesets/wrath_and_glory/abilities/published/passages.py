"""Reading several sentences together.

A wrong effect is worse than none, so a sentence is applied only if no other could limit it.
"""

import re

from woundbook.rulesets.wrath_and_glory.abilities.published.parts import Part, Reading
from woundbook.rulesets.wrath_and_glory.abilities.published.sentences import (
    read_sentence,
    read_whole_sentences,
)

_MOST_SENTENCES = 12
_CHANGES_NO_FIGHT = re.compile(
    r"(?i)@ (?:may (?:use|take) ruin actions and has \d+ personal ruin|may (?:only (?:have|take) 1"
    r"|not (?:select|take)) [\w ,'-]+ talents?|(?:also )?gains? \+?[\dd]+ (?:faith|corruption)"
    r"(?: points?)?(?: when @ take this talent)?)|during downtime, .*|also, see"
    r"|complications (?:may not|cannot) be rerolled(?: in this way)?"
)
_IS_CALLED_ON = re.compile(
    r"(?i)\b(?:whil\w+|once|as long as|spend\w*|select\w*|choos\w+|chosen|pick|nominate|following"
    r"|until|during|activat\w+|mounted|equipped|wield\w*|prayer|instead|(?:as an?|use an?|take an?)"
    r" [\w -]{0,12}action)\b|:"
)
"""All that comes after such a sentence may hang on it."""
_SETS_A_SCENE = re.compile(
    r"(?i)\b(?:if|when\w*|unless|only|after|before|at the|action|must"
    r"|may(?! (?:roll determination|reroll))|can(?! (?:fly|roll determination|see|climb)))\b"
)
_SETS_ITS_OWN = re.compile(
    r"(?i)(?:(?:in addition|additionally|further\w*|also|finally), )?(?:when(?:ever)? @|each time @"
    r"|at the start of each|@ (?:is|are) (?:also )?immune)"
)
_QUALIFIES = re.compile(
    r"(?i)\b(?:only(?! perform| speak| move)|unless|once|included|already|ceases?|instead|lasts?"
    r"(?! attack)|except|costs?|but|do(?:es)? so|cumulative|stacks?|no effect|loses?|lost|reload"
    r"|otherwise|in exchange|(?:the|that) (?:bonus|talent|abilit|effect|benefit)\w*|these|however"
    r"|this(?! is resolved| last attack| round| turn))\b"
)
_COSTS = re.compile(
    r"(?i)(?:@|\bit|\bthey|\bhe|\bshe) (?:then |also )?(?:must|suffers?|takes? \d|cannot|may not"
    r"|becomes?|falls?|(?:is|are) (?:then )?\w+ed\b)|\bturn ends"
)
_HAS_RULES = re.compile(
    r"(?i)[\d<]|\b(?:rank|tier|tests?|may|can|cannot|must|gains?|ignor\w+|immune|action|speed"
    r"|moves?|attempts?|powers?|attacks?|keywords?|dice|trait|condition|counts?|makes?|acts?"
    r"|suffers?|wounds?|shock|reroll\w*|not)\b"
)
_OPENER = r"(?:\w+(?: \w+)?, )?"
_LEANS_ON_THE_LAST = re.compile(rf"(?i)^(?![^.]*@)|^{_OPENER}(?:they|their|the|that|this)\b")
"""Such a sentence may be about whomever the one before it named, and not the holder."""
_NAMES_OTHERS = re.compile(r"(?i)<|\b(?:all(?:y|ies|ied)|enem(?:y|ies)|target|creature|anyone)")
_THEY = re.compile(rf"(?i){_OPENER}they\b")


def read_passage(sentences: list[str]) -> Reading | None:
    """All that is understood, and that no sentence before or after may limit."""
    left = [each for each in sentences if not _CHANGES_NO_FIGHT.fullmatch(each)]
    if len(left) > _MOST_SENTENCES:
        return None
    parts: list[Part] = []
    before: list[str] = []
    unread: list[str] = []
    whole = True
    while left:
        found, length = read_whole_sentences(". ".join(left[:4])) or (read_sentence(left[0]), 1)
        sentence, left = left[0], left[length:]
        if not found and parts and _takes_back(sentence, parts):
            return None
        kept = _in_context(found, sentence, before, unread, parts) if found else None
        if found and kept is None and parts and any(each.is_penalty for each in found.parts):
            return None
        if found and kept is not None:
            parts += kept
            whole &= found.whole
        else:
            whole &= not (found or _HAS_RULES.search(sentence))
        if not (found and kept):
            unread.append(sentence)
        before.append(sentence)
    return Reading(tuple(parts), whole) if parts else None


def _takes_back(sentence: str, parts: list[Part]) -> bool:
    """Whether a sentence that is not understood may limit those parts, or be what they cost."""
    parts = [each for each in parts if "included" not in each.limits]
    is_free = all(re.match("immune|battlecry|on death|bodyguard", p.changes[0]) for p in parts)
    is_cost = not is_free and _COSTS.search(sentence)
    return bool(parts and (is_cost or _QUALIFIES.search(sentence)))


def _in_context(
    found: Reading, sentence: str, before: list[str], unread: list[str], parts: list[Part]
) -> list[Part] | None:
    """A sentence's parts, as those before it leave them. None if that is in doubt."""
    if not (before and found.parts):
        return [*found.parts]
    first = found.parts[0]
    if first.changes[0].startswith("battlecry"):
        # Whatever else a battlecry does first, those who see it are tested.
        is_sure = not re.search(r"(?i)\b(?:if|unless|spend\w*|may)\b", " ".join(before))
        return [*found.parts] if is_sure else None
    if any(map(_IS_CALLED_ON.search, unread)):
        return None
    if parts and parts[-1].aura and _THEY.match(sentence) and before[-1] not in unread:
        aura = parts[-1].aura
        shared = [each._replace(limits=each.limits | aura) for each in found.parts]
        return shared if parts[-1].limits == aura else None
    if "against" in " ".join(first.limits) and first.is_penalty:
        return [*found.parts]
    stands_alone = bool(_SETS_ITS_OWN.match(sentence))
    limited = {limit for each in parts for limit in each.limits} - {"included"}
    if not stands_alone and any(map(_SETS_A_SCENE.search, unread)):
        return None
    if not (stands_alone or first.aura) and (limited - first.limits or _has_an_occasion(parts)):
        return None
    if any(each.startswith(("costs", "once")) for each in limited - first.limits):
        return None
    if first.aura or not _LEANS_ON_THE_LAST.search(sentence):
        return [*found.parts]
    is_the_holder = "@" in before[-1] and not _NAMES_OTHERS.search(before[-1])
    is_plural = _THEY.match(sentence) and before[-1] in unread
    return [*found.parts] if is_the_holder and not is_plural else None


def _has_an_occasion(parts: list[Part]) -> bool:
    return any(re.search(":|on a critical", each.changes[0]) for each in parts)
