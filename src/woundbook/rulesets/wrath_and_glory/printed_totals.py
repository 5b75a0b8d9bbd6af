"""What a talent or a shield still does for a hero whose printed totals already count it."""

from typing import Any

from woundbook.rulesets.wrath_and_glory.abilities.ability import Ability
from woundbook.rulesets.wrath_and_glory.abilities.effect import Effect, read_effect

PRINTED_TOTALS = ("resilience", "defence", "determination", "resolve")


def beyond_totals(entry: Any) -> Any:
    """An entry for a sheet's `abilities`, without what it always adds to a total."""
    ability = Ability.parse(entry)
    effect = read_effect(ability.effect) if ability.effect else Effect(())
    printed = effect.setting(*PRINTED_TOTALS)
    if not printed or effect.of("limit", "use", "reach", "power"):
        return entry
    fields = {"text": effect.in_words()} | ability.given()
    del fields["effect"]
    rest = Effect(tuple(item for item in effect.items if item not in printed))
    return fields | ({"effect": str(rest)} if rest.items else {"counted": True})
