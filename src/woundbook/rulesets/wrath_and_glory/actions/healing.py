"""Healing, rest and the start of a session."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    Count,
    InvalidInput,
    Listed,
    Name,
    Names,
    Refused,
    Table,
    Who,
    count,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import dice, recovery, resources, turns
from woundbook.rulesets.wrath_and_glory.actions.turns import lacks_condition
from woundbook.rulesets.wrath_and_glory.conditions import AFFLICTIONS, TESTS
from woundbook.rulesets.wrath_and_glory.lumping import SHOCK, WOUNDS, WRATH
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest, pay_for_complication
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, is_dying, state_named

MEDICAE_DN = 3


class Heal(Action):
    """Recover Wounds or Shock by any other means."""

    who: Name
    wounds: Count = Field(default=0, description="Wounds recovered.")
    shock: Count = Field(default=0, description="Shock recovered.")

    short = ("wounds", "shock")
    needs_to_know = needs_only(WOUNDS, SHOCK)
    example = "heal vex 2"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recovery.recover, self.wounds, self.shock)

    def pointless(self, table: Table) -> str:
        state = state_named(table, self.who)
        if not (self.wounds or self.shock):
            return "Give some Wounds or Shock to recover."
        helps = (self.wounds and state.wounds) or (self.shock and state.shock)
        return "" if helps else f"{self.who} has none of that to recover."


class RecoverShock(Action):
    """Spend the Combat Action and 1 Wrath to recover Shock."""

    who: Name

    player = "who"
    needs_to_know = needs_only(SHOCK, WRATH)
    example = "recover-shock vex"

    def play(self, play: Play) -> None:
        """W16: for the Combat Action and 1 Wrath, recover Rank + Tier in Shock."""
        who = play.find(self.who)
        sheet = play.sheet(who)
        if sheet.tier is None:
            raise InvalidInput(f"who: the sheet of {who} has no tier")
        resources.change_wrath(play, who, -1)
        shock = sheet.rank + sheet.tier
        amount = f"Rank {sheet.rank} + Tier {sheet.tier} = {shock} Shock"
        play.say("W16", f"{who} spends the Combat Action to recover {amount}")
        play.change(who, recovery.recover, 0, shock)

    def pointless(self, table: Table) -> str:
        return "" if state_named(table, self.who).shock else f"{self.who} has no Shock to recover."


class _Treatment(Action):
    who: Name
    by: Name = Field(description="The medic.")

    player = "by"
    short = ("by",)
    _rule: ClassVar[str]

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        if chosen.by and not table.characters[chosen.by].sheet.medicae:
            return f"{chosen.by} has no Medicae pool ({cls._rule})"
        return ""

    def _pool(self, play: Play, medic: Who) -> int:
        if pool := play.sheet(medic).medicae:
            return pool
        raise Refused(self._rule, f"{medic} has no Medicae pool")

    def pointless(self, table: Table) -> str:
        return "" if state_named(table, self.who).wounds else f"{self.who} has no Wounds to heal."


class Regroup(_Treatment):
    """An hour with a medic."""

    _rule = "W17"
    needs_to_know = needs_only(WOUNDS)
    example = "regroup vex --by doc"

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,) if table.fight else ()

    def caution(self, table: Table) -> str:
        return "A Regroup takes an hour, and a fight is on." if table.fight else ""

    def play(self, play: Play) -> None:
        """W17: in an hour, a medic heals as many Wounds as their pool has dice."""
        who, medic = play.find(self.who), play.find(self.by)
        wounds = self._pool(play, medic)
        if play.look(medic, is_dying):
            raise Refused("W17", f"{medic} is Dying, and cannot tend anyone")
        if play.options.regroup_roll:
            wounds = play.roll(dice.MEDICAE, dice.icons(wounds), medic)
        play.say("W17", f"In a Regroup, {medic} restores up to {count(wounds, 'Wound')}")
        play.change(who, recovery.recover, wounds, 0, None if play.options.regroup_roll else medic)


def regroup_for(party: Mapping[str, Sheet]) -> list[dict[str, str]]:
    """W17: the best medic tends everyone, once the next best, if any, has tended them."""
    medics = [name for name in party if party[name].medicae]
    if not medics:
        return []
    best, *others = sorted(medics, key=lambda name: (-party[name].medicae, name))
    tended_by = {best: others[0] if others else best} | {n: best for n in party if n != best}
    return [{"do": Regroup.do, "who": name, "by": medic} for name, medic in tended_by.items()]


class Medicae(_Treatment):
    """First aid in a fight."""

    condition: Annotated[Literal["bleeding", "poisoned"], Listed] | None = Field(
        default=None, description="End this, in place of healing Wounds."
    )

    _rule = "W18"
    result_chances = {"success": "success"}
    example = "medicae vex --by doc"

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        return lacks_condition(table, chosen, "condition") or super().why_not(table, chosen)

    def play(self, play: Play) -> None:
        """W18, W26: a success heals 1 Wound and 1 for each shift, or else ends the condition."""
        who, medic = play.find(self.who), play.find(self.by)
        pool, dn = self._pool(play, medic), MEDICAE_DN + (who == medic)
        if self.condition:
            turns.require_condition(play, who, self.condition)
        play.announce("W18", f"{medic} treats {who} at DN {dn}")
        roller, test = DeclaredTest.of(play, medic, pool, dn, has_shifts=True).make(play)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        if self.condition:
            turns.end_condition(play, who, self.condition, test.success)
        elif test.success:
            play.change(who, recovery.recover, 1 + test.shifts, 0)
        else:
            play.announce("W18", f"The treatment fails, and {who} recovers nothing")
        pay_for_complication(play, roller, test.complication)

    def pointless(self, table: Table) -> str:
        return "" if self.condition else super().pointless(table)

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return (TESTS,) if field == "by" else (AFFLICTIONS,) if self.condition else (WOUNDS,)


class Respite(Action):
    """Six hours of rest, for those named or for everyone."""

    who: Names | None = None

    needs_to_know = needs_only()  # it clears both pools, however full, so it needs to know neither
    example = "respite"

    def play(self, play: Play) -> None:
        recovery.respite(play, play.targets(self.who) if self.who else None)

    def caution(self, table: Table) -> str:
        return "" if self.who else "Everyone who is not Dying recovers fully, enemies too."

    def targets_independent(self) -> bool:
        return not self.who


class NewSession(Action):
    """Begin a session: everyone alive starts fresh."""

    needs_to_know = needs_only()  # as for a Respite
    example = "new-session"

    def play(self, play: Play) -> None:
        recovery.new_session(play)

    def caution(self, table: Table) -> str:
        return "A new session clears everyone's Wounds and Shock, and Glory and Ruin start afresh."

    def targets_independent(self) -> bool:
        return True
