"""All that a game's own importers need beside `woundbook.authoring`. See `Ruleset.importers`."""

from woundbook.core.importing.formats import Format, Imported, ImportedItem, ItemList, PendingTerm
from woundbook.core.importing.limits import check_count, check_size
from woundbook.core.importing.node import (
    Node,
    Unreadable,
    line_listing,
    printable,
    printable_name,
    whole_number,
)
from woundbook.core.items import COUNTED, Item

__all__ = [
    "COUNTED", "Format", "Imported", "ImportedItem", "Item", "ItemList", "Node", "PendingTerm",
    "Unreadable", "check_count", "check_size", "line_listing", "printable", "printable_name",
    "whole_number",
]  # fmt: skip
