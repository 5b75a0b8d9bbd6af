"""The questions that rules ask, and the answers that people give."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BeforeValidator

from woundbook.core import limits
from woundbook.core.dice import Dice
from woundbook.core.table import Who
from woundbook.core.words import fold, quote

T = TypeVar("T")


class Roll(NamedTuple):
    """A roll that a ruleset may ask for."""

    name: str
    rule: str
    title: str
    flavour: bool = False
    """It names something and changes no number, so the odds need not follow it."""


class Choice(NamedTuple):
    """A decision that a ruleset may ask for."""

    name: str
    rule: str
    title: str
    option: str = "{}"
    """How an option is shown. One shown as a meter's label is drawn as that meter."""


class Question(NamedTuple):
    """A roll or choice as it is asked at one moment."""

    asks: Roll | Choice
    text: str
    owner: Who | None
    """Whose it is to answer. Nobody's means the GM's."""
    about: Who | None
    dice: Dice[Any] | None = None
    options: tuple[str, ...] = ()
    default: str = ""

    @property
    def key(self) -> str:
        """Equal for two questions when a typed or rolled answer to one serves for the other."""
        detail = self.dice or f"{self.text} {self.options}"
        return f"{self.asks.name} {self.owner} {detail}"


class Answer(NamedTuple):
    key: str
    name: str
    value: str
    how: Literal["typed", "rolled", "default"]

    def serves(self, question: Question) -> bool:
        """Whoever took one default has not agreed to another."""
        stale = self.how == "default" and self.value != question.default
        return self.key == question.key and not stale


def offered(answer: str, options: Sequence[T]) -> T | None:
    """The option that `answer` names, if any."""
    word = fold(answer)
    return next((option for option in options if fold(str(option)) == word), None)


def _as_text(name: object, answer: Any) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    if isinstance(answer, list | tuple) and all(isinstance(face, str | int) for face in answer):
        answer = " ".join(map(str, answer))
    if answer is None:
        # YAML reads `{pool: 6,4,2}` as three questions, of which two have no answer.
        hint = "; put faces in quotes if they have commas" if str(name).isdigit() else ""
        raise ValueError(f"{quote(name)} has no answer{hint}")
    if not isinstance(answer, str | int) or len(str(answer)) > limits.TEXT:
        raise ValueError(f"{quote(name)} needs faces or a choice, not {quote(answer)}")
    return str(answer)


def _as_queues(answers: Any) -> Any:
    if not isinstance(answers, Mapping):
        return {} if answers is None else answers
    queues = {}
    for name, given in answers.items():
        queue = given if isinstance(given, list | tuple) else [given]
        if fold(str(name)) in queues:
            raise ValueError(f"{quote(name)} is given twice")
        if len(queue) > limits.ANSWERS:
            raise ValueError(f"{quote(name)} is over the limit of {limits.ANSWERS:,} answers")
        queues[fold(str(name))] = tuple(_as_text(name, answer) for answer in queue)
    return queues


Answers = Annotated[
    dict[str, tuple[str, ...]],
    BeforeValidator(_as_queues, json_schema_input_type=dict[str, str | int | list[str | int]]),
]
