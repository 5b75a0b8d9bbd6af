"""Finding creatures in the bestiary, without checking a single sheet."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import Field

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.bestiary import read_creature
from woundbook.campaign.slots import Slot
from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.listings import Listing
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.values import Positive, Text
from woundbook.core.words import complete, fold_name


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

    A word may be anywhere in the name, or at the start of a word of a keyword or an ability.
    """
    tier, wanted = filters.tier or ruleset.tier_of(party), fold_name(words).split()
    keyword, source = fold_name(filters.keyword or ""), fold_name(filters.source or "")
    matches = []
    for slot in slots:
        found, keywords, other_words = _indexed(ruleset, slot, tier)
        if (
            all(word in slot.part or f" {word}" in other_words for word in wanted)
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
