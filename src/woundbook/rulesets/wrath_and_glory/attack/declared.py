"""An attack as it is declared: all that the action, the sheets and the house rules say about it.

The steps after this read no sheet or option, so equal declarations have equal odds.
"""

from collections.abc import Hashable
from typing import NamedTuple, Self

from woundbook.authoring import Table, Who
from woundbook.rulesets.wrath_and_glory.attack.bonuses import PARRY
from woundbook.rulesets.wrath_and_glory.harm import Victim
from woundbook.rulesets.wrath_and_glory.making_a_test import Roller
from woundbook.rulesets.wrath_and_glory.modifiers import (
    Circumstance,
    Modifiers,
    Number,
    Sum,
    add_up,
)
from woundbook.rulesets.wrath_and_glory.resources import Limits
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, is_wounded
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Traits
from woundbook.rulesets.wrath_and_glory.weapons import Amount


class Target(NamedTuple):
    victim: Victim
    resilience: int
    least_resilience: int
    """W3: AP takes Resilience no lower."""
    invulnerable: bool
    toughness: int
    defence: int | None
    modifiers: Modifiers
    """What their sheet gives them against an attack."""

    @classmethod
    def at(cls, table: Table, who: Who) -> Self:
        sheet: Sheet = table.characters[who].sheet
        resilience = sheet.total_resilience
        parries = table.options.full_rules and any(
            weapon.reading.traits.parry for weapon in sheet.weapons.values()
        )
        return cls(
            Victim.at(table, who),
            resilience,
            resilience if sheet.invulnerable else min(table.options.minimum_resilience, resilience),
            sheet.invulnerable,
            sheet.toughness or 0,
            sheet.total_defence,
            (PARRY,) if parries else (),
        )

    @property
    def who(self) -> Who:
        return self.victim.who

    def resilience_against(self, ap: int) -> int:
        return max(self.resilience - ap, self.least_resilience)


class DeclaredAttack(NamedTuple):
    targets: tuple[Target, ...]
    attacker: Roller
    weapon: str
    """Its name on the attacker's sheet. Empty for any other."""
    damage: int | None
    ed: Amount
    ap: int
    mortal: Amount
    shock: Amount
    traits: Traits
    supercharged: bool
    modifiers: Modifiers
    circumstances: frozenset[Circumstance]
    left_to_gm: str
    read_from: Who | None
    """Whose sheet gave the weapon or the Strength. Steps that show those hold their numbers."""
    critical_table: bool
    annihilation: str
    pool: int = 0
    """This and the fields after it are for the test, which a hit does not have."""
    limits: Limits = Limits(0, 0)
    dn_is_secret: bool = False
    """It comes from an NPC's sheet, and a player rolls against it."""
    overheats: Victim | None = None
    """The attacker, as a Complication would burn them."""

    def add_up(self, start: int, number: Number, more: Modifiers = ()) -> Sum:
        """`start` with those of the attack's modifiers, and of any `more`, that hold."""
        return add_up(start, number, self.modifiers + more, self.circumstances)

    def given(self, circumstance: Circumstance) -> Self:
        """The attack once this has turned out to be so."""
        return self._replace(circumstances=self.circumstances | {circumstance})

    def as_it_starts(self, play: Play) -> Self:
        """With those circumstances of the attacker's state that a modifier depends on."""
        by = self.attacker.who
        wounded = by and self.depends_on("wounded") and play.look(by, is_wounded)
        return self.given("wounded") if wounded else self

    def depends_on(self, circumstance: Circumstance) -> bool:
        return bool(self.modifiers) and any(circumstance in each.limits for each in self.modifiers)

    @property
    def covers_an_area(self) -> bool:
        """W35: whether one test may hit several."""
        close = self.circumstances.isdisjoint(("melee", "medium", "long"))
        return bool(self.traits.blast or self.traits.flamer or (self.traits.spread and close))

    def as_margins(self) -> Hashable:
        """The attack, but with damage, AP and Resilience as the margin that they come to.

        That is all that they mean unless a trait or a house rule reads one of them by itself.
        """
        plain = self.traits in (NO_TRAITS, _ONLY_BRUTAL) and self.annihilation == "wounds"
        if self.damage is None or not plain:
            return self
        damage, ap = self.add_up(self.damage, "damage"), self.add_up(self.ap, "ap")
        margins = [
            (each.victim, each.resilience_against(ap.total) - damage.total, *each[-2:])
            for each in self.targets
        ]
        others = [each for each in self.modifiers if each not in damage.applied + ap.applied]
        if any(each.number in ("damage", "ap") for each in others):
            return self
        return *margins, self._replace(targets=(), damage=0, ap=0, modifiers=tuple(others))


_ONLY_BRUTAL = Traits(brutal=1)
