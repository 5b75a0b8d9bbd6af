"""What play changes: a fighter's Wounds, Shock and injuries, and the table's Glory."""

from typing import Literal, NamedTuple, Self

from woundbook import authoring
from woundbook.authoring import Outlook, Plan
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet

Condition = Literal[
    "bleeding", "exhausted", "hindered", "on_fire", "prone", "restrained", "staggered", "vulnerable"
]
REMINDERS = frozenset({"hindered", "prone", "restrained", "staggered", "vulnerable"})
STARTING_WRATH = 2
_HEALS_WOUNDS = frozenset({"heal", "medicae", "regroup", "set"})
_HEALS_SHOCK = frozenset({"heal", "recover_shock", "set"})


class Frame(NamedTuple):
    """The numbers from the sheet (W1) that decide what harm does once it is past Resilience."""

    max_wounds: int
    max_shock: int | None
    tier: int
    """0 for a threat whose sheet gives none."""
    determination: int
    threat: bool
    power_field: bool
    members: int | None

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return cls(
            sheet.total_max_wounds,
            sheet.total_max_shock,
            sheet.tier or 0,
            sheet.total_determination,
            sheet.threat,
            sheet.power_field,
            sheet.mob,
        )


class Fighter(NamedTuple):
    frame: Frame
    wounds: int = 0
    shock: int = 0
    wrath: int = STARTING_WRATH
    conditions: tuple[str, ...] = ()
    memorable_injuries: tuple[str, ...] = ()
    traumatic_injuries: tuple[str, ...] = ()
    mob: int | None = None
    dead: bool = False

    @property
    def dying(self) -> bool:
        return self.wounds > self.frame.max_wounds and not self.dead

    @property
    def exhausted(self) -> bool:
        limit = self.frame.max_shock
        return (limit is not None and self.shock > limit) or "exhausted" in self.conditions

    @property
    def dn_penalty(self) -> int:
        return 1 if self.wounds else 0

    @property
    def wrath_dice(self) -> int:
        return 1 + len(self.traumatic_injuries) if self.dying else 1

    @property
    def past_a_fatal_limit(self) -> bool:
        """W9, W10 and W11 each name a number that kills."""
        frame = self.frame
        return (
            (frame.threat and self.wounds > frame.max_wounds)
            or (frame.tier > 0 and len(self.traumatic_injuries) > frame.tier + 1)
            or self.mob == 0
        )

    @property
    def outlook(self) -> Outlook:
        if self.dead:
            return "dead"
        if self.dying:
            return "dying"
        lost_members = (self.mob or 0) < (self.frame.members or 0)
        return "hurt" if self.wounds or self.shock or lost_members else "well"

    def with_condition(self, condition: str) -> "Fighter":
        return self._replace(conditions=tuple(sorted({*self.conditions, condition})))

    def without(self, *conditions: str) -> "Fighter":
        return self._replace(conditions=tuple(c for c in self.conditions if c not in conditions))

    def refitted(self, sheet: Sheet) -> "Fighter":
        """The fighter on a new sheet. A mob keeps its losses."""
        lost = (self.frame.members or 0) - (self.mob or 0)
        mob = None if sheet.mob is None else max(sheet.mob - lost, 0)
        fighter = self._replace(frame=Frame.of(sheet), mob=mob)
        return fighter._replace(dead=fighter.dead or fighter.past_a_fatal_limit)

    def lumped(self, plan: Plan) -> "Fighter":
        frame, wounds, shock, wrath, conditions, _, traumatic, mob, dead = self
        if dead and "set" not in plan.actions:
            return Fighter(frame, dead=True)
        # Only healing can tell how far past a maximum someone is.
        if plan.actions & _HEALS_WOUNDS <= plan.lent:
            wounds = min(wounds, frame.max_wounds + 1)
        if frame.max_shock is not None and plan.actions.isdisjoint(_HEALS_SHOCK):
            shock = min(shock, frame.max_shock + 1)
        if conditions:
            idle = REMINDERS if "turn" in plan.actions else REMINDERS | {"bleeding", "on_fire"}
            conditions = tuple(condition for condition in conditions if condition not in idle)
        if "recover_shock" not in plan.actions:
            wrath = STARTING_WRATH
        return Fighter(frame, wounds, shock, wrath, conditions, (), traumatic, mob, dead)


class Shared(NamedTuple):
    glory: int = 0


Play = authoring.Play[Sheet, Fighter, Options]
