"""The campaign's lists of weapons, armour and the like, from which sheets are filled in."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from woundbook.campaign import edits
from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.gear import Catalogue
from woundbook.campaign.preparing import Preparing
from woundbook.campaign.slots import Slot, dumps, upgraded
from woundbook.core import stored
from woundbook.core.errors import InvalidInput, within
from woundbook.core.items import Item
from woundbook.core.model import checked_field_names
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, checked_name
from woundbook.core.words import count, fold_name, listing, unknown

LISTS = -3
"""The `who` of their slots, each of which is under an item's kind and folded name."""
CORRECTIONS = "corrections"
"""The kind of the GM's readings of imported abilities, which are nobody's gear."""


class Lists(Preparing):
    """A base of `Campaign`. Each change is one undo."""

    def items(self, kind: str = "", *words: str) -> list[Item]:
        """Those of one list, or of all the lists of gear, whose names hold all these words."""
        wanted = fold_name(" ".join(words)).split()
        with self._file.transaction(), self._journal.reporting_damage():
            return [
                read_item(self.ruleset, slot)
                for slot in self._journal.current("who = ?", LISTS)
                for its_kind, name in [slot.part.split(":", 1)]
                if (its_kind == kind if kind else its_kind != CORRECTIONS)
                and all(word in name for word in wanted)
            ]

    def add_to_lists(self, items: Sequence[Item]) -> list[str]:
        """Keep these, each in place of any of its kind and name. Raises InvalidInput.

        Whoever has been waiting for one of them now gets it. Their names are returned.
        """
        given = (slot_of_item(self.ruleset, each) for each in items)
        slots = list({slot.part: slot for slot in given}.values())
        with self._writing():
            before = self._journal.table()
            after = self._with_gear(before, Catalogue(e for e in items if e.kind != CORRECTIONS))
            names = [c.name for who, c in before.characters.items() if c != after.characters[who]]
            equipped = f", which equip {listing(names)}" if names else ""
            self._keep(slots, "lists", lambda new: f"added {count(new, 'item')}{equipped}", after)
        return names

    def drop_from_lists(self, items: Sequence[Item]) -> None:
        """Sheets that have them stay as they are."""
        gone = [slot_of_item(self.ruleset, each)._replace(value=None) for each in items]
        self._keep(gone, "lists", f"dropped {count(len(gone), 'item')}")

    def outfitted(self, newcomer: Newcomer) -> Newcomer:
        """As they would arrive: with their gear on their sheet, but for what no list has."""
        character = self._outfit(newcomer.character(self.ruleset))
        return newcomer._replace(sheet=character.sheet.given(), gear=character.gear)

    def _outfit(self, character: Character) -> Character:
        return self._catalogue([character]).outfit(character)

    def _catalogue(self, characters: Iterable[Character]) -> Catalogue:
        """The lists are read only if someone has gear to look up."""
        return Catalogue(self.items() if any(each.gear for each in characters) else ())

    def _with_gear(self, table: Table, catalogue: Catalogue) -> Table:
        for who, old in table.characters.items():
            if old.gear and (new := catalogue.outfit(old)) != old:
                table = edits.with_character(table, who, new)
        return table


def slot_of_item(ruleset: AnyRuleset, item: Item) -> Slot:
    """Raises InvalidInput if the game has no such list, or its sheets no such field."""
    with within(str(item.name)):
        if item.kind not in (*ruleset.lists, CORRECTIONS):
            raise InvalidInput(unknown("list", item.kind, ruleset.lists))
        gives, adds = (checked_field_names(e, ruleset.sheet.model_fields) for e in item[2:4])
        item = item._replace(name=checked_name(item.name), gives=gives, adds=adds)
    part = f"{item.kind}:{fold_name(item.name)}"
    return Slot(LISTS, part, ruleset.state_version, dumps(item._asdict()))


def read_item(ruleset: AnyRuleset, slot: Slot) -> Item:
    data: dict[str, Any] = json.loads(slot.value or "")
    return stored.from_json(Item, data | {"gives": upgraded(ruleset, slot, "sheet", data["gives"])})
