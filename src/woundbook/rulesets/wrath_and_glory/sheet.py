"""The sheet, and the totals that are worked out from it (W1)."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from woundbook import authoring
from woundbook.authoring import (
    Count,
    DiceCount,
    InvalidInput,
    Listed,
    Name,
    Positive,
    limits,
)
from woundbook.rulesets.wrath_and_glory.abilities.ability import Abilities, check_weapons
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.bestiary import class_at
from woundbook.rulesets.wrath_and_glory.line_editors import EFFECT, WEAPON
from woundbook.rulesets.wrath_and_glory.printed_totals import beyond_totals
from woundbook.rulesets.wrath_and_glory.sheet_text import (
    read_classes_by_tier,
    read_keywords,
    read_max_shock,
)
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon, Weapons

Size = Annotated[Literal["tiny", "small", "average", "large", "huge", "gargantuan"], Listed]
_DEFENCE_FOR_SIZE = {"tiny": 2, "small": 1}
ThreatClass = Annotated[Literal["troop", "elite", "adversary"], Listed]


def _wielded_by(weapon: Weapon) -> tuple[str, str]:
    if weapon.reading.traits.psychic:
        return "willpower", "psychic_mastery"
    return ("initiative", "weapon_skill") if weapon.is_melee else ("agility", "ballistic_skill")


_TOTALS = {
    "resilience": ("toughness", "armour"),
    "defence": ("initiative",),
    "max_wounds": ("toughness",),
    "max_shock": ("willpower",),
}
"""Each printed total that replaces a formula, with the attributes that then do not count in it."""


class Sheet(authoring.Sheet):
    """A hero, threat or mob. A total that is given replaces its formula (W1)."""

    kind: Annotated[Literal["hero", "threat"], Listed] | None = Field(
        default=None, description="A hero unless it has `mob`."
    )
    tier: Positive | None = Field(default=None, description="Required for a hero.")
    rank: Positive = 1
    toughness: DiceCount | None = None
    willpower: Count | None = None
    strength: Count | None = Field(default=None, description="Added to melee damage.")
    initiative: Count | None = Field(default=None, description="Gives Defence.")
    agility: Count | None = None
    intellect: Count | None = None
    fellowship: Count | None = None
    ballistic_skill: Count | None = Field(default=None, description="With Agility, shoots.")
    weapon_skill: Count | None = Field(default=None, description="With Initiative, strikes.")
    psychic_mastery: Count | None = Field(default=None, description="With Willpower, uses powers.")
    armour: Count = 0
    powered: bool = Field(default=False, description="Powered armour: Heavy never floors them.")
    size: Size = "average"
    speed: Count = Field(default=6, description="Metres in one move.")
    resolve: DiceCount | None = Field(default=None, description="By default, Willpower less 1.")
    ammo: Count = Field(default=3, description="How often a hero can reload.")
    medicae: DiceCount = Field(default=0, description="The whole Medicae pool.")
    invulnerable: bool = Field(default=False, description="Ignores AP.")
    power_field: bool = Field(
        default=False, description="Determination also converts Mortal Wounds."
    )
    mob: Positive | None = Field(default=None, description="Members, if it is a mob.")
    resilience: Count | None = Field(default=None, description="The printed total.")
    max_wounds: Count | None = Field(default=None, description="The printed total.")
    max_shock: Annotated[Count | Literal["none"] | None, BeforeValidator(read_max_shock)] = Field(
        default=None, description="The printed total, or `none`."
    )
    defence: Count | None = Field(default=None, description="The printed total.")
    determination: DiceCount | None = Field(default=None, description="The printed pool.")
    weapons: Weapons = Field(
        default={},
        description="Such as `sword: 10 +2ED / Range melee / Parry, pool 6; pistol: 10, pool 4`.",
    )
    abilities: Abilities = Field(
        default={},
        description="Such as `Grudge: +1 ED, against ORK; Tough: +1 resilience, melee` (W52).",
        examples=[
            "Surge: +2 ED, costs 1 wrath; Trump: +2 dice, once a fight; Lucky: reroll failures",
            "Ward: power DN 1, pool 4, +2 defence; Calm: each turn: regain 1 shock",
            "Shield: bodyguard; Steady: ignores wounded, immune hindered",
            "Dread: -1 defence, aura foes; Howl: battlecry: terror 3; Rises: on death: revive 4+",
            "Bursts: on death: blast 9 +1ED; Fury: +2 damage, costs 1 ruin",
            "Zeal: +1 dice, aura allies; Rage: +2 dice, while wounded",
            "Mends: each turn: regain 2 wounds; Grit: +2 determination",
            "Cruel: +1 mortal on a critical, inflict bleeding on a critical",
            "Hard: at most 3 wounds; Omen: each turn: +1 ruin; Spite: on death: attack",
        ],
    )
    keywords: Annotated[
        Sequence[Name], Field(max_length=limits.ITEMS), BeforeValidator(read_keywords)
    ] = Field(default=(), description="Such as `ORK, PSYKER`, which some traits ask for.")
    threat_class: ThreatClass | None = Field(
        default=None, description="By default a mob is a troop, and any other threat an elite."
    )
    class_by_tier: Annotated[
        dict[Positive, ThreatClass],
        Field(max_length=limits.ITEMS),
        BeforeValidator(read_classes_by_tier),
    ] = Field(
        default={},
        description="Such as `1 elite, 2 troop`. The party's Tier picks one when it joins a table.",
    )
    personal_ruin: Count = Field(default=0, description="A threat's own Ruin.")
    free_determination: bool = Field(default=False, description="Determination costs no Ruin.")
    painless: bool = Field(default=False, description="Determination costs no Shock.")
    regenerates: Count = Field(default=0, description="Wounds recovered each turn.")

    common = (
        "kind",
        "tier",
        "toughness",
        "willpower",
        "strength",
        "initiative",
        "agility",
        "ballistic_skill",
        "weapon_skill",
        "armour",
        "weapons",
        "abilities",
    )
    line_editors = {"weapons": WEAPON, "abilities": EFFECT}
    headers = {
        "t": "toughness", "tou": "toughness", "tough": "toughness", "wil": "willpower",
        "will": "willpower", "wp": "willpower", "s": "strength", "str": "strength",
        "i": "initiative", "ini": "initiative", "init": "initiative", "armor": "armour",
        "ar": "armour", "res": "resilience", "def": "defence", "defense": "defence",
        "det": "determination", "type": "kind", "members": "mob", "mob_size": "mob",
        "weapon": "weapons", "keyword": "keywords", "ruin": "personal_ruin",
        "threat": "threat_class", "threat_level": "threat_class",
        "a": "agility", "agi": "agility", "int": "intellect", "fel": "fellowship",
        "bs": "ballistic_skill", "ws": "weapon_skill", "spd": "speed", "ability": "abilities",
    }  # fmt: skip
    enemy_defaults = {"kind": "threat"}
    group_size_field = "mob"

    @model_validator(mode="after")
    def _is_enough(self) -> Self:
        if self.tier is None and not self.threat:
            raise ValueError("tier is required for a hero; for a threat, give kind: threat")
        for total, needs in (
            ("resilience", ("toughness",)),
            ("max_wounds", ("tier", "toughness")),
            ("max_shock", ("willpower", "tier")),
        ):
            for need in needs if getattr(self, total) is None else ():
                if getattr(self, need) is None:
                    raise ValueError(f"{need} is required, unless {total} is given")
        check_weapons(self.abilities, self.weapons)
        return self

    def given(self) -> dict[str, Any]:
        fields = super().given()
        for name, weapon in self.weapons.items():
            with suppress(InvalidInput):
                if Weapon.parse(str(weapon)).model_dump() == weapon.model_dump():
                    fields["weapons"][name] = str(weapon)
        return fields

    def warnings(self) -> list[str]:
        warnings = [
            f"The {name} cannot attack: {lack}"
            for name, weapon in self.weapons.items()
            if (lack := self.lacks_for(weapon))
        ]
        if self.total_defence is None:
            warnings.append("With no Defence, they cannot be attacked: give initiative or defence")
        return warnings

    def overridden(self, field: str) -> str:
        for total, parts in _TOTALS.items():
            if field in parts and (given := getattr(self, total)) is not None:
                name = total.replace("_", " ").title()
                return (
                    f"{field.capitalize()} does not change {name}, which the sheet gives as a total"
                    f" of {given} (W1): change {total}, or clear it"
                )
        return ""

    def still_to_gain(self, gives: Mapping[str, Any]) -> Mapping[str, Any]:
        left = {field: value for field, value in gives.items() if field != "armour"}
        if abilities := gives.get("abilities"):
            left["abilities"] = {name: beyond_totals(each) for name, each in abilities.items()}
        return left

    def pool_of(self, weapon: Weapon) -> int | None:
        """W1: its own pool, or else the attribute and the skill that wield it."""
        if weapon.pool:
            return weapon.pool
        return self._dice(*(getattr(self, each) for each in _wielded_by(weapon)))

    @property
    def psychic_pool(self) -> int | None:
        return self._dice(self.willpower, self.psychic_mastery)

    @staticmethod
    def _dice(attribute: int | None, skill: int | None) -> int | None:
        if attribute is None or skill is None:
            return None
        return min(attribute + skill, limits.DICE) or None

    def lacks_for(self, weapon: Weapon) -> str:
        """What must be added before they can attack with this weapon. Empty if nothing."""
        if not self.pool_of(weapon):
            parts = " and ".join(_wielded_by(weapon))
            return f"add its dice to its line, as in `pool 6`, or give {parts}"
        if weapon.adds_strength and self.strength is None:
            return "it adds Strength, so give strength"
        is_force = (
            weapon.adds_strength and weapon.reading.traits.force and self.has_keyword("PSYKER")
        )
        return (
            "Force adds Willpower, so give willpower" if is_force and self.willpower is None else ""
        )

    def against(self, party: Sequence["Sheet"]) -> Self:
        """W38: with its class for the party's highest Tier, or the nearest Tier that has one.

        W52: a threat with no Tier takes that one, if an ability counts it.
        """
        settled: dict[str, Any] = {}
        tier = highest_tier(party)
        if self.class_by_tier and not (self.threat_class or self.mob):
            settled["threat_class"] = class_at(self.class_by_tier, tier)
        effects = (read_effect(each.effect) for each in self.abilities.values() if each.effect)
        if tier and self.tier is None and any(effect.needs_tier for effect in effects):
            settled["tier"] = tier
        return self.parse(self.given() | settled) if settled else self

    @property
    def threat(self) -> bool:
        return self.kind == "threat" or (self.kind is None and self.mob is not None)

    @property
    def class_of_threat(self) -> str | None:
        """W38: troop, elite or adversary. None for a hero."""
        return self.threat_class or ("troop" if self.mob else "elite") if self.threat else None

    def has_keyword(self, keyword: str) -> bool:
        """A threat's class counts as one (W57)."""
        is_class = keyword.lower() == self.class_of_threat
        return is_class or any(each.strip("[]<>").upper() == keyword for each in self.keywords)

    @property
    def total_resilience(self) -> int:
        formula = (self.toughness or 0) + 1 + self.armour
        return formula if self.resilience is None else self.resilience

    @property
    def total_max_wounds(self) -> int:
        formula = 2 * (self.tier or 0) + (self.toughness or 0)
        return formula if self.max_wounds is None else self.max_wounds

    @property
    def total_max_shock(self) -> int | None:
        if self.max_shock is None:
            return (self.willpower or 0) + (self.tier or 0)
        return None if self.max_shock == "none" else self.max_shock

    @property
    def total_defence(self) -> int | None:
        if self.defence is None and self.initiative is not None:
            return max(self.initiative - 1, 1) + _DEFENCE_FOR_SIZE.get(self.size, 0)
        return self.defence

    @property
    def total_resolve(self) -> int:
        formula = min((self.willpower or 0) - 1, limits.DICE)
        return max(formula if self.resolve is None else self.resolve, 1)

    @property
    def total_determination(self) -> int:
        return (self.toughness or 0) if self.determination is None else self.determination


def highest_tier(party: Sequence[Sheet]) -> int:
    return max((each.tier or 0 for each in party if not each.threat), default=0)
