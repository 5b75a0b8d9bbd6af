"""What the GM may choose for a fighter, in place of sensible play, and the checks on it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import Field

from woundbook.core.errors import InvalidInput
from woundbook.core.model import Model, checked_field_names
from woundbook.core.values import Listed, Name
from woundbook.core.words import fold_name, unknown, without_number

WAYS_TO_TARGET = ("best", "weakest", "random")
FighterT = TypeVar("FighterT", bound=NamedTuple)


class Tactic(Model):
    """It holds for the odds of a fight. Whatever is left out is played sensibly."""

    weapon: Name | None = Field(default=None, description="The one weapon that they use.")
    target: Name | None = Field(
        default=None, description="`best`, `weakest`, `random`, or a foe to attack first."
    )
    move: Annotated[Literal["close", "hold"], Listed] | None = Field(
        default=None, description="Close with the foe, or hold their ground."
    )
    cover: bool = Field(default=False, description="They are in cover.")

    @classmethod
    def of(cls, fighter: object) -> Self:
        """That of a character, or of an encounter's member."""
        return cls.parse({name: getattr(fighter, name) for name in cls.model_fields})

    def given_to(self, fighter: FighterT) -> FighterT:
        return fighter._replace(**dict(self))

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """None, or empty text, takes a choice back. Raises InvalidInput."""
        fields = dict(self) | checked_field_names(changes, type(self).model_fields)
        return self.parse({name: each for name, each in fields.items() if each not in (None, "")})

    def checked(self, weapons: Iterable[str], foes: Iterable[str]) -> Self:
        """With its names spelt as these are. Raises InvalidInput, offering the nearest."""
        weapon = self.weapon and _spelt("weapon", self.weapon, weapons)
        target = self.target and _spelt("target", self.target, [*WAYS_TO_TARGET, *foes])
        return self.model_copy(update={"weapon": weapon, "target": target})

    def in_words(self) -> str:
        """Such as `bolter, at Nob first, holds, in cover`. Empty if nothing is chosen."""
        aims = {"best": "at the best target", "weakest": "at the weakest", "random": "at random"}
        parts = [
            self.weapon,
            self.target and aims.get(self.target, f"at {self.target} first"),
            self.move and f"{self.move}s",
            "in cover" if self.cover else "",
        ]
        return ", ".join(filter(None, parts))


def with_shared_names(names: Iterable[str]) -> list[str]:
    """The names, each once, with `Thug`, which means all its copies, before `Thug 1`."""
    both = (each for name in names for each in (without_number(name), name))
    return list(dict.fromkeys(both))


def _spelt(kind: str, name: str, known: Iterable[str]) -> str:
    spellings = {fold_name(each): each for each in known}
    if fold_name(name) not in spellings:
        raise InvalidInput(unknown(kind, name, spellings.values()))
    return spellings[fold_name(name)]
