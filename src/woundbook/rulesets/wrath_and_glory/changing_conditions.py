"""Putting conditions on, and taking them off (W21, W25, W39, W53)."""

from woundbook.authoring import Who
from woundbook.rulesets.wrath_and_glory.conditions import MATTERS_TO, described, effect_of
from woundbook.rulesets.wrath_and_glory.holdings import Immunities
from woundbook.rulesets.wrath_and_glory.state import Play, State


def put_on(
    play: Play,
    who: Who,
    rule: str,
    condition: str,
    number: int = 0,
    *,
    immunities: Immunities = (),
    because: str = "",
    giver: Who | None = None,
) -> None:
    """W21, W25: give someone a condition. Its `number` is its rating, if it can have one.

    With a `giver`, it lasts until their next turn.
    """
    if spared_by := dict(immunities).get(condition):
        play.say("W53", f"{spared_by}: {who} is immune, and is not {described(condition)}")
        return
    play.say(
        rule, f"{f'{because}: ' if because else ''}{who} is now {described(condition, number)}"
    )
    rating = number if effect_of(condition).rating else 0
    change = play.change if matters(play, who, condition) else play.flavour
    change(who, _with_condition, condition, rating, giver)
    if giver:
        play.change(giver, _has_given, who)


def matters(play: Play, who: Who, condition: str) -> bool:
    """False if it changes no number that is needed, so that the odds can leave it out."""
    details = MATTERS_TO.get(condition)
    return details is None or any(play.needs(who, detail) for detail in details)


def _has_given(_play: Play, _giver: Who, state: State, who: Who) -> State:
    return state._replace(gave=tuple(dict.fromkeys((*state.gave, who))))


def _with_condition(
    play: Play, who: Who, state: State, condition: str, rating: int, giver: Who | None
) -> State:
    after = state.with_condition(condition, rating, giver)
    if (kept := after.rating(condition)) > (rating or effect_of(condition).rating):
        play.say("W25", f"{who} was already {described(condition, kept)}, and stays so")
    return after


def take_off(play: Play, who: Who, state: State, rule: str, *conditions: str) -> State:
    """End those of the conditions that the character has."""
    for condition in conditions:
        if condition in state.conditions:
            play.say(rule, f"{who} is no longer {described(condition)}")
    return state.without(*conditions)
