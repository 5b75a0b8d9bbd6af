"""What the odds reply. A figure left null for lack of budget has its reason in `not_calculated`."""

from typing import Any, Literal

from pydantic import Field

from woundbook.core.errors import InvalidInput
from woundbook.core.model import Reply
from woundbook.core.words import unknown


class Chances(Reply):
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


class Advice(Reply):
    question: str
    text: str
    about: str
    options: list[Option]
    not_calculated: dict[str, str] = {}


class Forecast(Reply):
    method: Literal["calculated", "simulated"] = "calculated"
    runs: int | None = None
    margin_of_error: float | None = None
    """Of each simulated chance, at 95% confidence."""
    characters: dict[str, Prospects] = {}
    recovery: Healing | None = None
    recovery_with_care: Healing | None = None
    advice: Advice | None = None
    assumptions: list[str]
    not_calculated: dict[str, str] = {}


class Sweep(Reply):
    varied: dict[str, list[Any]]
    figures: list[str]
    """The names of the figures in each row, the most telling first."""
    rows: list[dict[str, Any]]
    """For each combination, the values varied and the figures."""
    assumptions: list[str]
    not_calculated: dict[str, str] = {}

    @staticmethod
    def is_chance(figure: str) -> bool:
        return not figure.endswith(("_days", "_to_down"))

    def grid(self, figure: str) -> tuple[str, str, list[list[float | None]]]:
        """What runs across, what runs down, and the figure in each cell."""
        if len(self.varied) > 2:
            raise InvalidInput("a heat map shows one or two things varied, not more")
        if figure not in self.figures:
            raise InvalidInput(unknown("figure", figure, self.figures))
        across, down = (*self.varied, "")[:2]
        values, lines = [row[figure] for row in self.rows], len(self.varied.get(down, [""]))
        return across, down, [values[line::lines] for line in range(lines)]
