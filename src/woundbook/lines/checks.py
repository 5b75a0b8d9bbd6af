"""What stops a person before an action. Programs and scenarios play whatever they are given."""

from woundbook.campaign.seat import Seat
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.words import listing


def check_first(seat: Seat, action: Action) -> str:
    """The question that a person should agree to first, or "" if there is none.

    Raises InvalidInput if the action would gain nothing.
    """
    doomed, table = seat.would_kill(action), seat.sight().named
    if reason := action.pointless(table):
        raise InvalidInput(table.spell(reason))
    warning = f"That kills {listing(doomed)}." if doomed else table.spell(action.caution(table))
    return warning and f"{warning} Go on?"
