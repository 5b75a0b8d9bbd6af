"""Forecasts and sweeps, as text."""

from itertools import accumulate, pairwise

from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_advice
from woundbook.cli.fight_text import draw_evening, draw_fight, draw_watched
from woundbook.core.table import OUTLOOKS
from woundbook.core.words import listing
from woundbook.importers.roster import delimited
from woundbook.odds.evening_reply import Evening, FightReached
from woundbook.odds.reply import ActionOdds, Chances, Forecast, MeterChange, Prospects, Sweep
from woundbook.odds.wording import (
    action_in_brief,
    changes_at_all,
    figure_text,
    healing_in_brief,
    how_simulated,
    percent,
    prospects_in_brief,
    settled,
    signed,
    small_print,
)

_SHADES = "░▒▓█"
_BAR = 30
_MOST_ROUNDS = 20
_UNLIKELY = 0.0005


def draw_forecast(console: Console, forecast: Forecast) -> None:
    if forecast.fight and forecast.fight.watched:
        draw_watched(console, forecast.fight)
        return
    if forecast.fight:
        draw_fight(console, forecast.fight)
    if simulated := how_simulated(forecast):
        console.say(simulated)
        console.say()
    for name, prospects in forecast.characters.items():
        _draw_prospects(console, name, prospects)
    if forecast.action:
        _draw_action(console, forecast.action)
    healings = {"Untended": forecast.recovery, "With care": forecast.recovery_with_care}
    if forecast.recovery:
        columns = {name: healing_in_brief(each) for name, each in healings.items() if each}
        rows = [
            [figure, *(each[figure] for each in columns.values())] for figure in columns["Untended"]
        ]
        console.table([[f"Recovery of {forecast.recovery.patient}", *columns], *rows])
    if forecast.advice:
        console.say(forecast.advice.text, "strong")
        draw_advice(console, forecast.advice)
        console.say()
    _draw_assumptions(console, forecast)


def draw_encounters(console: Console, evening: Evening) -> None:
    first = evening.fights[0]
    if isinstance(first, FightReached) and first.watched:
        draw_watched(console, first)
        return
    draw_evening(console, evening)
    console.say(how_simulated(evening))
    console.say()
    _draw_assumptions(console, evening)


def _draw_action(console: Console, action: ActionOdds) -> None:
    if figures := action_in_brief(action):
        console.say("One action", "strong")
        console.flow([f"{what}: {each}" for what, each in figures.items()], " · ", "  ")
        console.say()
    for name, aftermath in action.characters.items():
        for label, change in aftermath.meters.items():
            if changes_at_all(change):
                console.say(f"{name}: change in {label}, mean {signed(change.mean)}", "strong")
                _draw_change(console, change)
                console.say()
        if same := [label for label, each in aftermath.meters.items() if not changes_at_all(each)]:
            console.say(f"{name}: no change in {listing(same, 'or')}", "strong")
            console.say()


def _draw_change(console: Console, change: MeterChange) -> None:
    likely = {by: chance for by, chance in change.distribution.items() if chance >= _UNLIKELY}
    for by, chance in likely.items():
        bar = _SHADES[-1] * round(_BAR * chance)
        console.line(f"  {f'{by:+}' if by else '0':>5} {percent(chance):>7}  {bar}".rstrip())
    if rest := [by for by in change.distribution if by not in likely]:
        share = percent(sum(change.distribution[by] for by in rest))
        console.line(f"  other {share:>7}  as far as {max(rest, key=abs):+}", "faint")


def _draw_prospects(console: Console, name: str, prospects: Prospects) -> None:
    rounds = prospects.rounds or []
    meters = prospects.mean_meters or {}
    if (outlook := settled(prospects)) and not meters:
        console.say(f"{name}: {outlook} after every round", "strong")
        console.say()
        return
    key = " ".join(f"{shade} {outlook}" for shade, outlook in zip(_SHADES, OUTLOOKS, strict=True))
    console.say(name, "strong")
    console.line(f"  Round  {key:<{_BAR}} {''.join(f'{outlook:>8}' for outlook in OUTLOOKS)}")
    every = -(-len(rounds) // _MOST_ROUNDS)
    shown = [n for n in range(1, len(rounds) + 1) if n % every == 0 or n in (1, len(rounds))]
    for number in shown:
        figures = "".join(f"{percent(chance):>8}" for _, chance in rounds[number - 1])
        console.line(f"  {number:>5}  {_bar(rounds[number - 1])} {figures}")
    if meters:
        console.say()
        rows = [[f"{n:>5}", *(f"{means[n - 1]:.2f}" for means in meters.values())] for n in shown]
        console.table([["Round", *(f"mean {label}" for label in meters)], *rows])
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


def draw_sweep(console: Console, sweep: Sweep, figure: str | None, nearest: str) -> None:
    """With no `figure`, a grid shows the first and a list shows all."""
    if nearest:
        console.say(nearest, "strong")
        console.say()
    figures = [figure] if figure else sweep.figures
    if len(sweep.varied) == 2 and figures:
        figure = figures[0]
        across, down, grid = sweep.grid(figure)
        console.say(f"{figure}, with {across} across and {down} down", "strong")
        rows = [
            [str(value), *(figure_text(figure, each) for each in line)]
            for value, line in zip(sweep.varied[down], grid, strict=True)
        ]
        console.table([["", *map(str, sweep.varied[across])], *rows])
        console.say(f"With --figure: {', '.join(sweep.figures)}.", "faint")
        console.say()
    else:
        rows = [
            [
                *(str(row[name]) for name in sweep.varied),
                *(figure_text(name, row[name]) for name in figures),
            ]
            for row in sweep.rows
        ]
        console.table([[*sweep.varied, *figures], *rows])
    _draw_assumptions(console, sweep)


def write_csv(console: Console, sweep: Sweep, nearest: str) -> None:
    names = [*sweep.varied, *sweep.figures]
    rows = [names, *([row[name] for name in names] for row in sweep.rows)]
    console.document([delimited.write(rows, ",").decode("utf-8-sig")])
    for line in [*small_print(sweep), *filter(None, [nearest])]:
        console.complain(line)


def _draw_assumptions(console: Console, reply: Forecast | Sweep | Evening) -> None:
    console.say("Assumptions", "strong")
    for line in small_print(reply):
        console.say(line, indent="  - ")
