"""The chart of several fights in a row: how the party wears down."""

from itertools import product

from matplotlib.figure import SubFigure
from matplotlib.ticker import PercentFormatter

from woundbook.odds.charts.style import FAINT, LINES, SIZE, Section, shortened, titled
from woundbook.odds.evening_reply import Evening, FightReached
from woundbook.odds.wording import percent

_LOOKS = list(zip("osD^vXP<>*", product(("-", "--"), LINES), strict=True))
"""The line of each hero who is drawn. Markers differ, as a legend is too small to show dashes."""
_FIGHT = 0.68
"""The part of its column that a fight takes up. The rest is the time until the next."""


def wear_section(evening: Evening, width: float) -> Section:
    fights = [each for each in evening.fights if isinstance(each, FightReached)]
    heroes = [*fights[0].health_before][: len(_LOOKS)]
    columns, letters = 4 if width > 6 else 2, int(9.5 * (width - 0.9) / len(fights))
    is_crowded = letters < 9

    def draw(part: SubFigure) -> None:
        axes, starts = part.add_subplot(), range(len(fights))
        times = [start + offset for start in starts for offset in (0, _FIGHT)]
        for start in starts:
            axes.axvspan(start, start + _FIGHT, color=FAINT, alpha=0.12, linewidth=0)
        for name, (marker, (dashes, colour)) in zip(heroes, _LOOKS, strict=False):
            left = [each[name] for f in fights for each in (f.health_before, f.health_after)]
            label = shortened(name, 16)
            axes.plot(times, left, marker + dashes, color=colour, ms=5, label=label, clip_on=False)
        names = [
            str(number)
            if is_crowded
            else f"{shortened(each.name, letters)}\nwins {percent(each.party_wins, 0)}"
            for number, each in enumerate(fights, 1)
        ]
        axes.set_xticks([start + _FIGHT / 2 for start in starts], names, size=SIZE - 1)
        axes.tick_params(axis="x", length=0)
        axes.set(ylim=(0, 1), xlim=(-0.08, times[-1] + 0.08))
        axes.set_title(
            titled("", "How much is left of each hero, while the party wins", width - 0.9), pad=10
        )
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
        part.legend(loc="outside lower center", ncols=columns)

    return Section(3.1 + 0.27 * -(-len(heroes) // columns), draw)
