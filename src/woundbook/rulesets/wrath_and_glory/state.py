"""What play changes: a character's Wounds, Shock and injuries, and the table's Glory and Ruin."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from woundbook import authoring
from woundbook.authoring import Outlook, Table, Who, count
from woundbook.rulesets.wrath_and_glory.conditions import ENDED_BY_A_RALLY, effect_of, modifiers_of
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, Number
from woundbook.rulesets.wrath_and_glory.options import Options
from woundbook.rulesets.wrath_and_glory.sheet import Sheet

T = TypeVar("T")
STARTING_WRATH = 2
WOUNDED = Modifier("Wounded", "test_dn", 1, "W12")
_ALL_OUT = Modifier("All-Out", "defence", -2, "W43")


class DerivedStats(NamedTuple):
    """The numbers of the sheet that a state is measured against (W1)."""

    max_wounds: int
    max_shock: int | None
    tier: int
    """0 for a threat whose sheet gives none."""
    threat: bool
    members: int | None
    personal_ruin: int = 0
    full_rules: bool = True
    """The option, so that a status can tell whether abilities count."""

    @classmethod
    def of(cls, sheet: Sheet, options: Options) -> Self:
        return cls(
            max_wounds=sheet.total_max_wounds,
            max_shock=sheet.total_max_shock,
            tier=sheet.tier or 0,
            threat=sheet.threat,
            members=sheet.mob,
            personal_ruin=sheet.personal_ruin if sheet.threat else 0,
            full_rules=options.full_rules,
        )


class Granted(NamedTuple):
    """W56: an ability that someone has for a while."""

    name: str
    effect: str = ""
    text: str = ""
    turns: int = 0
    """How many more of their turns it lasts. With 0, it lasts until the fight ends."""
    this_turn: bool = False
    """It was granted during their present turn, which does not count."""
    psyker: Who | None = None
    """W57: whose power it is."""


class State(NamedTuple):
    stats: DerivedStats
    wounds: int = 0
    shock: int = 0
    wrath: int = STARTING_WRATH
    conditions: tuple[str, ...] = ()
    memorable_injuries: tuple[str, ...] = ()
    traumatic_injuries: tuple[str, ...] = ()
    mob: int | None = None
    dead: bool = False
    ratings: tuple[tuple[str, int], ...] = ()
    """Of those conditions whose rating is not the usual one."""
    ruin: int = 0
    this_turn: tuple[str, ...] | None = None
    """W39: the conditions put on during their own turn, which outlast it. None at other times."""
    givers: tuple[tuple[str, Who], ...] = ()
    """W39: each condition that lasts until another's next turn, with that other."""
    gave: tuple[Who, ...] = ()
    """Those to whom they have given one since their last turn began."""
    all_out: bool = False
    full_defence: int = 0
    ammo_spent: int = 0
    empty: tuple[str, ...] = ()
    used: tuple[tuple[str, int], ...] = ()
    """W45: how often each weapon with `uses` has attacked."""
    granted: tuple[Granted, ...] = ()
    upholds: tuple[Who, ...] = ()
    """W57: those who have had one of their powers in this fight."""
    spent: tuple[str, ...] = ()
    """What comes once in a fight, and has come."""
    has_guarded: bool = False
    auras_off: tuple[str, ...] = ()

    @property
    def dying(self) -> bool:
        return self.wounds > self.stats.max_wounds and not self.dead

    @property
    def exhausted(self) -> bool:
        limit = self.stats.max_shock
        return (limit is not None and self.shock > limit) or "exhausted" in self.conditions

    @property
    def needs_resupply(self) -> bool:
        return bool(self.ammo_spent or self.empty or self.used)

    @property
    def needs_a_rally(self) -> bool:
        return any(each in self.conditions for each in ENDED_BY_A_RALLY)

    @property
    def penalties(self) -> Modifiers:
        """W12, W29: what raises the DN of any test."""
        return ((WOUNDED,) if self.wounds else ()) + self.modifiers("test_dn")

    @property
    def wrath_dice(self) -> int:
        return 1 + len(self.traumatic_injuries) if self.dying else 1

    @property
    def cause_of_death(self) -> tuple[str, str] | None:
        """W9, W10 and W11 each name a number that kills: that rule, and the number in words."""
        stats, injuries = self.stats, len(self.traumatic_injuries)
        if stats.threat and self.wounds > stats.max_wounds:
            return "W9", f"{count(self.wounds, 'Wound')} is over Max Wounds {stats.max_wounds}"
        if stats.tier > 0 and injuries > stats.tier + 1:
            return "W10", f"{injuries} Traumatic Injuries is over Tier {stats.tier} + 1"
        return ("W11", "no members are left") if self.mob == 0 else None

    @property
    def outlook(self) -> Outlook:
        if self.dead:
            return "dead"
        if self.dying:
            return "dying"
        lost_members = (self.mob or 0) < (self.stats.members or 0)
        return "hurt" if self.wounds or self.shock or lost_members else "well"

    def rating(self, condition: str) -> int:
        """W25: 0 if they lack the condition, or it has no rating."""
        if condition not in self.conditions:
            return 0
        return dict(self.ratings).get(condition, effect_of(condition).rating)

    def modifiers(self, number: Number) -> Modifiers:
        """What their conditions add to this number."""
        return modifiers_of(self.conditions, self.ratings, number) if self.conditions else ()

    def with_condition(self, condition: str, rating: int = 0, giver: Who | None = None) -> "State":
        """W25: put on twice, a condition keeps the higher rating."""
        usual = effect_of(condition).rating
        ratings = [each for each in self.ratings if each[0] != condition]
        if usual and (higher := max(rating or usual, self.rating(condition))) != usual:
            ratings.append((condition, higher))
        conditions = tuple(sorted({*self.conditions, condition}))
        this_turn = self.this_turn
        if this_turn is not None and effect_of(condition).lapses:
            this_turn = tuple(sorted({*this_turn, condition}))
        givers = [each for each in self.givers if each[0] != condition]
        givers += [(condition, giver)] if giver else []
        return self._replace(
            conditions=conditions,
            ratings=tuple(sorted(ratings)),
            this_turn=this_turn,
            givers=tuple(sorted(givers)),
        )

    def without(self, *conditions: str) -> "State":
        return self._replace(
            conditions=tuple([each for each in self.conditions if each not in conditions]),
            ratings=tuple([each for each in self.ratings if each[0] not in conditions]),
            this_turn=self.this_turn and tuple([c for c in self.this_turn if c not in conditions]),
            givers=tuple([each for each in self.givers if each[0] not in conditions]),
        )

    def out_of_the_fight(self) -> "State":
        """Without their stance, and with all that comes once in a fight to come again."""
        return self._replace(all_out=False, full_defence=0, spent=(), has_guarded=False)

    def settled(self) -> "State":
        """After its numbers were written directly: dead if they kill, and Prone if Dying (W9)."""
        if self.cause_of_death:
            return self._replace(dead=True)
        return self.with_condition("prone") if self.dying else self

    def refitted(self, stats: DerivedStats) -> "State":
        """The character on a new sheet. A mob keeps its losses, and spent Ruin stays spent."""
        lost = (self.stats.members or 0) - (self.mob or 0)
        mob = None if stats.members is None else max(stats.members - lost, 0)
        ruin = max(self.ruin + stats.personal_ruin - self.stats.personal_ruin, 0)
        return self._replace(stats=stats, mob=mob, ruin=ruin if stats.threat else 0).settled()


_PLACES = {name: place for place, name in enumerate(State._fields)}


def _replace(state: State, **fields: Any) -> State:
    """A NamedTuple's own visits every field, which takes twice as long for one with so many."""
    values = list(state)
    for name, value in fields.items():
        values[_PLACES[name]] = value
    return tuple.__new__(State, values)


State._replace = _replace  # type: ignore[assignment, method-assign]


class Shared(NamedTuple):
    glory: int = 0
    ruin: int = 0
    ruin_is_untouched: bool = True
    """W40: nothing has changed Ruin in this session, so it is still 1 for each hero."""
    first_round: bool = False
    """W57: it is a fight's first round."""


Play = authoring.Play[Sheet, State, Options]


class Look(Protocol):
    """`play.look`, or `looking_at` a table outside any rule."""

    def __call__(self, who: Who, part: Callable[[Any], T]) -> T: ...


def looking_at(table: Table) -> Look:
    return lambda who, part: part(table.states[who])


def state_named(table: Table, name: str) -> State:
    """Raises InvalidInput if nobody at the table has this name."""
    state: State = table.states[table.find(name)]
    return state


def spend(_play: Play, _who: Who, state: State, what: str) -> State:
    """A change that marks something as having come in this fight."""
    return state._replace(spent=tuple(sorted({*state.spent, what})))


# Parts of a character, for `play.look`.


def is_dead(state: State) -> bool:
    return state.dead


def is_dying(state: State) -> bool:
    return state.dying


def is_down(state: State) -> bool:
    return state.dead or state.dying


def spent_by(state: State) -> tuple[str, ...]:
    return state.spent


def defence_modifiers(state: State) -> Modifiers:
    """W28, W42, W43, W46: what their conditions and their stance add."""
    modifiers = state.modifiers("defence") + (_ALL_OUT,) * state.all_out
    if state.full_defence:
        return *modifiers, Modifier("Full Defence", "defence", state.full_defence, "W46")
    return modifiers


def is_wounded(state: State) -> bool:
    return state.wounds > 0
