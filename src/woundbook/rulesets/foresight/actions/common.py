"""The fields and bases that several actions share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from woundbook.authoring import Action, Listed, Name, Table, Who, fold_name
from woundbook.rulesets.foresight import dice
from woundbook.rulesets.foresight.sheet import Attribute
from woundbook.rulesets.foresight.state import OTHER, Play


def _track(name: str) -> str:
    if fold_name(name) == OTHER:
        raise ValueError(f"a track can have any name but {OTHER}")
    return fold_name(name)


Track = Annotated[Name, AfterValidator(_track)]
Location = Annotated[Literal["head", "chest", "abdomen", "arm", "leg"], Listed]
ATTRIBUTE = Field(default=None, description="Which to roll for toughness. By default, the higher.")
LOCATION: Any = Field(default="chest", description="Matters only with option `accumulation`.")
EASE = Field(default=None, description="By default, option `base_ease`.")


class ToughnessAction(Action):
    """The base of a player's actions that may call for their toughness roll."""

    who: Name
    attribute: Attribute | None = ATTRIBUTE

    player = "who"

    def roller(self, play: Play) -> dice.Roller:
        return dice.toughness(play, play.find(self.who), self.attribute)


def named_in_form(table: Table, given: Mapping[str, Any], field: str) -> Who | None:
    """The character that a half-filled form names in `who` or `by`, if it names one."""
    return table.index.get(fold_name(str(given.get(field) or "")))


def why_helpless(table: Table, whom: Iterable[Who], rule: str = "F18") -> str:
    """Why one of these characters can attempt no task. Empty if they all can."""
    reasons = ((who, table.states[who].helpless) for who in whom)
    return next((f"{who} is {reason} ({rule})" for who, reason in reasons if reason), "")


def unused_fields(table: Table) -> tuple[str, ...]:
    """The fields that make no difference under this table's house rules."""
    return () if table.options.accumulation else ("location",)


def with_last_word_as_flag(
    read_short: Callable[[Sequence[str]], dict[str, str]], words: Sequence[str], flag: str
) -> dict[str, str]:
    """The fields of a short form that may end in the name of a flag, as `2 stun` does."""
    if words and words[-1].lower() == flag:
        return read_short(words[:-1]) | {flag: "yes"}
    return read_short(words)
