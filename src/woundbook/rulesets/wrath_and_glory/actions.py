"""The game's actions, but for the two in `strikes`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from woundbook.authoring import (
    TABLE,
    Action,
    Count,
    InvalidInput,
    Items,
    Listed,
    Name,
    Names,
    Override,
    Refused,
    Signed,
    limits,
)
from woundbook.rulesets.wrath_and_glory import attacks, harm, recovery, state
from woundbook.rulesets.wrath_and_glory.sheet import DicePool
from woundbook.rulesets.wrath_and_glory.state import Play, Shared


class Test(Action):
    """Any other test, with the penalties of the Wounded and the Dying."""

    __test__ = False  # or pytest would collect it from any test that imports it

    who: Name
    pool: DicePool = Field(description="Dice to roll.")
    dn: Count = Field(title="DN", description="The DN, before any penalty.")

    player = "who"
    short = ("pool", "dn")
    example = "test vex 6 3"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        roller = attacks.roller(play, who)
        test = play.stage(attacks.roll_test, roller, self.pool, self.dn)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        if test.complication and roller.dying:
            attacks.pay_for_complication(play, who)


class Heal(Action):
    """Recover Wounds or Shock by any other means."""

    who: Name
    wounds: Count = Field(default=0, description="Wounds recovered.")
    shock: Count = Field(default=0, description="Shock recovered.")

    short = ("wounds", "shock")
    example = "heal vex 2"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recovery.recover, self.wounds, self.shock)


class RecoverShock(Action):
    """Spend the Combat Action and 1 Wrath to recover Shock."""

    who: Name

    player = "who"
    example = "recover-shock vex"

    def play(self, play: Play) -> None:
        recovery.recover_shock(play, play.find(self.who))


class Turn(Action):
    """Start a turn: fire and bleeding do their harm, and brief conditions lapse."""

    who: Name

    player = "who"
    example = "turn vex"

    def play(self, play: Play) -> None:
        recovery.turn(play, play.find(self.who))


class _Treatment(Action):
    who: Name
    by: Name = Field(description="The medic.")

    player = "by"
    short = ("by",)


class Regroup(_Treatment):
    """An hour with a medic."""

    example = "regroup vex --by doc"

    def play(self, play: Play) -> None:
        recovery.regroup(play, play.find(self.who), play.find(self.by))


class Medicae(_Treatment):
    """First aid in a fight."""

    example = "medicae vex --by doc"

    def play(self, play: Play) -> None:
        recovery.medicae(play, play.find(self.who), play.find(self.by))


class Respite(Action):
    """Six hours of rest, for those named or for everyone."""

    who: Names | None = None

    example = "respite"

    def play(self, play: Play) -> None:
        recovery.respite(play, play.targets(self.who) if self.who else None)

    def targets_independent(self) -> bool:
        return not self.who


class NewSession(Action):
    """Begin a session: everyone alive starts fresh."""

    example = "new-session"

    def play(self, play: Play) -> None:
        play.announce("W20", "A new session begins")
        for who in play.living():
            play.change(who, recovery.refresh, "W20")

    def targets_independent(self) -> bool:
        return True


class Condition(Action):
    """Put a condition on, or take one off."""

    who: Name
    add: Annotated[state.Condition, Listed] | None = Field(default=None, description="To put on.")
    remove: Annotated[state.Condition, Listed] | None = Field(
        default=None, description="To take off."
    )

    player = "who"
    short = ("add",)
    example = "condition vex on fire\ncondition vex --remove prone"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("add or remove is required")
        return self

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if self.remove == "prone" and play.look(who, recovery.is_dying):
            raise Refused("W21", f"{who} cannot stand while Dying")
        if self.add:
            harm.put_on(play, who, self.add, "W21")
        if self.remove:
            play.say("W21", f"Taken off {who}: {self.remove.replace('_', ' ')}")
            play.change(who, _without, self.remove)


def _without(_play: Play, _who: Any, fighter: state.Fighter, condition: str) -> state.Fighter:
    return fighter.without(condition)


class Glory(Action):
    """Add to the table's Glory, or take from it."""

    change: Signed = Field(description="Such as 1 or -2.")

    short = ("change",)
    example = "glory +1"

    def play(self, play: Play) -> None:
        glory = play.shared.glory
        if glory + self.change < 0:
            raise Refused("W5", f"the table has {glory} Glory, and cannot spend {-self.change}")
        sign = "-" if self.change < 0 else "+"
        play.announce("W5", f"Glory {glory} {sign} {abs(self.change)} = {glory + self.change}")
        play.put(TABLE, Shared(glory + self.change))

    def targets_independent(self) -> bool:
        return True


class Wrath(Action):
    """Spend Wrath on a reroll, or award some."""

    who: Name
    change: Signed = Field(description="Such as 1 or -1.")

    player = "who"
    short = ("change",)
    example = "wrath vex -1"

    def play(self, play: Play) -> None:
        recovery.change_wrath(play, play.find(self.who), self.change)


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
    mob: Count | None = Field(default=None, description="Members left.")
    dead: bool | None = Field(default=None, description="Only `no` brings back the dead.")

    common = ("wounds", "shock", "wrath", "dead")
    example = "set vex --wounds 3 --shock 0"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        before = play.state(who)
        if self.mob is not None and before.mob is None:
            raise InvalidInput(f"mob: {who} is not a mob")
        given = {
            name: value for name, value in self if name in before._fields and value is not None
        }
        after = before._replace(**given)
        if after.past_a_fatal_limit:
            play.say("T1", f"With those numbers {who} is dead")
        elif after.dead and self.dead is None:
            play.say("T1", f"{who} stays dead, unless dead is set to no")
        play.put(who, after._replace(dead=after.dead or after.past_a_fatal_limit))
