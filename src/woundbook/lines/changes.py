"""Typed lines that change the cast, the house rules or the history."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr

from woundbook.campaign.arrivals import renamed
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edit_effects import Edited
from woundbook.campaign.gear import not_found
from woundbook.campaign.replies import Mark
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import described
from woundbook.core.model import Model
from woundbook.core.outcome import sentences
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Side, Table, is_dead
from woundbook.core.values import Listed
from woundbook.core.words import label, listing, quote
from woundbook.lines.command import Command
from woundbook.lines.flags import aliases_of, read_typed, take_flags
from woundbook.lines.front_end import FrontEnd
from woundbook.lines.names import all_names, full_name, leading_name
from woundbook.lines.replies import Done
from woundbook.lines.sheets import list_flags, with_lists_changed


class Change(Command):
    """A command whose reply is a message, and which may take the game's fields as flags."""

    gm_only = True

    _fields: dict[str, Any] = PrivateAttr(default_factory=dict)
    """What was given by the game's flags. None clears a field."""

    @classmethod
    def read(cls, front: FrontEnd, words: Sequence[str]) -> Self:
        fields: dict[str, Any] = {}
        models = cls.game_flags(front.seat.ruleset)
        for model in models:
            given, words = take_flags(words, model, aliases_of(model))
            fields |= {name: value or None for name, value in given.items()}
        change = read_typed(cls, words, *models, *front.general_flags)
        change._fields = fields
        return change

    @classmethod
    def run(cls, front: FrontEnd, words: Sequence[str]) -> Done:
        before = front.seat.sight()
        return cls.read(front, words).reply(front)._replace(before=before)

    @abstractmethod
    def reply(self, front: FrontEnd) -> Done: ...


_GEAR = Field(
    default="",
    description="Names in the campaign's lists, with commas between, to put on the sheet.",
)


def _gear_in(typed: str) -> list[str]:
    return [name for name in re.split("[,;]", typed) if name.strip()]


def warnings_for(campaign: Campaign, name: str, changes: Mapping[str, Any]) -> list[str]:
    """What to tell someone who has just saved these changes to a character."""
    table = campaign.sight().known
    character = table.characters[table.find(name)]
    return [*character.sheet.warnings_after(changes), *not_found(character)]


class Add(Change):
    """Add a character. The sheet's fields are flags."""

    name: str
    copies: int = Field(default=1, description="Add this many, numbered.")
    npc: bool | None = Field(
        default=None,
        description="Other seats see only the name and outlook. A threat is one unless `--no-npc`.",
    )
    hidden: bool = Field(default=False, description="An NPC whom other seats do not see at all.")
    side: Annotated[Side, Listed] | None = Field(
        default=None, description="Whom they fight for. By default, NPCs and threats are enemies."
    )
    gear: str = _GEAR

    short = ("name",)
    flags = {"count": "copies"}

    @classmethod
    def game_flags(cls, ruleset: AnyRuleset) -> Sequence[type[Model]]:
        return (ruleset.sheet,)

    @classmethod
    def read(cls, front: FrontEnd, words: Sequence[str]) -> Self:
        add = super().read(front, words)
        # Or a stray word, as in `add Vex --tier 2 4`, would become part of the name.
        if add.name not in " ".join(words):
            raise InvalidInput(
                f"name: {quote(add.name)} has a flag in the middle; is a flag missing?"
            )
        return add

    def reply(self, front: FrontEnd) -> Done:
        return self.apply(front.campaign, self._fields, _gear_in(self.gear))

    def apply(self, campaign: Campaign, fields: dict[str, Any], gear: Sequence[str]) -> Done:
        """Add them, with these fields on the sheet."""
        sheet = {name: value for name, value in fields.items() if value is not None}
        before, marks = campaign.sight().known, self.model_dump(include={"npc", "hidden", "side"})
        names = campaign.add(self.name, sheet, copies=self.copies, gear=gear, **marks)
        told = [f"Added {arrived(names, before, campaign)}", *warnings_for(campaign, names[0], {})]
        return Done(sentences(told), names)


def arrived(names: Sequence[str], before: Table, campaign: Campaign) -> str:
    """The names of those who have just come, and of anyone hidden who gave up theirs."""
    return "; ".join(filter(None, [listing(names), renamed(before, campaign.sight().known)]))


class _MayKill(Change):
    yes: bool = Field(default=False, description="Do not check first, even if it kills.")

    def _checked(self, front: FrontEnd, change: Callable[[], Edited]) -> Edited:
        """Make the change, once a person has agreed to any death that it causes."""
        if front.attended and not self.yes and (deaths := front.campaign.deaths_from(change)):
            front.confirm(f"That kills {'; '.join(map(str, deaths))}. Go on?")
        return change()


def _with_consequences(message: str, edited: Edited, warnings: Sequence[str] = ()) -> str:
    lost = [
        f"Removed from {label(name).lower()}: {listing(gone)}"
        for name, gone in edited.removed.items()
    ]
    deaths = [f"That kills {death}" for death in edited.deaths]
    more = [*lost, *deaths, *warnings]
    return sentences([message, *more]) if more else message


class Edit(_MayKill):
    """Change a sheet, keeping the wounds, or show it. An empty value clears a field."""

    who: str
    npc: bool | None = Field(
        default=None, description="Make them the GM's; `--no-npc`, a player's."
    )
    hidden: bool | None = Field(default=None, description="Hide them from the other seats.")
    side: Annotated[Side, Listed] | None = Field(
        default=None, description="Whom they fight for. With `none` they sit fights out."
    )
    gear: str = _GEAR

    short = ("who",)

    @classmethod
    def game_flags(cls, ruleset: AnyRuleset) -> Sequence[type[Model]]:
        return ruleset.sheet, list_flags(ruleset.sheet)

    def reply(self, front: FrontEnd) -> Done:
        campaign = front.campaign
        name = full_name(campaign.sight().named, self.who)
        changes = with_lists_changed(campaign.sheet(name), self._fields)
        marks = self.model_dump(include={"npc", "hidden", "side"})
        table, gear = campaign.sight().known, None
        if "gear" in self.model_fields_set:  # given empty, it drops the names that were not found
            waiting = table.characters[table.find(name)].gear
            gear = [*waiting, *_gear_in(self.gear)] if self.gear else []
        edited = self._checked(front, lambda: campaign.edit(name, changes, gear=gear, **marks))
        sheet = f"{name}: {described(campaign.sheet(name).given()) or 'a blank sheet'}"
        if given := {mark: value for mark, value in marks.items() if value is not None}:
            sheet += f"; {described(given)}"
        return Done(
            _with_consequences(sheet, edited, warnings_for(campaign, name, changes)), [name]
        )


class Rename(Change):
    """Give a character a new name."""

    who: str
    name: str

    short = ("who", "name")
    example = "rename vex Sister Vex"

    def reply(self, front: FrontEnd) -> Done:
        campaign = front.campaign
        table = campaign.sight().named
        who, words = leading_name(table, [self.who, *self.name.split()])
        campaign.edit(old := full_name(table, who), rename=" ".join(words))
        return Done(f"{old} is now {' '.join(words)}.")


class Remove(Change):
    """Take characters off the table. The others keep their wounds."""

    names: list[str] = []
    npcs: bool = Field(default=False, description="Every NPC.")
    enemies: bool = Field(default=False, description="Everyone on the enemies' side.")
    dead: bool = Field(
        default=False, description="Everyone dead or, with `--npcs`, every dead NPC."
    )

    short = ("names",)
    example = "remove ork\nremove --npcs"

    def reply(self, front: FrontEnd) -> Done:
        campaign = front.campaign
        table = campaign.sight().known
        names = all_names(table, self.names)
        if not (names or self.npcs or self.enemies or self.dead):
            raise InvalidInput("give a name, --npcs, --enemies or --dead")
        if self.npcs or self.enemies or self.dead:
            group = enemy_names(table) if self.enemies else table.names()
            for who in map(table.find, group):
                character, state = table.characters[who], table.states[who]
                if (character.npc or not self.npcs) and (is_dead(state) or not self.dead):
                    names.append(character.name)
        campaign.remove(*names)
        return Done(f"Removed {listing(dict.fromkeys(names)) or 'nobody'}.")


def enemy_names(table: Table) -> list[str]:
    return [each.name for each in table.characters.values() if each.side == "enemies"]


class Reveal(Change):
    """Let the players see hidden characters' names and outlooks."""

    names: list[str]

    short = ("names",)

    def reply(self, front: FrontEnd) -> Done:
        campaign = front.campaign
        campaign.reveal(*(names := all_names(campaign.sight().named, self.names)))
        return Done(f"The players can see {listing(names)}.")


class Options(_MayKill):
    """Show the house rules, or change them. Each is a flag."""

    @classmethod
    def game_flags(cls, ruleset: AnyRuleset) -> Sequence[type[Model]]:
        return (ruleset.options,)

    def reply(self, front: FrontEnd) -> Done:
        campaign = front.campaign
        edited = self._checked(front, lambda: campaign.set_options(self._fields))
        rules = f"House rules: {described(dict(campaign.options())) or 'this game has none'}"
        return Done(_with_consequences(rules, edited))


class Undo(Change):
    """Take back the last thing done, even if it is still waiting on a question."""

    gm_only = False

    def reply(self, front: FrontEnd) -> Done:
        return Done(undone(front.seat.undo()))


def undone(mark: Mark) -> str:
    return f"{'Cancelled' if mark.waiting else 'Undid'}: {mark.title}"


class Redo(Change):
    """Put back what was last undone."""

    def reply(self, front: FrontEnd) -> Done:
        return Done(f"Redid: {front.campaign.redo().title}")
