"""The figures of a sweep: how each is taken from a forecast, named and put into words."""

from collections.abc import Collection, Mapping
from typing import Any

from woundbook.core.errors import InvalidInput
from woundbook.core.words import fold, unknown
from woundbook.odds.reply import ActionOdds

# By the last part of a figure's name: what it is, and whether more of it is good news.
_KINDS = {
    "down": ("chance of being down at the end", False),
    "dead": ("chance of being dead at the end", False),
    "mean_rounds_to_down": ("mean rounds to go down", True),
    "best_survival": ("chance of staying up with the best choices", True),
    "healed": ("chance of healing", True),
    "mean_days": ("mean days to heal", False),
    "median_days": ("days until half have healed", False),
    "p90_days": ("days until nine in ten have healed", False),
    "margin_of_error": ("margin of error", False),
    "party_wins": ("chance that the party wins", True),
    "enemies_win": ("chance that the enemies win", False),
    "undecided": ("chance that neither side wins", False),
    "anyone_down": ("chance that someone in the party goes down", False),
    "anyone_dead": ("chance that someone in the party dies in the fight", False),
    "anyone_dead_after": ("chance that someone in the party dies, or that it loses", False),
    "mean_rounds": ("mean rounds that the fight lasts", False),
}


def figures_of(parts: Mapping[str, Any], targets: Collection[str]) -> dict[str, float | None]:
    """A sweep's figures for these characters, from what `forecasts.calculate` gives."""
    figures: dict[str, float | None] = {}
    if fight := parts.get("fight"):
        figures |= {f"fight.{name}": each for name, each in fight if isinstance(each, float)}
        for name in filter(fight.party.__contains__, targets):
            fate = fight.characters[name]
            figures |= {f"{name}.down": fate.down, f"{name}.dead": fate.dead}
    for name in targets if "characters" in parts else ():
        figures |= _of_rounds(name, parts["characters"][name])
    if healing := parts.get("recovery_with_care") or parts.get("recovery"):
        figures |= healing.model_dump(exclude={"not_calculated"})
    if action := parts.get("action"):
        figures |= _of_action(action)
    if "margin_of_error" in parts:
        figures["margin_of_error"] = parts["margin_of_error"]
    return figures


def _of_rounds(name: str, each: Mapping[str, Any]) -> dict[str, float | None]:
    last = each["rounds"][-1] if each["rounds"] else None
    figures = {
        f"{name}.down": last and last["dying"] + last["dead"],
        f"{name}.dead": last and last["dead"],
        f"{name}.mean_rounds_to_down": each.get("mean_rounds_to_down"),
    }
    if each.get("best_survival") is not None:
        figures[f"{name}.best_survival"] = each["best_survival"]
    meters = each.get("mean_meters") or {}
    return figures | {f"{name}.{_mean_of(label)}": means[-1] for label, means in meters.items()}


def _of_action(action: ActionOdds) -> dict[str, float]:
    figures = {f"action.{name}": chance for name, chance in action.chances.items()}
    for name, each in action.characters.items():
        for label, change in each.meters.items():
            figures[f"action.{name}.{_mean_of(label)}"] = change.mean
        figures[f"action.{name}.down"] = each.outlook.down
    return figures


def _mean_of(label: str) -> str:
    return f"mean_{fold(label.replace('.', ' '))}"


def find_figure(typed: str, figures: list[str]) -> str:
    """The figure of that name, or else the first whose name ends so. Raises InvalidInput."""
    whole = (figure for figure in figures if fold(figure) == fold(typed))
    ending = (figure for figure in figures if fold(figure).endswith(f".{fold(typed)}"))
    if found := next(whole, None) or next(ending, None):
        return found
    raise InvalidInput(unknown("figure", typed, figures))


def figure_title(figure: str) -> str:
    """Such as `Vex: chance of being down at the end`."""
    name, _, kind = figure.rpartition(".")
    if name == "action":
        return f"One action: chance of {kind.replace('_', ' ')}"
    words = _KINDS[kind][0] if kind in _KINDS else f"{kind.replace('_', ' ')} at the end"
    if name.startswith("action."):
        words = words.replace("mean ", "mean change in ").replace("at the end", "from one action")
        name = name.removeprefix("action.")
    return words.capitalize() if name in ("", "fight") else f"{name}: {words}"


def is_good_news(figure: str) -> bool:
    """Whether more of it is good for the characters whom it is about."""
    return _KINDS.get(figure.rpartition(".")[2], ("", False))[1]
