"""One item of an effect, such as `+2 dice`: reading it by the table of phrases, and writing it."""

import re
from collections.abc import Hashable
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from woundbook.authoring import quote, unknown
from woundbook.rulesets.wrath_and_glory.abilities.phrases import OTHER_SPELLINGS, PHRASES, Phrase
from woundbook.rulesets.wrath_and_glory.abilities.slots import MULTIPLES, SLOTS

BLANK = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, SLOTS))})(?![\w-])")
_WORD = re.compile(r"[^\W\d](?:[^\W\d]|-)*")


class Item(NamedTuple):
    phrase: Phrase
    values: tuple[Hashable, ...] = ()
    """What fills each of its blanks."""

    def __str__(self) -> str:
        values = iter(self.values)
        return BLANK.sub(lambda _: str(next(values)), self.phrase.form)

    def in_words(self) -> str:
        meaning = self.phrase.meaning
        if any(str(each).lstrip("+-") == "1" for each in self.values):
            meaning = meaning.replace("Wounds", "Wound").replace("damage dice", "damage die")
        return meaning.format(*self.values)


@cache
def patterns() -> list[tuple[Phrase, re.Pattern[str]]]:
    """Each phrase's expression. At most one part of it is open-ended, so it takes linear time."""
    return [(phrase, re.compile(_pattern(phrase.form), re.IGNORECASE)) for phrase in PHRASES]


def _pattern(form: str) -> str:
    def spelt(word: re.Match[str]) -> str:
        return (
            f"(?:{word[0]}|{OTHER_SPELLINGS[word[0]]})" if word[0] in OTHER_SPELLINGS else word[0]
        )

    parts = BLANK.split(form)
    parts[::2] = [_WORD.sub(spelt, each.replace("+", r"\+")) for each in parts[::2]]
    parts[1::2] = [f"({SLOTS[each].pattern})" for each in parts[1::2]]
    # `+2ED` and `on death:attack` are clear without their spaces.
    return "".join(parts).replace(": ", " ?: ?").replace(r"\b)) ", r"\b)) ?")


def read_item(text: str) -> Item:
    """Raises ValueError, which names what is not understood and the nearest thing that is."""
    for phrase, pattern in patterns():
        if found := pattern.fullmatch(text):
            filled = zip(BLANK.findall(phrase.form), found.groups(), strict=True)
            return Item(phrase, tuple(SLOTS[blank].read(each) for blank, each in filled))
    raise ValueError(_not_understood(text))


def _not_understood(text: str) -> str:
    forms = [phrase.form for phrase in PHRASES]
    known = dict.fromkeys(_WORD.findall(" ".join([BLANK.sub("", " ".join(forms)), *MULTIPLES])))
    folded = {each.lower() for each in (*known, *OTHER_SPELLINGS.values())}
    for word in _WORD.findall(text):
        if word.lower() not in folded:
            return unknown("word", word, known)
    by_shape = {form.lower(): form for form in forms}
    shape = re.sub(r"[0-9]+|(?:double )?(?:rank|tier)", "n", text.lower())
    shape = re.sub("^n ", "+n ", shape)
    nearest = by_shape[get_close_matches(shape, by_shape, n=1, cutoff=0)[0]]
    return f"{quote(text)} is not understood; the nearest is `{nearest}`, and commas part the items"
