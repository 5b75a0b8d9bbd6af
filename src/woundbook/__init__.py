"""Wounds, dying and recovery for tabletop role-playing games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from woundbook.core.errors import InvalidInput, Refused, WoundbookError
from woundbook.core.report import Entry, Report, Status, Step
from woundbook.odds.reply import Advice, Forecast, Sweep
from woundbook.scenario.game import Game, run

if TYPE_CHECKING:
    from woundbook.odds.forecasts import forecast
    from woundbook.odds.sweeps import sweep

__all__ = [
    "Advice", "Entry", "Forecast", "Game", "InvalidInput", "Refused", "Report", "Status", "Step",
    "Sweep", "WoundbookError", "forecast", "run", "sweep",
]  # fmt: skip

# These bring in NumPy, which a command at the table cannot afford to wait for.
_LAZY = {"forecast": "woundbook.odds.forecasts", "sweep": "woundbook.odds.sweeps"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'woundbook' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
