"""Figures in words, the same at the command line and in the browser."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from woundbook.core.table import DOWN, OUTLOOKS
from woundbook.core.words import first_few, label, listing
from woundbook.odds.evening_reply import Evening
from woundbook.odds.reply import (
    ActionOdds,
    Aftermath,
    Forecast,
    Healing,
    MeterChange,
    Option,
    Prospects,
    Sweep,
)

_MOST_NAMED = 8
_LIKELY = 0.5


def percent(chance: float, decimals: int = 1) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance < 1e-15 or chance > 1 - 1e-12:
        return f"{abs(chance):.0%}"
    least = 10 ** -(decimals + 2)
    sign = "<" if chance < least else ">" if chance > 1 - least else ""
    return f"{sign}{min(max(chance, least), 1 - least):.{decimals}%}"


def amount(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{round(number, 1):g}"


def signed(number: float) -> str:
    """A mean change, which is often small."""
    return f"{round(number, 2) + 0:+g}"


def figure_text(figure: str, value: float | None) -> str:
    """One cell of a sweep."""
    if value is None or Sweep.is_chance(figure):
        return "-" if value is None else percent(value)
    return signed(value) if figure.startswith("action.") else amount(value)


def option_in_brief(option: Option, among: list[Option]) -> list[str]:
    """Where an option leads, leaving out the numbers on which all the options agree."""
    if option.outlook is None:
        return []
    risks = [f"{name} {percent(p)}" for name, p in option.outlook if name in DOWN and p > 0]
    meters = [
        f"{name} {amount(value)}"
        for name, value in _differing(option, among, attrgetter("meters")).items()
        if not any(other.label == name for other in among)
    ]
    later = [] if option.stays_up is None else [f"still up at the end {percent(option.stays_up)}"]
    chances = [
        f"{name.replace('_', ' ')} {percent(chance)}"
        for name, chance in _differing(option, among, attrgetter("chances")).items()
    ]
    costs = [
        f"costs {n} {name}" for name, n in _differing(option, among, attrgetter("spends")).items()
    ]
    shared = [
        f"{name} {round(n, 2):g}"
        for name, n in _differing(option, among, attrgetter("table")).items()
    ]
    targets = [
        f"{name} {_aftermath_in_brief(each, name, among)}"
        for name, each in option.targets.items()
        if any(other.targets.get(name) != each for other in among)
    ]
    # That the chooser stays up is news only where it is what the choice is about.
    safe = [] if chances or targets or (shared and not meters) else ["stays up"]
    return [*chances, *(risks or safe), *meters, *costs, *shared, *targets, *later] or ["stays up"]


def _differing(
    option: Option, among: list[Option], part: Callable[[Option], Mapping[str, float]]
) -> dict[str, float]:
    """An option's numbers, without those on which all the options agree."""
    return {
        name: value
        for name, value in part(option).items()
        if any(abs(part(other).get(name, 0) - value) > 1e-9 for other in among)
    }


def _aftermath_in_brief(aftermath: Aftermath, target: str, among: list[Option]) -> str:
    # A blow that kills outright may move no meter, so the harder option could look the softer.
    deadly = any(o.targets[target].outlook.dead > _LIKELY for o in among if target in o.targets)
    meters = {} if deadly and aftermath.outlook.down else aftermath.meters
    changes = [f"{signed(m.mean)} {name}" for name, m in meters.items() if m.mean]
    down = [f"down {percent(aftermath.outlook.down)}"] if aftermath.outlook.down else []
    return listing([*changes, *down]) or "unharmed"


def option_effects(option: Option, among: list[Option]) -> list[str]:
    twin = next(other for other in among if other.effects == option.effects)
    if twin is not option and len(option.effects) > 1:
        return [f"Effects as for {twin.label}"]
    # Effects with the same chance come together, so the first can stand for them all.
    lines: dict[str, str] = {}
    for text, chance in sorted(option.effects.items(), key=lambda item: -round(item[1], 9)):
        if chance > 1 - 1e-9:
            lines[text] = text
        else:
            lines.setdefault(percent(chance), f"{percent(chance)}: {text}")
    return list(lines.values())[:5]


def prospects_in_brief(prospects: Prospects) -> dict[str, str]:
    figures, missing = {}, prospects.not_calculated
    if prospects.rounds:
        last, rounds = prospects.rounds[-1], len(prospects.rounds)
        figures = {f"Down after round {rounds}": percent(last.down), "Dead": percent(last.dead)}
    mean = prospects.mean_rounds_to_down
    unknown = "not calculated" if "mean_rounds_to_down" in missing else "may never go down"
    figures["Mean rounds to go down"] = unknown if mean is None else amount(mean)
    if prospects.best_survival is not None:
        figures["Still up with the best choices"] = percent(prospects.best_survival)
    meters = prospects.mean_meters or {}
    return figures | {f"Mean {name} at the end": amount(each[-1]) for name, each in meters.items()}


def changes_at_all(change: MeterChange) -> bool:
    return any(change.distribution)


def action_in_brief(action: ActionOdds, meters: bool = False) -> dict[str, str]:
    """With `meters`, also the mean change in each."""
    figures = {label(name): percent(chance) for name, chance in action.chances.items()}
    for name, each in action.characters.items():
        own = {
            f"Mean {m}": signed(change.mean)
            for m, change in each.meters.items()
            if meters and changes_at_all(change)
        }
        own |= {"Down": percent(each.outlook.down)} if each.outlook.down else {}
        whose = f"{name}: " if len(action.characters) > 1 else ""
        figures |= {whose + what: figure for what, figure in own.items()}
    return figures


def how_simulated(forecast: Forecast | Evening) -> str:
    """Empty for a forecast that was calculated."""
    if not forecast.margin_of_error:
        return ""
    is_fight = isinstance(forecast, Evening) or forecast.fight
    why = "Played" if is_fight else "Too large to calculate, so simulated"
    return f"{why} {forecast.runs:,} times. {within_margin(forecast.margin_of_error)}"


def within_margin(margin_of_error: float) -> str:
    return f"Each chance is good to within {margin_of_error:.1%}, 19 times in 20."


def nearest_in_words(sweep: Sweep, figure: str, value: float) -> str:
    def where(row: Mapping[str, Any]) -> str:
        values = ", ".join(f"{name}={row[name]}" for name in sweep.varied)
        return f"{values} gives {figure_text(figure, row[figure])}"

    rows = [where(row) for row in sweep.nearest(figure, value)]
    found = first_few(rows, _MOST_NAMED, "; ") or "no cell has that figure"
    return f"Nearest to {figure} {figure_text(figure, value)}: {found}."


def healing_in_brief(healing: Healing) -> dict[str, str]:
    chances = {"Heals": healing.healed, "Dies": healing.dead}
    days = {
        "Mean days, for those who heal": healing.mean_days,
        "Days for half of those who heal": healing.median_days,
        "Days for nine in ten of those who heal": healing.p90_days,
    }
    figures = {name: "-" if chance is None else percent(chance) for name, chance in chances.items()}
    return figures | {name: "-" if each is None else amount(each) for name, each in days.items()}


def settled(prospects: Prospects) -> str | None:
    """The outlook of one who is sure to have it after every round."""
    rounds = prospects.rounds or []
    sure = (name for name in OUTLOOKS if all(getattr(each, name) > 1 - 1e-12 for each in rounds))
    return next(sure, None) if rounds else None


def small_print(reply: Forecast | Sweep | Evening) -> list[str]:
    figures: dict[str, list[str]] = {}
    for what, why in reply.not_calculated.items():
        figures.setdefault(why, []).append(what.removeprefix("characters."))
    reasons = [
        f"Not calculated, as {why}: {first_few(names, _MOST_NAMED)}."
        for why, names in figures.items()
    ]
    return [*reply.assumptions, *reasons]
