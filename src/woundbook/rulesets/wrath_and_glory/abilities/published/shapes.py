"""What a shape is: a pattern over the standard words of `wording`, and the items that it gives.

A sentence is read only if shapes cover all of it, so words that have no shape keep it from being
applied. In a pattern, `#` and the words in capitals stand for their `PARTS`. In what a shape gives,
`{0}` is the first thing that its pattern caught.
"""

import re
from typing import Literal, NamedTuple

Scene = Literal["", "attack", "incoming", "critical", "turn", "death"]
"""What a clause speaks of: the holder's attack, an attack on them, or an occasion."""
ASIDE = "~"
"""Stands for a change that is understood, and that no effect can make."""


class Shape(NamedTuple):
    pattern: str
    gives: str = ""
    """Items of an effect, parted by `;`."""
    scene: Scene = ""
    whole: bool = True
    """False if the clause also does something that its items do not."""
    needs: Scene = ""
    """It is tried only in a sentence about this occasion."""


PARTS = {
    "#": r"(\d{1,2}|(?:double )?(?:rank|tier))",
    "AMOUNT": r"(\d?d[36](?:\+\d)?|\d{1,2}|(?:double )?(?:rank|tier))",
    "WHOSE": r"(?:@'s|its|his|her|their)",
    "WHO": r"(?:@|it|he|she|they)",
    "KEYS": r"(<[^>]+>(?:(?:, |,? and |,? or )<[^>]+>){0,4})",
    "WEAPON": r"(\{\d+\}(?: or \{\d+\}){0,5})",
    "WHEN": r"(?:when|whenever|if|each time|any time|every time)",
    "ANY": r"(?:(?:all|any|each|every) (?:of )?)?(?:(?:the|an?|that|this|@'s|its|his|her|their) )?",
    "ATTACKS": r"attacks?(?: (?:tests?|rolls?))?(?: (?:that )?WHO (?:makes?|attempts?))?",
    "NEAR": r"within (?:\d+m|[\w ]{1,14} range|[\w+ ]{1,24} metres|range|earshot)"
            r"(?: of (?:@|it|him|her|them))?",
    "FOES": r"(?:targets?|enem(?:y|ies)|characters?|creatures?|opponents?|foes?|threats?|anyone"
            r"|those)",
    "ALLIES": r"(?:all(?:y|ies)|threats?|creatures?|characters?|models?|units?)",
    "DIES": r"(?:(?:when|if) (?:(?:@|it) (?:is |are )?)?(?:slain|killed|destroyed|dies|would die"
            r"|defeated))",
    "TURN": r"(?:at the (?:start|beginning|end) of (?:each|every|(?:each of )?WHOSE)"
            r" (?:turn|round)s?|when (?:@'s|its) turn (?:begins|starts))",
    "HEALS": r"(?:automatically )?(?:heals?|regains?|recovers?|regenerates?)",
    "GAINS_RUIN": r"(?:the GM )?(?:gains?|adds?|generates?) \+?AMOUNT "
                  r"(?:points? of |points? to |to )?"
                  r"ruin(?: to the (?:GM's )?pool)?",
    "RAISES": r"(?:increases?|improves?|raises?)",
    "RISES": r"(?:(?:is|are) (?:both |also )?(?:increased|improved)|increases?|improves?)",
    "PASSES": r"(?:automatically|always) (?:pass(?:es)?|succeeds?(?: on| at| in)?)",
    "TRAIT": r"[\w!]+(?: \w+)??(?: \([\w ]+\))?",
    "FAILURES": r"(?:(?:any|all) )?(?:failures|failed (?:dice|rolls)|dic?e (?:which|that) (?:fail"
                r"|(?:rolls?|are) (?:a )?failures?))",
    "ONES": r"(?:(?:any|all) )?(?:(?:dice )?(?:rolls|results) of 1|1s(?: rolled)?"
            r"|dic?e (?:which|that) rolls? (?:a )?1s?)",
    "LINE": r"(\d+ ?\+\d+ ED[^.:]{0,120})",
}  # fmt: skip
_PART = re.compile("|".join(PARTS))


def expanded(pattern: str) -> str:
    """With its parts, and theirs, written out."""
    return _PART.sub(lambda part: expanded(PARTS[part[0]]), pattern)
