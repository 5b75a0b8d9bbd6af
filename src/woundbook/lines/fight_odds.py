"""What follows `odds fight` and `odds encounter` on a typed line."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any, Literal, TypeVar

from woundbook.core.errors import InvalidInput, within
from woundbook.core.model import Model
from woundbook.core.table import Table
from woundbook.core.values import Listed
from woundbook.core.words import fold, quote
from woundbook.lines.flags import flag, is_flag, refuse_other_flags, take_flags, values_joined
from woundbook.lines.names import all_names

# As flags of `odds` itself, these would hide an action's.


class Extras(Model):
    """What may be asked of any fight, also of a file's."""

    what_if: bool = False
    watch: Annotated[Literal["typical", "worst"], Listed] | None = None


class _Terms(Extras):
    first: str | None = None
    distance: int | None = None
    ambushed: str | None = None
    runs: int | None = None


class _FightFlags(_Terms):
    party: str | None = None
    enemies: str | None = None


class _EncounterFlags(_Terms):
    rested: bool = False


FlagsT = TypeVar("FlagsT", bound=Extras)


def take_fight_flags(
    words: Sequence[str], kind: type[FlagsT], command: type[Model]
) -> tuple[dict[str, Any], list[str]]:
    """The fields that are given, and the other words. A bare `--watch` is `--watch typical`."""
    filled = []
    for word, following in zip(words, [*words[1:], "--end"], strict=False):
        is_bare = is_flag(word) and fold(word) == "watch" and is_flag(following)
        filled.append("--watch=typical" if is_bare else word)
    values, left = take_flags(filled, kind)
    return kind.parse(values).given(), refuse_other_flags(left, command, kind)


def read_fight(table: Table, words: Sequence[str], command: type[Model]) -> dict[str, Any]:
    """A forecast's `fight`. Raises InvalidInput."""
    if not (table.ruleset.turns or any(map(table.attacks, table.characters))):
        raise InvalidInput(
            f"{table.ruleset.title} has no attacks, so the odds of a fight need a scenario file "
            "that says what each fighter `does`"
        )
    fight, extra = take_fight_flags(values_joined(words), _FightFlags, command)
    if extra:
        problem = "is not understood; name sides with --party and --enemies"
        raise InvalidInput(f"{quote(extra[0])} {problem}")
    for side in fight.keys() & {"party", "enemies"}:
        with within(flag(side)):
            fight[side] = {"members": all_names(table, fight[side].split(), with_copies=True)}
    return fight


def read_evening(words: Sequence[str], command: type[Model]) -> tuple[list[str], dict[str, Any]]:
    """The steps and the other arguments of `Campaign.encounter_odds`. Raises InvalidInput."""
    fields, left = take_fight_flags(words, _EncounterFlags, command)
    steps = [
        " ".join(step) for then, step in groupby(left, lambda w: fold(w) == "then") if not then
    ]
    if not steps:
        raise InvalidInput("name an encounter, as in `odds encounter Gate then regroup then Hall`")
    return steps, fields
