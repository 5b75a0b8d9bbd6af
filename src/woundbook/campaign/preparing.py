"""The part of the GM's seat that keeps a bestiary and encounters, and brings them to the table."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from woundbook.campaign.arrivals import Arrival, Newcomer, free_names, renamed, with_arrivals
from woundbook.campaign.bestiary import (
    BESTIARY,
    ENCOUNTERS,
    Encounter,
    Member,
    arrivals_of,
    check_weapons,
    checked_encounter,
    read_creature,
    read_encounter,
    slot_of,
    with_mob_size,
)
from woundbook.campaign.journal import GM
from woundbook.campaign.seat import Seat
from woundbook.campaign.slots import Slot
from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.record import Record
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side, Table
from woundbook.core.words import fold_name, quote, short_listing, unknown
from woundbook.scenario.script import read_character

KeptT = TypeVar("KeptT", Newcomer, Encounter)


class Preparing(Seat):
    """A base of `Campaign`. Each change is one undo, and other seats see none of them."""

    def bestiary(self, *words: str) -> list[Newcomer]:
        """The creatures whose names hold all these words, in any letter case, sorted by name."""
        wanted = fold_name(" ".join(words)).split()
        with self._file.transaction(), self._journal.reporting_damage():
            slots = self._journal.current("who = ?", BESTIARY)
            found = (slot for slot in slots if all(word in slot.part for word in wanted))
            return [read_creature(self.ruleset, slot) for slot in found]

    def creature(self, name: str) -> Newcomer:
        """The bestiary's entry of this name. Raises InvalidInput, offering the nearest."""
        with self._file.transaction():
            return self._find(BESTIARY, read_creature, "creature", name)

    def add_to_bestiary(self, newcomers: Sequence[Newcomer]) -> list[str]:
        """Keep their names and sheets, and return the names. Nobody comes to the table.

        Each replaces any creature of its name. If a name is given twice, the second gets a number.
        """
        read = [read_character(self.ruleset, each.name, each.sheet) for each in newcomers]
        nobody = Table.empty(self.ruleset, self.sight().known.options)
        names = free_names(nobody, [Arrival(each) for each in read])
        slots = [
            slot_of(self.ruleset, Newcomer(name, each.sheet.given()))
            for name, each in zip(names, read, strict=True)
        ]
        with self._writing():
            self._keep(BESTIARY, slots, "bestiary", f"added {_some_of(names)}")
        return names

    def drop_from_bestiary(self, *names: str) -> None:
        """Encounters and characters that were made from them stay as they are."""
        with self._writing():
            found = [self.creature(name) for name in names]
            gone = {each.name: slot_of(self.ruleset, each)._replace(value=None) for each in found}
            self._keep(BESTIARY, [*gone.values()], "bestiary", f"dropped {_some_of([*gone])}")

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
            return self._bring_in(self._arrivals([member]), "spawn")

    def encounters(self) -> list[Encounter]:
        """The saved encounters, sorted by name."""
        with self._file.transaction(), self._journal.reporting_damage():
            slots = self._journal.current("who = ?", ENCOUNTERS)
            return [read_encounter(self.ruleset, slot) for slot in slots]

    def encounter(self, name: str) -> Encounter:
        """Raises InvalidInput, offering the nearest."""
        with self._file.transaction():
            return self._find(ENCOUNTERS, read_encounter, "encounter", name)

    def save_encounter(
        self, name: str, members: Sequence[Member] | None = None, *, first: str | None = None
    ) -> Encounter:
        """Keep these members, or the NPCs now at the table, replacing any encounter of the name.

        `first` is the side that opens each round: by default, as it was, or else the party.
        """
        with self._writing():
            old = self._journal.current("who = ? AND part = ?", ENCOUNTERS, fold_name(str(name)))
            first = first or (self.encounter(name).first if old else "party")
            members = self._present_npcs() if members is None else members
            encounter = checked_encounter(self.ruleset, name, members, first)
            check_weapons(self.ruleset, encounter)
            slots = [slot_of(self.ruleset, encounter)]
            self._keep(ENCOUNTERS, slots, "encounter", f"saved {encounter.name}")
        return encounter

    def start_encounter(self, name: str) -> list[str]:
        """Bring its members to the table, unhurt, and return their names. It stays saved."""
        with self._writing():
            name, members, _ = self.encounter(name)
            if not members:
                raise InvalidInput(f"{name}: has no members")
            return self._bring_in(self._arrivals(members), "encounter", f"started {name}")

    def rename_encounter(self, name: str, new_name: str) -> Encounter:
        """Raises InvalidInput if another encounter has the new name."""
        with self._writing():
            old = self.encounter(name)
            new = checked_encounter(self.ruleset, new_name, old.members, old.first)
            was, now = slot_of(self.ruleset, old), slot_of(self.ruleset, new)
            slots = [now]
            if now.part != was.part:
                if self._journal.current("who = ? AND part = ?", ENCOUNTERS, now.part):
                    raise InvalidInput(f"there is already an encounter named {quote(new.name)}")
                slots.append(was._replace(value=None))
            self._keep(ENCOUNTERS, slots, "encounter", f"renamed {old.name} to {new.name}")
        return new

    def drop_encounter(self, name: str) -> None:
        with self._writing():
            encounter = self.encounter(name)
            gone = slot_of(self.ruleset, encounter)._replace(value=None)
            self._keep(ENCOUNTERS, [gone], "encounter", f"dropped {encounter.name}")

    def table_with(self, members: Sequence[Member]) -> Table:
        """The table as it would be if these members came in, last and in order. Stores nothing."""
        return self._joined_by(self._arrivals(members))

    def _arrivals(self, members: Sequence[Member]) -> list[Arrival]:
        checked = checked_encounter(self.ruleset, "unsaved", members).members
        return arrivals_of(self.ruleset, checked)

    def _joined_by(self, arrivals: Sequence[Arrival]) -> Table:
        with self._file.transaction():
            journal = self._journal
            return with_arrivals(
                journal.table(), arrivals, journal.next_number(), journal.departed_names()
            )

    def _present_npcs(self) -> list[Member]:
        table = self._journal.table()
        npcs = [each for each in table.characters.values() if each.npc]
        if not npcs:
            raise InvalidInput("there are no NPCs at the table to save")
        return [Member(c.name, c.sheet, 1, c.hidden, c.weapon, c.side) for c in npcs]

    def _bring_in(self, arrivals: Sequence[Arrival], do: str, details: str = "") -> list[str]:
        before, after = self._journal.table(), self._joined_by(arrivals)
        details = "; ".join(filter(None, [details, renamed(before, after)]))
        new = tuple(who for who in after.characters if who not in before.characters)
        self._journal.append(GM, after, Record(do, new, (), details))
        self._queue.settle()
        return [after.characters[who].name for who in new]

    def _find(
        self, slot_owner: int, read: Callable[[AnyRuleset, Slot], KeptT], kind: str, name: str
    ) -> KeptT:
        journal = self._journal
        found = journal.current("who = ? AND part = ?", slot_owner, fold_name(name))
        with journal.reporting_damage():
            kept = [
                read(self.ruleset, slot) for slot in found or journal.current("who = ?", slot_owner)
            ]
        if not kept:
            raise InvalidInput(f"{unknown(kind, name, ())}; none has been saved")
        if not found:
            raise InvalidInput(unknown(kind, name, [each.name for each in kept]))
        return kept[0]

    def _keep(self, slot_owner: int, slots: Sequence[Slot], do: str, details: str) -> None:
        """Store those of the slots that change anything, as one entry."""
        stored = {slot.part: slot.value for slot in self._journal.current("who = ?", slot_owner)}
        changed = [slot for slot in slots if stored.get(slot.part) != slot.value]
        with within(do):
            if len({*stored, *(slot.part for slot in changed)}) > limits.CHARACTERS:
                raise InvalidInput(f"is over the limit of {limits.CHARACTERS:,} entries")
        if changed:
            record = Record(do, (), (), details)
            self._journal.append(GM, self._journal.table(), record, prepared=changed)


def _some_of(names: Sequence[str]) -> str:
    return short_listing(names, most=5, shown=3)
