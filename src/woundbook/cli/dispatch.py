"""Running one command at a terminal, and turning errors into exit codes."""

from collections.abc import Sequence
from importlib.metadata import version

from woundbook.cli.replies import run_words
from woundbook.cli.shell import CampaignFlag, Shell
from woundbook.core.errors import Conflict, Refused, WoundbookError
from woundbook.lines.flags import take_flags

REFUSED, BAD_INPUT, STORED_THEN_FAILED, INTERRUPTED = 1, 2, 3, 130


def attempt(shell: Shell, words: Sequence[str]) -> int:
    """Run one command, and give its exit code. Raises OSError if the output cannot be written."""
    try:
        shell.start_command()
        _run(shell, list(words))
    except WoundbookError as error:
        shell.console.complain(error.message)
        status = REFUSED if isinstance(error, Refused | Conflict) else BAD_INPUT
    except (KeyboardInterrupt, EOFError):
        shell.console.complain("\nStopped.")
        status = INTERRUPTED
    else:
        return 0
    return STORED_THEN_FAILED if shell.stored else status


def _run(shell: Shell, words: list[str]) -> None:
    place, words = take_flags(words, CampaignFlag)
    shell.choose(place.get("campaign"))
    if words == ["--version"]:
        shell.console.say(f"woundbook {version('woundbook')}")
    else:
        run_words(shell, words)
