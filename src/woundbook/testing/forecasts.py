"""Compares whole forecasts with the plain replay, while the engine's caches are warm."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import sqrt

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput
from woundbook.core.table import Table
from woundbook.odds.budget import Budget
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.reply import Forecast
from woundbook.odds.simulate import Fallback
from woundbook.testing.differences import ways
from woundbook.testing.faults import fault, label, showing, written
from woundbook.testing.replay import (
    ExactReplay,
    SeededPlay,
    States,
    TooLarge,
    advance,
    outlook_chances,
    states_of,
    with_states,
)
from woundbook.testing.samples import value_fields, varied
from woundbook.testing.survey import Case, Scene, Survey

_ROUNDS, _WORK = 2, 40_000
_EXACT_REPLAYS, _RUNS, _SIGMAS = 200, 20, 5
_FEW_WAYS = 6
_Chances = dict[States, float]


def check_forecasts(survey: Survey) -> int:
    """Forecast each action with each of its fields, and say how many could be compared."""
    compared = 0
    for scene, case in _simplest_cases(survey):
        table, action = case.table, case.action
        others = [each for each in scene.cases if each.had_effect and _ways(each) <= _FEW_WAYS]
        others = [each for each in others if each.play.reached.keys() & case.play.reached.keys()]
        # With a second action, only a small case stays small enough to replay exactly.
        partner = [survey.rng.choice(others).action] if others and _ways(case) <= _FEW_WAYS else []
        # The same forecast without the field goes first, in case it is then taken for this one.
        usual = {f.name: f.default for f in value_fields(type(action)) if f.name == case.field}
        if (plain := varied(action, usual)) != action:
            _forecast(table, [plain, *partner])
        compared += _compare(table, [action, *partner]) or _compare(table, [action])
    return compared


def _simplest_cases(survey: Survey) -> list[tuple[Scene, Case]]:
    """The case with an effect and the fewest dice, for each action, field and listed value.

    Then for each sheet, the same among the rolls that it makes at another, or meets from one.
    """
    best: dict[Hashable, tuple[Scene, Case]] = {}
    cases = [(scene, case) for scene in survey.scenes for case in scene.cases]
    for scene, case in sorted(cases, key=lambda each: (not each[1].had_effect, _ways(each[1]))):
        action = case.action
        value = vars(action).get(case.field)
        # Of a flag's two values, its default is in most other cases.
        if value is not False:
            listed = value if isinstance(value, str) else None
            best.setdefault((action.do, case.field, listed), (scene, case))
        for side in NAME_FIELDS if action.names("by") and case.play.rolls else ():
            best.setdefault((id(scene), side, *action.names(side)[:1]), (scene, case))
    return list({id(case): (scene, case) for scene, case in best.values()}.values())


def _ways(case: Case) -> int:
    return ways(case.play.asked)


def _forecast(table: Table, actions: Sequence[Action]) -> Forecast | None:
    """None if it is too large to calculate quickly, or if an action does not suit some state."""
    asked = {"rounds": _ROUNDS, "repeat": [action.as_json() for action in actions]}
    with suppress(InvalidInput), showing(table, actions[0]):
        return forecast_table(table, asked, Budget(_WORK), Fallback(exact=True))
    return None


def _compare(table: Table, actions: Sequence[Action]) -> bool:
    if (reply := _forecast(table, actions)) is None:
        return False
    try:
        rounds, runs = list(_exactly(table, actions)), 0
    except (TooLarge, InvalidInput):
        rounds, runs = _by_dice(table, actions), _RUNS
    for who, character in table.characters.items():
        for number, figures in enumerate(reply.characters[character.name].rounds or ()):
            for outlook, replayed in outlook_chances(table, rounds[number], who).items():
                chance = getattr(figures, outlook)
                spread = sqrt(max(chance * (1 - chance), 0) / runs) + 0.5 / runs if runs else 0
                if abs(chance - replayed) > _SIGMAS * spread + 1e-9:
                    raise fault(
                        "a forecast differs from the plain replay",
                        table,
                        actions[0],
                        *(f"then: {written(action)}" for action in actions[1:]),
                        f"After round {number + 1}, {label(table, who)} is {outlook} with chance "
                        f"{chance:.6g} in the forecast, and {replayed:.6g} in the replay",
                    )
    return True


def _exactly(table: Table, actions: Sequence[Action]) -> Iterator[_Chances]:
    replay, chances = ExactReplay(_EXACT_REPLAYS), {states_of(table): 1.0}

    def ends(action: Action, states: States) -> Iterator[tuple[States, float]]:
        return replay.tree(with_states(table, states), action).leaves()

    for _ in range(_ROUNDS):
        for action in actions:
            chances = advance(chances, partial(ends, action))
        yield chances


def _by_dice(table: Table, actions: Sequence[Action]) -> list[_Chances]:
    rounds: list[_Chances] = [{} for _ in range(_ROUNDS)]
    seeds = iter(SeededPlay.fair_seeds(_RUNS * _ROUNDS * len(actions)))
    for _ in range(_RUNS):
        now = table
        for chances in rounds:
            for action in actions:
                now = SeededPlay(now, next(seeds)).after(action)
            chances[states_of(now)] = chances.get(states_of(now), 0) + 1 / _RUNS
    return rounds
