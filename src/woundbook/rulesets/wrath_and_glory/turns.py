"""The start and end of a turn, and shaking off a condition (W21, W24, W26, W39)."""

from woundbook.authoring import InvalidInput, Refused, Who, d
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.conditions import LAPSING, in_words, is_reminder
from woundbook.rulesets.wrath_and_glory.dice_tests import make_test, pay_for_complication
from woundbook.rulesets.wrath_and_glory.harm import put_on, take_off
from woundbook.rulesets.wrath_and_glory.hits import take_mortal_wounds
from woundbook.rulesets.wrath_and_glory.recovery import recover
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play, is_dead

# W26: the attribute that resists each, and the DN. Poison's is its rating.
_RESISTED_BY = {
    "bleeding": ("toughness", 4),
    "poisoned": ("toughness", 0),
    "on_fire": ("strength", 3),
}


def start_turn(play: Play, who: Who) -> None:
    """W39: fire, then poison, then regeneration.

    Without the full rules a turn has no end (W21), so what would end it takes poison's place.
    """
    sheet, (on_fire, bleeding, poison) = play.sheet(who), play.look(who, _afflictions)
    play.say("W21", f"{who} takes a turn")
    if on_fire:
        take_mortal_wounds(play, who, play.roll(dice.FIRE, d(3), who))
    if not play.options.full_rules:
        _bleed_and_lapse(play, who, bleeding and not play.look(who, is_dead), "W21")
    elif poison and sheet.toughness and not play.look(who, is_dead):
        _test_against(play, who, "poisoned", sheet.toughness, poison)
    if sheet.regenerates and sheet.mob is None:
        play.change(who, _regenerate, sheet.regenerates)


def end_turn(play: Play, who: Who) -> None:
    """W39: bleeding does its harm, and then brief conditions lapse."""
    play.say("W39", f"The turn of {who} ends")
    if play.options.full_rules:
        _bleed_and_lapse(play, who, play.look(who, _is_bleeding), "W39")


def _bleed_and_lapse(play: Play, who: Who, bleeding: bool, rule: str) -> None:
    if bleeding:
        play.say(rule, f"{who} is bleeding")
        take_mortal_wounds(play, who, 1)
    reminders = all(is_reminder(each, play.options.full_rules) for each in LAPSING)
    (play.flavour if reminders else play.change)(who, take_off, rule, *LAPSING)


def _regenerate(play: Play, who: Who, fighter: Fighter, wounds: int) -> Fighter:
    """W24: the living recover that many Wounds."""
    if fighter.dead or not fighter.wounds:
        return fighter
    play.announce("W24", f"{who} regenerates")
    return recover(play, who, fighter, wounds, 0)


def resist(play: Play, who: Who, condition: str, pool: int | None) -> bool:
    """W26: a test that ends a condition. Whoever fights the flames falls Prone either way."""
    require_condition(play, who, condition)
    attribute, dn = _RESISTED_BY[condition]
    if not (pool := pool or getattr(play.sheet(who), attribute)):
        raise InvalidInput(f"pool: is required, as the sheet of {who} has no {attribute}")
    return _test_against(play, who, condition, pool, dn or play.look(who, _afflictions)[2])


def _test_against(play: Play, who: Who, condition: str, pool: int, dn: int) -> bool:
    play.say("W26", f"{who} resists being {in_words(condition)}, with {pool} dice at DN {dn}")
    roller, outcome = make_test(play, who, pool, dn, has_shifts=False)
    end_condition(play, who, condition, outcome.success)
    if condition == "on_fire":
        put_on(play, who, play.options.full_rules, "W26", "prone")
    pay_for_complication(play, roller, outcome.complication)
    return outcome.success


def require_condition(play: Play, who: Who, condition: str) -> None:
    """W26: only a condition that someone has can be resisted or treated."""
    afflictions = dict(
        zip(("on_fire", "bleeding", "poisoned"), play.look(who, _afflictions), strict=True)
    )
    if not afflictions[condition]:
        raise Refused("W26", f"{who} is not {in_words(condition)}")


def end_condition(play: Play, who: Who, condition: str, success: bool) -> None:
    if success:
        play.change(who, take_off, "W26", condition)
    else:
        play.announce("W26", f"{who} is still {in_words(condition)}")


def _afflictions(fighter: Fighter) -> tuple[bool, bool, int]:
    return "on_fire" in fighter.conditions, _is_bleeding(fighter), fighter.rating("poisoned")


def _is_bleeding(fighter: Fighter) -> bool:
    return "bleeding" in fighter.conditions
