"""The odds of saved encounters, one after another, with any rests between them."""

from collections.abc import Mapping, Sequence
from typing import Any

from woundbook.campaign.balancing import Matchup
from woundbook.campaign.encounters import Encounters
from woundbook.core.errors import InvalidInput
from woundbook.core.words import complete, fold_name, matching, quote, unknown
from woundbook.odds.difficulty import RUNS
from woundbook.odds.evening import Leg, forecast_evening
from woundbook.odds.evening_reply import MOST_FIGHTS, Evening, FightReached
from woundbook.odds.reply import Forecast
from woundbook.odds.simulate import Progress


def evening_odds(
    campaign: Encounters,
    steps: Sequence[str],
    fields: Mapping[str, Any],
    rested: bool,
    seed: int,
    progress: Progress | None,
) -> Evening:
    """`fields` are those of a forecast's `fight`, and hold for each. Raises InvalidInput."""
    planned, matchups = read_steps(campaign, steps), []
    for name, _ in planned:
        if not (encounter := campaign.encounter(name)).members:
            raise InvalidInput(f"{name}: has no members")
        matchup = Matchup.of(campaign, encounter, rested, progress)
        matchups.append(matchup._replace(fields={**matchup.fields, **fields}))
    runs = fields.get("runs", RUNS)
    if len(planned) == 1:
        return _alone(planned[0][0], matchups[0].forecast(runs, seed))
    if fields.get("what_if") or fields.get("watch"):
        raise InvalidInput("what-ifs and watching are for one encounter at a time")
    legs = [
        Leg(name, matchup.asked(runs), rest)
        for (name, rest), matchup in zip(planned, matchups, strict=True)
    ]
    return forecast_evening(matchups[0].party(), legs, seed, matchups[0].progress)


def read_steps(campaign: Encounters, steps: Sequence[str]) -> list[tuple[str, str | None]]:
    """Each encounter's full name, with the rest before it. Raises InvalidInput."""
    saved = {fold_name(each.name): each.name for each in campaign.encounters()}
    if not saved:
        raise InvalidInput("No encounter is saved. `encounter save NAME` keeps the NPCs.")
    resting = list(dict.fromkeys(rest.split()[0] for rest in campaign.ruleset.rests))
    planned: list[tuple[str, str | None]] = []
    rest = None
    for step in (fold_name(str(step)) for step in steps):
        if step in saved or step.partition(" ")[0] not in resting:
            if not matching(step, saved):
                raise InvalidInput(unknown("encounter", step, [*saved.values(), *resting]))
            planned, rest = [*planned, (complete("encounter", step, saved.values()), rest)], None
        elif rest or not planned:
            raise InvalidInput(f"{quote(step)} must come between two encounters")
        else:
            rest = step
    if rest:
        raise InvalidInput(f"{quote(rest)} must come between two encounters")
    if not 1 <= len(planned) <= MOST_FIGHTS:
        raise InvalidInput(f"name from 1 to {MOST_FIGHTS} encounters")
    return planned


def _alone(name: str, forecast: Forecast) -> Evening:
    """With the very figures that the Encounters page gives it."""
    assert forecast.fight
    fight = FightReached(**dict(forecast.fight), name=name, reached=1)
    shared = {
        field: getattr(forecast, field)
        for field in ("runs", "margin_of_error", "assumptions", "inputs")
    }
    return Evening(
        fights=[fight],
        party_wins=fight.party_wins,
        anyone_dead_after=fight.anyone_dead_after,
        **shared,
    )
