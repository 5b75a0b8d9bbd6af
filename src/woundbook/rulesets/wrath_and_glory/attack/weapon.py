"""Which weapon an attack names, and which one its wielder would pick."""

from woundbook.authoring import InvalidInput, complete, fold_name
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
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
