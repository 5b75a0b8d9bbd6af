"""The answers that an action has been given, for when it is played again on a changed table."""

from collections.abc import Iterator, Mapping, Sequence

from woundbook.core.questions import Answer, Choice, Question, Roll
from woundbook.core.record import StoredStep
from woundbook.core.table import TABLE, mentions


class EarlierAnswers:
    """Each serves once, for the same question, wherever in the action that now comes."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self.all = list(answers)
        """In the order in which they were given, used or not."""
        self._unused: dict[str, list[Answer]] = {}
        for answer in answers:
            self._unused.setdefault(answer.key, []).append(answer)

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
        self,
        questions: Sequence[Roll | Choice],
        own: Mapping[str, Sequence[str]],
        asking: Question | None,
    ) -> Iterator[StoredStep]:
        """A step for each roll that went unused, but for those among the action's `own` answers.

        While it is `asking` one, others may yet be used, so only that roll's old dice are told.
        """
        for answer in (each for same in self._unused.values() for each in same):
            roll = next((each for each in questions if each.name == answer.name), None)
            owner, _, dice = answer.key.removeprefix(f"{answer.name} ").partition(" ")
            if not isinstance(roll, Roll) or answer.value in own.get(answer.name, ()):
                continue
            if asking is None or (asking.asks == roll and str(asking.owner) == owner):
                whose = mentions(owner)
                title = f"{roll.title} for {owner}" if whose else roll.title
                text = f"Set aside, as this roll is no longer made: {title}, {dice}: {answer.value}"
                yield StoredStep(roll.rule, text, whose or (TABLE,), False, next(iter(whose), None))
