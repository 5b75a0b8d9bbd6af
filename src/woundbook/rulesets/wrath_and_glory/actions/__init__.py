"""The game's actions, but for the two in `attack`."""

from woundbook.rulesets.wrath_and_glory.actions.healing import (
    Heal,
    Medicae,
    NewSession,
    RecoverShock,
    Regroup,
    Respite,
)
from woundbook.rulesets.wrath_and_glory.actions.override import Set
from woundbook.rulesets.wrath_and_glory.actions.resources import Glory, Ruin, Wrath
from woundbook.rulesets.wrath_and_glory.actions.turns import Condition, EndTurn, Resist, Test, Turn

__all__ = [
    "Condition", "EndTurn", "Glory", "Heal", "Medicae", "NewSession", "RecoverShock", "Regroup",
    "Resist", "Respite", "Ruin", "Set", "Test", "Turn", "Wrath",
]  # fmt: skip
