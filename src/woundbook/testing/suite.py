"""Playing whole random games."""

import json
from collections import Counter
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table
from woundbook.scenario.script import opened, read_character
from woundbook.testing.checks import check_action, check_sheets, check_states
from woundbook.testing.strategies import Inventor

_ACTIONS_PER_GAME = 30


def check_ruleset(ruleset: AnyRuleset, *, games: int = 30) -> Counter[str]:
    """Play random games with the party in the ruleset's `example.yaml`, the same ones each time.

    Raises AssertionError, or whatever the rules raise, with the game that led to it. Returns how
    many actions were `played`, `refused` or `invalid`, and how many games reached each outlook.
    """
    with opened(ruleset.example) as example:
        party = [read_character(ruleset, *each) for each in example["characters"].items()]
        house_rules = ruleset.options.parse(example.get("options"))
        opening = example.get("actions") or []
        inventor = Inventor([*(each.sheet for each in party), *map(ruleset.read_action, opening)])
    tally: Counter[str] = Counter()

    @given(st.data())
    @settings(
        max_examples=games,
        derandomize=True,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    def random_game(data: st.DataObject) -> None:
        options = inventor.varied(data, house_rules, one_in=3)
        cast = [each._replace(sheet=inventor.varied(data, each.sheet, one_in=10)) for each in party]
        game = _Game(Table.empty(ruleset, options).joined_by(cast), data, tally)
        try:
            check_sheets(game.table)
            check_states(game.table)
            for action in opening if data.draw(st.booleans()) else ():
                game.play(action)
            for _ in range(_ACTIONS_PER_GAME):
                game.play(inventor.action(data, game.table))
        except Exception as error:
            error.add_note(game.story())
            raise
        tally.update(game.outlooks)

    random_game()
    return tally


class _Game:
    def __init__(self, table: Table, data: st.DataObject, tally: Counter[str]) -> None:
        self.table = table
        self.outlooks: set[str] = set()
        self._data, self._tally = data, tally
        self._rng = Random(data.draw(st.integers(0, 2**16)))
        self._actions: list[Any] = []

    def play(self, written: Any) -> None:
        self._actions.append(written)
        before = self.table
        try:
            self.table = check_action(
                before,
                before.ruleset.read_action(written),
                self._rng,
                lambda options: self._data.draw(st.sampled_from(options)),
            )
        except (Refused, InvalidInput) as error:
            self._tally["refused" if isinstance(error, Refused) else "invalid"] += 1
            return
        self._tally["played"] += 1
        check_states(self.table, before)
        self.outlooks |= {self.table.states[who].outlook for who in self.table.characters}

    def story(self) -> str:
        """The game so far, to explain a failure."""
        table = self.table
        return "\n".join(
            [
                f"options: {json.dumps(table.options.given())}",
                *(f"{each.name}: {each.sheet!r}" for each in table.characters.values()),
                *(f"- {json.dumps(action)}" for action in self._actions),
                *(f"{each.name}: {table.states[who]}" for who, each in table.characters.items()),
            ]
        )
