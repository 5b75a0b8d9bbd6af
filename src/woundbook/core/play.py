"""All that a rule can do: read the table, ask, change the table and explain itself.

A rule does not know who is listening. At the table its questions go to people and dice; the odds
follow every answer instead. So a rule must depend on nothing but its arguments and its `play`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from woundbook.core.dice import Dice
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.questions import Choice, Roll
from woundbook.core.table import TABLE, Table, Who, is_dead

SheetT = TypeVar("SheetT")
StateT = TypeVar("StateT")
OptionsT = TypeVar("OptionsT")
T = TypeVar("T")
P = ParamSpec("P")


class Play(ABC, Generic[SheetT, StateT, OptionsT]):
    about: Who | None = None
    """Whom the steps now being said concern. They are hidden with that character."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.changed: dict[Who, Any] = {}

    # Reading

    @property
    def options(self) -> OptionsT:
        options: OptionsT = self.table.options
        return options

    def find(self, name: str) -> Who:
        return self.table.find(name)

    def sheet(self, who: Who) -> SheetT:
        sheet: SheetT = self.table.characters[who].sheet
        return sheet

    def is_npc(self, who: Who) -> bool:
        return self.table.characters[who].npc

    def state(self, who: Who) -> StateT:
        state: StateT = self.look(who, whole)
        return state

    @property
    def shared(self) -> Any:
        """The state that the whole table shares. Change it as that of `TABLE`."""
        return self.look(TABLE, whole)

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        """Part of a state. The less a rule sees, the more states the odds can treat alike."""
        return part(self.changed[who] if who in self.changed else self.table.states[who])

    def living(self) -> list[Who]:
        return [who for who in self.table.characters if not self.look(who, is_dead)]

    def targets(self, names: Sequence[str]) -> list[Who]:
        """The living among those named. Raises Refused if there are none."""
        named = [self.find(name) for name in names]
        if len(set(named)) < len(named):
            raise InvalidInput("who: a character is named twice")
        living = [who for who in named if not self.look(who, is_dead)]
        if not living:
            raise refusal_for_dead(named)
        for who in named:
            if who not in living:
                self.announce("T2", f"{who} is dead, and is passed over")
        return living

    # Asking

    @abstractmethod
    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        """What the dice mean, once `owner` (or, for None, the GM) has rolled them."""

    def roll_together(self, owner: Who | None, *rolls: tuple[Roll, Dice[T]]) -> list[T]:
        """Rolls that are thrown in one handful, so that a person may give them at one prompt."""
        return [self.roll(roll, dice, owner) for roll, dice in rolls]

    @abstractmethod
    def choose(
        self,
        choice: Choice,
        options: Sequence[T],
        default: T,
        owner: Who | None,
        detail: str = "",
        about: Who | None = None,
    ) -> T:
        """The option that `owner` takes. `about` is whom it affects, if not the owner."""

    # Changing

    def put(self, who: Who, state: Any) -> None:
        self.change(who, replaced, state)

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        """Make a state `rule(play, who, state, *numbers)`, without looking at it first.

        That rule may explain itself and make flavour rolls, but ask or read nothing else. It may
        mention `who`, but must act the same whichever id that is.
        """
        self.changed[who] = rule(self, who, self.look(who, whole), *numbers)

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        """A `change` that alters no number, such as a reminder. The odds leave it out."""
        self.change(who, rule, *numbers)

    def keep_notes(self, who: Who, notes: tuple[str, ...]) -> None:
        """Replace a character's notes, where anyone is keeping them."""

    # Helping the odds

    def needs(self, who: Who, detail: str) -> bool:
        """False only in a forecast whose `lump` drops this detail, so that a rule may skip it."""
        return True

    def stage(self, rule: Callable[Concatenate[Self, P], T], *args: P.args, **named: P.kwargs) -> T:
        """Run `rule`, which may ask and change, but not refuse, nor read a sheet or an option.

        Its arguments are hashable. It may look at states only if it returns nothing. The odds work
        a stage out once, and merge the branches and the runs that reach the same one.
        """
        return rule(self, *args, **named)

    def repeat(self, rule: Callable[..., tuple[T, bool]], value: T, *numbers: Any) -> T:
        """Apply `rule(play, value, *numbers)`, which returns a new value and whether to go on.

        It may ask, but neither read nor change. The odds merge equal values after each pass.
        """
        again = True
        while again:
            value, again = rule(self, value, *numbers)
        return value

    # Explaining

    def say(self, rule: str, text: str, *whose: Who | None) -> None:
        """A step that holds the numbers of those it mentions, and of `whose`.

        With `TABLE` among them, it is for the GM alone.
        """

    def announce(self, rule: str, text: str) -> None:
        """A step that anyone at the table could see happen. It holds nobody's numbers."""

    def result(self, **fields: Any) -> None:
        """Fields of the log entry's `result`."""


AnyPlay = Play[Any, Any, Any]


def refusal_for_dead(whom: Sequence[str]) -> Refused:
    """The refusal of an action that names only these, who are dead."""
    return Refused("T2", f"{whom[0]} is dead" if len(whom) == 1 else "they are all dead")


def whole(state: T) -> T:
    return state


def replaced(_play: AnyPlay, _who: Who, _old: T, new: T) -> T:
    return new
