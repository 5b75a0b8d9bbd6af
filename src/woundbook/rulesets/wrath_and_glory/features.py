"""Someone's abilities as a card lists them, and what of a sheet the rules leave to the GM."""

from woundbook.authoring import Feature
from woundbook.rulesets.wrath_and_glory import grants
from woundbook.rulesets.wrath_and_glory.abilities.ability import Ability
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.by_identity import by_identity
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import State


def _feature(name: str, effect: str | None, text: str | None, partial: bool = False) -> Feature:
    if not effect:
        return Feature(name, text or "", "", "left to the GM")
    reading = read_effect(effect).in_words()
    return Feature(name, text or "", reading, "partly applied" if partial else "applied")


@by_identity(2048)
def _on_the_sheet(sheet: Sheet) -> tuple[Feature, ...]:
    return tuple(
        _feature(name, each.effect, each.text, each.partial)
        if each.effect or not each.counted
        else Feature(name, each.text or "", "", "partly applied" if each.partial else "applied")
        for name, each in sheet.abilities.items()
    )


def features(sheet: Sheet, state: State) -> tuple[Feature, ...]:
    listed = _on_the_sheet(sheet) if sheet.abilities else ()
    for each in state.granted:
        text = f"{each.text} Granted {grants.how_long(each)}.".strip()
        listed += (_feature(each.name, each.effect, text),)
    if state.stats.full_rules:
        return listed
    return tuple([each._replace(standing="left to the GM") for each in listed])


def _counts(ability: Ability, full_rules: bool) -> bool:
    return full_rules if ability.effect else ability.counted


def ignored(sheet: Sheet, full_rules: bool) -> list[str]:
    """The abilities, weapons and words of weapons' lines that do not count, or only in part."""
    names = [
        f"{name} (in part)" if _counts(ability, full_rules) else name
        for name, ability in sheet.abilities.items()
        if ability.partial or not _counts(ability, full_rules)
    ]
    for name, weapon in sheet.weapons.items():
        reading = weapon.reading if full_rules else weapon.reading.left_to_the_gm()
        if sheet.lacks_for(weapon):
            names.append(name)
        elif reading.left_to_gm:
            names.append(f"{name}: {reading.left_to_gm}")
    return names
