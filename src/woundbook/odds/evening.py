"""Several fights in a row, with the party carrying its wounds from each to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.errors import within
from woundbook.core.fight import stands
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.core.words import listing
from woundbook.odds.evening_reply import Evening, FightNotReached, FightReached
from woundbook.odds.fights.forecast import play_fight
from woundbook.odds.fights.lineup import read_lineup
from woundbook.odds.progress import part_of
from woundbook.odds.request import read_repeatable
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.sampler import sampler_for
from woundbook.odds.sampling.simulator import Runs
from woundbook.odds.simulate import Progress, margin_of_error
from woundbook.odds.what_if import AskedFight


class Leg(NamedTuple):
    """One fight of an evening."""

    name: str
    fight: AskedFight
    rest_before: str | None = None


def forecast_evening(party: Table, legs: Sequence[Leg], seed: int, progress: Progress) -> Evening:
    """`party` has only those who go from fight to fight, with the ids that they have in each.

    All the fights have the first's number of runs. Raises InvalidInput.
    """
    rests = []
    for leg in legs:  # bad input is an error even where no party would come to it
        with within(leg.name):
            read_lineup(*leg.fight)
        with within(leg.rest_before or ""):
            rests.append([read_repeatable(party, each) for each in _rest(party, leg.rest_before)])
    total, carried = legs[0].fight.request.runs, [TABLE, *party.characters]
    runs, bereaved = Runs(np.arange(total)), np.zeros(total, bool)
    fights: list[FightReached | FightNotReached] = []
    assumed: list[str] = []
    for place, (leg, rest) in enumerate(zip(legs, rests, strict=True)):
        heading: dict[str, Any] = {"name": leg.name, "rest_before": leg.rest_before}
        if not len(runs.numbers):
            fights.append(FightNotReached(**heading, reached=0))
            continue
        # The fights' dice differ, and the first has those that it would have alone.
        own_seed = seed + place * 1_000_003
        with sampler_for(party, [Move(each, each.do) for each in rest], own_seed + 1) as sampler:
            runs = sampler.play_in_order(range(len(rest)), runs)
        fought = play_fight(*leg.fight, runs, own_seed, part_of(progress, place, len(legs)))
        bereaved[runs.numbers] |= fought.lost_someone | _has_dead(party, fought.runs)
        winners = fought.runs.where(fought.won).of(carried)
        fights.append(
            FightReached(
                **heading,
                **dict(fought.odds),
                reached=len(runs.numbers) / total,
                health_before=_health(party, runs),
                health_after=_health(party, winners if fought.won.any() else fought.runs),
            )
        )
        assumed += fought.assumptions
        runs = winners
    progress(1)
    idle = {leg.rest_before: 0 for leg, rest in zip(legs, rests, strict=True) if not rest}
    inputs = [
        f"{party.ruleset.title}: {listing(party.names())}.",
        "The party carries all its hurts and spending from fight to fight, and stops at the"
        " first that it does not win. Each fight's figures are for the parties that reach it.",
        *(f"Nobody in this party can do anything in a {rest}." for rest in idle if rest),
    ]
    return Evening(
        fights=fights,
        party_wins=len(runs.numbers) / total,
        anyone_dead_after=bereaved.mean(),
        runs=total,
        margin_of_error=margin_of_error(total),
        assumptions=list(dict.fromkeys([*inputs, *assumed])),
        inputs=inputs,
    )


def _rest(party: Table, rest: str | None) -> Sequence[object]:
    sheets = {each.name: each.sheet for each in party.characters.values()}
    return party.ruleset.rest_actions(rest, sheets) if rest else ()


def _states(party: Table, runs: Runs, who: Who) -> tuple[list[Any], NDArray[np.intp]]:
    """The distinct states that someone has, and the place of each run's among them."""
    if who not in runs.states:
        return [party.states[who]], np.zeros(len(runs.numbers), np.intp)
    places, inverse = np.unique(runs.states[who], return_inverse=True)
    return [runs.values[place] for place in places], inverse


def _health(party: Table, runs: Runs) -> dict[str, float]:
    ruleset, means = party.ruleset, {}
    for who, character in party.characters.items():
        states, places = _states(party, runs, who)
        left = [ruleset.health(each) if stands(ruleset, each) else 0.0 for each in states]
        means[character.name] = float(np.take(left, places).mean())
    return means


def _has_dead(party: Table, runs: Runs) -> NDArray[np.bool_]:
    """Also counts a death during a rest, which no fight does."""
    dead = np.zeros(len(runs.numbers), bool)
    for who in party.characters:
        states, places = _states(party, runs, who)
        dead |= np.take([is_dead(each) for each in states], places)
    return dead
