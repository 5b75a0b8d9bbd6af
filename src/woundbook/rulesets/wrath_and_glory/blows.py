"""A strike, before any dice: all that the action, the sheets and the house rules say about it.

The rules of a hit and an attack read no sheet themselves, so equal strikes have equal odds.
"""

from collections.abc import Hashable
from typing import Literal, NamedTuple, Self

from woundbook.authoring import Table, Who
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, total
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount, read_line

Range = Literal["melee", "short", "medium", "long"]


class Blow(NamedTuple):
    """What a weapon or hazard brings, and how it is used."""

    by: Who | None = None
    damage: int | None = None
    added_damage: Terms = ()
    """W34: a bonus, Strength and Force."""
    ed: Amount = Amount()
    bonus_ed: int = 0
    ap: int = 0
    bonus_ap: int = 0
    traits: Traits = NO_TRAITS
    mortal: Amount = Amount()
    shock: Amount = Amount()
    range: Range | None = None
    aim: bool = False
    supercharge: bool = False
    by_an_ork: bool = False
    may_spend_glory: bool = True
    left_to_gm: str = ""
    switched_off: str = ""
    """The traits among those that the full rules would apply."""
    read_from: Who | None = None
    """Whose sheet gave the weapon or the Strength. Steps that show those hold their numbers."""


class Target(NamedTuple):
    who: Who
    resilience: int
    invulnerable: bool
    toughness: int
    defence: int | None
    parries: bool
    mob: bool

    @classmethod
    def at(cls, table: Table, who: Who) -> Self:
        sheet: Sheet = table.characters[who].sheet
        parries = table.options.full_rules and any(
            read_line(weapon.line).reading.traits.parry for weapon in sheet.weapons.values()
        )
        return cls(
            who,
            sheet.total_resilience,
            sheet.invulnerable,
            sheet.toughness or 0,
            sheet.total_defence,
            parries,
            sheet.mob is not None,
        )

    def resilience_against(self, ap: int, options: Options) -> int:
        """W3: what AP leaves of Resilience."""
        if self.invulnerable:
            return self.resilience
        return max(self.resilience - ap, min(options.minimum_resilience, self.resilience))


class Strike(NamedTuple):
    blow: Blow
    targets: tuple[Target, ...]
    options: Options

    def as_margins(self) -> Hashable:
        """The strike, but with damage, AP and Resilience as the margin that they come to.

        That is all that they mean unless a trait or a house rule reads one of them by itself.
        """
        blow, options = self.blow, self.options
        plain = blow.traits._replace(brutal=0) == NO_TRAITS and options.annihilation == "wounds"
        if blow.damage is None or not plain:
            return self
        damage, ap = total(blow.damage, blow.added_damage), blow.ap + blow.bonus_ap
        targets = [
            each._replace(resilience=each.resilience_against(ap, options) - damage)
            for each in self.targets
        ]
        blow = blow._replace(damage=0, added_damage=(), ap=0, bonus_ap=0)
        return "margins", self._replace(blow=blow, targets=tuple(targets))
