"""What a forecast takes for granted, and the numbers that it uses, in words."""

from woundbook.authoring import Table, listing
from woundbook.rulesets.wrath_and_glory.arithmetic import shown
from woundbook.rulesets.wrath_and_glory.blows import Blow, Strike, Target

_UNCOUNTED = "A hit that annihilates, or that falls on the Dying, adds nothing to their Wounds."
WITHOUT_FULL_RULES = (
    "By default heroes always roll Determination, threats never do, and no Glory is spent.",
    "Staggered, hindered, vulnerable, prone and restrained are only reminders.",
    "Fire and bleeding do harm only if the round has a turn action.",
    _UNCOUNTED,
)
WITH_FULL_RULES = (
    "By default Determination is rolled whenever it is free, and no Wrath, Glory or Ruin is spent.",
    "Fire and poison act only in a turn action, and bleeding only in an end_turn.",
    _UNCOUNTED,
)


def describe(
    table: Table, strike: Strike, weapon: str, extras: list[str], is_attack: bool
) -> list[str]:
    """The numbers of a strike with the weapon of this name, and what of that is left out."""
    blow = strike.blow
    by = (f" by {blow.by}" if blow.by else "") + (f" with {weapon}" if weapon else "")
    targets = listing(_target(each, is_attack) for each in strike.targets)
    kind = "Attack" if is_attack else "Hit"
    lines = [f"{kind}{by} on {targets}: {numbers_of(strike, extras)}."]
    if blow.left_to_gm:
        hint = f" Option full_rules would apply {blow.switched_off}." if blow.switched_off else ""
        lines.append(f"Left out of {weapon or 'that weapon'}: {blow.left_to_gm.rstrip('.')}.{hint}")
    return [table.spell(line) for line in lines]


def numbers_of(strike: Strike, extras: list[str]) -> str:
    blow = strike.blow
    numbers = [*extras, *_damage(blow), *blow.traits.names()]
    if blow.range and strike.options.full_rules:
        numbers.append(f"{blow.range} range")
    numbers += ["aimed"] * blow.aim + ["supercharged"] * blow.supercharge
    return ", ".join(numbers) or "no damage"


def _damage(blow: Blow) -> list[str]:
    parts = []
    if blow.damage is not None:
        dice = "".join(f" + {each} ED" for each in (blow.ed, blow.bonus_ed) if str(each) != "0")
        parts += [f"damage {blow.damage}{shown(blow.added_damage)}{dice}"]
        parts += [f"AP {blow.ap + blow.bonus_ap}"]
    direct = {"Mortal": blow.mortal, "Shock": blow.shock}
    return parts + [f"{amount} {name}" for name, amount in direct.items() if amount.most]


def _target(target: Target, is_attack: bool) -> str:
    defence = f"Defence {target.defence}, " if is_attack and target.defence is not None else ""
    return f"{target.who} ({defence}Resilience {target.resilience})"
