"""Playing one action for real: taking answers, rolling the rest, and writing down each step."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import InvalidInput, WoundbookError, within
from woundbook.core.play import Play
from woundbook.core.questions import Answer, Choice, Question, Roll, offered
from woundbook.core.table import Table, Who, mentions
from woundbook.core.words import listing, quote

T = TypeVar("T")


class Said(NamedTuple):
    """A step as it is kept: its text has mentions in place of names."""

    rule: str
    text: str
    numbers: tuple[Who, ...]


class Record(NamedTuple):
    """What an action did."""

    do: str
    who: tuple[Who, ...]
    by: tuple[Who, ...]
    details: str
    steps: tuple[Said, ...] = ()
    result: dict[str, Any] | None = None


class Waiting(Exception):
    """The action has stopped at a question. Play it again with one more answer."""

    def __init__(self, question: Question, answers: Sequence[Answer], so_far: Record) -> None:
        super().__init__(question.asks.name)
        self.question = question
        self.answers = tuple(answers)
        self.so_far = so_far


class Referee(Play[Any, Any, Any]):
    """Plays one action.

    A question takes the action's own answer, else one from `earlier` while the questions are the
    same as they were then. With neither, it raises Waiting if `waits` says so, or is rolled.
    `check` sees each question that the action's own answers reach, and may raise.
    """

    def __init__(
        self,
        table: Table,
        action: Action,
        rng: Random,
        earlier: Sequence[Answer] = (),
        waits: Callable[[Question], bool] | None = None,
        check: Callable[[Question], None] | None = None,
    ) -> None:
        super().__init__(table)
        self._action = action
        self._rng = rng
        self._typed = {name: deque(queue) for name, queue in action.answers.items()}
        self._earlier = deque(earlier)
        self._waits = waits
        self._check = check
        self._characters = table.characters
        self._steps: list[Said] = []
        self._result: dict[str, Any] = {}
        self._who = tuple(action.named(table, "who"))
        self._by = tuple(action.named(table, "by"))
        self.answers: list[Answer] = []

    def run(self) -> tuple[Table, Record]:
        """The table afterwards, and what happened. Raises Refused, InvalidInput or Waiting."""
        table = self.table
        try:
            self._action.perform(self)
        except WoundbookError as error:
            error.message = table.spell(error.message)
            raise
        states = {**table.states, **self.changed}
        after = Table(table.ruleset, table.options, self._characters, states, table.index)
        return after, self._record()

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if not dice.count:
            return dice.read(())
        text = f"{roll.title}{f' for {owner}' if owner else ''}{f' {detail}' if detail else ''}"
        answer = self._answer(Question(roll, text, owner, owner, dice))
        if answer.how == "rolled":
            faces, meaning = answer.value, dice.read(list(map(int, answer.value.split())))
        else:
            with within(f"answers: {roll.name}"):
                meaning = dice.typed(answer.value)
            faces = " ".join(answer.value.replace(",", " ").split())
        told = dice.tell(meaning)
        shown = told if faces.lower() == told.lower() else f"{faces} = {told}"
        how = " rolled" if answer.how == "rolled" else ""
        self.say(roll.rule, f"{text}, {dice}{how}: {shown}")
        return meaning

    def choose(
        self,
        choice: Choice,
        options: Sequence[T],
        default: T,
        owner: Who | None,
        detail: str = "",
        about: Who | None = None,
    ) -> T:
        if len(options) == 1:
            return options[0]
        text = f"{f'{owner}: ' if owner else ''}{choice.title}{f' {detail}' if detail else ''}?"
        words = tuple(map(str, options))
        question = Question(choice, text, owner, about or owner, None, words, str(default))
        answer = self._answer(question)
        option = default
        if answer.how != "default":
            with within(f"answers: {choice.name}"):
                option = options[words.index(checked_answer(question, answer.value))]
        how = " (by default)" if answer.how == "default" else ""
        self.say(choice.rule, f"{text} {choice.option.format(option)}{how}")
        return option

    def _answer(self, question: Question) -> Answer:
        name = question.asks.name
        earlier = self._earlier.popleft() if self._earlier else None
        if earlier and not earlier.serves(question):
            self._earlier.clear()
            earlier = None
        if typed := self._typed.get(name):
            if self._check:
                self._check(question)
            answer = Answer(question.key, name, typed.popleft(), "typed")
        elif earlier:
            answer = earlier
        elif self._waits and self._waits(question):
            raise Waiting(question, self.answers, self._record())
        else:
            answer = answer_for(question, None, self._rng)
        self.answers.append(answer)
        return answer

    def keep_notes(self, who: Who, notes: tuple[str, ...]) -> None:
        self._characters = {**self._characters, who: self._characters[who]._replace(notes=notes)}

    def say(self, rule: str, text: str, *whose: Who | None) -> None:
        numbers = mentions(text)
        for who in whose:
            if who and who not in numbers:
                numbers += (who,)
        self._steps.append(Said(rule, text, numbers))

    def announce(self, rule: str, text: str) -> None:
        self._steps.append(Said(rule, text, ()))

    def result(self, **fields: Any) -> None:
        self._result.update(fields)

    def _record(self) -> Record:
        action = self._action
        steps = tuple(self._steps)
        return Record(action.do, self._who, self._by, action.details(), steps, self._result)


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
    if (option := offered(typed, words)) is None:
        offer = listing(words, "or") if len(words) < 12 else f"{words[0]} to {words[-1]}"
        raise InvalidInput(f"{quote(typed)} is not on offer; choose {offer}")
    return option
