"""Which weapon an attack uses, what its wielder adds, and which one they would pick (W34)."""

from woundbook.authoring import InvalidInput, Who, complete, fold_name
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier, Modifiers, half
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.traits import Traits
from woundbook.rulesets.wrath_and_glory.weapons import read_line

_USUAL_RESILIENCE = 7


def find_weapon(text: str, attacker: Sheet | None) -> tuple[str, Weapon]:
    """The weapon that `text` names or prints, after its name on the sheet, if it has one there.

    Raises InvalidInput if it does neither.
    """
    carried = attacker.weapons if attacker else {}
    # A name comes first, as one such as "12 gauge" also reads as a line.
    if text in carried:
        return text, carried[text]
    for name, weapon in carried.items():
        if fold_name(name) == fold_name(text):
            return name, weapon
    try:
        read_line(text)
    except ValueError as problem:
        if not carried:
            raise InvalidInput(f"damage or weapon: {problem}") from None
        try:
            name = complete("weapon", text, carried)
        except InvalidInput as unknown:
            raise InvalidInput(f"weapon: {unknown}") from None
        return name, carried[name]
    return "", Weapon.parse(text)


def melee_damage(by: Who | None, attacker: Sheet | None, damage: int, traits: Traits) -> Modifiers:
    """W3, W34: Strength. Force adds half a psyker's Willpower, and takes 2 from anyone else."""
    if attacker is None:
        raise InvalidInput("say who strikes (by), because melee adds their Strength")
    if attacker.strength is None:
        raise InvalidInput(f"by: the sheet of {by} has no strength, which melee adds")
    strength = Modifier("Strength", "damage", attacker.strength, "W3")
    if not traits.force:
        return (strength,)
    if not attacker.has_keyword("PSYKER"):
        return strength, Modifier("Force", "damage", -min(2, damage + attacker.strength), "W34")
    if attacker.willpower is None:
        raise InvalidInput(f"by: the sheet of {by} has no willpower, which Force adds")
    return strength, Modifier("Force", "damage", half(attacker.willpower), "W34")


def best_first(sheet: Sheet) -> list[str]:
    """The weapons that can attack, most harmful first; then Blasts and powers; then optional."""

    def worth(name: str) -> tuple[bool, bool, float]:
        weapon = sheet.weapons[name]
        line = read_line(weapon.line)
        damage: float = (line.damage or 0) + line.ap + (sheet.strength or 0) * weapon.adds_strength
        # A Mortal Wound is as good as damage that just beats a usual Resilience.
        damage += _USUAL_RESILIENCE + line.mortal.mean if line.mortal.most else 0
        # An extra die is worth two thirds of a point. In thirds, ties are exact.
        return (
            not line.reading.optional,
            not (line.reading.traits.blast or line.reading.traits.psychic),
            3 * damage + 2 * line.ed.mean,
        )

    usable = [name for name, weapon in sheet.weapons.items() if not sheet.lacks_for(weapon)]
    return sorted(usable, key=worth, reverse=True)
