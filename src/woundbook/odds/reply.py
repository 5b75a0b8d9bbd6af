"""What the odds reply. A figure left null for lack of budget has its reason in `not_calculated`."""

from math import isfinite
from typing import Any, Literal

from pydantic import Field

from woundbook.core.errors import InvalidInput
from woundbook.core.model import Reply
from woundbook.core.report import Entry
from woundbook.core.words import unknown


class Chances(Reply):
    """The chance of each outlook."""

    well: float
    hurt: float
    dying: float
    dead: float

    @property
    def down(self) -> float:
        return self.dying + self.dead


class Prospects(Reply):
    """One character's forecast."""

    rounds: list[Chances] | None
    mean_rounds_to_down: float | None = None
    best_survival: float | None = None
    mean_meters: dict[str, list[float]] | None = None
    """If asked for, each meter's mean after each round. One past its maximum counts as full."""
    not_calculated: dict[str, str] = {}


class Healing(Reply):
    """A recovery forecast. The day figures are for those who heal."""

    healed: float | None
    dead: float | None
    mean_days: float | None = None
    median_days: float | None = None
    p90_days: float | None = None
    not_calculated: dict[str, str] = {}
    curve: tuple[tuple[float, float], ...] = Field(default=(), exclude=True, repr=False)
    """Days, each with the chance of having healed by then, for charts."""
    patient: str = Field(default="", exclude=True, repr=False)


class MeterChange(Reply):
    """What one action adds to a meter. It is negative for healing, or for members lost."""

    mean: float
    distribution: dict[int, float]
    """The chance of each amount."""


class Aftermath(Reply):
    """Where one action leaves one character."""

    outlook: Chances
    meters: dict[str, MeterChange]


class ActionOdds(Reply):
    """The figures of one action, played once."""

    chances: dict[str, float]
    """Those that the game gives for it, such as `hit` and `critical`."""
    characters: dict[str, Aftermath]
    not_calculated: dict[str, str] = {}


class Fate(Reply):
    """One fighter's chances as a fight ends. To be `down` is not to be standing."""

    down: float
    dead: float
    actions: dict[str, float] = {}
    """The mean number of turns spent on each weapon or other action, the commonest first."""
    meters: dict[str, float] = {}
    """The mean of each. One past its maximum counts as full."""


class Ignored(Reply):
    """An ability, trait or weapon that played no part in a fight, as it is not understood."""

    who: str
    name: str


class WhatIf(Reply):
    """The same fight, on the same dice, with one assumption changed."""

    change: str
    party_wins: float
    anyone_dead_after: float


class WatchedRound(Reply):
    title: str
    entries: list[Entry]


class Watched(Reply):
    """One fight as a log. An entry with no steps, such as a move, has only its title."""

    summary: str
    rounds: list[WatchedRound]


class FightOdds(Reply):
    """How a whole fight ends. `anyone_down` and `anyone_dead` are about the party."""

    party_wins: float
    enemies_win: float
    undecided: float
    anyone_down: float
    anyone_dead: float
    anyone_dead_after: float = 0.0
    """Once fire and bleeding have been played out. A lost fight always counts."""
    mean_rounds: float
    rounds: list[float] = []
    """The chance that it is won or lost in each round, from the first."""
    characters: dict[str, Fate]
    ignored: list[Ignored] = []
    what_if: list[WhatIf] | None = None
    watched: Watched | None = None
    party: tuple[str, ...] = Field(default=(), exclude=True, repr=False)
    already_down: tuple[str, ...] = Field(default=(), exclude=True, repr=False)
    """Those of the party who were not standing at the start, whom `anyone_down` leaves out."""


class Option(Reply):
    """Where one option of a choice leads, by the end of the action."""

    option: str
    label: str
    default: bool
    outlook: Chances | None = None
    meters: dict[str, float] = {}
    """The value to expect on each."""
    effects: dict[str, float] = {}
    """The chance of each effect that is new, or that depends on the option."""
    stays_up: float | None = None
    """The chance of not being down at the end of a forecast, if one was given."""
    chances: dict[str, float] = {}
    """Those that the game gives for the action, such as `hit`."""
    spends: dict[str, int] = {}
    """What it is sure to cost the chooser, such as 1 Wrath."""
    table: dict[str, float] = {}
    """The value to expect of each shared number, such as Glory."""
    targets: dict[str, Aftermath] = {}
    """For a choice of the action's `by`: what it does to those whom it is played on."""


class Advice(Reply):
    """An open choice, and where each of its options leads."""

    question: str
    text: str
    about: str
    options: list[Option]
    not_calculated: dict[str, str] = {}


class Forecast(Reply):
    """The reply to a scenario's `forecast`. The parts that it did not ask for are empty."""

    method: Literal["calculated", "simulated"] = "calculated"
    runs: int | None = None
    margin_of_error: float | None = None
    """Of each simulated chance, at 95% confidence."""
    fight: FightOdds | None = None
    characters: dict[str, Prospects] = {}
    action: ActionOdds | None = None
    recovery: Healing | None = None
    recovery_with_care: Healing | None = None
    advice: Advice | None = None
    assumptions: list[str]
    not_calculated: dict[str, str] = {}
    inputs: list[str] = Field(default=[], exclude=True, repr=False)
    """Those of the assumptions that give the numbers used, for charts."""


class Sweep(Reply):
    """The figures of one forecast, for each combination of the values that were varied."""

    varied: dict[str, list[Any]]
    figures: list[str]
    """The names of the figures in each row, the most telling first."""
    rows: list[dict[str, Any]]
    """For each combination, the values varied and the figures."""
    assumptions: list[str]
    not_calculated: dict[str, str] = {}
    inputs: list[str] = Field(default=[], exclude=True, repr=False)
    """Those of the assumptions that give the numbers used, for charts."""

    @staticmethod
    def is_chance(figure: str) -> bool:
        kind = figure.rpartition(".")[2]
        return not (kind.startswith("mean_") or kind.endswith("_days"))

    def nearest(self, figure: str, value: float) -> list[dict[str, Any]]:
        """The row whose `figure` comes closest to `value`, or all that tie. Raises InvalidInput."""
        if figure not in self.figures:
            raise InvalidInput(unknown("figure", figure, self.figures))
        if not isfinite(value) or (self.is_chance(figure) and not 0 <= value <= 1):
            kind = "a chance, from 0 to 1" if self.is_chance(figure) else "a number"
            raise InvalidInput(f"{figure} is {kind}, so it cannot be {value:g}")
        rows = [row for row in self.rows if row[figure] is not None]
        least = min((abs(row[figure] - value) for row in rows), default=0)
        return [row for row in rows if abs(row[figure] - value) <= least + 1e-12]

    def grid(self, figure: str) -> tuple[str, str, list[list[float | None]]]:
        """What runs across, what runs down, and the figure in each cell."""
        if len(self.varied) > 2:
            raise InvalidInput("a heat map shows one or two things varied, not more")
        if figure not in self.figures:
            raise InvalidInput(unknown("figure", figure, self.figures))
        across, down = (*self.varied, "")[:2]
        values, lines = [row[figure] for row in self.rows], len(self.varied.get(down, [""]))
        return across, down, [values[line::lines] for line in range(lines)]
