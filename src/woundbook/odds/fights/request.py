"""What a forecast's `fight` asks, and who is on each side of it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import copies_named
from woundbook.core.model import Model
from woundbook.core.questions import Answers
from woundbook.core.table import Table, Who, is_dead
from woundbook.core.turn_order import FIGHTING_SIDES, FightingSide
from woundbook.core.values import Listed, Name, Names, Numeric
from woundbook.core.words import fold, fold_name
from woundbook.odds.request import Pick, read_repeatable

MOST_A_SIDE = 60
MOST_RUNS = 100_000
MOST_ROUNDS = 200
MOST_DISTANCE = 1_000
USUAL_DISTANCE = 20

Targeting = Literal["best", "weakest", "focus", "random"]


class SideRequest(Model):
    members: Names | None = Field(default=None, description="In the order of their turns.")
    target: Annotated[Targeting, Listed] | None = Field(
        default=None, description="How they pick a foe."
    )
    cover: bool = Field(default=False, description="They start in cover.")
    choices: Answers = Field(default={}, description="How they answer choices, by name.")


class Tactic(Model):
    does: dict[str, Any] | None = Field(default=None, description="An action, without `by`.")
    weapon: Name | None = Field(default=None, description="Used wherever it can be.")
    target: Name | None = Field(default=None, description="As for a side, or a foe's name.")
    move: Annotated[Literal["close", "hold"], Listed] | None = None
    cover: bool | None = None
    choices: Answers = {}


class FightRequest(Model):
    """A forecast's `fight`. Everything is optional."""

    party: SideRequest | None = None
    enemies: SideRequest | None = None
    tactics: dict[Name, Tactic | None] | None = None
    first: Annotated[FightingSide, Listed] = "party"
    ambushed: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="A side that has no turns in the first round."
    )
    distance: Annotated[int, Field(ge=0, le=MOST_DISTANCE), Numeric] = Field(
        default=USUAL_DISTANCE, description="Metres between the sides at the start."
    )
    rehearse: bool | None = Field(
        default=None, description="Find a plan for a close fight first. Usual from 2,000 runs."
    )
    what_if: bool = Field(default=False, description="Also play it under other assumptions.")
    watch: Annotated[Literal["typical", "worst"], Listed] | None = Field(
        default=None, description="Also give one fight as a log."
    )
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS), Numeric] = 20
    runs: Annotated[int, Field(ge=1, le=MOST_RUNS), Numeric] = 10_000

    def side(self, name: FightingSide) -> SideRequest:
        return getattr(self, name) or SideRequest()


def given_actions(table: Table, request: FightRequest) -> dict[str, Pick]:
    """Each `does`, by its name in `tactics`. The fighter stands in for any unnamed target."""
    picks = {}
    for listed, tactic in (request.tactics or {}).items():
        if tactic and tactic.does is not None:
            with within("tactics"):
                name = table.characters[table.find(listed)].name
            with within(place := f"tactics: {name}: does"):
                action = read_repeatable(table, aimed(table, tactic.does, name, name))
            picks[listed] = Pick(1.0, action, place)
    return picks


def with_actions(request: FightRequest, actions: Mapping[str, Action]) -> FightRequest:
    """The request with these in place of its `given_actions`. Targets are picked as before."""
    tactics = dict(request.tactics or {})
    for listed, action in actions.items():
        tactic = tactics[listed] or Tactic()
        target = {fold(name): value for name, value in (tactic.does or {}).items()}.get("who")
        does = action.as_json()
        if "who" in does:
            does["who"] = target
        tactics[listed] = tactic.model_copy(update={"does": does})
    return request.model_copy(update={"tactics": tactics})


def read_sides(table: Table, request: FightRequest) -> dict[FightingSide, list[Who]]:
    """Each side's living members, in order. Raises InvalidInput.

    A side that lists none is those at the table who are on it, and not listed on the other. If
    that leaves nobody, it is the rest of the other side.
    """
    listed: dict[FightingSide, list[Who]] = {}
    for side in FIGHTING_SIDES:
        if names := request.side(side).members:
            with within(f"{side}: members"):
                listed[side] = [who for name in names for who in _called(table, name)]
    rest = dict(table.characters)
    for who in (who for members in listed.values() for who in members):
        if not rest.pop(who, None):
            raise InvalidInput(table.spell(f"members: {who} is listed twice"))
    sides = {}
    for side in FIGHTING_SIDES:
        members = listed.get(side) or [who for who, each in rest.items() if each.side == side]
        if listed and not members:
            members = [who for who, each in rest.items() if each.side != "none"]
        if not members:
            raise InvalidInput(
                f"{side}: has nobody in it; list its members, or put some on that side"
            )
        sides[side] = [who for who in members if not is_dead(table.states[who])]
        if len(sides[side]) > MOST_A_SIDE:
            raise InvalidInput(f"{side}: is over the limit of {MOST_A_SIDE} characters")
    return sides


def starting_distance(table: Table, request: FightRequest) -> int:
    """The request's, or else that of the table's fight, which is 0 after its first round."""
    if not (fight := table.fight) or "distance" in request.model_fields_set:
        return request.distance
    if fight.round > 1:
        return 0
    return request.distance if fight.distance is None else fight.distance


def _called(table: Table, name: str) -> list[Who]:
    """The one with exactly this name, or else all its numbered copies."""
    copies = [] if fold_name(name) in table.index else copies_named(table, name)
    return copies or [table.find(name)]


def aimed(table: Table, does: Mapping[str, Any], by: str, *targets: str) -> dict[str, Any]:
    """The action with the fighter as `by` and, unless it names someone, the targets as `who`."""
    fields = {fold(name): value for name, value in does.items()}
    if fields.get("do") is None:
        raise InvalidInput("do is required")
    has = table.ruleset.action_type(fields["do"]).model_fields
    if "by" in has:
        fields["by"] = by
    if targets and "who" in has and fields.get("who") is None:
        fields["who"] = targets[0] if len(targets) == 1 else list(targets)
    return fields
