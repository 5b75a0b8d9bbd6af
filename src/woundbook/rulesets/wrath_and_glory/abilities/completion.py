"""What may come next in an effect that is being typed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from woundbook.rulesets.wrath_and_glory.abilities.effect import (
    LONGEST_EFFECT,
    is_effect,
    split_items,
)
from woundbook.rulesets.wrath_and_glory.abilities.items import BLANK, read_item
from woundbook.rulesets.wrath_and_glory.abilities.phrases import PHRASES, Phrase
from woundbook.rulesets.wrath_and_glory.abilities.slots import SLOTS

_QUANTITY = re.compile(r"(?i)[0-9]+|(?:double )?(?:rank|tier)\b")


class Suggestion(NamedTuple):
    text: str
    """The whole effect, with its last item completed. It ends in a space if a blank is open."""
    label: str
    meaning: str


def complete_effect(
    typed: str, weapons: Sequence[str] = (), keywords: Sequence[str] = ()
) -> list[Suggestion]:
    """The items that fit what follows the last comma: first by their start, then by any word's.

    Numbers that were typed are kept. An item that cannot go with those before it is left out.
    """
    if len(typed) > LONGEST_EFFECT:
        return []
    *before, last = split_items(typed)
    before = list(filter(None, before))
    number = found[0] if (found := _QUANTITY.search(last)) else "1"
    start = re.sub(r"(?<=\d)(?=[a-z])", " ", last.lower())
    choices = {name: slot.choices for name, slot in SLOTS.items()}
    choices |= {"WEAPON": tuple(weapons), "KEYWORD": tuple(keywords)}
    first: list[Suggestion] = []
    later: list[Suggestion] = []
    for phrase in PHRASES:
        for item, label in _items(phrase, number, choices, start):
            is_start = item.lower().startswith(start)
            if (is_start or f" {start}" in item.lower()) and _may_follow(before, item):
                suggestion = Suggestion(", ".join([*before, item]), label, _meaning(phrase, item))
                (first if is_start else later).append(suggestion)
    return first + later


def _items(
    phrase: Phrase, number: str, choices: dict[str, tuple[str, ...]], start: str
) -> Iterator[tuple[str, str]]:
    """The phrase up to its open blank or, once that much is typed, with each choice."""
    form = re.sub(r"\b(?:N|FACE)\b", number, phrase.form)
    if not (blank := BLANK.search(form)):
        yield form, form
        return
    head, tail = form[: blank.start()], form[blank.end() :]
    if choices[blank[0]] and f"{start} ".startswith(head.lower()):
        yield from ((head + each + tail, head + each + tail) for each in choices[blank[0]])
    else:
        yield head, form


def _may_follow(before: list[str], item: str) -> bool:
    """False only if the item spoils an effect that is sound without it."""
    if item == "also":
        return is_effect(", ".join([*before, item, "+1 dice"]))
    if item.endswith(" "):
        return not (before and ":" in item)
    return not is_effect(", ".join(before)) or is_effect(", ".join([*before, item]))


def _meaning(phrase: Phrase, item: str) -> str:
    with suppress(ValueError):
        return read_item(item).in_words()
    return phrase.meaning.format(*BLANK.findall(phrase.form))
