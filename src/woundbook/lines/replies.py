"""What a typed line gives back. The terminal and the browser each draw these in their own way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from woundbook.campaign.replies import Pending, Seats
from woundbook.campaign.sight import Sight
from woundbook.core.report import Card, Entry
from woundbook.core.rulebook import Rule
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.view import View


class Confirm(NamedTuple):
    """Nothing has changed yet. If the person agrees, send the line again as confirmed."""

    question: str


class Offer(NamedTuple):
    """A question to put to a person, and the line to run if they say yes."""

    question: str
    line: str


class Done(NamedTuple):
    """The reply to a change that is not one of the game's actions."""

    message: str
    names: Sequence[str] = ()
    """Those whom it is worth showing afterwards, even if their numbers are the same."""
    offer: Offer | None = None
    before: Sight | None = None
    """The table as it was, for a front end that shows only what has changed."""


class Played(NamedTuple):
    """An action that is now in the log, or that waits on a question."""

    outcome: Entry | Pending
    names: Sequence[str] = ()
    before: Sight | None = None


class Cards(NamedTuple):
    cards: Sequence[Card]
    table: View
    waiting: Sequence[Pending]
    fight: str = ""
    """The round and whose turn it is, during a fight."""
    in_full: bool = False
    """They were asked for by name, so the text of their abilities is wanted too."""


class Entries(NamedTuple):
    entries: Iterable[Entry]
    """Oldest first. They are read from the file as they are iterated, once."""


class Document(NamedTuple):
    """The text of a file, in parts that are made as they are iterated, once."""

    parts: Iterable[str]
    suffix: str


class Section(NamedTuple):
    title: str = ""
    rows: Sequence[tuple[str, str]] = ()
    """Something that can be typed, and a description of it."""
    note: str = ""


class Page(NamedTuple):
    """Help or a listing. Descriptions mark what is typed with backticks."""

    title: str
    sections: Sequence[Section] = ()
    about: str = ""


class RuleTexts(NamedTuple):
    ruleset: AnyRuleset
    rules: Sequence[Rule]
    listed: bool
    """No ids were given, so these are all the game's rules."""


class SeatTokens(NamedTuple):
    seats: Seats

    def rows(self) -> list[tuple[str, str]]:
        """Each seat's name and token."""
        return [("GM", self.seats.gm), ("Screen", self.seats.screen), *self.seats.players.items()]


class Questions(NamedTuple):
    """The waiting actions, which the person has asked to answer."""

    waiting: Sequence[Pending]


class OddsAsked(NamedTuple):
    """What follows `odds`. The front end calculates it, outside any transaction."""

    words: Sequence[str]


class UsesFiles(NamedTuple):
    """A command that only a terminal runs, as it works with that computer's files or ports."""

    command: str
    words: Sequence[str]

    @property
    def message(self) -> str:
        return f"`{self.command}` works on the server's computer, so type it at a terminal there."


Reply = (
    Confirm | Done | Played | Cards | Entries | Document | Page | RuleTexts | SeatTokens
    | Questions | OddsAsked | UsesFiles
)  # fmt: skip
