"""What `hit` and `attack` share: their fields, and the weapon that those name."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from woundbook.authoring import (
    Action,
    Chosen,
    Count,
    DiceCount,
    Form,
    InvalidInput,
    Listed,
    Name,
    Signed,
    Table,
    Text,
    Who,
    complete,
    limits,
    quote,
)
from woundbook.rulesets.wrath_and_glory.attack import shorthand
from woundbook.rulesets.wrath_and_glory.attack.weapon import find_weapon
from woundbook.rulesets.wrath_and_glory.holdings import aura_holders, table_facts
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Reading, read_traits
from woundbook.rulesets.wrath_and_glory.weapons import read_amount, read_ed, read_line

Range = Literal["melee", "short", "medium", "long"]


def _as_typed(value: Any) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _extra_dice(value: Any) -> int | str:
    ed = read_ed(_as_typed(value))
    return str(ed) if ed.sides else ed.number


def _number_or_roll(value: Any) -> int | str:
    amount = read_amount(_as_typed(value).removesuffix(".0"))
    if amount is None:
        raise ValueError(f"must be a number, at least 0, or a roll such as 1d3, not {quote(value)}")
    if amount.most > limits.NUMBER or (amount.sides and amount.number > limits.DICE):
        most = f"{limits.DICE} dice" if amount.sides else limits.NUMBER
        raise ValueError(f"must be at most {most}, not {quote(value)}")
    return str(amount) if amount.sides else amount.number


_NumberOrRoll = Annotated[int | str, BeforeValidator(_number_or_roll)]


class WeaponAction(Action):
    by: Name | None = Field(default=None, description="Who strikes.")
    weapon: Text | None = Field(
        default=None,
        description="A printed line, such as `10 +1ED AP-1`, or a weapon on the striker's sheet.",
    )
    counts_as: Name | None = Field(
        default=None,
        description="With `damage`: the weapon on the sheet whose Ammo, uses and abilities count.",
    )
    damage: Count | None = Field(default=None, description="The weapon's damage.")
    ed: Annotated[int | str, BeforeValidator(_extra_dice)] = Field(
        default=0, title="ED", description="Extra damage dice: a number, or a roll such as `1d3`."
    )
    ap: Signed = Field(default=0, title="AP", description="Armour Penetration, with either sign.")
    melee: bool = Field(default=False, description="Add the striker's Strength.")
    brutal: bool = Field(default=False, description="The extra dice are Brutal.")
    traits: Text | None = Field(
        default=None,
        description="More traits, such as `Rending (2), Agonising`, `Blast (4), Flamer`, "
        "`Rad (1), Mortal (1), Supercharge`, `Fleshbane, Inflict (Poisoned 4)`, "
        "`Tearing, Sustained, Heavy (6)`, `Psychic, Potency (1), DN 2`, "
        "`Bane (ORK), Blessed (1), Reliable`, `Salvo 2, Pistol, Reaping`, "
        "`Melta, Rapid Fire (1), Sniper (1), Spread` or `Force, Unwieldy, Waaagh!, Warp Weapon`.",
    )
    mortal: _NumberOrRoll = Field(default=0, description="Mortal Wounds, such as 2 or `1d3`.")
    shock: _NumberOrRoll = Field(default=0, description="Shock dealt directly, such as `1d3+1`.")
    range: Annotated[Range, Listed] | None = Field(default=None, description="The GM's call.")
    aim: bool = Field(default=False, description="The striker has aimed.")
    supercharge: bool = Field(default=False, description="3 more ED, at the risk of overheating.")
    bonus_damage: Count = Field(default=0, description="Added to the damage, this once.")
    bonus_ed: DiceCount = Field(default=0, title="Bonus ED", description="More extra dice.")
    bonus_ap: Signed = Field(default=0, title="Bonus AP", description="More AP, with either sign.")

    strikes = True
    flags = {"with": "weapon"}
    short = ("weapon",)

    @model_validator(mode="after")
    def _has_one_source_of_damage(self) -> Self:
        if self.weapon and (self.damage is not None or self.ed or self.ap or self.counts_as):
            raise ValueError("weapon: gives the damage, ed and ap, so leave those out")
        return self

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        return shorthand.read_words(words, cls.model_fields)

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        return {"weapon": list(sheet.weapons)}

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        text, fields = chosen.fields.get("weapon"), chosen.fields
        if not text:
            return ""
        name, weapon = find_weapon(text, table.characters[chosen.by].sheet if chosen.by else None)
        reading, it = weapon.reading, name or "that weapon"
        only_melee = reading.range_is_melee or (weapon.adds_strength and not reading.ranges)
        if only_melee and fields.get("range") not in (None, "melee"):
            return f"{it} is a melee weapon, and has no {fields['range']} range (W27)"
        if only_melee and fields.get("aim"):
            return f"{it} is a melee weapon, and is not aimed (W27)"
        return ""

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        """Only what the chosen weapon can use."""
        traits, omitted = NO_TRAITS, ["counts_as"]
        with suppress(InvalidInput):
            chosen = {name: given.get(name) or None for name in ("by", "weapon", "traits")}
            action = cls.parse({**chosen, "who": "anyone"})
            if weapon := action.wielded(action._sheet(table))[1]:
                omitted += ["damage", "ed", "ap"]
            traits = action.reading(table, weapon).traits
        return Form(cls.common, (*omitted, *["supercharge"] * (not traits.supercharge)))

    def expand_for_sweep(self, table: Table, fields: Collection[str]) -> Self:
        sheet = self._sheet(table)
        name, weapon = self.wielded(sheet)
        if not weapon or {"damage", "ed", "ap", "mortal", "shock"}.isdisjoint(fields):
            return self
        line = read_line(weapon.line)
        pool = sheet.pool_of(weapon) if sheet else weapon.pool
        written_out = {
            "weapon": None,
            "counts_as": name or None,
            "damage": line.damage,
            "ed": str(line.ed),
            "ap": line.ap,
            "mortal": self.mortal or str(line.mortal),
            "shock": self.shock or str(line.shock),
            "melee": self.melee or weapon.adds_strength,
            "traits": " / ".join(filter(None, (self.traits, line.after_numbers))) or None,
        }
        has_pool = "pool" in type(self).model_fields
        return self.parse(({"pool": pool} if has_pool else {}) | self.given() | written_out)

    def may_meet_abilities(self, table: Table) -> bool:
        """If so, which of them count may change from one round to the next."""
        named = (*self.named(table, "who"), *self.named(table, "by"))
        granted = any(table.states[who].granted for who in named)
        return granted or table_facts(table.characters).has_abilities

    def others_involved(self, table: Table) -> list[Who]:
        """Those whose auras reach it, and those who would lose a fallen psyker's power."""
        named = (*self.named(table, "who"), *self.named(table, "by"))
        upheld = [each for who in named for each in table.states[who].upholds]
        return [*aura_holders(table, named), *filter(table.characters.__contains__, upheld)]

    def _sheet(self, table: Table) -> Sheet | None:
        return table.characters[table.find(self.by)].sheet if self.by else None

    def wielded(self, striker: Sheet | None) -> tuple[str, Weapon | None]:
        """The weapon, if any, after its name on the striker's sheet, if it has one there."""
        if self.counts_as:
            return complete("weapon", self.counts_as, striker.weapons if striker else ()), None
        return find_weapon(self.weapon, striker) if self.weapon else ("", None)

    def reading(self, table: Table, weapon: Weapon | None) -> Reading:
        """The traits of the weapon and of the action together, of those that this table applies."""
        line = weapon.line if weapon else None
        return _reading(line, self.traits, self.brutal, table.options.full_rules)


@lru_cache(maxsize=1024)
def _reading(line: str | None, traits: str | None, brutal: bool, full_rules: bool) -> Reading:
    reading = read_line(line).reading if line else Reading()
    if traits:
        reading = reading.joined(read_traits(traits))
    if brutal:
        reading = reading._replace(traits=reading.traits._replace(brutal=1))
    return reading if full_rules else reading.left_to_the_gm()
