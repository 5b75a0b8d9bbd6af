"""Playing a typed action, and answering its questions."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from woundbook.campaign.sight import Sight
from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.lines.actions import read_action
from woundbook.lines.command import Command, json_document
from woundbook.lines.flags import take_flags
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.replies import Played, Questions, Reply


def play_words(front: FrontEnd, words: Sequence[str]) -> Reply:
    """Play the one of the game's actions that these words give."""
    values, left = take_flags(words, ActionFlags)
    sight = front.seat.sight()
    action = read_action(sight.named, left, ActionFlags, *front.general_flags)
    return play_action(front, action, ActionFlags.parse(values), sight)


def play_action(
    front: FrontEnd, action: Action, flags: ActionFlags, before: Sight | None = None
) -> Reply:
    """A person is first stopped if it would gain nothing, or asked if it is drastic."""
    before, confirm = before or front.seat.sight(), _agree if flags.yes else front.confirm
    outcome = front.play(action, flags, confirm if front.attended and not flags.as_json else None)
    if flags.as_json:
        return json_document(front, outcome.model_dump(mode="json"))
    return Played(outcome, action.names("who"), before)


def _agree(_question: str) -> None:
    """`--yes` agrees to anything."""


class Answer(Command):
    """Answer the questions that wait at the web table, and clear actions that have lapsed."""

    text: str | None = Field(default=None, description="Dice or a choice, for the first question.")
    roll: bool = Field(default=False, description="Roll whatever is left in its action.")
    back: bool = Field(default=False, description="Take back the last answer in its action.")

    short = ("text",)
    example = "answer\nanswer 6 4 2 1\nanswer 6 6 --roll"

    def reply(self, front: FrontEnd) -> Reply:
        seat = front.seat
        if self.back and (self.text or self.roll):
            raise InvalidInput("--back takes no answer and no --roll; take it back, then answer")
        waiting, before = seat.waiting(), seat.sight()
        if not (self.text or self.roll or self.back):
            return Questions(waiting)
        question = next((each.question for each in waiting if each.question), None)
        if question is None:
            raise Conflict("no question is waiting for you")
        if self.back:
            return Played(seat.take_back(question.id))
        rest: Literal["all", False] = "all" if self.roll else False
        return Played(seat.answer(question.id, self.text, rest=rest), (), before)
