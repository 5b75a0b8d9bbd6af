"""Help, made from the same models that read the commands. So is the manual's page on them."""

from collections.abc import Iterator
from inspect import getdoc

from woundbook.cli.acting import Playing
from woundbook.cli.console import Console
from woundbook.cli.dispatch import COMMANDS, command_named
from woundbook.cli.shell import Command, Place, Shell
from woundbook.core.actions import Action, Typed
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import Field, as_text, fields_of
from woundbook.core.model import Model
from woundbook.core.registry import ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold, hyphenated, listing, unknown
from woundbook.lines.actions import Answering
from woundbook.lines.changes import CHANGES, Change
from woundbook.lines.flags import flag

_VALUES = {"flag": "", "number": "N", "character": "NAME", "characters": "NAMES"}


def summary(kind: type[Typed]) -> str:
    return " ".join((getdoc(kind) or "").split())


def _leading(kind: type[Typed]) -> list[Field]:
    fields = {field.name: field for field in fields_of(kind)}
    who = ["who"] if issubclass(kind, Action) and "who" in fields else []
    return [fields[name] for name in (*who, *kind.short)]


def usage(kind: type[Typed]) -> str:
    words = [hyphenated(kind.do)]
    for field in _leading(kind):
        word = field.name.upper() + "..." * (field.kind in ("list", "characters"))
        words.append(word if field.required else f"[{word}]")
    return " ".join(words)


def flags_of(model: type[Model]) -> Iterator[tuple[str, str]]:
    """Each flag as it is typed, and what it does."""
    leading = _leading(model) if issubclass(model, Typed) else []
    aliases = getattr(model, "flags", {})
    for field in fields_of(model):
        if field in leading and not field.help:
            continue
        name = f"no_{field.name}" if field.default is True else field.name
        names = [flag(name), *(flag(other) for other in aliases if aliases[other] == field.name)]
        shown = field.kind != "flag" and field.default
        notes = [
            field.help,
            f"One of {listing(field.choices, 'or')}." if field.choices else "",
            "Required." if field.required and field not in leading else "",
            f"By default {as_text(field.default)}." if shown else "",
        ]
        value = _VALUES.get(field.kind, "TEXT")
        spelling = f"{', '.join(names)} {value}".strip()
        if field in leading and not issubclass(model, Action):
            spelling = field.name.upper()
        yield spelling, " ".join(filter(None, notes))


class Help(Command):
    """List the commands and this campaign's actions, or explain one."""

    command: str | None = None

    short = ("command",)

    def run(self, shell: Shell) -> None:
        console, rulesets = shell.console, shell.rulesets()
        if self.command:
            _explain(console, fold(self.command), rulesets)
            return
        console.say("Woundbook: wounds, dying and recovery for tabletop role-playing games.")
        _rows(console, "Commands", [(name, summary(command_named(name))) for name in COMMANDS])
        _rows(console, "The cast and the history", [(do, summary(c)) for do, c in CHANGES.items()])
        if shell.has_campaign():
            ruleset = shell.campaign.ruleset
            actions = ruleset.action_types.values()
            rows = [
                (each.example.partition("\n")[0] or usage(each), summary(each)) for each in actions
            ]
            _rows(console, f"{ruleset.title} actions, by example", rows)
        else:
            console.say()
            console.say(f"Games: {', '.join(ruleset_ids())}. A campaign adds its game's actions.")
        console.say()
        console.say("`woundbook COMMAND --help` says more. `--campaign FILE` chooses a campaign.")


def _explain(console: Console, name: str, rulesets: list[AnyRuleset]) -> None:
    games = {each.title: each.action_types[name] for each in rulesets if name in each.action_types}
    if name in COMMANDS or name in CHANGES:
        kind: type[Typed] = CHANGES.get(name) or command_named(name)
        _page(console, kind)
        if issubclass(kind, Change) and kind.also_takes:
            for each in rulesets:
                _rows(console, f"For {each.title}", list(flags_of(kind.other_fields(each))))
    elif games:
        for title, action in games.items():
            console.say(title, "strong")
            _page(console, action)
        general = [row for model in (Answering, Playing, Place) for row in flags_of(model)]
        _rows(console, "For any action", general)
        for each in rulesets:
            if each.title in games and each.asks:
                console.say()
                console.say(f"The questions of {each.title}: {', '.join(each.asks)}.")
    else:
        actions = [do for each in rulesets for do in each.action_types]
        raise InvalidInput(unknown("command", name, [*COMMANDS, *CHANGES, *actions]))


def _page(console: Console, kind: type[Typed]) -> None:
    console.say(f"woundbook {usage(kind)}", "strong")
    console.say(summary(kind))
    _rows(console, "Flags", list(flags_of(kind)))
    _rows(console, "Examples", [(f"woundbook {line}", "") for line in kind.example.splitlines()])


def _rows(console: Console, title: str, rows: list[tuple[str, str]]) -> None:
    if not rows:
        return
    console.say()
    console.say(title, "strong")
    width = min(max(len(left) for left, _ in rows), 34)
    for left, right in rows:
        if len(left) > width:
            console.line(f"  {left}")
        if right or len(left) <= width:
            console.say(right, indent=f"  {left if len(left) <= width else '':<{width}}  ")
