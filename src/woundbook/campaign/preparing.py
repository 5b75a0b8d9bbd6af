"""The part of the GM's seat that keeps a bestiary, and brings its creatures to the table."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from woundbook.campaign.arrivals import Arrival, Newcomer, free_names, renamed, with_arrivals
from woundbook.campaign.bestiary import (
    BESTIARY,
    Found,
    read_creature,
    read_filters,
    search,
    slot_of,
)
from woundbook.campaign.journal import GM
from woundbook.campaign.members import Encounter, Member, arrivals_of, with_mob_size
from woundbook.campaign.seat import Seat
from woundbook.campaign.slots import Slot
from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.record import Record
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side, Table, checked_name, party_sheets
from woundbook.core.words import fold_name, short_listing, unknown
from woundbook.scenario.script import read_character

KeptT = TypeVar("KeptT", Newcomer, Encounter)


class Preparing(Seat):
    """A base of `Campaign`. Each change is one undo, and other seats see none of them."""

    def bestiary(self, *words: str, **filters: str | int | None) -> list[Newcomer]:
        """The creatures that `search_bestiary` finds."""
        found = self.search_bestiary(*words, **filters)
        return [each.creature(self.ruleset) for each in found]

    def search_bestiary(self, *words: str, **filters: str | int | None) -> list[Found]:
        """Those with all these words in their names, keywords or abilities, sorted by name.

        The filters are `keyword`, `rank`, `tier` and `source`. Raises InvalidInput for a bad one.
        """
        checked = read_filters(self.ruleset, filters)
        with self._file.transaction(), self._journal.reporting_damage():
            party = party_sheets(self._journal.table().characters.values())
            slots = self._journal.current("who = ?", BESTIARY)
            return search(self.ruleset, slots, party, " ".join(words), checked)

    def creature(self, name: str) -> Newcomer:
        """The bestiary's entry of this name. Raises InvalidInput, offering the nearest."""
        return self._find(BESTIARY, read_creature, "creature", name)

    def add_to_bestiary(self, newcomers: Sequence[Newcomer]) -> list[str]:
        """Keep their names and sheets, and return the names. Nobody comes to the table.

        Each replaces any creature of its name. If a name is given twice, the second gets a number.
        """
        read = [read_character(self.ruleset, each.name, each.sheet) for each in newcomers]
        sources = [each.source and checked_name(each.source) for each in newcomers]
        nobody = Table.empty(self.ruleset, self.sight().known.options)
        names = free_names(nobody, [Arrival(each) for each in read])
        slots = [
            slot_of(self.ruleset, Newcomer(name, each.sheet.given(), source=source))
            for name, each, source in zip(names, read, sources, strict=True)
        ]
        self._keep(slots, "bestiary", f"added {_some_of(names)}")
        return names

    def drop_from_bestiary(self, *names: str) -> None:
        """Encounters and characters that were made from them stay as they are."""
        with self._writing():
            found = [self.creature(name) for name in names]
            gone = {each.name: slot_of(self.ruleset, each)._replace(value=None) for each in found}
            self._keep([*gone.values()], "bestiary", f"dropped {_some_of([*gone])}")

    def spawn(
        self,
        name: str,
        *,
        copies: int = 1,
        mob: int | None = None,
        hidden: bool = False,
        side: Side = "enemies",
    ) -> list[str]:
        """Bring a creature to the table as an unhurt NPC, and return the names that it gets.

        `mob` makes each copy a group of that many, in a game that has groups.
        """
        with self._writing():
            creature = self.creature(name)
            member = Member(creature.name, creature.sheet, copies, hidden, side=side)
            if mob is not None:
                member = with_mob_size(self.ruleset, member, mob)
            return self._bring_in(arrivals_of(self.ruleset, [member]), "spawn")

    def _joined_by(self, arrivals: Sequence[Arrival]) -> Table:
        with self._file.transaction():
            journal = self._journal
            return with_arrivals(
                journal.table(), arrivals, journal.next_number(), journal.departed_names()
            )

    def _bring_in(self, arrivals: Sequence[Arrival], do: str, details: str = "") -> list[str]:
        before, after = self._journal.table(), self._joined_by(arrivals)
        details = "; ".join(filter(None, [details, renamed(before, after)]))
        new = tuple(who for who in after.characters if who not in before.characters)
        self._journal.append(GM, after, Record(do, new, (), details))
        self._queue.settle()
        return [after.characters[who].name for who in new]

    def _slot_named(self, slot_owner: int, name: str) -> list[Slot]:
        return self._journal.current("who = ? AND part = ?", slot_owner, fold_name(name))

    def _find(
        self, slot_owner: int, read: Callable[[AnyRuleset, Slot], KeptT], kind: str, name: str
    ) -> KeptT:
        journal = self._journal
        with self._file.transaction():
            found = self._slot_named(slot_owner, name)
            slots = found or journal.current("who = ?", slot_owner)
        with journal.reporting_damage():
            kept = [read(self.ruleset, slot) for slot in slots]
        if not kept:
            raise InvalidInput(f"{unknown(kind, name, ())}; none has been saved")
        if not found:
            raise InvalidInput(unknown(kind, name, [each.name for each in kept]))
        return kept[0]

    def _keep(
        self,
        slots: Sequence[Slot],
        do: str,
        details: str | Callable[[int], str],
        after: Table | None = None,
    ) -> None:
        """Store as one entry any new table, and those of one owner's slots that change anything.

        `details` may be made from their number. Raises InvalidInput if there is no room.
        """
        with self._writing():
            present = self._journal.current("who = ?", slots[0].who) if slots else ()
            stored = {slot.part: slot.value for slot in present}
            changed = [slot for slot in slots if stored.get(slot.part) != slot.value]
            if len({*stored, *(slot.part for slot in changed)}) > limits.CHARACTERS:
                raise InvalidInput(f"{do}: is over the limit of {limits.CHARACTERS:,} entries")
            if changed or (after and after != self._journal.table()):
                record = Record(do, (), (), details(len(changed)) if callable(details) else details)
                self._journal.append(GM, after or self._journal.table(), record, prepared=changed)
                if after:
                    self._queue.settle()


def _some_of(names: Sequence[str]) -> str:
    return short_listing(names, most=5, shown=3)
