"""A typed line as a question about the odds at a table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any, Self

from pydantic import Field

from woundbook.core.actions import Typed
from woundbook.core.errors import InvalidInput
from woundbook.core.table import Table
from woundbook.core.values import Pairs
from woundbook.lines.actions import read_action
from woundbook.lines.flags import take_flags
from woundbook.lines.names import full_name

_ROUNDS = 5


class OddsLine(Typed):
    words: list[str] = Field(
        default=[], description="A file, or a round's actions with `then` between."
    )
    rounds: int | None = Field(
        default=None, description=f"How often to repeat those. By default {_ROUNDS}."
    )
    stop_when_down: bool = Field(default=False, description="Stop as soon as anyone is down.")
    best_for: str | None = Field(
        default=None, description="Also find this character's best choices."
    )
    recovery: str | None = Field(default=None, description="Whose recovery to forecast.")
    care: Annotated[dict[str, Any], Pairs] | None = Field(
        default=None, description="Care to compare with none, such as `penalty 2, levels 1`."
    )

    short = ("words",)

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        # The flags that are left over belong to the actions.
        values, left = take_flags(words, cls)
        return cls.parse({**values, "words": left})

    def request(self, table: Table, advice: bool = False) -> dict[str, Any]:
        """A scenario's `forecast`. With `advice`, the first action is weighed and not repeated."""
        lines = [list(words) for then, words in groupby(self.words, "then".__eq__) if not then]
        actions = [read_action(table, line, type(self)).as_json() for line in lines]
        request: dict[str, Any] = {"advice": actions.pop(0)} if advice and actions else {}
        if actions:
            rounds = _ROUNDS if self.rounds is None else self.rounds
            request |= {"repeat": actions, "rounds": rounds, "stop_when_down": self.stop_when_down}
        elif self.rounds is not None or self.stop_when_down or (advice and not request):
            raise InvalidInput("--rounds, --stop-when-down and --advice need an action")
        for field in ("best_for", "recovery"):
            if name := getattr(self, field):
                request[field] = full_name(table, name)
        return request | {"care": self.care}
