"""An attack's form: only the options that it can use, for a front end to offer with a press."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from woundbook.authoring import Action, Chosen, Form, InvalidInput, Table, Toggle, count
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.ammunition import uses_left
from woundbook.rulesets.wrath_and_glory.attack.declaring import Declaration
from woundbook.rulesets.wrath_and_glory.attack.shorthand import parted_by_commas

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
_COUNTERS = ("bonus", "modifier", "called_shot", "glory_dice", "glory_damage")
_OFFERED = (
    "aim", "charge", "all_out", "full_auto", "spray", "engaged", "braced", "using", *_COUNTERS,
)  # fmt: skip
"""The fields that a form leaves out unless they can be used."""


def fit_form(
    attack: type[Action], form: Form, table: Table, plain: Declaration, given: Mapping[str, Any]
) -> Form:
    """The form with the options that work beside those that are on, and without the others.

    `plain` is the attack with the chosen weapon, and no options.
    """
    by = plain.attack.attacker.who
    on = {n: v for n, v in given.items() if v and n in attack.model_fields and n != "who"}

    def works(field: str, value: Any) -> bool:
        if isinstance(value, tuple):
            value = [*parted_by_commas(on.get(field, ())), *value]
        with suppress(InvalidInput):
            return not attack.why_not(table, Chosen((), by, on | {field: value}))
        return False

    toggles = [each for each in _toggles(plain) if works(each.field, each.value)]
    counters = [name for name in _COUNTERS if on.get(name) or works(name, 1)]
    offered = {*counters, *(each.field for each in toggles)}
    omitted = [name for name in _OFFERED if name not in offered] if by and plain.weapon else []
    return form._replace(
        first=(*attack.common, "range", *(n for n in ("aim", "supercharge") if n in offered)),
        omitted=(*form.omitted, *omitted),
        present={"pool": plain.attack.pool} if plain.attack.pool else {},
        note=_note(table, plain),
        toggles=tuple(toggles),
        counters=tuple(counters),
    )


def _note(table: Table, plain: Declaration) -> str:
    """W45, W51: what someone should know before they use this weapon."""
    if not (striker := plain.striker):
        return ""
    name, state = plain.attack.weapon, table.states[striker.who]
    if name in state.empty and not striker.sheet.threat:
        return "Empty: reloading costs 1 Ammo"
    if striker.frenzied and "melee" in plain.attack.circumstances:
        return "Frenzied: charge and go all-out, if they can"
    uses = uses_left(striker.sheet, state).get(name)
    return "" if uses is None else f"{count(uses, 'use')} left"


def _toggles(plain: Declaration) -> Iterator[Toggle]:
    """Those that suit the weapon and its wielder."""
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
