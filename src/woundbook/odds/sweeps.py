"""The same forecast over ranges of action fields, sheet fields or options."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice, product
from math import isclose, prod
from typing import Any

from woundbook.core.errors import InvalidInput, within
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.table import Table
from woundbook.core.words import quote
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.checked_request import CheckedRequest
from woundbook.odds.figures import figures_of
from woundbook.odds.forecasts import calculate, described
from woundbook.odds.reply import Sweep
from woundbook.odds.simulate import Fallback, Progress
from woundbook.odds.variations import Variations
from woundbook.odds.wording import within_margin
from woundbook.scenario.script import Script, Source, opened, read_script

MOST_CELLS = 10_000
MOST_FIGHTS = 5_000_000
"""Combinations, times the runs of each."""
_CELL = 100
"""The work around one cell, for each character and each action played beforehand."""


def sweep(
    scenario: Source,
    vary: Mapping[str, Iterable[Any]],
    *,
    exact: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
) -> Sweep:
    """Forecast each combination of values, as in `{"damage": range(7, 17), "Vex.armour": [0, 3]}`.

    Every cell that is simulated starts from the same `seed`. Raises InvalidInput or Refused.
    """
    varied = ranges(vary)
    with opened(scenario) as parts:
        return sweep_script(read_script(parts), varied, Budget(), Fallback(exact, seed, progress))


def ranges(vary: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    varied = {name: _listed(name, values) for name, values in vary.items()}
    if not varied or not 0 < prod(map(len, varied.values())) <= MOST_CELLS:
        raise InvalidInput(f"vary: must give from 1 to {MOST_CELLS:,} combinations")
    return varied


def sweep_script(
    script: Script, varied: dict[str, list[Any]], budget: Budget, fallback: Fallback
) -> Sweep:
    variations, cells = Variations(script, varied), prod(map(len, varied.values()))
    if (fight := variations.asked.fight) and cells * fight.runs > MOST_FIGHTS:
        problem = f"{cells * fight.runs:,} fights in all is over the limit of {MOST_FIGHTS:,}"
        raise InvalidInput(f"vary: {problem}; ask for fewer values or runs")
    targets = _targets(script.table, variations.asked)
    rows: list[dict[str, Any]] = []
    missing: dict[str, str] = {}
    first: dict[str, list[str]] = {}
    positions = product(*(range(len(values)) for values in varied.values()))
    for done, (cell, values) in enumerate(zip(positions, product(*varied.values()), strict=True)):
        row = dict(zip(varied, values, strict=True))
        place = ", ".join([f"{name}={value}" for name, value in row.items()])
        progress = fallback.progress and partial(_report, fallback.progress, cells, done)
        own = Fallback(fallback.exact, fallback.seed, progress, min(3 / (cells - done), 1))
        try:
            budget.spend(_CELL * (1 + len(script.actions) + len(script.table.characters)))
            with within(f"with {place}"):
                table, asked = variations.at(cell)
                with within("forecast"), gc_paused():
                    parts = calculate(table, asked, budget, own)
                    first = first or described(table, asked, parts)
        except OverBudget as reason:
            missing[place] = str(reason)
        else:
            row |= figures_of(parts, targets)
            missing |= {f"{place}: {name}": why for name, why in parts["not_calculated"].items()}
        rows.append(row)
        if progress:
            progress(1)
    figures = [name for name in {key: 0 for row in rows for key in row} if name not in varied]
    rows = [{name: row.get(name) for name in (*varied, *figures)} for row in rows]
    first_place = ", ".join(f"{name}={values[0]}" for name, values in varied.items())
    caveat = f"Except that these vary: {', '.join(varied)}. The numbers are for their first values."
    margin = max((row.get("margin_of_error") or 0 for row in rows), default=0)
    simulated = [f"Simulated. {within_margin(margin)}"] if margin else []
    idle = variations.warnings() or _changing_nothing(varied, figures, rows)
    return Sweep(
        varied=varied,
        figures=figures,
        rows=rows,
        inputs=[
            *idle,
            *simulated,
            f"The numbers of the first cell, {first_place}:",
            *first.get("inputs", ()),
        ],
        assumptions=[*idle, *first.get("assumptions", ()), caveat, *simulated],
        not_calculated=missing,
    )


def _changing_nothing(
    varied: dict[str, list[Any]], figures: list[str], rows: list[dict[str, Any]]
) -> list[str]:
    """A line for each name whose values all give the same figures."""
    results = [[row[figure] for figure in figures] for row in rows]
    lines, stride = [], len(rows)
    for name, values in varied.items():
        stride //= len(values)
        at_first = (results[n - n // stride % len(values) * stride] for n in range(len(rows)))
        if len(values) > 1 and figures and all(map(_alike, results, at_first)):
            lines.append(f"{name} changes no figure: nothing here depends on it at these values.")
    return lines


def _alike(one: list[float | None], other: list[float | None]) -> bool:
    pairs = zip(one, other, strict=True)
    return all(a == b or (a is not None and b is not None and isclose(a, b)) for a, b in pairs)


def _report(progress: Progress, cells: int, done: int, of_this_cell: float) -> None:
    progress((done + of_this_cell) / cells)


def _listed(name: object, values: object) -> list[Any]:
    if not isinstance(name, str) or isinstance(values, str) or not isinstance(values, Iterable):
        raise InvalidInput(f"vary: {quote(name)}: must be a field's name, with a list of values")
    return list(islice(values, MOST_CELLS + 1))


def _targets(table: Table, asked: CheckedRequest) -> list[str]:
    """Those who get figures: whom the rounds' actions are played on, or else everyone."""
    picks = asked.rounds.picks if asked.rounds else []
    named = {who for pick in picks for who in pick.action.named(table, "who")}
    best_for = asked.rounds and asked.rounds.best_for
    return [c.name for who, c in table.characters.items() if not named or who in {*named, best_for}]
