"""What a fight's start, rounds and end do, and what is due in it (W47, W48, W51, W55 to W57)."""

from collections.abc import Iterator

from woundbook.authoring import TABLE, Due, Refused, Table, Who
from woundbook.rulesets.wrath_and_glory import grants, resources
from woundbook.rulesets.wrath_and_glory.abilities.held import Held
from woundbook.rulesets.wrath_and_glory.actions.triggers import (
    BATTLECRIES,
    ON_DEATH,
    Battlecry,
    DeathStrike,
    has_been_cried,
)
from woundbook.rulesets.wrath_and_glory.changing_conditions import take_off
from woundbook.rulesets.wrath_and_glory.holdings import (
    abilities_of,
    own_abilities,
    table_facts,
    triggered,
)
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, Shared, State, is_down, looking_at


def opens(play: Play) -> None:
    """W51, W57: what comes once in a fight can come again."""
    for who in play.table.characters:
        if _may_spend_something(sheet := play.sheet(who)):
            play.change(who, _renew, _last_acts(sheet))
    _mark_first_round(play, True)


def _may_spend_something(sheet: Sheet) -> bool:
    return bool(sheet.abilities) or any(w.reading.traits.reliable for w in sheet.weapons.values())


def _last_acts(sheet: Sheet) -> tuple[str, ...]:
    return tuple([each.name for each in triggered(own_abilities(sheet), *ON_DEATH)])


def _renew(_play: Play, _who: Who, state: State, last_acts: tuple[str, ...]) -> State:
    """The last act of the dead stays over, but their battlecry no longer stands for an ally's."""
    over = {*last_acts, *(each.name for each in state.granted)} if state.dead else ()
    return state._replace(spent=tuple([n for n in state.spent if n in over]), has_guarded=False)


def new_round(play: Play) -> None:
    _mark_first_round(play, False)


def _mark_first_round(play: Play, is_first: bool) -> None:
    """Where no ability asks, it matters only to someone who joins the fight later."""
    matters = table_facts(play.table.characters).has_first_round_limits
    (play.change if matters else play.flavour)(TABLE, _with_first_round, is_first)


def _with_first_round(_play: Play, _table: Who, shared: Shared, is_first: bool) -> Shared:
    return shared._replace(first_round=is_first)


def closes(play: Play) -> None:
    """W48, W56: fear ends, with cover, any stance, and what was granted for the fight."""
    for who in play.table.characters:
        play.change(who, _after_the_fight)
    _mark_first_round(play, False)


def _after_the_fight(play: Play, who: Who, state: State) -> State:
    if state.dead:
        return state
    state = take_off(play, who, state, "W48", "fear", "terror")
    state = take_off(play, who, state, "W42", "cover")
    for_the_fight = [each for each in state.granted if not each.turns]
    state = grants.take_away(play, who, state, "W56", *for_the_fight)
    return state.out_of_the_fight()._replace(upholds=())


def seize(play: Play, side: str) -> None:
    """W47: the party pays 1 Glory, and the enemies 1 Ruin."""
    is_party = side == "party"
    if not play.look(TABLE, resources.glory_of if is_party else resources.ruin_of):
        raise Refused("W47", f"there is no {'Glory' if is_party else 'Ruin'} to seize it with")
    play.change(TABLE, resources.add_glory if is_party else resources.add_ruin, -1, "W47")


def due(table: Table) -> Iterator[Due]:
    """W55: the battlecry of whoever has the turn, and the last acts of the dead."""
    turn = table.fight.turn if table.fight else None
    for who, character in table.characters.items():
        state: State = table.states[who]
        if state.dead:
            for each in triggered(abilities_of(character.sheet, state), *ON_DEATH):
                if each.name not in state.spent:
                    yield _due(DeathStrike.do, character.name, each)
        elif who == turn and not is_down(state):
            for each in triggered(abilities_of(character.sheet, state), *BATTLECRIES):
                if not has_been_cried(table, looking_at(table), who, each.name):
                    yield _due(Battlecry.do, character.name, each)


def _due(do: str, by: str, ability: Held) -> Due:
    action = {"do": do, "by": by, "name": ability.name}
    return Due(f"{by}: {ability.name}", action, do == DeathStrike.do, action | {"skip": True})
