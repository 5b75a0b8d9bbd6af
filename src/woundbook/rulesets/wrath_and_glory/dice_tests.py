"""Tests: a pool against a DN, with rerolls and what the Wrath Dice bring (W12, W29 to W32)."""

from typing import Any, NamedTuple

from woundbook.authoring import TABLE, Pool, Who, count
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, shown, total
from woundbook.rulesets.wrath_and_glory.dice import Score
from woundbook.rulesets.wrath_and_glory.harm import traumatise
from woundbook.rulesets.wrath_and_glory.resources import Limits
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play


class Roller(NamedTuple):
    """All that the dice need to know of whoever makes a test. By default, someone unhurt."""

    who: Who | None = None
    wrath_dice: int = 1
    dying: bool = False
    troop: bool = False
    currency: str = ""
    """What pays for a reroll: Wrath or Ruin. Empty without the full rules, or a named roller."""
    pays_from: Who | None = None
    """Who holds that Wrath or Ruin. None if there is none to pay with."""


class Test(NamedTuple):
    """A test that is ready to be rolled."""

    roller: Roller
    pool: int
    dn: int
    against: Who | None = None
    """Whose number the DN is."""
    has_shifts: bool = True
    takes_total: bool = False
    """W30: a total may stand for the plain dice, as long as their faces do not matter."""


class Dues(NamedTuple):
    """What a test leaves to be paid and gained, whether it passed or not."""

    rerolled: bool = False
    all_sixes: bool = False
    shift_to_glory: bool = False


class Outcome(NamedTuple):
    success: bool
    shifts: int
    critical: bool
    complication: bool
    spare_icons: int
    """Icons above the DN, counted only in a test without shifts."""
    dues: Dues


def prepare(
    play: Play, who: Who | None, pool: int, dn: int, against: Who | None = None, more: Terms = ()
) -> Test:
    """W12, W29: a test by `who`, its DN raised by their penalties and any `more`."""
    if who is None:
        return Test(Roller(), pool, dn, against)
    penalties, wrath_dice, dying, troop, currency, has_own = play.look(who, _footing)
    raised = total(dn, penalties + more)
    if penalties + more == (("Wounded", 1),):
        play.say("W12", f"{who} is Wounded: DN {dn} + 1 = {raised}", against)
    elif raised != dn:
        play.say("W29", f"{who}: DN {dn}{shown(penalties + more)} = {raised}", against)
    source = who if has_own else None
    if currency == "Ruin":
        source = resources.ruin_source(play, who, has_own)
    return Test(Roller(who, wrath_dice, dying, troop, currency, source), pool, raised, against)


def _footing(fighter: Fighter) -> tuple[Terms, int, bool, bool, str, bool]:
    frame, currency, own = fighter.frame, "", 0
    if frame.full_rules:
        currency, own = ("Ruin", fighter.ruin) if frame.threat else ("Wrath", fighter.wrath)
    return fighter.penalties, fighter.wrath_dice, fighter.dying, frame.troop, currency, own > 0


def roll_test(play: Play, test: Test) -> Outcome:
    """W12: roll the pool, of which some are Wrath Dice, and count its Icons against the DN."""
    roller, who = test.roller, test.roller.who
    wrath_dice = min(roller.wrath_dice, test.pool)
    plain, wrath = _throw(play, test, test.pool - wrath_dice, wrath_dice)
    rerolled = False
    if roller.pays_from and plain.icons + wrath.icons < test.dn:
        plain, wrath, rerolled = _offer_reroll(play, test, plain, wrath, wrath_dice)
    icons, sixes = plain.icons + wrath.icons, plain.sixes + wrath.sixes
    success, spare = icons >= test.dn, max(icons - test.dn, 0)
    shifts = min(sixes, spare // 2) if test.has_shifts else 0
    if plain.unsure_sixes and test.has_shifts and shifts < spare // 2:
        raise dice.needs_faces(dice.POOL, "the sixes decide how many shifts there are")
    verdict = f"success, with {count(shifts, 'shift')}" if shifts else "success"
    text = f"{count(icons, 'Icon')} against DN {test.dn}: {verdict if success else 'failure'}"
    play.say("W12", text, who, test.against)
    all_sixes, complication = wrath.sixes == wrath_dice, wrath.complications > 0
    if roller.troop and (all_sixes or complication):
        play.say("W38", f"{who} is a troop, so its Wrath Die does nothing more")
        all_sixes = complication = False
    dues = Dues(rerolled, all_sixes and bool(roller.currency))
    spare = 0 if test.has_shifts else spare
    return Outcome(success, shifts, success and all_sixes, complication, spare, dues)


def _throw(play: Play, test: Test, plain_dice: int, wrath_dice: int) -> tuple[Score, Score]:
    sixes_may_matter = test.has_shifts or test.roller.pays_from
    pool: Pool[Any] = (
        dice.plain_dice(plain_dice, test.takes_total)
        if sixes_may_matter
        else dice.icons(plain_dice)
    )
    plain: Any  # a Score, or only its Icons
    plain, wrath = play.roll_together(
        test.roller.who, (dice.POOL, pool), (dice.WRATH, dice.wrath_dice(wrath_dice))
    )
    return plain if sixes_may_matter else Score(plain), wrath


def _offer_reroll(
    play: Play, test: Test, plain: Score, wrath: Score, wrath_dice: int
) -> tuple[Score, Score, bool]:
    """W30: after a failure, the dice that failed may be rolled once more, for 1 Wrath or Ruin."""
    who, failed = test.roller.who, (plain.failed(test.pool - wrath_dice), wrath.failed(wrath_dice))
    if not (any(failed) or plain.unsure_sixes):
        return plain, wrath, False
    so_far = count(plain.icons + wrath.icons, "Icon")
    play.say("W30", f"{so_far} against DN {test.dn} would fail", who, test.against)
    which = "the failed dice" if plain.unsure_sixes else count(sum(failed), "die", "dice")
    detail = f"{which} for 1 {test.roller.currency}"
    if play.choose(dice.REROLL, dice.YES_OR_NO, "no", who, detail) == "no":
        return plain, wrath, False
    if plain.unsure_sixes:
        raise dice.needs_faces(dice.POOL, "a reroll needs to know which dice failed")
    plain_again, wrath_again = play.stage(_throw_again, who, *failed)
    return plain + plain_again, wrath + wrath_again, True


def _throw_again(
    play: Play, who: Who | None, plain_dice: int, wrath_dice: int
) -> tuple[Score, Score]:
    plain, wrath = play.roll_together(
        who,
        (dice.REROLL_POOL, dice.plain_dice(plain_dice, takes_total=True)),
        (dice.REROLL_WRATH, dice.wrath_dice(wrath_dice)),
    )
    return plain, wrath


def room_for_glory(play: Play, roller: Roller, limits: Limits | None) -> int:
    """W32: how much Glory the table could take from a hero's test, which can bring 2 at most."""
    if not limits or roller.currency != "Wrath":
        return 0
    return min(max(limits.glory - play.look(TABLE, resources.glory_of), 0), 2)


def offer_shift(play: Play, roller: Roller, outcome: Outcome, room: int) -> Dues:
    """W32: a hero may turn one shift into Glory, while that is below its limit."""
    if not outcome.shifts or room <= outcome.dues.all_sixes:
        return outcome.dues
    shifted = play.choose(dice.SHIFT_GLORY, dice.YES_OR_NO, "no", roller.who) == "yes"
    return outcome.dues._replace(shift_to_glory=shifted)


def settle(play: Play, roller: Roller, dues: Dues, limits: Limits | None) -> None:
    """W30 to W32: pay for a reroll, then gain Glory or Ruin."""
    if not limits:
        return
    hero = roller.currency == "Wrath"
    if dues.rerolled and roller.pays_from and hero:
        play.change(roller.pays_from, resources.add_wrath, -1, "W30")
    elif dues.rerolled and roller.pays_from:
        resources.pay_ruin(play, roller.pays_from, "W30")
    if dues.all_sixes:
        gain, limit = (
            (resources.add_glory, limits.glory) if hero else (resources.add_ruin, limits.ruin)
        )
        play.say("W31", f"The Wrath roll of {roller.who} earns 1 {'Glory' if hero else 'Ruin'}")
        play.change(TABLE, gain, 1, "W31", limit)
    if dues.shift_to_glory:
        play.change(TABLE, resources.add_glory, 1, "W32", limits.glory)


def make_test(
    play: Play, who: Who, pool: int, dn: int, may_shift: bool = False, has_shifts: bool = True
) -> tuple[Roller, Outcome]:
    """Any test but an attack. Follow its effect with `pay_for_complication`.

    With `may_shift`, a shift may become Glory. A test that only passes or fails has no shifts.
    """
    limits = resources.limits_at(play.table)
    test = prepare(play, who, pool, dn)._replace(
        has_shifts=has_shifts, takes_total=play.options.full_rules
    )
    outcome = play.stage(roll_test, test)
    room = room_for_glory(play, test.roller, limits) if may_shift else 0
    settle(play, test.roller, offer_shift(play, test.roller, outcome, room), limits)
    return test.roller, outcome


def pay_for_complication(play: Play, roller: Roller, complication: bool) -> None:
    """W12: after the test's effect, a Complication injures one who rolled it while Dying."""
    if complication and roller.dying and roller.who:
        play.announce("W12", f"A Complication while Dying costs {roller.who} a Traumatic Injury")
        play.change(roller.who, traumatise)
