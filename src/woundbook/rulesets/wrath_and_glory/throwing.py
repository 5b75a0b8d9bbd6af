"""Throwing a test's dice (W12, W30, W50, W57).

None of this knows the DN, so the odds work a throw out once for many tests.
"""

from typing import Any, NamedTuple

from woundbook.authoring import Pool, Who, count, listing
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.dice import Score
from woundbook.rulesets.wrath_and_glory.modifiers import Modifiers
from woundbook.rulesets.wrath_and_glory.state import Play


class Tally(NamedTuple):
    """What a test's dice show. It holds only what can still matter, so that many throws merge."""

    icons: int
    sixes: int
    """Counted only in a test with shifts."""
    wrath_sixes: int
    complication: bool
    unsure_sixes: int
    """As in a `Score`."""
    failed: tuple[int, int]
    """The plain dice and Wrath Dice that failed. Counted only if they may be rolled again."""


def _tally(plain: Score, wrath: Score, has_shifts: bool, failed: tuple[int, int] = (0, 0)) -> Tally:
    icons, sixes = plain.icons + wrath.icons, plain.sixes + wrath.sixes if has_shifts else 0
    return Tally(icons, sixes, wrath.sixes, wrath.complications > 0, plain.unsure_sixes, failed)


def throw(
    play: Play,
    who: Who | None,
    plain_dice: int,
    wrath_dice: int,
    has_shifts: bool,
    may_reroll: bool,
    sustained: bool,
    rerolls_ones: str,
    rerolls_some: Modifiers,
) -> Tally:
    """W12: the first throw, with all that a trait or an ability does to it. See `Test`."""
    plain: Any  # a Score, or only its Icons
    if rerolls_ones:
        args = who, rerolls_ones, plain_dice, wrath_dice, sustained
        plain, wrath, added = play.stage(_throw_and_reroll_ones, *args)
    else:
        usual = dice.plain_dice if has_shifts or may_reroll else dice.icons
        pool: Pool[Any] = (dice.plain_faces if sustained or rerolls_some else usual)(plain_dice)
        plain, wrath = play.roll_together(
            who, (dice.POOL, pool), (dice.WRATH, dice.wrath_dice(wrath_dice))
        )
        plain = Score(plain) if isinstance(plain, int) else plain
        added = plain.sixes + wrath.sixes
    if sustained:  # W50
        plain += play.roll(dice.SUSTAINED, dice.plain_faces(added), who)
        plain_dice += added
    if rerolls_some:
        plain = play.stage(_reroll_some, who, rerolls_some, plain, plain_dice)
    failed = (plain.failed(plain_dice), wrath.failed(wrath_dice)) if may_reroll else (0, 0)
    return _tally(plain, wrath, has_shifts, failed)


def _throw_and_reroll_ones(
    play: Play, who: Who | None, ability: str, plain_dice: int, wrath_dice: int, sustained: bool
) -> tuple[Score, Score, int]:
    """W57: both scores and, if the weapon is Sustained, the sixes of the first throw."""
    pool: Pool[Any] = dice.first_throw(plain_dice, dice.ICONS, with_sixes=True, only_ones=True)
    first: Any
    first, wrath = play.roll_together(
        who, (dice.POOL, pool), (dice.WRATH, dice.wrath_dice(wrath_dice))
    )
    if first.again:
        play.say("W57", f"{ability}: the 1s are rolled again", who)
    again = play.roll(dice.REROLL_ONES, dice.plain_faces(first.again), who)
    return Score(first.icons, first.sixes) + again, wrath, (first.sixes + wrath.sixes) * sustained


def _reroll_some(
    play: Play, who: Who | None, abilities: Modifiers, plain: Score, plain_dice: int
) -> Score:
    """W57: as many of the failed plain dice as the abilities allow."""
    allowed = sum(each.amount for each in abilities)
    if not (again := min(allowed, plain.failed(plain_dice))):
        return plain
    names, failed = listing(each.label for each in abilities), count(again, "die", "dice")
    play.say("W57", f"{names}: {failed} rolled again", who, *[each.whose for each in abilities])
    return plain + play.roll(dice.REROLL_SOME, dice.plain_faces(again), who)


def throw_again(play: Play, who: Who | None, failed: tuple[int, int], has_shifts: bool) -> Tally:
    """W30: the failed dice alone."""
    plain, wrath = play.roll_together(
        who,
        (dice.REROLL_POOL, dice.plain_dice(failed[0])),
        (dice.REROLL_WRATH, dice.wrath_dice(failed[1])),
    )
    return _tally(plain, wrath, has_shifts)
