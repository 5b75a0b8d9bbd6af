"""Forecasts and sweeps, as text."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_advice
from woundbook.core.table import OUTLOOKS
from woundbook.importers.roster import delimited
from woundbook.odds.reply import Chances, Forecast, Prospects, Sweep
from woundbook.odds.wording import (
    amount,
    healing_in_brief,
    percent,
    prospects_in_brief,
    settled,
    small_print,
)

_SHADES = "░▒▓█"
_BAR = 30
_MOST_ROUNDS = 20


def draw_forecast(console: Console, forecast: Forecast) -> None:
    if forecast.margin_of_error:
        console.say(
            f"Too large to calculate, so simulated {forecast.runs:,} times. Each chance is good to "
            f"within {forecast.margin_of_error:.1%}, 19 times in 20."
        )
        console.say()
    for name, prospects in forecast.characters.items():
        _draw_prospects(console, name, prospects)
    healings = {"Untended": forecast.recovery, "With care": forecast.recovery_with_care}
    if forecast.recovery:
        columns = {name: healing_in_brief(each) for name, each in healings.items() if each}
        rows = [
            [figure, *(each[figure] for each in columns.values())] for figure in columns["Untended"]
        ]
        _table(console, [[f"Recovery of {forecast.recovery.patient}", *columns], *rows])
    if forecast.advice:
        console.say(forecast.advice.text, "strong")
        draw_advice(console, forecast.advice)
        console.say()
    _draw_assumptions(console, forecast)


def _draw_prospects(console: Console, name: str, prospects: Prospects) -> None:
    rounds = prospects.rounds or []
    if outlook := settled(prospects):
        console.say(f"{name}: {outlook} after every round", "strong")
        console.say()
        return
    key = " ".join(f"{shade} {outlook}" for shade, outlook in zip(_SHADES, OUTLOOKS, strict=True))
    console.say(name, "strong")
    console.line(f"  Round  {key:<{_BAR}} {''.join(f'{outlook:>8}' for outlook in OUTLOOKS)}")
    every = -(-len(rounds) // _MOST_ROUNDS)
    for number, chances in enumerate(rounds, 1):
        if number % every == 0 or number in (1, len(rounds)):
            figures = "".join(f"{percent(chance):>8}" for _, chance in chances)
            console.line(f"  {number:>5}  {_bar(chances)} {figures}")
    console.flow(
        [f"{what}: {figure}" for what, figure in prospects_in_brief(prospects).items()], " · ", "  "
    )
    console.say()


def _bar(chances: Chances) -> str:
    edges = [
        round(_BAR * total) for total in accumulate((chance for _, chance in chances), initial=0.0)
    ]
    return "".join(
        shade * (end - start) for shade, (start, end) in zip(_SHADES, pairwise(edges), strict=True)
    )


def draw_sweep(console: Console, sweep: Sweep, figure: str) -> None:
    if len(sweep.varied) == 2:
        across, down, grid = sweep.grid(figure)
        console.say(f"{figure}, with {across} across and {down} down", "strong")
        rows = [
            [str(value), *(_cell(figure, each) for each in line)]
            for value, line in zip(sweep.varied[down], grid, strict=True)
        ]
        _table(console, [["", *map(str, sweep.varied[across])], *rows])
        console.say(f"With --figure: {', '.join(sweep.figures)}.", "faint")
        console.say()
    else:
        rows = [
            [
                *(str(row[name]) for name in sweep.varied),
                *(_cell(name, row[name]) for name in sweep.figures),
            ]
            for row in sweep.rows
        ]
        _table(console, [[*sweep.varied, *sweep.figures], *rows])
    _draw_assumptions(console, sweep)


def _cell(figure: str, value: float | None) -> str:
    return "-" if value is None else percent(value) if Sweep.is_chance(figure) else amount(value)


def _table(console: Console, rows: Sequence[Sequence[str]]) -> None:
    """Columns that do not fit go into a second table below."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    parts: list[list[int]] = [[]]
    for column in range(1, len(widths)):
        if (
            parts[-1]
            and widths[0] + sum(widths[c] + 1 for c in (*parts[-1], column)) > console.width - 2
        ):
            parts.append([])
        parts[-1].append(column)
    gap = 2 if sum(widths) + 2 * len(widths) <= console.width else 1
    for part in parts:
        for row in rows:
            cells = "".join(row[column].rjust(widths[column] + gap) for column in part)
            console.line(f"  {row[0]:<{widths[0]}}{cells}", "strong" if row is rows[0] else "")
        console.say()


def write_csv(console: Console, sweep: Sweep) -> None:
    names = [*sweep.varied, *sweep.figures]
    rows = [names, *([row[name] for name in names] for row in sweep.rows)]
    console.document(delimited.write(rows, ",").decode("utf-8-sig"))
    for line in small_print(sweep):
        console.complain(line)


def _draw_assumptions(console: Console, reply: Forecast | Sweep) -> None:
    console.say("Assumptions", "strong")
    for line in small_print(reply):
        console.say(line, indent="  - ")
