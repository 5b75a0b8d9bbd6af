"""A player's action that another player, or the GM, must first allow (T4)."""

from collections.abc import Sequence

from woundbook.campaign.journal import GM
from woundbook.campaign.sight import seat_of
from woundbook.core.actions import Action
from woundbook.core.errors import Forbidden
from woundbook.core.questions import Choice, Question
from woundbook.core.record import StoredStep
from woundbook.core.table import TABLE, Table, Who
from woundbook.core.words import listing

CONSENT = Choice("consent", "T4", "Allow this")


def approvers(seat: str, table: Table, action: Action) -> list[Who]:
    """Whose consent this seat needs for the action. `TABLE` stands for the GM's."""
    if seat == GM:
        return []
    asked = (TABLE if seat_of(table, who) == GM else who for who in action.approvers(table))
    return [who for who in dict.fromkeys(asked) if seat_of(table, who) != seat]


def require_no_consent(seat: str, table: Table, action: Action) -> None:
    """For an action that cannot wait. Raises Forbidden if anyone would have to be asked."""
    if missing := approvers(seat, table, action):
        problem = f"that needs the consent of {_named(missing)}, so it must wait to be allowed"
        raise Forbidden(f"{table.spell(problem)}; use `begin`, or `?ask=true` over HTTP")


def consent_question(approver: Who, kills: bool) -> Question:
    """The question put to an approver, or to the GM in their place. Silence is no consent."""
    owner = None if approver == TABLE else approver
    text = f"{f'{owner}: ' if owner else ''}{CONSENT.title}{', and die of it' if kills else ''}?"
    return Question(CONSENT, text, owner, None, None, ("yes", "no"), "no")


def consent_steps(given: Sequence[Who]) -> list[StoredStep]:
    """The step that says on whose behalf an action was allowed, if anyone's."""
    if not given:
        return []
    numbers = tuple(sorted(set(given) - {TABLE}))
    return [StoredStep(CONSENT.rule, f"Allowed on behalf of {_named(given)}", numbers)]


def _named(whom: Sequence[Who]) -> str:
    return listing("the GM" if who == TABLE else who for who in whom)
