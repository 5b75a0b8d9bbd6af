"""The start and end of a turn, and shaking off a condition (W21, W24, W26, W39, W55)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, InvalidInput, Refused, Who, d
from woundbook.rulesets.wrath_and_glory import dice, grants, resources
from woundbook.rulesets.wrath_and_glory.abilities.held import Held
from woundbook.rulesets.wrath_and_glory.attack.damage_dice import roll_amount
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on, take_off
from woundbook.rulesets.wrath_and_glory.conditions import described, effect_of
from woundbook.rulesets.wrath_and_glory.harm import take_mortal_wounds
from woundbook.rulesets.wrath_and_glory.holdings import (
    Holder,
    abilities_of,
    own_abilities,
    triggered,
)
from woundbook.rulesets.wrath_and_glory.lumping import SHOCK, WOUNDS
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest, pay_for_complication
from woundbook.rulesets.wrath_and_glory.recovery import recover
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, State, is_dead, is_wounded
from woundbook.rulesets.wrath_and_glory.victim import Victim

EACH_TURN = ("regain_wounds", "regain_shock", "gain_ruin")
# W26: the attribute that resists each, and the DN. Poison's is its rating.
RESISTED_BY = {
    "bleeding": ("toughness", 4),
    "poisoned": ("toughness", 0),
    "on_fire": ("strength", 3),
}


class _Turn(NamedTuple):
    """What of a state matters as a turn starts or ends. For most it is nothing."""

    afflictions: tuple[str, ...] = ()
    gave: tuple[Who, ...] = ()
    givers: tuple[Who, ...] = ()
    has_grants: bool = False
    flees: bool = False


_UNEVENTFUL = _Turn()


def _at_a_turn(state: State) -> _Turn:
    if not (state.conditions or state.gave or state.granted):
        return _UNEVENTFUL
    givers = tuple([giver for _, giver in state.givers])
    flees = "terror" in state.conditions
    return _Turn(_afflictions(state), state.gave, givers, bool(state.granted), flees)


def start_turn(play: Play, who: Who) -> None:
    """W39: what they gave others wears off. Then fire, poison, regeneration and triggers."""
    sheet, turn = play.sheet(who), play.look(who, _at_a_turn)
    poison = play.look(who, _poison) if "poisoned" in turn.afflictions else 0
    abilities = own_abilities(sheet)
    if turn.has_grants and play.options.full_rules:
        abilities = Holder.of(play, who, auras=False).abilities
    play.say("W21", f"{who} takes a turn")
    if turn.flees:
        play.announce("W51", f"{who} is terrified, and must flee")
        play.result(flees=True)
    for other in filter(play.table.characters.__contains__, turn.gave):
        play.change(other, _wear_off, who)
    if "on_fire" in turn.afflictions:
        take_mortal_wounds(play, _victim(play, who), play.roll(dice.FIRE, d(3), who))
    if poison and sheet.toughness and not play.look(who, is_dead):
        play.stage(_resist_poison, who, DeclaredTest.of(play, who, sheet.toughness, poison))
    if sheet.regenerates and sheet.mob is None:
        play.change(who, _regain, "W24", "", sheet.regenerates, 0)
    for ability in triggered(abilities, *EACH_TURN):
        if play.options.full_rules:
            _trigger(play, who, ability)
        else:
            play.say("W27", f"Left to the GM from the abilities of {who}: {ability.name}")
    play.change(who, _open_turn)


def _victim(play: Play, who: Who) -> Victim:
    holder = Holder.of(play, who)
    return Victim.of(holder, holder.protections())


def _trigger(play: Play, who: Who, ability: Held) -> None:
    """W55: for the living. A mob regains nothing, and the unhurt do not roll."""
    assert ability.trigger
    kind, gain = ability.trigger.kind, ability.trigger.gain
    if play.look(who, is_dead):
        return
    if kind == "gain_ruin":
        amount = roll_amount(play, dice.ABILITY_AMOUNT, gain, who)
        play.say("W55", f"{ability.name}: {who} brings {amount} Ruin", TABLE)
        play.change(TABLE, resources.add_ruin, amount, "W55", resources.limits_at(play.table).ruin)
        return
    is_hurt = is_wounded if kind == "regain_wounds" else _has_shock
    if play.sheet(who).mob is None and (not gain.sides or play.look(who, is_hurt)):
        amount = roll_amount(play, dice.ABILITY_AMOUNT, gain, who)
        pools = (amount, 0) if kind == "regain_wounds" else (0, amount)
        play.change(who, _regain, "W55", ability.name, *pools)


def _has_shock(state: State) -> bool:
    return state.shock > 0


def regains(sheet: Sheet, state: State) -> bool:
    """Whether the start of their turn brings them anything."""
    return bool(sheet.regenerates or triggered(abilities_of(sheet, state), *EACH_TURN))


def healed_past_maximum(sheet: Sheet, state: State) -> tuple[str, ...]:
    """The pools that their turn may bring back from over the maximum. A threat's Wounds kill."""
    abilities = abilities_of(sheet, state)
    wounds = (sheet.regenerates or triggered(abilities, "regain_wounds")) and not sheet.threat
    return (WOUNDS,) * bool(wounds) + (SHOCK,) * bool(triggered(abilities, "regain_shock"))


def end_turn(play: Play, who: Who) -> None:
    """W39: bleeding does its harm, and then brief conditions and grants lapse."""
    turn = play.look(who, _at_a_turn)
    play.say("W39", f"The turn of {who} ends")
    if "bleeding" in turn.afflictions:
        play.say("W39", f"{who} is bleeding")
        take_mortal_wounds(play, _victim(play, who), 1)
    present = filter(play.table.characters.__contains__, turn.givers)
    play.change(who, _close_turn, *[each for each in present if not play.look(each, is_dead)])


def _wear_off(play: Play, who: Who, state: State, giver: Who) -> State:
    given = [condition for condition, each in state.givers if each == giver]
    return take_off(play, who, state, "W39", *given)


def _open_turn(play: Play, who: Who, state: State) -> State:
    """W43, W46, W57: All-Out and Full Defence end, and a bodyguard is ready again."""
    if state.all_out:
        play.say("W43", f"{who} is no longer all-out")
    if state.full_defence:
        play.say("W46", f"{who} is no longer in Full Defence")
    if state.granted:
        state = state._replace(granted=tuple([g._replace(this_turn=False) for g in state.granted]))
    return state._replace(this_turn=(), gave=(), all_out=False, full_defence=0, has_guarded=False)


def _close_turn(play: Play, who: Who, state: State, *living_givers: Who) -> State:
    """W39: brief conditions wear off, unless put on during this turn, or kept up by a giver."""
    kept = [*(state.this_turn or ()), *(c for c, giver in state.givers if giver in living_givers)]
    lapsed = [each for each in state.conditions if effect_of(each).lapses and each not in kept]
    state = take_off(play, who, state, "W39", *lapsed) if lapsed else state
    state = grants.count_down(play, who, state) if state.granted else state
    return state._replace(this_turn=None)


def _regain(
    play: Play, who: Who, state: State, rule: str, ability: str, wounds: int, shock: int
) -> State:
    """W24, W55: the living recover that much."""
    if state.dead or not ((wounds and state.wounds) or (shock and state.shock)):
        return state
    if ability:
        play.say(rule, f"{ability}: {who} recovers")
    else:
        play.announce(rule, f"{who} regenerates")
    return recover(play, who, state, wounds, shock)


def resist(play: Play, who: Who, condition: str, pool: int | None) -> bool:
    """W26: a test that ends a condition. Whoever fights the flames falls Prone either way."""
    require_condition(play, who, condition)
    attribute, dn = RESISTED_BY[condition]
    holder = Holder.of(play, who, auras=False)
    if not (
        pool := pool or (holder.strength if attribute == "strength" else holder.sheet.toughness)
    ):
        raise InvalidInput(f"pool is required, as the sheet of {who} has no {attribute}")
    declared = DeclaredTest.of(play, who, pool, dn or play.look(who, _poison))
    return _test_against(play, who, condition, declared)


def _resist_poison(play: Play, who: Who, declared: DeclaredTest) -> None:
    _test_against(play, who, "poisoned", declared)


def _test_against(play: Play, who: Who, condition: str, declared: DeclaredTest) -> bool:
    pool, dn = declared.test.pool, declared.test.dn
    play.say("W26", f"{who} resists being {described(condition)}, with {pool} dice at DN {dn}")
    roller, outcome = declared.make(play)
    end_condition(play, who, condition, outcome.success)
    if condition == "on_fire":
        put_on(play, who, "W26", "prone")
    pay_for_complication(play, roller, outcome.complication)
    return outcome.success


def require_condition(play: Play, who: Who, condition: str) -> None:
    """W26: only a condition that someone has can be resisted or treated."""
    if condition not in play.look(who, _afflictions):
        raise Refused("W26", f"{who} is not {described(condition)}")


def end_condition(play: Play, who: Who, condition: str, success: bool) -> None:
    if success:
        play.change(who, take_off, "W26", condition)
    else:
        play.announce("W26", f"{who} is still {described(condition)}")


def _afflictions(state: State) -> tuple[str, ...]:
    return tuple([each for each in state.conditions if each in RESISTED_BY])


def _poison(state: State) -> int:
    return state.rating("poisoned")
