"""What the text of a talent, a threat's ability or a piece of wargear comes to.

A wrong effect is worse than none, so a sentence is applied only if no other could limit it.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from woundbook.authoring import limits
from woundbook.rulesets.wrath_and_glory.abilities.effect import Effect, read_effect
from woundbook.rulesets.wrath_and_glory.abilities.published.sentences import (
    Clauses,
    read_sentence,
    read_whole_sentences,
)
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
_MOST_SENTENCES_BEFORE = 6
_IS_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|when\w*|whil\w+|once|unless|as long as|spend\w*|select\w*|choos\w+|chosen|pick"
    r"|nominate|only|instead|following)\b|:"
)
_SETS_A_SCENE = re.compile(
    r"(?i)\b(?:until|during|after|before|at the|action|activat\w+|must|mounted|equipped|wield\w*"
    r"|may(?! (?:roll determination|reroll))|can(?! (?:fly|roll determination)))\b"
)
_HARMLESS = re.compile(r"(?i)@ may use ruin actions and has \d+ personal ruin")
_QUALIFIES = re.compile(
    r"(?i)\b(?:only(?! perform| speak| move)|unless|once|included|already|ceases?|instead|lasts?"
    r"|except|costs?|but|do(?:es)? so|cumulative|stacks?|no effect|loses?|lost|reload|otherwise"
    r"|in exchange|(?:the|that) (?:bonus|talent|abilit|effect|benefit)\w*|this(?! is resolved)"
    r"|these|however(?=.*(?:@|\b(?:it|they|attack|damage|defence)\b)))\b"
)
_COSTS_A_THREAT_NOTHING = re.compile(r"(?i)@ must reload after this attack")  # W45
_HAS_RULES = re.compile(
    r"(?i)[\d<]|\b(?:rank|tier|tests?|may|can|cannot|must|gains?|ignor\w+|immune|action|speed"
    r"|moves?|attempts?|powers?|attacks?|keywords?|dice|trait|condition|counts?|makes?|acts?"
    r"|suffers?|wounds?|shock|reroll\w*|not)\b"
)
_LEANS_ON_THE_LAST = re.compile(
    r"(?i)^(?![^.]*@)|^(?:\w+(?: \w+)?, )?(?:they|their|the|that|this)\b"
)
"""Such a sentence may be about whomever the one before it named, and not the holder."""


class Published(NamedTuple):
    name: str
    text: str
    effect: str = ""
    """Empty if the ability is left to the GM."""
    whole: bool = False
    """The effect is all that the text does."""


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
    readings, names = [], (holder, *keywords)
    for own_name, own_text in abilities_in(name, text):
        effect, whole = "", False
        can_be_read = kind in _PASSIVE or kind in _ONLY_GIVES
        if can_be_read and len(own_text) <= limits.LONG_TEXT and _MAY_MATTER.search(own_text):
            sentences = sentences_of(standard_words(own_text, names, about.weapons))
            if kind == "ruin":
                sentences = [s for s in sentences if not _COSTS_A_THREAT_NOTHING.fullmatch(s)]
            found = find_clauses(sentences)
            if found and (read := as_effect(_under_heading(found, kind, name, about), about)):
                effect, whole = str(read), found.whole
        if not re.search(_ONLY_GIVES.get(kind, ""), effect):
            effect, whole = "", False
        readings.append(Published(own_name, own_text, effect, whole))
    return readings


def find_clauses(sentences: list[str]) -> Clauses | None:
    """The first sentence that is understood, with any later ones that have the same limits."""
    may_be_limited = False
    for number, sentence in enumerate(sentences):
        found, length = read_whole_sentences(". ".join(sentences[number : number + 4])) or (None, 1)
        if not found and not (number and _LEANS_ON_THE_LAST.search(sentence)):
            found = read_sentence(sentence)
        if found:
            # Whatever else a battlecry does first, those who see it are tested.
            if may_be_limited and not found.changes[0].startswith("battlecry"):
                return None
            whole = found.whole and not any(map(_HAS_RULES.search, sentences[:number]))
            return _with_the_rest(found._replace(whole=whole), sentences[number + length :])
        if number >= _MOST_SENTENCES_BEFORE or _IS_CONDITIONAL.search(sentence):
            return None
        may_be_limited |= bool(_SETS_A_SCENE.search(sentence)) and not _HARMLESS.fullmatch(sentence)
    return None


def _with_the_rest(found: Clauses, sentences: list[str]) -> Clauses | None:
    """None if one of the later sentences may limit what was found."""
    stands_alone = False
    for sentence in sentences:
        more = read_sentence(sentence)
        if not more and _QUALIFIES.search(sentence):
            return None
        stands_alone = stands_alone or not more or ":" in found.changes[0]
        if more and not stands_alone and more.limits == found.limits:
            changes = tuple(dict.fromkeys(found.changes + more.changes))
            found = Clauses(changes, found.limits, found.whole and more.whole)
        elif more or _HAS_RULES.search(sentence):
            found = found._replace(whole=False)
    return found


def _under_heading(found: Clauses, kind: str, name: str, holder: Holder) -> Clauses:
    """With the limits that go without saying: a Ruin Action's cost, and a weapon's own name."""
    more = set()
    if kind == "ruin" and not any(each.startswith("costs") for each in found.limits):
        more.add("costs 1 ruin")
    if kind == "wargear" and name in holder.weapons:
        more.add(f"with {{{holder.weapons.index(name)}}}")
    return found._replace(limits=found.limits | more)


def as_effect(found: Clauses, holder: Holder) -> Effect | None:
    """None if the language cannot say it, or if printed numbers may have it already."""
    is_paid = any(each.startswith(("costs", "once")) for each in found.limits)
    if "for now" in found.limits and not is_paid:
        return None
    text = ", ".join([*found.changes, *sorted(found.limits - {"for now"})])
    try:
        text = re.sub(r"<.*?>(?:(?:, |,? and |,? or )<.*?>)*", lambda m: _keywords(m, holder), text)
        effect = read_effect(re.sub(r"\{(\d+)\}", lambda m: holder.weapons[int(m[1])], text))
    except ValueError:
        return None
    return None if holder.totals_printed and _may_be_printed(effect) else effect


def _keywords(found: re.Match[str], holder: Holder) -> str:
    """Keywords as an effect has them. Raises ValueError if their words cannot be told apart."""
    is_foe = found.string[: found.start()].endswith(("against ", "for ", "not "))
    named = re.findall("<(.*?)>", found[0])
    joint = " or " if is_foe or " or " in found[0] else " and "
    if len(named) > 1 and joint == " and " and "aura" in found.string:
        raise ValueError("it may mean those with either keyword, or with both")
    return joint.join(_keyword(each, holder.keywords, is_foe) for each in named)


def _keyword(words: str, own: Collection[str], is_foe: bool) -> str:
    if words in own:
        return words
    if words.removesuffix("S") in own or re.fullmatch(
        r"(?:PSYKER|DAEMON|ORK|TYRANID|NECRON)S", words
    ):
        return words.removesuffix("S")
    for first in own:
        if words.startswith(f"{first} ") and " " not in (rest := words[len(first) + 1 :]):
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
