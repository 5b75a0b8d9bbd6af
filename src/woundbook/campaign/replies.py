"""What a campaign replies, beyond the report."""

from random import Random
from typing import Any, NamedTuple, Self

from pydantic import PrivateAttr

from woundbook.core import questions
from woundbook.core.model import Reply
from woundbook.core.report import Step
from woundbook.odds.reply import Advice


class Question(Reply):
    id: str
    """Changes with the question, so that a stale answer can be refused."""
    name: str
    rule: str
    text: str
    about: str | None
    dice: str | None
    """Such as `4d6`. None for a choice."""
    unit: str | None
    """What the roll counts, if it may be answered with its total."""
    options: dict[str, str]
    """For a choice: each answer, and how to show it."""
    default: str | None
    advice: Advice | None
    together: list[str] = []
    """The names of the rolls that are thrown with this one. An answer may add their faces."""
    handful: str | None = None
    """All those dice, for a prompt: `4d6`, or `6d6, then 1d6 Wrath Dice`."""
    _asked: questions.Question = PrivateAttr()

    def check(self, answer: str, *, roll_missing: bool = False) -> None:
        """Raises InvalidInput unless `answer` would be accepted."""
        if not (answer or roll_missing):
            questions.checked_answer(self._asked, answer)
        questions.read_answers(self._asked, answer, Random(0), roll_missing)

    @classmethod
    def of(cls, asked: questions.Question, **fields: Any) -> Self:
        question = cls(
            name=asked.asks.name,
            rule=asked.asks.rule,
            together=[each.asks.name for each in asked.together],
            handful=questions.handful(asked) if asked.dice else None,
            **fields,
        )
        question._asked = asked
        return question


class Pending(Reply):
    """An action that is not yet in the log."""

    id: str
    do: str
    title: str
    steps: list[Step]
    """What has happened in it so far."""
    waits_for: str | None = None
    """The character whose player is asked, or `GM`. None while it is queued behind another."""
    question: Question | None = None
    """Only for a seat that may answer it."""
    can_cancel: bool = False
    lapsed: str | None = None
    """Why it can no longer happen."""
    can_take_back: bool = False
    """This seat may have its last answer asked again."""

    @property
    def status(self) -> str:
        """Why it is not in the log yet, as words to show."""
        if self.lapsed:
            return f"This can no longer happen: {self.lapsed}"
        if not self.waits_for:
            return "Queued behind an earlier action"
        return f"Waiting for {'the GM' if self.waits_for == 'GM' else self.waits_for}"


class Response(NamedTuple):
    """What `ask` may return in place of text, to do more than answer one question."""

    answer: str = ""
    roll_missing: bool = False
    """Roll whichever dice of this handful `answer` leaves out."""
    rest: bool = False
    """Do that, and then roll or take the default for every later question."""
    take_back: bool = False
    """Ask the previous question again."""


class Seats(Reply):
    gm: str
    screen: str
    new_player: str
    """It sees what the screen does, and may send the GM a hero to accept."""
    players: dict[str, str]


class Mark(Reply):
    """What an undo or a redo acts on."""

    id: str
    title: str
    waiting: bool = False
    """It is a waiting action, and not an entry."""
