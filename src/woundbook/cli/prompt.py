"""`woundbook play`: a prompt with history and completion."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from woundbook.cli.dispatch import attempt
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import InvalidInput
from woundbook.core.words import count, fold
from woundbook.lines.command import ALL_COMMANDS
from woundbook.lines.completion import completions
from woundbook.lines.flags import command_words
from woundbook.lines.in_a_fight import name_in_turn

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
            yield session.prompt(_prompt(shell))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _prompt(shell: Shell) -> str:
    turn = name_in_turn(shell.campaign.sight().named)
    return f"{shell.campaign.path.stem}{f' ({turn})' if turn else ''}> "
