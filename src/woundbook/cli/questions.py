"""Telling an action as it unfolds at a terminal, and prompting for its answers."""

from collections.abc import Sequence
from itertools import takewhile

from woundbook.campaign.replies import Pending, Question, Response
from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_advice, draw_steps, option_text
from woundbook.core.errors import InvalidInput
from woundbook.core.report import Entry, Step

_INDENT = "      "
_TAKE_BACK = ("<", "back")


class Prompter:
    """Tells one action as it unfolds, saying nothing twice."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._told: Sequence[Step] | None = None

    def tell(self, so_far: Entry | Pending) -> None:
        if self._told is None:
            self._console.say(so_far.title, "strong")
        # After an answer is taken back, only the first of those that were told still stand.
        pairs = zip(self._told or (), so_far.steps, strict=False)
        standing = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        draw_steps(self._console, so_far.steps[standing:])
        self._told = so_far.steps

    def ask(self, pending: Pending) -> Response:
        console, question = self._console, pending.question
        assert question
        self.tell(pending)
        dice = f": {question.handful}" if question.handful else ""
        console.say(f"{question.text}{dice}", "hurt", indent="  ?   ")
        if question.advice:
            draw_advice(console, question.advice)
        else:
            options = [option_text(*each) for each in question.options.items()]
            console.flow(options, " · ", _INDENT)
        hint = _hint(question) + ", < to go back" * pending.can_take_back
        while True:
            try:
                return self._response(pending, question, console.ask(f"{_INDENT}{hint} > "))
            except InvalidInput as error:
                console.say(error.message, indent=_INDENT)

    def _response(self, pending: Pending, question: Question, typed: str) -> Response:
        if typed.lower() in _TAKE_BACK and typed.lower() not in question.options:
            if not pending.can_take_back:
                raise InvalidInput("There is no answer to take back. Ctrl-C drops the action.")
            return Response(take_back=True)
        rest = typed.endswith("*")
        if answer := _completed(question, typed.removesuffix("*").strip()):
            question.check(answer, roll_missing=True)
        answer = self._all_faces(question, answer, rest)
        # After the whole of one roll, those that are thrown with it are asked for in turn.
        roll_missing = not (answer and _is_complete(question, answer))
        return Response(answer, roll_missing=roll_missing, rest=rest)

    def _all_faces(self, question: Question, answer: str, rolls_rest: bool) -> str:
        """A die that was left out may be a slip, so it is asked for before it is rolled."""
        while answer and not rolls_rest and not _is_complete(question, answer):
            more = self._console.ask(
                f"{_INDENT}More faces, or Enter to roll the others > {answer} "
            )
            if not more:
                break
            try:
                question.check(longer := f"{answer} {more}", roll_missing=True)
            except InvalidInput as error:
                self._console.say(error.message, indent=_INDENT)
            else:
                answer = longer
        return answer


def _is_complete(question: Question, answer: str) -> bool:
    try:
        question.check(answer)
    except InvalidInput:
        return False
    return True


def _hint(question: Question) -> str:
    if not question.dice:
        return f"Enter for {question.default}, * for all the rest"
    total = f" or `3 {question.unit.lower()}s`" if question.unit and not question.together else ""
    return f"Faces{total}, Enter to roll, * to roll the rest"


def _completed(question: Question, typed: str) -> str:
    """`y` for `yes`."""
    fits = [option for option in question.options if option.startswith(typed.lower())]
    return fits[0] if len(fits) == 1 and typed.isalpha() else typed
