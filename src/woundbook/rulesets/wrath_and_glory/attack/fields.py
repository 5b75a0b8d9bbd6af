"""What `hit` and `attack` share: their fields, and declaring an attack from those."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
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
    limits,
    quote,
)
from woundbook.rulesets.wrath_and_glory.attack import shorthand
from woundbook.rulesets.wrath_and_glory.attack.bonuses import SOURCES, bonuses_from
from woundbook.rulesets.wrath_and_glory.attack.declared import DeclaredAttack, Target
from woundbook.rulesets.wrath_and_glory.attack.weapon import find_weapon, melee_damage
from woundbook.rulesets.wrath_and_glory.making_a_test import Roller
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Reading, read_traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount, read_amount, read_ed, read_line

Range = Literal["melee", "short", "medium", "long"]
_NO_READING = Reading()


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


@lru_cache(maxsize=256)
def _amount(value: int | str) -> Amount:
    return Amount(value) if isinstance(value, int) else read_amount(value) or Amount()


@cache
def _circumstances(
    range_: Range | None, aim: bool, mob: bool, ork: bool
) -> frozenset[Circumstance]:
    holds: dict[Circumstance, bool] = {"aim": aim, "against a mob": mob, "ork": ork}
    if range_:
        holds |= {range_: True, "at range": range_ != "melee"}
    return frozenset(each for each in holds if holds[each])


class WeaponAction(Action):
    by: Name | None = Field(default=None, description="Who strikes.")
    weapon: Text | None = Field(
        default=None,
        description="A printed line, such as `10 +1ED AP-1`, or a weapon on the striker's sheet.",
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

    flags = {"with": "weapon"}
    short = ("weapon",)

    @model_validator(mode="after")
    def _has_one_source_of_damage(self) -> Self:
        if self.weapon and (self.damage is not None or self.ed or self.ap):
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
        traits, omitted, present = NO_TRAITS, list[str](), {}
        with suppress(InvalidInput):
            chosen = {name: given.get(name) or None for name in ("by", "weapon", "traits")}
            action = cls.parse({**chosen, "who": "anyone"})
            if weapon := action._weapon(table)[1]:
                omitted += ["damage", "ed", "ap"]
                present = {"pool": weapon.pool} if weapon.pool else {}
            traits = action._reading(table, weapon).traits
        omitted += [] if traits.supercharge else ["supercharge"]
        if "pool" not in cls.model_fields:
            return Form(cls.common, tuple(omitted), present)
        first = (*cls.common, "range", "aim", *["supercharge"] * bool(traits.supercharge))
        return Form(
            first, tuple(omitted), present, not (traits.blast or traits.flamer or traits.spread)
        )

    def reads_actor_sheet(self) -> bool:
        return bool(self.weapon or self.melee or self.traits)

    def expand_for_sweep(self, table: Table, fields: Collection[str]) -> Self:
        if {"damage", "ed", "ap"}.isdisjoint(fields) or not (weapon := self._weapon(table)[1]):
            return self
        line = read_line(weapon.line)
        pool = {"pool": weapon.pool} if "pool" in type(self).model_fields else {}
        written_out = {
            "weapon": None,
            "damage": line.damage,
            "ed": str(line.ed),
            "ap": line.ap,
            "melee": self.melee or weapon.adds_strength,
            "traits": " / ".join(filter(None, (self.traits, line.after_numbers))) or None,
        }
        return self.parse(pool | self.given() | written_out)

    def declare(self, table: Table, targets: Sequence[Who]) -> DeclaredAttack:
        """Read the action, the sheets and the house rules, once. Raises InvalidInput."""
        by = table.find(self.by) if self.by else None
        sheet: Sheet | None = table.characters[by].sheet if by else None
        name, weapon = find_weapon(self.weapon, sheet) if self.weapon else ("", None)
        line = read_line(weapon.line) if weapon else None
        reading = self._reading(table, weapon)
        traits, damage = reading.traits, line.damage if line else self.damage
        if self.supercharge and not traits.supercharge and table.options.full_rules:
            raise InvalidInput("supercharge: the weapon does not have that trait")
        supercharged = self.supercharge and bool(traits.supercharge)
        melee = self.melee or bool(weapon and weapon.adds_strength)
        range_ = self.range or ("melee" if melee or reading.range_is_melee else None)
        ratings = {field: vars(self)[field] for field in SOURCES & self.model_fields_set}
        ratings |= {"bonus_ap": abs(self.bonus_ap), "supercharge": supercharged, range_ or "": 1}
        modifiers = bonuses_from(traits, *ratings.items())
        if adds_strength := melee and damage is not None:
            modifiers += melee_damage(by, sheet, (damage or 0) + self.bonus_damage, traits)
        is_ork = bool(sheet and sheet.keywords and sheet.has_keyword("ORK"))
        struck = tuple([Target.at(table, who) for who in targets])
        return DeclaredAttack(
            targets=struck,
            attacker=Roller.at(table, by),
            weapon=name,
            damage=damage,
            ed=line.ed if line else _amount(self.ed),
            ap=line.ap if line else abs(self.ap),
            mortal=_amount(self.mortal),
            shock=_amount(self.shock),
            traits=traits,
            supercharged=supercharged,
            modifiers=modifiers,
            circumstances=_circumstances(range_, self.aim, struck[0].victim.mob, is_ork),
            left_to_gm=reading.left_to_gm,
            read_from=by if name or adds_strength else None,
            critical_table=table.options.critical_table,
            annihilation=table.options.annihilation,
        )

    def _weapon(self, table: Table) -> tuple[str, Weapon | None]:
        sheet = table.characters[table.find(self.by)].sheet if self.by else None
        return find_weapon(self.weapon, sheet) if self.weapon else ("", None)

    def _reading(self, table: Table, weapon: Weapon | None) -> Reading:
        """The traits of the weapon and of the action together, of those that this table applies."""
        reading = weapon.reading if weapon else _NO_READING
        if self.traits:
            reading = reading.joined(read_traits(self.traits))
        if self.brutal:
            reading = reading._replace(traits=reading.traits._replace(brutal=1))
        return reading if table.options.full_rules else reading.left_to_the_gm()
