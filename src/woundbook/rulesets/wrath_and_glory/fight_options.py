"""What a sensible fighter might do with a turn. The odds of a fight weigh these by their rules."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from woundbook.authoring import TurnOption, fold_name
from woundbook.rulesets.wrath_and_glory.attack.weapon import best_first
from woundbook.rulesets.wrath_and_glory.holdings import own_abilities
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import State, is_dying
from woundbook.rulesets.wrath_and_glory.turns import RESISTED_BY

_AFFLICTIONS = {"on_fire": "put out fire", "bleeding": "stop bleeding"}
_RALLY_DN = 3
_WIDE_BLAST = 6
"""A Blast of this rating catches three separate foes, and any other area two."""
_POOL_FOR_TWO = 10
"""With fewer dice, a Multi-Attack at its full penalty does not pay."""
_FIT = 0.75
"""Someone with less of their health does not risk overheating, which is weighed for the unhurt."""


def turn_options(sheet: Sheet) -> list[TurnOption]:
    attacks = [option for name in best_first(sheet) for option in _attacks(sheet, name)]
    if any(option.action.get("all_out") for option in attacks):
        # W51: the frenzied go all-out wherever they may.
        attacks = [
            each if each.action.get("all_out") else each._replace(when=each.when or _is_calm)
            for each in attacks
        ]
    return [*attacks, *_help(sheet), *_abilities(sheet)]


def run_speed(sheet: Sheet) -> int:
    return 3 * sheet.speed


def health(state: State) -> float:
    if state.mob is not None:
        return state.mob / max(state.stats.members or 0, state.mob, 1)
    return 1 - state.wounds / (state.stats.max_wounds + 1)


def is_ailing(state: State) -> bool:
    return any(each in state.conditions for each in _AFFLICTIONS)


def _attacks(sheet: Sheet, name: str) -> Iterator[TurnOption]:
    """Each way to use a weapon at each distance: plainly, and with each thing that may add."""
    weapon = sheet.weapons[name]
    reading, traits = weapon.reading, weapon.reading.traits
    plain = TurnOption(name, {"do": "attack", "weapon": name}, only_if_chosen=reading.optional)
    if traits.blast or traits.flamer:
        plain = plain._replace(targets=2 + (traits.blast >= _WIDE_BLAST))
    if sheet.strength is not None and sheet.strength < traits.heavy:
        plain = _with(plain, braced=True)
    for option in _in_melee(sheet, plain) if weapon.is_melee else _at_range(sheet, plain):
        if traits.spread and option.action.get("range") in ("short", None):
            option = option._replace(targets=max(option.targets, 2))  # noqa: PLW2901
        yield option
        if not option.fallback:
            yield from _variations(sheet, option)


def _in_melee(sheet: Sheet, plain: TurnOption) -> Iterator[TurnOption]:
    strike = plain._replace(farthest=0, moves=sheet.speed)
    charge = _with(strike, charge=True)._replace(nearest=1, moves=2 * sheet.speed)
    yield from (strike._replace(moves=0), charge)
    yield _basic(strike)


def _at_range(sheet: Sheet, plain: TurnOption) -> Iterator[TurnOption]:
    """Someone who stands still aims. A line that gives no range can be used at any."""
    reading = sheet.weapons[plain.name].reading
    traits, ranges = reading.traits, reading.ranges
    if traits.psychic:
        yield plain._replace(farthest=max(ranges, default=plain.farthest), moves=sheet.speed)
        return
    bands = [plain._replace(nearest=1)]
    if ranges:
        names = ("short", "medium", "long") if len(ranges) > 1 else ("medium",)
        bands = [
            _with(plain, range=band)._replace(nearest=last + 1, farthest=metres)
            for band, last, metres in zip(names, (0, *ranges), ranges, strict=False)
        ]
    for band in bands:
        yield from (_with(band, aim=True), _basic(band._replace(moves=sheet.speed)))
    if traits.pistol:
        yield _with(plain, engaged=True)._replace(farthest=0)
    elif not (ranges or traits.blast):
        yield plain._replace(farthest=0)


def _variations(sheet: Sheet, option: TurnOption) -> Iterator[TurnOption]:
    weapon = sheet.weapons[option.name]
    reading, traits = weapon.reading, weapon.reading.traits
    if weapon.is_melee and (sheet.total_defence or 0) >= 3:
        yield _with(option, all_out=True)
    if traits.supercharge:
        yield _with(option, supercharge=True)._replace(when=_is_fit)
    if isinstance(reading.salvo, int) and reading.salvo and not weapon.is_melee:
        when = None if sheet.threat else partial(_can_reload_after, sheet.ammo, option.name)
        yield _with(option, full_auto=True)._replace(when=when)
    if option.targets == 1 and (traits.reaping or (sheet.pool_of(weapon) or 0) >= _POOL_FOR_TWO):
        yield option._replace(targets=2)
    for each in own_abilities(sheet):
        if each.switch and each.weapon in ("", fold_name(option.name)):
            yield _with(option, using=[each.name])


def _with(option: TurnOption, **fields: Any) -> TurnOption:
    return option._replace(action={**option.action, **fields})


def _basic(option: TurnOption) -> TurnOption:
    """W14: all that is left to the Exhausted."""
    action = {field: value for field, value in option.action.items() if field != "braced"}
    return option._replace(action=action, fallback=True)


def _help(sheet: Sheet) -> Iterator[TurnOption]:
    for condition, name in _AFFLICTIONS.items():
        if getattr(sheet, RESISTED_BY[condition][0]):
            action = {"do": "resist", "condition": condition}
            yield TurnOption(name, action, "self", when=partial(_has, condition))
    if sheet.medicae:
        action = {"do": "medicae", "condition": "bleeding"}
        yield TurnOption("medicae", action, "ally", when=partial(_has, "bleeding"))
        yield TurnOption("medicae", {"do": "medicae"}, "ally", when=is_dying)
    if not sheet.threat:
        rally = {"do": "rally", "pool": sheet.fellowship or sheet.total_resolve, "dn": _RALLY_DN}
        yield TurnOption("rally", rally, "ally", when=partial(_has, "fear"))
    stand = {"do": "condition", "remove": "prone"}
    yield TurnOption("stand up", stand, "self", when=partial(_has, "prone"), timing="free")
    yield TurnOption("take cover", {"do": "condition", "add": "cover"}, "self", timing="cover")


def _abilities(sheet: Sheet) -> Iterator[TurnOption]:
    for each in sorted(own_abilities(sheet), key=lambda each: each.name):
        name, kind = each.name, each.trigger and each.trigger.kind
        if kind in ("fear", "terror"):
            yield TurnOption(name, {"do": "battlecry", "name": name}, timing="first turn")
        if kind in ("death_attack", "death_blast"):
            yield TurnOption(name, {"do": "death_strike", "name": name}, timing="killed in melee")
        if each.power:
            when = partial(_lacks_grant, name)
            for whom in ("self", "ally"):
                yield TurnOption(name, {"do": "invoke", "name": name}, whom, when=when)


def _has(condition: str, state: State) -> bool:
    return condition in state.conditions


def _is_calm(state: State) -> bool:
    return "frenzied" not in state.conditions or state.exhausted


def _is_fit(state: State) -> bool:
    return health(state) > _FIT


def _can_reload_after(ammo: int, weapon: str, state: State) -> bool:
    return state.ammo_spent + (weapon in state.empty) < ammo


def _lacks_grant(name: str, state: State) -> bool:
    return not state.dying and all(each.name != name for each in state.granted)
