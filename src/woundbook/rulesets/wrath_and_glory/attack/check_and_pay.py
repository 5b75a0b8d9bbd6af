"""All that can stop an attack before its dice. Whatever it costs is paid after the last check."""

from woundbook.authoring import InvalidInput, Refused, Who
from woundbook.rulesets.wrath_and_glory.attack.declared import DeclaredAttack
from woundbook.rulesets.wrath_and_glory.state import Play, State


def check_and_pay(play: Play, attack: DeclaredAttack) -> None:
    """Raises InvalidInput if it is no attack at all, or Refused if it cannot be made now."""
    first, by = attack.targets[0], attack.attacker.who
    if len(attack.targets) > 1 and not attack.covers_an_area:
        raise InvalidInput("who: only Blast, Flamer and, at short range, Spread attack several")
    if first.defence is None and not attack.traits.blast:
        raise InvalidInput(f"who: the sheet of {first.who} has neither defence nor initiative")
    if by and "aim" in attack.circumstances and (limit := play.look(by, basic_actions_only)):
        raise Refused("W14", cannot_aim(by, limit))


def basic_actions_only(state: State) -> str:
    """W14: what limits someone to the simplest form of an action, if anything."""
    return "Dying" if state.dying else "Exhausted" if state.exhausted else ""


def cannot_aim(who: Who, limit: str) -> str:
    return f"{who} is {limit}, and cannot aim"
