"""The base of the commands that every front end has, and where to find each."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import chain
from typing import ClassVar, Self

from woundbook.core.actions import Typed
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.lines.flags import read_typed
from woundbook.lines.front_end import FrontEnd
from woundbook.lines.replies import Document, Reply

# Each command's module, so that running one imports no other.
COMMANDS = {
    **dict.fromkeys(("status", "log", "rules", "seats"), "lookups"),
    "answer": "playing",
    "help": "help",
    **dict.fromkeys(("add", "edit", "rename", "remove", "reveal", "options"), "changes"),
    **dict.fromkeys(("undo", "redo"), "changes"),
    **dict.fromkeys(("bestiary", "spawn", "gear"), "bestiary"),
    "encounter": "encounters",
    "tactic": "tactics",
    **dict.fromkeys(("fight", "next", "due"), "fights"),
}
FILE_COMMANDS = (
    "demo", "run", "example", "new", "play", "serve", "import", "correct", "roster", "backup",
    "export",
)  # fmt: skip
"""Those that work with a computer's files or ports, which only a terminal runs."""
ALL_COMMANDS = (*FILE_COMMANDS, "odds", *COMMANDS)


class Command(Typed):
    gm_only: ClassVar[bool] = False

    @abstractmethod
    def reply(self, front: FrontEnd) -> Reply:
        """Do it. Raises a WoundbookError, and has then changed nothing."""

    @classmethod
    def read(cls, front: FrontEnd, words: Sequence[str]) -> Self:
        """From the words that follow the command's name. Raises InvalidInput."""
        return read_typed(cls, words, *front.general_flags)

    @classmethod
    def run(cls, front: FrontEnd, words: Sequence[str]) -> Reply:
        return cls.read(front, words).reply(front)

    @classmethod
    def game_flags(cls, ruleset: AnyRuleset) -> Sequence[type[Model]]:
        """Models whose fields are further flags of this command in that game."""
        return ()

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        """What may follow these words, if it is not a character's name."""
        return ()


def game_flags(command: type[Typed], ruleset: AnyRuleset) -> Sequence[type[Model]]:
    """`Command.game_flags`, also for a front end's own command, which need not have any."""
    flags: Sequence[type[Model]] = getattr(command, "game_flags", lambda _: ())(ruleset)
    return flags


def command_named(name: str) -> type[Command]:
    module = import_module(f"woundbook.lines.{COMMANDS[name]}")
    command: type[Command] = getattr(module, name.title())
    return command


def json_document(front: FrontEnd, value: object) -> Document:
    return Document([_json(front, value), "\n"], ".json")


def json_list(front: FrontEnd, values: Iterable[object]) -> Document:
    """The same for a list that may be too long to hold."""
    parts = (f"{', ' * bool(index)}{_json(front, value)}" for index, value in enumerate(values))
    return Document(chain(["["], parts, ["]\n"]), ".json")


def _json(front: FrontEnd, value: object) -> str:
    return json.dumps(value, indent=2 if front.attended else None)
