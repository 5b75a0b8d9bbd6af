"""A typed line as a question about the odds at a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.core.actions import Typed
from woundbook.core.errors import Forbidden, InvalidInput, within, without_places
from woundbook.core.table import Table
from woundbook.core.values import Pairs
from woundbook.core.words import fold, quote
from woundbook.lines.actions import read_action
from woundbook.lines.fight_odds import read_evening, read_fight
from woundbook.lines.flags import flag, take_flags
from woundbook.lines.names import full_name
from woundbook.odds.budget import Budget, IsCancelled
from woundbook.odds.evening_reply import Evening
from woundbook.odds.figures import find_figure
from woundbook.odds.progress import stoppable
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback, Progress
from woundbook.odds.wording import nearest_in_words

CAMPAIGN_FLAGS = (
    "rounds", "once", "mean_meters", "stop_when_down", "best_for", "recovery", "care", "advice",
)  # fmt: skip
"""The flags that say what a scenario file would in its `forecast`."""
_ROUNDS = 5
_WHOLE = r"-?\d{1,9}"


class Shown(NamedTuple):
    """Which figure of a sweep to show, if one was named, and the value to look for in it."""

    figure: str = ""
    nearest: tuple[str, float] | None = None

    def nearest_in_words(self, sweep: Sweep) -> str:
        return nearest_in_words(sweep, *self.nearest) if self.nearest else ""


class OddsLine(Typed):
    """The odds in the campaign as it stands: of some actions, a whole fight or a recovery."""

    words: list[str] = Field(
        default=[], description="A file, `fight`, `encounter NAME`, or actions with `then` between."
    )
    rounds: int | None = Field(
        default=None, description=f"How often to repeat the actions. By default {_ROUNDS}."
    )
    once: bool = Field(default=False, description="Give one action's own figures, with no rounds.")
    mean_meters: bool = Field(default=False, description="Also give each meter's mean by round.")
    stop_when_down: bool = Field(default=False, description="Stop as soon as anyone is down.")
    best_for: str | None = Field(
        default=None, description="Also find this character's best choices."
    )
    recovery: str | None = Field(default=None, description="Whose recovery to forecast.")
    care: Annotated[dict[str, Any], Pairs] | None = Field(
        default=None, description="Care to compare with none, such as `penalty 2, levels 1`."
    )
    advice: bool = Field(
        default=False, description="Weigh the first action's choice; repeat the others."
    )
    vary: list[str] = Field(default=[], description="Such as `damage=7..16` or `Vex.armour=0,3,5`.")
    figure: str | None = Field(default=None, description="Which figure of a sweep to show.")
    nearest: str | None = Field(
        default=None, description="Name the values of a sweep nearest to, say, `Vex.down=0.5`."
    )
    exact: bool = Field(default=False, description="Refuse, where it would have to simulate.")
    seed: int = Field(default=0, description="For a simulation.")

    short = ("words",)
    example = (
        "odds fight\n"
        "odds fight --party vex,doc --enemies ork --first enemies --runs 1000\n"
        "odds fight --distance 40 --ambushed party --what-if\n"
        "odds fight --watch worst\n"
        "odds encounter Gate then regroup then Hall --rested\n"
        "odds fight --vary ork.copies=1..6 --nearest fight.anyone_down=0.5\n"
        "odds attack vex --by ork --with choppa --rounds 3\n"
        "odds attack vex --by ork --with choppa --once\n"
        "odds --recovery amy --care 'penalty 2'"
    )

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        # The flags that are left over belong to the actions.
        values, left = take_flags(words, cls)
        line = cls.parse({**values, "words": left})
        if not line.ranges() and (line.figure or line.nearest):
            raise InvalidInput("--figure and --nearest are for a sweep, so give --vary too")
        line._sought()
        return line

    def request(self, table: Table) -> dict[str, Any]:
        """A scenario's `forecast`. Raises InvalidInput."""
        if self.words and re.search(r"\.(ya?ml|json)$", self.words[0], re.IGNORECASE):
            raise InvalidInput("a scenario file is for the terminal: `woundbook odds FILE`")
        if self.subject == "encounter":
            return {"fight": self._evening()[1]}
        if self.subject == "fight":
            return {"fight": self._fight_fields() | read_fight(table, self.words[1:], type(self))}
        lines = [list(words) for then, words in groupby(self.words, "then".__eq__) if not then]
        typed = [read_action(table, line, type(self)) for line in lines]
        actions = [action.as_json() for action in typed]
        request: dict[str, Any] = {"advice": actions.pop(0)} if self.advice and actions else {}
        of_rounds = self.rounds is not None or self.stop_when_down or self.mean_meters
        if self.once and (len(actions) != 1 or of_rounds or self.best_for):
            raise InvalidInput("--once is for one action, with no flags about rounds")
        # A roll that changes nobody, such as a check, would otherwise have no figure at all.
        is_lone_roll = len(typed) == 1 and typed[0].result_chances
        if self.once or (is_lone_roll and not (of_rounds or self.advice or self.vary)):
            request["action"] = actions[0]
        if actions and not self.once:
            request |= {
                "repeat": actions,
                "rounds": _ROUNDS if self.rounds is None else self.rounds,
                "stop_when_down": self.stop_when_down,
                "mean_meters": self.mean_meters,
            }
        elif not actions and (of_rounds or (self.advice and not request)):
            flags = "--rounds, --mean-meters, --stop-when-down and --advice"
            raise InvalidInput(f"{flags} need an action")
        if self.best_for and not actions:
            raise InvalidInput("--best-for needs an action to repeat")
        if self.care and not self.recovery:
            raise InvalidInput("--care is for a recovery, so give --recovery too")
        for field in ("best_for", "recovery"):
            if name := getattr(self, field):
                request[field] = full_name(table, name)
        return request | {"care": self.care}

    @property
    def subject(self) -> str:
        """`fight` or `encounter`, if it is about one."""
        word = fold(self.words[0]) if self.words else ""
        return word if word in ("fight", "encounter") else ""

    def _fight_fields(self) -> dict[str, Any]:
        """Of its own flags, those that a whole fight takes. Raises InvalidInput for any other."""
        for name in (name for name in CAMPAIGN_FLAGS if name != "rounds" and getattr(self, name)):
            raise InvalidInput(f"{flag(name)} is not for a whole fight")
        return {} if self.rounds is None else {"rounds": self.rounds}

    def _evening(self) -> tuple[list[str], dict[str, Any]]:
        for name in (name for name in ("vary", "exact") if getattr(self, name)):
            raise InvalidInput(f"{flag(name)} is not for a saved encounter")
        steps, fields = read_evening(self.words[1:], type(self))
        return steps, fields | self._fight_fields()

    def reply(
        self, seat: Seat, progress: Progress | None = None, cancelled: IsCancelled | None = None
    ) -> Forecast | Sweep | Evening:
        from woundbook.campaign import forecasts  # noqa: PLC0415 - brings in NumPy

        if self.subject == "encounter":
            if not isinstance(seat, Campaign):
                raise Forbidden("only the GM sees the odds of an encounter")
            steps, fields = self._evening()
            progress = stoppable(progress, Budget(cancelled=cancelled))
            return seat.encounter_odds(*steps, seed=self.seed, progress=progress, **fields)
        sight = seat.sight()
        request, fallback = self.request(sight.named), Fallback(self.exact, self.seed, progress)
        with without_places():
            if self.vary:
                return forecasts.sweep(sight, request, self.ranges(), fallback, cancelled)
            return forecasts.forecast(sight, request, fallback, cancelled)

    def ranges(self) -> dict[str, Iterable[Any]]:
        """What `--vary` gives."""
        ranges: dict[str, Iterable[Any]] = {}
        for each in self.vary:
            name, _, values = (part.strip() for part in each.rpartition("="))
            if not (name and values) or name in ranges:
                problem = "is given twice" if name in ranges else "should be like damage=7..16"
                raise InvalidInput(f"--vary: {quote(each)} {problem}")
            ranges[name] = read_values(values)
        return ranges

    def shown(self, reply: Forecast | Sweep | Evening) -> Shown:
        """Raises InvalidInput for a figure that the sweep does not have."""
        if not isinstance(reply, Sweep):
            return Shown()
        nearest = None
        if sought := self._sought():
            with within("--nearest"):
                nearest = find_figure(sought[0], reply.figures), sought[1]
                reply.nearest(*nearest)
        with within("--figure"):
            figure = find_figure(self.figure, reply.figures) if self.figure else ""
        return Shown(figure or (nearest[0] if nearest else ""), nearest)

    def _sought(self) -> tuple[str, float] | None:
        if self.nearest is None:
            return None
        figure, _, value = (part.strip() for part in self.nearest.rpartition("="))
        with within("--nearest"):
            if not figure:
                raise InvalidInput(f"{quote(self.nearest)} should be like Vex.down=0.5")
            return figure, read_figure_value(value)


def read_values(text: str) -> Iterable[Any]:
    """The values to sweep, written as `7..16` or `0,3,5`."""
    if span := re.fullmatch(rf"({_WHOLE}) ?\.\. ?({_WHOLE})", text):
        step = 1 if int(span[1]) <= int(span[2]) else -1
        return range(int(span[1]), int(span[2]) + step, step)
    words = [word.strip() for word in text.split(",")]
    return [int(word) if re.fullmatch(_WHOLE, word) else word for word in words]


def read_figure_value(text: str) -> float:
    """A number, written as `0.5` or `50%`."""
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise InvalidInput(f"must be a number such as 0.5 or 50%, not {quote(text)}") from None
