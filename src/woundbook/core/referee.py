"""Playing one action for real: taking answers, rolling the rest, and writing down each step."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import takewhile
from random import Random
from typing import Any, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.earlier_answers import EarlierAnswers
from woundbook.core.errors import WoundbookError, within
from woundbook.core.outcome import outcome_of
from woundbook.core.play import Play
from woundbook.core.questions import Answer, Choice, Question, Roll, answer_for, checked_answer
from woundbook.core.record import Record, StoredStep
from woundbook.core.table import Table, Who, mentions

T = TypeVar("T")
_new: Callable[..., Any] = tuple.__new__
"""Makes a NamedTuple from all its fields, in half the time that its class takes."""


class Waiting(Exception):
    """The action has stopped at a question. Play it again with one more answer."""

    def __init__(
        self, question: Question, answers: Sequence[Answer], so_far: Record, given: Sequence[Answer]
    ) -> None:
        super().__init__(question.asks.name)
        self.question = question
        self.answers = tuple(answers)
        """Those that led to this question, in the order in which they were used."""
        self.so_far = so_far
        self.given = tuple(given)
        """All so far, oldest first, with any that a change to the table has left unused."""

    def follows_from(self, place: int) -> bool:
        """Whether the answer at this place in `given` is one that led to this question."""
        return place < len(self.given) and self.given[place] in self.answers


class Referee(Play[Any, Any, Any]):
    """Plays one action.

    A question takes the action's own answer, else one from `earlier` to the same question.
    With neither, it raises Waiting if `waits` says so, or is rolled.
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
        own = action.answers
        self._typed = {name: deque(queue) for name, queue in own.items()} if own else {}
        self._only_rolls = not (own or earlier or waits)
        """No question has an answer or can wait, so none need be drawn up."""
        self._earlier = EarlierAnswers(earlier, own)
        self._waits = waits
        self._check = check
        self._characters = table.characters
        self._steps: list[StoredStep] = []
        self._result: dict[str, Any] = {}
        self._who = tuple(action.named(table, "who"))
        self._by = tuple(action.named(table, "by"))
        self.answers: list[Answer] = []

    def run(self, explain: Callable[[WoundbookError], str] | None = None) -> tuple[Table, Record]:
        """The table afterwards, and what happened. Raises Refused, InvalidInput or Waiting.

        `explain` words an error, whose message still has mentions in place of names.
        """
        after = self.play(explain)
        return after, self.record(after)

    def play(self, explain: Callable[[WoundbookError], str] | None = None) -> Table:
        """The first half of `run`. The second is `record`."""
        table = self.table
        try:
            self._action.perform(self)
        except WoundbookError as error:
            error.message = explain(error) if explain else table.spell(error.message)
            raise
        states = {**table.states, **self.changed}
        return Table(
            table.ruleset, table.options, self._characters, states, table.index, table.fight
        )

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if not dice.count:
            return dice.read(())
        if not self._only_rolls:
            return self._roll(_roll_question(roll, dice, owner, detail), dice)
        faces = dice.throw(self._rng)
        thrown, meaning = " ".join(map(str, faces)), dice.read(faces)
        self.answers.append(_new(Answer, ("", roll.name, thrown, "rolled", 0)))
        self._tell_roll(roll, _roll_text(roll, owner, detail), dice, " rolled", thrown, meaning)
        return meaning

    def roll_together(self, owner: Who | None, *rolls: tuple[Roll, Dice[T]]) -> list[T]:
        meanings, outer = [], self.about
        self.about = outer or owner  # a test is its roller's own, whomever it is aimed at
        for place, (roll, dice) in enumerate(rolls, 1):
            if not (dice.count and self._waits):
                meanings.append(self.roll(roll, dice, owner))
                continue
            later = (_roll_question(*each, owner) for each in rolls[place:] if each[1].count)
            together = tuple(takewhile(self._is_open, later))
            question = _roll_question(roll, dice, owner)._replace(together=together)
            meanings.append(self._roll(question, dice))
        self.about = outer
        return meanings

    def _is_open(self, question: Question) -> bool:
        return not (self._typed.get(question.asks.name) or self._earlier.has(question))

    def _roll(self, question: Question, dice: Dice[T]) -> T:
        answer, how = self._answer(question), ""
        if answer.how != "rolled":
            with within(f"answers: {answer.name}"):
                meaning = dice.typed(answer.value)
            faces = " ".join(dice.faces_in(answer.value))
        else:
            faces, words = answer.value, answer.value.split()
            meaning = dice.read(list(map(int, words)))
            if typed := answer.faces_typed:
                faces = f"{' '.join(words[:typed])} typed, {' '.join(words[typed:])} rolled"
            else:
                how = " rolled"
        self._tell_roll(question.asks, question.text, dice, how, faces, meaning)
        return meaning

    def _tell_roll(
        self, roll: Roll | Choice, asked: str, dice: Dice[T], how: str, faces: str, meaning: T
    ) -> None:
        told = dice.tell(meaning)
        shown = told if faces.lower() == told.lower() else f"{faces} = {told}"
        text = f"{asked}, {dice!s}{how}: {shown}"
        self._steps.append(_new(StoredStep, (roll.rule, text, mentions(asked), False, self.about)))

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
        option, how = default, " (by default)"
        if self._only_rolls:
            self.answers.append(Answer("", choice.name, str(default), "default"))
        else:
            words = tuple(map(str, options))
            question = Question(choice, text, owner, about or owner, None, words, str(default))
            if (answer := self._answer(question)).how != "default":
                with within(f"answers: {choice.name}"):
                    option, how = options[words.index(checked_answer(question, answer.value))], ""
        self.say(choice.rule, f"{text} {choice.label(option)}{how}")
        return option

    def _answer(self, question: Question) -> Answer:
        name = question.asks.name
        if typed := self._typed.get(name):
            if self._check:
                self._check(question)
            answer = Answer(question.key, name, typed.popleft(), "typed")
            self._earlier.add_own(answer)
        elif earlier := self._earlier.take(question):
            if question.dice and earlier.how == "rolled":
                Dice.typed(question.dice, earlier.value)  # a stored roll may have been damaged
            answer = earlier
        elif self._waits and self._waits(question):
            raise Waiting(question, self.answers, self.record(asking=question), self._earlier.all)
        else:
            answer = answer_for(question, None, self._rng)
            self._earlier.all.append(answer)
        self.answers.append(answer)
        return answer

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        outer, self.about = self.about, who
        super().change(who, rule, *numbers)
        self.about = outer

    def keep_notes(self, who: Who, notes: tuple[str, ...]) -> None:
        self._characters = {**self._characters, who: self._characters[who]._replace(notes=notes)}

    def say(self, rule: str, text: str, *whose: Who | None) -> None:
        numbers = mentions(text)
        for who in whose:
            if who and who not in numbers:
                numbers += (who,)
        self._steps.append(_new(StoredStep, (rule, text, numbers, False, self.about)))

    def announce(self, rule: str, text: str) -> None:
        self._steps.append(_new(StoredStep, (rule, text, (), True, self.about)))

    def result(self, **fields: Any) -> None:
        self._result.update(fields)

    def record(self, after: Table | None = None, asking: Question | None = None) -> Record:
        """The action so far or, given the table that it ends with, the whole of it."""
        action, steps = self._action, tuple(self._steps)
        record = Record(action.do, self._who, self._by, action.details(), steps, self._result)
        outcome = outcome_of(self.table, after, action, record, self.changed) if after else ()
        if not self._only_rolls:
            steps += tuple(self._earlier.set_aside(self.table.ruleset.questions, asking))
        return Record(*record[:4], steps, self._result, outcome)


def _roll_question(roll: Roll, dice: Dice[Any], owner: Who | None, detail: str = "") -> Question:
    return Question(roll, _roll_text(roll, owner, detail), owner, owner, dice)


def _roll_text(roll: Roll, owner: Who | None, detail: str) -> str:
    return f"{roll.title}{f' for {owner}' if owner else ''}{f' {detail}' if detail else ''}"
