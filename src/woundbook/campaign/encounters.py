"""The part of the GM's seat that keeps encounters and tactics."""

from collections.abc import Mapping, Sequence
from typing import Any

from woundbook.campaign import edits
from woundbook.campaign.journal import GM
from woundbook.campaign.members import (
    ENCOUNTERS,
    Encounter,
    Member,
    arrivals_of,
    checked_encounter,
    encounter_slot,
    read_encounter,
)
from woundbook.campaign.preparing import Preparing
from woundbook.campaign.tactics import Tactic, with_shared_names
from woundbook.core.errors import InvalidInput, within
from woundbook.core.record import Record
from woundbook.core.table import Character, Side, Table
from woundbook.core.words import quote


class Encounters(Preparing):
    """A base of `Campaign`. Each change is one undo, and other seats see none of them."""

    def encounters(self) -> list[Encounter]:
        """The saved encounters, sorted by name."""
        with self._file.transaction(), self._journal.reporting_damage():
            slots = self._journal.current("who = ?", ENCOUNTERS)
            return [read_encounter(self.ruleset, slot) for slot in slots]

    def encounter(self, name: str) -> Encounter:
        """Raises InvalidInput, offering the nearest."""
        return self._find(ENCOUNTERS, read_encounter, "encounter", name)

    def encounter_or_new(self, name: str) -> Encounter:
        """The one saved under this name, or else an empty one, which is not saved."""
        with self._file.transaction():
            if self._slot_named(ENCOUNTERS, str(name)):
                return self.encounter(name)
        return checked_encounter(self.ruleset, name, ())

    def save_encounter(
        self, name: str, members: Sequence[Member] | None = None, **opening: Any
    ) -> Encounter:
        """Keep these members, or the NPCs now at the table, replacing any encounter of the name.

        `opening` may give `first`, `distance` and `ambushed`; the others stay as they were.
        """
        with self._writing():
            old, lines = self.encounter_or_new(name), members
            lines = self._present_npcs() if lines is None else lines
            new = checked_encounter(self.ruleset, name, lines, old.opening | opening)
            if members is not None:
                new = new._replace(members=tuple(self._vetted(m, old, new) for m in new.members))
            self._keep([encounter_slot(self.ruleset, new)], "encounter", f"saved {new.name}")
        return new

    def start_encounter(self, name: str) -> list[str]:
        """Bring its members to the table, unhurt, and return their names. It stays saved.

        An ambush also begins the turns, in the same undo, unless a fight is on.
        """
        with self._writing(), self._journal.sharing_key(self._journal.new_key()):
            name, members, *_ = encounter = self.encounter(name)
            if not members:
                raise InvalidInput(f"{name}: has no members")
            arrivals = arrivals_of(self.ruleset, members)
            names = self._bring_in(arrivals, "encounter", f"started {name}")
            if encounter.ambushed and not self.sight().known.fight:
                self.start_fight(**encounter.opening)
            return names

    def rename_encounter(self, name: str, new_name: str) -> Encounter:
        """Raises InvalidInput if another encounter has the new name."""
        with self._writing():
            old = self.encounter(name)
            new = checked_encounter(self.ruleset, new_name, old.members, old.opening)
            was, now = encounter_slot(self.ruleset, old), encounter_slot(self.ruleset, new)
            slots = [now]
            if now.part != was.part:
                if self._slot_named(ENCOUNTERS, new.name):
                    raise InvalidInput(f"there is already an encounter named {quote(new.name)}")
                slots.append(was._replace(value=None))
            self._keep(slots, "encounter", f"renamed {old.name} to {new.name}")
        return new

    def drop_encounter(self, name: str) -> None:
        with self._writing():
            encounter = self.encounter(name)
            gone = encounter_slot(self.ruleset, encounter)._replace(value=None)
            self._keep([gone], "encounter", f"dropped {encounter.name}")

    def table_with(self, members: Sequence[Member]) -> Table:
        """The table as it would be if these members came in, last and in order. Stores nothing."""
        return self._joined_by(arrivals_of(self.ruleset, members))

    def tactic(self, name: str) -> Tactic:
        """What the GM has chosen for someone at the table."""
        table = self.sight().known
        return Tactic.of(table.characters[table.find(name)])

    def set_tactic(self, name: str, changes: Mapping[str, Any]) -> Tactic:
        """Change some of a character's `weapon`, `target`, `move` and `cover`. None clears one.

        Raises InvalidInput, offering the nearest, for a weapon or a target that there is not.
        """
        with self._writing():
            table = self._journal.table()
            old = table.characters[who := table.find(name)]
            foes = [*self.foes_of(old.side), *filter(None, [old.target])]
            with within(old.name):
                tactic = Tactic.of(old).changed(changes).checked(table.attacks(who), foes)
            if (new := tactic.given_to(old)) != old:
                record = Record("tactic", (who,), (), tactic.in_words() or "none")
                self._journal.append(GM, edits.with_character(table, who, new), record)
        return tactic

    def foes_of(self, side: Side, members: Sequence[Member] | None = None) -> list[str]:
        """Whom a tactic on this side may name: at the table, or in `members` or any encounter."""
        if members is None:
            members = [member for each in self.encounters() for member in each.members]
        fighters: list[Member | Character] = [*members, *self.sight().known.characters.values()]
        return with_shared_names(each.name for each in fighters if each.side not in (side, "none"))

    def _vetted(self, member: Member, old: Encounter, new: Encounter) -> Member:
        """A name that was already stored passes, so that a hero's leaving stops no other edit."""
        before = [each for each in old.members if each.name == member.name]
        weapons = self.ruleset.attacks(self.ruleset.sheet.parse(member.sheet))
        foes = self.foes_of(member.side, new.members) if member.target else []
        with within(member.name):
            tactic = Tactic.of(member).checked(
                [*(each.weapon for each in before if each.weapon), *weapons],
                [*(each.target for each in before if each.target), *foes],
            )
        return tactic.given_to(member)

    def _present_npcs(self) -> list[Member]:
        npcs = [each for each in self._journal.table().characters.values() if each.npc]
        if not npcs:
            raise InvalidInput("there are no NPCs at the table to save")
        return [
            Tactic.of(each).given_to(Member(each.name, each.sheet, 1, each.hidden, side=each.side))
            for each in npcs
        ]
