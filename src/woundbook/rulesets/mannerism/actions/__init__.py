"""The game's actions."""

from woundbook.rulesets.mannerism.actions.armour import MoveArmour, TakeOff, Wear
from woundbook.rulesets.mannerism.actions.downtime import Downtime, EndScene, Recover
from woundbook.rulesets.mannerism.actions.override import Set
from woundbook.rulesets.mannerism.actions.wounds import Conflict, FinalConflict, Upgrade, Wound

__all__ = [
    "Conflict", "Downtime", "EndScene", "FinalConflict", "MoveArmour", "Recover", "Set", "TakeOff",
    "Upgrade", "Wear", "Wound",
]  # fmt: skip
