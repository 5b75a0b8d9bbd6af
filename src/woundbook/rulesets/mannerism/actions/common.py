"""The bases that several actions share."""

from collections.abc import Mapping
from typing import Any

from woundbook.authoring import Action, Name, Table, fold_name
from woundbook.rulesets.mannerism.state import Hero


class PersonalAction(Action):
    """The base of what a player does to their own character."""

    who: Name

    player = "who"

    def name_and_hero(self, table: Table) -> tuple[str, Hero]:
        who = table.find(self.who)
        return table.characters[who].name, table.states[who]


def hero_in_form(table: Table, given: Mapping[str, Any]) -> Hero | None:
    """The state of the character whom a half-filled form names, if it names one."""
    who = table.index.get(fold_name(str(given.get("who") or "")))
    return table.states[who] if who else None
