"""One figure of a sweep, as a heat map."""

from math import nan
from typing import Any

from matplotlib.figure import SubFigure
from matplotlib.ticker import PercentFormatter

from woundbook.core.errors import InvalidInput
from woundbook.odds.charts.style import SIZE, Section, shortened, wrapped
from woundbook.odds.figures import figure_title, is_good_news
from woundbook.odds.reply import Sweep
from woundbook.odds.wording import figure_text

_CELL_WIDTH, _CELL_HEIGHT, _AROUND = 0.5, 0.36, 1.0
_MOST_LABELLED = 25


def sweep_section(sweep: Sweep, figure: str, width: float) -> Section:
    """The first figure, if none is named. Raises InvalidInput if over two things vary."""
    if not sweep.figures:
        raise InvalidInput("there are no figures to draw")
    figure = figure or sweep.figures[0]
    across, down, grid = sweep.grid(figure)
    columns, lines = sweep.varied[across], sweep.varied.get(down, [""])
    if _AROUND + _CELL_WIDTH * len(columns) > width and len(lines) < len(columns):
        # A tall picture can be scrolled, where a wide one would only shrink.
        across, down, columns, lines = down, across, lines, columns
        grid = [list(line) for line in zip(*grid, strict=True)]
    labelled = _AROUND + _CELL_WIDTH * len(columns) <= width and len(lines) <= _MOST_LABELLED
    title, chance = (
        wrapped(figure_title(figure), width - 0.3, SIZE, bold=True),
        sweep.is_chance(figure),
    )

    def draw(part: SubFigure) -> None:
        axes = part.add_subplot()
        cells = [[nan if value is None else value for value in line] for line in grid]
        scale: Any = {"vmin": 0, "vmax": 1} if chance else {}
        colours = "YlGnBu" if is_good_news(figure) else "YlOrRd"
        image = axes.imshow(cells, cmap=colours, aspect="auto", **scale)
        for axis, name, values, most in (
            (axes.xaxis, across, columns, int((width - _AROUND) / _CELL_WIDTH)),
            (axes.yaxis, down, lines, _MOST_LABELLED),
        ):
            every = -(-len(values) // most)
            labels = [shortened(str(value), 16) for value in values[::every]]
            axis.set_ticks(range(len(values))[::every], labels)
            axis.set_label_text(shortened(name, 30))
            axis.set_visible(bool(name))
        part.suptitle("\n".join(title), x=0.12 / width, ha="left", size=SIZE, weight="bold")
        if not labelled:
            ticks = PercentFormatter(1) if chance else None
            part.colorbar(image, ax=axes, format=ticks, location="bottom", fraction=0.05)
        low, high = image.get_clim()
        for y, line in enumerate(grid if labelled else []):
            for x, value in enumerate(line):
                # These are on the map's own colours, which are the same on a dark page.
                on_dark = value is not None and value > 0.4 * low + 0.6 * high
                ink: Any = {} if value is None else {"color": "#fffffe" if on_dark else "#111111"}
                axes.text(x, y, figure_text(figure, value), ha="center", va="center", size=9, **ink)

    height = _CELL_HEIGHT * min(max(len(lines), 2), _MOST_LABELLED) + 0.2 * len(title)
    return Section(height + (1.0 if labelled else 1.7), draw)
