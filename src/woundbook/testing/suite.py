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
from woundbook.testing.checks import check_action, check_sheets, check_states
from woundbook.testing.flavour import check_flavour
from woundbook.testing.forecasts import check_forecasts
from woundbook.testing.independence import check_independent_targets
from woundbook.testing.keys import check_odds_keys
from woundbook.testing.lumps import check_lumps
from woundbook.testing.samples import Example, Samples
from woundbook.testing.strategies import RandomInputs
from woundbook.testing.survey import Survey

_ACTIONS_PER_GAME = 30


def check_ruleset(ruleset: AnyRuleset, *, games: int = 30) -> Counter[str]:
    """Check a game's play and its odds, with the party in its `example.yaml`, alike each time.

    It plays random games. Then it tries every action and field, checks each hint that the game
    gives the odds, and compares forecasts with a plain replay.

    Raises AssertionError, or whatever the rules raise, with an example. Returns how many actions
    were `played`, `refused` or `invalid`, how many games reached each outlook, and how many
    `forecasts` were compared.
    """
    example = Example.of(ruleset)
    samples = Samples(example)
    tally = _play_random_games(ruleset, example, RandomInputs(samples), games)
    survey = Survey(ruleset, example, samples, games)
    for check in (check_lumps, check_flavour, check_odds_keys, check_independent_targets):
        check(survey)
    tally["forecasts"] = check_forecasts(survey)
    return tally


def _play_random_games(
    ruleset: AnyRuleset, example: Example, inputs: RandomInputs, games: int
) -> Counter[str]:
    house_rules, party, opening = example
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
        options = inputs.varied(data, house_rules, one_in=3)
        cast = [each._replace(sheet=inputs.varied(data, each.sheet, one_in=10)) for each in party]
        game = _Game(Table.empty(ruleset, options).joined_by(cast), data, tally)
        try:
            check_sheets(game.table)
            check_states(game.table)
            for action in opening if data.draw(st.booleans()) else ():
                game.play(action.as_json())
            for _ in range(_ACTIONS_PER_GAME):
                game.play(inputs.action(data, game.table))
        except Exception as error:
            error.add_note(game.transcript())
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

    def transcript(self) -> str:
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
