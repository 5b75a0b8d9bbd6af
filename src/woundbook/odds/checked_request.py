"""All that a scenario's `forecast` asks, checked against its table."""

from collections.abc import Callable
from typing import NamedTuple

from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.table import Table, Who
from woundbook.odds.fights.request import FightRequest
from woundbook.odds.request import Pick, Request, Rounds, read_repeatable, read_rounds


class CheckedRequest(NamedTuple):
    """A `Request`, checked against its table."""

    rounds: Rounds | None = None
    action: Pick | None = None
    advice: Pick | None = None
    recovery: Who | None = None
    care: Action | None = None
    fight: FightRequest | None = None

    @property
    def played(self) -> list[Pick]:
        """The actions whose every roll is followed."""
        return [*(self.rounds.picks if self.rounds else ()), *filter(None, [self.action])]

    def named(self, table: Table) -> list[Who]:
        """Everyone whom it names, each once."""
        actions = [pick.action for pick in (*self.played, self.advice) if pick]
        whom = [who for action in actions for f in NAME_FIELDS for who in action.named(table, f)]
        others = filter(None, [self.recovery, self.rounds.best_for if self.rounds else None])
        return list(dict.fromkeys([*whom, *others]))

    def replacing(self, action_for: Callable[[Pick], Action]) -> "CheckedRequest":
        """The same, with another action in place of each that is `played`."""

        def replaced(pick: Pick) -> Pick:
            return Pick(pick.chance, action_for(pick), pick.place)

        rounds = self.rounds
        if rounds:
            rounds = rounds._replace(steps=tuple([tuple(map(replaced, s)) for s in rounds.steps]))
        return self._replace(rounds=rounds, action=replaced(self.action) if self.action else None)


def read_request(table: Table, data: object) -> CheckedRequest:
    """Check a scenario's `forecast`. Raises InvalidInput."""
    request, action, advice = Request.parse(data), None, None
    if request.fight is not None or request.model_fields_set == {"fight"}:
        return CheckedRequest(fight=_read_fight(request))
    rounds = read_rounds(table, request)
    if request.action is not None:
        with within("action"):
            action = Pick(1.0, read_repeatable(table, request.action), "action")
    if request.advice is not None:
        with within("advice"):
            advice = Pick(1.0, table.ruleset.read_action(request.advice), "advice")
    asked = CheckedRequest(rounds, action, advice, *_read_recovery(table, request))
    if asked == CheckedRequest():
        raise InvalidInput("give rounds and repeat, action, fight, recovery or advice")
    return asked


def _read_fight(request: Request) -> FightRequest:
    """In YAML, `fight:` with nothing after it is null, and means the same as `{}`."""
    with within("fight"):
        for name in (name for name, value in request if value and name != "fight"):
            place = (
                "goes inside it" if name in FightRequest.model_fields else "is for another forecast"
            )
            raise InvalidInput(f"is asked on its own, so {name} {place}")
        return FightRequest.parse(request.fight)


def _read_recovery(table: Table, request: Request) -> tuple[Who | None, Action | None]:
    name, care, recovery = request.recovery, request.care, table.ruleset.recovery
    if not name:
        if care is not None:
            raise InvalidInput("recovery is required with care")
        return None, None
    with within("recovery"):
        if recovery is None:
            raise InvalidInput(f"{table.ruleset.title} has no recovery over time")
        who = table.find(name)
    with within("care"):
        return who, None if care is None else recovery.care.parse({**care, "who": name})
