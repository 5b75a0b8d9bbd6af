"""The game's actions, but for the two in `strikes`."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from woundbook.authoring import (
    TABLE,
    Action,
    Count,
    Form,
    InvalidInput,
    Items,
    Listed,
    Name,
    Names,
    Override,
    Positive,
    Refused,
    Signed,
    Table,
    Who,
    limits,
)
from woundbook.rulesets.wrath_and_glory import conditions, harm, recovery, resources, turns
from woundbook.rulesets.wrath_and_glory.conditions import AFFLICTIONS, TESTS, effect_of, in_words
from woundbook.rulesets.wrath_and_glory.dice_tests import make_test, pay_for_complication
from woundbook.rulesets.wrath_and_glory.lumping import DEATH, SHOCK, WOUNDS, WRATH
from woundbook.rulesets.wrath_and_glory.sheet import DicePool, Options, require_full_rules
from woundbook.rulesets.wrath_and_glory.state import Fighter, Play, is_dying

MEDICAE_DN = 3


def _fighter(table: Table, name: str) -> Fighter:
    fighter: Fighter = table.states[table.find(name)]
    return fighter


class Test(Action):
    """Any other test, with the penalties of the Wounded and the Dying."""

    __test__ = False  # or pytest would collect it from any test that imports it

    who: Name
    pool: DicePool = Field(description="Dice to roll.")
    dn: Count = Field(title="DN", description="The DN, before any penalty.")

    player = "who"
    short = ("pool", "dn")
    chances = {"success": "success", "complication": "complication"}
    example = "test vex 6 3"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        roller, test = make_test(play, who, self.pool, self.dn, may_shift=True)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        pay_for_complication(play, roller, test.complication)

    def needs(self, table: Table, side: str) -> Collection[str]:
        return (TESTS,)


class Heal(Action):
    """Recover Wounds or Shock by any other means."""

    who: Name
    wounds: Count = Field(default=0, description="Wounds recovered.")
    shock: Count = Field(default=0, description="Shock recovered.")

    short = ("wounds", "shock")
    heals = (WOUNDS, SHOCK)
    example = "heal vex 2"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recovery.recover, self.wounds, self.shock)

    def pointless(self, table: Table) -> str:
        fighter = _fighter(table, self.who)
        if not (self.wounds or self.shock):
            return "Give some Wounds or Shock to recover."
        helps = (self.wounds and fighter.wounds) or (self.shock and fighter.shock)
        return "" if helps else f"{self.who} has none of that to recover."


class RecoverShock(Action):
    """Spend the Combat Action and 1 Wrath to recover Shock."""

    who: Name

    player = "who"
    heals = (SHOCK, WRATH)
    example = "recover-shock vex"

    def play(self, play: Play) -> None:
        recovery.recover_shock(play, play.find(self.who))

    def pointless(self, table: Table) -> str:
        return "" if _fighter(table, self.who).shock else f"{self.who} has no Shock to recover."


class Turn(Action):
    """Start a turn: fire does its harm. Without the full rules, it also ends the turn."""

    who: Name

    player = "who"
    example = "turn vex"

    def play(self, play: Play) -> None:
        turns.start_turn(play, play.find(self.who))

    def needs(self, table: Table, side: str) -> Collection[str]:
        regenerates = table.characters[table.find(self.who)].sheet.regenerates
        return (AFFLICTIONS, TESTS, WOUNDS) if regenerates else (AFFLICTIONS, TESTS)


class EndTurn(Action):
    """End a turn: bleeding does its harm, and brief conditions lapse."""

    who: Name

    player = "who"
    example = "end-turn vex"

    @classmethod
    def is_offered(cls, options: Options) -> bool:
        return options.full_rules

    def play(self, play: Play) -> None:
        turns.end_turn(play, play.find(self.who))

    def needs(self, table: Table, side: str) -> Collection[str]:
        return (AFFLICTIONS,)


class Resist(Action):
    """Test to stop bleeding, shake off poison or put out fire."""

    who: Name
    condition: Annotated[Literal["bleeding", "poisoned", "on_fire"], Listed]
    pool: DicePool | None = Field(
        default=None, description="By default Toughness or, against fire, Strength."
    )

    player = "who"
    short = ("condition",)
    chances = {"success": "success"}
    example = "resist vex bleeding"

    def play(self, play: Play) -> None:
        play.result(success=turns.resist(play, play.find(self.who), self.condition, self.pool))

    def needs(self, table: Table, side: str) -> Collection[str]:
        return AFFLICTIONS, TESTS


class _Treatment(Action):
    who: Name
    by: Name = Field(description="The medic.")

    player = "by"
    short = ("by",)
    heals = (WOUNDS,)

    def pointless(self, table: Table) -> str:
        return "" if _fighter(table, self.who).wounds else f"{self.who} has no Wounds to heal."


class Regroup(_Treatment):
    """An hour with a medic."""

    example = "regroup vex --by doc"

    def play(self, play: Play) -> None:
        recovery.regroup(play, play.find(self.who), play.find(self.by))


class Medicae(_Treatment):
    """First aid in a fight."""

    condition: Annotated[Literal["bleeding", "poisoned"], Listed] | None = Field(
        default=None, description="End this, in place of healing Wounds."
    )

    chances = {"success": "success"}
    example = "medicae vex --by doc"

    def play(self, play: Play) -> None:
        """W18, W26: a success heals 1 Wound and 1 for each shift, or else ends the condition."""
        who, medic = play.find(self.who), play.find(self.by)
        pool, dn = recovery.medicae_pool(play, medic, "W18"), MEDICAE_DN + (who == medic)
        if self.condition:
            turns.require_condition(play, who, self.condition)
        play.announce("W18", f"{medic} treats {who} at DN {dn}")
        roller, test = make_test(play, medic, pool, dn)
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

    def needs(self, table: Table, side: str) -> Collection[str]:
        return (TESTS,) if side == "by" else (AFFLICTIONS,) if self.condition else (WOUNDS,)


class Respite(Action):
    """Six hours of rest, for those named or for everyone."""

    who: Names | None = None

    heals = ()  # it clears both pools, however full, so it needs to know neither
    example = "respite"

    def play(self, play: Play) -> None:
        recovery.respite(play, play.targets(self.who) if self.who else None)

    def caution(self, table: Table) -> str:
        return "" if self.who else "Everyone who is not Dying recovers fully, enemies too."

    def targets_independent(self) -> bool:
        return not self.who


class NewSession(Action):
    """Begin a session: everyone alive starts fresh."""

    heals = ()  # as for a Respite
    example = "new-session"

    def play(self, play: Play) -> None:
        recovery.new_session(play)

    def caution(self, table: Table) -> str:
        pools = ", and Glory and Ruin start afresh" if table.options.full_rules else ""
        return f"A new session clears everyone's Wounds and Shock{pools}."

    def targets_independent(self) -> bool:
        return True


_AnyCondition = Annotated[conditions.Condition, Listed]


class Condition(Action):
    """Put a condition on, or take one off."""

    who: Name
    add: _AnyCondition | None = Field(default=None, description="To put on.")
    rating: Positive | None = Field(
        default=None, description="For hindered and vulnerable (1 by default), or poisoned (3)."
    )
    remove: _AnyCondition | None = Field(default=None, description="To take off.")

    player = "who"
    short = ("add",)
    heals = ()
    example = "condition vex on fire\ncondition vex hindered 2\ncondition vex --remove prone"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("add or remove is required")
        if self.rating and not effect_of(self.add or "").rating:
            raise ValueError("rating: only adding hindered, vulnerable or poisoned takes one")
        return self

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words and words[-1].isdigit():
            return super().read_short(words[:-1]) | {"rating": words[-1]}
        return super().read_short(words)

    @classmethod
    def form(cls, table: Table, given: Mapping[str, Any]) -> Form:
        usual = effect_of(str(given.get("add"))).rating
        return Form(present={"rating": usual}) if usual else Form(omitted=("rating",))

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if self.remove == "prone" and play.look(who, is_dying):
            raise Refused("W21", f"{who} cannot stand while Dying")
        if self.add:
            harm.put_on(play, who, play.options.full_rules, "W21", self.add, self.rating or 0)
        if self.remove:
            play.change(who, _without, self.remove)

    def pointless(self, table: Table) -> str:
        fighter = _fighter(table, self.who)
        after = fighter.with_condition(self.add, self.rating or 0) if self.add else fighter
        if self.remove and self.remove not in after.conditions:
            return f"{self.who} is not {in_words(self.remove)}."
        if self.add and not self.remove and after == fighter:
            return f"{self.who} is already {in_words(self.add, fighter.rating(self.add))}."
        return ""


def _without(play: Play, who: Who, fighter: Fighter, condition: str) -> Fighter:
    if condition in fighter.conditions:
        play.say("W21", f"Taken off {who}: {in_words(condition)}")
    else:
        play.say("W21", f"{who} is not {in_words(condition)}, so nothing changes")
    return fighter.without(condition)


class _PoolChange(Action):
    short = ("change",)
    heals = ()

    def pointless(self, table: Table) -> str:
        return "" if vars(self)["change"] else "A change of 0 does nothing."


class Glory(_PoolChange):
    """Add to the table's Glory, or take from it."""

    change: Signed = Field(description="Such as 1 or -2.")

    example = "glory +1"

    def play(self, play: Play) -> None:
        glory, limits = play.shared.glory, resources.limits_at(play.table)
        if glory + self.change < 0:
            raise Refused("W5", f"the table has {glory} Glory, and cannot spend {-self.change}")
        rule, limit = ("W31", limits.glory) if limits else ("W5", None)
        play.change(TABLE, resources.add_glory, self.change, rule, limit)

    def targets_independent(self) -> bool:
        return True


class Ruin(_PoolChange):
    """Add to the table's Ruin, or to a threat's own, or take from it."""

    change: Signed = Field(description="Such as 1 or -2.")
    who: Name | None = Field(default=None, description="A threat, for its own Ruin.")

    example = "ruin +1\nruin ork -1"

    @classmethod
    def is_offered(cls, options: Options) -> bool:
        return options.full_rules

    def play(self, play: Play) -> None:
        require_full_rules(play.options, "ruin")
        who = play.find(self.who) if self.who else None
        if who and not play.sheet(who).threat:
            raise InvalidInput(f"who: {who} is not a threat, and has no Ruin")
        if (ruin := play.state(who).ruin if who else play.shared.ruin) + self.change < 0:
            holder = who or "the table"
            raise Refused("W31", f"{holder} has {ruin} Ruin, and cannot spend {-self.change}")
        if who:
            play.change(who, resources.add_own_ruin, self.change, "W38")
        elif limits := resources.limits_at(play.table):
            play.change(TABLE, resources.add_ruin, self.change, "W31", limits.ruin)


class Wrath(_PoolChange):
    """Spend Wrath, or award some."""

    who: Name
    change: Signed = Field(description="Such as 1 or -1.")

    player = "who"
    example = "wrath vex -1"

    def play(self, play: Play) -> None:
        resources.change_wrath(play, play.find(self.who), self.change)

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,) if self.change > 0 else ()


_Memorable = Annotated[Literal["scar", "burn", "jaw", "twitch", "ear"], Listed]
_Traumatic = Annotated[Literal["hand", "arm", "foot", "leg", "torso", "eye"], Listed]
_Few = Field(max_length=limits.ITEMS)


class Set(Override):
    """The GM's override: write the status directly."""

    wounds: Count | None = None
    shock: Count | None = None
    wrath: Count | None = None
    traumatic_injuries: Annotated[tuple[_Traumatic, ...], _Few, Items] | None = Field(
        default=None, description="All of them, such as `arm, eye`; `[]` for none."
    )
    memorable_injuries: Annotated[tuple[_Memorable, ...], _Few, Items] | None = Field(
        default=None, description="All of them, such as `scar, ear`; `[]` for none."
    )
    mob: Count | None = Field(default=None, title="Members", description="Members left.")
    dead: bool | None = Field(default=None, description="Only `no` brings back the dead.")

    common = ("wounds", "shock", "wrath", "dead")
    heals = (WOUNDS, SHOCK, DEATH)
    example = "set vex --wounds 3 --shock 0"

    @classmethod
    def form(cls, table: Table, given: Mapping[str, Any]) -> Form:
        with suppress(InvalidInput):
            fighter = _fighter(table, str(given.get("who")))
            present = {
                name: getattr(fighter, name) for name in cls.model_fields if name in fighter._fields
            }
            if fighter.mob is None:
                return Form(omitted=("mob",), present=present)
            return Form(("mob", "dead"), present=present)
        return Form()

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        before = play.state(who)
        if self.mob is not None and before.mob is None:
            raise InvalidInput(f"mob: {who} is not a mob")
        given = {
            name: value for name, value in self if name in before._fields and value is not None
        }
        after = before._replace(**given)
        if cause := after.cause_of_death:
            play.say("T1", f"With those numbers {who} is dead: {cause[1]} ({cause[0]})")
        elif after.dead and self.dead is None:
            play.say("T1", f"{who} stays dead, unless dead is set to no")
        play.put(who, after._replace(dead=after.dead or bool(cause)))
