"""`woundbook odds`: for a scenario file, or for the campaign as it stands."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

import woundbook
from woundbook.cli import odds_text
from woundbook.cli.shell import JSON, Command, Shell
from woundbook.core.errors import InvalidInput, StorageError
from woundbook.core.table import Table
from woundbook.core.values import Pairs
from woundbook.core.words import fold, quote, unknown
from woundbook.lines.actions import read_action
from woundbook.lines.flags import flag, plain, take_flags
from woundbook.lines.names import full_name
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback

_FOR_A_CAMPAIGN = ("rounds", "stop_when_down", "best_for", "recovery", "care", "advice")
_ROUNDS = 5


class Odds(Command):
    """Calculate a scenario file's forecast, or the odds in the campaign as it stands."""

    words: list[str] = Field(
        default=[], description="A file, or a round's actions with `then` between."
    )
    rounds: int | None = Field(
        default=None, description=f"How often to repeat those. By default {_ROUNDS}."
    )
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
    csv: bool = Field(default=False, description="Print a sweep as CSV.")
    plot: str | None = Field(default=None, description="Draw a chart in this .png or .svg file.")
    exact: bool = Field(default=False, description="Refuse, where it would have to simulate.")
    seed: int = Field(default=0, description="For a simulation.")
    as_json: bool = JSON

    short = ("words",)
    example = (
        "odds fight.yaml --plot fight.png\n"
        "odds fight.yaml --vary damage=7..16 --vary Vex.armour=0..5\n"
        "odds attack vex --by ork --with choppa --rounds 3\n"
        "odds --recovery amy --care 'penalty 2'"
    )

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        # The flags that are left over belong to the actions.
        values, left = take_flags(words, cls)
        return cls.parse({**values, "words": left})

    def run(self, shell: Shell) -> None:
        console, vary = shell.console, _ranges(self.vary)
        if self.plot and Path(self.plot).suffix.lower() not in (".png", ".svg"):
            raise InvalidInput("--plot: the file's name must end in .png or .svg")
        if (self.csv or self.figure) and not vary:
            raise InvalidInput("--csv and --figure are for a sweep, so give --vary too")
        reply, figure = self._reply(shell, vary), ""
        if isinstance(reply, Sweep):
            figure = _figure(reply, self.figure)
        if self.plot:
            _plot(reply, Path(self.plot), figure)
        if self.as_json:
            console.json(reply.model_dump(mode="json"))
        elif isinstance(reply, Forecast):
            odds_text.draw_forecast(console, reply)
        elif self.csv:
            odds_text.write_csv(console, reply)
        else:
            odds_text.draw_sweep(console, reply, figure)

    def _reply(self, shell: Shell, vary: dict[str, Iterable[Any]]) -> Forecast | Sweep:
        how: dict[str, Any] = {
            "exact": self.exact,
            "seed": self.seed,
            "progress": shell.console.progress,
        }
        if not (self.words or self.recovery):
            raise InvalidInput("give a scenario file, an action or --recovery; see `odds --help`")
        if self.words and not _is_action(shell, self.words[0]):
            file, *others = plain(self.words, type(self))
            for name in (name for name in _FOR_A_CAMPAIGN if getattr(self, name)):
                raise InvalidInput(f"{flag(name)} is for a campaign; a file has its own forecast")
            if others:
                actions = [do for ruleset in shell.rulesets() for do in ruleset.action_types]
                problem = unknown("action", file, actions)
                raise InvalidInput("one file is enough" if Path(file).suffix else problem)
            return woundbook.sweep(file, vary, **how) if vary else woundbook.forecast(file, **how)
        from woundbook.campaign import forecasts  # noqa: PLC0415 - brings in NumPy

        sight, fallback = shell.campaign.sight(), Fallback(**how)
        if vary:
            return forecasts.sweep(sight, self._request(sight.named), vary, fallback)
        return forecasts.forecast(sight, self._request(sight.named), fallback)

    def _request(self, table: Table) -> dict[str, Any]:
        lines = [list(words) for then, words in groupby(self.words, "then".__eq__) if not then]
        actions = [read_action(table, line, type(self)).as_json() for line in lines]
        request: dict[str, Any] = {"advice": actions.pop(0)} if self.advice and actions else {}
        if actions:
            rounds = _ROUNDS if self.rounds is None else self.rounds
            request |= {"repeat": actions, "rounds": rounds, "stop_when_down": self.stop_when_down}
        elif self.rounds is not None or self.stop_when_down or (self.advice and not request):
            raise InvalidInput("--rounds, --stop-when-down and --advice need an action")
        for field in ("best_for", "recovery"):
            if name := getattr(self, field):
                request[field] = full_name(table, name)
        return request | {"care": self.care}


def _is_action(shell: Shell, word: str) -> bool:
    if Path(word).suffix or os.path.isfile(word):  # noqa: PTH113 - it never raises
        return False
    return any(fold(word) in ruleset.action_types for ruleset in shell.rulesets())


def _ranges(given: Sequence[str]) -> dict[str, Iterable[Any]]:
    ranges: dict[str, Iterable[Any]] = {}
    for each in given:
        name, _, values = (part.strip() for part in each.rpartition("="))
        if not (name and values) or name in ranges:
            problem = "is given twice" if name in ranges else "should be like damage=7..16"
            raise InvalidInput(f"--vary: {quote(each)} {problem}")
        if span := re.fullmatch(r"(-?\d{1,9}) ?\.\. ?(-?\d{1,9})", values):
            step = 1 if int(span[1]) <= int(span[2]) else -1
            ranges[name] = range(int(span[1]), int(span[2]) + step, step)
        else:
            words = [word.strip() for word in values.split(",")]
            ranges[name] = [
                int(word) if re.fullmatch(r"-?\d{1,9}", word) else word for word in words
            ]
    return ranges


def _figure(sweep: Sweep, typed: str | None) -> str:
    if not sweep.figures:
        raise InvalidInput("a sweep needs a forecast with rounds or a recovery")
    for figure in sweep.figures:
        if typed is None or fold(typed) in (fold(figure), figure.rpartition(".")[2]):
            return figure
    raise InvalidInput(f"--figure: {unknown('figure', typed, sweep.figures)}")


def _plot(reply: Forecast | Sweep, path: Path, figure: str) -> None:
    from woundbook.odds.charts import draw  # noqa: PLC0415 - brings in matplotlib

    picture = draw(reply, "svg" if path.suffix.lower() == ".svg" else "png", figure)
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None
