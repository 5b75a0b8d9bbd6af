"""Finding the command that some words name, running it, and turning errors into exit codes."""

from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from woundbook.cli import acting
from woundbook.cli.shell import Command, Place, Shell
from woundbook.core.errors import Conflict, InvalidInput, Refused, WoundbookError
from woundbook.core.words import fold, hyphenated, unknown
from woundbook.lines.changes import CHANGES, change_named
from woundbook.lines.flags import take_flags

# Each command's module, so that running one imports no other.
COMMANDS = {
    "demo": "serving", "run": "scenarios", "odds": "odds", "example": "scenarios",
    "rules": "scenarios", "new": "files", "status": "looking", "log": "looking",
    "answer": "acting", "play": "prompt", "serve": "serving", "seats": "serving",
    "import": "importing", "roster": "importing", "backup": "files", "export": "files",
    "help": "help",
}  # fmt: skip


def command_named(name: str) -> type[Command]:
    command: type[Command] = getattr(import_module(f"woundbook.cli.{COMMANDS[name]}"), name.title())
    return command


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
    if words == ["--version"]:
        shell.console.say(f"woundbook {version('woundbook')}")
        return
    if not words or {"-h", "--help"} & {*words}:
        words = ["help", *[word for word in words[:1] if not word.startswith("-")]]
    if (name := fold(words[0])) in COMMANDS:
        command_named(name).read(words[1:]).run(shell)
    else:
        _at_the_table(shell, name, words)


def _at_the_table(shell: Shell, name: str, words: list[str]) -> None:
    if change := change_named(name):
        acting.change(shell, change, words[1:])
        return
    actions = [do for ruleset in shell.rulesets() for do in ruleset.action_types]
    if name not in actions and fold(pair := " ".join(words[:2])) in actions:
        words = [pair, *words[2:]]
    elif name not in actions:
        known = [hyphenated(each) for each in (*COMMANDS, *CHANGES, *actions)]
        raise InvalidInput(unknown("command", words[0], known))
    acting.act(shell, words)
