"""An attack's test: its pool, and what its dice bring (W13, W27, W35, W37, W44, W49 to W51)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, InvalidInput, Who, count, d, limits, listing
from woundbook.rulesets.wrath_and_glory import dice, harm, making_a_test
from woundbook.rulesets.wrath_and_glory.attack.damage import Landed, deal_damage
from woundbook.rulesets.wrath_and_glory.attack.damage_dice import (
    DamageDice,
    damage_dice,
)
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.attack.dn import FLOOR, dns_of
from woundbook.rulesets.wrath_and_glory.making_a_test import Dues, Outcome, Roller, Test, Wording
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, half
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dead, spend


class Stakes(NamedTuple):
    """What an attack's dice decide, besides whether its test passes."""

    targets: tuple[tuple[Who, int], ...]
    """Each whom it is tested against, with the Icons over the DN that a hit on them takes."""
    first_members: int
    """How many of a lone mob it strikes before any spare Icon. 0 if those do not count."""
    is_troop: bool
    psychic: bool
    is_reliable: bool
    complication_matters: bool


class AttackRoll(NamedTuple):
    """What an attack's test came to. It holds only what still matters, so that many merge."""

    dues: Dues
    complication: bool
    hit: Landed | None = None


def roll_to_hit(play: Play, attack: DeclaredAttack) -> None:
    """W13, W44: one test, against the lowest DN. A success is a hit, with a die a shift."""
    attack, by = attack.as_it_starts(play), attack.attacker.who
    mob, pinned_by = play.look(by, _as_an_attacker) if by else (0, None)
    pool = _pool(play, attack, mob)
    dns = dns_of(play, attack, pinned_by in (TABLE, attack.targets[0].who))
    easiest = min(dns, key=dns.__getitem__)
    one_test_for_all = attack.is_multi_attack or attack.traits.blast
    at_a_mob = attack.targets[0].victim.mob and not one_test_for_all
    test = Test(
        pool,
        dns[easiest],
        Wording(easiest, attack.dn_is_secret, "the attack misses", attack.attacker.threat),
        has_shifts=not (at_a_mob or one_test_for_all),
        counts_spare_icons=at_a_mob or attack.is_multi_attack,
        sustained=bool(attack.traits.sustained),
        free_reroll=attack.free_reroll,
        rerolls_ones=attack.giver_of("reroll_ones"),
        rerolls_some=attack.add_up(0, "reroll_dice").applied,
    )
    roller, test = making_a_test.prepare(play, attack.attacker, test, "attack")
    sprayed = 0 if attack.targets[1:] else attack.add_up(0, "members").total
    stakes = Stakes(
        tuple([(who, dn - dns[easiest]) for who, dn in dns.items()]),
        1 + sprayed if at_a_mob else 0,
        roller.troop,
        bool(attack.traits.psychic),
        attack.is_reliable,
        roller.dying or attack.supercharged or attack.is_floored or attack.is_reliable,
    )
    room = making_a_test.room_for_glory(play, roller, attack.limits)
    dice_for_damage, attack = damage_dice(play, attack), attack.for_its_outcome()
    play.stage(_roll_and_land, attack, roller, test, stakes, dice_for_damage, room)


def _as_an_attacker(state: State) -> tuple[int, Who | None]:
    """Half their members, and who has pinned them: `TABLE` if that was done by hand."""
    pinned_by = dict(state.givers).get("pinned", TABLE) if "pinned" in state.conditions else None
    return half(state.mob or 0), pinned_by


def _pool(play: Play, attack: DeclaredAttack, half_the_mob: int) -> int:
    """W22, W27, W43: the dice that an attack gains. It keeps at least 1."""
    mob = (Modifier("half the mob", "pool", half_the_mob, "W27"),) if half_the_mob else ()
    pool = attack.add_up(attack.pool, "pool", mob)
    if pool.total > limits.DICE:
        raise InvalidInput(
            f"pool: with what is added, that is over the limit of {limits.DICE} dice"
        )
    dice_left = max(pool.total, 1)
    if pool.applied:
        text = f"Pool {pool} = {count(dice_left, 'die', 'dice')}{FLOOR * (pool.total < 1)}"
        play.say(pool.rule, text, attack.attacker.who, *pool.whose)
    return dice_left


def _roll_and_land(
    play: Play,
    attack: DeclaredAttack,
    roller: Roller,
    test: Test,
    stakes: Stakes,
    dice_for_damage: DamageDice,
    room_for_glory: int,
) -> None:
    """The dice, then the hits, then what a Complication does to the attacker."""
    roll = play.stage(_roll, test, stakes, room_for_glory)
    making_a_test.settle(play, roller, roll.dues, attack.limits)
    if roll.hit:
        play.stage(deal_damage, attack, dice_for_damage, roll.hit)
    if roll.complication:
        _suffer_complication(play, attack, roller)


def _roll(play: Play, test: Test, stakes: Stakes, room_for_glory: int) -> AttackRoll:
    outcome = making_a_test.roll_test(play, test, stakes.is_troop)
    critical = outcome.critical and not stakes.psychic
    play.result(success=outcome.success, critical=critical, shifts=outcome.shifts)
    missed = _tell_outcome(play, stakes, outcome, critical)
    if outcome.success and missed:
        play.result(missed=[n for n, (who, _) in enumerate(stakes.targets, 1) if who in missed])
    complication = outcome.complication and stakes.complication_matters
    if not outcome.success:
        return AttackRoll(outcome.dues, complication)
    members = 1
    if stakes.first_members:
        members = stakes.first_members + outcome.spare_icons
        spray = f" + Spray {stakes.first_members - 1}" * (stakes.first_members > 1)
        spare, struck = count(outcome.spare_icons, "spare Icon"), count(members, "member")
        play.say("W13", f"{stakes.targets[0][0]}: It strikes 1{spray} + {spare} = {struck}")
    dues = making_a_test.offer_shift(play, test.who, outcome, room_for_glory)
    extra_dice = outcome.shifts - dues.shift_to_glory
    hit = Landed(extra_dice, outcome.shifts > 0, critical, members, missed)
    return AttackRoll(dues, complication, hit)


def _tell_outcome(play: Play, stakes: Stakes, outcome: Outcome, critical: bool) -> tuple[Who, ...]:
    """Announce whom it hits, and any Complication. Gives those whom it misses."""
    hit = [who for who, over in stakes.targets if outcome.success and over <= outcome.spare_icons]
    missed = tuple([who for who, _ in stakes.targets if who not in hit])
    rule = "W44" if stakes.targets[1:] else "W13"
    if hit:
        play.announce(rule, f"The attack hits {listing(hit)}{', and is critical' * critical}")
    if missed:
        play.announce(rule, f"The attack misses {listing(missed)}")
    if outcome.complication and stakes.is_reliable:
        play.announce("W51", "The weapon is Reliable, so its first Complication is ignored")
    elif outcome.complication and stakes.psychic:
        play.announce("W49", "A Complication: Perils of the Warp, for the GM")
    elif outcome.complication:
        play.announce("W51", "The attack has a Complication")
    return missed


def reliable_mark(attack: DeclaredAttack) -> str:
    """W51: what is `spent` once its weapon has had a Complication in this fight."""
    return f"\t{attack.weapon}"  # no ability's name can start so


def _suffer_complication(play: Play, attack: DeclaredAttack, roller: Roller) -> None:
    """W51, or else W37, W50 and W12 in that order."""
    by = attack.attacker.who
    if by and attack.is_reliable:
        play.change(by, spend, reliable_mark(attack))
        return
    if attack.supercharged:
        _overheat(play, attack)
    if by and attack.is_floored:
        play.change(by, _fall_over)
    making_a_test.pay_for_complication(play, roller, True)


def _fall_over(play: Play, who: Who, state: State) -> State:
    if state.dead:
        return state
    play.announce("W50", f"The Heavy weapon knocks {who} Prone")
    return state.with_condition("prone")


def _overheat(play: Play, attack: DeclaredAttack) -> None:
    """W37: a supercharged weapon's Complication burns its wielder."""
    if (attacker := attack.overheats) is None:
        play.announce("W37", "The weapon overheats, for d6 Mortal Wounds to its wielder")
        return
    by = attacker.who
    if all(target.who != by for target in attack.targets) or not play.look(by, is_dead):
        play.announce("W37", f"Supercharge: the weapon of {by} overheats")
        harm.take_mortal_wounds(play, attacker, play.roll(dice.OVERHEAT, d(6), by))
