"""The charts of a forecast: a fight, rounds, meters, one action and a recovery."""

from functools import partial
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from woundbook.core.table import OUTLOOKS
from woundbook.odds.charts.evenings import wear_section
from woundbook.odds.charts.style import (
    FILLS,
    LINES,
    SIZE,
    Panel,
    Section,
    panels,
    shortened,
    titled,
    wrapped,
)
from woundbook.odds.evening_reply import Evening, FightReached
from woundbook.odds.fight_wording import evening_in_words, fight_in_words
from woundbook.odds.reply import ActionOdds, Chances, FightOdds, Forecast, Healing, MeterChange
from woundbook.odds.wording import (
    action_in_brief,
    changes_at_all,
    how_simulated,
    percent,
    settled,
    signed,
)

_DASHES = ("-", "--", ":", "-.")
_MOST_FIGHTERS = 24
_MOST_LABELLED = 8


def forecast_sections(reply: Forecast, width: float) -> list[Section]:
    sections = _fight(reply.fight, width) if reply.fight else []
    everyone = {name: each for name, each in reply.characters.items() if each.rounds}
    changing = {name: each for name, each in everyone.items() if not settled(each)} or everyone
    outlooks = [
        Panel(
            name,
            f"{percent(rounds[-1].down)} down after round {len(rounds)}",
            partial(_outlooks, rounds),
        )
        for name, each in changing.items()
        if (rounds := each.rounds)
    ]
    meters = [
        Panel(name, "mean of each meter", partial(_meters, each.mean_meters))
        for name, each in changing.items()
        if each.mean_meters
    ]
    sections += [*panels(outlooks, width, legend=True), *panels(meters, width)]
    if reply.action:
        sections += _action(reply.action, width)
    if reply.recovery:
        sections.append(
            Section(3.9, partial(_healing, reply.recovery, reply.recovery_with_care, width))
        )
    if sections and reply.margin_of_error:
        sections.append(_words(how_simulated(reply), width, bold=False))
    return sections


def evening_sections(evening: Evening, width: float) -> list[Section]:
    played, (first, *later) = _words(how_simulated(evening), width, bold=False), evening.fights
    if not later and isinstance(first, FightReached):
        return [*_fight(first, width), played]
    return [_words(evening_in_words(evening), width), wear_section(evening, width), played]


def _words(text: str, width: float, bold: bool = True) -> Section:
    size = SIZE + 1 if bold else SIZE - 1
    lines = wrapped(text, width - 0.24, size, bold)

    def draw(part: SubFigure) -> None:
        weight = "bold" if bold else "normal"
        part.text(0.12 / width, 0.45, "\n".join(lines), size=size, weight=weight, va="center")

    return Section(0.2 + len(lines) * size / 55, draw)


def _fight(fight: FightOdds, width: float) -> list[Section]:
    enemies = [name for name in fight.characters if name not in fight.party]
    names = [*fight.party, *enemies][:_MOST_FIGHTERS]

    def draw(part: SubFigure) -> None:
        axes, fates = part.add_subplot(), [fight.characters[name] for name in names]
        # A gap sets the party apart from its enemies.
        places = [place + 0.6 * (name in enemies) for place, name in enumerate(names)]
        bars = axes.barh(places, [f.down for f in fates], 0.7, color=FILLS["dying"], label="down")
        axes.barh(places, [f.dead for f in fates], 0.7, color=FILLS["dead"], label="of which dead")
        axes.bar_label(bars, [percent(fate.down, decimals=0) for fate in fates], padding=3)
        axes.set_yticks(places, [shortened(name, int(3 * width)) for name in names])
        axes.set(xlim=(0, 1.22), xticks=(0, 0.5, 1), ylim=(places[-1] + 0.7, -0.7))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        more = f" (first {len(names)})" if len(fight.characters) > len(names) else ""
        axes.set_title(f"As the fight ends{more}")
        part.legend(loc="outside lower center", ncols=2)

    return [_words(fight_in_words(fight), width), Section(1.5 + 0.3 * len(names), draw)]


def _outlooks(rounds: list[Chances], axes: Axes) -> None:
    floor, edges = [0.0] * len(rounds), [number + 0.5 for number in range(len(rounds) + 1)]
    for outlook in reversed(OUTLOOKS):
        top = [low + getattr(each, outlook) for low, each in zip(floor, rounds, strict=True)]
        axes.stairs(top, edges, baseline=floor, fill=True, color=FILLS[outlook], label=outlook)
        floor = top
    _by_round(axes, len(rounds))
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _meters(meters: dict[str, list[float]], axes: Axes) -> None:
    for (label, means), colour, dashes in zip(meters.items(), cycle(LINES), cycle(_DASHES)):
        marker = "o" if len(means) <= 20 else ""
        rounds = range(1, len(means) + 1)
        axes.plot(rounds, means, dashes, color=colour, marker=marker, markersize=4, label=label)
        _by_round(axes, len(means))
    axes.set_ylim(0, 1.35 * max(1, *map(max, meters.values())))  # with room for the legend
    axes.grid(axis="y")
    axes.legend(loc="upper left", ncols=3, fontsize=SIZE - 2, borderaxespad=0)


def _by_round(axes: Axes, rounds: int) -> None:
    axes.set(xlabel="Round", xlim=(0.5, rounds + 0.5))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))


def _action(action: ActionOdds, width: float) -> list[Section]:
    changes = [
        Panel(name, f"{label}, mean {signed(change.mean)}", partial(_change, label, change))
        for name, each in action.characters.items()
        for label, change in each.meters.items()
        if changes_at_all(change)
    ]
    figures = [f"{what} {figure}" for what, figure in action_in_brief(action).items()]
    figures += [] if changes or action.not_calculated else ["No meter changes"]
    headline = " · ".join(["One action", *figures])
    return [_words(headline, width), *panels(changes, width)]


def _change(label: str, change: MeterChange, axes: Axes) -> None:
    # A long tail of amounts too unlikely to see would squeeze the rest.
    seen = {amount: chance for amount, chance in change.distribution.items() if chance >= 5e-4}
    bars = axes.bar(list(seen), list(seen.values()), color=LINES[0])
    if max(seen) - min(seen) < _MOST_LABELLED:
        labels = [percent(chance, decimals=0) for chance in seen.values()]
        axes.bar_label(bars, labels, size=SIZE - 2, padding=2)
    margin = 0.8 if len(seen) > 2 else 1.8
    axes.set(xlabel=f"Change in {label}", xlim=(min(seen) - margin, max(seen) + margin))
    axes.set_ylim(0, 1.15 * max(seen.values()))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _healing(untended: Healing, with_care: Healing | None, width: float, part: SubFigure) -> None:
    axes, healings = part.add_subplot(), {"Untended": untended, "With care": with_care}
    for (label, healing), colour, dashes in zip(healings.items(), LINES, _DASHES, strict=False):
        if healing and healing.healed is not None:
            days, shares = zip((0.0, 0.0), *healing.curve, strict=True)
            text = f"{label}: {percent(healing.healed)} heal in the end"
            axes.step(days, shares, dashes, where="post", color=colour, linewidth=2, label=text)
            axes.axhline(healing.healed, color=colour, linewidth=1, linestyle=":")
    axes.set_title(titled(untended.patient, "chance of being healed", width - 0.9))
    axes.set(xlabel="Days", xlim=(0, max(axes.get_xlim()[1], 1)), ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    part.legend(loc="outside lower center", ncols=int(width // 3.5))
