"""The files that Wrath & Glory characters and gear come in. Loaded only when one is imported."""

from woundbook.rulesets.wrath_and_glory.importing.doctors_of_doom import DoctorsOfDoom
from woundbook.rulesets.wrath_and_glory.importing.foundry.packs import Foundry
from woundbook.rulesets.wrath_and_glory.importing.lists import LISTS
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.pasted import PastedStatBlocks
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.qk import QkBestiary
from woundbook.rulesets.wrath_and_glory.importing.threats import CLASSES

__all__ = ["FORMATS", "LISTS", "ROSTER_WORDS"]

FORMATS = (Foundry(), DoctorsOfDoom(), QkBestiary(), PastedStatBlocks())

_CLASS_WORDS = {
    word: {"kind": "threat", "threat_class": threat_class} for word, threat_class in CLASSES.items()
}
ROSTER_WORDS = {
    "kind": _CLASS_WORDS
    | {word: {"kind": "threat"} for word in ("enemy", "monster", "mob")}
    | {word: {"kind": "hero"} for word in ("agent", "pc", "player")},
    "threat_class": _CLASS_WORDS,
}
