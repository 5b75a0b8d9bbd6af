"""Commands that run a fight: `fight` and `next`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from woundbook.campaign.turns import EndFight, NextTurn, StartFight
from woundbook.core.errors import InvalidInput
from woundbook.core.fight import Side
from woundbook.core.report import Entry
from woundbook.core.values import Listed
from woundbook.core.words import listing, quote
from woundbook.lines.actions import AnswerFlag, read_answer_flags
from woundbook.lines.changes import enemy_names
from woundbook.lines.command import Command
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.names import full_name
from woundbook.lines.playing import play_action
from woundbook.lines.replies import Done, Offer, Played, Reply

_MOST_NAMES = 8


class Fight(Command, ActionFlags, AnswerFlag):
    """Start a fight, with its first turn, or end one."""

    first: Annotated[Side, Listed] = Field(default="party", description="Who opens each round.")
    end: bool = Field(default=False, description="End it.")
    clear: bool = Field(default=False, description="With `--end`: also remove the enemies.")

    gm_only = True
    example = "fight\nfight --first enemies\nfight --end"

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words:
            ways = "`fight`, `fight --first enemies` or `fight --end`"
            raise InvalidInput(f"{quote(words[0])} is not expected here; type {ways}")
        return {}

    def reply(self, front: FrontEnd) -> Reply:
        if ("first" if self.end else "clear") in self.model_fields_set:
            raise InvalidInput("--first is for starting a fight, and --clear goes with --end")
        if self.end and self.answer:
            raise InvalidInput("--answer is for starting a fight, as ending one asks nothing")
        answers = read_answer_flags(self.answer)
        if not self.end:
            return play_action(
                front, StartFight.parse({"first": self.first, "answers": answers}), self
            )
        played = play_action(front, EndFight(clear=True) if self.clear else EndFight(), self)
        if not (isinstance(played, Played) and isinstance(played.outcome, Entry)):
            return played
        enemies, offer = enemy_names(front.seat.sight().named), None
        if enemies and not ("clear" in self.model_fields_set or self.yes):
            whom = listing(enemies) if len(enemies) <= _MOST_NAMES else f"{len(enemies)} enemies"
            offer = Offer(f"Clear away {whom}?", "remove --enemies")
        return Done(played.outcome.summary, offer=offer, before=played.before)


class Next(Command, ActionFlags, AnswerFlag):
    """End the present turn, and start the next in order or that of the one named."""

    name: str | None = None

    short = ("name",)
    example = "next\nnext doc"

    def reply(self, front: FrontEnd) -> Reply:
        named = {"who": full_name(front.seat.sight().named, self.name)} if self.name else {}
        action = NextTurn.parse({**named, "answers": read_answer_flags(self.answer)})
        return play_action(front, action, self)
