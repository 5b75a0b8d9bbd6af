"""What the odds of several fights in a row reply."""

from pydantic import Field

from woundbook.core.model import Reply
from woundbook.odds.reply import FightOdds

MOST_FIGHTS = 12


class _Heading(Reply):
    name: str
    rest_before: str | None = None
    reached: float
    """The chance that the party has won every fight before this one."""


class FightReached(FightOdds, _Heading):
    """A fight's figures, for those parties that reach it. Their earlier dead are among its dead."""

    health_before: dict[str, float] = {}
    """For each hero, the mean part of them that is left: 1 if unhurt, and 0 if down."""
    health_after: dict[str, float] = {}
    """The same, in the parties that win it, if any do."""


class FightNotReached(_Heading):
    """A fight that no party came to."""

    party_wins: None = None
    anyone_dead_after: None = None


class Evening(Reply):
    """The odds of one encounter, or of several in a row."""

    fights: list[FightReached | FightNotReached]
    party_wins: float
    """The chance of winning them all."""
    anyone_dead_after: float
    """The chance that a hero has died by the end, or that a fight was lost."""
    runs: int
    margin_of_error: float
    assumptions: list[str]
    not_calculated: dict[str, str] = {}
    inputs: list[str] = Field(default=[], exclude=True, repr=False)
    """Those of the assumptions that a chart carries."""
