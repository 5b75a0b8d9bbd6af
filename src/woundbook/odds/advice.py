"""What each option of an open choice leads to. Plain Python, quick enough for a prompt."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.questions import Choice
from woundbook.core.referee import Referee, Waiting
from woundbook.core.table import OUTLOOKS, TABLE, Table, Who
from woundbook.odds.budget import CHANGE, REPLAY, Budget, OverBudget
from woundbook.odds.programs import multiply_out
from woundbook.odds.reply import Advice, Chances, Option
from woundbook.odds.starting_table import starting_table
from woundbook.odds.tree import explore
from woundbook.scenario.script import Source, opened, read_script

PROMPT_SHARE = 0.02
"""The part of the budget that advice may use while someone waits at a prompt."""
_WEIGH_SHARE = 0.2


def weigh(scenario: Source, action: Action | Mapping[str, Any]) -> Advice:
    """Play a scenario's actions, then weigh the first choice that `action` leaves open.

    Raises InvalidInput if it leaves none, or leaves an earlier roll unanswered, or Refused.
    """
    with opened(scenario) as parts:
        table = starting_table(read_script(parts))
    with within("action"):
        checked = table.ruleset.read_action(action)
        return advise(table, checked, open_choice(table, checked), Budget().share(_WEIGH_SHARE))


def open_choice(table: Table, action: Action) -> Waiting:
    """Play an action up to its first unanswered question, which must be a choice."""
    try:
        Referee(table, action, Random(), waits=lambda _: True).run()
    except Waiting as waiting:
        if waiting.question.dice:
            problem = "must be answered, as it is rolled before the choice"
            raise InvalidInput(f"answers: {waiting.question.asks.name}: {problem}") from None
        return waiting
    raise InvalidInput("the action leaves no choice open")


def advise(
    table: Table,
    action: Action,
    waiting: Waiting,
    budget: Budget | None = None,
    stays_up: Callable[[Table, Who], float] | None = None,
) -> Advice:
    """Weigh the choice at which `action` is waiting. Later choices take their defaults."""
    budget = budget or Budget().share(PROMPT_SHARE)
    question = waiting.question
    assert isinstance(question.asks, Choice)
    who = question.about or waiting.so_far.who[0]
    fields: list[dict[str, Any]] = [
        {
            "option": each,
            "label": question.asks.option.format(each),
            "default": each == question.default,
        }
        for each in question.options
    ]
    taken = [_answered(action, waiting, option) for option in question.options]
    missing, figure = {}, "outlook"
    try:
        for option, each in zip(fields, taken, strict=True):
            option.update(_consequences(table, each, who, budget))
        figure = "stays_up"
        for option, each in zip(fields, taken, strict=True):
            if stays_up:
                after = _tables_after(table, each, budget, only=None)
                option["stays_up"] = min(
                    sum(chance * stays_up(end, who) for end, chance in after), 1
                )
    except (OverBudget, InvalidInput) as reason:
        # An answer typed ahead may not fit the dice that some option leads to.
        missing[figure] = table.spell(str(reason))
    _drop_settled_effects(table, who, fields)
    return Advice(
        question=question.asks.name,
        text=table.spell(question.text),
        about=table.spell(who),
        options=[Option(**option) for option in fields],
        not_calculated=missing,
    )


def _answered(action: Action, waiting: Waiting, option: str) -> Action:
    """The action with every answer so far, and this option."""
    queues: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for answer in waiting.answers:
        queues[answer.name] += (answer.value,)
    for name, typed in action.answers.items():
        queues[name] += typed[len(queues[name]) :]
    queues[waiting.question.asks.name] += (option,)
    return action.model_copy(update={"answers": dict(queues)})


def _tables_after(
    table: Table, action: Action, budget: Budget, only: Who | None
) -> Iterator[tuple[Table, float]]:
    ends: dict[tuple[tuple[Who, Any], ...], float] = defaultdict(float)
    program, _ = explore(table, action, budget)
    for changes, chance in multiply_out(program, budget, only).outcomes.items():
        budget.spend(CHANGE * len(changes))
        changed: dict[Who, Any] = {}
        for change in changes:
            if only in (None, change.who):
                changed[change.who] = change.apply(
                    changed.get(change.who, table.states[change.who])
                )
        ends[tuple(changed.items())] += chance
    for end, chance in ends.items():
        yield replace(table, states={**table.states, **dict(end)}), chance


def _consequences(table: Table, action: Action, who: Who, budget: Budget) -> dict[str, Any]:
    ruleset, sheet = table.ruleset, table.characters[who].sheet
    outlook = dict.fromkeys(OUTLOOKS, 0.0)
    meters: dict[str, float] = defaultdict(float)
    effects: dict[str, float] = defaultdict(float)
    for end, chance in _tables_after(table, action, budget, only=who):
        budget.spend(4 * REPLAY)
        state = end.states[who]
        outlook[state.outlook] += chance
        for meter in ruleset.view(sheet, state, table.states[TABLE]).meters:
            meters[meter.label] += chance * meter.value
        for effect in ruleset.status(sheet, state).effects if state.outlook != "dead" else ():
            effects[effect] += chance
    return {"outlook": Chances.model_validate(outlook), "meters": meters, "effects": effects}


def _drop_settled_effects(table: Table, who: Who, options: list[dict[str, Any]]) -> None:
    """An effect that holds now, and will for any survivor of any option, is no news."""
    weighed = [option for option in options if "effects" in option]
    for effect in table.ruleset.status(table.characters[who].sheet, table.states[who]).effects:
        if all(o["effects"].get(effect, 0) + o["outlook"].dead > 1 - 1e-9 for o in weighed):
            for option in weighed:
                option["effects"].pop(effect, None)
