"""Playing a typed action, and answering its questions."""

from collections.abc import Sequence

from pydantic import Field

from woundbook.core.errors import Conflict
from woundbook.lines.actions import read_action
from woundbook.lines.checks import check_first
from woundbook.lines.command import Command, json_document
from woundbook.lines.flags import take_flags
from woundbook.lines.front_end import FrontEnd, Playing
from woundbook.lines.replies import Played, Questions, Reply


def play_words(front: FrontEnd, words: Sequence[str]) -> Reply:
    before = front.seat.sight()
    values, left = take_flags(words, Playing)
    flags = Playing.parse(values)
    action = read_action(before.named, left, Playing, *front.general_flags)
    checks = front.attended and not (flags.as_json or flags.yes)
    if checks and (question := check_first(front.seat, action)):
        front.confirm(question)
    outcome = front.play(action, flags)
    if flags.as_json:
        return json_document(outcome.model_dump(mode="json"))
    return Played(outcome, action.names("who"), before)


class Answer(Command):
    """Answer the questions that wait at the web table, and clear actions that have lapsed."""

    typed: str | None = Field(default=None, description="Dice or a choice, for the first question.")
    roll: bool = Field(default=False, description="Roll the rest of the first waiting action.")

    short = ("typed",)
    example = "answer\nanswer 6 4 2 1"

    def reply(self, front: FrontEnd) -> Reply:
        seat = front.seat
        waiting, before = seat.waiting(), seat.sight()
        if not (self.typed or self.roll):
            return Questions(waiting)
        question = next((each.question for each in waiting if each.question), None)
        if question is None:
            raise Conflict("no question is waiting for you")
        return Played(seat.answer(question.id, self.typed, rest=self.roll), (), before)
