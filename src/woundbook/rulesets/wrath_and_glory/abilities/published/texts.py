"""Texts that hold several abilities, and texts that only point elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from woundbook.authoring import fold_name, limits

_SECOND_ABILITY = re.compile(r"(?<=[.:]\s)([A-Z][A-Z'\u2019 !-]{3,60}):(?=\s|$)")
_POINTER = re.compile(
    r"(?i)(?:\[[\w -]+\] ?)?\(?(?:(?:see|as (?:per|for|above)|same as|page"
    r"|pg?\.)(?![a-z])[^.]{0,80}"
    r"(?:\. ?\d+)?)?[.)\s-]*"
)
_SPEAKS_OF_ANY_HOLDER = re.compile(r"(?i)\b(?:threats?|you|anyone|enem(?:y|ies)|all(?:y|ies))\b")
_NUMBERS = re.compile(r"\d+|Fear|Terror")


def abilities_in(name: str, text: str) -> list[tuple[str, str]]:
    """The name and text, and then those of each `NAME: text` that it has run on into."""
    first, *others = _SECOND_ABILITY.split(text)
    if ":" in first or "following" in first or len(others) > limits.ITEMS:
        return [(name, text)]
    texts = [each.strip() for each in (first, *others[1::2])]
    return list(zip([name, *others[::2]], texts, strict=True))


def is_pointer(text: str) -> bool:
    """Whether a text is blank, or only says where to look."""
    return len(text) < limits.NAME and bool(_POINTER.fullmatch(text.strip()))


def fill_in_texts(abilities: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From a file's names and texts, a text for those that are pointers, by `fold_name`.

    It is the commonest under that name. If it has numbers, all the others must have the same;
    if it has none, three quarters must agree in that. A lone text that seems to be about one named
    threat is not used.
    """
    texts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, text in abilities:
        for own_name, own_text in abilities_in(name, text):
            only_names_itself = own_name.lower() in own_text.lower() and not _NUMBERS.search(
                own_text
            )
            if not (is_pointer(own_text) or only_names_itself):
                texts[fold_name(own_name)][own_text] += 1
    filled = {}
    for name, counts in texts.items():
        commonest = counts.most_common(1)[0][0]
        numbers = _NUMBERS.findall(commonest)
        agreeing = sum(n for text, n in counts.items() if _NUMBERS.findall(text) == numbers)
        if counts.total() == 1 and not _SPEAKS_OF_ANY_HOLDER.search(commonest):
            continue
        if agreeing == counts.total() or (not numbers and 4 * agreeing >= 3 * counts.total()):
            filled[name] = commonest
    return filled
