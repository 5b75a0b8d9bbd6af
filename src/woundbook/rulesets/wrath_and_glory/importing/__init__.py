"""The files that Wrath & Glory characters come in. Loaded only when one is imported."""

from woundbook.rulesets.wrath_and_glory.importing.doctors_of_doom import DoctorsOfDoom
from woundbook.rulesets.wrath_and_glory.importing.foundry.packs import Foundry
from woundbook.rulesets.wrath_and_glory.importing.pasted import PastedStatBlocks
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks import QkBestiary

FORMATS = (Foundry(), DoctorsOfDoom(), QkBestiary(), PastedStatBlocks())
