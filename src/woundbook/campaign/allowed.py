"""What a character may do now, and why not. Buttons, forms, typed lines and the API all ask here.

Every answer is worked out from what the asking seat sees, so none can give a secret away.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from woundbook.campaign.journal import GM, NEW_PLAYER, SCREEN
from woundbook.campaign.sight import Sight, seat_of
from woundbook.campaign.turn_steps import TURN_RULE
from woundbook.campaign.turns import FightAction, NextTurn, read_action
from woundbook.core.actions import NAME_FIELDS, Action, Chosen, Override
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, Refused, WoundbookError, within
from woundbook.core.fight import is_played_by_the_fight
from woundbook.core.play import refusal_for_dead
from woundbook.core.referee import Referee, Waiting
from woundbook.core.table import Table, Who, is_dead

T = TypeVar("T")
_CITED = re.compile(r"(.*) \(([A-Z]+\d+)\)\.?", re.DOTALL)


def why_not(sight: Sight, kind: type[Action], given: Mapping[str, Any]) -> str:
    """Why this seat cannot play such an action now, or "" if it can.

    `given` has any of its fields, as in a scenario. If they are all that it takes, as they are for
    a button, one that would gain nothing counts as one that cannot be played.
    """
    fields = {name: value for name, value in given.items() if name != "do"}
    try:
        who, by = (_find(sight.named, field, fields.get(field)) for field in NAME_FIELDS)
        _check_seat(sight, kind, who, by)
        _check_table(sight, kind, who, by, fields)
        if issubclass(kind, FightAction) or not sight.knows(*who, *by):
            return ""
        return _try_rule(sight.known, kind, fields)
    except WoundbookError as refusal:
        return refusal.message


def usable(
    sight: Sight, kind: type[Action], given: Mapping[str, Any], field: str, values: Iterable[T]
) -> list[T]:
    """Those of `values` that `field` may take, beside what is `given`."""
    return [value for value in values if not why_not(sight, kind, {**given, field: value})]


def allowed_action(sight: Sight, data: object) -> Action:
    """The action, if this seat may play it now. Otherwise it raises what `why_not` would say."""
    require_actor(sight.seat)
    action = read_action(sight.ruleset, data)
    if sight.seat != GM:
        if isinstance(action, NextTurn) and action.expected not in (None, sight.present_turn_id):
            raise Conflict("that turn is already over")
        require_may_play(sight.seat, type(action))
        if isinstance(action, NextTurn) and action.seize:
            raise Forbidden("seize: only the GM may say whose turn is next")
    who, by = action.named(sight.named, "who"), action.named(sight.named, "by")
    if sight.seat != GM and action.player and not action.names(action.player):
        raise Forbidden(f"{action.player}: must be your own character")
    _check_seat(sight, type(action), who, by)
    check_table_allows(sight, action, who, by)
    if not sight.knows(*by) and action.reads_actor_sheet():
        raise Forbidden("by: only the GM may play an action that uses an NPC's sheet")
    return action


def check_table_allows(sight: Sight, action: Action, who: Sequence[Who], by: Sequence[Who]) -> None:
    """Raises Refused or InvalidInput if nobody could play it on those characters now."""
    values = vars(action)
    _check_table(sight, type(action), who, by, {n: values[n] for n in action.model_fields_set})


def require_actor(seat: str) -> None:
    """Raises Forbidden for the shared screen."""
    if seat == SCREEN:
        raise Forbidden("the shared screen only shows")
    if seat == NEW_PLAYER:
        raise Forbidden("a new player acts once the GM has accepted their hero")


def may_play(seat: str, kind: type[Action]) -> bool:
    """False if such actions are the GM's alone, and this seat is another."""
    return seat == GM or kind.player is not None or kind is NextTurn


def require_may_play(seat: str, kind: type[Action]) -> None:
    if not may_play(seat, kind):
        raise Forbidden(f"only the GM may {kind.do}")


def _find(table: Table, field: str, names: Any) -> list[Who]:
    with within(field):
        return [table.find(name) for name in ([names] if isinstance(names, str) else names or ())]


def _check_table(
    sight: Sight,
    kind: type[Action],
    who: Sequence[Who],
    by: Sequence[Who],
    fields: Mapping[str, Any],
) -> None:
    """Raises the engine's reason against it, or else the game's."""
    table = sight.named
    if issubclass(kind, FightAction):
        return
    for whom in () if issubclass(kind, Override) else (() if kind.by_the_dead else by, who):
        if whom and all(each in table.states and is_dead(table.states[each]) for each in whom):
            raise refusal_for_dead([table.characters[each].name for each in whom])
    if is_played_by_the_fight(table, kind, who[0] if who else None):
        raise Refused(TURN_RULE, "in a fight, that is played as the turn passes; use Next turn")
    actor = next(filter(sight.knows, by), None)
    others = {name: value for name, value in fields.items() if name not in NAME_FIELDS}
    try:
        reason = kind.why_not(sight.known, Chosen(tuple(filter(sight.knows, who)), actor, others))
    except InvalidInput:  # too little is filled in to tell
        return
    if reason := reason and table.spell(reason):
        cited = _CITED.fullmatch(reason)
        raise Refused(cited[2], cited[1]) if cited else InvalidInput(reason)


def _check_seat(sight: Sight, kind: type[Action], who: Sequence[Who], by: Sequence[Who]) -> None:
    if sight.seat == GM:
        return
    require_actor(sight.seat)
    require_may_play(sight.seat, kind)
    if kind is NextTurn:
        if not sight.turn_id:
            raise Forbidden("you can end only your own turn")
        if who:
            raise Forbidden("who: only the GM may say whose turn is next")
    elif any(seat_of(sight.named, each) != sight.seat for each in (who, by)[kind.player == "by"]):
        raise Forbidden(f"{kind.player}: must be your own character")


def _try_rule(table: Table, kind: type[Action], fields: Mapping[str, Any]) -> str:
    """Raises what the rule refuses before its first question, if the fields make an action."""
    try:
        action = kind.parse(fields)
    except InvalidInput:
        return ""
    is_whole = kind.model_fields.keys() <= {"answers", *fields}
    # Otherwise, whatever it lacks may yet be filled in.
    with suppress(Waiting) if is_whole else suppress(Waiting, InvalidInput):
        Referee(table, action, Random(0), waits=lambda _: True).run()
    return table.spell(action.pointless(table)) if is_whole else ""
