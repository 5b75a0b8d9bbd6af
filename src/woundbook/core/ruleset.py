"""The protocol that a game fills. Four things are required; the rest have defaults."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from woundbook.core.actions import Action, Note
from woundbook.core.errors import InvalidInput
from woundbook.core.listings import Listing
from woundbook.core.model import Options, Sheet
from woundbook.core.play import SheetT, StateT
from woundbook.core.questions import Choice, Roll
from woundbook.core.report import Status
from woundbook.core.rulebook import Rule, read_rules
from woundbook.core.table import TABLE, Table, Who
from woundbook.core.turn_options import ANY_DISTANCE, TurnOption
from woundbook.core.view import View
from woundbook.core.words import fold, quote, unknown

StatusT = TypeVar("StatusT", bound=Status)


class Nothing(NamedTuple):
    """The shared state of a game that has none."""


class Plan(NamedTuple):
    """What a forecast may do, and so which differences between states can matter to it."""

    actions: frozenset[str]
    answered: frozenset[str]
    optimises: bool = False
    """Someone's choices are open, so any option may be taken."""
    needed: frozenset[str] | None = None
    """All that the actions say that they need. None if any of them declares nothing."""
    whole_turns: bool = False
    """Every turn that is ended has been started, as in a fight."""

    def needs(self, detail: str) -> bool:
        """Whether `lump` must keep this detail. See `Action.needs_to_know`."""
        return self.needed is None or detail in self.needed

    @classmethod
    def of(cls, table: Table, who: Who, actions: Sequence[Action], optimises: bool = False) -> Self:
        """For one character, or for `TABLE`, whom these actions reach."""
        needs = []
        for action in actions:
            acts = who == TABLE or who in action.named(table, "by")
            if acts:
                needs.append(action.needs_to_know(table, "by"))
            if who == TABLE or not acts or who in action.named(table, "who"):
                needs.append(action.needs_to_know(table, "who"))
        declared = [each for each in needs if each is not None]
        needed = frozenset[str]().union(*declared) if len(declared) == len(needs) else None
        kinds = frozenset(action.do for action in actions)
        answered = frozenset(name for action in actions for name in action.answers)
        return cls(kinds, answered, optimises, needed)


class Recovery(NamedTuple):
    """The timed step that a recovery forecast repeats until none is due."""

    due: Callable[[Any], int | None]
    """Seconds until a state's next step."""
    step: Callable[..., Any]
    """`step(play, who, state)` gives the next state. It may roll, but changes nothing."""
    care: type[Action]
    """The action whose effect a forecast can compare with doing nothing."""


class Due(NamedTuple):
    """Something that the rules call for now, and that the GM plays with one press."""

    label: str
    action: Mapping[str, Any]
    """As in a scenario."""
    needs_target: bool = False
    """The action lacks its `who`, which the GM picks."""
    skip: Mapping[str, Any] | None = None
    """The action by which the GM passes it over, if there is one."""


class Move(NamedTuple):
    """Something beside their attacks that a fighter has at hand, such as taking cover."""

    label: str
    action: Mapping[str, Any]
    """As in a scenario. If it lacks more than a target, a press opens its form."""
    needs_target: bool = False


class Turns(NamedTuple):
    """What a game plays around each action in a fight. Its actions are given only a `who`."""

    start: type[Action] | None = None
    end: type[Action] | None = None
    leaves_action: Callable[[Mapping[str, Any]], bool] = lambda _result: True
    """Whether someone may still act, given the `result` that `start` gave outside any stage."""
    allowance: Callable[[Mapping[str, Any], Any, Any], tuple[int, str]] | None = None
    """From that `result`, and the states before and after: how many actions, and why not more."""
    opens: Callable[[Any], None] | None = None
    """`opens(play)` as a fight starts. Like the next three, it is a rule that asks nothing."""
    new_round: Callable[[Any], None] | None = None
    """`new_round(play)` as each round after the first begins."""
    closes: Callable[[Any], None] | None = None
    """`closes(play)` as a fight ends."""
    seize: Callable[[Any, Any], None] | None = None
    """`seize(play, side)` pays for that side to take two turns in a row, or raises Refused."""


class Ruleset(ABC, Generic[SheetT, StateT, StatusT]):
    id: ClassVar[str]
    title: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    state: ClassVar[type[Any]]
    actions: ClassVar[Sequence[type[Action]]]
    """The first is the one that a front end puts nearest to hand."""
    questions: ClassVar[Sequence[Roll | Choice]] = ()
    options: ClassVar[type[Options]] = Options
    shared: ClassVar[Any] = Nothing()
    """What the table shares at the start, as a NamedTuple. Its fields are the report's `table`."""
    gm_only: ClassVar[Collection[str]] = ()
    """The fields of the report's `table` that other seats do not see."""
    recovery: ClassVar[Recovery | None] = None
    turns: ClassVar[Turns | None] = None
    """None for a game without turns."""
    rests: ClassVar[Sequence[str]] = ()
    """What a party may do between fights, as typed. See `rest_actions`."""
    sensible_choices: ClassVar[Mapping[str, str]] = {}
    """Answers in a forecast of a fight, beside `fight_choices`, for those with no `does`."""
    assumptions: ClassVar[Sequence[str]] = ()
    """What a forecast takes for granted: default choices, and what is only a reminder."""
    lists: ClassVar[Sequence[str]] = ()
    """The kinds of `Item` that a campaign may keep lists of, such as `weapons`."""
    ranks: ClassVar[Sequence[str]] = ()
    """Its classes of threat, the weakest first. That one can come as a mob."""
    importers: ClassVar[str] = ""
    """The name of a module whose `FORMATS` lists the game's `authoring.importing.Format`s.

    It is loaded only when a file is imported. Rosters need none.
    """
    state_version: ClassVar[int] = 1

    @abstractmethod
    def start(self, sheet: SheetT, options: Any) -> StateT:
        """The state of someone unhurt."""

    @abstractmethod
    def status(self, sheet: SheetT, state: StateT) -> StatusT: ...

    @abstractmethod
    def view(self, sheet: SheetT, state: StateT, shared: Any) -> View: ...

    def table_view(self, shared: Any) -> View:
        """The facts and offers that belong to nobody in particular."""
        return View()

    def gm_view(self, shared: Any, options: Any) -> View:
        """More of those, for the GM alone."""
        return View()

    def table_status(self, shared: Any) -> dict[str, Any]:
        """The report's `table`."""
        return dict(shared._asdict())

    def cause_of_death(self, state: StateT) -> tuple[str, str] | None:
        """The id of the rule by which these numbers kill, and the numbers in words, if they do."""
        return None

    def refit(self, sheet: SheetT, options: Any, state: StateT) -> StateT:
        """A state after its sheet or the options have changed. May raise InvalidInput."""
        return state

    def after_edit(self, states: Mapping[Who, StateT]) -> Mapping[Who, StateT]:
        """The characters' states that change because an edit has removed or felled another."""
        return {}

    def tier_of(self, party: Sequence[SheetT]) -> int:
        """The level of play that these heroes are at, for `listing`."""
        return 0

    def listing(self, fields: Mapping[str, Any], tier: int) -> Listing:
        """What the bestiary finds a creature by. It reads the stored fields, so as to be quick."""
        return Listing()

    def shared_for(self, shared: Any, sheets: Iterable[SheetT]) -> Any:
        """The shared state after characters have come or gone, so that these are at the table."""
        return shared

    def is_enemy(self, sheet: SheetT) -> bool:
        """Whether the game itself counts this sheet as the party's opponent."""
        return False

    def against_party(self, sheet: SheetT, party: Sequence[SheetT]) -> SheetT:
        """A sheet as it comes to a table with these heroes, for a game that scales its threats."""
        return sheet

    def can_fight(self, state: StateT) -> bool:
        """For someone who is not down: whether they still count as standing in a fight."""
        return True

    def attacks(self, sheet: SheetT) -> Mapping[str, Mapping[str, Any]]:
        """Each way to attack, by name, as an action without `who` or `by`. The usual one first."""
        return {}

    def turn_options(self, sheet: SheetT) -> Sequence[TurnOption]:
        """All that the odds of a fight may choose among for a turn. By default, the `attacks`."""
        return [TurnOption(*attack) for attack in self.attacks(sheet).items()]

    def moves(self, table: Table, who: Who) -> Sequence[Move]:
        """For the turn bar, which leaves out any that the rules would refuse."""
        return ()

    def due(self, table: Table) -> Sequence[Due]:
        return ()

    def ignored(self, sheet: SheetT, options: Any) -> Sequence[str]:
        """The names of the abilities, traits and weapons on a sheet that the rules do not apply."""
        return ()

    def run_speed(self, sheet: SheetT) -> int:
        """The metres covered in a turn spent closing with a foe. By default, any distance."""
        return ANY_DISTANCE

    def health(self, state: StateT) -> float:
        """How much of someone standing is left, from 1 when unhurt towards 0, for picking moves."""
        return 1.0 if state.outlook == "well" else 0.5  # type: ignore[attr-defined]

    def is_ailing(self, state: StateT) -> bool:
        """Whether their turns go on doing them harm, as fire does, even after a fight."""
        return False

    def rest_actions(self, rest: str, party: Mapping[str, SheetT]) -> Sequence[Mapping[str, Any]]:
        """What these characters play in a rest, whose first word is that of one of `rests`.

        An action that the rules refuse is skipped. May raise InvalidInput.
        """
        return [{"do": rest}]

    def fight_choices(self, sheet: SheetT) -> Mapping[str, str]:
        """How this character answers choices in a forecast of a fight, where not by default."""
        return {}

    def assumed(self, options: Any) -> Sequence[str]:
        """What a forecast takes for granted under these options."""
        return self.assumptions

    def lump(self, state: StateT, plan: Plan) -> StateT:
        """One state to stand for all those that this forecast cannot tell from it."""
        return state

    def lump_shared(self, shared: Any, plan: Plan) -> Any:
        """The same for the shared state."""
        return shared

    def upgrade(self, version: int, kind: str, stored: dict[str, Any]) -> dict[str, Any]:
        """Stored `options`, `table`, `sheet` or `state` of that version, in the next's shape."""
        return stored

    @property
    def folder(self) -> Path:
        """Where its `rules.toml` and, if it has one, its `example.yaml` are."""
        return Path(inspect.getfile(type(self))).parent

    @property
    def example(self) -> Path:
        """A scenario to start from. Raises InvalidInput if it has none."""
        if not (path := self.folder / "example.yaml").is_file():
            raise InvalidInput(f"{self.title} comes with no example")
        return path

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return read_rules(self.folder) | read_rules(Path(__file__).parent)

    @cached_property
    def action_types(self) -> dict[str, type[Action]]:
        actions: list[type[Action]] = [*self.actions, Note]
        return {action.do: action for action in actions}

    @cached_property
    def asks(self) -> dict[str, Roll | Choice]:
        return {question.name: question for question in self.questions}

    def action_type(self, do: object) -> type[Action]:
        if kind := self.action_types.get(fold(str(do))):
            return kind
        raise InvalidInput(unknown("action", do, self.action_types))

    def read_action(self, data: object) -> Action:
        """One of this game's actions, from its scenario form. Raises InvalidInput."""
        if isinstance(data, (dict, Mapping)):  # a dict is recognised sooner
            fields = dict(data)
            spellings = ["do"] if "do" in fields else [k for k in fields if fold(str(k)) == "do"]
            if not spellings:
                raise InvalidInput("do is required")
            action = self.action_type(fields.pop(spellings[0])).parse(fields)
        elif not isinstance(data, Action):
            raise InvalidInput(f"must be a mapping with a `do`, not {quote(data)}")
        elif self.action_types.get(data.do) is not type(action := data):
            raise InvalidInput(f"that {data.do} is not an action of {self.title}")
        check_answer_names(self, action)
        return action


AnyRuleset = Ruleset[Any, Any, Any]


def check_answer_names(ruleset: AnyRuleset, action: Action) -> None:
    """Raises InvalidInput if the action answers a question that the game never asks."""
    for name in action.answers:
        if name not in ruleset.asks:
            raise InvalidInput(f"answers: {unknown('question', name, ruleset.asks)}")
