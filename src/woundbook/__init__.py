"""Wounds, dying and recovery for tabletop role-playing games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edit_effects import Death, Edited
from woundbook.campaign.members import Encounter, Member
from woundbook.campaign.replies import Pending, Question, Response
from woundbook.campaign.seat import Seat
from woundbook.core.errors import (
    Conflict,
    Forbidden,
    InvalidInput,
    Refused,
    StorageError,
    WoundbookError,
)
from woundbook.core.items import Item
from woundbook.core.report import Entry, Report, Standing, Status, Step
from woundbook.odds.advice import weigh
from woundbook.odds.reply import Advice, Forecast, Sweep
from woundbook.scenario.game import Game, run

if TYPE_CHECKING:
    from woundbook.odds.forecasts import forecast
    from woundbook.odds.sweeps import sweep

__all__ = [
    "Advice", "Campaign", "Conflict", "Death", "Edited", "Encounter", "Entry",
    "Forbidden", "Forecast", "Game", "InvalidInput", "Item", "Member", "Newcomer",
    "Pending", "Question",
    "Refused", "Report", "Response", "Seat", "Standing", "Status", "Step", "StorageError",
    "Sweep", "WoundbookError", "forecast", "run", "sweep", "weigh",
]  # fmt: skip

# These bring in NumPy, which a command at the table cannot afford to wait for.
_LAZY = {"forecast": "woundbook.odds.forecasts", "sweep": "woundbook.odds.sweeps"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'woundbook' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LAZY[name]), name)
        return globals()[name]
