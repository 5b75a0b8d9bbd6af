"""What the Dying and the Exhausted are refused (W14), and putting any refusal into words."""

from collections.abc import Callable

from woundbook.authoring import InvalidInput, Refused, Who
from woundbook.rulesets.wrath_and_glory.state import Look, State


def require_more_than_basic(look: Look, who: Who, to_do: str) -> None:
    """W14: raises Refused for the Dying and the Exhausted."""
    if limit := look(who, _dying_or_exhausted):
        raise Refused("W14", f"{who} is {limit}, and cannot {to_do}")


def _dying_or_exhausted(state: State) -> str:
    return "Dying" if state.dying else "Exhausted" if state.exhausted else ""


def reason_against(check: Callable[[], object]) -> str:
    """For `why_not`: the refusal or the bad input that `check` raises. Empty if there is none."""
    try:
        check()
    except (Refused, InvalidInput) as fault:
        return fault.message
    return ""
