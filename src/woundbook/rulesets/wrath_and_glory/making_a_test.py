"""Tests: a pool against a DN, with rerolls and what the Wrath Dice bring (W12, W29 to W32)."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from woundbook.authoring import TABLE, Who, count
from woundbook.rulesets.wrath_and_glory import dice, resources
from woundbook.rulesets.wrath_and_glory.harm import traumatise
from woundbook.rulesets.wrath_and_glory.holdings import Holder, ignoring_wounds
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance, Modifiers, add_up
from woundbook.rulesets.wrath_and_glory.resources import PoolLimits
from woundbook.rulesets.wrath_and_glory.state import WOUNDED, Play, State
from woundbook.rulesets.wrath_and_glory.throwing import throw, throw_again


class Roller(NamedTuple):
    """All that the dice need to know of whoever makes a test. By default, someone unhurt."""

    who: Who | None = None
    threat: bool = False
    troop: bool = False
    ignores_wounded: str = ""
    """W53: the ability that spares them that penalty."""
    dying: bool = False
    pays_from: Who | None = None
    """Who holds the Wrath or Ruin that would pay for a reroll. None if there is none."""

    @classmethod
    def of(cls, holder: Holder | None) -> Self:
        """The last two fields are left to `prepare`."""
        if not holder:
            return cls()
        rank, spared = holder.sheet.class_of_threat, ignoring_wounds(holder.abilities)
        return cls(holder.who, rank is not None, rank == "troop", spared)


@dataclass(frozen=True)
class Wording:
    """What only a test's log and questions need. All are equal, so that like tests are one."""

    against: Who | None = field(compare=False)
    """Whose number the DN is, if anyone's."""
    dn_is_secret: bool = field(compare=False)
    """The roller may not be told the DN."""
    failure: str = field(compare=False)
    pays_ruin: bool = field(compare=False)


class Test(NamedTuple):
    """A test, which `prepare` makes ready to be rolled."""

    pool: int
    dn: int
    wording: Wording
    has_shifts: bool = False
    counts_spare_icons: bool = False
    sustained: bool = False
    free_reroll: str = ""
    """W53: the ability that rerolls a failure unasked, and for nothing."""
    rerolls_ones: str = ""
    """W57: the ability that has the plain dice's 1s rolled again."""
    rerolls_some: Modifiers = ()
    """W57: the abilities that have so many failed plain dice rolled again."""
    passes_on_six: str = ""
    """W57: the ability by which a 6 on a Wrath Die passes."""
    who: Who | None = None
    """This and the fields after it are left to `prepare`."""
    wrath_dice: int = 1
    can_pay: bool = False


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
    """Icons above the DN, if the test counts them."""
    dues: Dues


def prepare(play: Play, roller: Roller, test: Test, *holding: Circumstance) -> tuple[Roller, Test]:
    """W12, W29: the roller as they now stand, and their test, its DN raised by their penalties."""
    if not (who := roller.who):
        return roller, test
    penalties, wrath_dice, dying, can_pay = play.look(who, _standing)
    if roller.ignores_wounded and WOUNDED in penalties:
        play.say("W53", f"{roller.ignores_wounded}: {who} takes no penalty for being Wounded")
        penalties = tuple([each for each in penalties if each != WOUNDED])
    dn = add_up(test.dn, "test_dn", penalties, holding)
    if dn.applied:
        play.say(dn.rule, f"{who}: DN {dn} = {dn.total}", test.wording.against)
    source = who if can_pay else None
    if roller.threat:
        source = resources.ruin_source(play, who, can_pay)
    wrath_dice = min(wrath_dice, test.pool)
    test = test._replace(dn=dn.total, who=who, wrath_dice=wrath_dice, can_pay=source is not None)
    return Roller(who, roller.threat, roller.troop, "", dying, source), test


def _standing(state: State) -> tuple[Modifiers, int, bool, bool]:
    own = state.ruin if state.stats.threat else state.wrath
    return state.penalties, state.wrath_dice, state.dying, own > 0


def roll_test(play: Play, test: Test, is_troop: bool) -> Outcome:
    """W38: a troop's test has no critical, Complication or Ruin."""
    outcome = play.stage(_roll_against_dn, test)
    if not (is_troop and (outcome.dues.all_sixes or outcome.complication)):
        return outcome
    play.say("W38", f"{test.who} is a troop, so its Wrath Die does nothing more")
    return outcome._replace(critical=False, complication=False, dues=Dues(outcome.dues.rerolled))


def _roll_against_dn(play: Play, test: Test) -> Outcome:
    """W12: roll the pool, of which some are Wrath Dice, and count its Icons against the DN."""
    who, dn, has_shifts, wrath_dice = test.who, test.dn, test.has_shifts, test.wrath_dice
    may_reroll, rerolled = test.can_pay or bool(test.free_reroll), False
    first = play.stage(
        throw,
        who,
        test.pool - wrath_dice,
        wrath_dice,
        has_shifts,
        may_reroll,
        test.sustained,
        test.rerolls_ones,
        test.rerolls_some,
    )
    icons, sixes, wrath_sixes, complication, unsure_sixes, failed = first
    fails = icons < dn and not (test.passes_on_six and wrath_sixes)
    if may_reroll and fails and play.stage(_takes_reroll, test, icons, sum(failed), unsure_sixes):
        again = play.stage(throw_again, who, failed, has_shifts)
        icons, sixes = icons + again.icons, sixes + again.sixes
        wrath_sixes += again.wrath_sixes
        complication |= again.complication
        unsure_sixes, rerolled = again.unsure_sixes, not test.free_reroll
    success, spare = icons >= dn, icons - dn if icons > dn else 0
    if test.passes_on_six and wrath_sixes and not success:
        play.say("W57", f"{test.passes_on_six}: the 6 on a Wrath Die passes", who)
        success = True
    shifts = min(sixes, spare // 2)
    if unsure_sixes and has_shifts and shifts < spare // 2:
        raise dice.needs_faces(dice.POOL, "the sixes decide how many shifts there are")
    play.say("W12", _verdict(icons, dn, success, shifts), who, test.wording.against)
    all_sixes = wrath_sixes == wrath_dice
    dues = Dues(rerolled, all_sixes and who is not None)
    spare = spare if test.counts_spare_icons else 0
    return Outcome(success, shifts, success and all_sixes, complication, spare, dues)


@lru_cache(maxsize=1024)
def _verdict(icons: int, dn: int, success: bool, shifts: int) -> str:
    verdict = f"success, with {count(shifts, 'shift')}" if shifts else "success"
    return f"{count(icons, 'Icon')} against DN {dn}: {verdict if success else 'failure'}"


def _takes_reroll(play: Play, test: Test, icons: int, failed: int, unsure_sixes: int) -> bool:
    """W30: after a failure, the dice that failed may be rolled once more, for 1 Wrath or Ruin."""
    who, wording = test.who, test.wording
    if not (failed or unsure_sixes):
        return False
    failure, short = wording.failure, f" by {count(test.dn - icons, 'Icon')}"
    text = f"{count(icons, 'Icon')} against DN {test.dn}: {failure}{short}"
    play.say("W30", text, who, wording.against)
    which = "the failed dice" if unsure_sixes else count(failed, "die", "dice")
    cost = "1 Ruin" if wording.pays_ruin else "1 Wrath"
    detail = f"{which} for {cost}, as {failure}{'' if wording.dn_is_secret else short}"
    if test.free_reroll:
        play.say("W53", f"{test.free_reroll}: {who} rerolls {which} for nothing")
    elif play.choose(dice.REROLL, dice.YES_OR_NO, "no", who, detail) == "no":
        return False
    if unsure_sixes:
        raise dice.needs_faces(dice.POOL, "a reroll needs to know which dice failed")
    return True


def room_for_glory(play: Play, roller: Roller, limits: PoolLimits) -> int:
    """W32: how much Glory the table could take from a hero's test, which can bring 2 at most."""
    if roller.threat or not roller.who:
        return 0
    return min(max(limits.glory - play.look(TABLE, resources.glory_of), 0), 2)


def offer_shift(play: Play, who: Who | None, outcome: Outcome, room: int) -> Dues:
    """W32: a hero may turn one shift into Glory, while that is below its limit."""
    if not outcome.shifts or room <= outcome.dues.all_sixes:
        return outcome.dues
    shifted = play.choose(dice.SHIFT_GLORY, dice.YES_OR_NO, "no", who) == "yes"
    return outcome.dues._replace(shift_to_glory=shifted)


def settle(play: Play, roller: Roller, dues: Dues, limits: PoolLimits) -> None:
    """W30 to W32: pay for a reroll, then gain Glory or Ruin."""
    if dues.rerolled and roller.pays_from and roller.threat:
        resources.pay_ruin(play, roller.pays_from, "W30")
    elif dues.rerolled and roller.pays_from:
        play.change(roller.pays_from, resources.add_wrath, -1, "W30")
    if dues.all_sixes and roller.threat:
        play.say("W31", f"The Wrath roll of {roller.who} earns 1 Ruin", TABLE)
        play.change(TABLE, resources.add_ruin, 1, "W31", limits.ruin)
    elif dues.all_sixes:
        play.say("W31", f"The Wrath roll of {roller.who} earns 1 Glory")
        play.change(TABLE, resources.add_glory, 1, "W31", limits.glory)
    if dues.shift_to_glory:
        play.change(TABLE, resources.add_glory, 1, "W32", limits.glory)


class DeclaredTest(NamedTuple):
    """Any test but an attack, with all that it needs of the sheets, so that a stage can make it."""

    roller: Roller
    test: Test
    limits: PoolLimits

    @classmethod
    def of(
        cls, play: Play, who: Who, pool: int, dn: int, against: Who | None = None, **more: Any
    ) -> Self:
        """`against` is whose number the DN is, and `more` are fields of its `Test`."""
        roller = Roller.of(Holder.of(play, who, auras=False))
        dn_is_secret = bool(against and play.is_npc(against) and not play.is_npc(who))
        test = Test(pool, dn, Wording(against, dn_is_secret, "it fails", roller.threat), **more)
        return cls(roller, test, resources.limits_at(play.table))

    def make(self, play: Play, may_shift: bool = False) -> tuple[Roller, Outcome]:
        """Follow its effect with `pay_for_complication`. With `may_shift`, one may become Glory."""
        roller, test = prepare(play, self.roller, self.test)
        outcome = roll_test(play, test, roller.troop)
        room = room_for_glory(play, roller, self.limits) if may_shift else 0
        settle(play, roller, offer_shift(play, roller.who, outcome, room), self.limits)
        return roller, outcome


def pay_for_complication(play: Play, roller: Roller, complication: bool) -> None:
    """W12: after the test's effect, a Complication injures one who rolled it while Dying."""
    if complication and roller.dying and roller.who:
        play.announce("W12", f"A Complication while Dying costs {roller.who} a Traumatic Injury")
        play.change(roller.who, traumatise)
