"""`woundbook import` and `woundbook roster`."""

import sys
from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from woundbook.campaign.new_files import write_new
from woundbook.cli.console import Console
from woundbook.cli.drawing import npc_suffix
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.importing.limits import MOST_BYTES
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import count, label, listing
from woundbook.importers.abilities import Reading, tally_of_abilities
from woundbook.importers.destinations import ToBestiary, ToTable
from woundbook.importers.draft import Draft
from woundbook.importers.files import Contents, read_files
from woundbook.importers.previews import ListPreview, Preview, select, tally
from woundbook.importers.reading import BadRow
from woundbook.importers.roster.writing import ROSTER_FORMATS, write_roster
from woundbook.importers.sources import files_at

_SHOWN = 20
_QUOTED = 5
"""In a longer preview, the text of an ability that is not applied is left to `--all`."""
_ASKED_UNANNOUNCED = 3


class Import(Command):
    """Bring in characters or gear from a spreadsheet, another program or a pasted stat block."""

    files: list[str] = Field(
        description="Files, folders, zips or patterns, or `-` for pasted text."
    )
    yes: bool = Field(default=False, description="Add them without asking anything.")
    update: bool = Field(
        default=False, description="Refresh the sheet of a name already at the table."
    )
    only: list[str] = Field(default=[], description="Bring in only this character.")
    npc: bool = Field(default=False, description="As NPCs.")
    hidden: bool = Field(default=False, description="As hidden NPCs.")
    bestiary: bool = Field(default=False, description="Into the bestiary, not onto the table.")
    skip_bad_rows: bool = Field(
        default=False, description="Leave out a roster's bad rows, and bring in the rest."
    )
    all: bool = Field(
        default=False, description="Show everyone, and every text, in a long preview."
    )

    short = ("files",)
    example = "import party.csv\nimport threats.json --bestiary\nimport pack.db --only ork --hidden"

    def writes(self) -> bool:
        return True

    def run(self, shell: Shell) -> None:
        console, campaign = shell.console, shell.campaign
        drafts, items = self._read(console, campaign.ruleset)
        destination = ToBestiary if self.bestiary else ToTable
        to = destination(campaign, self.update, () if self.only and drafts else items)
        fitted = to.fit_to_table(select(drafts, self.only, self.npc, self.hidden))
        asks = console.interactive and not self.yes
        if asks:
            fitted = _all_completed(console, campaign.ruleset, fitted)
        previews = to.preview(fitted)
        _show(console, previews, self.all)
        for each_list in to.preview_lists():
            _show_list(console, each_list, self.all)
        if abilities := tally_of_abilities(to.holders(previews)):
            console.say(f"{abilities}. `correct` changes a reading.")
        if how_many := to.in_words(previews):
            if not (self.yes or asks):
                raise InvalidInput(
                    "Nothing was added. With no terminal to ask at, "
                    f"give --yes to bring in {how_many}."
                )
            dead = [each.name for each in previews if each.death]
            kills = f"That kills {listing(dead)}. " if dead else ""
            if asks and not console.confirms(f"{kills}Bring in {how_many}?"):
                raise Conflict("Nothing was added.")
        if asks and destination(campaign, self.update).preview(fitted) != previews:
            raise Conflict("Nothing was added, as the table has changed since the preview.")
        newest = campaign.undoable()
        console.say(to.store(previews))
        if campaign.undoable() != newest:
            console.say("One `undo` takes the import back.")

    def _read(self, console: Console, ruleset: AnyRuleset) -> Contents:
        files = (file for place in dict.fromkeys(self.files) for file in _files_at(console, place))
        try:
            return read_files(ruleset, files, self.skip_bad_rows)
        except BadRow as error:
            hint = "To bring in the other rows, give --skip-bad-rows."
            raise InvalidInput(f"{error.message}\n{hint}") from None


def _files_at(console: Console, place: str) -> Iterable[tuple[str, bytes]]:
    if place != "-":
        return files_at(place)
    if console.interactive:
        console.say("Paste the text, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return [("pasted text", sys.stdin.buffer.read(MOST_BYTES + 1))]


def _all_completed(console: Console, ruleset: AnyRuleset, drafts: list[Draft]) -> list[Draft]:
    lacking = sum(bool(draft.missing or draft.wanted) for draft in drafts)
    question = f"{lacking:,} characters lack a number. Type those now?"
    if lacking > _ASKED_UNANNOUNCED and not console.confirms(question):
        return drafts
    return [_completed(console, ruleset, draft) for draft in drafts]


def _completed(console: Console, ruleset: AnyRuleset, draft: Draft) -> Draft:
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


def _show(console: Console, previews: list[Preview], everyone: bool) -> None:
    """A long preview passes over only those to whom nothing surprising happens."""
    told: set[str] = set()
    shown, extra, passed_over = 0, 0, []
    for each in previews:
        must = everyone or each.needs_a_look or each.changes
        is_news = extra < _SHOWN and not told.issuperset(each.draft.not_applied)
        if not (must or shown < _SHOWN or is_news):
            passed_over.append(each)
            continue
        if not must:
            shown, extra = shown + 1, extra + (shown >= _SHOWN)
        told.update(each.draft.not_applied)
        _show_one(console, each, everyone or len(previews) <= _QUOTED)
    if passed_over:
        console.say(f"And {len(passed_over):,} more, whom --all shows.")
    if len(previews) > 1:
        console.say(f"In all: {tally(each.fate for each in previews)}.", "strong")


def _show_list(console: Console, preview: ListPreview, everything: bool) -> None:
    console.say(f"{preview.title}: {preview.tally}", "strong")
    ready = [each for each in preview.drafts if not each.problem]
    for each in ready if everything else ready[:_SHOWN]:
        console.say(": ".join(filter(None, [each.name, each.numbers])), indent="  ", hang="    ")
        for line in (*each.remarks, *(f"Not applied: {line}" for line in each.not_applied)):
            console.say(line, "faint", indent="    ", hang="      ")
        _show_abilities(console, each.abilities, everything, "    ")
    if len(ready) > _SHOWN and not everything:
        console.say(f"And {len(ready) - _SHOWN:,} more, which --all shows.", indent="  ")
    problems = [f"Left out {each.name}: {each.problem}" for each in preview.drafts if each.problem]
    for line in (*problems, *(f"Not applied: {line}" for line in preview.passed_over)):
        console.say(line, "hurt", indent="  ", hang="    ")


def _show_abilities(console: Console, readings: list[Reading], quote: bool, indent: str) -> None:
    """An effect always stands over its text, so that the GM can check it."""
    for each in readings:
        if each.effect or quote:
            heading = f"{each.name}, {each.standing}" + (each.effect and f": {each.effect}")
            console.say(heading, indent=indent, hang=f"{indent}  ")
            for text in filter(None, [each.text]):
                console.say(text, "faint", indent=f"{indent}  ", hang=f"{indent}  ")
    others = [] if quote else [each for each in readings if not each.effect]
    for standing in dict.fromkeys(each.standing for each in others):
        names = ", ".join(each.name for each in others if each.standing == standing)
        line = f"{standing[0].upper()}{standing[1:]}: {names}"
        console.say(line, indent=indent, hang=f"{indent}  ")


def _show_one(console: Console, preview: Preview, quote: bool) -> None:
    def say(lines: Iterable[str], start: str = "", style: str = "") -> None:
        for line in lines:
            console.say(start + line, style, indent="  ", hang="    ")

    draft = preview.draft
    whose = npc_suffix(bool(draft.newcomer.npc), bool(draft.newcomer.hidden))
    why = draft.why_left_out and f": {draft.why_left_out}"
    console.say(
        f"{preview.name}{whose}: {preview.fate}{why}", "hurt" if why else "strong", hang="    "
    )
    if draft.namesake:
        hint = "To update that sheet instead, give --update."
        say([f"{draft.namesake} is already at the table. {hint}"], style="hurt")
    console.flow(preview.numbers, " · ", "  ")
    console.flow(preview.fields, " · ", "  ")
    say(preview.lists)
    _show_abilities(console, preview.abilities, quote, "  ")
    say(draft.remarks, style="faint")
    say(preview.changes, "Changes: ")
    say(preview.removals, "Removes: ", "hurt")
    say([str(preview.death)] if preview.death else [], "Kills ", "dying")
    say(draft.not_applied, "Not applied: ", "hurt")
    say(draft.unread, "Not understood: ", "hurt")
    say(preview.warnings, "Warning: ", "hurt")


class Roster(Command):
    """Write everyone's sheet to a file that `import` reads. With nobody there, it is a template."""

    file: str = Field(description=f"Ending in {listing(ROSTER_FORMATS, 'or')}.")

    short = ("file",)
    example = "roster party.xlsx"

    def writes(self) -> bool:
        return True

    def run(self, shell: Shell) -> None:
        path, table = Path(self.file), shell.campaign.sight().known
        format = path.suffix.lower().removeprefix(".").replace("yml", "yaml")
        if format not in ROSTER_FORMATS:
            raise InvalidInput(f"{path}: the name must end in {listing(ROSTER_FORMATS, 'or')}")
        write_new(path, write_roster(table, format))
        what = count(len(table.characters), "character") if table.characters else "a template"
        shell.console.line(f"Wrote {what} to {path}")
