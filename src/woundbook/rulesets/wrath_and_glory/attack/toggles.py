"""The options that suit an attack, for a front end to offer with one press each."""

from collections.abc import Iterator

from woundbook.authoring import Toggle
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.attack.declaring import Declaration

_MELEE = (
    Toggle("Charge", "charge", key="c", hint="+1 die"),
    Toggle("All-out", "all_out", key="t", hint="+2 dice, and 2 less Defence until their turn"),
)
_AT_RANGE = (
    Toggle("Aim", "aim", key="a", hint="+1 die"),
    Toggle("Short", "range", "short", key="s", hint="+1 die"),
    Toggle("Medium", "range", "medium", key="m", hint="The Prone are harder to hit"),
    Toggle("Long", "range", "long", key="l", hint="+2 DN"),
)
_ENGAGED = Toggle("Engaged", "engaged", key="e", hint="A Pistol in melee: +2 DN")
_SUPERCHARGE = Toggle("Supercharge", "supercharge", key="h", hint="+3 ED, and it may overheat")
_BRACED = Toggle("Braced", "braced", key="b", hint="Cancels Heavy")
_SURPRISE = Toggle("Surprise", "surprise", key="p", hint="+2 dice and +2 ED")
_KEYS_FOR_ABILITIES = "qwxz"


def suiting(plain: Declaration) -> Iterator[Toggle]:
    """Those for the weapon and its wielder, given their attack with no options."""
    traits, salvo, striker = plain.attack.traits, plain.reading.salvo, plain.striker
    yield from _MELEE if "melee" in plain.attack.circumstances else _AT_RANGE
    if isinstance(salvo, int) and salvo:
        yield Toggle("Full auto", "full_auto", key="f", hint=f"+{salvo} dice, and empties it")
        more = f"{salvo} more of a mob, or {salvo} off a Multi-Attack's penalty, and empties it"
        yield Toggle("Spray", "spray", key="y", hint=more)
    if traits.pistol:
        yield _ENGAGED
    if traits.supercharge:
        yield _SUPERCHARGE
    if plain.attack.is_too_heavy:
        yield _BRACED
    yield _SURPRISE
    switches = [each.name for each in striker.abilities if each.switch] if striker else []
    for place, name in enumerate(switches):
        own = striker.sheet.abilities.get(name) if striker else None
        hint = read_effect(own.effect).in_words() if own and own.effect else ""
        yield Toggle(name, "using", (name,), _KEYS_FOR_ABILITIES[place : place + 1], hint)
