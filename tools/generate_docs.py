"""Writes the pages that are made from the code: the commands, the rules and abilities."""

from pathlib import Path

from tools.ability_tables import with_tables
from woundbook.cli import shell
from woundbook.cli.shell import CampaignFlag
from woundbook.core.fields import as_text, fields_of
from woundbook.core.questions import Roll
from woundbook.core.registry import load_ruleset
from woundbook.core.rulebook import SOURCES
from woundbook.lines import command
from woundbook.lines.actions import AnswerFlag
from woundbook.lines.command import ALL_COMMANDS
from woundbook.lines.front_end import ActionFlags
from woundbook.lines.help import flags_of, summary, usage
from woundbook.scenario.documents import read_document

DOCS = Path(__file__).parent.parent / "docs"
GAMES = ("wrath-and-glory", "foresight", "mannerism")
_MADE = "<!-- Made from the code by `make docs`. -->"
_PLAYER = {None: "The GM's.", "who": "A player may, as `who`.", "by": "A player may, as `by`."}


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    text = "\n".join(f"| {' | '.join(cell.replace('|', '/') for cell in line)} |" for line in lines)
    return text if rows else ""


def flags(*models):
    rows = [(f"`{flag}`", words) for model in models for flag, words in flags_of(model)]
    return table(("Flag", "Meaning"), rows)


def fields(model):
    rows = []
    for field in fields_of(model):
        values = ", ".join(f"`{choice}`" for choice in field.choices) or field.kind
        default = "required" if field.required else as_text(field.default)
        rows.append((f"`{field.name}`", values, default, field.help))
    return table(("Field", "Takes", "Default", "Meaning"), rows)


def examples(kind):
    lines = "\n".join(f"woundbook {line}" for line in kind.example.splitlines())
    return lines and f"```sh\n{lines}\n```"


def command_named(name):
    """The model that reads this command at a terminal."""
    return (command if name in command.COMMANDS else shell).command_named(name)


def commands():
    yield "# Commands"
    yield "`woundbook COMMAND --help` prints the same. Every command that uses a campaign takes:"
    yield flags(CampaignFlag)
    yield "## Actions"
    yield (
        "Each of a game's [actions](rules) is a command. `who` comes first, and its other fields "
        "are flags. A flag for yes or no also has a `--no-` form. Every action also takes:"
    )
    yield flags(AnswerFlag, ActionFlags)
    for kind in map(command_named, ALL_COMMANDS):
        yield from (f"## `{usage(kind)}`", summary(kind), flags(kind), examples(kind))


def game(ruleset):
    yield f"# {ruleset.title}"
    yield (
        f"The ruleset `{ruleset.id}`: its [rules](#rules), [sheet](#sheet), [options](#options), "
        "[actions](#actions) and [questions](#questions). Each paragraph of a rule says where it "
        "comes from."
    )
    yield "\n".join(f"- **{source.title()}**: {meaning}." for source, meaning in SOURCES.items())
    yield "## Rules"
    for rule in ruleset.rules.values():
        yield f"### {rule.id} {rule.title}"
        yield from (f"**{source.title()}.** {text}" for source, text in rule.parts)
    yield from ("## Sheet", fields(ruleset.sheet), "## Options", fields(ruleset.options))
    sheet = ruleset.sheet.parse(next(iter(read_document(ruleset.example)["characters"].values())))
    status = ruleset.status(sheet, ruleset.start(sheet, ruleset.options()))
    yield "## Status"
    yield ", ".join(f"`{name}`" for name in type(status).model_fields) + "."
    shared = ruleset.table_status(ruleset.shared)
    yield "The table has " + ", ".join(f"`{name}`" for name in shared) + "."
    yield "## Actions"
    for do, kind in ruleset.action_types.items():
        yield from (
            f"### `{do}`",
            f"{summary(kind)} {_PLAYER[kind.player]}",
            fields(kind),
            examples(kind),
        )
    yield "## Questions"
    rows = [
        (f"`{each.name}`", "roll" if isinstance(each, Roll) else "choice", each.rule, each.title)
        for each in ruleset.questions
    ]
    yield table(("Name", "Kind", "Rule", "Asks"), rows)


def pages():
    parts = {"commands.md": commands()} | {f"rules/{id}.md": game(load_ruleset(id)) for id in GAMES}
    abilities = DOCS / "abilities.md"
    return {abilities: with_tables(abilities.read_text(encoding="utf-8"), table)} | {
        DOCS / name: "\n\n".join(filter(None, [_MADE, *each])) + "\n"
        for name, each in parts.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
