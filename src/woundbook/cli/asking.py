"""Telling an action as it unfolds at a terminal, and prompting for its answers."""

from woundbook.campaign.replies import Pending, Question
from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_advice, draw_steps
from woundbook.core.errors import InvalidInput
from woundbook.core.report import Entry


class Teller:
    """Tells an action as it unfolds, saying nothing twice."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._told: int | None = None

    def tell(self, so_far: Entry | Pending) -> None:
        if self._told is None:
            self._console.say(so_far.title, "strong")
        draw_steps(self._console, so_far.steps[self._told :])
        self._told = len(so_far.steps)

    def ask(self, pending: Pending) -> str | None:
        console, question = self._console, pending.question
        assert question
        self.tell(pending)
        dice = f": {question.dice}" if question.dice else ""
        console.say(f"{question.text}{dice}", "hurt", indent="  ?   ")
        if question.advice:
            draw_advice(console, question.advice)
        while True:
            typed = _completed(question, console.ask(f"      {_hint(question)} > "))
            if typed == "*":
                return None
            try:
                if typed:
                    question.check(typed)
            except InvalidInput as error:
                console.say(error.message, indent="      ")
            else:
                return typed


def _hint(question: Question) -> str:
    if not question.dice:
        return f"Enter for {question.default}, * for all the rest"
    total = f" or `3 {question.unit.lower()}s`" if question.unit else ""
    return f"Faces{total}, Enter to roll, * to roll the rest"


def _completed(question: Question, typed: str) -> str:
    """`y` for `yes`."""
    fits = [option for option in question.options if option.startswith(typed.lower())]
    return fits[0] if len(fits) == 1 and typed.isalpha() else typed
