"""Pictures of the odds, for files and for pages. A file carries its inputs, to stand alone."""

from io import BytesIO
from threading import Lock
from typing import Literal
from warnings import catch_warnings

from matplotlib import rc_context, rcParams
from matplotlib.figure import Figure

from woundbook.core.errors import InvalidInput
from woundbook.odds.charts.fonts import families_for
from woundbook.odds.charts.forecasts import evening_sections, forecast_sections
from woundbook.odds.charts.style import FAINT, STYLE, Section, following_the_page, wrapped
from woundbook.odds.charts.sweeps import sweep_section
from woundbook.odds.evening_reply import Evening
from woundbook.odds.reply import Forecast, Sweep

Format = Literal["png", "svg"]

_WIDE, _NARROW = 7.8, 4.2
_NOTE_SIZE, _NOTE_HEIGHT, _MARGIN = 9, 0.165, 0.12
_MOST_LISTED, _MOST_NOTES = 8, 36
# The style is set for the whole process while a chart is drawn.
_lock = Lock()


def draw(
    reply: Forecast | Sweep | Evening,
    format: Format,
    figure: str = "",
    narrow: bool = False,
    with_inputs: bool = True,
) -> bytes:
    """A forecast's charts, or a sweep's `figure`. Raises InvalidInput if there is none to draw.

    A `narrow` picture can be read on a phone.
    """
    width = _NARROW if narrow else _WIDE
    if isinstance(reply, Sweep):
        sections = [sweep_section(reply, figure, width)]
    elif isinstance(reply, Evening):
        sections = evening_sections(reply, width)
    else:
        sections = forecast_sections(reply, width)
    if not sections:
        raise InvalidInput("there are no rounds and no recovery, action or fight to draw")
    file = BytesIO()
    # The warnings are about letters that the font lacks, which an SVG leaves to its viewer's fonts.
    with _lock, rc_context(STYLE), catch_warnings(action="ignore"):
        if format == "png":
            rcParams["font.family"] = families_for(f"{reply.model_dump()} {reply.inputs}")
        metadata = {"Date": None} if format == "svg" else {}
        picture = _stacked(sections, reply.inputs if with_inputs else [], width)
        picture.savefig(file, format=format, dpi=130, metadata=metadata)
    return file.getvalue()


def draw_for_page(reply: Forecast | Sweep | Evening, figure: str, narrow: bool) -> bytes:
    """An SVG that is light or dark as the page that shows it is. The page lists the inputs."""
    return following_the_page(draw(reply, "svg", figure, narrow, with_inputs=False))


def _stacked(sections: list[Section], inputs: list[str], width: float) -> Figure:
    """The sections one above the other, and under them the inputs."""
    paragraphs = inputs if len(inputs) <= _MOST_LISTED else [" ".join(inputs)]
    notes = [line for p in paragraphs for line in wrapped(p, width - 2 * _MARGIN, _NOTE_SIZE)]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 1 :] = ["The rest is in the reply's assumptions."]
    heights = [*(section.height for section in sections), 2 * _MARGIN + _NOTE_HEIGHT * len(notes)]
    picture = Figure(figsize=(width, sum(heights)), layout="constrained")
    *parts, foot = picture.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for section, part in zip(sections, parts, strict=True):
        section.draw(part)
    foot.text(_MARGIN / width, 0.5, "\n".join(notes), size=_NOTE_SIZE, color=FAINT, va="center")
    return picture
