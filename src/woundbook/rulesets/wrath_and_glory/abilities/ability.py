"""An ability as it stands on a sheet (W52)."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from woundbook.authoring import (
    LongText,
    Model,
    Name,
    Text,
    distinct,
    fold_name,
    from_json,
    limits,
    quote,
    unknown,
)
from woundbook.rulesets.wrath_and_glory.abilities.effect import is_effect, read_effect
from woundbook.rulesets.wrath_and_glory.abilities.phrases import PHRASES

_TRIGGERS = {each.form.partition(":")[0] for each in PHRASES if each.kind == "trigger"}


def _understood(effect: str) -> str:
    read_effect(effect)
    return effect


EffectText = Annotated[Text, AfterValidator(_understood)]


class Ability(Model):
    """A talent, a threat's ability or a piece of wargear. As text, it is its effect."""

    effect: EffectText | None = Field(default=None, description="Such as `+2 damage, melee`.")
    text: LongText | None = Field(default=None, description="Shown, and changes nothing.")
    partial: bool = Field(default=False, description="The effect is only a part of the text.")
    counted: bool = Field(default=False, description="The sheet's own numbers already have it.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        return {"effect": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.effect or self.text):
            raise ValueError("give an effect, a text, or both")
        return self


def _by_name(value: Any) -> Any:
    value = {} if value is None else from_json(value)
    if isinstance(value, Mapping):
        return distinct(list(value.items()))
    if not isinstance(value, str):
        return value
    entries = [each.partition(":") for each in re.split("[;\n]", value) if each.strip()]
    for name, colon, effect in entries:
        if not colon or (fold_name(name) in _TRIGGERS and not is_effect(effect)):
            entry = quote(f"{name}{colon}{effect}".strip())
            raise ValueError(f"{entry} needs a name, as in Grudge: +1 ED, against ORK")
    return distinct([(name, effect) for name, _, effect in entries])


Abilities = Annotated[
    dict[Name, Ability], Field(max_length=limits.ITEMS), BeforeValidator(_by_name)
]
"""It may be typed as `Grudge: +1 ED, against ORK; Luck: +1 dice`."""


def check_weapons(abilities: Mapping[str, Ability], weapons: Collection[str]) -> None:
    """W54: raises ValueError if an ability's `with` names none of these weapons."""
    known = {*map(fold_name, weapons)}
    for name, ability in abilities.items():
        for item in read_effect(ability.effect).setting("weapon") if ability.effect else ():
            named = fold_name(str(item.values[0]))
            for each in () if named in known else named.split(" or "):
                if each not in known:
                    raise ValueError(f"abilities: {name}: {unknown('weapon', each, weapons)}")
