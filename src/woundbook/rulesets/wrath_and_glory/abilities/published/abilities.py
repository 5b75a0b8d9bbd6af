"""What the text of a talent, a threat's ability or a piece of wargear comes to."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from woundbook.authoring import limits
from woundbook.rulesets.wrath_and_glory.abilities.effect import Effect, is_effect, read_effect
from woundbook.rulesets.wrath_and_glory.abilities.published.parts import Part, Reading
from woundbook.rulesets.wrath_and_glory.abilities.published.passages import read_passage
from woundbook.rulesets.wrath_and_glory.abilities.published.texts import abilities_in
from woundbook.rulesets.wrath_and_glory.abilities.published.wording import (
    sentences_of,
    standard_words,
)

_PASSIVE = ("", "bonus", "bonuses", "trait", "passive", "ability", "talent", "wargear")
_ONLY_GIVES = {
    "battlecry": "battlecry:|first round", "wrath": "on a critical", "annihilation": "on death:",
    "reaction": "bodyguard|on death:", "ruin": "costs",
}  # fmt: skip
"""What can be read under each heading. Under any other, an ability is left to the GM."""
_MAY_MATTER = re.compile(
    r"(?i)attack|damage|ED\b|\bAP\b|defen[cs]e|resilience|determination|immune|fear|terror|resolve"
    r"|wound|heavy|shock|ruin|critical|di[c]?e\b|explode"
)
_COSTS_A_THREAT_NOTHING = re.compile(r"(?i)@ must reload after this attack")  # W45
_KEYWORDS = re.compile(r"<.*?>(?:(?:, |,? and |,? or )<.*?>)*")
_HEROES = "PLAYER CHARACTER"
_COMMON = ("PSYKER", "DAEMON", "ORK", "TYRANID", "NECRON", "VEHICLE", "MONSTER")
_CLASSES = ("TROOP", "ELITE", "ADVERSARY")


class Published(NamedTuple):
    name: str
    text: str
    effect: str = ""
    """Empty if the ability is left to the GM."""
    whole: bool = False
    """The effect, with what is counted, is all that the text does."""
    counted: bool = False
    """It has no effect, as it says that the printed numbers include it."""


class Holder(NamedTuple):
    weapons: Sequence[str] = ()
    keywords: Collection[str] = ()
    totals_printed: bool = False


def read_published(
    name: str,
    text: str,
    kind: str = "",
    *,
    holder: str = "",
    weapons: Collection[str] = (),
    keywords: Collection[str] = (),
    totals_printed: bool = True,
) -> list[Published]:
    """The ability with its effect, and then any others that its text has run on into.

    `kind` is its heading, in lower case. `holder`, `weapons` and `keywords` are the names on the
    sheet. With `totals_printed`, a bonus that always holds is taken to be in the numbers already.
    """
    about = Holder([*weapons], {each.strip("[]<>").upper() for each in keywords}, totals_printed)
    return [
        Published(own_name, own_text, *_read(name, own_text, kind, holder, about))
        for own_name, own_text in abilities_in(name, text)
    ]


def _read(name: str, text: str, kind: str, called: str, holder: Holder) -> tuple[str, bool, bool]:
    can_be_read = kind in _PASSIVE or kind in _ONLY_GIVES
    if not (can_be_read and len(text) <= limits.LONG_TEXT and _MAY_MATTER.search(text)):
        return "", False, False
    sentences = sentences_of(standard_words(text, called, holder.keywords, holder.weapons))
    kept = [s for s in sentences if not (kind == "ruin" and _COSTS_A_THREAT_NOTHING.fullmatch(s))]
    if not (found := read_passage(kept)):
        return "", False, False
    parts = [each for each in found.parts if "included" not in each.limits]
    if not parts:
        return "", found.whole, holder.totals_printed
    parts = [_under_heading(each, kind, name, holder) for each in parts]
    found = Reading(tuple(parts), found.whole and kept == sentences)
    return *as_effect(found, holder, _ONLY_GIVES.get(kind, "")), False


def _under_heading(part: Part, kind: str, name: str, holder: Holder) -> Part:
    """With the limits that go without saying: a Ruin Action's cost, and a weapon's own name."""
    more = set()
    if kind == "ruin" and not any(each.startswith("costs") for each in part.limits):
        more.add("costs 1 ruin")
    if kind == "wargear" and name in holder.weapons:
        more.add(f"with {{{holder.weapons.index(name)}}}")
    return part._replace(limits=part.limits | more)


def as_effect(found: Reading, holder: Holder, must_have: str = "") -> tuple[str, bool]:
    """The effect of the parts that the language can say, and whether that is all of the text.

    It is empty if a penalty would be left out. Each part must match `must_have`.
    """
    kept: list[Part] = []
    whole = found.whole
    for part in _for_each_holder(found.parts):
        effect = _effect([part], holder)
        fits = effect and re.search(must_have, str(effect)) and _is_plausible(part, effect, holder)
        if fits and (longer := _joined(kept, part, holder)):
            kept = longer
        elif part.is_penalty:
            return "", False
        else:
            whole = False
    return (str(_effect(kept, holder)), whole) if kept else ("", False)


def _for_each_holder(parts: Sequence[Part]) -> Iterator[Part]:
    """What the holder shares with those around them is a part for each."""
    for part in parts:
        shared = part._replace(limits=part.limits - {"and the holder"})
        yield shared
        if shared != part:
            yield shared._replace(limits=shared.limits - shared.aura)


def _joined(kept: list[Part], part: Part, holder: Holder) -> list[Part] | None:
    """With one more: in a part that has the same limits, if it can be."""
    for at, each in enumerate(kept):
        both = Part(tuple(dict.fromkeys(each.changes + part.changes)), part.limits)
        if each.limits == part.limits and _effect([both], holder):
            return [*kept[:at], both, *kept[at + 1 :]]
    return [*kept, part] if _effect([*kept, part], holder) else None


def _effect(parts: list[Part], holder: Holder) -> Effect | None:
    """None if the language cannot say it."""
    items = (", ".join([*part.changes, *sorted(part.limits - {"for now"})]) for part in parts)
    try:
        text = _KEYWORDS.sub(lambda found: _keywords(found, holder), ", also, ".join(items))
    except ValueError:
        return None
    text = re.sub(r"\{(\d+)\}", lambda found: holder.weapons[int(found[1])], text)
    text = text.replace("aura kin", "aura allies")
    return read_effect(text) if is_effect(text) else None


def _is_plausible(part: Part, effect: Effect, holder: Holder) -> bool:
    """False if it may be only for a moment, for the other side, or in the printed numbers."""
    if "for now" in part.limits and not effect.of("use"):
        return False
    if part.aura:
        return part.is_penalty == ("aura foes" in part.aura)
    return not (holder.totals_printed and _may_be_printed(effect))


def _keywords(found: re.Match[str], holder: Holder) -> str:
    """Keywords as an effect has them. Raises ValueError if their words cannot be told apart."""
    before = found.string[: found.start()]
    is_foe = before.endswith(("against ", "for ", "not "))
    named = [_keyword(each, holder.keywords, is_foe) for each in re.findall("<(.*?)>", found[0])]
    if before.endswith("kin ") and not {*" and ".join(named).split(" and ")} <= {*holder.keywords}:
        raise ValueError("they may be foes")
    if _HEROES in named:
        heroes = " and ".join(f"not {each}" for each in _CLASSES if each not in named)
        named = [heroes, *(each for each in named if each not in (_HEROES, *_CLASSES))]
    if is_foe or " or " in found[0]:
        return " or ".join(named)
    if named[1:] and re.search(r"aura \w+ $", before):
        raise ValueError("it may mean those with either keyword, or with both")
    return " and ".join(named)


def _keyword(words: str, own: Collection[str], is_foe: bool) -> str:
    if words in own:
        return words
    one = words.removesuffix("S")
    if one in own or one in _COMMON:
        return one
    for first in sorted(own, key=lambda each: (-len(each), each)):
        rest = words.removeprefix(f"{first} ")
        if rest != words and (rest in (*own, *_COMMON) or (" " in first and " " not in rest)):
            return f"{first} and {_keyword(rest, own, is_foe)}"
    if (" " in words and not is_foe) or re.search("[^SU]S$", words):
        raise ValueError("it may be two keywords, or a plural")
    return words


def _may_be_printed(effect: Effect) -> bool:
    if effect.of("use", "reach", "trigger"):
        return False
    sometimes = {item.phrase.sets for item in effect.of("limit")}
    if effect.setting("defence", "resilience", "determination", "resolve"):
        return not sometimes
    always = sometimes <= {"melee", "ranged", "weapon"}
    return always and bool(effect.setting("pool", "damage", "ed", "ap"))
