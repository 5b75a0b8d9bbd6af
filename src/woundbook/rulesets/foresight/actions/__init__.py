"""The game's actions."""

from woundbook.rulesets.foresight.actions.attack import Attack
from woundbook.rulesets.foresight.actions.combat import Hit, Turn, Wake, Wound
from woundbook.rulesets.foresight.actions.downtime import Care, Rest, Wait
from woundbook.rulesets.foresight.actions.override import Set
from woundbook.rulesets.foresight.actions.tasks import Check, Exert, Gather, Strain

__all__ = [
    "Attack", "Care", "Check", "Exert", "Gather", "Hit", "Rest", "Set", "Strain", "Turn", "Wait",
    "Wake", "Wound",
]  # fmt: skip
