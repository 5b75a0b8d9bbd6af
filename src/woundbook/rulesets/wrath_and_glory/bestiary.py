"""A threat's class at each Tier (W38), and what else the bestiary finds it by."""

from collections.abc import Mapping
from typing import Any

from woundbook.authoring import Listing

CLASSES = ("troop", "elite", "adversary")


def class_at(class_by_tier: Mapping[Any, str], tier: int) -> str:
    """The class at this Tier, or at the nearest that has one."""
    return class_by_tier[min(class_by_tier, key=lambda each: (abs(int(each) - tier), int(each)))]


def listing(fields: Mapping[str, Any], tier: int) -> Listing:
    by_tier, is_mob = fields.get("class_by_tier"), "mob" in fields
    rank = fields.get("threat_class")
    if not rank and (is_mob or fields.get("kind") == "threat"):
        rank = "troop" if is_mob else class_at(by_tier, tier) if by_tier else "elite"
    return Listing(
        tuple([each.strip("[]<>") for each in fields.get("keywords", ())]),
        tuple(fields.get("abilities", ())),
        rank,
        tuple(map(int, by_tier or ([fields["tier"]] if "tier" in fields else ()))),
    )
