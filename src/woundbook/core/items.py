"""An entry of a campaign's lists of gear, such as a weapon or a talent."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

COUNTED = " (counted)"
"""It ends the name of a piece of gear that a character's numbers already count."""


class Item(NamedTuple):
    kind: str
    """The list that it is in: `weapons`, `armour`, `talents` or `powers`."""
    name: str
    gives: Mapping[str, Any]
    """Fields for the sheet of whoever has it, such as `{"weapons": {"Axe": "S+4 +1ED"}}`."""
    adds: Mapping[str, int] = MappingProxyType({})
    """What it adds to their numbers, such as `{"strength": 2}`."""
    source: str = ""
    """The book that it is from."""
