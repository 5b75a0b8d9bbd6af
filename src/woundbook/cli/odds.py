"""`woundbook odds`: for a scenario file, or for the campaign as it stands."""

import os
from pathlib import Path
from typing import Any

from pydantic import Field

import woundbook
from woundbook.cli import odds_text
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import InvalidInput, StorageError, within
from woundbook.core.words import unknown
from woundbook.lines.actions import action_named
from woundbook.lines.fight_odds import Extras, take_fight_flags
from woundbook.lines.flags import flag
from woundbook.lines.front_end import JSON
from woundbook.lines.odds import CAMPAIGN_FLAGS, OddsLine, Shown
from woundbook.odds.evening_reply import Evening
from woundbook.odds.reply import Forecast, Sweep


class Odds(OddsLine, Command):
    """Calculate a scenario file's forecast, or the odds in the campaign as it stands."""

    csv: bool = Field(default=False, description="Print a sweep as CSV.")
    plot: str | None = Field(default=None, description="Draw a chart in this .png or .svg file.")
    as_json: bool = JSON

    example = (
        "odds fight.yaml --plot fight.png\n"
        f"odds fight.yaml --vary damage=7..16 --vary Vex.armour=0..5\n{OddsLine.example}"
    )

    def writes(self) -> bool:
        return bool(self.plot)

    def run(self, shell: Shell) -> None:
        console = shell.console
        if self.plot and Path(self.plot).suffix.lower() not in (".png", ".svg"):
            raise InvalidInput("--plot: the file's name must end in .png or .svg")
        if self.csv and not self.vary:
            raise InvalidInput("--csv is for a sweep, so give --vary too")
        if not (self.words or self.recovery):
            asks = "a scenario file, an action, `fight`, `encounter NAME` or --recovery"
            raise InvalidInput(f"give {asks}; see `odds --help`")
        if self.csv and self.as_json:
            raise InvalidInput("give --csv or --json, not both")
        if self.figure and (self.csv or self.as_json) and not self.plot:
            raise InvalidInput("--figure is for text or --plot, as CSV and JSON hold every figure")
        if self._names_a_file(shell):
            reply: Forecast | Sweep | Evening = self._from_file(shell)
        else:
            reply = self.reply(shell.campaign, console.progress)
        shown = self.shown(reply)
        if self.plot:
            _plot(reply, Path(self.plot), shown.figure)
        if self.as_json:
            console.json(_as_json(reply, shown))
        elif isinstance(reply, Forecast):
            odds_text.draw_forecast(console, reply)
        elif isinstance(reply, Evening):
            odds_text.draw_encounters(console, reply)
        elif self.csv:
            odds_text.write_csv(console, reply, shown.nearest_in_words(reply))
        else:
            odds_text.draw_sweep(console, reply, shown.figure, shown.nearest_in_words(reply))

    def _names_a_file(self, shell: Shell) -> bool:
        if not self.words:
            return False
        if Path(self.words[0]).suffix or os.path.isfile(self.words[0]):  # noqa: PTH113 - never raises
            return True
        return not self.subject and not any(
            action_named(ruleset, self.words) for ruleset in shell.rulesets()
        )

    def _from_file(self, shell: Shell) -> Forecast | Sweep:
        extras, (file, *others) = take_fight_flags(self.words, Extras, type(self))
        for name in (name for name in CAMPAIGN_FLAGS if name in self.given()):
            raise InvalidInput(f"{flag(name)} is for a campaign; a file has its own forecast")
        if others:
            actions = [do for ruleset in shell.rulesets() for do in ruleset.action_types]
            problem = unknown("action", file, actions)
            raise InvalidInput("one file is enough" if Path(file).suffix else problem)
        how: dict[str, Any] = {
            "exact": self.exact,
            "seed": self.seed,
            "progress": shell.console.progress,
        }
        if self.vary and extras:
            raise InvalidInput("a sweep has no what-ifs, and no fight to watch")
        if self.vary:
            return woundbook.sweep(file, self.ranges(), **how)
        return woundbook.forecast(file, **how, **extras)


def _as_json(reply: Forecast | Sweep | Evening, shown: Shown) -> dict[str, Any]:
    fields = reply.model_dump(mode="json")
    if shown.nearest and isinstance(reply, Sweep):
        fields["nearest"] = reply.nearest(*shown.nearest)
    return fields


def _plot(reply: Forecast | Sweep | Evening, path: Path, figure: str) -> None:
    from woundbook.odds.charts import draw  # noqa: PLC0415 - brings in matplotlib

    with within("--plot"):
        picture = draw(reply, "svg" if path.suffix.lower() == ".svg" else "png", figure)
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None
