"""What a fight holds besides attacks: Full Defence, Fear, pinning, tricks, rallying and Ammo."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    Count,
    Form,
    InvalidInput,
    Listed,
    Name,
    Names,
    Table,
    Text,
    Toggle,
    Who,
    count,
    limits,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import ammunition, dice, morale
from woundbook.rulesets.wrath_and_glory.ammunition import Firing
from woundbook.rulesets.wrath_and_glory.attack.weapon import find_weapon
from woundbook.rulesets.wrath_and_glory.changing_conditions import put_on, take_off
from woundbook.rulesets.wrath_and_glory.conditions import ENDED_BY_A_RALLY, TESTS
from woundbook.rulesets.wrath_and_glory.holdings import Holder, aura_holders
from woundbook.rulesets.wrath_and_glory.lumping import AMMO
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest, pay_for_complication
from woundbook.rulesets.wrath_and_glory.refusals import reason_against, require_more_than_basic
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import DicePool
from woundbook.rulesets.wrath_and_glory.state import Look, Play, State, looking_at


class FullDefence(Action):
    """Spend the turn defending: 1 more Defence, and 1 for each Icon, until the next turn."""

    who: Name
    pool: DicePool | None = Field(default=None, description="By default, Initiative.")

    player = "who"
    short = ("pool",)
    needs_to_know = needs_only()
    example = "full-defence vex"

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        def check() -> None:
            for who in chosen.who:
                require_more_than_basic(looking_at(table), who, "take Full Defence")

        return reason_against(check)

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if (pool := self.pool or play.sheet(who).initiative) is None:
            raise InvalidInput(f"pool is required, as the sheet of {who} has no initiative")
        require_more_than_basic(play.look, who, "take Full Defence")
        icons = play.roll(dice.INITIATIVE, dice.icons(min(pool, limits.DICE)), who)
        play.change(who, _defend, icons)

    def approvers(self, table: Table) -> Sequence[Who]:
        """The GM allows a pool that is larger than the sheet's, or a second try."""
        who = table.find(self.who)
        is_larger = (self.pool or 0) > (table.characters[who].sheet.initiative or 0)
        return (TABLE,) if is_larger or table.states[who].full_defence else ()


def _defend(play: Play, who: Who, state: State, icons: int) -> State:
    gain = f"1 + {count(icons, 'Icon')} = {1 + icons}"
    play.say("W46", f"{who} has {gain} more Defence until their next turn")
    return state._replace(full_defence=1 + icons)


class Fear(Action):
    """Each of those named tests their Resolve, and is afraid if they fail."""

    who: Names
    dn: Count = Field(title="DN", description="The DN, before any penalty.")
    terror: bool = Field(default=False, description="A failure also terrifies.")

    short = ("dn",)
    example = "fear vex,doc 3\nfear vex 5 terror"

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words and words[-1].lower() == "terror":
            return super().read_short(words[:-1]) | {"terror": "yes"}
        return super().read_short(words)

    def play(self, play: Play) -> None:
        morale.frighten(play, play.targets(self.who), self.dn, self.terror)

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return (TESTS,)

    def also_involves(self, table: Table) -> Sequence[Who]:
        return aura_holders(table, self.named(table, "who"))


class _TestAtSomeone(Action):
    who: Name
    by: Name = Field(description="Who makes the test.")

    player = "by"
    result_chances = {"success": "success"}

    def _test(self, play: Play, pool: int, dn: int, against: Who | None = None) -> None:
        """W12, W48: the test, with no shift for Glory, and then what it brings."""
        who, by = play.find(self.who), play.find(self.by)
        roller, test = DeclaredTest.of(play, by, pool, dn, against, has_shifts=True).make(play)
        play.result(success=test.success, complication=test.complication, shifts=test.shifts)
        play.announce("W48", f"The test of {by} {'succeeds' if test.success else 'fails'}")
        if test.success:
            self._succeed(play, who, by, test.shifts)
        pay_for_complication(play, roller, test.complication)

    def _succeed(self, play: Play, who: Who, by: Who, shifts: int) -> None:
        raise NotImplementedError

    def approvers(self, table: Table) -> Sequence[Who]:
        """The GM names the pool and the DN."""
        return (TABLE,)

    def needs_to_know(self, table: Table, field: str) -> Collection[str]:
        return (TESTS, AMMO) if field == "by" else ()


def _give(play: Play, who: Who, by: Who, condition: str, rating: int = 0) -> None:
    """W39: until the giver's next turn."""
    immunities = Holder.of(play, who, auras=False).immunities
    put_on(play, who, "W48", condition, rating, immunities=immunities, giver=by)


class Pin(_TestAtSomeone):
    """Empty a weapon at someone, to pin them down."""

    weapon: Text = Field(description="One with a Salvo, such as `8 / Salvo 2, pool 4`.")

    flags = {"with": "weapon"}
    short = ("weapon",)
    example = "pin ork --by vex --with boltgun"

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        weapons = sheet.weapons.items()
        return {"weapon": [name for name, each in weapons if each.reading.salvo is not None]}

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        """A toggle for each weapon that can pin now."""
        with suppress(InvalidInput):
            by = table.find(str(given.get("by")))
            guns = cls.suggestions(table.characters[by].sheet)["weapon"]
            ready = [gun for gun in guns if not cls.why_not(table, Chosen((), by, {"weapon": gun}))]
            return Form(toggles=tuple(Toggle(gun, "weapon", gun) for gun in ready))
        return Form()

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        if not (by := chosen.by):
            return ""
        look = looking_at(table)
        if weapon := chosen.fields.get("weapon"):
            return reason_against(lambda: _ready_to_pin(table, look, by, weapon))
        return reason_against(lambda: require_more_than_basic(look, by, "pin anyone"))

    def play(self, play: Play) -> None:
        who, by = play.find(self.who), play.find(self.by)
        pool, firing = _ready_to_pin(play.table, play.look, by, self.weapon)
        if firing:
            firing.spend(play, by)
        resolve = play.sheet(who).total_resolve
        play.say("W48", f"{by} fires {pool} dice against the Resolve {resolve} of {who}")
        self._test(play, pool, resolve, against=who)

    def _succeed(self, play: Play, who: Who, by: Who, shifts: int) -> None:
        _give(play, who, by, "pinned")

    def approvers(self, table: Table) -> Sequence[Who]:
        """As for an attack: another player whom it is at, or the GM if it is at oneself."""
        who = table.find(self.who)
        if who == table.find(self.by):
            return (TABLE,)
        return () if table.characters[who].npc else (who,)


def _ready_to_pin(table: Table, look: Look, by: Who, text: Any) -> tuple[int, Firing | None]:
    """W45, W48: the weapon's pool, and what firing it spends. Raises InvalidInput or Refused."""
    sheet, full_rules = table.characters[by].sheet, table.options.full_rules
    name, weapon = find_weapon(str(text), sheet)
    if weapon.reading.salvo is None and full_rules:
        raise InvalidInput("weapon: pinning needs one with a Salvo")
    if not (pool := sheet.pool_of(weapon)):
        raise InvalidInput("weapon: has no pool")
    require_more_than_basic(look, by, "pin anyone")
    if firing := Firing.of(sheet, name, full_rules, empties=True):
        firing.check(look, by)
    return pool, firing


class _SkillTest(_TestAtSomeone):
    pool: DicePool = Field(description="Dice to roll.")
    dn: Count = Field(title="DN", description="The DN, before any penalty.")

    def play(self, play: Play) -> None:
        self._test(play, self.pool, self.dn)


class Interact(_SkillTest):
    """A trick, such as a taunt or a feint, that leaves someone hindered or vulnerable."""

    condition: Annotated[Literal["hindered", "vulnerable"], Listed]

    short = ("pool", "dn", "condition")
    example = "interact ork 6 3 vulnerable --by vex"

    def _succeed(self, play: Play, who: Who, by: Who, shifts: int) -> None:
        _give(play, who, by, self.condition, 1 + shifts)


class Rally(_SkillTest):
    """A test that ends someone's fear and terror, and their being pinned."""

    short = ("pool", "dn")
    example = "rally vex 6 2 --by doc"

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        for who in chosen.who:
            if not table.states[who].needs_a_rally:
                return f"{who} is not afraid, terrified or pinned (W51)"
        return ""

    def _succeed(self, play: Play, who: Who, by: Who, shifts: int) -> None:
        play.announce("W51", f"{by} rallies {who}")
        play.change(who, take_off, "W51", *ENDED_BY_A_RALLY)


class Resupply(Action):
    """Restore Ammo and uses, and load every weapon, for those named or for everyone."""

    who: Names | None = None

    player = "who"
    needs_to_know = needs_only()
    example = "resupply"

    def play(self, play: Play) -> None:
        play.announce("W45", "A resupply")
        for who in play.targets(self.who) if self.who else play.living():
            play.change(who, ammunition.resupply)

    def pointless(self, table: Table) -> str:
        states = [table.states[who] for who in self.named(table, "who") or table.characters]
        is_short = any(state.needs_resupply and not state.dead for state in states)
        return "" if is_short else "Nothing has been used up."

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,)

    def targets_independent(self) -> bool:
        return True
