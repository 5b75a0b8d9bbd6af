"""What each option of an open choice leads to. Plain Python, quick enough for a prompt."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.questions import Choice
from woundbook.core.referee import Referee, Waiting
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.core.words import label
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.outcomes import (
    VIEW,
    aftermath,
    chances_of,
    mean,
    meters_of,
    outlook_of,
    states_after,
    tables_after,
)
from woundbook.odds.programs import Program, touched
from woundbook.odds.reply import Advice, Option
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
        waiting, budget = open_choice(table, checked), Budget().share(_WEIGH_SHARE)
        return advise(table, checked, waiting, budget, sees=lambda _: True)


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
    sees: Callable[[Who], bool] | None = None,
) -> Advice:
    """Weigh the choice at which `action` is waiting. Later choices take their defaults.

    `sees` says whose numbers the reader may know, with `TABLE` for the GM's own. By default, only
    those of the character whom the choice is about.
    """
    budget = budget or Budget().share(PROMPT_SHARE)
    question = waiting.question
    assert isinstance(question.asks, Choice)
    who = question.about or waiting.so_far.who[0]
    fields: list[dict[str, Any]] = [
        {
            "option": each,
            "label": question.asks.label(each),
            "default": each == question.default,
        }
        for each in question.options
    ]
    sees = sees or who.__eq__
    targets, by = (action.named(table, side) for side in NAME_FIELDS)
    taken = [_answered(action, waiting, option) for option in question.options]
    # The most telling figures come first, in case the budget runs out.
    missing, figure, programs = {}, "outlook", []
    try:
        for option, each in zip(fields, taken, strict=True):
            programs.append(explore(table, each, budget)[0])
            option.update(_for_chooser(table, programs[-1], who, budget))
        figure = "table"
        for option, program in zip(fields, programs, strict=True):
            option["table"] = _for_table(table, program, sees(TABLE), budget)
        # A chance of success, or the harm done, would give away the numbers of those involved.
        if all(map(sees, (*targets, *by))):
            figure = "chances"
            for option, each in zip(fields, taken, strict=True):
                option["chances"] = chances_of(table, each, budget)
            # An attacker, or a bodyguard, decides for the sake of what befalls the targets.
            for_others = who in by or who not in targets
            figure, others = "targets", [each for each in targets if for_others and each != who]
            for option, program in zip(fields, programs, strict=True):
                option["targets"] = {
                    table.spell(each): aftermath(table, program, each, budget) for each in others
                }
        figure = "stays_up"
        for option, program in zip(fields, programs, strict=True):
            if stays_up:
                after = tables_after(table, program, budget)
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


def _for_chooser(table: Table, program: Program, who: Who, budget: Budget) -> dict[str, Any]:
    states = states_after(table, program, who, budget)
    meters = meters_of(table, who, states, budget)
    budget.spend(VIEW * len(states))
    status = partial(table.ruleset.status, table.characters[who].sheet)
    living = [(status(state), chance) for state, chance in states.items() if not is_dead(state)]
    effects: dict[str, float] = defaultdict(float)
    for each, chance in living:
        for effect in each.effects:
            effects[effect] += chance
    spends = {}
    for name, now in _numbers(dict(status(table.states[who]))).items():
        left = [_numbers({name: getattr(each, name)}).get(name, now) for each, _ in living]
        if len(set(left)) == 1 and left[0] < now and label(name) not in meters:
            spends[label(name)] = now - left[0]
    return {
        "outlook": outlook_of(states),
        "meters": {name: mean(values) for name, values in meters.items()},
        "effects": effects,
        "spends": spends,
    }


def _for_table(table: Table, program: Program, gm: bool, budget: Budget) -> dict[str, float]:
    """The value to expect of each shared number."""
    ruleset, states = table.ruleset, {table.states[TABLE]: 1.0}
    if TABLE in touched(program):
        states = states_after(table, program, TABLE, budget)
    ends = [(ruleset.table_status(state), chance) for state, chance in states.items()]
    return {
        label(name): sum(end[name] * chance for end, chance in ends)
        for name in _numbers(ruleset.table_status(table.states[TABLE]))
        if gm or name not in ruleset.gm_only
    }


def _numbers(fields: Mapping[str, Any]) -> dict[str, int]:
    return {name: value for name, value in fields.items() if type(value) is int}


def _drop_settled_effects(table: Table, who: Who, options: list[dict[str, Any]]) -> None:
    """An effect that holds now, and will for any survivor of any option, is no news."""
    weighed = [option for option in options if "effects" in option]
    for effect in table.ruleset.status(table.characters[who].sheet, table.states[who]).effects:
        if all(o["effects"].get(effect, 0) + o["outlook"].dead > 1 - 1e-9 for o in weighed):
            for option in weighed:
                option["effects"].pop(effect, None)
