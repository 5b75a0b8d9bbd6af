"""The two actions that bring a weapon to bear: `hit` and `attack`."""

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress

from pydantic import Field

from woundbook.authoring import (
    Chosen,
    DiceCount,
    InvalidInput,
    Name,
    Names,
    Positive,
    Signed,
    Table,
    Who,
)
from woundbook.rulesets.wrath_and_glory.attack import damage
from woundbook.rulesets.wrath_and_glory.attack.check_and_pay import (
    basic_actions_only,
    cannot_aim,
    check_and_pay,
)
from woundbook.rulesets.wrath_and_glory.attack.declared import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.attack.fields import WeaponAction
from woundbook.rulesets.wrath_and_glory.attack.in_words import describe, numbers_of
from woundbook.rulesets.wrath_and_glory.attack.test import roll_to_hit
from woundbook.rulesets.wrath_and_glory.conditions import DEFENCE, RANGE, TESTS
from woundbook.rulesets.wrath_and_glory.harm import Victim
from woundbook.rulesets.wrath_and_glory.lumping import ruin_needed_by
from woundbook.rulesets.wrath_and_glory.resources import limits_at
from woundbook.rulesets.wrath_and_glory.sheet import DicePool
from woundbook.rulesets.wrath_and_glory.state import Play


class Hit(WeaponAction):
    """A hit that has landed, on one target or several."""

    who: Names
    critical: bool = Field(default=False, description="It is a critical hit.")
    members: Positive = Field(default=1, description="Members of a mob that it strikes.")
    shifts: DiceCount = Field(default=0, description="Each adds an extra die.")

    player = "who"
    common = ("damage", "ed", "ap", "critical")
    example = 'hit vex 13 --ap 2\nhit vex,doc "10 +1ED AP-1"\nhit vex 12 crit\nhit vex 1d3 mortal'

    def play(self, play: Play) -> None:
        attack = self.declare(play.table, play.targets(self.who))
        play.stage(damage.hit, attack, self.critical, self.shifts, self._members)

    @property
    def _members(self) -> int | None:
        """None leaves it to the weapon."""
        return self.members if "members" in self.model_fields_set else None

    def pointless(self, table: Table) -> str:
        harms = self.weapon or self.damage is not None or self.mortal or self.shock or self.critical
        return "" if harms else "Give some damage, a weapon, Mortal Wounds or Shock."

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return ruin_needed_by(table, self.named(table, "who")) if field == "who" else ()

    def targets_independent(self) -> bool:
        return True

    def odds_key(self, table: Table) -> Hashable:
        attack = self.declare(table, self.named(table, "who"))
        return attack.as_margins(), self.critical, self.shifts, self._members

    def assumptions(self, table: Table) -> Sequence[str]:
        extras = ["critical"] * self.critical + [f"shifts {self.shifts}"] * bool(self.shifts)
        return describe(table, self.declare(table, self.named(table, "who")), *extras)


class Attack(WeaponAction):
    """An attack: the test against Defence, and then the hit."""

    who: Name | Names = Field(union_mode="left_to_right")
    pool: DicePool | None = Field(default=None, description="Dice to roll, unless the weapon says.")
    bonus: DiceCount = Field(default=0, title="Bonus dice", description="Added to the pool.")
    modifier: Signed = Field(default=0, description="Added to the DN.")

    player = "by"
    common = ("by", "weapon", "pool")
    result_chances = {"hit": "success", "critical": "critical"}
    example = (
        "attack vex --by ork --with choppa\n"
        'attack ork "10 +1ED" --by vex --pool 7\n'
        "attack ork --by vex --with boltgun short +2ED +1 die"
    )

    def play(self, play: Play) -> None:
        attack = self.declare(play.table, play.targets(self.names("who")))
        check_and_pay(play, attack)
        play.stage(roll_to_hit, attack)

    def declare(self, table: Table, targets: Sequence[Who]) -> DeclaredAttack:
        attack = super().declare(table, targets)
        carried = None if self.pool else self._weapon(table)[1]
        by, characters = attack.attacker.who, table.characters
        own = carried and (characters[by].sheet.pool_of(carried) if by else carried.pool)
        if not (pool := self.pool or own):
            raise InvalidInput("pool is required, unless the weapon has one")
        return attack._replace(
            pool=pool,
            limits=limits_at(table) if by else attack.limits,
            dn_is_secret=bool(by and characters[targets[0]].npc and not characters[by].npc),
            overheats=Victim.at(table, by) if by and attack.supercharged else None,
        )

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        by = chosen.by
        if by and chosen.fields.get("aim") and (limit := basic_actions_only(table.states[by])):
            return f"{cannot_aim(by, limit)} (W14)"
        return super().why_not(table, chosen)

    def pointless(self, table: Table) -> str:
        harms = self.weapon or self.damage is not None or self.mortal or self.shock
        return "" if harms else "Give a weapon, or some damage."

    def caution(self, table: Table) -> str:
        by = self.named(table, "by")
        themself = by and by[0] in self.named(table, "who")
        return table.spell(f"{by[0]} is both the attacker and a target") if themself else ""

    def approvers(self, table: Table) -> Sequence[Who]:
        others = [who for who in self.named(table, "who") if who not in self.named(table, "by")]
        return [who for who in others if not table.characters[who].npc]

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        named = self.named(table, field)
        if field == "by":
            return TESTS, *ruin_needed_by(table, named if self.supercharge else ())
        needs = DEFENCE, *ruin_needed_by(table, named)
        with suppress(InvalidInput):  # playing it says what is wrong
            if self.declare(table, named).circumstances.isdisjoint(("melee", "at range")):
                return needs
        return RANGE, *needs

    def odds_key(self, table: Table) -> Hashable:
        return self.declare(table, self.named(table, "who")).as_margins()

    def assumptions(self, table: Table) -> Sequence[str]:
        return describe(table, self.declare(table, self.named(table, "who")))

    def own_numbers(self, table: Table) -> str:
        attack = self.declare(table, self.named(table, "who"))
        return f"{attack.weapon}: {numbers_of(attack)}" if attack.weapon else numbers_of(attack)
