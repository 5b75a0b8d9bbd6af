"""Commands that run a fight: `fight` and `next`."""

from typing import Annotated

from pydantic import Field

from woundbook.campaign.turns import EndFight, NextTurn, StartFight
from woundbook.core.errors import InvalidInput
from woundbook.core.fight import FightingSide
from woundbook.core.report import Entry
from woundbook.core.values import Listed
from woundbook.core.words import fold, listing, quote
from woundbook.lines.actions import AnswerFlag, read_answer_flags
from woundbook.lines.changes import enemy_names
from woundbook.lines.command import Command
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.names import full_name
from woundbook.lines.playing import play_action
from woundbook.lines.replies import Done, Offer, Played, Reply

_MOST_NAMES = 8
_FLAG_WORDS = ("end", "start", "stop", "party", "enemies")
"""Typed after `fight`, these are no short form of a name: `fight end` must not start one."""


class Fight(Command, ActionFlags, AnswerFlag):
    """Start a fight, with the turn of the first in order or of the one named. Or end one."""

    name: str | None = None
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="Who opens each round: the side of the one named, or the party."
    )
    end: bool = Field(default=False, description="End it.")
    clear: bool = Field(default=False, description="With `--end`: also remove the enemies.")

    gm_only = True
    short = ("name",)
    example = "fight\nfight doc\nfight --first enemies\nfight --end"

    def reply(self, front: FrontEnd) -> Reply:
        if (self.first or self.name) if self.end else "clear" in self.model_fields_set:
            raise InvalidInput(
                "a name and --first are for starting a fight, and --clear goes with --end"
            )
        if self.end and self.answer:
            raise InvalidInput("--answer is for starting a fight, as ending one asks nothing")
        if not self.end:
            fields = {"who": self._opener(front), "first": self.first}
            action = StartFight.parse({**fields, "answers": read_answer_flags(self.answer)})
            return play_action(front, action, self)
        played = play_action(front, EndFight(clear=True) if self.clear else EndFight(), self)
        if not (isinstance(played, Played) and isinstance(played.outcome, Entry)):
            return played
        enemies, offer = enemy_names(front.seat.sight().named), None
        if enemies and not ("clear" in self.model_fields_set or self.yes):
            whom = listing(enemies) if len(enemies) <= _MOST_NAMES else f"{len(enemies)} enemies"
            offer = Offer(f"Clear away {whom}?", "remove --enemies")
        return Done(played.outcome.summary, offer=offer, before=played.before)

    def _opener(self, front: FrontEnd) -> str | None:
        table = front.seat.sight().named
        if self.name and fold(self.name) in _FLAG_WORDS and fold(self.name) not in table.index:
            ways = "`fight`, `fight --first enemies` or `fight --end`"
            raise InvalidInput(f"{quote(self.name)} is not expected here; type {ways}")
        return full_name(table, self.name) if self.name else None


class Next(Command, ActionFlags, AnswerFlag):
    """End the present turn, and start the next in order or that of the one named."""

    name: str | None = None
    instead: bool = Field(
        default=False, description="Give them the present turn, whose holder has yet to act."
    )

    short = ("name",)
    example = "next\nnext doc\nnext doc --instead"

    def reply(self, front: FrontEnd) -> Reply:
        named = {"who": full_name(front.seat.sight().named, self.name)} if self.name else {}
        answers = read_answer_flags(self.answer)
        action = NextTurn.parse({**named, "instead": self.instead, "answers": answers})
        return play_action(front, action, self)
