"""An attack as it is declared: all that the action, the sheets and the house rules say about it.

The steps after this read no sheet or option, so equal declarations have equal odds.
"""

from collections.abc import Collection, Hashable
from typing import NamedTuple, Self

from woundbook.authoring import Table, Who
from woundbook.rulesets.wrath_and_glory.attack.bonuses import PARRY, TOO_HEAVY
from woundbook.rulesets.wrath_and_glory.by_identity import by_identity
from woundbook.rulesets.wrath_and_glory.holdings import Holder, to_holder
from woundbook.rulesets.wrath_and_glory.making_a_test import Roller
from woundbook.rulesets.wrath_and_glory.modifiers import (
    Circumstance,
    Modifiers,
    Number,
    Sum,
    add_up,
    giver_of,
)
from woundbook.rulesets.wrath_and_glory.resources import PoolLimits
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, is_wounded
from woundbook.rulesets.wrath_and_glory.traits import NO_TRAITS, Traits
from woundbook.rulesets.wrath_and_glory.victim import Victim
from woundbook.rulesets.wrath_and_glory.weapons import Amount

BLAST_DN = 3
_BEFORE_THE_DICE = {"pool", "defence", "attack_dn", "late_dn", "multi_attack", "members", "ed"}
_NO_DICE = Amount()


@by_identity(2048)
def _parries(sheet: Sheet) -> bool:
    return any(weapon.reading.traits.parry for weapon in sheet.weapons.values())


class Target(NamedTuple):
    victim: Victim
    resilience: int
    """With what `modifiers` add to the sheet's."""
    own_resilience: int
    least_resilience: int
    """W3: AP takes Resilience no lower."""
    invulnerable: bool
    toughness: int
    defence: int | None
    modifiers: Modifiers
    """What their weapons and abilities give them against an attack."""

    @classmethod
    def of(
        cls, table: Table, holder: Holder, incoming: Collection[Circumstance], striker: Sheet | None
    ) -> Self:
        sheet, options = holder.sheet, table.options
        protections = holder.protections(incoming, striker) if holder.abilities else ()
        modifiers: Modifiers = (PARRY,) if options.full_rules and _parries(sheet) else ()
        resilience = own = sheet.total_resilience
        if protections:
            modifiers += to_holder(protections)
            resilience = max(add_up(own, "resilience", modifiers).total, 0)
        return cls(
            Victim.of(holder, protections),
            resilience,
            own,
            resilience if sheet.invulnerable else min(options.minimum_resilience, resilience),
            sheet.invulnerable,
            sheet.toughness or 0,
            sheet.total_defence,
            modifiers,
        )

    @property
    def who(self) -> Who:
        return self.victim.who

    def ap_felt(self, ap: int) -> int:
        """W57: what their abilities leave of a hit's AP."""
        return max(add_up(ap, "incoming_ap", self.modifiers).total, 0) if self.modifiers else ap

    def resilience_against(self, ap: int) -> int:
        return max(self.resilience - self.ap_felt(ap), self.least_resilience)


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
    abilities_left_to_gm: tuple[tuple[Who, str], ...]
    critical_inflicts: tuple[tuple[str, str, int], ...]
    """W57: each condition that a critical brings, between its ability and its rating."""
    critical_rolls: tuple[tuple[str, Amount], ...]
    """W57: each ability that rolls for Mortal Wounds on a critical, with its roll."""
    read_from: Who | None
    """Whose sheet gave the weapon, Strength or an ability. Such steps hold their numbers."""
    critical_table: bool
    annihilation: str
    limits: PoolLimits
    pool: int = 0
    """This and the fields after it are for the test, which a hit does not have."""
    printed_dn: int | None = None
    free_reroll: str = ""
    dn_is_secret: bool = False
    """It comes from an NPC's sheet, and a player rolls against it."""
    overheats: Victim | None = None
    """The attacker, as a Complication would burn them."""
    is_floored: bool = False
    """W50: a Complication leaves the attacker Prone."""
    is_reliable: bool = False
    """W51: its next Complication is ignored."""

    def add_up(self, start: int, number: Number, more: Modifiers = ()) -> Sum:
        """`start` with those of the attack's modifiers, and of any `more`, that hold."""
        return add_up(start, number, self.modifiers + more, self.circumstances)

    def given(self, circumstance: Circumstance) -> Self:
        """The attack once this has turned out to be so."""
        return self._replace(circumstances=self.circumstances | {circumstance})

    def as_it_starts(self, play: Play) -> Self:
        """With those circumstances of the attacker's state that a modifier depends on."""
        for who, names in self.abilities_left_to_gm:
            play.say("W27", f"Left to the GM from the abilities of {who}: {names}")
        by = self.attacker.who
        wounded = by and self.depends_on("wounded") and play.look(by, is_wounded)
        return self.given("wounded") if wounded else self

    def for_its_outcome(self) -> Self:
        """Without what only made up its dice and DN, so that the odds follow like attacks once."""
        possible = self.circumstances | {"shift"}
        modifiers = [
            each._replace(limits=("shift",) if "shift" in each.limits else ())
            for each in self.modifiers
            if each.number not in _BEFORE_THE_DICE and possible.issuperset(each.limits)
        ]
        return self._replace(
            modifiers=tuple(modifiers), circumstances=frozenset(), pool=0, ed=_NO_DICE
        )

    def depends_on(self, circumstance: Circumstance) -> bool:
        return bool(self.modifiers) and any(circumstance in each.limits for each in self.modifiers)

    @property
    def covers_an_area(self) -> bool:
        """W35: whether one test may hit several."""
        close = self.circumstances.isdisjoint(("melee", "medium", "long"))
        return bool(self.traits.blast or self.traits.flamer or (self.traits.spread and close))

    @property
    def is_multi_attack(self) -> bool:
        return len(self.targets) > 1 and not self.covers_an_area

    @property
    def tested_against(self) -> tuple[Target, ...]:
        """W35, W44: the targets who have a DN of their own."""
        return self.targets if self.is_multi_attack else self.targets[:1]

    @property
    def fixed_dn(self) -> int | None:
        """W28, W49: what is counted in place of Defence, if anything is."""
        return BLAST_DN if self.printed_dn is None and self.traits.blast else self.printed_dn

    @property
    def is_too_heavy(self) -> bool:
        return bool(self.traits.heavy) and TOO_HEAVY in self.modifiers

    def giver_of(self, number: Number) -> str:
        return giver_of(number, self.modifiers)

    def as_margins(self) -> Hashable:
        """The attack, but with damage, AP and Resilience as the margin that they come to.

        That is all that they mean unless a trait or a house rule reads one of them by itself.
        """
        plain = self.traits in (NO_TRAITS, _ONLY_BRUTAL) and self.annihilation == "wounds"
        if self.damage is None or not plain:
            return self
        damage, ap = self.add_up(self.damage, "damage"), self.add_up(self.ap, "ap")
        margins = [
            (t.victim, t.resilience_against(ap.total) - damage.total, t.defence, t.modifiers)
            for t in self.targets
        ]
        others = [each for each in self.modifiers if each not in damage.applied + ap.applied]
        if any(each.number in ("damage", "ap") for each in others):
            return self
        return *margins, self._replace(targets=(), damage=0, ap=0, modifiers=tuple(others))


_ONLY_BRUTAL = Traits(brutal=1)
