"""The conditions, and what each does (W21, W25, W28, W29). A new condition is one row."""

from functools import lru_cache
from typing import Literal, NamedTuple

from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers

Condition = Literal[
    "bleeding", "blinded", "cover", "exhausted", "fear", "frenzied", "hindered", "on_fire",
    "pinned", "poisoned", "prone", "restrained", "staggered", "terror", "vulnerable",
]  # fmt: skip
ENDED_BY_A_RALLY = ("fear", "terror", "pinned")

# What a condition can matter to. An action names those that it `needs_to_know`.
TESTS, DEFENCE, RANGE, AFFLICTIONS = "tests", "defence", "range", "afflictions"


class ConditionRules(NamedTuple):
    modifiers: Modifiers = ()
    rating: int = 0
    """Its usual rating, if it has one."""
    lapses: bool = False
    """W39: it wears off at the end of a turn."""
    each_turn: str = ""
    """What a card says that it does in every turn, if it is an affliction."""

    @property
    def matters_to(self) -> set[str]:
        details = {AFFLICTIONS} if self.each_turn else set()
        for each in self.modifiers:
            by_range = each.limits in (("melee",), ("at range",))
            details.add(TESTS if each.number != "defence" else RANGE if by_range else DEFENCE)
        return details


# Rules read `exhausted`, `frenzied` and `terror` by name, so the odds always keep those.
EFFECTS = {
    "bleeding": ConditionRules(each_turn="1 Mortal Wound each turn"),
    "blinded": ConditionRules((Modifier("Blinded", "test_dn", 4, "W29", ("attack",)),)),
    "cover": ConditionRules(
        (Modifier("Cover", "defence", 1, "W42", ("cover counts",), per_rating=True),), rating=1
    ),
    "fear": ConditionRules((Modifier("Fear", "test_dn", 2, "W29"),)),
    "hindered": ConditionRules(
        (Modifier("Hindered", "test_dn", 1, "W29", per_rating=True),), rating=1, lapses=True
    ),
    "on_fire": ConditionRules(each_turn="d3 Mortal Wounds each turn"),
    "pinned": ConditionRules((Modifier("Pinned", "late_dn", 2, "W48", ("ranged",)),), lapses=True),
    "poisoned": ConditionRules(
        (Modifier("Poisoned", "test_dn", 2, "W29"),),
        rating=3,
        each_turn="resisted each turn at DN {rating}",
    ),
    "prone": ConditionRules(
        (
            Modifier("Prone", "defence", -2, "W28", ("melee",)),
            Modifier("Prone", "defence", 1, "W28", ("at range",)),
        )
    ),
    "restrained": ConditionRules((Modifier("Restrained", "defence", -2, "W28"),)),
    "staggered": ConditionRules(lapses=True),
    "vulnerable": ConditionRules(
        (Modifier("Vulnerable", "defence", -1, "W28", per_rating=True),), rating=1, lapses=True
    ),
}
_NO_RULES = ConditionRules()
MATTERS_TO = {name: effect.matters_to for name, effect in EFFECTS.items()}


def effect_of(condition: str) -> ConditionRules:
    return EFFECTS.get(condition, _NO_RULES)


@lru_cache(maxsize=1024)
def modifiers_of(
    conditions: tuple[str, ...], ratings: tuple[tuple[str, int], ...], number: str
) -> Modifiers:
    """What these conditions add to one number. `ratings` has those that are not the usual one."""
    return tuple(
        modifier.rated(dict(ratings).get(condition, effect_of(condition).rating))
        for condition in conditions
        for modifier in effect_of(condition).modifiers
        if modifier.number == number
    )


def in_words(condition: str, rating: int = 0) -> str:
    """Such as `on fire` or `hindered 2`."""
    return f"{condition.replace('_', ' ')} {rating or ''}".strip()


def described(condition: str, rating: int = 0) -> str:
    """To follow `is`: such as `afraid` or `in cover 2`."""
    return in_words(_ADJECTIVES.get(condition, condition), rating)


_ADJECTIVES = {"cover": "in cover", "fear": "afraid", "terror": "terrified"}
