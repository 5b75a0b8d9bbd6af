"""The conditions, and what each does (W21, W25, W28, W29)."""

from typing import Literal, NamedTuple

Condition = Literal[
    "bleeding", "blinded", "exhausted", "fear", "hindered", "on_fire", "pinned", "poisoned",
    "prone", "restrained", "staggered", "vulnerable",
]  # fmt: skip

# What a condition can matter to. An action names those that it `needs_to_know`.
TESTS, DEFENCE, RANGE, AFFLICTIONS = "tests", "defence", "range", "afflictions"


class Effect(NamedTuple):
    """What a condition does. Its numbers count once for each point of rating, if `per_rating`."""

    dn: int = 0
    attack_dn: int = 0
    defence: int = 0
    defence_in_melee: int = 0
    defence_at_range: int = 0
    rating: int = 0
    """Its usual rating, if it has one."""
    per_rating: bool = False
    lapses: bool = False
    needs_full_rules: bool = False
    """Without that option, the numbers above do not count."""
    also_matters_to: tuple[str, ...] | None = None
    """Where rules read it by name. Left out, it may matter to anything, and the odds keep it."""
    text: str = ""
    """What a card says of it, beyond its numbers."""

    @property
    def matters_to(self) -> tuple[str, ...] | None:
        if self.also_matters_to is None:
            return None
        matters_to = self.also_matters_to
        if self.dn or self.attack_dn:
            matters_to += (TESTS,)
        if self.defence:
            matters_to += (DEFENCE,)
        if self.defence_in_melee or self.defence_at_range:
            matters_to += (RANGE,)
        return matters_to


_FULL = Effect(needs_full_rules=True, also_matters_to=())
_EFFECTS: dict[str, Effect] = {
    "bleeding": Effect(also_matters_to=(AFFLICTIONS,), text="1 Mortal Wound each turn"),
    "blinded": _FULL._replace(attack_dn=4),
    "fear": _FULL._replace(dn=2),
    "hindered": _FULL._replace(dn=1, rating=1, per_rating=True, lapses=True),
    "on_fire": Effect(also_matters_to=(AFFLICTIONS,), text="d3 Mortal Wounds each turn"),
    "pinned": Effect(also_matters_to=()),
    "poisoned": _FULL._replace(dn=2, rating=3, also_matters_to=(AFFLICTIONS,)),
    "prone": _FULL._replace(defence_in_melee=-2, defence_at_range=1),
    "restrained": _FULL._replace(defence=-2),
    "staggered": Effect(lapses=True, also_matters_to=()),
    "vulnerable": _FULL._replace(defence=-1, rating=1, per_rating=True, lapses=True),
}
_WITHOUT_FULL_RULES = {
    name: each._replace(dn=0, attack_dn=0, defence=0, defence_in_melee=0, defence_at_range=0)
    if each.needs_full_rules
    else each
    for name, each in _EFFECTS.items()
}
_UNLISTED = Effect()
LAPSING = tuple(name for name, each in _EFFECTS.items() if each.lapses)


def effect_of(condition: str, full_rules: bool = True) -> Effect:
    return (_EFFECTS if full_rules else _WITHOUT_FULL_RULES).get(condition, _UNLISTED)


def is_reminder(condition: str, full_rules: bool) -> bool:
    """Whether it changes no number, so that the odds can leave it out."""
    return effect_of(condition, full_rules).matters_to == ()


def in_words(condition: str, rating: int = 0) -> str:
    """Such as `on fire` or `hindered 2`."""
    return f"{condition.replace('_', ' ')} {rating or ''}".strip()
