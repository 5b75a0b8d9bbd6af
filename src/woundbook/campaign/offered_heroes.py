"""Sheets that players have filled in, until the GM accepts or declines them.

They are settings and not entries, so that a player's offer is never in the way of the GM's Undo.
"""

import json
from typing import Any, Literal, NamedTuple

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.journal import Journal
from woundbook.campaign.slots import dumps
from woundbook.core import stored
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.words import fold_name, quote

MOST_WAITING = 20
_PREFIX = "offered hero "


class OfferedHero(NamedTuple):
    name: str
    sheet: dict[str, Any]
    gear: tuple[str, ...] = ()
    replaces: int | None = None
    """The number of the character whose new sheet it is. None for a new hero."""
    state: Literal["waiting", "accepted", "declined"] = "waiting"
    seat: str = ""
    """Once accepted, the fingerprint of the hero's token. Revoking that also ends this way in."""

    def newcomer(self) -> Newcomer:
        return Newcomer(self.name, self.sheet, gear=self.gear)


class OfferedHeroes:
    """By an id that only the one who offered each, and the GM, know."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def all(self) -> dict[str, OfferedHero]:
        with self._journal.file.transaction(), self._journal.reporting_damage():
            rows = self._journal.file.run("SELECT * FROM settings WHERE name GLOB ?", f"{_PREFIX}*")
            return {
                name.removeprefix(_PREFIX): stored.from_json(OfferedHero, json.loads(value))
                for name, value in rows
            }

    def waiting(self) -> dict[str, OfferedHero]:
        return {id: each for id, each in self.all().items() if each.state == "waiting"}

    def offer(self, id: str, hero: OfferedHero) -> None:
        """Keep it, in place of any earlier one with this id. Raises InvalidInput or Conflict."""
        with self._journal.file.transaction(write=True):
            table = self._journal.table()
            character = hero.newcomer().character(table.ruleset)
            if character.npc:
                raise InvalidInput("that is the sheet of a threat, not of a hero")
            holder = table.index.get(fold_name(character.name))
            if holder and holder.number != hero.replaces and not table.characters[holder].hidden:
                raise InvalidInput(f"there is already a character named {quote(character.name)}")
            if len(self.waiting().keys() | {id}) > MOST_WAITING:
                raise Conflict(f"{MOST_WAITING} sheets are already waiting for the GM")
            self.keep(id, hero._replace(name=character.name, sheet=character.sheet.given()))

    def keep(self, id: str, hero: OfferedHero) -> None:
        with self._journal.file.transaction(write=True):
            self._journal.set_setting(_PREFIX + id, dumps(hero._asdict()))
