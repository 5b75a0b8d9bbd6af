"""Stopping a person whose action is pointless, or asking first if it is drastic.

Programs skip both.
"""

from collections.abc import Callable, Iterator

from woundbook.campaign.performing import Played, killed_by
from woundbook.campaign.sight import Sight
from woundbook.campaign.turns import FightAction
from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fight import is_attack
from woundbook.core.outcome import is_aimed_at_someone, sentences
from woundbook.core.referee import Waiting
from woundbook.core.table import TABLE, Table
from woundbook.core.words import listing


class Unconfirmed(Exception):
    """Holds the question that a person must agree to before their action is stored."""


def vetted(
    sight: Sight, table: Table, action: Action, run: Callable[[], Played], behind: bool = False
) -> Played:
    """`run()`, for a person. Raises InvalidInput if it is pointless, or Unconfirmed.

    Of one that is `behind` another in the queue, there is no telling yet that it gains nothing.
    """

    def check(played: Played | None) -> None:
        """`played` is how the action comes out, or None if it has to wait."""
        if warnings := list(_warnings(sight, table, action, played)):
            raise Unconfirmed(f"{sentences(warnings)} Go on?")

    if not behind and _knows_everyone(sight, action) and (reason := action.pointless(sight.known)):
        raise InvalidInput(table.spell(reason))
    try:
        played = run()
    except Waiting:
        check(None)
        raise
    check(None if behind else played)
    return played


def names_killed(
    sight: Sight, table: Table, action: Action, played: Played | None = None
) -> list[str]:
    """Those whom the action would kill by itself, of those whose numbers this seat sees."""
    killed = killed_by(sight.seat, table, action, played)
    return [table.characters[who].name for who in killed if sight.knows(who)]


def _warnings(sight: Sight, table: Table, action: Action, played: Played | None) -> Iterator[str]:
    if isinstance(action, FightAction):
        return
    known = _knows_everyone(sight, action)
    if caution := known and action.caution(sight.known):
        yield table.spell(caution)
    if overreach := _beyond_the_turn(sight, action):
        yield table.spell(overreach)
    if killed := names_killed(sight, table, action, played):
        yield f"That kills {listing(killed)}"
    if known and not caution and played and _changes_nothing(table, played):
        yield "That would change nothing"


def _beyond_the_turn(sight: Sight, action: Action) -> str:
    """Why an attack is more than the present turn allows, in a game that counts actions."""
    given = sight.allowance
    if not (given and is_attack(type(action)) and action.named(sight.named, "by") == [given.who]):
        return ""
    if not given.actions:
        return f"{given.who} has no actions this turn: {given.why}"
    return f"{given.who} has already attacked this turn" if given.has_attacked else ""


def _knows_everyone(sight: Sight, action: Action) -> bool:
    """If not, a warning could give away an NPC's numbers."""
    named = (who for field in NAME_FIELDS for who in action.named(sight.named, field))
    return sight.sees(TABLE) or sight.knows(*named)


def _changes_nothing(table: Table, played: Played) -> bool:
    """False for an attack, a roll or a turn, which are worth logging even with no effect."""
    action, turns = played.action, table.ruleset.turns
    is_turn = turns and type(action) in (turns.start, turns.end)
    if is_turn or played.answers or played.record.result or played.table != table:
        return False
    return not (is_aimed_at_someone(table, action) and action.details())
