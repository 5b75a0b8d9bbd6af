"""What differs between the places where a line can be typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.replies import Pending
from woundbook.campaign.seat import Confirm, Rolling, Seat
from woundbook.core.actions import Action, Typed
from woundbook.core.errors import Forbidden, InvalidInput
from woundbook.core.model import Model
from woundbook.core.report import Entry
from woundbook.core.ruleset import AnyRuleset

JSON = Field(default=False, description="Print only JSON.")
SEED = Field(default=None, description="Makes the rolls repeatable.")


class ActionFlags(Model):
    """The flags that every action takes."""

    roll: bool = Field(default=False, description="Ask nothing: roll, and take the defaults.")
    yes: bool = Field(default=False, description="Do not check first, even if it kills.")
    seed: int | None = SEED
    as_json: bool = JSON


class FrontEnd(ABC):
    program = ""
    """What is typed in front of a command, for help to show."""
    general_flags: tuple[type[Model], ...] = ()
    """The flags that it takes out of every line for itself."""
    attended = True
    """A person is there to be asked. A script is never stopped by a question or a warning."""
    progress: Callable[[float], None] | None = None
    """Shows the part done of a slow command. None where a line must not keep others waiting."""
    most_entries: int | None = None
    """How much of the log it shows unless told otherwise."""

    @property
    @abstractmethod
    def seat(self) -> Seat:
        """Who is typing. Raises InvalidInput if there is no campaign."""

    @property
    def campaign(self) -> Campaign:
        """The GM's seat. Raises Forbidden for any other."""
        if not isinstance(seat := self.seat, Campaign):
            raise Forbidden("only the GM may do that")
        return seat

    def meanwhile(self, words: str) -> None:  # noqa: B027 - most show nothing
        """Show what a slow command has found so far."""

    def has_campaign(self) -> bool:
        return True

    def is_gm(self) -> bool:
        return not self.has_campaign() or isinstance(self.seat, Campaign)

    def rulesets(self) -> list[AnyRuleset]:
        """The campaign's game or, with no campaign, every game."""
        return [self.seat.ruleset]

    def own_command(self, name: str) -> type[Typed] | None:
        """A command that it runs by itself, as a terminal does those that use files."""
        return None

    @abstractmethod
    def confirm(self, question: str) -> None:
        """Return only if the person agrees."""

    @abstractmethod
    def play(
        self, action: Action, flags: ActionFlags, confirm: Confirm | None = None
    ) -> Entry | Pending:
        """Play an action, putting its questions to whoever is to answer them."""


class UnconfirmedError(Exception):
    """Holds the question that a browser must ask before it sends a line again."""


class QuickEntry(FrontEnd):
    """The box on the web table. It cannot wait for an answer, so questions go to the seats."""

    most_entries = 200

    def __init__(self, seat: Seat, confirmed: bool = False, roll: Rolling = "none") -> None:
        self._seat, self._confirmed, self._roll = seat, confirmed, roll

    @property
    def seat(self) -> Seat:
        return self._seat

    def confirm(self, question: str) -> None:
        if not self._confirmed:
            raise UnconfirmedError(question)

    def play(
        self, action: Action, flags: ActionFlags, confirm: Confirm | None = None
    ) -> Entry | Pending:
        if flags.seed is not None:
            raise InvalidInput("--seed is for a terminal, as the web table's dice are shared")
        return self._seat.begin(action, roll="all" if flags.roll else self._roll, confirm=confirm)
