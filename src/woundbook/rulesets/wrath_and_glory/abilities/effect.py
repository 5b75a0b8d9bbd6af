"""An effect: a list of items that make sense together (W52, W54)."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from woundbook.authoring import listing
from woundbook.rulesets.wrath_and_glory.abilities.items import Item, read_item
from woundbook.rulesets.wrath_and_glory.abilities.phrases import Kind
from woundbook.rulesets.wrath_and_glory.abilities.slots import Quantity

LONGEST_EFFECT = 500
CHANGES: tuple[Kind, ...] = ("attack", "holder", "always")
_RIVALS = (
    ("melee", "ranged"), ("weapon",), ("dn",), ("dice_pool",), ("allies", "foes", "bodyguard"),
)  # fmt: skip
_NOT_IN_AN_AURA = ("ignores_wounded", "most_wounds", "weapon")
_ONLY_IN_AN_AURA = ("-N determination", "shares resolve")


class Effect(NamedTuple):
    items: tuple[Item, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.items))

    def of(self, *kinds: Kind) -> list[Item]:
        return [item for item in self.items if item.phrase.kind in kinds]

    def setting(self, *parts: str) -> list[Item]:
        return [item for item in self.items if item.phrase.sets in parts]

    @property
    def parts(self) -> list["Effect"]:
        """The runs of items that `also` keeps apart. Each acts as an ability of its own."""
        cuts = [at for at, item in enumerate(self.items) if item.phrase.kind == "joint"]
        return [Effect(self.items[a + 1 : b]) for a, b in pairwise([-1, *cuts, len(self.items)])]

    def in_words(self) -> str:
        """What it does, as a sentence for each part."""
        return " ".join(part._as_sentence() for part in self.parts)

    def _as_sentence(self) -> str:
        guards = self.setting("bodyguard")
        does = [*self.of(*CHANGES, "trigger"), *guards]
        rest = [item for item in self.of("limit", "use", "reach", "power") if item not in guards]
        text = ", ".join([listing(item.in_words() for item in does), *map(Item.in_words, rest)])
        return f"{text[0].upper()}{text[1:]}."

    @property
    def needs_tier(self) -> bool:
        values = (value for item in self.items for value in item.values)
        return any(isinstance(value, Quantity) and value.of == "tier" for value in values)


@lru_cache(maxsize=4096)
def read_effect(text: str) -> Effect:
    """Raises ValueError, which names the word or the items that are at fault."""
    if len(text) > LONGEST_EFFECT:
        raise ValueError(f"is over the limit of {LONGEST_EFFECT} characters")
    effect = Effect(tuple(map(read_item, filter(None, split_items(text)))))
    for fault in _faults(effect):
        raise ValueError(fault)
    return effect


def is_effect(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_effect(text))
    return False


def split_items(text: str) -> list[str]:
    """The text between commas, but for those in brackets, and those in the line of a blast."""
    text = re.sub("[\u2010-\u2014\u2212]", "-", " ".join(text.split()))
    if re.match(r"(?i)on death[^,]*blast", text):
        return [text]
    items, depth, start = [], 0, 0
    for at, letter in enumerate(text):
        depth = max(depth + (letter == "(") - (letter == ")"), 0)
        if letter == "," and not depth:
            items.append(text[start:at].strip())
            start = at + 1
    return [*items, text[start:].strip()]


def _faults(effect: Effect) -> Iterator[str]:
    """Whatever would be read, and then do nothing, is refused."""
    if not effect.items:
        yield "is empty"
    if len(str(effect)) > LONGEST_EFFECT:
        yield f"is over the limit of {LONGEST_EFFECT} characters"
    parts = effect.parts
    for part in parts:
        yield from _faults_of_part(part) if part.items else ["`also` needs items on both sides"]
    yield from _clashes(effect.of("joint"), [*effect.of("power"), *effect.setting("death_blast")])
    # These are chosen, paid for and spent by the ability's name.
    named = [
        items[0]
        for part in parts
        if (items := part.of("use") or part.setting("bodyguard", "fear", "terror", "death_attack"))
    ]
    yield from _clashes(named[:1], named[1:])


def _faults_of_part(effect: Effect) -> Iterator[str]:
    for trigger in effect.of("trigger"):
        if len(effect.items) > 1:
            yield f"`{trigger}` must be the whole effect: give the rest an ability of its own"
        return
    for parts in _RIVALS:
        both = effect.setting(*parts)
        yield from _clashes(both[:1], [item for item in both if item != both[0]])
    if guards := effect.setting("bodyguard"):
        allowed = effect.setting("bodyguard", "melee", "ranged", "ruin")
        yield from _clashes(guards, [item for item in effect.items if item not in allowed])
    else:
        yield from _faults_of_changes(effect)


def _faults_of_changes(effect: Effect) -> Iterator[str]:
    changes, limits = effect.of(*CHANGES), effect.of("limit", "use")
    if not changes:
        yield f"`{effect}` changes nothing: add a change, such as `+1 dice`"
    yield from _clashes(effect.of("always"), limits)
    yield from _clashes([item for item in limits if item.phrase.only_for], effect.of("holder"))
    before_the_roll = [item for item in changes if item.phrase.sets not in ("damage", "ap")]
    yield from _clashes(effect.setting("shift"), before_the_roll)
    yield from _clashes(effect.setting("resolve", "resolve_dn"), effect.setting("melee", "ranged"))
    auras = effect.setting("allies", "foes")
    bodily = [item for item in effect.setting("immune") if item.values[0] not in ("fear", "terror")]
    yield from _clashes(auras, [*bodily, *effect.setting(*_NOT_IN_AN_AURA), *effect.of("use")])
    for item in () if auras else changes:
        if item.phrase.form in _ONLY_IN_AN_AURA:
            yield f"`{item}` is only for an aura"
    yield from _clashes(effect.of("power"), [*auras, *effect.setting("first round")])
    if effect.of("power") and not effect.setting("dn"):
        yield "`pool` is only for a power: add its DN, as in `power DN 5`"


def _clashes(items: list[Item], others: list[Item]) -> Iterator[str]:
    if items and others:
        yield f"`{items[0]}` cannot go with `{others[0]}`: give each an ability of its own"
