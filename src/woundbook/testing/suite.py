"""`check_ruleset`, and the random games with which it begins."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice

from woundbook.core import limits
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table, view_of
from woundbook.testing.checks import check_action, check_sheets, check_states
from woundbook.testing.faults import showing
from woundbook.testing.flavour import check_flavour
from woundbook.testing.forecasts import check_forecasts
from woundbook.testing.independence import check_independent_targets
from woundbook.testing.keys import check_odds_keys
from woundbook.testing.lumps import check_lumps
from woundbook.testing.samples import Samples, varied
from woundbook.testing.survey import Survey

_ACTIONS_PER_GAME = 40


def check_ruleset(ruleset: AnyRuleset, *, games: int = 30) -> Counter[str]:
    """Check a game's play and its odds, with the party in its `example.yaml`, alike each time.

    It plays random games. Then it tries every action and field, checks each hint that the game
    gives the odds, and compares forecasts with a plain replay.

    Raises AssertionError, or whatever the rules raise, with an example. Returns how many actions
    were `played`, `refused` or `invalid`, how many games reached each outlook, and how many
    `forecasts` were compared.
    """
    tally: Counter[str] = Counter()
    samples = Samples(ruleset, seed=1)
    for table in islice(cycle(samples.tables(least=games)), games):
        _play_a_game(samples, table, tally)
    survey = Survey(Samples(ruleset, seed=0), games)
    for check in (check_lumps, check_flavour, check_odds_keys, check_independent_targets):
        check(survey)
    tally["forecasts"] = check_forecasts(survey)
    return tally


def _play_a_game(samples: Samples, table: Table, tally: Counter[str]) -> None:
    rng, outlooks = samples.rng, set()
    check_sheets(table)
    check_states(table)
    opening = iter(samples.example.opening if rng.randrange(2) else ())
    for _ in range(_ACTIONS_PER_GAME):
        action = next(opening, None) or next(_random_actions(samples, table))
        try:
            with showing(table, action):
                before, table = table, check_action(table, action, rng)
                check_states(table, before)
        except (Refused, InvalidInput) as error:
            tally["refused" if isinstance(error, Refused) else "invalid"] += 1
        else:
            tally["played"] += 1
            outlooks |= {table.states[who].outlook for who in table.characters}
    tally.update(outlooks)


def _random_actions(samples: Samples, table: Table) -> Iterator[Action]:
    """They favour what the game's views now offer. A few have a number at the dice limit."""
    rng, ruleset = samples.rng, table.ruleset
    while True:
        offers = view_of(table, rng.choice(list(table.characters))).offers
        menu = [*ruleset.action_types, *3 * offers, *6 * [ruleset.actions[0].do]]
        kind = ruleset.action_types[rng.choice(menu)]
        with suppress(InvalidInput):
            action = kind.parse(samples.fields(table, kind))
            numbers = [name for name, value in action.given().items() if type(value) is int]
            large = numbers and rng.randrange(10) == 0
            yield varied(action, {rng.choice(numbers): limits.DICE}) if large else action
