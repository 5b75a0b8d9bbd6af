"""What `hit` and `attack` share: their fields, and reading those as a strike."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from woundbook.authoring import (
    Action,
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
    listing,
    quote,
)
from woundbook.rulesets.wrath_and_glory import shorthand
from woundbook.rulesets.wrath_and_glory.arithmetic import terms
from woundbook.rulesets.wrath_and_glory.blows import Blow, Range, Strike, Target
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, require_full_rules
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Reading, Traits, read_traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount, read_amount, read_ed, read_line
from woundbook.rulesets.wrath_and_glory.wielding import Wielded, melee_damage, wielded

_ONLY_WITH_FULL_RULES = ("range", "aim", "supercharge")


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


def _amount(value: int | str) -> Amount:
    return Amount(value) if isinstance(value, int) else read_amount(value) or Amount()


class StrikeAction(Action):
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
    may_heal = ()

    @model_validator(mode="after")
    def _has_one_source_of_damage(self) -> Self:
        if self.weapon and (self.damage is not None or self.ed or self.ap):
            raise ValueError("weapon: gives the damage, ed and ap, so leave those out")
        return self

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        return shorthand.read_words(words)

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        return {"weapon": list(sheet.weapons)}

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        """Only what the chosen weapon, and the table's rules, can use."""
        traits, omitted, present = NO_TRAITS, [], {}
        with suppress(InvalidInput):
            chosen = {name: given.get(name) or None for name in ("by", "weapon", "traits")}
            strike = cls.parse({**chosen, "who": "anyone"})
            if held := strike._wielded(table):
                omitted += ["damage", "ed", "ap"]
                present = {"pool": held.weapon.pool} if held.weapon.pool else {}
            traits = strike._reading(held).traits
        full_rules, is_attack = table.options.full_rules, "pool" in cls.model_fields
        usable = ("range", "aim", *["supercharge"] * bool(traits.supercharge)) if full_rules else ()
        omitted += [field for field in _ONLY_WITH_FULL_RULES if field not in usable]
        first = (*cls.common, *(usable if is_attack else ()))
        one_target = is_attack and not (full_rules and traits.covers_an_area)
        return Form(first, tuple(omitted), present, one_target)

    def reads_actor_sheet(self) -> bool:
        return bool(self.weapon or self.melee or self.traits)

    def expand_for_sweep(self, table: Table, fields: Collection[str]) -> Self:
        if {"damage", "ed", "ap"}.isdisjoint(fields) or not (held := self._wielded(table)):
            return self
        line = read_line(held.weapon.line)
        pool = {"pool": held.weapon.pool} if "pool" in type(self).model_fields else {}
        written_out = {
            "weapon": None,
            "damage": line.damage,
            "ed": str(line.ed),
            "ap": line.ap,
            "brutal": self.brutal or line.brutal,
            "melee": self.melee or held.weapon.melee or line.melee,
            "traits": " / ".join(filter(None, (self.traits, line.after_numbers))) or None,
        }
        return self.parse(pool | self.given() | written_out)

    def _wielded(self, table: Table) -> Wielded | None:
        striker = table.characters[table.find(self.by)].sheet if self.by else None
        return wielded(self.weapon, striker) if self.weapon else None

    def _reading(self, held: Wielded | None) -> Reading:
        """The traits of the weapon and of the action together, as the full rules read them."""
        reading = read_line(held.weapon.line).reading if held else Reading()
        if self.traits:
            more = read_traits(self.traits)
            left = ", ".join(filter(None, (reading.left_to_gm, more.left_to_gm)))
            melee = reading.range_is_melee or more.range_is_melee
            reading = Reading(reading.traits.joined(more.traits), melee, left)
        return (
            reading._replace(traits=reading.traits._replace(brutal=1)) if self.brutal else reading
        )

    def _blow(self, table: Table, held: Wielded | None) -> Blow:
        by = table.find(self.by) if self.by else None
        striker: Sheet | None = table.characters[by].sheet if by else None
        line = read_line(held.weapon.line) if held else None
        traits, range_is_melee, left_to_gm = self._reading(held)
        full_rules, switched_off = table.options.full_rules, ""
        if not full_rules:
            for field in _ONLY_WITH_FULL_RULES:
                if getattr(self, field):
                    require_full_rules(table.options, field)
            if line or self.traits:
                switched_off = listing(traits._replace(brutal=0).names())
                left_to_gm = ", ".join(filter(None, (line and line.not_applied, self.traits)))
            traits, range_is_melee = Traits(brutal=traits.brutal), False
        if self.supercharge and not traits.supercharge:
            raise InvalidInput("supercharge: the weapon does not have that trait")
        damage = line.damage if line else self.damage
        melee = self.melee or bool(held and line and (held.weapon.melee or line.melee))
        added = terms(("bonus", self.bonus_damage))
        if melee and damage is not None:
            added += melee_damage(by, striker, damage + self.bonus_damage, traits)
        return Blow(
            by=by,
            damage=damage,
            added_damage=added,
            ed=line.ed if line else _amount(self.ed),
            bonus_ed=self.bonus_ed,
            ap=line.ap if line else abs(self.ap),
            bonus_ap=abs(self.bonus_ap),
            traits=traits,
            mortal=_amount(self.mortal),
            shock=_amount(self.shock),
            range=self.range or ("melee" if melee or range_is_melee else None),
            aim=self.aim,
            supercharge=self.supercharge,
            by_an_ork=bool(traits.waaagh and striker and striker.has_keyword("ORK")),
            may_spend_glory=not (full_rules and striker and striker.threat),
            left_to_gm=left_to_gm,
            switched_off=switched_off,
            read_from=by if (held and held.name) or (melee and damage is not None) else None,
        )

    def _strike(self, table: Table, targets: Sequence[Who], held: Wielded | None) -> Strike:
        struck = tuple([Target.at(table, who) for who in targets])
        return Strike(self._blow(table, held), struck, table.options)
