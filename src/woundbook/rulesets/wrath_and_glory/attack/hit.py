"""The action `hit`: an attack that has already landed."""

from collections.abc import Collection, Hashable, Sequence

from pydantic import Field

from woundbook.authoring import DiceCount, Names, Positive, Table, Who
from woundbook.rulesets.wrath_and_glory.attack import damage
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.attack.declaring import declare
from woundbook.rulesets.wrath_and_glory.attack.fields import WeaponAction
from woundbook.rulesets.wrath_and_glory.attack.in_words import describe
from woundbook.rulesets.wrath_and_glory.lumping import ruin_needed_by
from woundbook.rulesets.wrath_and_glory.state import Play, looking_at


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
        attack = declare(self, play.table, play.look, play.targets(self.who)).attack
        play.stage(damage.hit, attack, self.critical, self.shifts, self._members)

    @property
    def _members(self) -> int | None:
        """None leaves it to the weapon."""
        return self.members if "members" in self.model_fields_set else None

    def _as_things_stand(self, table: Table) -> DeclaredAttack:
        return declare(self, table, looking_at(table), self.named(table, "who")).attack

    def pointless(self, table: Table) -> str:
        harms = self.weapon or self.damage is not None or self.mortal or self.shock or self.critical
        return "" if harms else "Give some damage, a weapon, Mortal Wounds or Shock."

    def reads_actor_sheet(self) -> bool:
        return bool(self.weapon or self.counts_as or self.melee or self.traits)

    def approvers(self, table: Table) -> Sequence[Who]:
        """The GM, for any NPC's: the Wounds could show its abilities, and so could being asked."""
        return [by for by in self.named(table, "by") if table.characters[by].npc]

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return ruin_needed_by(table, self.named(table, "who")) if field == "who" else ()

    def also_involves(self, table: Table) -> Sequence[Who]:
        return self.others_involved(table)

    def targets_independent(self) -> bool:
        """A striker's abilities go by the first living target, and so do Bane and Blessed."""
        printed = f"{self.weapon} {self.traits}".lower()
        return not (self.by or "bane" in printed or "blessed" in printed)

    def odds_key(self, table: Table) -> Hashable:
        if self.may_meet_abilities(table):
            return super().odds_key(table)
        return self._as_things_stand(table).as_margins(), self.critical, self.shifts, self._members

    def assumptions(self, table: Table) -> Sequence[str]:
        extras = ["critical"] * self.critical + [f"shifts {self.shifts}"] * bool(self.shifts)
        return describe(table, self._as_things_stand(table), *extras)
