"""The HTTP API."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.replies import Mark, Pending
from woundbook.campaign.seat import ActionLike, Seat
from woundbook.campaign.turns import EndFight, NextTurn, StartFight, may_seize
from woundbook.core.errors import InvalidInput
from woundbook.core.model import Model, Reply
from woundbook.core.report import Entry, FightStatus, Standing
from woundbook.core.values import Name, Text
from woundbook.odds.reply import Forecast
from woundbook.odds.request import Request as ForecastRequest
from woundbook.odds.target_chances import TargetChance
from woundbook.scenario.documents import parse_json
from woundbook.web.host import AnySeat, GmSeat, TheHost, Token
from woundbook.web.openapi import ACTION, takes
from woundbook.web.scheduler import Forecaster
from woundbook.web.streams import json_list


class Problem(Reply):
    detail: str
    rule: str | None = Field(default=None, description="The rule that refuses the action.")


PROBLEMS: dict[int | str, dict[str, Any]] = {
    401: {"model": Problem, "description": "No or wrong token"},
    403: {"model": Problem, "description": "Not this seat's to do"},
    409: {"model": Problem, "description": "Refused"},
    422: {"model": Problem, "description": "Bad input"},
}
"""What any route may answer."""


class Answer(Model):
    answer: Text | None = Field(
        default=None, description="Leave it out to roll, or take the default."
    )
    rest: bool | Literal["all"] = Field(
        default=False,
        description="Also roll this seat's later questions in the action, or for the GM `all`.",
    )
    roll_missing: bool = Field(
        default=False, description="Keep the faces given, and roll the other dice."
    )


class MarkId(Model):
    id: Name | None = Field(default=None, description="From `/api/history`. If it is stale: 409.")


class History(Reply):
    undo: Mark | None
    redo: Mark | None


class PresentTurn(Reply):
    fight: FightStatus | None
    turn_id: str = Field(description="For `expected`. Empty unless this seat may end the turn.")
    actions: str = Field(description="What the turn allows, in a game that counts actions.")
    may_seize: list[str] = Field(description="For the GM: who could seize the next turn.")


class DueAction(Reply):
    label: str
    action: dict[str, Any] = Field(description="To post to `/api/actions`.")
    needs_target: bool = Field(description="Add `who` to the action.")
    skip: dict[str, Any] | None = Field(description="The action that passes it over.")


class TargetChances(Reply):
    targets: dict[str, TargetChance]


async def _document(request: Request) -> Any:
    try:
        return parse_json(await request.body() or "null")
    except json.JSONDecodeError as error:
        raise InvalidInput(f"the body is not JSON: {error}") from None


Body = Annotated[Any, Depends(_document)]


class Retry(NamedTuple):
    """A request's `Idempotency-Key`, if it has one, and what a retry must ask again."""

    key: str | None
    request: str


async def _retry(
    request: Request,
    key: Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)] = None,
) -> Retry:
    if not key:
        return Retry(None, "")
    asked = request.method, request.url.path, sorted(request.query_params.multi_items())
    return Retry(key, json.dumps([*asked, await _document(request)], sort_keys=True))


RetryKey = Annotated[Retry, Depends(_retry)]

_WAITS: dict[int | str, dict[str, Any]] = {202: {"model": Pending, "description": "It waits"}}
router = APIRouter()


def once(seat: Seat, key: Retry, work: Callable[[], BaseModel]) -> Response:
    """Do `work` as one transaction or, for a retry under the same key, repeat its reply."""

    def reply() -> str:
        outcome = work()
        return f"{202 if isinstance(outcome, Pending) else 200} {outcome.model_dump_json()}"

    status, body = seat.once(key.key, reply, key.request).split(" ", 1)
    return Response(body, int(status), media_type="application/json")


@router.get("/table", response_model=Standing)
def table(seat: AnySeat) -> Response:
    """Everyone's status, as far as this seat may see it."""
    return Response(seat.status().model_dump_json(), media_type="application/json")


@router.get("/log", response_model=list[Entry])
def log(
    seat: AnySeat,
    after: Annotated[int, Query(ge=0, le=10**9, description="The id of the last one seen.")] = 0,
    limit: Annotated[int | None, Query(ge=0, le=10**9)] = None,
) -> Response:
    """The actions in effect, oldest first, as far as this seat may see them."""
    return StreamingResponse(json_list(seat.iter_log(after, limit)), media_type="application/json")


@router.get("/news")
def news(seat: AnySeat, after: Annotated[int, Query(ge=0, le=10**9)] = 0) -> list[Entry]:
    """For a player: the latest entries in which another seat acted on, or answered for, them."""
    return seat.news(after)


@router.post("/actions", response_model=Entry, responses=_WAITS, openapi_extra=takes(ACTION))
def act(seat: AnySeat, action: Body, key: RetryKey, ask: bool = False) -> Response:
    """Play one action. With `ask` it waits for consent, and for answers instead of rolling."""
    return _played(seat, action, ask, key)


def _played(seat: Seat, action: ActionLike, ask: bool, key: Retry) -> Response:
    return once(seat, key, lambda: seat.begin(action) if ask else seat.play(action))


@router.get("/fight")
def fight(seat: AnySeat) -> PresentTurn:
    """The fight that is on, if any, as far as this seat may see it."""
    sight = seat.sight()
    seizers = may_seize(sight.known) if isinstance(seat, Campaign) else []
    return PresentTurn(
        fight=sight.fight(),
        turn_id=sight.turn_id,
        actions=sight.actions_left(),
        may_seize=list(map(sight.known.spell, seizers)),
    )


@router.get("/due")
def due(campaign: GmSeat) -> list[DueAction]:
    """What the rules call for now, such as a battlecry."""
    return [DueAction(**each._asdict()) for each in campaign.due()]


@router.post("/fight", response_model=Entry, responses=_WAITS, openapi_extra=takes(StartFight))
def start_fight(campaign: GmSeat, body: Body, key: RetryKey, ask: bool = False) -> Response:
    """Start a fight, with its first turn."""
    return _played(campaign, StartFight.parse(body), ask, key)


@router.post("/fight/next", response_model=Entry, responses=_WAITS, openapi_extra=takes(NextTurn))
def next_turn(seat: AnySeat, body: Body, key: RetryKey, ask: bool = False) -> Response:
    """End the present turn, and start the next. A player may end their own."""
    return _played(seat, NextTurn.parse(body), ask, key)


@router.post("/fight/end", response_model=Entry, responses=_WAITS, openapi_extra=takes(EndFight))
def end_fight(campaign: GmSeat, body: Body, key: RetryKey, ask: bool = False) -> Response:
    """End the fight, and log who fell."""
    return _played(campaign, EndFight.parse(body), ask, key)


@router.get("/waiting")
def waiting(seat: AnySeat) -> list[Pending]:
    """The actions that wait on a question, oldest first."""
    return seat.waiting()


@router.delete("/waiting/{id}", status_code=204)
def cancel(seat: AnySeat, id: str) -> None:
    """Drop a waiting or lapsed action."""
    seat.cancel(id)


@router.post("/questions/{id}", response_model=Entry, responses=_WAITS, openapi_extra=takes(Answer))
def answer(seat: AnySeat, id: str, body: Body, key: RetryKey) -> Response:
    """Answer a waiting question."""
    given = Answer.parse(body)
    work = partial(seat.answer, id, given.answer, rest=given.rest, roll_missing=given.roll_missing)
    return once(seat, key, work)


@router.post("/questions/{id}/back", response_model=Entry, responses=_WAITS)
def take_back(seat: AnySeat, id: str, key: RetryKey) -> Response:
    """Take back the answer that led to this question, and be asked for it again."""
    return once(seat, key, lambda: seat.take_back(id))


@router.get("/history")
def history(seat: AnySeat) -> History:
    """What this seat's undo and redo would act on."""
    redo = seat.redoable() if isinstance(seat, Campaign) else None
    return History(undo=seat.undoable(), redo=redo)


@router.post("/undo", response_model=Mark, openapi_extra=takes(MarkId))
def undo(seat: AnySeat, body: Body, key: RetryKey) -> Response:
    """Take back the newest entry, or a waiting action if that is newer."""
    return once(seat, key, lambda: seat.undo(MarkId.parse(body).id))


@router.post("/redo", response_model=Mark, openapi_extra=takes(MarkId))
def redo(campaign: GmSeat, body: Body, key: RetryKey) -> Response:
    """Put back what was last undone."""
    return once(campaign, key, lambda: campaign.redo(MarkId.parse(body).id))


@router.post("/odds", openapi_extra=takes(ForecastRequest))
async def odds(forecaster: Forecaster, seat: AnySeat, body: Body, exact: bool = False) -> Forecast:
    """What a scenario's `forecast` asks, for the campaign as it stands."""
    return await forecaster.run(lambda stop: seat.forecast(body, exact=exact, cancelled=stop))


@router.post("/chances", openapi_extra=takes(ACTION))
async def chances(forecaster: Forecaster, campaign: GmSeat, attack: Body) -> TargetChances:
    """What an attack, with its `by` and options, can expect against each foe."""
    targets = await forecaster.run(
        lambda stop: campaign.target_chances(attack, cancelled=stop), brief=True
    )
    return TargetChances(targets=targets)


@router.get("/events", response_class=StreamingResponse)
async def events(host: TheHost, token: Token) -> StreamingResponse:
    """Server-sent events: `changed` on connecting, and after any change that this seat sees."""
    return host.changes.stream(token)
