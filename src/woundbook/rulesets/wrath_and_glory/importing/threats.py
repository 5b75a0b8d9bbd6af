"""What every source says of a threat in letters or sentences: its class, Ruin and Determination."""

import re
from collections.abc import Mapping, Sequence

from woundbook.authoring.importing import printable
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import Ability, SheetBuilder

_SPELLINGS = {
    "troop": ("t", "troops"),
    "elite": ("e",),
    # QK's Copy button writes a Monstrous Creature's `MC` as Mob/Crew.
    "adversary": ("a", "m", "mc", "monstrous", "monstrous creature", "mob/crew"),
}
CLASSES = {each: name for name, others in _SPELLINGS.items() for each in (name, *others)}
"""The threat class for each way that it is printed."""
_LONGEST_TEXT = 5_000
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RUIN = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (?:points? of )?personal ruin")
_NOT = r"(?:\bnot|n't|\bcannot|\bnever|\bno)\b"
_ABILITIES = {
    "power_field": re.compile(
        r"(?:against|including|even|negate|ignore|soak|cancel|convert|\bon|\bvs|applies to)"
        r"(?: (?:both )?wounds (?:and|or))? mortal (?:wounds?|damage)"
    ),
    "free_determination": re.compile(
        rf"(?:{_NOT}|without)(?: (?:need|have|having|needing|required?|costs?|to|spend|spending"
        r"|any|a|of|point|the|use|using|1|shock|or))* ruin|without spending|for free|at no cost"
    ),
    "painless": re.compile(
        rf"(?:instead of|rather than|without|{_NOT})(?: (?:being|be|are|is|get))?"
        r" (?:convert|becom|turn|suffer|tak|caus|inflict|gain|cost)\w*(?: \w+){0,3} shock"
        r"|(?:suffers?|takes?|costs?|causes?) no shock"
    ),
}
_ONLY_A_POOL = re.compile(r"(?:[^:]+: )?(?:spend (?:1 )?ruin to )?roll \d+ ?d6[.;]?|page \d+\.|-?")
_DENIED = re.compile(rf"{_NOT} (?:be )?(?:roll|use|make|appl|work)\w*[^,]*$|(?:{_NOT}|except) $")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|while|so long as|as long as|once per|only|within|all(?:y|ies|ied)|friendly)\b"
    r"|mortal wounds (?:from|caused|inflicted|dealt)"
)


def read_classes(work: SheetBuilder, by_tier: Mapping[int, str]) -> None:
    """Keep the class of each Tier that has one. W38 chooses when the threat comes to a table."""
    work.covers |= {"threat_class", "class_by_tier"}
    printed = {tier: " ".join(each.lower().split()) for tier, each in by_tier.items() if tier > 0}
    if classes := {tier: CLASSES[each] for tier, each in printed.items() if each in CLASSES}:
        work.sheet["class_by_tier"] = classes


def determination_pool(abilities: Sequence[Ability]) -> int | None:
    """The dice in `Spend 1 Ruin to roll 5d6`, or 0 if it says that there is no roll."""
    text = _determination_text(abilities)
    if dice := re.search(r"\b(\d{1,2}) ?d6", text):
        return int(dice[1])
    return 0 if re.search(rf"{_NOT} roll determination(?:\.|$)|^-$", text) else None


def _determination_text(abilities: Sequence[Ability]) -> str:
    return _plain(" ".join(each.text for each in abilities if each.kind == "determination"))


def read_abilities(work: SheetBuilder, abilities: Sequence[Ability], quote: bool = False) -> None:
    """Take what Determination may do, and the personal Ruin, from a threat's abilities.

    Those that give nothing are listed as not applied; with `quote`, with their texts.
    """
    work.covers |= {"personal_ruin", *_ABILITIES}
    unused = []
    for ability in abilities:
        sentences = re.split(r"(?<=[.;])\s+|(?<=\.\))\s+|\n(?=[A-Z])", ability.text[:_LONGEST_TEXT])
        if ability.kind == "determination":
            left = [each for each in sentences if not _read_determination(work, each)]
            if rest := " ".join(each for each in left if not _ONLY_A_POOL.fullmatch(_plain(each))):
                work.not_applied.append(f"Of its Determination: {printable(rest)}")
            continue
        used = [_read_determination(work, s) for s in sentences if "determination" in s.lower()]
        if ruin := _RUIN.search(_plain(ability.text)):
            number = _NUMBERS.index(ruin[1]) + 1 if ruin[1] in _NUMBERS else int(ruin[1])
            work.sheet["personal_ruin"] = number
        if not (ruin or any(used)):
            unused.append(ability)
        elif quote:
            work.remarks.append(f"Read from {ability}")
    work.list_abilities(unused, quote)
    rolls = _determination_text(abilities)
    if "d6" in rolls and "ruin" not in rolls and "free_determination" not in work.sheet:
        work.remarks.append("Its Determination names no cost in Ruin, and is taken to cost 1")


def _plain(text: str) -> str:
    return " ".join(text[:_LONGEST_TEXT].replace("\u2019", "'").lower().split())


def _read_determination(work: SheetBuilder, sentence: str) -> bool:
    """Whether the sentence gave the sheet something. What holds only sometimes is the GM's."""
    plain, used = _plain(sentence), False
    for field, pattern in () if _CONDITIONAL.search(plain) else _ABILITIES.items():
        found = pattern.search(plain)
        if found and not (field == "power_field" and _DENIED.search(plain[: found.start()])):
            work.sheet[field] = used = True
    return used
