"""The two actions that bring a weapon to bear: `hit` and `attack`."""

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    DiceCount,
    InvalidInput,
    Name,
    Names,
    Positive,
    Signed,
    Table,
    Who,
)
from woundbook.rulesets.wrath_and_glory import attacks, hits
from woundbook.rulesets.wrath_and_glory.arithmetic import terms
from woundbook.rulesets.wrath_and_glory.assumptions import describe, numbers_of
from woundbook.rulesets.wrath_and_glory.attacks import Attempt
from woundbook.rulesets.wrath_and_glory.blows import Blow
from woundbook.rulesets.wrath_and_glory.conditions import DEFENCE, RANGE, TESTS
from woundbook.rulesets.wrath_and_glory.resources import limits_at
from woundbook.rulesets.wrath_and_glory.sheet import DicePool, require_full_rules
from woundbook.rulesets.wrath_and_glory.state import Play
from woundbook.rulesets.wrath_and_glory.strike_action import StrikeAction


class Hit(StrikeAction):
    """A hit that has landed, on one target or several."""

    who: Names
    critical: bool = Field(default=False, description="It is a critical hit.")
    members: Positive = Field(default=1, description="Members of a mob that it strikes.")
    shifts: DiceCount = Field(default=0, description="Each adds an extra die.")

    player = "who"
    common = ("damage", "ed", "ap", "critical")
    example = 'hit vex 13 --ap 2\nhit vex,doc "10 +1ED AP-1"'

    def play(self, play: Play) -> None:
        strike = self._strike(play.table, play.targets(self.who), self._wielded(play.table))
        play.section(hits.hit, strike, self.critical, self.shifts, self._members)
        _mention_full_rules(play, strike.blow)

    @property
    def _members(self) -> int | None:
        """None leaves it to the weapon."""
        return self.members if "members" in self.model_fields_set else None

    def pointless(self, table: Table) -> str:
        harms = self.weapon or self.damage is not None or self.mortal or self.shock or self.critical
        return "" if harms else "Give some damage, a weapon, Mortal Wounds or Shock."

    def targets_independent(self) -> bool:
        return True

    def odds_key(self, table: Table) -> Hashable:
        strike = self._strike(table, self.named(table, "who"), self._wielded(table))
        return strike.as_margins(), _other_fields(self)

    def assumptions(self, table: Table) -> Sequence[str]:
        held = self._wielded(table)
        strike = self._strike(table, self.named(table, "who"), held)
        extras = ["critical"] * self.critical + [f"shifts {self.shifts}"] * bool(self.shifts)
        return describe(table, strike, held.name if held else "", extras, is_attack=False)


class Attack(StrikeAction):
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
        attempt = self._attempt(play.table, play.targets(self.names("who")))
        play.section(attacks.attack, attempt)
        _mention_full_rules(play, attempt.strike.blow)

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

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        if side == "by":
            return (TESTS,)
        with suppress(InvalidInput):  # playing it says what is wrong
            if self._blow(table, self._wielded(table)).range is None:
                return (DEFENCE,)
        return DEFENCE, RANGE

    def odds_key(self, table: Table) -> Hashable:
        attempt = self._attempt(table, self.named(table, "who"))
        return attempt.strike.as_margins(), attempt[1:], _other_fields(self)

    def assumptions(self, table: Table) -> Sequence[str]:
        held, attempt = self._wielded(table), self._attempt(table, self.named(table, "who"))
        name = held.name if held else ""
        return describe(table, attempt.strike, name, _test_numbers(attempt), is_attack=True)

    def own_numbers(self, table: Table) -> str:
        held, attempt = self._wielded(table), self._attempt(table, self.named(table, "who"))
        numbers = numbers_of(attempt.strike, _test_numbers(attempt))
        return f"{held.name}: {numbers}" if held and held.name else numbers

    def _attempt(self, table: Table, targets: Sequence[Who]) -> Attempt:
        held = self._wielded(table)
        strike = self._strike(table, targets, held)
        if len(self.names("who")) > 1:
            require_full_rules(table.options, "who: attacking several")
            if not strike.blow.traits.covers_an_area:
                raise InvalidInput("who: only Blast, Flamer and Spread weapons attack several")
        if (pool := self.pool or (held.weapon.pool if held else None)) is None:
            raise InvalidInput("pool: is required, unless the weapon has one")
        if strike.targets[0].defence is None and not strike.blow.traits.blast:
            raise InvalidInput(f"who: the sheet of {targets[0]} has neither defence nor initiative")
        return Attempt(strike, pool, self.bonus, self.modifier, limits_at(table))


def _test_numbers(attempt: Attempt) -> list[str]:
    numbers = terms(("pool", attempt.pool + attempt.bonus), ("DN modifier", attempt.modifier))
    return [f"{name} {number}" for name, number in numbers]


def _mention_full_rules(play: Play, blow: Blow) -> None:
    if blow.switched_off:
        play.flavour(TABLE, hits.mention_full_rules, blow.switched_off)


def _other_fields(action: StrikeAction) -> Hashable:
    """The action, less what its strike holds as margins, and the answers that the engine adds."""
    held_elsewhere = ("damage", "ap", "bonus_damage", "bonus_ap", "answers")
    given = sorted(action.model_fields_set.difference(held_elsewhere))
    return repr([(name, getattr(action, name)) for name in given])
