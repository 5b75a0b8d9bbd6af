"""What the rules of harm need to know of whoever suffers it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from woundbook.authoring import TABLE, Who
from woundbook.rulesets.wrath_and_glory import resources
from woundbook.rulesets.wrath_and_glory.abilities.held import Held
from woundbook.rulesets.wrath_and_glory.by_identity import by_identity
from woundbook.rulesets.wrath_and_glory.holdings import Holder, Immunities, to_holder
from woundbook.rulesets.wrath_and_glory.modifiers import Modifiers
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, State


class Protection(NamedTuple):
    """What someone's abilities do about one hit (W53, W55)."""

    determination: Modifiers = ()
    most_wounds: tuple[int, str] | None = None
    """The cap, and the ability that sets it."""
    revives: tuple[int, str] | None = None
    """The lowest face that revives them, and the ability."""
    immunities: Immunities = ()
    regains: bool = False
    """They have a trigger, perhaps granted, which may heal them."""
    death_ruin: tuple[tuple[str, int, int], ...] = ()
    """Each ability by which their death brings Ruin, with how much and the table's limit."""

    @classmethod
    def of(cls, holder: Holder, protections: Sequence[Held]) -> Self:
        caps = [
            (each.most_wounds, each.name) for each in protections if each.most_wounds is not None
        ]
        triggers = [(each.name, each.trigger) for each in holder.abilities if each.trigger]
        revivals = [(each.amount, name) for name, each in triggers if each.kind == "revive"]
        return cls(
            tuple([each for each in to_holder(protections) if each.number == "determination"]),
            min(caps, default=None),
            revivals[0] if revivals and holder.sheet.threat else None,
            holder.immunities,
            bool(triggers),
            tuple(
                (name, each.amount, resources.limits_at(holder.table).ruin)
                for name, each in triggers
                if each.kind == "death_ruin"
            ),
        )


_UNPROTECTED = Protection()


class Victim(NamedTuple):
    who: Who
    max_wounds: int
    max_shock: int | None
    threat: bool
    mob: bool
    determination: int
    covers_mortal_wounds: bool
    painless: bool
    costs_ruin: bool
    rolls_by_default: bool
    protection: Protection = _UNPROTECTED
    upholds: tuple[Who, ...] = ()
    """Those who lose a power if they fall."""
    exhausted: bool = False
    pays_from: Who | None = None
    """Whose Ruin would pay for Determination, if that costs any and there is some."""

    @classmethod
    def from_sheet(cls, who: Who, sheet: Sheet) -> Self:
        return cls(who, *_anyone_with(sheet)[1:])

    @classmethod
    def of(cls, holder: Holder, protections: Sequence[Held]) -> Self:
        """With the abilities that hold. The last two fields are left to `as_they_stand`."""
        victim = cls.from_sheet(holder.who, holder.sheet)
        if not (holder.abilities or holder.frenzied or holder.upholds):
            return victim
        return victim._replace(
            protection=Protection.of(holder, protections), upholds=holder.upholds
        )

    def as_they_stand(self, play: Play) -> "Victim":
        exhausted, has_ruin = play.look(self.who, _exhausted_and_has_ruin)
        pays = self.costs_ruin and self.determination
        source = resources.ruin_source(play, self.who, has_ruin) if pays else None
        return self._replace(exhausted=exhausted, pays_from=source) if exhausted or source else self


@by_identity(2048)
def _anyone_with(sheet: Sheet) -> Victim:
    """W7, W11, W38: a victim as the sheet has them, but with nobody as `who`."""
    mob, costs_ruin = sheet.mob is not None, sheet.threat and not sheet.free_determination
    return Victim(
        who=TABLE,
        max_wounds=sheet.total_max_wounds,
        max_shock=sheet.total_max_shock,
        threat=sheet.threat,
        mob=mob,
        determination=0 if mob else sheet.total_determination,
        covers_mortal_wounds=sheet.power_field,
        painless=sheet.painless,
        costs_ruin=costs_ruin,
        rolls_by_default=not costs_ruin or sheet.threat_class == "adversary",
    )


def _exhausted_and_has_ruin(state: State) -> tuple[bool, bool]:
    return state.exhausted, state.ruin > 0
