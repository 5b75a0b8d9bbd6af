"""Abilities that someone has for a while (W56, W57)."""

from collections.abc import Mapping

from woundbook.authoring import InvalidInput, Who, count, fold_name, limits
from woundbook.rulesets.wrath_and_glory.state import Granted, Play, State, is_down


def give(play: Play, who: Who, grant: Granted) -> None:
    """Raises InvalidInput if they have too many already."""
    if len({*play.look(who, granted_names), fold_name(grant.name)}) > limits.ITEMS:
        raise InvalidInput(f"name: a character holds at most {limits.ITEMS} grants")
    play.change(who, _with_grant, grant)
    if grant.psyker:
        play.change(grant.psyker, _uphold, who)


def granted_names(state: State) -> tuple[str, ...]:
    return tuple([fold_name(each.name) for each in state.granted])


def _with_grant(play: Play, who: Who, state: State, grant: Granted) -> State:
    grant = grant._replace(this_turn=bool(grant.turns) and state.this_turn is not None)
    others = [each for each in state.granted if fold_name(each.name) != fold_name(grant.name)]
    play.say("W56", f"{who} has {grant.name}: {grant.effect or grant.text}, {how_long(grant)}")
    return state._replace(granted=(*others, grant))


def _uphold(_play: Play, _psyker: Who, state: State, who: Who) -> State:
    return state._replace(upholds=tuple(dict.fromkeys((*state.upholds, who))))


def how_long(grant: Granted) -> str:
    if grant.turns:
        return f"for {count(grant.turns, 'turn')}{' after this one' * grant.this_turn}"
    return f"until the fight ends{' or the psyker falls' * bool(grant.psyker)}"


def take_away(play: Play, who: Who, state: State, rule: str, *lost: Granted) -> State:
    for each in lost:
        play.say(rule, f"{who} no longer has {each.name}")
    return state._replace(granted=tuple([each for each in state.granted if each not in lost]))


def count_down(play: Play, who: Who, state: State) -> State:
    """W56: at the end of their turn."""
    last = [each for each in state.granted if each.turns == 1 and not each.this_turn]
    left = [
        each._replace(turns=each.turns and each.turns - (not each.this_turn), this_turn=False)
        for each in take_away(play, who, state, "W56", *last).granted
    ]
    return state._replace(granted=tuple(left))


def let_go(play: Play, psyker: Who, upheld: tuple[Who, ...]) -> None:
    """W57: the powers of a psyker who has fallen end."""
    for who in upheld:
        play.change(who, _lose_powers_of, psyker)
    play.change(psyker, _uphold_nothing)


def without_lost_powers(states: Mapping[Who, State]) -> dict[Who, State]:
    """W57: those who had a power of a psyker who is now down or gone, without it."""
    standing = {None, *(who for who, state in states.items() if not is_down(state))}
    return {
        who: state._replace(granted=tuple([g for g in state.granted if g.psyker in standing]))
        for who, state in states.items()
        if any(each.psyker not in standing for each in state.granted)
    }


def _lose_powers_of(play: Play, who: Who, state: State, psyker: Who) -> State:
    powers = [each for each in state.granted if each.psyker == psyker]
    return take_away(play, who, state, "W57", *powers)


def _uphold_nothing(_play: Play, _psyker: Who, state: State) -> State:
    return state._replace(upholds=())
