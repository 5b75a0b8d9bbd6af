"""What a game tells the odds of a fight about how a character can spend a turn."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

ANY_DISTANCE = 10_000
"""More metres than there can be between two sides."""

Timing = Literal["action", "free", "first turn", "killed in melee", "cover"]


class TurnOption(NamedTuple):
    """Something that a character can do in a fight.

    The odds find its worth by playing it. Where the rules refuse it before any dice, it is not
    taken, so list only what can be the best choice, and leave the rest to the rules.
    """

    name: str
    """What the reply counts it under. All the ways to use a weapon have the weapon's name."""
    action: Mapping[str, Any]
    """As in a scenario, without `who` or `by`."""
    aimed_at: Literal["foe", "ally", "self"] = "foe"
    """Whom its `who` is to name. An ally is another of the same side, standing or not."""
    only_if_chosen: bool = False
    """It is taken only if the GM chose it, as a weapon that few with this sheet carry."""
    nearest: int = 0
    """The fewest metres from a foe at which it can be begun. 0 is in contact."""
    farthest: int = ANY_DISTANCE
    """The most metres from which it strikes. With 0, it leaves the two in contact."""
    moves: int = 0
    """How many metres the character may first move, to come within `farthest`."""
    targets: int = 1
    """How many separate foes it names, if there are so many."""
    when: Callable[[Any], bool] | None = None
    """Whether a state calls for it: that of the ally it is aimed at, or else the character's."""
    fallback: bool = False
    """It is weighed only where no other option of its name can be taken."""
    timing: Timing = "action"
    """An `action` takes the turn. The others are never weighed, and take none.

    One that is `free` is taken before the action, whenever `when` holds. One for the `first turn`
    is given no `who`, and one for when they are `killed in melee` at the killer. `cover`
    puts them in cover.
    """
