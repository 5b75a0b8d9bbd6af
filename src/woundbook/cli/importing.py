"""`woundbook import` and `woundbook roster`."""

import sys
from pathlib import Path

from pydantic import Field

from woundbook import importers
from woundbook.campaign.file import write_new
from woundbook.cli.console import Console
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import count, label, listing
from woundbook.importers.shortlist import shortlist

_SHOWN = 30


class Import(Command):
    """Bring in characters: rosters, Foundry actors, Doctors of Doom or ForeSight builder files."""

    files: list[str] = Field(description="Files, or `-` for pasted text.")
    yes: bool = Field(default=False, description="Add them without asking anything.")
    update: bool = Field(
        default=False, description="Refresh the sheet of a name already at the table."
    )
    only: list[str] = Field(default=[], description="Bring in only this character.")
    npc: bool = Field(default=False, description="As NPCs.")
    hidden: bool = Field(default=False, description="As hidden NPCs.")

    short = ("files",)
    example = "import party.csv\nimport bestiary.db --only ork --hidden"

    def run(self, shell: Shell) -> None:
        console, campaign = shell.console, shell.campaign
        drafts = [draft for file in self.files for draft in _read(console, campaign.ruleset, file)]
        drafts = importers.picked(drafts, self.only, self.npc, self.hidden)
        asks = console.interactive and not self.yes
        table = campaign.sight().known
        if asks:
            drafts = [each.draft for each in importers.preview(table, drafts, self.update)]
            drafts = [_completed(console, campaign.ruleset, draft) for draft in drafts]
        _show(console, importers.preview(table, drafts, self.update))
        if not (newcomers := importers.newcomers(table, drafts, self.update)):
            raise InvalidInput("Nobody was added.")
        how_many = count(len(newcomers), "character")
        if not (self.yes or asks):
            raise InvalidInput(
                f"Nothing was added. With no terminal to ask at, give --yes to bring in {how_many}."
            )
        if asks and not console.confirms(f"Bring in {how_many}?"):
            raise Conflict("Nothing was added.")
        newest = campaign.undoable()
        campaign.admit(newcomers, update=self.update)
        if campaign.undoable() == newest:
            console.say("The sheets were already like that, so nothing has changed.")
        else:
            console.say(f"Brought in {how_many}. One `undo` takes the import back.")


def _read(console: Console, ruleset: AnyRuleset, file: str) -> list[importers.Draft]:
    if file != "-":
        return importers.read_file(ruleset, file)
    if console.interactive:
        console.say("Paste the text, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return importers.read_characters(
        ruleset, "pasted text", sys.stdin.buffer.read(importers.MOST_BYTES + 1)
    )


def _completed(console: Console, ruleset: AnyRuleset, draft: importers.Draft) -> importers.Draft:
    skipped: set[str] = set()
    while field := next((f for f in (*draft.missing, *draft.wanted) if f not in skipped), None):
        otherwise = "leaves them out" if field in draft.missing else "goes without"
        typed = console.ask(f"{draft.name}: {label(field)}? (Enter {otherwise}) ")
        if not typed and field in draft.missing:
            break
        try:
            draft = draft.filled(ruleset, {field: typed}) if typed else draft
            skipped.add(field)
        except InvalidInput as error:
            console.say(error.message)
    return draft


def _show(console: Console, previews: list[importers.Preview]) -> None:
    shown = shortlist(previews, _SHOWN)
    for _, (draft, name, fate, numbers) in shown:
        whose = " (hidden)" if draft.hidden else " (NPC)" if draft.npc else ""
        needs = f", for want of {listing(draft.missing)}" if draft.missing else ""
        console.say(f"{name}{whose}: {fate}{needs}", "hurt" if needs else "strong")
        console.flow(numbers, " · ", "  ")
        for remark in draft.remarks:
            console.say(remark, indent="  ", hang="    ")
        for line in draft.not_applied:
            console.say(f"Not applied: {line}", "hurt", indent="  ", hang="    ")
    if passed_over := len(previews) - len(shown):
        console.say(f"And {passed_over:,} more.")


class Roster(Command):
    """Write everyone's sheet to a file that `import` reads. With nobody there, it is a template."""

    file: str = Field(description=f"Ending in {listing(importers.ROSTER_FORMATS, 'or')}.")

    short = ("file",)
    example = "roster party.xlsx"

    def run(self, shell: Shell) -> None:
        path, table = Path(self.file), shell.campaign.sight().known
        format = path.suffix.lower().removeprefix(".").replace("yml", "yaml")
        if format not in importers.ROSTER_FORMATS:
            raise InvalidInput(
                f"{path}: the name must end in {listing(importers.ROSTER_FORMATS, 'or')}"
            )
        write_new(path, importers.write_roster(table, format))
        what = count(len(table.characters), "character") if table.characters else "a template"
        shell.console.line(f"Wrote {what} to {path}")
