"""What a shape is: a pattern over the standard words of `wording`, and the items that it gives.

A sentence is read only if shapes cover all of it, so words that have no shape keep it from being
applied. In a pattern, `#` and the words in capitals stand for their `PARTS`. In what a shape gives,
`{0}` is the first thing that its pattern caught.
"""

from typing import Literal, NamedTuple

Scene = Literal["", "attack", "incoming", "critical"]
"""What a clause speaks of: the holder's attack, an attack on them, or their critical hit."""


class Shape(NamedTuple):
    pattern: str
    gives: str = ""
    """Items of an effect, parted by `;`."""
    scene: Scene = ""
    whole: bool = True
    """False if the clause also does something that its items do not."""


PARTS = {
    "#": r"(\d{1,2}|(?:double )?(?:rank|tier))",
    "WHOSE": r"(?:@'s|its|his|her|their)",
    "WHO": r"(?:@|it|he|she|they)",
    "KEYS": r"(<[^>]+>(?:(?:, |,? and |,? or )<[^>]+>){0,4})",
    "WEAPON": r"(\{\d+\}(?: or \{\d+\}){0,5})",
    "WHEN": r"(?:when|whenever|if|each time|any time|every time)",
    "ANY": r"(?:(?:all|any|each|every) (?:of )?)?(?:(?:the|an?|that|this|@'s|its|his|her|their) )?",
    "ATTACKS": r"attacks?(?: (?:tests?|rolls?))?(?: (?:that )?(?:@|it|he|she|they) "
               r"(?:makes?|attempts?))?",
    "NEAR": r"within (?:\d+m|[\w ]{1,12} range|[\w+ ]{1,24} metres)(?: of (?:@|it|him|her|them))?",
    "FOES": r"(?:targets?|enem(?:y|ies)|characters?|creatures?|opponents?|foes?|threats?|anyone"
            r"|those)",
    "ALLIES": r"(?:all(?:y|ies)|threats?|creatures?|characters?|models?|units?)",
    "DIES": r"(?:(?:when|if) (?:(?:@|it) (?:is |are )?)?(?:slain|killed|destroyed|dies|would die))",
    "TURN": r"(?:at the (?:start|beginning|end) of (?:each|every|(?:each of )?"
            r"(?:@'s|its|his|her|their))"
            r" (?:turn|round)s?|when (?:@'s|its) turn (?:begins|starts))",
    "HEALS": r"(?:automatically )?(?:heals?|regains?|recovers?|regenerates?)",
    "ONES": r"(?:(?:any|all) )?(?:(?:rolls|results) of 1|1s(?: rolled)?|di(?:c?e) (?:which|that) "
            r"rolls? (?:a )?1s?)",
    "LINE": r"(\d+ ?\+\d+ ED[^.:]{0,120})",
}  # fmt: skip
