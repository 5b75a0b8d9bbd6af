"""The start and end of a turn, and shaking off a condition (W21, W24, W26, W39)."""

from woundbook.authoring import InvalidInput, Refused, Who, d
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.conditions import effect_of, in_words
from woundbook.rulesets.wrath_and_glory.harm import (
    Victim,
    put_on,
    take_mortal_wounds,
    take_off,
)
from woundbook.rulesets.wrath_and_glory.making_a_test import make_test, pay_for_complication
from woundbook.rulesets.wrath_and_glory.recovery import recover
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dead

# W26: the attribute that resists each, and the DN. Poison's is its rating.
RESISTED_BY = {
    "bleeding": ("toughness", 4),
    "poisoned": ("toughness", 0),
    "on_fire": ("strength", 3),
}


def start_turn(play: Play, who: Who) -> None:
    """W39: fire, then poison, then regeneration."""
    sheet, afflictions = play.sheet(who), play.look(who, _afflictions)
    poison = play.look(who, _poison) if "poisoned" in afflictions else 0
    play.say("W21", f"{who} takes a turn")
    if "on_fire" in afflictions:
        take_mortal_wounds(play, Victim.at(play.table, who), play.roll(dice.FIRE, d(3), who))
    if poison and sheet.toughness and not play.look(who, is_dead):
        _test_against(play, who, "poisoned", sheet.toughness, poison)
    if sheet.regenerates and sheet.mob is None:
        play.change(who, _regenerate, sheet.regenerates)
    play.change(who, _open_turn)


def end_turn(play: Play, who: Who) -> None:
    """W39: bleeding does its harm, and then brief conditions lapse."""
    play.say("W39", f"The turn of {who} ends")
    if "bleeding" in play.look(who, _afflictions):
        play.say("W39", f"{who} is bleeding")
        take_mortal_wounds(play, Victim.at(play.table, who), 1)
    play.change(who, _close_turn)


def _open_turn(_play: Play, _who: Who, state: State) -> State:
    return state._replace(this_turn=())


def _close_turn(play: Play, who: Who, state: State) -> State:
    """W39: brief conditions wear off, but for those that were put on during this turn."""
    kept = state.this_turn or ()
    lapsed = [each for each in state.conditions if effect_of(each).lapses and each not in kept]
    return take_off(play, who, state, "W39", *lapsed)._replace(this_turn=None)


def _regenerate(play: Play, who: Who, state: State, wounds: int) -> State:
    """W24: the living recover that many Wounds."""
    if state.dead or not state.wounds:
        return state
    play.announce("W24", f"{who} regenerates")
    return recover(play, who, state, wounds, 0)


def resist(play: Play, who: Who, condition: str, pool: int | None) -> bool:
    """W26: a test that ends a condition. Whoever fights the flames falls Prone either way."""
    require_condition(play, who, condition)
    attribute, dn = RESISTED_BY[condition]
    if not (pool := pool or getattr(play.sheet(who), attribute)):
        raise InvalidInput(f"pool is required, as the sheet of {who} has no {attribute}")
    return _test_against(play, who, condition, pool, dn or play.look(who, _poison))


def _test_against(play: Play, who: Who, condition: str, pool: int, dn: int) -> bool:
    play.say("W26", f"{who} resists being {in_words(condition)}, with {pool} dice at DN {dn}")
    roller, outcome = make_test(play, who, pool, dn, has_shifts=False)
    end_condition(play, who, condition, outcome.success)
    if condition == "on_fire":
        put_on(play, who, "W26", "prone")
    pay_for_complication(play, roller, outcome.complication)
    return outcome.success


def require_condition(play: Play, who: Who, condition: str) -> None:
    """W26: only a condition that someone has can be resisted or treated."""
    if condition not in play.look(who, _afflictions):
        raise Refused("W26", f"{who} is not {in_words(condition)}")


def end_condition(play: Play, who: Who, condition: str, success: bool) -> None:
    if success:
        play.change(who, take_off, "W26", condition)
    else:
        play.announce("W26", f"{who} is still {in_words(condition)}")


def _afflictions(state: State) -> tuple[str, ...]:
    return tuple([each for each in state.conditions if each in RESISTED_BY])


def _poison(state: State) -> int:
    return state.rating("poisoned")
