"""What every source says of a threat in letters or sentences: its class, Ruin and Determination."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence

from woundbook import authoring
from woundbook.authoring.importing import named, shown
from woundbook.rulesets.wrath_and_glory.importing.workings import Workings
from woundbook.rulesets.wrath_and_glory.sheet import Sheet

_CLASSES = {"T": "troop", "E": "elite", "A": "adversary", "M": "adversary", "MC": "adversary"}
_LONGEST_TEXT = 5_000
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RUIN = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (?:points? of )?personal ruin")
_NOT = r"(?:\bnot|n't|\bcannot|\bnever|\bno)\b"
_ABILITIES = {
    "power_field": re.compile(
        r"(?:against|including|even|negate|ignore|soak|convert|\bon|\bvs|applies to)"
        r"(?: (?:both )?wounds (?:and|or))? mortal (?:wounds?|damage)"
    ),
    "free_determination": re.compile(
        rf"(?:{_NOT}|without)(?: (?:need|have|having|needing|required?|costs?|to|spend|spending"
        r"|any|a|of|point|the|use|using|1))* ruin|without spending|for free|at no cost"
    ),
    "painless": re.compile(
        rf"(?:instead of|rather than|without|{_NOT})(?: (?:being|be|are|is|get))?"
        r" (?:convert|becom|turn|suffer|tak|caus|inflict|gain|cost)\w*(?: \w+){0,3} shock"
        r"|(?:suffers?|takes?|costs?|causes?) no shock"
    ),
}
_DENIED = re.compile(rf"{_NOT} (?:be )?(?:roll|use|make|appl|work)\w*[^,]*$|(?:{_NOT}|except) $")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|while|so long as|as long as|once per|only|within|all(?:y|ies|ied)|friendly)\b"
    r"|mortal wounds (?:from|caused|inflicted|dealt)"
)


def choose_class(
    work: Workings, by_tier: Mapping[int, str], party: Sequence[authoring.Sheet]
) -> None:
    """W38: the class at the party's highest Tier, or at the nearest Tier that has one."""
    given = {tier: _CLASSES[key] for tier in by_tier if (key := by_tier[tier].upper()) in _CLASSES}
    if not given:
        return
    heroes = (each for each in party if isinstance(each, Sheet) and not each.threat)
    party_tier = max((each.tier or 0 for each in heroes), default=0)
    tier = min(given, key=lambda each: (abs(each - party_tier), each))
    work.sheet["threat_class"] = given[tier]
    if len({*given.values()}) > 1:
        why = f"the party's Tier is {party_tier}" if party_tier else "there are no heroes yet"
        work.remarks.append(f"The threat class is that of Tier {tier}, as {why}")


def plain_text(markup: str) -> str:
    """A description in lower case, without its HTML and Foundry's links."""
    text = re.sub(r"</(?:p|li)>", ". ", markup[:_LONGEST_TEXT])
    text = re.sub(r"<[^<>]*>|@\w+\[[^\[\]]*\]|[{}]", " ", text)
    return " ".join(html.unescape(text).replace("\u2019", "'").lower().split())


def determination_pool(text: str) -> int | None:
    """The dice in `Spend 1 Ruin to roll 5d6`; 0 if it says that there is no roll."""
    plain = plain_text(text)
    if dice := re.search(r"\b(\d{1,2}) ?d6", plain):
        return int(dice[1])
    return 0 if re.search(rf"{_NOT} roll determination(?:\.|$)", plain) else None


def read_abilities(work: Workings, determination: str, others: Iterable[tuple[str, str]]) -> None:
    """Take what Determination may do, and the personal Ruin, from a threat's descriptions.

    `others` are its other abilities, by name. Those that give nothing are listed as not applied.
    """
    _read_determination(work, _sentences(determination))
    unused = []
    for name, description in others:
        sentences = _sentences(description)
        used = _read_determination(work, [each for each in sentences if "determination" in each])
        if ruin := _RUIN.search(" ".join(sentences)):
            number = _NUMBERS.index(ruin[1]) + 1 if ruin[1] in _NUMBERS else int(ruin[1])
            work.sheet["personal_ruin"] = number
        elif not used:
            unused.append(name)
    work.not_applied += named("Talents and abilities", unused)


def _sentences(text: str) -> list[str]:
    return re.split(r"[.;] ", plain_text(text))


def _read_determination(work: Workings, sentences: Iterable[str]) -> bool:
    """Whether any of them gave the sheet something. What holds only sometimes is the GM's."""
    used = False
    for sentence in sentences:
        for field, pattern in _ABILITIES.items():
            found = pattern.search(sentence)
            if not found or (field == "power_field" and _DENIED.search(sentence[: found.start()])):
                continue
            if _CONDITIONAL.search(sentence):
                work.not_applied.append(f"Determination, with a condition: {shown(sentence)}")
            else:
                work.sheet[field] = used = True
    return used
