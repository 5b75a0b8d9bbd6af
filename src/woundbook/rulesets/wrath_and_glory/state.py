"""What play changes: a fighter's Wounds, Shock and injuries, and the table's Glory and Ruin."""

from typing import NamedTuple, Self

from woundbook import authoring
from woundbook.authoring import Outlook, Table, count
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, total
from woundbook.rulesets.wrath_and_glory.conditions import effect_of
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet

STARTING_WRATH = 2


class Frame(NamedTuple):
    """What the sheet and the house rules say about how harm and tests go for someone."""

    max_wounds: int
    max_shock: int | None
    tier: int
    """0 for a threat whose sheet gives none."""
    determination: int
    threat: bool
    power_field: bool
    members: int | None
    painless: bool = False
    personal_ruin: int = 0
    full_rules: bool = False
    troop: bool = False
    """W38: its tests have no criticals, Complications or Ruin."""
    free_determination: bool = False

    @classmethod
    def of(cls, sheet: Sheet, options: Options) -> Self:
        full, threat_class = options.full_rules, sheet.class_of_threat
        return cls(
            max_wounds=sheet.total_max_wounds,
            max_shock=sheet.total_max_shock,
            tier=sheet.tier or 0,
            determination=sheet.total_determination,
            threat=sheet.threat,
            power_field=sheet.power_field,
            members=sheet.mob,
            painless=sheet.painless,
            personal_ruin=sheet.personal_ruin if sheet.threat else 0,
            full_rules=full,
            troop=full and threat_class == "troop",
            free_determination=full and (threat_class == "adversary" or sheet.free_determination),
        )

    @property
    def determination_costs_ruin(self) -> bool:
        return self.full_rules and self.threat and not self.free_determination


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
    ratings: tuple[tuple[str, int], ...] = ()
    """Of those conditions whose rating is not the usual one."""
    ruin: int = 0

    @property
    def dying(self) -> bool:
        return self.wounds > self.frame.max_wounds and not self.dead

    @property
    def exhausted(self) -> bool:
        limit = self.frame.max_shock
        return (limit is not None and self.shock > limit) or "exhausted" in self.conditions

    @property
    def penalties(self) -> Terms:
        """W12, W29: what raises the DN of any test."""
        return ((("Wounded", 1),) if self.wounds else ()) + self.from_conditions("dn")

    @property
    def dn_penalty(self) -> int:
        return total(0, self.penalties)

    @property
    def wrath_dice(self) -> int:
        return 1 + len(self.traumatic_injuries) if self.dying else 1

    @property
    def cause_of_death(self) -> tuple[str, str] | None:
        """W9, W10 and W11 each name a number that kills: that rule, and the number in words."""
        frame, injuries = self.frame, len(self.traumatic_injuries)
        if frame.threat and self.wounds > frame.max_wounds:
            return "W9", f"{count(self.wounds, 'Wound')} is over Max Wounds {frame.max_wounds}"
        if frame.tier > 0 and injuries > frame.tier + 1:
            return "W10", f"{injuries} Traumatic Injuries is over Tier {frame.tier} + 1"
        return ("W11", "no members are left") if self.mob == 0 else None

    @property
    def outlook(self) -> Outlook:
        if self.dead:
            return "dead"
        if self.dying:
            return "dying"
        lost_members = (self.mob or 0) < (self.frame.members or 0)
        return "hurt" if self.wounds or self.shock or lost_members else "well"

    def rating(self, condition: str) -> int:
        """W25: 0 if they lack the condition, or it has no rating."""
        if condition not in self.conditions:
            return 0
        return dict(self.ratings).get(condition, effect_of(condition).rating)

    def from_conditions(self, number: str) -> Terms:
        """What their conditions add to one of the numbers of a `conditions.Effect`."""
        added = []
        for condition in self.conditions:
            effect = effect_of(condition, self.frame.full_rules)
            if amount := getattr(effect, number):
                times = self.rating(condition) if effect.per_rating else 1
                added.append((condition.capitalize(), amount * times))
        return tuple(added)

    def with_condition(self, condition: str, rating: int = 0) -> "Fighter":
        """W25: put on twice, a condition keeps the higher rating."""
        usual = effect_of(condition).rating
        ratings = [each for each in self.ratings if each[0] != condition]
        if usual and (higher := max(rating or usual, self.rating(condition))) != usual:
            ratings.append((condition, higher))
        conditions = tuple(sorted({*self.conditions, condition}))
        return self._replace(conditions=conditions, ratings=tuple(sorted(ratings)))

    def without(self, *conditions: str) -> "Fighter":
        return self._replace(
            conditions=tuple([each for each in self.conditions if each not in conditions]),
            ratings=tuple([each for each in self.ratings if each[0] not in conditions]),
        )

    def refitted(self, frame: Frame) -> "Fighter":
        """The fighter on a new sheet. A mob keeps its losses, and spent Ruin stays spent."""
        lost = (self.frame.members or 0) - (self.mob or 0)
        mob = None if frame.members is None else max(frame.members - lost, 0)
        ruin = max(self.ruin + frame.personal_ruin - self.frame.personal_ruin, 0)
        fighter = self._replace(frame=frame, mob=mob, ruin=ruin if frame.threat else 0)
        return fighter._replace(dead=fighter.dead or bool(fighter.cause_of_death))


class Shared(NamedTuple):
    glory: int = 0
    ruin: int = 0
    told_of_full_rules: bool = False
    ruin_is_untouched: bool = True
    """W40: nothing has changed Ruin in this session, so it is still 1 for each hero."""


Play = authoring.Play[Sheet, Fighter, Options]


def fighter_named(table: Table, name: str) -> Fighter:
    """Raises InvalidInput if nobody at the table has this name."""
    fighter: Fighter = table.states[table.find(name)]
    return fighter


# Parts of a fighter, for `play.look`.


def is_dead(fighter: Fighter) -> bool:
    return fighter.dead


def is_dying(fighter: Fighter) -> bool:
    return fighter.dying
