"""The two actions that bring a weapon to bear: `hit` and `attack`."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from woundbook.authoring import (
    Action,
    Count,
    InvalidInput,
    Name,
    Names,
    Positive,
    Signed,
    Table,
    Text,
    Who,
    complete,
    fold_name,
    quote,
)
from woundbook.rulesets.wrath_and_glory import attacks, hits
from woundbook.rulesets.wrath_and_glory.hits import Blow
from woundbook.rulesets.wrath_and_glory.sheet import DicePool, Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.state import Play
from woundbook.rulesets.wrath_and_glory.weapons import read_ed, read_line


def _extra_dice(value: Any) -> int | str:
    ed = read_ed(str(int(value) if isinstance(value, float) and value.is_integer() else value))
    return str(ed) if ed.sides else ed.number


def _wielded(text: str, striker: Sheet | None) -> tuple[Weapon, bool]:
    """The weapon that `text` names or prints, and whether it is from the striker's sheet."""
    carried = striker.weapons if striker else {}
    # A name comes first, as one such as "12 gauge" also reads as a line.
    for name, weapon in carried.items():
        if fold_name(name) == fold_name(text):
            return weapon, True
    try:
        read_line(text)
    except ValueError as problem:
        if not carried:
            raise InvalidInput(f"weapon: {problem}") from None
        try:
            return carried[complete("weapon", text, carried)], True
        except InvalidInput as unknown:
            raise InvalidInput(f"weapon: {unknown}") from None
    return Weapon.parse(text), False


class _Strike(Action):
    by: Name | None = Field(default=None, description="Who strikes.")
    weapon: Text | None = Field(
        default=None,
        description="A printed line, such as `10 +1ED AP-1`, or a weapon on the striker's sheet.",
    )
    damage: Count | None = Field(default=None, description="The weapon's damage.")
    ed: Annotated[int | str, BeforeValidator(_extra_dice)] = Field(
        default=0, title="ED", description="Extra damage dice: a number, or a roll such as `1d3`."
    )
    ap: Signed = Field(default=0, title="AP", description="Armour Penetration, with either sign.")
    melee: bool = Field(default=False, description="Add the striker's Strength.")
    brutal: bool = Field(default=False, description="The extra dice are Brutal.")
    mortal: Count = Field(default=0, description="Mortal Wounds.")
    shock: Count = Field(default=0, description="Shock dealt directly.")

    flags = {"with": "weapon"}
    short = ("weapon",)

    @model_validator(mode="after")
    def _has_one_source_of_damage(self) -> Self:
        if self.weapon and (self.damage is not None or self.ed or self.ap):
            raise ValueError("weapon: gives the damage, ed and ap, so leave those out")
        return self

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if len(words) == 1 and words[0].lstrip("-").isdigit():
            return {"damage": words[0]}
        with suppress(ValueError):  # then it is a weapon's name
            if len(words) > 1 and (stray := read_line(" ".join(words)).not_applied):
                hint = "give it by a flag such as --critical, or put a printed line in quotes"
                raise InvalidInput(f"{quote(stray)} is not understood; {hint}")
        return super().read_short(words)

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        return {"weapon": list(sheet.weapons)}

    def reads_actor_sheet(self) -> bool:
        return bool(self.weapon or self.melee)

    def expand_for_sweep(self, table: Table, fields: Collection[str]) -> Self:
        if not self.weapon or {"damage", "ed", "ap"}.isdisjoint(fields):
            return self
        blow, weapon = self._blow(table)
        numbers = {"damage": blow.damage, "ed": str(blow.ed), "ap": blow.ap, "brutal": blow.brutal}
        pool = {"pool": weapon.pool} if weapon and "pool" in type(self).model_fields else {}
        melee = blow.strength is not None
        return self.parse(pool | self.given() | numbers | {"weapon": None, "melee": melee})

    def _blow(self, table: Table) -> tuple[Blow, Weapon | None]:
        by = table.find(self.by) if self.by else None
        striker: Sheet | None = table.characters[by].sheet if by else None
        blow = Blow(
            by,
            self.damage,
            None,
            read_ed(str(self.ed)),
            abs(self.ap),
            self.brutal,
            self.mortal,
            self.shock,
        )
        melee = self.melee
        weapon, carried = _wielded(self.weapon, striker) if self.weapon else (None, False)
        if weapon:
            line = read_line(weapon.line)
            melee = melee or weapon.melee or line.melee
            blow = blow._replace(
                damage=line.damage,
                ed=line.ed,
                ap=line.ap,
                brutal=self.brutal or line.brutal,
                not_applied=line.not_applied,
                read_from=by if carried else None,
            )
        if melee and blow.damage is not None:
            if striker is None:
                raise InvalidInput("by: is required, because melee adds the striker's Strength")
            if striker.strength is None:
                raise InvalidInput(f"by: the sheet of {by} has no strength, which melee adds")
            blow = blow._replace(strength=striker.strength, read_from=by)
        return blow, weapon


def _margins(table: Table, blow: Blow, targets: Sequence[Who]) -> Hashable:
    """To the odds, damage, AP and armour matter only as a margin over Resilience."""
    options, base = table.options, (blow.damage or 0) + (blow.strength or 0)
    sheets = [table.characters[who].sheet for who in targets]
    return (
        tuple(targets),
        tuple(base - hits.resilience_against(sheet, blow.ap, options) for sheet in sheets),
        base if options.annihilation == "damage" else None,
        options.critical_table,
        (blow.by, blow.damage is None, blow.ed, blow.brutal, blow.mortal, blow.shock),
    )


class Hit(_Strike):
    """A hit that has landed, on one target or several."""

    who: Names
    critical: bool = Field(default=False, description="It is a critical hit.")
    members: Positive = Field(default=1, description="Members of a mob that it strikes.")

    player = "who"
    common = ("damage", "ed", "ap", "critical")
    example = 'hit vex 13 --ap 2\nhit vex,doc "10 +1ED AP-1"'

    def play(self, play: Play) -> None:
        targets = play.targets(self.who)
        blow, _ = self._blow(play.table)
        icons = 0
        if blow.damage is not None:
            icons = hits.roll_extra_damage(play, blow.by, blow.ed, blow.brutal, 0)
        total = hits.total_damage(play, blow, icons)
        for who in targets:
            hits.land(play, who, blow, total, self.critical, self.members)

    def targets_independent(self) -> bool:
        return True

    def odds_key(self, table: Table) -> Hashable:
        blow, _ = self._blow(table)
        return _margins(table, blow, self.named(table, "who")), self.critical, self.members


class Attack(_Strike):
    """An attack: the test against Defence, and then the hit."""

    who: Name
    pool: DicePool | None = Field(default=None, description="Dice to roll, unless the weapon says.")
    modifier: Signed = Field(default=0, description="Added to the DN.")

    player = "by"
    common = ("by", "weapon", "pool")
    example = 'attack vex --by ork --with choppa\nattack ork "10 +1ED" --by vex --pool 7'

    def play(self, play: Play) -> None:
        attacks.attack(play, *self._numbers(play.table), self.modifier)

    def odds_key(self, table: Table) -> Hashable:
        who, blow, pool, defence = self._numbers(table)
        return _margins(table, blow, [who]), pool, defence + self.modifier

    def _numbers(self, table: Table) -> tuple[Who, Blow, int, int]:
        who = table.find(self.who)
        blow, weapon = self._blow(table)
        pool = self.pool or (weapon.pool if weapon else None)
        defence = table.characters[who].sheet.total_defence
        if pool is None:
            raise InvalidInput("pool: is required, unless the weapon has one")
        if defence is None:
            raise InvalidInput(f"who: the sheet of {who} has neither defence nor initiative")
        return who, blow, pool, defence
