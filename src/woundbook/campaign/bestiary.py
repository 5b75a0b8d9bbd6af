"""Creatures in their stored form.

Each is a slot of the journal under its folded name, so undo, backups and exports cover them.
"""

import json
from typing import Any

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.core import stored
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold_name

BESTIARY = -1
"""The `who` of their slots. Reading the table passes over all those below 0."""


def slot_of(ruleset: AnyRuleset, creature: Newcomer) -> Slot:
    """Only the name, the sheet's fields and the source are stored."""
    value = dumps({"name": creature.name, "sheet": creature.sheet, "source": creature.source})
    return Slot(BESTIARY, fold_name(creature.name), ruleset.state_version, value)


def read_creature(ruleset: AnyRuleset, slot: Slot) -> Newcomer:
    """Its sheet is not checked until it is used, which keeps a search quick."""
    data = json.loads(slot.value or "")
    parts = data["name"], data["sheet"], data.get("source", "")
    name, sheet, source = stored.from_json(tuple[str, dict[str, Any], str], parts)
    return Newcomer(name, upgraded(ruleset, slot, "sheet", sheet), source=source)
