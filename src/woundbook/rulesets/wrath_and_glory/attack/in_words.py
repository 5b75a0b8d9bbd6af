"""A declared attack's numbers in words, for a forecast's small print."""

from woundbook.authoring import Table, listing
from woundbook.rulesets.wrath_and_glory.attack.declared_attack import DeclaredAttack, Target

_RANGES = ("melee", "short", "medium", "long")


def describe(table: Table, attack: DeclaredAttack, *extras: str) -> list[str]:
    """The numbers of an attack or a hit, and what of its weapon is left out."""
    who, weapon = attack.attacker.who, attack.weapon
    by = (f" by {who}" if who else "") + (f" with {weapon}" if weapon else "")
    targets = listing(_target(each, bool(attack.pool)) for each in attack.targets)
    lines = [
        f"{'Attack' if attack.pool else 'Hit'}{by} on {targets}: {numbers_of(attack, *extras)}."
    ]
    if attack.left_to_gm:
        lines.append(f"Left out of {weapon or 'that weapon'}: {attack.left_to_gm.rstrip('.')}.")
    return [table.spell(line) for line in lines]


def numbers_of(attack: DeclaredAttack, *extras: str) -> str:
    numbers = [*extras]
    if attack.pool:
        numbers.append(f"pool {attack.add_up(attack.pool, 'pool')}")
    if modifier := attack.add_up(0, "attack_dn").total:
        numbers.append(f"DN modifier {modifier}")
    if attack.damage is not None:
        extra = (attack.ed, attack.add_up(0, "ed").total)
        dice = "".join(f" + {each} ED" for each in extra if str(each) != "0")
        numbers.append(f"damage {attack.add_up(attack.damage, 'damage')}{dice}")
        numbers.append(f"AP {attack.add_up(attack.ap, 'ap').total}")
    direct = {"Mortal": attack.mortal, "Shock": attack.shock}
    numbers += [f"{amount} {name}" for name, amount in direct.items() if amount.most]
    numbers += attack.traits.names()
    numbers += [f"{each} range" for each in _RANGES if each in attack.circumstances]
    numbers += ["aimed"] * ("aim" in attack.circumstances) + ["supercharged"] * attack.supercharged
    return ", ".join(numbers) or "no damage"


def _target(target: Target, is_attack: bool) -> str:
    defence = f"Defence {target.defence}, " if is_attack and target.defence is not None else ""
    return f"{target.who} ({defence}Resilience {target.resilience})"
