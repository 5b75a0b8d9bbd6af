"""Which weapon a strike uses, what its wielder adds, and which one they would pick (W34)."""

from typing import NamedTuple

from woundbook.authoring import InvalidInput, Who, complete, fold_name
from woundbook.rulesets.wrath_and_glory.arithmetic import Terms, half, terms
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.traits import Traits
from woundbook.rulesets.wrath_and_glory.weapons import read_line


class Wielded(NamedTuple):
    weapon: Weapon
    name: str
    """Its name on the striker's sheet. Empty for a printed line."""


def wielded(text: str, striker: Sheet | None) -> Wielded:
    """The weapon that `text` names or prints. Raises InvalidInput if it does neither."""
    carried = striker.weapons if striker else {}
    # A name comes first, as one such as "12 gauge" also reads as a line.
    for name, weapon in carried.items():
        if fold_name(name) == fold_name(text):
            return Wielded(weapon, name)
    try:
        read_line(text)
    except ValueError as problem:
        if not carried:
            raise InvalidInput(f"damage or weapon: {problem}") from None
        try:
            name = complete("weapon", text, carried)
        except InvalidInput as unknown:
            raise InvalidInput(f"weapon: {unknown}") from None
        return Wielded(carried[name], name)
    return Wielded(Weapon.parse(text), "")


def melee_damage(by: Who | None, striker: Sheet | None, damage: int, traits: Traits) -> Terms:
    """W3, W34: Strength. Force adds half a psyker's Willpower, and takes 2 from anyone else."""
    if striker is None:
        raise InvalidInput("by: is required, because melee adds the striker's Strength")
    if striker.strength is None:
        raise InvalidInput(f"by: the sheet of {by} has no strength, which melee adds")
    force = 0
    if traits.force and striker.has_keyword("PSYKER"):
        if striker.willpower is None:
            raise InvalidInput(f"by: the sheet of {by} has no willpower, which Force adds")
        force = half(striker.willpower)
    elif traits.force:
        force = -min(2, damage + striker.strength)
    return terms(("Strength", striker.strength), ("Force", force))


def best_first(sheet: Sheet) -> list[str]:
    """The weapons that have a pool, the most harmful first, and those with Blast last."""

    def worth(name: str) -> tuple[bool, float]:
        weapon = sheet.weapons[name]
        line = read_line(weapon.line)
        strength = (sheet.strength or 0) if weapon.melee or line.melee else 0
        # An extra die is worth two thirds of a point. In thirds, ties are exact.
        return not line.reading.traits.blast, 3 * (
            line.damage + strength + line.ap
        ) + 2 * line.ed.mean

    usable = [name for name, weapon in sheet.weapons.items() if weapon.pool]
    return sorted(usable, key=worth, reverse=True)
