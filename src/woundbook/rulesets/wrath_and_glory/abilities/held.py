"""An ability as someone holds it: its effect with their Rank and Tier filled in, ready for play."""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any, Literal, NamedTuple, cast, get_args

from woundbook.authoring import fold, fold_name
from woundbook.rulesets.wrath_and_glory.abilities.effect import Effect, read_effect
from woundbook.rulesets.wrath_and_glory.abilities.items import Item
from woundbook.rulesets.wrath_and_glory.abilities.phrases import Kind
from woundbook.rulesets.wrath_and_glory.abilities.slots import Quantity, keywords_hold, split_rating
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance, Modifier, Modifiers, Number
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Traits, read_traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount, read_amount

Resource = Literal["ruin", "wrath", "glory"]
TriggerKind = Literal[
    "regain_wounds", "regain_shock", "gain_ruin", "revive", "fear", "terror", "death_attack",
    "death_blast", "death_ruin",
]  # fmt: skip

_WITHOUT_N = (
    "reroll_ones", "reroll_ed_ones", "ignores_heavy", "denies_determination", "reroll_resolve",
    "resolve_on_six", "shares_resolve",
)  # fmt: skip
"""These are modifiers of 1, so that they reach the attack with their ability's name."""


class Trigger(NamedTuple):
    kind: TriggerKind
    amount: int = 0
    """For a blast, the face that a d6 must show. It is 0 if there is no roll."""
    words: str = ""

    @property
    def line(self) -> str:
        """That of a blast."""
        return self.words

    @property
    def gain(self) -> Amount:
        """What comes each turn."""
        return read_amount(self.words) or Amount(self.amount)

    @property
    def keyword(self) -> str:
        """A battlecry is only for those foes who fit it."""
        return self.words


class Aura(NamedTuple):
    """The modifiers go to each of these others, and not to the holder."""

    side: Literal["allies", "foes"]
    keyword: str = ""

    def reaches(self, has_keyword: Callable[[str], bool]) -> bool:
        return keywords_hold(self.keyword, has_keyword)


class Bodyguard(NamedTuple):
    keyword: str = ""

    def guards(self, has_keyword: Callable[[str], bool]) -> bool:
        return keywords_hold(self.keyword, has_keyword)


class Power(NamedTuple):
    dn: int
    pool: int
    """It is 0 if the action must give it."""
    grants: str
    """The effect that its target gains."""


class Held(NamedTuple):
    name: str
    to_attacks: Modifiers = ()
    traits: Traits = NO_TRAITS
    rerolls_failures: bool = False
    critical_inflicts: tuple[tuple[str, int], ...] = ()
    """Each condition with its rating, or 0 for the usual one."""
    critical_rolls: tuple[Amount, ...] = ()
    """The Mortal Wounds that are rolled for on a critical."""
    to_holder: Modifiers = ()
    most_wounds: int | None = None
    immune: frozenset[str] = frozenset()
    ignores_wounded: bool = False
    limits: tuple[Circumstance, ...] = ()
    """Each modifier carries these too, but not `against` or `weapon`: see `fits`."""
    against: tuple[str, ...] = ()
    weapon: str = ""
    switch: bool = False
    """It counts only for an attack that names it in `using`."""
    costs: tuple[tuple[Resource, int], ...] = ()
    once_a_fight: bool = False
    trigger: Trigger | None = None
    aura: Aura | None = None
    bodyguard: Bodyguard | None = None
    power: Power | None = None

    def names(self, weapon: str) -> bool:
        """Whether its `with` has this weapon."""
        return fold_name(weapon) in (self.weapon, *self.weapon.split(" or "))

    def fits(self, weapon: str, has_keyword: Callable[[str], bool] | None) -> bool:
        """W54: whether `with` and `against` hold. `has_keyword` is the other party's, if any."""
        if self.weapon and not self.names(weapon):
            return False
        return all(has_keyword and keywords_hold(each, has_keyword) for each in self.against)


@lru_cache(maxsize=4096)
def held(name: str, text: str, rank: int, tier: int) -> tuple[Held, ...]:
    """Each part of the ability with this effect. Raises ValueError as `read_effect` does."""
    return tuple(_held(name, part, rank, tier) for part in read_effect(text).parts)


def _held(name: str, effect: Effect, rank: int, tier: int) -> Held:
    def values(*parts: str, kind: Kind | None = None) -> list[Any]:
        items = effect.of(kind) if kind else effect.setting(*parts)
        return [
            value.value(rank, tier) if isinstance(value, Quantity) else value
            for item in items
            for value in item.values
        ]

    if effect.of("power"):
        grants = Effect(tuple(item for item in effect.items if item.phrase.kind != "power"))
        dn, pool = values("dn")[0], [*values("dice_pool"), 0][0]
        return Held(name, power=Power(dn, pool, str(grants)))
    for item in effect.of("trigger"):
        filled = values(kind="trigger")
        words = filled.pop() if filled and isinstance(filled[-1], str) else ""
        return Held(name, trigger=Trigger(cast(TriggerKind, item.phrase.sets), sum(filled), words))

    limits = tuple(dict.fromkeys(filter(None, map(_circumstance, effect.of("limit")))))

    def modifiers(*kinds: Kind) -> Modifiers:
        return tuple(
            Modifier(name, cast(Number, phrase.sets), amount.value(rank, tier), phrase.rule, limits)
            for phrase, filled in effect.of(*kinds)
            for amount in ([Quantity(1, sign="+")] if phrase.sets in _WITHOUT_N else filled)
            if isinstance(amount, Quantity) and phrase.sets != "most_wounds"
        )

    traits = (read_traits(each).traits for each in values("traits"))
    inflicts = map(split_rating, values("critical_inflicts"))
    reach, keyword = [*effect.of("reach"), None][0], [*values(kind="reach"), ""][0]
    side = reach.phrase.sets if reach else ""
    return Held(
        name,
        to_attacks=modifiers("attack"),
        traits=reduce(Traits.joined, traits, NO_TRAITS),
        rerolls_failures=bool(effect.setting("rerolls_failures")),
        critical_inflicts=tuple((fold(condition), rating) for condition, rating in inflicts),
        critical_rolls=tuple(filter(None, map(read_amount, values("critical_rolls")))),
        to_holder=modifiers("holder", "always"),
        most_wounds=min(values("most_wounds"), default=None),
        immune=frozenset(map(fold, values("immune"))),
        ignores_wounded=bool(effect.setting("ignores_wounded")),
        limits=limits,
        against=tuple(values("against")),
        weapon=fold_name([*values("weapon"), ""][0]),
        switch=bool(effect.of("use")) and side != "bodyguard",
        costs=tuple((each, sum(values(each))) for each in get_args(Resource) if values(each)),
        once_a_fight=bool(effect.setting("once_a_fight")),
        aura=Aura(cast(Any, side), keyword) if side in ("allies", "foes") else None,
        bodyguard=Bodyguard(keyword) if side == "bodyguard" else None,
    )


def _circumstance(limit: Item) -> Circumstance | None:
    if limit.phrase.sets in ("against", "weapon"):
        return None
    return cast(Circumstance, fold(str(limit.values[0])) if limit.values else limit.phrase.sets)
