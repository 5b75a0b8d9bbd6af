"""`woundbook odds`: for a scenario file, or for the campaign as it stands."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

import woundbook
from woundbook.cli import odds_text
from woundbook.cli.shell import JSON, Command, Shell
from woundbook.core.errors import InvalidInput, StorageError
from woundbook.core.words import fold, quote, unknown
from woundbook.lines.flags import flag, plain
from woundbook.lines.odds import OddsLine
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback

_FOR_A_CAMPAIGN = ("rounds", "stop_when_down", "best_for", "recovery", "care", "advice")


class Odds(OddsLine, Command):
    """Calculate a scenario file's forecast, or the odds in the campaign as it stands."""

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

    example = (
        "odds fight.yaml --plot fight.png\n"
        "odds fight.yaml --vary damage=7..16 --vary Vex.armour=0..5\n"
        "odds attack vex --by ork --with choppa --rounds 3\n"
        "odds --recovery amy --care 'penalty 2'"
    )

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
        request = self.request(sight.named, self.advice)
        if vary:
            return forecasts.sweep(sight, request, vary, fallback)
        return forecasts.forecast(sight, request, fallback)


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
