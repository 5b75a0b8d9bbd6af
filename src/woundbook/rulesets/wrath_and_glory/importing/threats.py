"""What every source says of a threat in letters or sentences: its class, Ruin and Determination."""

import re
from collections.abc import Mapping, Sequence

from woundbook.authoring import limits
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import SheetBuilder

_SPELLINGS = {
    "troop": ("t", "troops"),
    "elite": ("e",),
    # QK's Copy button writes a Monstrous Creature's `MC` as Mob/Crew.
    "adversary": ("a", "m", "mc", "monstrous", "monstrous creature", "mob/crew"),
}
CLASSES = {each: name for name, others in _SPELLINGS.items() for each in (name, *others)}
"""The threat class for each way that it is printed."""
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
_KNOWS_SMITE = re.compile(r"\b(?:knows?|uses?|activates?)\b[^.]{0,150}\bSmite\b")
_SMITE = "1d3 Mortal / Psychic, Potency (3)"  # W49
_DENIED = re.compile(rf"{_NOT} (?:be )?(?:roll|use|make|appl|work)\w*[^,]*$|(?:{_NOT}|except) $")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|while|so long as|as long as|once per|only|within|all(?:y|ies|ied)|friendly)\b"
    r"|mortal wounds (?:from|caused|inflicted|dealt)"
)


def read_classes(builder: SheetBuilder, by_tier: Mapping[int, str]) -> None:
    """Keep the class of each Tier that has one. W38 chooses when the threat comes to a table."""
    builder.covers |= {"threat_class", "class_by_tier"}
    printed = {tier: " ".join(each.lower().split()) for tier, each in by_tier.items() if tier > 0}
    if classes := {tier: CLASSES[each] for tier, each in printed.items() if each in CLASSES}:
        builder.sheet["class_by_tier"] = classes


def determination_pool(abilities: Sequence[PrintedAbility]) -> int | None:
    """The dice in `Spend 1 Ruin to roll 5d6`, or 0 if it says that there is no roll."""
    text = _determination_text(abilities)
    if dice := re.search(r"\b(\d{1,2}) ?d6", text):
        return int(dice[1])
    return 0 if re.search(rf"{_NOT} roll determination(?:\.|$)|^-$", text) else None


def _determination_text(abilities: Sequence[PrintedAbility]) -> str:
    return _plain(" ".join(each.text for each in abilities if each.kind == "determination"))


def read_abilities(
    builder: SheetBuilder, abilities: Sequence[PrintedAbility], psychic_pool: int
) -> None:
    """Keep a threat's abilities, and take its Determination, Ruin and Smite from their texts."""
    builder.covers |= {"personal_ruin", *_ABILITIES}
    kept = []
    for ability in abilities:
        text, is_determination = ability.text[: limits.LONG_TEXT], ability.kind == "determination"
        sentences = re.split(r"(?<=[.;])\s+|(?<=\.\))\s+|\n(?=[A-Z])", text)
        unread = [each for each in sentences if not _read_sentence(builder, each, is_determination)]
        if is_determination and ability.name.lower() in ("", "determination"):
            # Its label, such as `(Daemonic)`, is no rule.
            rest = " ".join(each for each in unread if not each.istitle())
            kept += [ability._replace(text=rest)] if rest else []
            continue
        casts = psychic_pool and ability.kind != "options" and _KNOWS_SMITE.search(text)
        if casts and "Smite" not in builder.sheet.get("weapons", ()):
            builder.add_weapon("Smite", _SMITE, psychic_pool)
        if casts or len(unread) < len(sentences):
            kept.append(ability._replace(counted="partly" if unread else "wholly"))
        else:
            kept.append(ability)
    builder.keep_abilities(kept)
    rolls = _determination_text(abilities)
    if "d6" in rolls and "ruin" not in rolls and "free_determination" not in builder.sheet:
        builder.remarks.append("Its Determination names no cost in Ruin, and is taken to cost 1")


def _plain(text: str) -> str:
    return " ".join(text[: limits.LONG_TEXT].replace("\u2019", "'").lower().split())


def _read_sentence(builder: SheetBuilder, sentence: str, is_determination: bool) -> bool:
    """Whether the sheet's fields now say what it does."""
    plain = _plain(sentence)
    if ruin := _RUIN.search(plain):
        number = _NUMBERS.index(ruin[1]) + 1 if ruin[1] in _NUMBERS else int(ruin[1])
        builder.sheet["personal_ruin"] = number
    if is_determination and _ONLY_A_POOL.fullmatch(plain):
        return True
    is_about_it = is_determination or "determination" in plain
    return (is_about_it and _read_determination(builder, plain)) or bool(ruin)


def _read_determination(builder: SheetBuilder, plain: str) -> bool:
    """Whether the sentence gave the sheet something. What holds only sometimes is the GM's."""
    used = False
    for field, pattern in () if _CONDITIONAL.search(plain) else _ABILITIES.items():
        found = pattern.search(plain)
        if found and not (field == "power_field" and _DENIED.search(plain[: found.start()])):
            builder.sheet[field] = used = True
    return used
