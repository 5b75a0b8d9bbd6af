"""What every command works with: the console, and the campaign if it needs one."""

import os
import re
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX
from woundbook.cli.console import Console
from woundbook.core.actions import Typed
from woundbook.core.errors import InvalidInput
from woundbook.core.model import Model
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import complete, fold, hyphenated, listing
from woundbook.lines.flags import read_typed

JSON = Field(default=False, description="Print only JSON.")
SEED = Field(default=None, description="Makes the rolls repeatable.")


class Place(Model):
    campaign: str | None = Field(default=None, description="The campaign file.")


class Shell:
    def __init__(self) -> None:
        self.console = Console()
        self._chosen = os.environ.get("WOUNDBOOK_CAMPAIGN")
        self._open: Campaign | None = None

    def choose(self, path: str | None) -> None:
        if path and self._open:
            raise InvalidInput("--campaign: quit first, to play another")
        if path:
            self._chosen = path

    def candidates(self) -> list[Path]:
        return [Path(self._chosen)] if self._chosen else sorted(Path().glob(f"*{SUFFIX}"))

    def path(self) -> Path:
        path = self.candidates()[0]
        return path if os.path.isfile(path) else suffixed(path)  # noqa: PTH113 - it never raises

    def has_campaign(self) -> bool:
        return len(self.candidates()) == 1 or self._open is not None

    def rulesets(self) -> list[AnyRuleset]:
        """The campaign's game or, with no campaign, every game."""
        if self.has_campaign():
            return [self.campaign.ruleset]
        return [load_ruleset(id) for id in ruleset_ids()]

    @property
    def campaign(self) -> Campaign:
        return self.seeded(None)

    def seeded(self, seed: int | None) -> Campaign:
        if not self.has_campaign():
            raise InvalidInput(self._why_no_campaign())
        if self._open is None or seed is not None:
            path = self._open.path if self._open else self.path()
            self.close()
            self._open = Campaign(path, seed=seed)
        return self._open

    def _why_no_campaign(self) -> str:
        if found := self.candidates():
            return (
                f"There are several campaigns here: choose {listing(found, 'or')} with --campaign."
            )
        start = "woundbook new NAME --ruleset GAME"
        return f"There is no campaign here. Start one with `{start}`, or give --campaign FILE."

    def close(self) -> None:
        if self._open:
            self._open.close()
        self._open = None


class Command(Typed):
    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        return read_typed(cls, words, Place)

    @abstractmethod
    def run(self, shell: Shell) -> None: ...


def suffixed(path: str | Path) -> Path:
    """A campaign's file, given its name with or without the ending."""
    if os.path.isdir(path) or not Path(path).name:  # noqa: PTH112 - it never raises
        raise InvalidInput(f"{str(path)!r} is a folder, and a campaign is a file")
    has_ending = re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]*", Path(path).suffix)
    return Path(path) if has_ending else Path(f"{Path(path)}{SUFFIX}")


def game_named(start: str) -> AnyRuleset:
    return load_ruleset(complete("game", hyphenated(fold(start)), ruleset_ids()))
