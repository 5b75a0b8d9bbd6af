"""The campaign: the GM's seat, and all that only the GM can do."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from woundbook.campaign import edits
from woundbook.campaign.arrivals import Newcomer, copies_of, renamed
from woundbook.campaign.backups import AutomaticBackups
from woundbook.campaign.edit_effects import Death, Edited, deaths, removed, with_deaths
from woundbook.campaign.export import Export, backup_chunks
from woundbook.campaign.gear import checked_gear
from woundbook.campaign.journal import GM, NEW_PLAYER, SCREEN, Journal
from woundbook.campaign.lists import Lists
from woundbook.campaign.offered_heroes import OfferedHeroes
from woundbook.campaign.planning import Planning
from woundbook.campaign.replies import Mark, Seats
from woundbook.campaign.seat import Seat
from woundbook.campaign.sight import seat_of
from woundbook.campaign.tokens import Tokens
from woundbook.campaign.upgrades import open_upgraded
from woundbook.core.errors import Forbidden, InvalidInput, within
from woundbook.core.fields import described
from woundbook.core.model import Options, Sheet
from woundbook.core.record import Record
from woundbook.core.table import Side, Table, Who, checked_name
from woundbook.core.words import fold_name, quote
from woundbook.odds.target_chances import TargetChance, target_chances
from woundbook.scenario.script import Source

Place = str | PathLike[str]


class Campaign(Planning, Lists):
    """A campaign file, open. Any method may raise StorageError, and has then changed nothing."""

    def __init__(self, path: Place, *, seed: int | None = None) -> None:
        file = open_upgraded(Path(path))
        try:
            super().__init__(Journal.open(file), GM, Random(seed))
        except BaseException:
            file.close()
            raise
        self.backups, self._tokens = AutomaticBackups(file), Tokens(file)
        self._seed, self._seats_dice = seed, dict[str, Random]()
        self.offered_heroes = OfferedHeroes(self._journal)

    @classmethod
    def create(
        cls, path: Place, ruleset: str, options: Options | Mapping[str, Any] | None = None
    ) -> Self:
        """A new campaign with nobody at the table. Raises InvalidInput if the file exists."""
        return cls.create_from(path, {"ruleset": ruleset, "options": options})

    @classmethod
    def create_from(cls, path: Place, source: Source) -> Self:
        """A new campaign from an `export`, or from a scenario with its actions played."""
        from woundbook.campaign.create import create_file  # noqa: PLC0415 - spares other commands

        create_file(Path(path), source)
        return cls(path)

    @property
    def path(self) -> Path:
        return self._file.path

    def close(self) -> None:
        """Also brings today's automatic backup up to date. `backups.problem` says if that fails."""
        self.backups.close()
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # The cast and the house rules

    def sheet(self, name: str) -> Sheet:
        table = self.sight().known
        sheet: Sheet = table.characters[table.find(name)].sheet
        return sheet

    def options(self) -> Options:
        options: Options = self.sight().known.options
        return options

    def add(
        self,
        name: str,
        sheet: Sheet | Mapping[str, Any],
        *,
        npc: bool | None = None,
        hidden: bool = False,
        side: Side | None = None,
        copies: int = 1,
        gear: Sequence[str] = (),
    ) -> list[str]:
        """Seat a character, or several numbered copies, and return the names.

        By default the game's threats are NPCs, and threats and NPCs are on the enemies' side.
        `gear` is looked up in the campaign's lists.
        """
        one = Newcomer(name, sheet, npc, hidden, side=side, gear=gear).character(self.ruleset)
        with self._writing():
            one = self._outfit(one)
            if copies == 1 and fold_name(one.name) in self._journal.table().index:
                raise InvalidInput(f"there is already a character named {quote(one.name)}")
            return self._bring_in(copies_of(one, copies), "add", described(one.sheet.given()))

    def admit(self, newcomers: Sequence[Newcomer], *, update: bool = False) -> list[str]:
        """Seat several characters as one entry, and return their names.

        A name already at the table gets a number or, with `update`, the new sheet.
        """
        with self._writing():
            table, first = self._journal.table(), self._journal.next_number()
            after, seated = edits.admit(table, newcomers, update, first, self.departed_names())
            after = self._with_gear(after, self._catalogue(after.characters.values()))
            self._edit(after, "import", seated, renamed(table, after))
        return [after.characters[who].name for who in seated]

    def edit(
        self,
        name: str,
        changes: Mapping[str, Any] | None = None,
        *,
        rename: str | None = None,
        npc: bool | None = None,
        hidden: bool | None = None,
        side: Side | None = None,
        gear: Sequence[str] | None = None,
    ) -> Edited:
        """Change some fields of a sheet (None clears one), the name, the player or the side.

        A change of who plays them leaves them on their side. `gear` is looked up in the
        campaign's lists, in place of any names that they were still waiting for.
        """
        with self._writing():
            table = self._journal.table()
            old = table.characters[who := table.find(name)]
            with within(old.name):
                new = edits.with_role(old, npc, hidden, side)._replace(
                    name=old.name if rename is None else checked_name(rename),
                    sheet=edits.amended(old.sheet, changes or {}),
                )
            if gear is not None:
                new = self._outfit(new._replace(gear=checked_gear(gear)))
            with within(old.name):
                after = edits.with_character(table, who, new)
            killed = self._edit(after, "edit", [who], edits.differences(old, new))
        return Edited(killed, removed(old.sheet, new.sheet))

    def reveal(self, *names: str) -> None:
        """Let the other seats see these hidden characters' names and outlooks."""
        with self._writing():
            after = table = self._journal.table()
            whom = list(dict.fromkeys(map(table.find, names)))
            for who in whom:
                shown = table.characters[who]._replace(hidden=False)
                after = edits.with_character(after, who, shown)
            self._edit(after, "reveal", whom)

    def remove(self, *names: str) -> None:
        """Take characters off the table. What they did stays in the log."""
        with self._writing():
            table = self._journal.table()
            whom = dict.fromkeys(map(table.find, names))
            self._edit(table.only(table.characters.keys() - whom), "remove", list(whom))

    def set_options(self, changes: Mapping[str, Any]) -> Edited:
        """Change some house rules. None puts one back to its default."""
        with self._writing():
            table = self._journal.table()
            after = edits.with_options(table, changes)
            changed = {
                name: new for name, new in after.options if new != getattr(table.options, name)
            }
            return Edited(self._edit(after, "options", [], described(changed)), {})

    def deaths_from(self, change: Callable[[], object]) -> list[Death]:
        """Whom `change` would kill, and why. It is tried on this campaign, then rolled back.

        For example, `deaths_from(lambda: campaign.edit("Ork", {"max_wounds": 1}))`. Raises
        whatever `change` does. The file is locked meanwhile, so `change` must ask nobody.
        """
        with self._file.dry_run():
            before, dice = self._journal.table(), self._rng.getstate()
            try:
                change()
            finally:
                self._rng.setstate(dice)
            return list(deaths(before, self._journal.table()).values())

    def departed_names(self) -> set[str]:
        """The folded names of those who have left the table. Numbering does not reuse them."""
        with self._file.transaction():
            return self._journal.departed_names()

    def _edit(self, after: Table, do: str, whom: Sequence[Who], details: str = "") -> list[Death]:
        """Store `after` as one entry, if it differs, and return whom that killed."""
        before, record = self._journal.table(), Record(do, tuple(whom), (), details)
        knock_on = after.ruleset.after_edit({who: after.states[who] for who in after.characters})
        after = after.seating(after.characters, {**after.states, **knock_on})
        killed = deaths(before, after)
        if after != before:
            self._journal.append(GM, after, with_deaths(record, killed))
            self._queue.settle()
        return list(killed.values())

    # History

    def redo(self, id: str | None = None) -> Mark:
        """Put back what was last undone, with the same rolls. `id` is as for `undo`."""
        with self._writing() as sight:
            return self._history(sight).redo(id)

    @contextmanager
    def as_one_undo(self) -> Iterator[None]:
        """For Woundbook's own front ends: some changes, then at most one action, as one step."""
        with self._writing(), self._journal.sharing_key(self._journal.new_key()):
            yield

    def redoable(self) -> Mark | None:
        with self._reading() as sight:
            return self._history(sight).redoable()

    def backup(self) -> bytes:
        """A copy of the file, safe to take while others write. A damaged file is refused."""
        return b"".join(self.iter_backup())

    def iter_backup(self) -> Iterator[bytes]:
        """`backup` in pieces. The copy is made and checked at the call."""
        return backup_chunks(self._file)

    def export(self) -> dict[str, Any]:
        """All but the seats' tokens, as JSON from which `create_from` rebuilds the campaign."""
        return Export(self._journal).document()

    def iter_export(self) -> Iterator[bytes]:
        """`export` as it stands at the call, in pieces of UTF-8 JSON. Play goes on meanwhile."""
        return Export(self._journal).chunks()

    # Seats

    def seats(self) -> Seats:
        """The tokens of the GM, the shared screen, new players and each player's character."""
        with self._writing():
            table = self._journal.table()
            players = {each.name: seat_of(table, who) for who, each in table.characters.items()}
            tokens = self._tokens.issue({GM, SCREEN, NEW_PLAYER, *players.values()})
        theirs = {name: tokens[seat] for name, seat in players.items() if seat != GM}
        return Seats(
            gm=tokens[GM], screen=tokens[SCREEN], new_player=tokens[NEW_PLAYER], players=theirs
        )

    def seat(self, token: str) -> Seat:
        """The seat with this token. For the GM's, that is the campaign. Raises Forbidden."""
        with self._file.transaction():
            seats = self._tokens.current().items()
            table, given = self._journal.table(), token.encode(errors="replace")
        for seat, known in seats:
            if secrets.compare_digest(known.encode(), given):
                who = Who.numbered(int(seat)) if seat.isdigit() else None
                if who is None or (who in table.characters and seat_of(table, who) == seat):
                    return self if seat == GM else self._other_seat(seat)
        raise Forbidden("no seat has that token")

    def tokens(self) -> list[str]:
        """All that have been issued and not revoked. Unlike `seats`, it writes nothing."""
        with self._file.transaction():
            return list(self._tokens.current().values())

    def screen(self) -> Seat:
        """The seat of the shared screen, which sees what every player may."""
        return self._other_seat(SCREEN)

    def _other_seat(self, seat: str) -> Seat:
        """Each has its own dice, so that those which a failed request puts back stay its own."""
        if seat not in self._seats_dice:
            self._seats_dice[seat] = Random(None if self._seed is None else f"{self._seed} {seat}")
        return Seat(self._journal, seat, self._seats_dice[seat])

    def revoke(self, token: str) -> None:
        """End a token. Its seat gets a new one from `seats`. No undo or restore brings it back."""
        with self._writing():
            self._tokens.revoke(token)

    def target_chances(
        self, attack: Mapping[str, Any], *, cancelled: Callable[[], bool] | None = None
    ) -> dict[str, TargetChance]:
        """By name, what this attack can expect against each living foe of its `by`.

        Any `who` that it has are attacked as well. Raises InvalidInput if it is not an attack.
        """

        def between_steps() -> bool:
            self._file.give_way()
            return bool(cancelled and cancelled())

        return target_chances(self.sight().known, attack, between_steps)

    def revision(self) -> object:
        """A value that differs after any change, by this process or another. Cheap to poll."""
        return self._file.revision()
