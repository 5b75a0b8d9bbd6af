"""Pictures of the odds, for files and for pages."""

from io import BytesIO
from math import nan
from threading import Lock
from typing import Any, Literal
from warnings import catch_warnings

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from woundbook.core.errors import InvalidInput
from woundbook.core.table import OUTLOOKS
from woundbook.odds.reply import Forecast, Healing, Sweep
from woundbook.odds.wording import amount, percent, settled

Format = Literal["png", "svg"]

MOST_PANELS = 12
# They darken in order, so they can be told apart without seeing colour.
_FILLS = {"well": "#d5e8d0", "hurt": "#eebf63", "dying": "#c9472f", "dead": "#3a2a33"}
_INK, _PAPER = "#2b2420", "#fffdf8"
# What each figure of a sweep is, and whether more of it is good news.
_FIGURES = {
    "down": ("chance of being down at the end", False),
    "dead": ("chance of being dead at the end", False),
    "mean_rounds_to_down": ("mean rounds to go down", True),
    "best_survival": ("chance of staying up with the best choices", True),
    "healed": ("chance of healing", True),
    "mean_days": ("mean days to heal", False),
    "median_days": ("days until half have healed", False),
    "p90_days": ("days until nine in ten have healed", False),
    "margin_of_error": ("margin of error", False),
}
_STYLE: Any = {
    "text.parse_math": False,  # a name may hold dollar signs
    "font.size": 11,
    "figure.facecolor": _PAPER,
    "axes.facecolor": _PAPER,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "text.color": _INK,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.12,
    "svg.hashsalt": "woundbook",
    "svg.fonttype": "none",  # so that the viewer's fonts draw a name in any script
}
# The style is set for the whole process while a chart is drawn.
_lock = Lock()


def draw(reply: Forecast | Sweep, format: Format, figure: str = "") -> bytes:
    """Outlook by round, the healing curve, or a sweep's `figure`. May raise InvalidInput."""
    # The warnings are about letters that the font lacks, which are drawn as boxes.
    with _lock, rc_context(_STYLE), catch_warnings(action="ignore"):
        if isinstance(reply, Sweep) and reply.figures:
            picture = _sweep(reply, figure or reply.figures[0])
        elif isinstance(reply, Sweep):
            raise InvalidInput("there are no figures to draw")
        elif any(each.rounds for each in reply.characters.values()):
            picture = _rounds(reply)
        elif reply.recovery:
            picture = _healing(reply.recovery, reply.recovery_with_care)
        else:
            raise InvalidInput("there are no rounds and no recovery to draw")
        file = BytesIO()
        picture.savefig(
            file, format=format, dpi=130, metadata={"Date": None} if format == "svg" else {}
        )
    return file.getvalue()


def _rounds(reply: Forecast) -> Figure:
    everyone = {name: each.rounds for name, each in reply.characters.items() if each.rounds}
    touched = [name for name in everyone if not settled(reply.characters[name])]
    names = (touched or list(everyone))[:MOST_PANELS]
    columns = min(len(names), 2)
    lines = -(-len(names) // columns)
    picture = Figure(figsize=(5.2 + 2.3 * columns, 1 + 2.8 * lines), layout="constrained")
    for number, name in enumerate(names, 1):
        axes, rounds = picture.add_subplot(lines, columns, number), everyone[name]
        floor = [0.0] * len(rounds)
        for outlook in reversed(OUTLOOKS):
            top = [low + getattr(each, outlook) for low, each in zip(floor, rounds, strict=True)]
            edges = [number + 0.5 for number in range(len(rounds) + 1)]
            axes.stairs(top, edges, baseline=floor, fill=True, color=_FILLS[outlook], label=outlook)
            floor = top
        axes.set_title(f"{name}: {percent(rounds[-1].down)} down after round {len(rounds)}")
        axes.set(xlabel="Round", xlim=(0.5, len(rounds) + 0.5), ylim=(0, 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    handles, labels = picture.axes[0].get_legend_handles_labels()
    picture.legend(handles[::-1], labels[::-1], loc="outside lower center", ncols=4, frameon=False)
    notes = [f"Simulated, to within {reply.margin_of_error:.1%}."] if reply.margin_of_error else []
    if len(touched) > MOST_PANELS:
        notes.append(f"The first {MOST_PANELS} of {len(touched)} whose outlook may change.")
    if notes:
        picture.suptitle(" ".join(notes), size=10)
    return picture


def _healing(untended: Healing, with_care: Healing | None) -> Figure:
    picture = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = picture.add_subplot()
    for label, healing, colour, dashes in (
        ("Untended", untended, _FILLS["dying"], "-"),
        ("With care", with_care, "#2f6f62", "--"),
    ):
        if healing and healing.healed is not None:
            days, shares = zip((0.0, 0.0), *healing.curve, strict=True)
            text = f"{label}: {percent(healing.healed)} heal in the end"
            axes.step(days, shares, dashes, where="post", color=colour, linewidth=2, label=text)
            axes.axhline(healing.healed, color=colour, linewidth=1, linestyle=":")
    axes.set(title=f"{untended.patient}: chance of being healed", xlabel="Days", ylim=(0, 1.02))
    axes.set_xlim(0, max(axes.get_xlim()[1], 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)
    picture.legend(frameon=False, loc="outside lower center", ncols=2)
    return picture


def _sweep(sweep: Sweep, figure: str) -> Figure:
    across, down, grid = sweep.grid(figure)
    cells = [[nan if value is None else value for value in line] for line in grid]
    columns, lines, chance = (
        sweep.varied[across],
        sweep.varied.get(down, [""]),
        sweep.is_chance(figure),
    )
    size = (min(2.5 + 0.7 * len(columns), 16), min(1.7 + 0.45 * len(lines), 12))
    picture = Figure(figsize=(max(size[0], 6), size[1]), layout="constrained")
    axes = picture.add_subplot()
    scale: Any = {"vmin": 0, "vmax": 1} if chance else {}
    name, _, kind = figure.rpartition(".")
    title, good = _FIGURES.get(kind, (kind, False))
    image = axes.imshow(cells, cmap="YlGnBu" if good else "YlOrRd", aspect="auto", **scale)
    for axis, values in ((axes.xaxis, columns), (axes.yaxis, lines)):
        every = 1 + len(values) // 25
        axis.set_ticks(range(len(values))[::every], [str(value) for value in values[::every]])
    axes.set(title=f"{name}: {title}" if name else title.capitalize(), xlabel=across, ylabel=down)
    axes.yaxis.set_visible(bool(down))
    picture.colorbar(image, format=PercentFormatter(1) if chance else None)
    low, high = image.get_clim()
    for y, line in enumerate(grid if max(len(columns), len(lines)) <= 22 else []):
        for x, value in enumerate(line):
            ink = _PAPER if value is not None and value > 0.4 * low + 0.6 * high else _INK
            text = "-" if value is None else percent(value) if chance else amount(value)
            axes.text(x, y, text, ha="center", va="center", color=ink, size=9)
    return picture
