"""The answers that an action has been given, for when it is played again on a changed table."""

from collections.abc import Iterator, Mapping, Sequence

from woundbook.core.questions import Answer, Choice, Question, Roll
from woundbook.core.record import StoredStep
from woundbook.core.table import TABLE, Who, mentions


class EarlierAnswers:
    """Each serves once, for the same question, wherever in the action that now comes.

    The first of each name are copies of the action's `own` answers, and serve for nothing.
    """

    def __init__(self, answers: Sequence[Answer], own: Mapping[str, Sequence[str]]) -> None:
        self.all = list(answers)
        """In the order in which they were given, used or not."""
        self._unused: dict[str, list[Answer]] = {}
        self._copies: dict[str, int] = {}
        for answer in answers:
            if (copies := self._copies.get(answer.name, 0)) < len(own.get(answer.name, ())):
                self._copies[answer.name] = copies + 1
            else:
                self._unused.setdefault(answer.key, []).append(answer)

    def add_own(self, answer: Answer) -> None:
        """Put the action's next answer of this name in `all`, unless it has a copy there."""
        if self._copies.get(answer.name):
            self._copies[answer.name] -= 1
        else:
            self.all.append(answer)

    def has(self, question: Question) -> bool:
        return any(answer.serves(question) for answer in self._unused.get(question.key, ()))

    def take(self, question: Question) -> Answer | None:
        """The oldest unused answer to this question."""
        unused = self._unused.get(question.key, []) if self._unused else []
        for place, answer in enumerate(unused):
            if answer.serves(question):
                return unused.pop(place)
        return None

    def set_aside(
        self, questions: Sequence[Roll | Choice], asking: Question | None
    ) -> Iterator[StoredStep]:
        """A step for each roll that went unused.

        While it is `asking` one, others may yet be used, so only that roll's old dice are told.
        """
        for answer in (each for same in self._unused.values() for each in same):
            roll, who, told = roll_of(answer, questions)
            if roll and (asking is None or (asking.asks == roll and asking.owner == who)):
                text = f"Set aside, as this roll is no longer made: {told}: {answer.value}"
                yield StoredStep(roll.rule, text, (who or TABLE,), False, who)


def roll_of(
    answer: Answer, questions: Sequence[Roll | Choice]
) -> tuple[Roll | None, Who | None, str]:
    """The roll that it answers, if any, whose it is, and words such as `Damage for Vex, 2d6`."""
    roll = next((each for each in questions if each.name == answer.name), None)
    if not isinstance(roll, Roll):
        return None, None, ""
    owner, _, dice = answer.key.removeprefix(f"{answer.name} ").partition(" ")
    who = next(iter(mentions(owner)), None)
    return roll, who, f"{roll.title}{f' for {who}' if who else ''}, {dice}"
