"""What the text of a psychic power comes to: a weapon's line (W49), or a power that lasts (W57)."""

import re
from typing import NamedTuple

from woundbook.authoring import limits
from woundbook.rulesets.wrath_and_glory.abilities.effect import is_effect
from woundbook.rulesets.wrath_and_glory.abilities.published.abilities import Holder, as_effect
from woundbook.rulesets.wrath_and_glory.abilities.published.passages import read_passage
from woundbook.rulesets.wrath_and_glory.abilities.published.wording import (
    sentences_of,
    standard_words,
)

_AMOUNT = r"(?:\d?d[36](?:[ ]?\+\d)?|\d{1,2})"
_HARM = rf"""(?ix)
    (?:if\ (?:successful|hit|it\ hits|the\ attack\ hits|@\ succeed),\ )?
    (?: (?:(?:the|a|all|each|every|affected)\ )?(?:targets?|enem(?:y|ies)|creatures?)
        (?:\ affected|\ (?:hit|struck)\ by\ (?:this|the)\ \w+|\ (?:with)?in\ the\ \w+)?
        \ (?:immediately\ )?(?:suffers?|takes?)
      | (?:it|this\ power|the\ (?:attack|power)|@)\ (?:inflicts?|deals?) )
    (?:\ a\ hit\ (?:dealing|with\ damage))?
    \ (?: (?P<amount>{_AMOUNT})\ (?P<direct>mortal|shock)(?:\ wounds?|\ damage)?
      | (?P<willpower>willpower\ \+)?(?P<damage>\d{{1,2}})\ ?\+(?P<ed>\d{{1,2}})\ ED(?:\ damage)?
        (?:,?\ (?:with\ )?(?:an\ )?AP\ (?:of\ )?-(?P<ap>\d))?
        (?:,?\ (?:(?:with|and|and\ has)\ the\ |(?<=,\ )(?=(?-i:[A-Z])))
          (?P<traits>(?-i:[A-Z][\w()]*(?:,?\ (?:and\ )?[A-Z(][\w()]*){{0,8}}))(?:\ traits?)?)? )
    (?P<more>,?\ and\ (?!.*\b(?:if|unless|instead|each|per)\b).*)?"""
_AREA = (
    r"(?i)\b(?:affects|targets) (?:all )?(?:enemies|creatures)(?: and vehicles)? (?:with)?in a "
    r"(Blast \(\d+\))"
)
_ONLY_SOME = (
    r"(?i)<|\b(?:(?<!mastery )test|roll|vehicle|daemon|(?<!the )psyker|must|spend|ally|allies|each"
    r"|opposed|blast \(|if)"
)
_CHANGES_THE_HARM = (
    r"(?i)\b(?:instead|only|unless|no effect|immune|halved?|cannot|@ (?:also )?suffer)\b"
)
_WHILE_IT_LASTS = (
    r"(?i),? ?\b(?:while|whilst|(?:for )?as long as) (?:(?:this|the) power (?:remains in effect"
    r"|is (?:sustained|active|in effect))|sustained|@ sustain (?:this|the) power),? ?"
)


class PublishedPower(NamedTuple):
    line: str = ""
    """As a weapon on a sheet, with its pool. Empty unless it is an attack."""
    effect: str = ""
    """Empty unless it is a power that lasts."""
    whole: bool = False


def read_power(
    text: str, dn: str | int, duration: str, potency: str = "", pool: int = 0, willpower: int = 0
) -> PublishedPower:
    """From the parts of a power as books print them. `pool` and `willpower` are the psyker's.

    A power whose DN is neither a number nor its target's Defence is left to the GM.
    """
    dn = standard_words(str(dn)).lower()
    number = dn if re.fullmatch("[0-9]{1,2}", dn) else ""
    if max(len(text), len(potency)) > limits.LONG_TEXT:
        return PublishedPower()
    words, pools = standard_words(text), [f"pool {pool}"] if pool else []
    if number and duration.strip().lower() in ("sustained", "1 combat"):
        return _lasting(words, [f"power DN {number}", *pools], bool(potency))
    is_attack = number or re.fullmatch("(?:target's )?defence", dn)
    if is_attack and duration.strip().lower() in ("instant", "1 round"):
        last = [*([f"DN {number}"] if number else []), *pools]
        return _attack(sentences_of(words), standard_words(potency), last, willpower)
    return PublishedPower()


def _lasting(words: str, test: list[str], has_potency: bool) -> PublishedPower:
    words = re.sub(r"(?i)\bthe target\b", "@", re.sub(_WHILE_IT_LASTS, " ", words))
    found = read_passage([each.strip() for each in sentences_of(words)])
    grants, whole = as_effect(found, Holder()) if found else ("", False)
    effect = ", ".join([*test, grants])
    # Rank and Tier would be read as those of whoever is given the effect, and not the psyker's.
    if not is_effect(effect) or re.search("rank|tier", effect):
        return PublishedPower()
    return PublishedPower("", effect, whole and not has_potency)


def _attack(sentences: list[str], potency: str, last: list[str], willpower: int) -> PublishedPower:
    traits = []
    for number, sentence in enumerate(sentences):
        if harm := re.fullmatch(_HARM, sentence):
            after = ". ".join(sentences[number + 1 :])
            if re.search(_CHANGES_THE_HARM, after) or (harm["willpower"] and not willpower):
                break
            traits += re.split(",? and |, ", harm["traits"]) if harm["traits"] else []
            gain = "1 ED" if harm["damage"] else f"1 {harm['direct']}"
            shifts = re.search(rf"(?i)(?<!\*)\[([1-9])\] (?:additional )?\+{gain}", potency)
            if any(each.startswith("Blast") for each in traits):
                shifts = None  # W35
            traits += ["Psychic", *([f"Potency ({shifts[1]})"] if shifts else []), *last]
            whole = not (harm["more"] or after) and potency.count("[") == bool(shifts)
            return PublishedPower(f"{_head(harm, willpower)} / {', '.join(traits)}", "", whole)
        if area := re.search(_AREA, sentence):
            traits.append(area[1])
        elif re.search(_ONLY_SOME, sentence):
            break
    return PublishedPower()


def _head(harm: re.Match[str], willpower: int) -> str:
    if harm["amount"]:
        return f"{harm['amount'].replace(' ', '')} {harm['direct'].title()}"
    damage = int(harm["damage"]) + (willpower if harm["willpower"] else 0)
    return f"{damage} +{harm['ed']}ED" + (f" / AP -{harm['ap']}" if harm["ap"] else "")
