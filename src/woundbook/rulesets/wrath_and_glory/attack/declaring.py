"""Declaring an attack or a hit: reading the action, the sheets and the abilities, once."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from woundbook.authoring import InvalidInput, Table, Who, complete, fold_name, listing
from woundbook.rulesets.wrath_and_glory.abilities.held import Held
from woundbook.rulesets.wrath_and_glory.attack.bonuses import (
    SOURCES,
    bonuses_from,
    melee_damage,
    ratings_against,
)
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack, Target
from woundbook.rulesets.wrath_and_glory.holdings import Holder
from woundbook.rulesets.wrath_and_glory.making_a_test import Roller
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance, Modifiers, add_up
from woundbook.rulesets.wrath_and_glory.resources import PoolLimits, limits_at
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
from woundbook.rulesets.wrath_and_glory.state import Look
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Reading
from woundbook.rulesets.wrath_and_glory.weapons import Amount, Line, read_amount, read_line

if TYPE_CHECKING:
    from woundbook.rulesets.wrath_and_glory.attack.fields import WeaponAction

OPTIONS: tuple[Circumstance, ...] = (
    "aim", "charge", "all_out", "called_shot", "surprise", "full_auto", "spray", "engaged",
    "braced",
)  # fmt: skip
_NEED_A_TRAIT = ("full_auto", "spray", "engaged", "supercharge")
"""W27: without option `full_rules`, these add nothing."""
_FIELDS_READ = SOURCES.union(OPTIONS)
_NO_LIMITS = PoolLimits(0, 0)
_NO_READING = Reading()


class Declaration(NamedTuple):
    """An attack, with what went into it that only the checks before its dice need."""

    attack: DeclaredAttack
    striker: Holder | None
    weapon: Weapon | None
    reading: Reading
    abilities: Sequence[Held]
    """Those that change it."""
    out_of_limits: Sequence[Held]
    """Those that it names in `using`, though a limit does not hold."""


def declare(
    action: "WeaponAction",
    table: Table,
    look: Look,
    targets: Sequence[Who],
    using: Sequence[str] = (),
) -> Declaration:
    """With no `targets`, it is as far as it can be told without any. Raises InvalidInput."""
    by = table.find(action.by) if action.by else None
    striker = Holder.at(table, look, by) if by else None
    sheet = striker.sheet if striker else None
    holders = [Holder.at(table, look, who) for who in targets]
    first = holders[0].sheet if holders else None
    name, weapon = action.wielded(sheet)
    line, reading = _line(action, weapon), action.reading(table, weapon)
    ratings = _options_given(action, table)
    adds_strength = action.melee or bool(weapon and weapon.adds_strength)
    is_melee = adds_strength or reading.range_is_melee
    range_ = action.range or ("melee" if is_melee or ratings.keys() & {"charge", "all_out"} else "")
    circumstances = _circumstances(range_, bool(reading.traits.psychic), *ratings)
    abilities, out_of_limits = _abilities(striker, circumstances, first, name, using)
    from_abilities: Modifiers = ()
    for each in abilities:
        from_abilities += each.to_attacks
        if each.traits != NO_TRAITS:
            reading = reading._replace(traits=reading.traits.joined(each.traits))
    traits = reading.traits
    ratings |= _ratings_of_the_weapon(ratings, reading, striker, from_abilities)
    ratings |= ratings_against(first, traits)
    ratings |= {range_: 1, "frenzied": bool(striker and striker.frenzied and is_melee)}
    if range_ == "melee" or traits.flamer:  # W42
        ratings["cover"] = 0
    modifiers = bonuses_from(traits, *ratings.items()) + from_abilities
    if adds_strength := adds_strength and line.damage is not None:
        so_far = add_up(line.damage or 0, "damage", modifiers).total
        modifiers += melee_damage(by, sheet, so_far, traits)
    incoming = circumstances & {"melee", "ranged"}
    at_a_mob = bool(first and first.mob)
    is_ork = bool(traits.waaagh and sheet and sheet.has_keyword("ORK"))
    attack = DeclaredAttack(
        targets=tuple([Target.of(table, each, incoming, sheet) for each in holders]),
        attacker=Roller.of(striker),
        weapon=name,
        damage=line.damage,
        ed=line.ed,
        ap=line.ap,
        mortal=line.mortal,
        shock=line.shock,
        traits=traits,
        supercharged="supercharge" in ratings,
        modifiers=modifiers,
        circumstances=_with_parties(circumstances, at_a_mob, is_ork, "cover" in ratings),
        left_to_gm=reading.left_to_gm,
        abilities_left_to_gm=tuple(
            [(h.who, listing(h.left_to_gm)) for h in (striker, *holders) if h and h.left_to_gm]
        ),
        critical_inflicts=tuple(
            [(each.name, *inflict) for each in abilities for inflict in each.critical_inflicts]
        ),
        critical_rolls=tuple([(a.name, roll) for a in abilities for roll in a.critical_rolls]),
        read_from=by if name or adds_strength or abilities else None,
        critical_table=table.options.critical_table,
        annihilation=table.options.annihilation,
        limits=limits_at(table) if abilities else _NO_LIMITS,
    )
    return Declaration(attack, striker, weapon, reading, abilities, out_of_limits)


def _ratings_of_the_weapon(
    options: Mapping[str, int], reading: Reading, striker: Holder | None, from_abilities: Modifiers
) -> dict[str, int]:
    """W33, W43, W50: what its Salvo is worth to the options, and whether it is too Heavy."""
    traits, salvo = reading.traits, reading.salvo if isinstance(reading.salvo, int) else 0
    if "supercharge" in options and not traits.supercharge:
        raise InvalidInput("supercharge: the weapon does not have that trait")
    ratings = {option: salvo for option in ("full_auto", "spray") if option in options}
    if traits.heavy and striker and striker.strength is not None and "braced" not in options:
        is_spared = add_up(0, "ignores_heavy", from_abilities).total  # W57
        ratings["too_heavy"] = striker.strength < traits.heavy and not is_spared
    return ratings


def _line(action: "WeaponAction", weapon: Weapon | None) -> Line:
    """W49: the weapon's numbers, together with the action's."""
    mortal, shock = _amount(action.mortal), _amount(action.shock)
    if not weapon:
        ed = _amount(action.ed)
        return Line(action.damage, ed, abs(action.ap), False, "", _NO_READING, mortal, shock)
    line = read_line(weapon.line)
    if not (action.mortal or action.shock):
        return line
    if (mortal.most and line.mortal.most) or (shock.most and line.shock.most):
        raise InvalidInput("weapon: gives its Mortal Wounds or Shock, so leave that out")
    return line._replace(mortal=max(mortal, line.mortal), shock=max(shock, line.shock))


@lru_cache(maxsize=256)
def _amount(value: int | str) -> Amount:
    return Amount(value) if isinstance(value, int) else read_amount(value) or Amount()


def _options_given(action: "WeaponAction", table: Table) -> dict[str, int]:
    """Each option and bonus of the action that counts, with its rating."""
    fields: Mapping[str, int | None] = vars(action)
    given = {
        name: abs(value) if name == "bonus_ap" else value
        for name in sorted(_FIELDS_READ & action.model_fields_set)
        if (value := fields[name]) or (name == "cover" and value is not None)
    }
    for option in () if table.options.full_rules else _NEED_A_TRAIT:
        given.pop(option, None)
    return given


@lru_cache(maxsize=1024)
def _circumstances(range_: str, psychic: bool, *given: str) -> frozenset[Circumstance]:
    """W27, W43: what is so of an attack, whoever makes it and whomever it is for."""
    range_ = range_ or ("short" if "engaged" in given else "")
    melee = range_ == "melee"
    holds: dict[Circumstance, bool] = {
        "melee": melee,
        "ranged": not (melee or psychic),
        "short": range_ == "short",
        "medium": range_ == "medium",
        "long": range_ == "long",
        "at range": bool(range_) and not melee,
        "in melee already": melee and "charge" not in given,
    }
    return frozenset([each for each in holds if holds[each]] + [o for o in OPTIONS if o in given])


@lru_cache(maxsize=1024)
def _with_parties(
    circumstances: frozenset[Circumstance], mob: bool, ork: bool, cover_is_settled: bool
) -> frozenset[Circumstance]:
    """The circumstances, with those that depend on who makes it and whom it is for."""
    holds: dict[Circumstance, bool] = {
        "against a mob": mob,
        "ork": ork,
        "cover counts": not cover_is_settled,
    }
    return circumstances.union(each for each in holds if holds[each])


def _abilities(
    striker: Holder | None,
    circumstances: frozenset[Circumstance],
    target: Sheet | None,
    weapon: str,
    using: Sequence[str],
) -> tuple[list[Held], list[Held]]:
    """W53, W54: the abilities that change it, and those that were chosen but do not hold."""
    holding: list[Held] = []
    failing: list[Held] = []
    chosen = _chosen(striker, using) if using else ()
    for each in striker.abilities if striker else ():
        if not _changes_attacks(each) or (each.switch and each.name not in chosen):
            continue
        # Until a target is picked, one that was chosen is taken to be for it.
        judged = each if target or not each.switch else _for_any_target(each)
        if striker and striker.holds(judged, circumstances, target, weapon):
            holding.append(each)
        elif each.switch:
            failing.append(each)
    return holding, failing


def _changes_attacks(ability: Held) -> bool:
    if ability.to_attacks or ability.rerolls_failures:
        return True
    return bool(ability.critical_inflicts or ability.critical_rolls or ability.traits != NO_TRAITS)


def _for_any_target(ability: Held) -> Held:
    limits = tuple(each for each in ability.limits if each != "against a mob")
    return ability._replace(against=(), limits=limits)


def _chosen(striker: Holder | None, using: Sequence[str]) -> set[str]:
    """W54: the abilities that `using` names. Raises InvalidInput for any that is not a switch."""
    if not striker:
        raise InvalidInput("using: say whose ability it is (by)")
    names = [each.name for each in striker.abilities if each.switch] or striker.left_to_gm
    others = {*map(fold_name, striker.sheet.abilities)} - {*map(fold_name, names)}
    if plain := [name for name in using if fold_name(name) in others]:
        raise InvalidInput(f"using: {plain[0]} has no switch or cost, so it is not chosen")
    try:
        return {complete("ability", name, names) for name in using}
    except InvalidInput as unknown:
        raise InvalidInput(f"using: {unknown}") from None
