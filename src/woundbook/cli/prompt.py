"""`woundbook play`: a prompt with history and completion."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from woundbook.cli.dispatch import attempt
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.table import Table
from woundbook.core.words import count, fold, fold_name, hyphenated
from woundbook.lines.command import ALL_COMMANDS, COMMANDS, command_named
from woundbook.lines.flags import command_words, flag, split, take_flags
from woundbook.lines.help import command_model
from woundbook.lines.names import full_name

_LEAVE = ("quit", "exit")


class Play(Command):
    """A prompt that takes the same lines, without `woundbook`."""

    def run(self, shell: Shell) -> None:
        console = shell.console
        console.say(f"{shell.campaign.ruleset.title}. Tab completes, `help` helps, `quit` leaves.")
        failed, stored = 0, False
        try:
            for line in _typed_lines(shell) if console.interactive else sys.stdin:
                words = [os.path.expanduser(word) for word in command_words(line)]  # noqa: PTH111
                if words and fold(words[0]) in _LEAVE:
                    break
                if ">" in words and fold(words[0]) in ALL_COMMANDS:
                    console.complain("To write to a file with >, run that outside `play`.")
                    failed += 1
                elif words and fold(words[0]) != self.do:
                    failed += attempt(shell, words) > 0
                    stored |= shell.stored
                    console.say()
        finally:
            shell.stored |= stored
        if failed and not console.interactive:
            raise InvalidInput(f"{count(failed, 'line')} failed. The others were played.")


def _typed_lines(shell: Shell) -> Iterator[str]:
    from prompt_toolkit import PromptSession  # noqa: PLC0415 - slow to import, and help needs none
    from prompt_toolkit.completion import Completer, Completion  # noqa: PLC0415

    class Words(Completer):
        def get_completions(self, document: Any, complete_event: Any) -> Iterable[Completion]:
            start, words = completions(shell, document.text_before_cursor)
            return [Completion(word, -len(start)) for word in words]

    session: PromptSession[str] = PromptSession(completer=Words(), complete_while_typing=False)
    while True:
        try:
            yield session.prompt(f"{shell.campaign.path.stem}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def completions(shell: Shell, line: str) -> tuple[str, list[str]]:
    """The unfinished word at the end of a line, and what it could become."""
    before, _, start = line.rpartition(" ")
    words, ruleset = split(before), shell.campaign.ruleset
    if not words:
        known = [hyphenated(do) for do in (*ruleset.action_types, *ALL_COMMANDS, "quit")]
        return start, [word for word in known if word.startswith(start.lower())]
    name, table = fold(words[0]), shell.campaign.sight().named
    models: list[type[Model]] = [kind] if (kind := command_model(shell, name)) else []
    models += command_named(name).game_flags(ruleset) if name in COMMANDS else ()
    models += [ruleset.action_types[name]] if name in ruleset.action_types else []
    fields = {flag(field.name): field for model in models for field in fields_of(model)}
    if start.startswith("-"):
        known = list(fields)
    elif words[-1] in fields and fields[words[-1]].choices:
        known = list(fields[words[-1]].choices)
    elif offered := _suggestions(table, words):
        known = offered
    else:
        known, start = table.names(), start.rpartition(",")[2]
    fits = [word for word in known if fold_name(word).startswith(fold_name(start.lstrip('"')))]
    return start, [f'"{word}"' if " " in word else word for word in fits]


def _suggestions(table: Table, words: list[str]) -> list[str]:
    """After a flag: the values that the sheet of `by` offers for it."""
    with suppress(InvalidInput):
        kind = table.ruleset.action_type(words[0])
        by = take_flags(words[:-1], kind, kind.flags)[0].get("by", "")
        sheet, field = table.characters[table.find(full_name(table, by))].sheet, fold(words[-1])
        return list(kind.suggestions(sheet).get(kind.flags.get(field, field), ()))
    return []
