"""The table: who is at it, the state of each, and where a fight stands.

It never changes; an action makes a new one.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Protocol, Self

from pydantic_core import CoreSchema, core_schema

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.model import BUILT_AT_IMPORT, Model, Options
from woundbook.core.turn_order import (
    FIGHTING_SIDES,
    OTHER_SIDE,
    FightingSide,
    member_bits,
    next_in_order,
)
from woundbook.core.values import Listed, Name
from woundbook.core.view import View
from woundbook.core.words import count, fold_name, quote, unknown

if TYPE_CHECKING:
    from woundbook.core.ruleset import AnyRuleset

Outlook = Literal["well", "hurt", "dying", "dead"]
OUTLOOKS: tuple[Outlook, ...] = ("well", "hurt", "dying", "dead")
DOWN = ("dying", "dead")

Side = Literal["party", "enemies", "none"]
"""Whom a character fights for. Someone on neither side takes no part in a fight."""


class Who(str):
    """A character's id, which survives a new name.

    Put into a step's text, it marks a mention: the reader sees the name, and the step knows whom it
    names. So rules never see a name, and cannot give a hidden one away.
    """

    __slots__ = ()

    @classmethod
    def numbered(cls, number: int) -> Self:
        return cls(f"\x02{number}\x03")

    @property
    def number(self) -> int:
        return int(self[1:-1])

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> CoreSchema:
        """Lets a stored value hold ids, and checks their form when it is read."""
        text = core_schema.str_schema(pattern=f"^{MENTION.pattern}$")
        return core_schema.no_info_after_validator_function(cls, text)


TABLE = Who.numbered(0)
"""Stands for the table itself, whose state is what all share."""

MENTION = re.compile("\x02[0-9]+\x03")


@lru_cache(maxsize=4096)
def mentions(text: str) -> tuple[Who, ...]:
    return tuple(map(Who, dict.fromkeys(MENTION.findall(text))))


class State(Protocol):
    """A character's state: a NamedTuple of hashable JSON values that knows its outlook."""

    @property
    def outlook(self) -> Outlook: ...


def is_dead(state: State) -> bool:
    return state.outlook == "dead"


class Character(NamedTuple):
    name: str
    sheet: Any
    npc: bool = False
    hidden: bool = False
    notes: tuple[str, ...] = ()
    weapon: str | None = None
    """With `target`, `move` and `cover`, the tactic that the GM has chosen for the odds."""
    side: Side = "party"
    target: str | None = None
    """`best`, `random`, `weakest`, or a foe's name, which also means its numbered copies."""
    move: Literal["close", "hold"] | None = None
    cover: bool = False
    gear: tuple[str, ...] = ()
    """The names of things that they have, and that the campaign's lists do not yet."""


def usual_side(ruleset: "AnyRuleset", sheet: Any, npc: bool) -> Side:
    """The side of someone who is given none: NPCs and the game's threats are the enemies."""
    return "enemies" if npc or ruleset.is_enemy(sheet) else "party"


def party_sheets(characters: Iterable[Character]) -> list[Any]:
    """The sheets of the players' characters who fight for the party."""
    return [each.sheet for each in characters if each.side == "party" and not each.npc]


class _Named(Model):
    model_config = BUILT_AT_IMPORT

    name: Name


class _Sided(Model):
    side: Annotated[Side, Listed]


def checked_side(side: object) -> Side:
    """Raises InvalidInput if it is not the name of a side, in any letter case."""
    return _Sided.parse({"side": side}).side


def checked_name(name: object) -> str:
    """A character's name, tidied. Raises InvalidInput if it cannot be one."""
    return _Named.parse({"name": name}).name


Sides = Mapping[FightingSide, Sequence[Who]]
"""Each side's members, in the order of their turns."""


class Fall(NamedTuple):
    """Someone who stopped standing in a fight."""

    who: Who
    facts: tuple[str, ...]
    """Those of their view just before, from which their new injuries can be told."""


class Allowance(NamedTuple):
    """What the start of someone's turn gave them, in a game that counts actions."""

    who: Who
    actions: int
    why: str = ""
    """Why they have no more than that."""
    has_attacked: bool = False

    def __str__(self) -> str:
        actions = count(self.actions, "action") if self.actions else "No actions"
        limit = f": {self.why}" if self.why else ""
        return f"{actions}{limit}{'; has attacked' * self.has_attacked}"


class Fight(NamedTuple):
    """Where a fight stands. Before its first turn, or with nobody left, `turn` is None."""

    first: FightingSide = "party"
    """The side that opens each round."""
    round: int = 1
    turn: Who | None = None
    side: FightingSide = "party"
    """The side of the one whose turn it is, who may since have left the table."""
    acted: tuple[Who, ...] = ()
    """Those whose turns in this round are over."""
    already_down: tuple[Who, ...] = ()
    """Those who were not standing when it began."""
    fallen: tuple[Fall, ...] = ()
    may_act: bool = True
    """Whether the start of the present turn left an action."""
    put_off: tuple[tuple[Who, bool], ...] = ()
    """Those whose turns began and were then given to another, each with their `may_act`."""
    stamp: str = ""
    """Random for each turn, so that no two turns have the same id."""
    ambushed: FightingSide | None = None
    """The side that has no turns in the first round."""
    seized: FightingSide | None = None
    """The side that seized a turn, until the other has one."""
    allowances: tuple[Allowance, ...] = ()
    """Those of the turns that have begun in this round."""
    distance: int | None = None
    """The metres between the sides as it began, if they were given. Only the odds use them."""

    @property
    def allowance(self) -> Allowance | None:
        """That of the present turn."""
        return next((each for each in self.allowances if each.who == self.turn), None)

    def with_allowance(self, allowance: Allowance) -> "Fight":
        others = (each for each in self.allowances if each.who != allowance.who)
        return self._replace(allowances=(*others, allowance))

    @property
    def due(self) -> FightingSide:
        """The side that has the next turn, if any of it has yet to act."""
        return OTHER_SIDE[self.side] if self.turn else self.first

    def advanced(self, living: Sides) -> "Fight | None":
        """The fight at its next turn, given each side's living. None if all are dead."""
        acted = (*self.acted, self.turn) if self.turn else self.acted
        if self.ambushed and self.round == 1:
            acted = tuple(dict.fromkeys((*acted, *living[self.ambushed])))
        sides = [living[side] for side in FIGHTING_SIDES]
        new_round, side, member = next_in_order(
            FIGHTING_SIDES.index(self.first),
            FIGHTING_SIDES.index(self.due),
            [member_bits(members, members) for members in sides],
            [member_bits(members, acted) for members in sides],
        )
        if not member:
            return None
        fight = self._replace(acted=acted)
        if new_round:
            fight = self._replace(round=self.round + 1, acted=(), put_off=(), allowances=())
        return fight._replace(turn=sides[side][member.bit_length() - 1], side=FIGHTING_SIDES[side])


@dataclass(frozen=True)
class Table:
    ruleset: "AnyRuleset"
    options: Any
    characters: Mapping[Who, Character]
    states: Mapping[Who, Any]
    """Each character's state, and under `TABLE` the shared one."""
    index: Mapping[str, Who] = field(compare=False, repr=False)
    """Each character's id, by their folded name."""
    fight: Fight | None = None
    """The fight in progress, if there is one."""
    bystanders: tuple[Character, ...] = ()
    """Those who are at the table, but left out of a forecast. Never stored."""

    @classmethod
    def empty(cls, ruleset: "AnyRuleset", options: Options) -> Self:
        return cls(ruleset, options, {}, {TABLE: ruleset.shared}, {})

    def find(self, name: str) -> Who:
        """Whose name this is, in any letter case. Raises InvalidInput, offering the nearest."""
        if who := self.index.get(fold_name(name)):
            return who
        raise InvalidInput(unknown("character", name, self.names()))

    def names(self) -> list[str]:
        return [character.name for character in self.characters.values()]

    def attacks(self, who: Who) -> dict[str, Mapping[str, Any]]:
        """The game's `attacks` for a character, with their chosen weapon, if any, first."""
        character = self.characters[who]
        attacks = self.ruleset.attacks(character.sheet).items()
        return dict(sorted(attacks, key=lambda attack: attack[0] != character.weapon))

    def spell(self, text: str) -> str:
        """`text` with its mentions as names."""
        return MENTION.sub(lambda mention: self.characters[Who(mention[0])].name, text)

    def joined_by(self, newcomers: Iterable[Character], first: int = 0) -> Self:
        """The table with more characters, unhurt, numbered from `first` or after the last."""
        characters, states = dict(self.characters), dict(self.states)
        start = max(first, 1 + max(who.number for who in states))
        arrived = {Who.numbered(number): each for number, each in enumerate(newcomers, start)}
        party = party_sheets([*characters.values(), *arrived.values()])
        for who, character in arrived.items():
            sheet = self.ruleset.against_party(character.sheet, party)
            characters[who] = character._replace(sheet=sheet)
            states[who] = self.ruleset.start(sheet, self.options)
        return self.seating(characters, states)

    def only(self, kept: Iterable[Who]) -> Self:
        """The table as if nobody else were at it."""
        stay = {TABLE, *kept}
        return replace(
            self,
            characters={who: each for who, each in self.characters.items() if who in stay},
            states={who: state for who, state in self.states.items() if who in stay},
            index={name: who for name, who in self.index.items() if who in stay},
        )._recounted()

    def focused_on(self, kept: Iterable[Who]) -> Self:
        """Like `only`, but the others become `bystanders`, whom the rules can still count."""
        table = self.only(kept)
        others = (each for who, each in self.characters.items() if who not in table.characters)
        return replace(table, bystanders=(*self.bystanders, *others))._recounted()

    def seating(self, characters: Mapping[Who, Character], states: Mapping[Who, Any]) -> Self:
        """The table with these characters. Raises InvalidInput if two share a name."""
        if len(characters) > limits.CHARACTERS:
            raise InvalidInput(f"a table holds at most {limits.CHARACTERS:,} characters")
        index: dict[str, Who] = {}
        for who, character in characters.items():
            if index.setdefault(fold_name(character.name), who) != who:
                raise InvalidInput(f"there is already a character named {quote(character.name)}")
        return replace(self, characters=characters, states=states, index=index)._recounted()

    def _recounted(self) -> Self:
        """The table with a shared state that fits who is at it."""
        everyone = (*self.characters.values(), *self.bystanders)
        shared = self.ruleset.shared_for(self.states[TABLE], (each.sheet for each in everyone))
        if shared == self.states[TABLE]:
            return self
        return replace(self, states={**self.states, TABLE: shared})


def view_of(table: Table, who: Who) -> View:
    """The game's view of a character as they now stand."""
    return table.ruleset.view(table.characters[who].sheet, table.states[who], table.states[TABLE])
