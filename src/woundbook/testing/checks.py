"""What must hold of every table, and of every action played at one."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.questions import Answer, Question, answer_for
from woundbook.core.record import Record
from woundbook.core.referee import Referee, Waiting
from woundbook.core.report import EntryWriter, shared_status, status_of
from woundbook.core.stored import from_json, to_json
from woundbook.core.table import OUTLOOKS, TABLE, Table, Who, view_of


def check_sheets(table: Table) -> None:
    for model in (table.options, *(each.sheet for each in table.characters.values())):
        again = type(model).parse(_through_json(model.given()))
        _require(again.model_dump() == model.model_dump(), f"{model!r} does not survive given()")


def check_states(table: Table, before: Table | None = None) -> None:
    """Every state that is new since `before` can be stored, and shown."""
    ruleset, shared = table.ruleset, table.states[TABLE]
    for who, state in table.states.items():
        if before and state is before.states[who] and shared is before.states[TABLE]:
            continue
        _check_storable(table, who, state)
        if who == TABLE:
            _through_json(shared_status(table))
            view = ruleset.table_view(shared)
        else:
            outlook = status_of(table, who).model_dump(mode="json")["outlook"]
            agrees = outlook == state.outlook and outlook in OUTLOOKS
            _require(agrees, f"{state} has outlook {state.outlook}, and its status has {outlook}")
            view = view_of(table, who)
        for offer in view.offers:
            _require(offer in ruleset.action_types, f"a view offers unknown action {offer}")


def _check_storable(table: Table, who: Who, state: Any) -> None:
    kind = type(table.ruleset.shared) if who == TABLE else table.ruleset.state
    again = from_json(kind, _through_json(to_json(state)))
    _require(again == state and hash(again) == hash(state), f"{state} does not survive JSON")


def check_action(table: Table, action: Action, rng: Random) -> Table:
    """Play an action, and give the table after it. Raises Refused or InvalidInput as it does."""
    before = _snapshot(table)
    try:
        after, record, answers = _play(table, action, rng)
    except (Refused, InvalidInput) as error:
        _require(_snapshot(table) == before, "an action that did not happen changed the table")
        if isinstance(error, Refused):
            _require(error.rule in table.ruleset.rules, f"{error} cites an unknown rule")
        raise
    _require(_snapshot(table) == before, "an action changed the old table in place")
    for step in EntryWriter(after.characters).entry(1, record).steps:
        _require(step.rule in table.ruleset.rules, f"{step.text} cites unknown rule {step.rule}")
    _through_json(record.result)
    _check_replay(table, action, answers, after, record)
    return after


def _play(table: Table, action: Action, rng: Random) -> tuple[Table, Record, Sequence[Answer]]:
    """As at a web table: it stops at each choice, and resumes with the rolls so far."""

    def declared(question: Question) -> None:
        asks = question.asks
        _require(table.ruleset.asks.get(asks.name) == asks, f"{asks} is asked but not declared")

    def waits(question: Question) -> bool:
        declared(question)
        return question.dice is None

    earlier: Sequence[Answer] = ()
    while True:
        referee = Referee(table, action, rng, earlier, waits, declared)
        try:
            return *referee.run(), referee.answers
        except TypeError:
            # The referee hashes each new state, so a list in one shows up here first.
            for who, state in referee.changed.items():
                _check_storable(table, who, state)
            raise
        except Waiting as waiting:
            _require(len(waiting.answers) >= len(earlier), "a replay asks other questions")
            asked = waiting.question
            _require(asked.default in asked.options, f"{asked.asks} defaults to no option of its")
            earlier = (*waiting.answers, answer_for(asked, rng.choice(asked.options), rng))


def _check_replay(
    table: Table, action: Action, answers: Sequence[Answer], after: Table, record: Record
) -> None:
    """The same answers, written into the action as in a scenario, give the same result."""
    queues: dict[str, list[str]] = {}
    for answer in answers:
        queues.setdefault(answer.name, []).append(answer.value)
    written = table.ruleset.read_action(_through_json(action.as_json() | {"answers": queues}))
    try:
        again, retold = Referee(table, written, Random(), waits=lambda _: True).run()
    except (Waiting, Refused, InvalidInput) as error:
        raise AssertionError(f"the same answers now lead to {error!r}") from None
    same = again == after and retold.result == record.result
    same_rules = [step.rule for step in retold.steps] == [step.rule for step in record.steps]
    _require(same and same_rules, "the same answers give another result")


def _snapshot(table: Table) -> str:
    return repr((table.options, table.characters, table.states))


def _through_json(value: Any) -> Any:
    return json.loads(json.dumps(value))


def _require(holds: bool, fault: str) -> None:
    # Not `assert`, which `python -O` would drop.
    if not holds:
        raise AssertionError(fault)
