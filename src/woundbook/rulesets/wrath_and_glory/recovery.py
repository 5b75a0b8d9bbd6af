"""Getting better (W15 to W20, W40)."""

from woundbook.authoring import TABLE, Refused, Who
from woundbook.rulesets.wrath_and_glory import grants, resources
from woundbook.rulesets.wrath_and_glory.changing_conditions import take_off
from woundbook.rulesets.wrath_and_glory.state import STARTING_WRATH, Play, Shared, State, is_dying


def recover(
    play: Play, who: Who, state: State, wounds: int, shock: int, medic: Who | None = None
) -> State:
    """W15: any recovery brings a pool back to its maximum at least.

    `medic` is whoever's pool the Wounds recovered would give away.
    """
    stats, after = state.stats, state
    if wounds:
        left, arithmetic = _reduced(state.wounds, wounds, stats.max_wounds)
        play.say("W15", f"{who}: Wounds {arithmetic}", medic)
        after = after._replace(wounds=left)
    if shock:
        left, arithmetic = _reduced(state.shock, shock, stats.max_shock)
        play.say("W15", f"{who}: Shock {arithmetic}")
        after = after._replace(shock=left)
    if not wounds and not shock:
        play.say("W15", f"{who} recovers nothing")
    if state.dying and not after.dying:
        play.announce("W15", f"{who} is no longer Dying")
    return after


def _reduced(had: int, healed: int, maximum: int | None) -> tuple[int, str]:
    left = max(had - healed, 0)
    capped = left if maximum is None else min(left, maximum)
    note = f", which drops to the maximum of {capped}" if capped < left else ""
    return capped, f"{had} - {min(healed, had)} = {left}{note}"


def respite(play: Play, named: list[Who] | None) -> None:
    """W19: for those named, or else everyone alive."""
    play.announce("W19", "A Respite of about six hours")
    for who in play.living() if named is None else named:
        if not play.look(who, is_dying):
            play.change(who, _refresh, "W19")
        elif named is None:
            play.announce("W19", f"{who} is Dying, and is passed over")
        else:
            raise Refused("W19", f"{who} is Dying, and cannot take a Respite")


def new_session(play: Play) -> None:
    """W20, W40: the living start fresh and so do Glory and Ruin."""
    play.announce("W20", "A new session begins")
    for who in play.living():
        play.change(who, _refresh, "W20")
        if play.sheet(who).threat:
            play.change(who, _renew_own_ruin)
    play.change(TABLE, _renew_pools, resources.heroes(play.table))


def _refresh(play: Play, who: Who, state: State, rule: str) -> State:
    """W19, W20, W40: no Wounds, Shock, conditions, stance or grants, and Wrath as at the start."""
    play.say(rule, f"{who} has 0 Wounds, 0 Shock and {STARTING_WRATH} Wrath")
    state = take_off(play, who, state, "W40", *state.conditions)
    state = grants.take_away(play, who, state, "W40", *state.granted)
    return state.out_of_the_fight()._replace(wounds=0, shock=0, wrath=STARTING_WRATH)


def _renew_own_ruin(play: Play, who: Who, threat: State) -> State:
    if threat.ruin != (ruin := threat.stats.personal_ruin):
        play.say("W40", f"{who} has {ruin} Ruin of its own")
    return threat._replace(ruin=ruin)


def _renew_pools(play: Play, _table: Who, shared: Shared, heroes: int) -> Shared:
    play.announce("W40", "Glory starts at 0")
    play.say("W40", f"Ruin starts at {heroes}, one for each hero", TABLE)
    return Shared(glory=0, ruin=heroes, first_round=shared.first_round)
