"""What a talent or a shield still does for a hero whose printed totals already count it."""

from typing import Any

from woundbook.rulesets.wrath_and_glory.abilities.ability import Ability
from woundbook.rulesets.wrath_and_glory.abilities.effect import Effect, read_effect

PRINTED_TOTALS = ("resilience", "defence", "determination", "resolve")


def beyond_totals(entry: Any) -> Any:
    """An entry for a sheet's `abilities`, without what it always adds to a total."""
    ability = Ability.parse(entry)
    if not ability.effect:
        return entry
    effect = read_effect(ability.effect)
    left = ", also, ".join(filter(None, map(_unprinted, effect.parts)))
    if left == str(effect):
        return entry
    fields = {"text": effect.in_words()} | ability.given()
    del fields["effect"]
    return fields | ({"effect": left} if left else {"counted": True})


def _unprinted(part: Effect) -> str:
    always_holds = not part.of("limit", "use", "reach", "power")
    printed = part.setting(*PRINTED_TOTALS) if always_holds else []
    return ", ".join(str(item) for item in part.items if item not in printed)
