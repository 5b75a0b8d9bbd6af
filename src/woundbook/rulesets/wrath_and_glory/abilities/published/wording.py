"""A published text in standard words, so that one shape fits its many spellings.

Whoever has the ability becomes `@`, a keyword `<ORK>`, and the first weapon on their sheet `{0}`.
"""

import re
from collections.abc import Collection
from functools import cache

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_N = r"(?:\d+|(?:double )?(?:rank|tier))"
_REWORDINGS = (
    (r"^\[[\w -]+\] (?=[A-Z][a-z])", ""),
    (r" ?\((?:i\.e\.|e\.g\.|see |page |p\. ?\d)[^()]{0,80}\)| \((?:[SATI]|Wil|Int|Fel)\)", ""),
    (r"\bre-roll", "reroll"),
    (r"\bdefense\b", "defence"),
    (r"\bmulti[- ]{1,2}attack", "multi-attack"),
    (r"\ball[- ]out\b", "all-out"),
    (r"(?<=\d)(?=ED\b|DN\b|AP\b)|(?<=\bDN)(?=\d)", " "),
    (r"(?<=\d) ?(?:m|met(?:re|er)s?)\b", "m"),
    (r"\b(?:the (?:game|campaign)'s tier|the tier of the game|(?:your|its|their|the) tier)\b", "tier"),
    (r"\(rank\)|\b(?:your|its|their) rank\b", "rank"),
    (r"\b(?:twice|2 ?x) (?=rank|tier)", "double "),
    (r"\+ (?=\w)", "+"),
    (r"\b(?:an additional|an extra|a further|additional|a bonus of|a) (?=\+)", ""),
    (r"\bextra damage di(?:c?e)\b", "ED"),
    (rf"\+?\b({_N}) (?:(?:bonus|additional|extra) di(?:c?e))\b|\+({_N})(?: die|d)\b", r"+\1\2 dice"),
    (r"\b(?:a number of )?(?:(?:bonus|additional|extra) (dice|ED)|(ED)) equal to "
     rf"({_N})\b", r"+\3 \1\2"),
    (rf"(?<![+\w])({_N}) as (?:bonus )?(ED|dice)\b", r"+\1 \2"),
    (r"\ban amount equal to ", ""),
    (r"\bqualit(?:y|ies)\b|\bweapon traits?\b", "trait"),
    (r"\b(?:this|the) (?:threat|adversary|follower|wearer|wielder|bearer)\b|\byou\b", "@"),
    (r"\byour\b", "@'s"),
)  # fmt: skip
_NO_KEYWORDS = frozenset(("ED", "AP", "DN", "GM", "AR", "NPC", "XP"))
_KEYWORD = re.compile(r"\[?\b[A-Z][A-Z'-]+s?\b\]?(?: \[?[A-Z][A-Z'-]+s?\b\]?){0,5}")
_NAME = re.compile(r"(?:\b(?:[Tt]he|[Tt]his|[Aa]n?) )?(\b[A-Z][\w-]*(?:'[a-rt-z]\w*)?)")
_PUNCTUATION = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2212@<>{}", "''----#[]()")


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in _REWORDINGS]


def standard_words(text: str, holder: str = "", weapons: Collection[str] = ()) -> str:
    """`holder` is the name of whoever has the ability, and `weapons` those on their sheet."""
    text = " ".join(text.translate(_PUNCTUATION).split())
    text = re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b(?!-)", lambda found: _NUMBERS[found[0]], text)
    for pattern, words in _rewordings():
        text = pattern.sub(words, text)
    text = _mark_holder(_mark_weapons(text, weapons), holder)
    return _KEYWORD.sub(_mark_keyword, text)


def _mark_weapons(text: str, weapons: Collection[str]) -> str:
    """By number, so that no later step takes a weapon's name for anything else."""
    for number, weapon in sorted(enumerate(weapons), key=lambda each: -len(each[1])):
        if weapon.lower() in text.lower():
            named = r"(?i)(?:(?<=with )|(?<=using ))(?:(?:an?|the|its|their|his|her|@'s) )?"
            text = re.sub(rf"{named}{re.escape(weapon)}s?\b", f"{{{number}}}", text)
    return text


def _mark_holder(text: str, holder: str) -> str:
    own = {word.removesuffix("s") for word in re.findall(r"[\w'-]+", holder.lower())}
    own -= {"the", "of", "a", "an"}

    def mark(found: re.Match[str]) -> str:
        is_own = found[1].lower().removesuffix("s") in own and not found[1].isupper()
        return "@" if is_own else found[0]

    return re.sub(r"@(?: (?:of )?@)+", "@", _NAME.sub(mark, text)).replace("@' ", "@'s ")


def _mark_keyword(found: re.Match[str]) -> str:
    keyword = re.sub(r"[\[\]]|s\b", "", found[0])
    return found[0] if _NO_KEYWORDS & {*keyword.split()} else f"<{keyword}>"


def sentences_of(text: str) -> list[str]:
    """Without their full stops. A bare cost is joined to the sentence that it pays for."""
    text = re.sub(r"(?i)^(spend \d+ (?:points? of )?(?:ruin|wrath|glory))\. ", r"\1, ", text)
    return [each for each in re.split(r"[.!](?: |$)", text) if each]
