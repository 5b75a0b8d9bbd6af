"""Wrath, Glory and Ruin: gaining them, their limits, and paying with them (W16, W31, W38)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Refused, Table, Who
from woundbook.rulesets.wrath_and_glory.abilities.held import Resource
from woundbook.rulesets.wrath_and_glory.holdings import table_facts
from woundbook.rulesets.wrath_and_glory.modifiers import signed
from woundbook.rulesets.wrath_and_glory.state import Look, Play, Shared, State


class PoolLimits(NamedTuple):
    glory: int
    ruin: int


def heroes(table: Table) -> int:
    """The heroes at the table, living or dead."""
    aside = sum([not each.sheet.threat for each in table.bystanders])
    return table_facts(table.characters).heroes + aside


def limits_at(table: Table) -> PoolLimits:
    """W31: where Glory and Ruin stop."""
    party = heroes(table)
    return PoolLimits(glory=max(party + 2, 6), ruin=2 * party)


def _changed(had: int, change: int, limit: int | None = None) -> tuple[int, str]:
    """The new amount, and its arithmetic. A pool that is already past its limit stays there."""
    now = had + change if limit is None else min(had + change, max(limit, had))
    stopped = f", but it stops at {now}" if now < had + change else ""
    return now, f"{had}{signed(change)} = {had + change}{stopped}"


def add_glory(
    play: Play, _table: Who, shared: Shared, change: int, rule: str, limit: int | None = None
) -> Shared:
    glory, arithmetic = _changed(shared.glory, change, limit)
    play.announce(rule, f"Glory {arithmetic}")
    return shared._replace(glory=glory)


def add_ruin(
    play: Play, _table: Who, shared: Shared, change: int, rule: str, limit: int | None = None
) -> Shared:
    ruin, arithmetic = _changed(shared.ruin, change, limit)
    play.say(rule, f"Ruin {arithmetic}", TABLE)
    return shared._replace(ruin=ruin, ruin_is_untouched=False)


def add_own_ruin(
    play: Play, who: Who, state: State, change: int, rule: str, gm_only: bool = False
) -> State:
    ruin, arithmetic = _changed(state.ruin, change)
    play.say(rule, f"{who}: own Ruin {arithmetic}", TABLE if gm_only else None)
    return state._replace(ruin=ruin)


def add_wrath(play: Play, who: Who, state: State, change: int, rule: str) -> State:
    wrath, arithmetic = _changed(state.wrath, change)
    play.say(rule, f"{who}: Wrath {arithmetic}")
    return state._replace(wrath=wrath)


def change_wrath(play: Play, who: Who, change: int) -> None:
    """W16: award Wrath or spend it. It cannot go below 0."""
    require(play.look, who, "wrath", -change, "W16")
    play.change(who, add_wrath, change, "W16")


def require(look: Look, who: Who, resource: Resource, amount: int, rule: str) -> None:
    """W16, W47, W54: raises Refused if they cannot pay. It never says how much Ruin there is."""
    if resource == "wrath" and (wrath := look(who, _wrath)) < amount:
        raise Refused(rule, f"{who} has {wrath} Wrath, and cannot spend {amount}")
    if resource == "glory" and (glory := look(TABLE, glory_of)) < amount:
        raise Refused(rule, f"the table has {glory} Glory, and cannot spend {amount}")
    if resource == "ruin" and look(who, ruin_of) + look(TABLE, ruin_of) < amount:
        raise Refused(rule, f"there is too little Ruin for {who} to spend {amount}")


def pay(play: Play, who: Who, resource: Resource, amount: int, rule: str) -> None:
    """Spend what `require` has allowed. A threat's own Ruin goes first."""
    if resource == "wrath":
        play.change(who, add_wrath, -amount, rule)
    elif resource == "glory":
        play.change(TABLE, add_glory, -amount, rule)
    else:
        if own := min(play.look(who, ruin_of), amount):
            play.change(who, add_own_ruin, -own, rule)
        if own < amount:
            play.change(TABLE, add_ruin, own - amount, rule)


def ruin_source(play: Play, threat: Who, has_its_own: bool) -> Who | None:
    """W38: whose Ruin a threat would pay with, its own before the table's. None if it cannot."""
    if has_its_own:
        return threat
    return TABLE if play.look(TABLE, _has_ruin) else None


def pay_ruin(play: Play, source: Who, rule: str) -> None:
    play.change(source, add_ruin if source == TABLE else add_own_ruin, -1, rule)


def glory_of(shared: Shared) -> int:
    return shared.glory


def ruin_of(state: State | Shared) -> int:
    return state.ruin


def _has_ruin(shared: Shared) -> bool:
    return shared.ruin > 0


def _wrath(state: State) -> int:
    return state.wrath
