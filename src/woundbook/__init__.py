"""Wounds, dying and recovery for tabletop role-playing games."""

from woundbook.core.errors import InvalidInput, Refused, WoundbookError
from woundbook.core.report import Entry, Report, Status, Step
from woundbook.scenario.game import Game, run

__all__ = [
    "Entry", "Game", "InvalidInput", "Refused", "Report", "Status", "Step", "WoundbookError", "run",
]  # fmt: skip
