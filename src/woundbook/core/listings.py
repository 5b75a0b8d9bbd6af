"""What the bestiary is searched and filtered by."""

from typing import NamedTuple


class Listing(NamedTuple):
    keywords: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """Their names."""
    rank: str | None = None
    """One of the game's `ranks`, against this party or at the Tier that was asked for."""
    tiers: tuple[int, ...] = ()
    """Those that it is meant for."""
