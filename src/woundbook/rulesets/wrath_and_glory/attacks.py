"""An attack: its pool, its DN, its test, and then its hit (W13, W27, W28, W35, W37)."""

from typing import NamedTuple

from woundbook.authoring import InvalidInput, count, d, limits
from woundbook.rulesets.wrath_and_glory import dice, dice_tests, hits
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, half, shown, terms, total
from woundbook.rulesets.wrath_and_glory.blows import Strike
from woundbook.rulesets.wrath_and_glory.dice_tests import Dues, Test
from woundbook.rulesets.wrath_and_glory.hits import DamageDice, Rolled
from woundbook.rulesets.wrath_and_glory.resources import Limits
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play, is_dead

BLAST_DN = 3


class Attempt(NamedTuple):
    """An attack, before any dice."""

    strike: Strike
    pool: int
    bonus: int
    modifier: int
    limits: Limits | None


class Swing(NamedTuple):
    """What an attack's own dice came to. It holds only what still matters, so that many merge."""

    dues: Dues
    complication: bool
    rolled: Rolled | None = None
    """None for a miss."""
    critical: bool = False
    members: int = 1


def attack(play: Play, attempt: Attempt) -> None:
    """W13: a test against the first target's Defence. A success is a hit, with a die a shift."""
    blow, (target, *_), options = strike = attempt.strike
    pool, dn = _pool(play, attempt), _dn(play, attempt)
    blinded = play.look(blow.by, _attack_penalties) if blow.by else ()
    test = dice_tests.prepare(play, blow.by, pool, dn, target.who, blinded)._replace(
        has_shifts=not (target.mob or blow.traits.blast), takes_total=options.full_rules
    )
    room = dice_tests.room_for_glory(play, test.roller, attempt.limits)
    play.section(_roll_and_land, strike, test, hits.damage_dice(play, blow), room, attempt.limits)


def _pool(play: Play, attempt: Attempt) -> int:
    """W22, W27: the dice that an attack gains."""
    blow, (target, *_), _ = attempt.strike
    traits = blow.traits
    added = terms(
        ("bonus", attempt.bonus),
        ("Aim", 1 if blow.aim else 0),
        ("Sniper", 1 if blow.aim and traits.sniper else 0),
        ("short range", 1 if blow.range == "short" else 0),
        ("half the mob", play.look(blow.by, _mob_bonus) if blow.by else 0),
        ("Spread", 3 if traits.spread and target.mob else 0),
        ("Waaagh!", 1 if traits.waaagh and blow.by_an_ork else 0),
    )
    if (pool := total(attempt.pool, added)) > limits.DICE:
        raise InvalidInput(
            f"pool: with what is added, that is over the limit of {limits.DICE} dice"
        )
    if added:
        rule = "W22" if pool == attempt.pool + attempt.bonus else "W27"
        play.say(rule, f"Pool {attempt.pool}{shown(added)} = {pool} dice", blow.by)
    return pool


def _dn(play: Play, attempt: Attempt) -> int:
    """W13, W28: Defence as it stands, plus the modifier, at least 1; then Unwieldy and range."""
    blow, (target, *_), _ = attempt.strike
    defence = BLAST_DN if blow.traits.blast else _defence(play, attempt.strike)
    dn = max(defence + attempt.modifier, 1)
    against = (
        f"Blast, in place of Defence, {defence}" if blow.traits.blast else f"Defence {defence}"
    )
    floor = ", the lowest there is" if dn > defence + attempt.modifier else ""
    play.say(
        "W13", f"{target.who}: {against}{shown(terms(('', attempt.modifier)))} gives DN {dn}{floor}"
    )
    added = terms(("Unwieldy", blow.traits.unwieldy), ("long range", 2 * (blow.range == "long")))
    if added:
        play.say("W28", f"DN {dn}{shown(added)} = {total(dn, added)}", target.who, blow.read_from)
    return total(dn, added)


def _defence(play: Play, strike: Strike) -> int:
    """W28: the first target's Defence, with its conditions and any Parry."""
    blow, (target, *_), options = strike
    printed = target.defence or 0
    if blow.range == "melee":
        added = play.look(target.who, _guard_in_melee) + terms(("Parry", int(target.parries)))
    else:
        added = play.look(target.who, _guard_at_range if blow.range else guard)
    if not (added or options.full_rules):
        return printed
    defence = max(total(printed, added), 1)
    if added:
        floor = ", the lowest there is" if defence > total(printed, added) else ""
        play.say("W28", f"{target.who}: Defence {printed}{shown(added)} gives {defence}{floor}")
    return defence


def guard(fighter: Fighter) -> Terms:
    """W28: what conditions do to Defence at any range."""
    return fighter.from_conditions("defence")


def _guard_in_melee(fighter: Fighter) -> Terms:
    return guard(fighter) + fighter.from_conditions("defence_in_melee")


def _guard_at_range(fighter: Fighter) -> Terms:
    return guard(fighter) + fighter.from_conditions("defence_at_range")


def _attack_penalties(fighter: Fighter) -> Terms:
    return fighter.from_conditions("attack_dn")


def _mob_bonus(fighter: Fighter) -> int:
    return half(fighter.mob or 0) if fighter.frame.full_rules else 0


def _roll_and_land(
    play: Play, strike: Strike, test: Test, damage: DamageDice, room: int, limits: Limits | None
) -> None:
    """The dice, then the hits, then what a Complication does to the attacker."""
    blow, roller = strike.blow, test.roller
    swing = play.stage(
        _swing, test, damage, room, bool(blow.traits.rending), bool(blow.traits.blast)
    )
    dice_tests.settle(play, roller, swing.dues, limits)
    if swing.rolled:
        play.section(_land_on_all, strike, swing.rolled, swing.critical, swing.members)
    if swing.complication and blow.supercharge:
        _overheat(play, strike)
    dice_tests.pay_for_complication(play, roller, swing.complication)


def _swing(
    play: Play, test: Test, damage: DamageDice, room_for_glory: int, rending: bool, blast: bool
) -> Swing:
    """All of an attack's own dice."""
    outcome, target = play.stage(dice_tests.roll_test, test), test.against
    play.result(success=outcome.success, critical=outcome.critical, shifts=outcome.shifts)
    backfires = test.roller.dying or "Supercharge" in dict(damage.added)
    complication = outcome.complication and backfires
    if not outcome.success:
        play.announce("W13", f"The attack misses {target}")
        return Swing(outcome.dues, complication)
    play.announce("W13", f"The attack hits {target}{', and is critical' * outcome.critical}")
    members = 1
    if not (test.has_shifts or blast):
        members += outcome.spare_icons
        spare = count(outcome.spare_icons, "spare Icon")
        play.say("W13", f"{target}: It strikes 1 + {spare} = {count(members, 'member')}")
    dues = dice_tests.offer_shift(play, test.roller, outcome, room_for_glory)
    rolled = play.stage(hits.roll_damage, damage, outcome.shifts - dues.shift_to_glory)
    if rending and outcome.shifts:
        rolled = rolled._replace(rends=True)
    return Swing(dues, complication, rolled, outcome.critical, members)


def _land_on_all(play: Play, strike: Strike, rolled: Rolled, critical: bool, members: int) -> None:
    """W35: one damage roll for all. Without Blast, the critical and spare Icons are the first's."""
    blow = strike.blow
    hits.show_damage(play, blow, rolled)
    for target in strike.targets:
        first = target is strike.targets[0]
        struck = hits.members_in_blast(play, blow, target) or (members if first else 1)
        counts = critical and (first or bool(blow.traits.blast))
        hits.land(play, Strike(blow, (target,), strike.options), rolled, counts, struck)


def _overheat(play: Play, strike: Strike) -> None:
    """W37: a supercharged weapon's Complication burns its wielder."""
    by = strike.blow.by
    if by is None:
        play.announce(
            "W37", "For the GM: the weapon overheats, for d6 Mortal Wounds to its wielder"
        )
    elif all(target.who != by for target in strike.targets) or not play.look(by, is_dead):
        play.announce("W37", f"Supercharge: the weapon of {by} overheats")
        hits.take_mortal_wounds(play, by, play.roll(dice.OVERHEAT, d(6), by))
