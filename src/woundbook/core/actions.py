"""Actions: flat models, from which flags, forms, OpenAPI and the reference pages are made."""

import re
from abc import abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import described
from woundbook.core.model import Model
from woundbook.core.play import AnyPlay
from woundbook.core.questions import Answers
from woundbook.core.table import Table, Who
from woundbook.core.values import Name, Text
from woundbook.core.words import fold_name, listing, quote

SIDES = ("who", "by")
"""The fields of an action that name characters."""


class Typed(Model):
    """Something that can be typed as a line. Its class name, in snake case, is its `do`."""

    do: ClassVar[str]
    short: ClassVar[tuple[str, ...]] = ()
    """Fields that may follow `who` on a typed line without their flags."""
    flags: ClassVar[Mapping[str, str]] = {}
    """Other flags for its fields."""
    example: ClassVar[str] = ""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.do = re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        """The fields that a short form gives. The last takes all the words that are left."""
        if words and not cls.short:
            raise InvalidInput(f"{quote(words[0])} is not expected here; see `help {cls.do}`")
        last = len(cls.short) - 1
        parts = [*words[:last], " ".join(words[last:])] if len(words) > last >= 0 else words
        return dict(zip(cls.short, parts, strict=False))


class Action(Typed):
    """Something that happens at the table."""

    answers: Answers = Field(
        default={}, description="Answers to its questions, by name.", repr=False
    )

    player: ClassVar[Literal["who", "by"] | None] = None
    """The field that must be a player's own character. None leaves the action to the GM."""
    confirms: ClassVar[bool] = False
    """It can kill without anyone asking for that, so a front end checks first."""

    @abstractmethod
    def play(self, play: AnyPlay) -> None:
        """The rule. Raises Refused, or InvalidInput if a sheet lacks what it needs."""

    def answering(self, **answers: str | int | Sequence[str | int]) -> Self:
        """This action with answers: `hit.answering(determination="6 4 2 1")`."""
        return self.parse({**self.given(), "answers": {**self.answers, **answers}})

    @classmethod
    def suggestions(cls, sheet: Any) -> Mapping[str, Sequence[str]]:
        """Values worth offering for its fields, when `by` has this sheet."""
        return {}

    def borrows(self) -> bool:
        """Whether it may take numbers from the sheet of `by`, which a player could then deduce."""
        return True

    def open_to(self, table: Table, fields: Collection[str]) -> Self:
        """The same action, written so that a sweep can set these fields."""
        return self

    def apart(self) -> bool:
        """Whether each of the several that it affects fares as if alone at the table."""
        return False

    def gist(self, table: Table) -> Hashable:
        """Equal for two actions with the same odds, so that a sweep works those out once."""
        sheets = [(who, each.npc, repr(each.sheet)) for who, each in table.characters.items()]
        return repr(self), repr(table.options), tuple(table.index), tuple(sheets)

    def perform(self, play: AnyPlay) -> None:
        """Play it, unless it names the dead."""
        for field in ("by", "who"):
            if isinstance(name := self.__dict__.get(field), str):
                play.targets([name])
        self.play(play)

    def names(self, field: str) -> Sequence[str]:
        """The names in `who` or `by`."""
        value = self.__dict__.get(field) or ()  # a model's failed getattr is slow
        return (value,) if isinstance(value, str) else value

    def named(self, table: Table, field: str) -> list[Who]:
        """The characters in `who` or `by`. Raises InvalidInput for a stranger."""
        if not (names := self.names(field)):
            return []
        with within(field):
            return [table.find(name) for name in names]

    def details(self) -> str:
        """Its other fields, for a heading."""
        given = self.model_fields_set - {"who", "by", "answers"}
        values = self.__dict__.items()
        return described({name: v for name, v in values if name in given and v is not None})

    def as_json(self) -> dict[str, Any]:
        return {"do": self.do, **self.given()}


def heading(do: str, who: Sequence[str], by: Sequence[str], details: str) -> str:
    text = do.replace("_", " ")
    named = who if len(who) <= 8 else [*who[:5], f"{len(who) - 5:,} others"]
    text += f" {listing(named)}" if who else ""
    text += f", by {by[0]}" if by else ""
    return f"{text}: {details}" if details else text


class Override(Action):
    """The base of a game's `Set`: the one action that may name the dead."""

    who: Name

    def perform(self, play: AnyPlay) -> None:
        who = play.find(self.who)
        play.say("T1", f"The GM sets {who}: {self.details() or 'nothing'}")
        self.play(play)


class Note(Action):
    """Keep or drop a reminder, such as "pinned". It changes no number."""

    who: Name
    add: Text | None = Field(default=None, description="A reminder to keep.")
    remove: Text | None = Field(default=None, description="A reminder to drop.")

    player = "who"
    short = ("add",)
    example = "note vex pinned behind the altar"

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("add or remove is required")
        return self

    def play(self, play: AnyPlay) -> None:
        who = play.find(self.who)
        notes = {fold_name(note): note for note in play.table.characters[who].notes}
        if self.remove:
            had = notes.pop(fold_name(self.remove), None)
            play.say("T3", f'{who} {"drops the" if had else "has no"} note "{self.remove}"')
        if self.add:
            notes[fold_name(self.add)] = self.add
            play.say("T3", f'Noted on {who}: "{self.add}"')
        if len(notes) > limits.ITEMS:
            raise InvalidInput(f"add: a character holds at most {limits.ITEMS} notes")
        play.keep_notes(who, tuple(notes.values()))
