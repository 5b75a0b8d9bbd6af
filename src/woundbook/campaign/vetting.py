"""Checking an action for the person who is about to play it. Programs skip this."""

from random import Random

from woundbook.campaign.permits import killed_by, perform
from woundbook.campaign.sight import Sight
from woundbook.campaign.turns import FightAction
from woundbook.core.actions import NAME_FIELDS, Action, Note
from woundbook.core.errors import InvalidInput
from woundbook.core.outcome import sentences
from woundbook.core.referee import Waiting
from woundbook.core.table import Table
from woundbook.core.words import listing


def names_killed(seat: str, sight: Sight, table: Table, action: Action) -> list[str]:
    """Those whom the action would kill by itself, of those whose numbers this seat sees."""
    killed = killed_by(seat, table, action)
    return [table.characters[who].name for who in killed if sight.knows(who)]


def vet(seat: str, sight: Sight, table: Table, action: Action, queued: bool) -> str:
    """The question to put first, or "". Raises InvalidInput if the action is pointless.

    If it will be `queued` behind another, there is no telling yet that it changes nothing.
    """
    if isinstance(action, FightAction):
        return ""
    # A warning could give away an NPC's numbers.
    known = sight.knows(*(who for side in NAME_FIELDS for who in action.named(table, side)))
    if known and not queued and (reason := action.pointless(sight.known)):
        raise InvalidInput(table.spell(reason))
    warnings = [table.spell(action.caution(sight.known)) if known else ""]
    if killed := names_killed(seat, sight, table, action):
        warnings.append(f"That kills {listing(killed)}")
    if known and not queued and not any(warnings) and _changes_nothing(seat, table, action):
        warnings.append("That would change nothing")
    return f"{sentences(filter(None, warnings))} Go on?" if any(warnings) else ""


def _changes_nothing(seat: str, table: Table, action: Action) -> bool:
    """False for an attack, a roll or a turn, which are worth logging even with no effect."""
    turns = table.ruleset.turns
    is_harm = action.may_heal == () and action.names("who") and not isinstance(action, Note)
    is_harm = is_harm or type(action) is table.ruleset.actions[0]
    if (is_harm and action.details()) or (turns and type(action) in (turns.start, turns.end)):
        return False
    try:
        played = perform(seat, table, action, Random(0), waits=lambda _: True)
    except Waiting:
        return False
    return played.table == table and not played.record.result and not played.answers
