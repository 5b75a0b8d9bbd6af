"""What a campaign replies, beyond the report."""

from typing import Any, Self

from pydantic import PrivateAttr

from woundbook.core import questions
from woundbook.core.model import Reply
from woundbook.core.referee import checked_answer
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
    _asked: questions.Question = PrivateAttr()

    def check(self, answer: str) -> None:
        """Raises InvalidInput unless `answer` would be accepted."""
        checked_answer(self._asked, answer)

    @classmethod
    def of(cls, asked: questions.Question, **fields: Any) -> Self:
        question = cls(name=asked.asks.name, rule=asked.asks.rule, **fields)
        question._asked = asked
        return question


class Pending(Reply):
    """An action that is not yet in the log."""

    id: str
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


class Seats(Reply):
    gm: str
    screen: str
    players: dict[str, str]


class Mark(Reply):
    """What an undo or a redo acts on."""

    id: str
    title: str
    waiting: bool = False
    """It is a waiting action, which undo cancels."""
