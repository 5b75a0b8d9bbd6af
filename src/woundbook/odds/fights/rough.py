"""A first figure for a fight, to show while better ones are worked out."""

from woundbook.core.table import Table
from woundbook.odds.fights.assumptions import assumptions_of
from woundbook.odds.fights.one_by_one import play_one_by_one
from woundbook.odds.fights.request import read_lineup
from woundbook.odds.reply import Forecast
from woundbook.odds.simulate import margin_of_error

_FIGHTERS_IN_ALL = 420
_FEWEST_RUNS, _MOST_RUNS = 10, 100


def rough_forecast(table: Table, asked: object) -> Forecast:
    """A few runs of a forecast's `fight`, and fewer of a large one. Raises InvalidInput.

    They are played one by one, as playing all at once must first learn each kind of attack.
    """
    lineup = read_lineup(table, asked)
    fighters = sum(map(len, lineup.sides.values()))
    runs = min(max(_FIGHTERS_IN_ALL // fighters, _FEWEST_RUNS), _MOST_RUNS)
    assumptions = assumptions_of(lineup)
    return Forecast(
        method="simulated",
        runs=runs,
        margin_of_error=margin_of_error(runs),
        fight=play_one_by_one(lineup._replace(runs=runs), seed=0),
        inputs=assumptions,
        assumptions=assumptions,
    )
