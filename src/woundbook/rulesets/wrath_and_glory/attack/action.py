"""The action `attack`: its options, and the order of its steps."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from woundbook.authoring import (
    TABLE,
    Chosen,
    Count,
    DiceCount,
    Form,
    InvalidInput,
    Name,
    Names,
    Numeric,
    Signed,
    Table,
    Who,
    limits,
)
from woundbook.rulesets.wrath_and_glory.attack import bodyguards
from woundbook.rulesets.wrath_and_glory.attack.check_and_pay import (
    Requirements,
    check_is_complete,
    check_options,
)
from woundbook.rulesets.wrath_and_glory.attack.declaring import Declaration, declare
from woundbook.rulesets.wrath_and_glory.attack.fields import WeaponAction
from woundbook.rulesets.wrath_and_glory.attack.form import fit_form
from woundbook.rulesets.wrath_and_glory.attack.in_words import describe, numbers_of
from woundbook.rulesets.wrath_and_glory.attack.shorthand import parted_by_commas
from woundbook.rulesets.wrath_and_glory.attack.test import reliable_mark, roll_to_hit
from woundbook.rulesets.wrath_and_glory.conditions import DEFENCE, RANGE, TESTS
from woundbook.rulesets.wrath_and_glory.holdings import aura_holders
from woundbook.rulesets.wrath_and_glory.lumping import AMMO, GLORY, RUIN, WRATH, ruin_needed_by
from woundbook.rulesets.wrath_and_glory.refusals import reason_against
from woundbook.rulesets.wrath_and_glory.resources import limits_at
from woundbook.rulesets.wrath_and_glory.sheet_weapons import DicePool
from woundbook.rulesets.wrath_and_glory.state import Look, Play, looking_at, spent_by
from woundbook.rulesets.wrath_and_glory.victim import Victim


class Attack(WeaponAction):
    """An attack: the test against Defence, and then the hit."""

    who: Name | Names = Field(union_mode="left_to_right")
    pool: DicePool | None = Field(default=None, description="Dice to roll, unless the weapon says.")
    bonus: DiceCount = Field(default=0, title="Bonus dice", description="Added to the pool.")
    modifier: Signed = Field(default=0, title="DN modifier", description="Added to the DN.")
    charge: bool = Field(default=False, description="In melee, +1 die.")
    all_out: bool = Field(default=False, description="In melee, +2 dice for 2 less Defence.")
    called_shot: Annotated[int, Field(ge=0, le=3), Numeric] = Field(
        default=0, description="Up to 3, added to the DN and to the extra dice."
    )
    surprise: bool = Field(default=False, description="+2 dice, and 2 extra dice.")
    full_auto: bool = Field(default=False, description="Its Salvo in dice; empties the weapon.")
    spray: bool = Field(default=False, description="Its Salvo at a crowd; empties the weapon.")
    engaged: bool = Field(default=False, description="A Pistol fired in melee, at +2 DN.")
    braced: bool = Field(default=False, description="Cancels Heavy.")
    cover: Annotated[int, Field(ge=0, le=2), Numeric] | None = Field(
        default=None, description="0 to 2, in place of the target's own cover."
    )
    glory_dice: DiceCount = Field(default=0, description="Glory to spend, for a die each.")
    glory_damage: Count = Field(default=0, description="Glory to spend, for 1 damage each.")
    using: Annotated[
        Sequence[Name], Field(max_length=limits.ITEMS), BeforeValidator(parted_by_commas)
    ] = Field(default=(), description="The attacker's abilities that have a switch or a cost.")

    player = "by"
    common = ("by", "weapon", "pool")
    result_chances = {"hit": "success", "critical": "critical"}
    example = (
        "attack vex --by ork --with choppa\n"
        'attack ork "10 +1ED" --by vex --pool 7\n'
        "attack ork --by vex --with boltgun short +2ED +1 die\n"
        "attack ork --by vex --with sabre charge all-out"
    )

    def play(self, play: Play) -> None:
        table, targets = play.table, play.targets(self.names("who"))
        declared, full_rules = self._declare(table, play.look, targets), table.options.full_rules
        attack, by = declared.attack, declared.attack.attacker.who
        check_options(self, declared, full_rules)
        check_is_complete(declared)
        requirements = Requirements.of(self, declared, full_rules)
        requirements.check(play.look, by)
        if by:
            requirements.pay(play, by)
        if not (targets[1:] or attack.covers_an_area) and (
            guard := bodyguards.steps_in(play, targets[0], by, attack.circumstances)
        ):
            attack = self._declare(table, play.look, [guard]).attack
        play.stage(roll_to_hit, attack)

    def _declare(self, table: Table, look: Look, targets: Sequence[Who]) -> Declaration:
        """What it shares with a hit, and then what only its test needs."""
        declared = declare(self, table, look, targets, self.using)
        attack, striker, weapon = declared.attack, declared.striker, declared.weapon
        pool = self.pool or (weapon and (striker.sheet.pool_of(weapon) if striker else weapon.pool))
        reroll = next((each.name for each in declared.abilities if each.rerolls_failures), "")
        attack = attack._replace(pool=pool or 0, printed_dn=declared.reading.dn, free_reroll=reroll)
        if striker:
            by, characters = striker.who, table.characters
            overheats = Victim.of(striker, striker.protections()) if attack.supercharged else None
            is_reliable = attack.traits.reliable and reliable_mark(attack) not in look(by, spent_by)
            attack = attack._replace(
                limits=limits_at(table),
                dn_is_secret=not characters[by].npc and any(characters[w].npc for w in targets),
                overheats=overheats,
                is_floored=attack.is_too_heavy and not striker.sheet.powered,
                is_reliable=bool(is_reliable),
            )
        return declared._replace(attack=attack)

    def _as_things_stand(self, table: Table) -> Declaration:
        return self._declare(table, looking_at(table), self.named(table, "who"))

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        if reason := super().why_not(table, chosen):
            return reason
        by, look, full_rules = chosen.by, looking_at(table), table.options.full_rules
        named = {"who": "anyone", "by": table.characters[by].name if by else None}
        action = cls.parse({**chosen.fields, **named})
        living = [who for who in chosen.who if not table.states[who].dead]
        declared = action._declare(table, look, living)
        requirements = Requirements.of(action, declared, full_rules)
        if by and not table.characters[by].npc:  # a player's table does not hold the real Ruin
            requirements = requirements._replace(
                costs=tuple([c for c in requirements.costs if c[0] != "ruin"])
            )

        def check() -> None:
            if by and (action.weapon or action.damage is not None):
                check_options(action, declared, full_rules)
            requirements.check(look, by)

        return reason_against(check)

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        form = super().form_for(table, given)
        with suppress(InvalidInput):
            chosen = {name: given.get(name) or None for name in ("by", "weapon", "traits")}
            plain = cls.parse({**chosen, "who": "anyone"})._declare(table, looking_at(table), ())
            return fit_form(cls, form, table, plain, given)
        return form

    def pointless(self, table: Table) -> str:
        harms = self.weapon or self.damage is not None or self.mortal or self.shock
        return "" if harms else "Give a weapon, or some damage."

    def caution(self, table: Table) -> str:
        by = self.named(table, "by")
        if by and by[0] in self.named(table, "who"):
            return table.spell(f"{by[0]} is both the attacker and a target")
        if by and "frenzied" in table.states[by[0]].conditions and self._holds_back(table, by[0]):
            return table.spell(f"{by[0]} is frenzied, and must go all-out (W51)")
        return ""

    def _holds_back(self, table: Table, by: Who) -> bool:
        """Whether it is a melee attack that could be all-out, and is not."""
        if self.all_out or "melee" not in self._as_things_stand(table).attack.circumstances:
            return False
        fields = {name: each for name, each in self.given().items() if name not in ("who", "by")}
        return not self.why_not(table, Chosen((), by, fields | {"all_out": True}))

    def approvers(self, table: Table) -> Sequence[Who]:
        """Other players whom it may harm. For an attack on oneself, which earns Glory, the GM.

        The GM also allows an ability that costs Ruin, or a player could count it by spending it.
        """
        by, targets = self.named(table, "by"), self.named(table, "who")
        if targets == by:
            return (TABLE,)
        players = [who for who in targets if who not in by and not table.characters[who].npc]
        return [*players, TABLE] if self.using and self._costs_ruin(table) else players

    def _costs_ruin(self, table: Table) -> bool:
        """Worked out with no target, so that an error holds nothing of an NPC's sheet."""
        declared = self._declare(table, looking_at(table), ())
        costs = Requirements.of(self, declared, table.options.full_rules).costs
        return any(resource == "ruin" for resource, _, _ in costs)

    def also_involves(self, table: Table) -> Sequence[Who]:
        guards = self._guards(table)
        return [*self.others_involved(table), *guards, *aura_holders(table, guards)]

    def _guards(self, table: Table) -> list[Who]:
        targets = self.named(table, "who")
        return [guard for who in targets for guard, _ in bodyguards.guards_of(table, who)]

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        named = self.named(table, field)
        if field == "by":
            costs = (WRATH, RUIN, GLORY) if self.using else ()
            glory = (GLORY,) if self.glory_dice or self.glory_damage else ()
            overheating = ruin_needed_by(table, named if self.supercharge else ())
            return TESTS, AMMO, *costs, *glory, *overheating
        needs = DEFENCE, *ruin_needed_by(table, [*named, *self._guards(table)])
        with suppress(InvalidInput):  # playing it says what is wrong
            if self._as_things_stand(table).attack.circumstances.isdisjoint(("melee", "at range")):
                return needs
        return RANGE, *needs

    def odds_key(self, table: Table) -> Hashable:
        if self.may_meet_abilities(table):
            return super().odds_key(table)
        declared, full_rules = self._as_things_stand(table), table.options.full_rules
        check_options(self, declared, full_rules)
        return declared.attack.as_margins(), Requirements.of(self, declared, full_rules)

    def assumptions(self, table: Table) -> Sequence[str]:
        return describe(table, self._as_things_stand(table).attack)

    def own_numbers(self, table: Table) -> str:
        attack = self._as_things_stand(table).attack
        return f"{attack.weapon}: {numbers_of(attack)}" if attack.weapon else numbers_of(attack)
