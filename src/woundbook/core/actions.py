"""Actions: flat models, from which flags, forms, OpenAPI and the reference pages are made."""

import re
from abc import abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import described
from woundbook.core.model import Model, fingerprint
from woundbook.core.play import AnyPlay, refusal_for_dead
from woundbook.core.questions import Answers
from woundbook.core.table import Table, Who, is_dead
from woundbook.core.values import Name, Text
from woundbook.core.words import fold_name, quote, short_listing

NAME_FIELDS = ("who", "by")
"""The fields of an action that name characters."""

_UNLISTED = frozenset({*NAME_FIELDS, "answers"})
_PROMISES_TO_THE_ODDS = ("needs_to_know", "targets_independent", "odds_key")


class Toggle(NamedTuple):
    """An option that one press switches on or off, by giving `field` this `value`.

    Toggles of one field exclude each other, unless their values are tuples, which are joined.
    """

    label: str
    field: str
    value: Any = True
    key: str = ""
    """A letter that presses it."""
    hint: str = ""


class Form(NamedTuple):
    """How an action's form fits the character and the values chosen so far."""

    first: tuple[str, ...] | None = None
    """The optional fields to show first, in place of `common`."""
    omitted: tuple[str, ...] = ()
    """Fields that cannot be used here."""
    present: Mapping[str, Any] = MappingProxyType({})
    """What a field left empty comes to, such as the Wounds that someone has now."""
    one_target: bool = False
    """`who` can take a list, but here only one may be named."""
    choices: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The only values that can work now, such as the armour being worn, for a list to pick from."""
    note: str = ""
    """What a person needs to know to fill it in, such as the difficulty."""
    toggles: tuple[Toggle, ...] = ()
    """The options that are on, and those that can be used beside them."""
    counters: tuple[str, ...] = ()
    """Number fields to keep at hand beside the toggles, such as bonus dice."""


class Chosen(NamedTuple):
    """What has been filled in of an action so far. Any part may be empty."""

    who: tuple[Who, ...]
    by: Who | None
    fields: Mapping[str, Any]
    """The others, as in a scenario."""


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
        default_factory=dict, description="Answers to its questions, by name.", repr=False
    )

    player: ClassVar[Literal["who", "by"] | None] = None
    """The field that must be a player's own character. None leaves the action to the GM."""
    strikes: ClassVar[bool] = False
    """Its `who` is struck, which a page then makes plain: a button says `Take a hit`."""
    by_the_dead: ClassVar[bool] = False
    """Its `by` may be dead, as for a blast that someone's death sets off."""
    confirms: ClassVar[bool] = False
    """It can kill without anyone asking for that, so a front end checks first."""

    result_chances: ClassVar[Mapping[str, str]] = {}
    """Figures for a designer, such as `hit`, each with the field of `result` that is then true."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        own = vars(cls)
        rules = [each for each in cls.__mro__ if "play" in vars(each) and each is not Action]
        replaces_rule = "play" in own and len(rules) > 1
        # What was promised of one rule says nothing of the rule that replaces it.
        for name in _PROMISES_TO_THE_ODDS if replaces_rule else ():
            if name not in own:
                setattr(cls, name, vars(Action)[name])

    @abstractmethod
    def play(self, play: AnyPlay) -> None:
        """The rule. Raises Refused, or InvalidInput if a sheet lacks what it needs."""

    def answering(self, **answers: str | int | Sequence[str | int]) -> Self:
        """This action with answers: `hit.answering(determination="6 4 2 1")`."""
        return self.parse({**self.given(), "answers": {**self.answers, **answers}})

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        """Why it cannot be done now, however the rest is filled in. Empty if it may be.

        In a campaign it is then neither offered nor played. `table` and `chosen` hold only those
        whose numbers the seat sees. What `play` refuses before its first question is found anyway.
        """
        return ""

    # For people at a form or a prompt. Scenarios and programs play whatever they are given.

    @classmethod
    def suggestions(cls, sheet: Any) -> Mapping[str, Sequence[str]]:
        """Values worth offering for its fields, when `by` has this sheet."""
        return {}

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        """Its form, given the fields filled in so far. Those are unchecked, so it never raises."""
        return Form()

    def pointless(self, table: Table) -> str:
        """Why playing it would gain nothing, if so. A person is then stopped with these words."""
        return ""

    def caution(self, table: Table) -> str:
        """What a person should agree to first, if it is drastic without killing anyone."""
        return ""

    # For players' seats

    def reads_actor_sheet(self) -> bool:
        """Whether it may take numbers from the sheet of `by`, which a player could then deduce."""
        return True

    def approvers(self, table: Table) -> Sequence[Who]:
        """Whose consent a player needs for it. `TABLE` stands for the GM's."""
        return ()

    # For the odds. Each default is safe, and `check_ruleset` checks what replaces it.

    def needs_to_know(self, table: Table, side: str) -> Collection[str] | None:
        """What it depends on, of the details that the game's `lump` drops from its `who` or `by`.

        None, for an action that declares nothing, keeps every detail. `needs_only` writes the usual
        case in one line.
        """
        return None

    def also_involves(self, table: Table) -> Sequence[Who]:
        """Those whom it may read or change without naming them, such as a target's bodyguard."""
        return ()

    def assumptions(self, table: Table) -> Sequence[str]:
        """For a forecast's small print: a line with its numbers, then any on what it leaves out."""
        return ()

    def own_numbers(self, table: Table) -> str:
        """For a fight's small print: what it brings, whomever it is aimed at."""
        return self.details()

    def expand_for_sweep(self, table: Table, fields: Collection[str]) -> Self:
        """The same action, written so that a sweep can set these fields."""
        return self

    def targets_independent(self) -> bool:
        """Whether each of the several that it affects fares as if alone at the table."""
        return False

    def odds_key(self, table: Table) -> Hashable:
        """Equal for two actions with the same odds, so that a sweep works those out once."""
        return fingerprint((self, table.options, table.characters, table.bystanders))

    # For the engine

    def perform(self, play: AnyPlay) -> None:
        """Play it, unless it names the dead."""
        for field in ("who",) if self.by_the_dead else ("by", "who"):
            name = self.__dict__.get(field)
            if isinstance(name, str) and play.look(who := play.find(name), is_dead):
                raise refusal_for_dead([who])
        self.play(play)

    def names(self, field: str) -> Sequence[str]:
        """The names in `who` or `by`."""
        value = self.__dict__.get(field) or ()  # a model's failed getattr is slow
        return (value,) if isinstance(value, str) else value

    def named(self, table: Table, field: str) -> list[Who]:
        """The characters in `who` or `by`. Raises InvalidInput for a stranger."""
        try:
            return list(map(table.find, self.names(field)))
        except InvalidInput as error:
            error.locate(field)
            raise

    def details(self) -> str:
        """Its other fields, for a heading."""
        given = self.model_fields_set - _UNLISTED
        values = {n: each for n, each in self.__dict__.items() if n in given and each is not None}
        return described(values, type(self))

    def as_json(self) -> dict[str, Any]:
        return {"do": self.do, **self.given()}


def needs_only(*details: str) -> Any:
    """A `needs_to_know` for an action that needs these details of its `who`, and none of `by`."""
    return lambda _action, _table, field: details if field == "who" else ()


def heading(do: str, who: Sequence[str], by: Sequence[str], details: str) -> str:
    text = do.replace("_", " ")
    text += f" {short_listing(who, most=8, shown=5)}" if who else ""
    text += f", by {by[0]}" if by else ""
    return f"{text}: {details}" if details else text


class Override(Action):
    """The base of a game's `Set`: the one action that may name the dead."""

    who: Name

    confirms = True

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
    needs_to_know = needs_only()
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
