"""Commands that run a fight: `fight`, `next` and `due`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from woundbook.campaign.turns import AMBUSHED, DISTANCE, SEIZE, EndFight, NextTurn, StartFight
from woundbook.core import ruleset
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.report import Entry
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Count, Listed, Positive
from woundbook.core.words import fold, listing, quote
from woundbook.lines.actions import AnswerFlag, read_answer_flags
from woundbook.lines.changes import enemy_names
from woundbook.lines.command import Command
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.names import full_name, full_names
from woundbook.lines.playing import play_action
from woundbook.lines.replies import Done, Offer, Page, Played, Reply, Section

_MOST_NAMES = 8
_FLAG_WORDS = ("end", "start", "stop", "party", "enemies")
"""Typed after `fight`, these are no short form of a name: `fight end` must not start one."""


class Fight(Command, ActionFlags, AnswerFlag):
    """Start a fight, with the turn of the first in order or of the one named. Or end one."""

    name: str | None = None
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="Who opens each round: the side of the one named, or the party."
    )
    ambushed: Annotated[FightingSide, Listed] | None = AMBUSHED
    distance: Count | None = DISTANCE
    end: bool = Field(default=False, description="End it.")
    clear: bool = Field(default=False, description="With `--end`: also remove the enemies.")

    gm_only = True
    short = ("name",)
    example = "fight\nfight doc\nfight --first enemies\nfight --ambushed party\nfight --end"

    def reply(self, front: FrontEnd) -> Reply:
        opening = {"first": self.first, "ambushed": self.ambushed, "distance": self.distance}
        starts = self.name or any(each is not None for each in opening.values())
        if starts if self.end else "clear" in self.model_fields_set:
            raise InvalidInput(
                "a name, --first, --ambushed and --distance start a fight,"
                " and --clear goes with --end"
            )
        if self.end and self.answer:
            raise InvalidInput("--answer is for starting a fight, as ending one asks nothing")
        if not self.end:
            fields = {"who": self._opener(front), **opening}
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
    seize: bool = SEIZE
    short = ("name",)
    example = "next\nnext doc\nnext doc --instead\nnext doc --seize"

    def reply(self, front: FrontEnd) -> Reply:
        named = {"who": full_name(front.seat.sight().named, self.name)} if self.name else {}
        answers = read_answer_flags(self.answer)
        how = {"instead": self.instead, "seize": self.seize}
        return play_action(front, NextTurn.parse({**named, **how, "answers": answers}), self)


class Due(Command, ActionFlags, AnswerFlag):
    """List what the rules call for now, such as a battlecry, or play one by its number."""

    number: Positive | None = None
    target: str | None = None
    skip: bool = Field(default=False, description="Pass it over instead.")

    gm_only = True
    short = ("number", "target")
    example = "due\ndue 1\ndue 1 vex\ndue 1 --skip"

    def reply(self, front: FrontEnd) -> Reply:
        sight, due = front.seat.sight(), front.seat.due()
        if not (self.number or self.skip or self.target):
            rows = due_lines(due)
            return Page("Due", [Section(rows=rows)]) if rows else Done("Nothing is due.")
        if not self.number:
            raise InvalidInput("say which by its number, as in `due 1 --skip`")
        if self.number > len(due):
            raise Conflict(f"number {self.number} is not due; `due` lists what is")
        chosen = due[self.number - 1]
        action = chosen.skip if self.skip else chosen.action
        if action is None:
            raise InvalidInput(f"{quote(chosen.label)} cannot be passed over")
        if bool(self.target) != (chosen.needs_target and not self.skip):
            problem = "takes none" if self.target else f"needs one: `due {self.number} NAME`"
            raise InvalidInput(f"target: {quote(chosen.label)} {problem}")
        fields = {**action, "answers": read_answer_flags(self.answer)}
        if self.target:
            names = full_names(sight.named, self.target)
            fields["who"] = names if len(names) > 1 else names[0]
        return play_action(front, sight.ruleset.read_action(fields), self, sight)


def due_lines(due: Sequence[ruleset.Due]) -> list[tuple[str, str]]:
    """For each thing that is due: the line that plays it, and what it is."""
    return [
        (f"due {number}{' NAME' * each.needs_target}", each.label)
        for number, each in enumerate(due, 1)
    ]
