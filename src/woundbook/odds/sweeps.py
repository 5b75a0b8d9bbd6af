"""The same forecast over ranges of action fields, sheet fields or options."""

from collections.abc import Iterable, Mapping
from itertools import islice, product
from math import isclose, prod
from typing import Any, NamedTuple

from woundbook.core.errors import InvalidInput, within
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.table import Table
from woundbook.core.words import quote
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.checked_request import CheckedRequest
from woundbook.odds.cores import on_all_cores
from woundbook.odds.figures import figures_of
from woundbook.odds.forecasts import calculate, described
from woundbook.odds.progress import part_of, stoppable
from woundbook.odds.reply import Sweep
from woundbook.odds.simulate import Fallback, Progress
from woundbook.odds.variations import Cell, Variations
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


class _Cell(NamedTuple):
    figures: dict[str, float | None]
    not_calculated: dict[str, str]
    described: dict[str, list[str]]


class _Cells:
    """Works out a sweep's cells. Only the first that has figures is described."""

    def __init__(self, script: Script, varied: dict[str, list[Any]], fallback: Fallback) -> None:
        self._script, self._varied, self._fallback = (
            script,
            varied,
            fallback._replace(progress=None),
        )
        self.variations, self._is_described = Variations(script, varied), False
        self._targets = _targets(script.table, self.variations.asked)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Cells, (self._script, self._varied, self._fallback)

    def of_fight(self, cell: Cell, progress: Progress) -> _Cell:
        """A fight has limits of its own, and no budget, so any process can play it."""
        return self.calculated(cell, progress, Budget(), 1)

    def calculated(self, cell: Cell, progress: Progress, budget: Budget, share: float) -> _Cell:
        script, values = self._script, zip(self._varied.items(), cell, strict=True)
        place = ", ".join([f"{name}={each[at]}" for (name, each), at in values])
        own = self._fallback._replace(progress=progress, share=share)
        try:
            budget.spend(_CELL * (1 + len(script.actions) + len(script.table.characters)))
            with within(f"with {place}"):
                table, asked = self.variations.at(cell)
                with within("forecast"), gc_paused():
                    parts = calculate(table, asked, budget, own)
                    words = {} if self._is_described else described(table, asked, parts)
        except OverBudget as reason:
            return _Cell({}, {place: str(reason)}, {})
        self._is_described = True
        missing = {f"{place}: {name}": why for name, why in parts["not_calculated"].items()}
        return _Cell(figures_of(parts, self._targets), missing, words)


def _all_cells(
    cells: _Cells, places: list[Cell], budget: Budget, progress: Progress
) -> list[_Cell]:
    if fight := cells.variations.asked.fight:
        if (fights := len(places) * fight.runs) > MOST_FIGHTS:
            problem = f"{fights:,} fights in all is over the limit of {MOST_FIGHTS:,}"
            raise InvalidInput(f"vary: {problem}; ask for fewer values or runs")
        if fight.what_if or fight.watch:
            raise InvalidInput("vary: a sweep has no what-ifs, and no fight to watch")
        return on_all_cores(cells.of_fight, places, progress)
    # These share one budget, so each depends on those before it.
    found = []
    for done, cell in enumerate(places):
        report = part_of(progress, done, len(places))
        found.append(cells.calculated(cell, report, budget, min(3 / (len(places) - done), 1)))
        report(1)
    return found


def sweep_script(
    script: Script, varied: dict[str, list[Any]], budget: Budget, fallback: Fallback
) -> Sweep:
    cells = _Cells(script, varied, fallback)
    places = list(product(*(range(len(values)) for values in varied.values())))
    found = _all_cells(cells, places, budget, stoppable(fallback.progress, budget))
    rows = [
        dict(zip(varied, values, strict=True)) | cell.figures
        for values, cell in zip(product(*varied.values()), found, strict=True)
    ]
    missing = {name: why for cell in found for name, why in cell.not_calculated.items()}
    first = next((cell.described for cell in found if cell.described), {})
    figures = [name for name in {key: 0 for row in rows for key in row} if name not in varied]
    rows = [{name: row.get(name) for name in (*varied, *figures)} for row in rows]
    first_place = ", ".join(f"{name}={values[0]}" for name, values in varied.items())
    caveat = f"Except that these vary: {', '.join(varied)}. The numbers are for their first values."
    margin = max((row.get("margin_of_error") or 0 for row in rows), default=0)
    simulated = [f"Simulated. {within_margin(margin)}"] if margin else []
    idle = cells.variations.warnings() or _changing_nothing(varied, figures, rows)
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
