"""A published text in standard words, so that one shape fits its many spellings.

Whoever has the ability becomes `@`, a keyword `<ORK>`, and the first weapon on their sheet `{0}`.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_N = r"(?:\d+|(?:double )?(?:rank|tier))"
_KINDS = r"(?:player character|vehicle|monster|psyker|daemon|adversar|elite|troop)(?:ies|y|s)?\b"
_KINDS_OF_FOE = re.compile(
    rf"(?i)(?:(?<=against )|(?<=attacking ))(?:an? |any )?(?:enemy )?{_KINDS}"
    rf"(?:(?:,? or |,? and |, )(?:an? )?{_KINDS})*"
)
_REWORDINGS = (
    (r"^\[[\w -]+\] (?=(?-i:[A-Z][a-z])(?!llies|hreat))", ""),
    (r" ?\((?:i\.e\.|e\.g\.|see |page |p\. ?\d)[^()]{0,80}\)| \((?:[SATI]|Wil|Int|Fel)\)", ""),
    (r" \([^()]{1,30} in total\)", ""),
    (r" ?\((?:already |this is |bonus(?:es)? )?included[^()]{0,30}\)|, (?:already )?included above"
     r"|\. (?:this|these)(?: bonus\w*)? (?:is|are) (?:already )?included[\w ]{0,30}(?=\.)",
     " (included)"),
    (r"\bmonstrous creature(?=s?\b)", "Monster"),
    (r"\bthe difficulty of\b", "the DN of"),
    (r"\bwhilst\b", "while"),
    (r"\bcan't\b|\bcan not\b|\b(?:is|are) unable to\b", "cannot"),
    (r"\b(?:each|every|all|these) affected (?:all(?:y|ies)|threats?)\b|\bthese allies\b", "they"),
    (r"\bspend a (?:point of )?(?=ruin|wrath|glory)", "spend 1 "),
    (r"\bre-? ?roll", "reroll"),
    (r"\bdefense\b", "defence"),
    (r"\bshooting(?= attack| or melee)", "ranged"),
    (r",? in addition to (?:any|all|the) other (?:effects?|damage(?: inflicted)?)", ""),
    (r"\bmulti[- ]{1,2}attack", "multi-attack"),
    (r"\ball[- ]out\b", "all-out"),
    (r"(?<=\d)(?=ED\b|DN\b|AP\b)|(?<=\bDN)(?=\d)", " "),
    (r"(?<=\d) ?(?:m|met(?:re|er)s?)\b", "m"),
    (r"\b(?:the (?:game|campaign)'s tier|the tier of the game|(?:your|its|their|the) tier)\b",
     "tier"),
    (r"\(rank\)|\b(?:your|its|their) rank\b", "rank"),
    (r"\b(?:twice|2 ?x) (?=rank|tier)", "double "),
    (r"\+ (?=\w)", "+"),
    (r"\b(?:an additional|an extra|a further|additional|a bonus of|a) (?=\+)", ""),
    (r"\bextra damage di(?:c?e)\b", "ED"),
    (rf"\+?\b({_N}) (?:(?:bonus|additional|extra) di(?:c?e))\b|\+({_N})(?: die|d)\b",
     r"+\1\2 dice"),
    (r"\b(?:a number of )?(?:(?:bonus|additional|extra) (dice|ED)|(ED)) equal to "
     rf"({_N})\b", r"+\3 \1\2"),
    (rf"(?<![+\w])({_N}) as (?:bonus )?(ED|dice)\b", r"+\1 \2"),
    (r"\ban amount equal to ", ""),
    (r"\bqualit(?:y|ies)\b|\bweapon traits?\b", "trait"),
    (r"\b(?:this|the) (?:threat|adversary|follower|wearer|wielder|bearer)\b|\byou\b|^a \w+ in "
     r"(?:\w+ ){1,2}armour\b", "@"),
    (r"\bthis (?!talent|mob|prayer|power|action|weapon|attack|round|turn|test)"
     r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b(?= (?:may|can|is|has|[a-z]+s)\b|'s)", "@"),
    (r"@'re\b", "@ are"),
    (r"\byour\b", "@'s"),
)  # fmt: skip
_NO_KEYWORDS = frozenset(("ED", "AP", "DN", "GM", "AR", "NPC", "XP"))
_KEYWORD = re.compile(r"{0}(?: {0}){{0,5}}".format(r"\[?\b[A-Z][A-Z'-]*[A-Z]s?\b\]?"))
_NAME = re.compile(
    r"(?:\b(?:[Tt]he|[Tt]his|[Aa]n?) )?\b((?:[A-Z]|(?<=^A )[a-z])[\w-]*(?:'(?!s\b)\w+)?)( \d+\b)?"
)
_WEAPONS = re.compile(
    r"(\b(?:with|using|wielding|trait to|inflicted by|fires|uses) )"
    r"(?:(?:an?|the|its|their|his|her|@'s|2|both) )?"
    r"([A-Z][\w'-]*(?: (?:of |the |or )?[A-Z][\w'-]*){0,6})(?: weapons?\b)?"
)
_KIN = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)?s(?= within|[^.]{0,80} they are within)")
"""Those around the holder, such as `Orks within 5m`."""
_STEM = 5
"""So many letters tell a name from others, and are the same in its plural."""
_GAME_WORDS = (
    "Charge",
    "Charges",
    "Critical",
    "Fear",
    "Mortal",
    "Ruin",
    "Shock",
    "Terror",
    "Wrath",
)
_PUNCTUATION = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2212@<>{}", "''----#[]()")


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in _REWORDINGS]


def standard_words(
    text: str, holder: str = "", keywords: Collection[str] = (), weapons: Sequence[str] = ()
) -> str:
    """`holder`, `keywords` and `weapons` are the names on the sheet."""

    def as_keyword(kin: re.Match[str]) -> str:
        return kin[0].upper() if kin[0].upper().removesuffix("S") in keywords else kin[0]

    text = _KIN.sub(as_keyword, _mark_weapons(_reworded(text), weapons))
    return _KEYWORD.sub(_mark_keyword, _mark_holder(text, (holder, *keywords)))


@lru_cache(maxsize=512)
def _reworded(text: str) -> str:
    text = " ".join(text.translate(_PUNCTUATION).split())
    text = re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b(?!-)", lambda found: _NUMBERS[found[0]], text)
    for pattern, words in _rewordings():
        text = pattern.sub(words, text)
    return _KINDS_OF_FOE.sub(lambda foes: re.sub(f"(?i)(?:an? )?({_KINDS})", _kind, foes[0]), text)


def _kind(found: re.Match[str]) -> str:
    return found[1].upper().replace("IES", "Y").removesuffix("S")


def _mark_weapons(text: str, weapons: Sequence[str]) -> str:
    """By number, so that no later step takes a weapon's name for anything else.

    Words such as `Shotgun` that are no weapon's whole name mean all those that have them.
    """

    def called(name: str) -> list[int]:
        same = [at for at, each in enumerate(weapons) if _stems(each) == _stems(name)]
        start = f" {name.lower().removesuffix('s')}"
        return same or [at for at, each in enumerate(weapons) if start in f" {each.lower()}"]

    def mark(found: re.Match[str]) -> str:
        numbers = {at for name in found[2].split(" or ") for at in called(name)}
        marks = " or ".join(f"{{{at}}}" for at in sorted(numbers))
        return found[1] + marks if marks and not found[2].isupper() else found[0]

    return _WEAPONS.sub(mark, text)


def _stems(name: str) -> set[str]:
    return {word.rstrip("sz") for word in re.findall(r"[\w'-]+", name.lower())}


def _mark_holder(text: str, names: Collection[str]) -> str:
    own = {stem[:_STEM] for stem in _stems(" ".join(names))} - {"the", "of", "a", "an", "it", "thi"}

    def mark(found: re.Match[str]) -> str:
        word, number = found.groups()
        is_keyword = word.removesuffix("s").isupper() and not word[-1].isdigit()
        if is_keyword or word in _GAME_WORDS or word.lower().rstrip("sz")[:_STEM] not in own:
            return found[0]
        return "@" if not number or number.strip() in own else f"@{number}"

    return re.sub(r"@(?: (?:of )?@)*(?: threats?\b)?", "@", _NAME.sub(mark, text)).replace(
        "@' ", "@'s "
    )


def _mark_keyword(found: re.Match[str]) -> str:
    keyword = re.sub(r"[\[\]]|s\b", "", found[0])
    return found[0] if _NO_KEYWORDS & {*keyword.split()} else f"<{keyword}>"


def sentences_of(text: str) -> list[str]:
    """Without their full stops. A bare cost is joined to the sentence that it pays for."""
    cost = r"(?i)^(spend \d+ (?:points? of )?(?:ruin|wrath|glory)(?: when [^.,]{1,50})?)\. "
    text = re.sub(cost, r"\1, ", text)
    return [each for each in re.split(r"[.!](?: |$)", text) if each]
