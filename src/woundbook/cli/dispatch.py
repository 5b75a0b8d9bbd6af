"""Running one command at a terminal, and turning errors into exit codes."""

from collections.abc import Sequence
from importlib.metadata import version

from woundbook.cli import shell as terminal
from woundbook.cli.asking import Teller
from woundbook.cli.replies import show
from woundbook.cli.shell import Place, Shell
from woundbook.core.actions import Typed
from woundbook.core.errors import Conflict, Refused, WoundbookError
from woundbook.lines import command as shared
from woundbook.lines.dispatch import dispatch
from woundbook.lines.flags import take_flags

COMMANDS = shared.ALL_COMMANDS


def command_named(name: str) -> type[Typed]:
    """The model that reads this command at a terminal."""
    return shared.command_named(name) if name in shared.COMMANDS else terminal.command_named(name)


def attempt(shell: Shell, words: Sequence[str]) -> int:
    """Run one command, and give its exit code."""
    try:
        _run(shell, list(words))
    except WoundbookError as error:
        shell.console.complain(error.message)
        return 1 if isinstance(error, Refused | Conflict) else 2
    except (KeyboardInterrupt, EOFError):
        shell.console.complain("\nStopped.")
        return 130
    return 0


def _run(shell: Shell, words: list[str]) -> None:
    place, words = take_flags(words, Place)
    shell.choose(place.get("campaign"))
    shell.teller = Teller(shell.console)
    if words == ["--version"]:
        shell.console.say(f"woundbook {version('woundbook')}")
    else:
        show(shell, dispatch(shell, words))
