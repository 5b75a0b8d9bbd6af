"""The fields and bases that several actions share."""

from collections.abc import Mapping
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


def chosen(table: Table, given: Mapping[str, Any], side: str) -> Who | None:
    """The character that a half-filled form names in `who` or `by`, if it names one."""
    return table.index.get(fold_name(str(given.get(side) or "")))
