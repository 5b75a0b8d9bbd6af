"""The questions that rules ask, and the answers that people give."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BeforeValidator

from woundbook.core import limits
from woundbook.core.dice import Dice
from woundbook.core.errors import InvalidInput
from woundbook.core.table import Who
from woundbook.core.words import fold, listing, quote

T = TypeVar("T")
_REASON = re.compile(r", as .*")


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
    labels: tuple[tuple[str, str], ...] = ()
    """What to show for particular options, in place of `option`. Each may also be typed."""

    def label(self, option: object) -> str:
        own = self.labels and dict(self.labels).get(str(option))
        return own or self.option.format(option)


class Question(NamedTuple):
    """A roll or choice as it is asked at one moment."""

    asks: Roll | Choice
    text: str
    owner: Who | None
    """The character whose player answers it, or None for the GM."""
    about: Who | None
    dice: Dice[Any] | None = None
    options: tuple[str, ...] = ()
    default: str = ""
    together: tuple["Question", ...] = ()
    """The rolls that come next and are thrown in the same handful."""

    @property
    def key(self) -> str:
        """Equal for two questions when a typed or rolled answer to one serves for the other.

        A choice's reason, from `, as` on, is no part of it: the answer stands if only that changes.
        """
        detail = self.dice or f"{_REASON.sub('?', self.text)} {self.options}"
        return f"{self.asks.name} {self.owner} {detail}"


class Answer(NamedTuple):
    """One answer as it is stored, with the `key` of the question that it was given for."""

    key: str
    name: str
    value: str
    how: Literal["typed", "rolled", "default"]
    faces_typed: int = 0
    """How many of a roll's first faces were typed, before the others were rolled."""

    def serves(self, question: Question) -> bool:
        """Whether it also answers this question. A default does not, if the default differs."""
        stale = self.how == "default" and self.value != question.default
        return self.key == question.key and not stale


def offered(answer: str, options: Sequence[T]) -> T | None:
    """The option that `answer` names, if any."""
    word = fold(answer)
    return next((option for option in options if fold(str(option)) == word), None)


def answer_for(question: Question, typed: str | None, rng: Random) -> Answer:
    """What was typed or, with nothing, a fresh roll or the default."""
    key, name = question.key, question.asks.name
    if typed:
        return Answer(key, name, typed, "typed")
    if question.dice:
        return Answer(key, name, " ".join(map(str, question.dice.throw(rng))), "rolled")
    return Answer(key, name, question.default, "default")


def checked_answer(question: Question, typed: str) -> str:
    """An answer as it is kept. Raises InvalidInput if it cannot answer this question."""
    if question.dice:
        question.dice.typed(typed)
        return typed
    words = question.options
    labels = question.asks.labels if isinstance(question.asks, Choice) else ()
    meant = next((option for option, label in labels if fold(label) == fold(typed)), typed)
    if (option := offered(meant, words)) is None:
        offer = listing(words, "or") if len(words) < 12 else f"{words[0]} to {words[-1]}"
        raise InvalidInput(f"{quote(typed)} is not on offer; choose {offer}")
    return option


def read_answers(
    question: Question, typed: str, rng: Random, roll_missing: bool = False
) -> list[Answer]:
    """What someone's reply answers: the question and, given their faces too, the rolls with it.

    `roll_missing` rolls whichever of all those dice were not typed. Raises InvalidInput.
    """
    if problem := _unprintable(typed):
        raise InvalidInput(problem)
    dice = question.dice
    if dice and not dice.is_total(typed):
        faces = dice.faces_in(typed.replace("|", " ") if question.together else typed)
        if roll_missing or (question.together and faces and len(faces) != dice.count):
            return _split_among_rolls(question, faces, rng, roll_missing)
    return [answer_for(question, checked_answer(question, typed) if typed else None, rng)]


def _split_among_rolls(
    question: Question, faces: list[str], rng: Random, roll_missing: bool
) -> list[Answer]:
    """Share typed faces among the rolls that are thrown together, in order."""
    rolls = [(each, each.dice) for each in (question, *question.together) if each.dice]
    needed = sum(dice.count for _, dice in rolls)
    if len(faces) > needed or (len(faces) < needed and not roll_missing):
        alone = f" ({rolls[0][1]} needs {rolls[0][1].count} faces)" if question.together else ""
        raise InvalidInput(
            f"{handful(question)} takes {needed} in all{alone}, "
            f"but {quote(' '.join(faces))} has {len(faces)}"
        )
    answers, left = [], faces
    for each, dice in rolls:
        own, left = [dice.face(word) for word in left[: dice.count]], left[dice.count :]
        if len(own) == dice.count:
            answers.append(answer_for(each, " ".join(map(str, own)), rng))
        else:
            thrown = " ".join(map(str, own + dice.throw(rng)[len(own) :]))
            answers.append(Answer(each.key, each.asks.name, thrown, "rolled", len(own)))
    return answers


def handful(question: Question) -> str:
    """All the dice that a prompt asks for: `4d6`, or `6d6, then 1d6 Wrath Dice`."""
    later = (f", then {each.dice} {each.asks.title}" for each in question.together)
    return f"{question.dice}{''.join(later)}"


def _unprintable(answer: str) -> str:
    if "".join(answer.split()).isprintable():
        return ""
    return f"{quote(answer)} holds a control character, or one that is not text"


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
    if problem := _unprintable(str(answer)):
        raise ValueError(f"{quote(name)}: {problem}")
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
