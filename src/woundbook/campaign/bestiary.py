"""The bestiary's creatures as they are stored, and finding them without checking a single sheet.

Each is a slot of the journal under its folded name, so undo, backups and exports cover them.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import Field

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.core import limits, stored
from woundbook.core.errors import InvalidInput
from woundbook.core.listings import Listing
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.values import Positive, Text
from woundbook.core.words import complete, fold_name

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


class Filters(Model):
    keyword: Text | None = Field(default=None, description="Only those with this keyword.")
    rank: Text | None = Field(
        default=None, description="Only those of this class against the party, such as `troop`."
    )
    tier: Positive | None = Field(
        default=None, description="Only those meant for this Tier, with their class at it."
    )
    source: Text | None = Field(default=None, description="Only those from a book of this name.")


def read_filters(ruleset: AnyRuleset, given: Mapping[str, object]) -> Filters:
    """Empty ones are left out, and a class may be shortened. Raises InvalidInput."""
    filters = Filters.parse(
        {name: value for name, value in given.items() if value not in ("", None)}
    )
    if not filters.rank:
        return filters
    if not ruleset.ranks:
        raise InvalidInput(f"{ruleset.title} has no classes of threat")
    return filters.model_copy(update={"rank": complete("class", filters.rank, ruleset.ranks)})


class Found(NamedTuple):
    slot: Slot
    name: str
    source: str
    listing: Listing

    def creature(self, ruleset: AnyRuleset) -> Newcomer:
        return read_creature(ruleset, self.slot)


def search(
    ruleset: AnyRuleset, slots: Iterable[Slot], party: Sequence[Any], words: str, filters: Filters
) -> list[Found]:
    """Those that pass the filters and hold every word, in the order of the slots.

    A word may start a word of the name, a keyword or an ability, or end a word of the name.
    So `boy` finds a Stormboy, and `ork` finds no Worker.
    """
    tier = filters.tier or ruleset.tier_of(party)
    wanted = [
        (f" {word}", re.compile(rf"(?<![a-z]){re.escape(word)}|{re.escape(word)}(?![a-z])"))
        for word in fold_name(words).split()
    ]
    keyword, source = fold_name(filters.keyword or ""), fold_name(filters.source or "")
    matches = []
    for slot in slots:
        found, keywords, other_words = _indexed(ruleset, slot, tier)
        if (
            all(start in other_words or in_name.search(slot.part) for start, in_name in wanted)
            and (not keyword or keyword in keywords)
            and (not filters.rank or filters.rank == found.listing.rank)
            and (not filters.tier or filters.tier in found.listing.tiers)
            and (not source or source in fold_name(found.source))
        ):
            matches.append(found)
    return matches


@lru_cache(maxsize=limits.CHARACTERS)
def _indexed(ruleset: AnyRuleset, slot: Slot, tier: int) -> tuple[Found, frozenset[str], str]:
    creature = read_creature(ruleset, slot)
    listing = ruleset.listing(dict(creature.sheet), tier)
    words = fold_name(" ".join([*listing.keywords, *listing.abilities]))
    found = Found(slot, creature.name, creature.source, listing)
    return found, frozenset(map(fold_name, listing.keywords)), f" {words}"
