"""The table from which the odds start: a scenario's actions, with every roll answered."""

from contextlib import suppress
from random import Random

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.referee import Referee, Waiting
from woundbook.core.table import Table
from woundbook.scenario.script import Script, at_action


def starting_table(script: Script) -> Table:
    """Raises InvalidInput if an action leaves a roll unanswered, or Refused."""
    table = script.table
    for number, action in enumerate(script.actions, 1):
        with at_action(number, action):
            table = play_without_rolling(table, action)
    return table


def check_allowed(table: Table, action: Action) -> None:
    """Raises Refused, with the rules' reason, if they forbid an action before its first roll."""
    with suppress(Waiting):
        Referee(table, action, Random(0), waits=lambda asked: bool(asked.dice)).run()


def play_without_rolling(table: Table, action: Action) -> Table:
    """The table after an action. Raises InvalidInput if that leaves a roll unanswered."""
    try:
        return Referee(table, action, Random(0), waits=lambda asked: bool(asked.dice)).run()[0]
    except Waiting as waiting:
        name, dice = waiting.question.asks.name, waiting.question.dice
        raise InvalidInput(f"answers: {name}: needs {dice}, as odds never depend on luck") from None
