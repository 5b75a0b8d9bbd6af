"""Figures in words, the same at the command line and in the browser."""

from woundbook.core.table import DOWN, OUTLOOKS
from woundbook.odds.reply import Forecast, Healing, Option, Prospects, Sweep

_MOST_NAMED = 8


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance < 1e-15 or chance > 1 - 1e-12:
        return f"{abs(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def amount(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{round(number, 1):g}"


def option_in_brief(option: Option, among: list[Option]) -> list[str]:
    """Where an option leads, leaving out the meters on which all the options agree."""
    if option.outlook is None:
        return []
    risks = [f"{name} {percent(p)}" for name, p in option.outlook if name in DOWN and p > 0]
    meters = [
        f"{label} {amount(value)}"
        for label, value in option.meters.items()
        if any(abs(other.meters.get(label, 0) - value) > 1e-9 for other in among)
        and not any(other.label == label for other in among)
    ]
    later = [] if option.stays_up is None else [f"still up at the end {percent(option.stays_up)}"]
    return [*(risks or ["stays up"]), *meters, *later]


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
    return figures


def healing_in_brief(healing: Healing) -> dict[str, str]:
    chances = {"Heals": healing.healed, "Dies": healing.dead}
    days = {
        "Mean days to heal": healing.mean_days,
        "Half heal within (days)": healing.median_days,
        "Nine in ten within (days)": healing.p90_days,
    }
    figures = {name: "-" if chance is None else percent(chance) for name, chance in chances.items()}
    return figures | {name: "-" if each is None else amount(each) for name, each in days.items()}


def settled(prospects: Prospects) -> str | None:
    """The outlook of one who is sure to have it after every round."""
    rounds = prospects.rounds or []
    sure = (name for name in OUTLOOKS if all(getattr(each, name) > 1 - 1e-12 for each in rounds))
    return next(sure, None) if rounds else None


def small_print(reply: Forecast | Sweep) -> list[str]:
    figures: dict[str, list[str]] = {}
    for what, why in reply.not_calculated.items():
        figures.setdefault(why, []).append(what.removeprefix("characters."))
    reasons = [
        f"Not calculated, as {why}: {', '.join(names[:_MOST_NAMED])}"
        + (f" and {len(names) - _MOST_NAMED:,} more." if len(names) > _MOST_NAMED else ".")
        for why, names in figures.items()
    ]
    return [*reply.assumptions, *reasons]
