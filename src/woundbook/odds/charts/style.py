"""What all charts share: colours, lettering, and panels in a grid."""

import re
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

INK, FAINT, PAPER = "#2b2420", "#6b6058", "#fffdf8"
# They darken in order, so they can be told apart without seeing colour.
FILLS = {"well": "#b9dcb0", "hurt": "#e8b04a", "dying": "#c9472f", "dead": "#3a2a33"}
LINES = ("#c2412b", "#2f6f62", "#3b5fa8", "#8a5a12", "#7a4390")
_IN_THE_DARK = {
    INK: "#ece4d8",
    FAINT: "#b3a89b",
    PAPER: "#211c19",
    FILLS["well"]: "#4f8a5b",
    FILLS["dead"]: "#cfc3d6",
    **dict(zip(LINES, ("#f0836d", "#6cc4b0", "#8fb0f2", "#e0b15f", "#c99be0"), strict=True)),
}
SIZE = 11
STYLE: Any = {
    "text.parse_math": False,  # a name may hold dollar signs
    "font.size": SIZE,
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), PAPER),
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), FAINT),
    "grid.alpha": 0.25,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": SIZE,
    "axes.titleweight": "bold",
    "legend.frameon": False,
    "legend.handlelength": 1.2,
    "legend.columnspacing": 1.2,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "svg.hashsalt": "woundbook",
    "svg.fonttype": "none",  # so that the viewer's fonts draw a name in any script
}
MOST_PANELS = 12
_PANEL_WIDTH, _PANEL_HEIGHT, _AXIS_LABELS = 3.8, 2.7, 0.9
_LETTER, _BOLD_LETTER = 0.55, 0.63
"""The width of an average letter, as a share of the font's size."""


class Section(NamedTuple):
    """One band of a picture. Its height is in inches."""

    height: float
    draw: Callable[[SubFigure], None]


class Panel(NamedTuple):
    """One small chart about one character. Its title is their name and then its `finding`."""

    name: str
    finding: str
    draw: Callable[[Axes], None]


def panels(all_panels: list[Panel], width: float, legend: bool = False) -> list[Section]:
    """Panels side by side where there is room. With `legend`, the first one's serves for all."""
    shown = all_panels[:MOST_PANELS]
    if not shown:
        return []
    columns = min(len(shown), int(width // _PANEL_WIDTH))
    lines = -(-len(shown) // columns)

    def draw(part: SubFigure) -> None:
        for number, panel in enumerate(shown, 1):
            axes = part.add_subplot(lines, columns, number)
            axes.set_title(titled(panel.name, panel.finding, width / columns - _AXIS_LABELS))
            panel.draw(axes)
        if legend:
            handles, labels = part.axes[0].get_legend_handles_labels()
            part.legend(handles[::-1], labels[::-1], loc="outside lower center", ncols=4)
        if len(all_panels) > MOST_PANELS:
            part.suptitle(f"The first {MOST_PANELS} of {len(all_panels)}.", size=SIZE)

    return [Section(_PANEL_HEIGHT * lines + (0.5 if legend else 0), draw)]


def titled(name: str, finding: str, width: float) -> str:
    """On one line if it fits. Otherwise the name is cut to a line, and the finding never is."""
    letters = _letters(width, SIZE, _BOLD_LETTER)
    if name and len(name) + len(finding) + 2 <= letters:
        return f"{name}: {finding}"
    return "\n".join(
        [*([shortened(name, letters)] if name else []), *textwrap.wrap(finding, letters)]
    )


def shortened(text: str, letters: int) -> str:
    """Cut in the middle, since names often differ only in a number at the end."""
    return text if len(text) <= letters else f"{text[: letters - 5].rstrip()}…{text[-4:]}"


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    return textwrap.wrap(text, _letters(width, size, _BOLD_LETTER if bold else _LETTER))


def _letters(width: float, size: float, letter: float) -> int:
    return int(width * 72 / (size * letter))


def following_the_page(svg: bytes) -> bytes:
    """The same drawing, with other colours where the page that shows it is dark."""
    dark = "".join(f"--{light[1:]}:{other};" for light, other in _IN_THE_DARK.items())
    style = f"<style>@media (prefers-color-scheme:dark){{:root{{{dark}}}}}</style></svg>"
    text = re.sub(r"(fill|stroke): #([0-9a-f]{6})", r"\1: var(--\2, #\2)", svg.decode())
    return text.replace("</svg>", style).encode()
