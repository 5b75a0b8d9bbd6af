"""What a forecast's `fight` asks, and the sides and moves that this comes to at a table."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import FIGHTING_SIDES, OTHER_SIDE, Fight, FightingSide, copies_named
from woundbook.core.model import Model
from woundbook.core.questions import Answers, Choice
from woundbook.core.table import Table, Who, is_dead
from woundbook.core.values import Listed, Name, Names, Numeric
from woundbook.core.words import fold, fold_name, unknown
from woundbook.odds.policy import Policy
from woundbook.odds.request import Pick, read_repeatable
from woundbook.odds.sampling.one_run import Move

MOST_A_SIDE = 60
MOST_RUNS = 100_000
MOST_ROUNDS = 200
MOST_TURNS = 30_000_000
"""Runs, times rounds, times fighters."""

Targeting = Annotated[Literal["focus", "random"], Listed]
_USUAL_TARGET: Mapping[FightingSide, str] = {"party": "focus", "enemies": "random"}


class SideRequest(Model):
    members: Names | None = Field(default=None, description="In the order of their turns.")
    target: Targeting | None = Field(default=None, description="The first foe standing, or any.")
    choices: Answers = Field(default={}, description="How they answer choices, by name.")


class Tactic(Model):
    does: dict[str, Any] | None = Field(default=None, description="An action, without `by`.")
    target: Targeting | None = None
    choices: Answers = {}


class FightRequest(Model):
    """A forecast's `fight`. Everything is optional."""

    party: SideRequest | None = None
    enemies: SideRequest | None = None
    tactics: dict[Name, Tactic | None] | None = None
    first: Annotated[FightingSide, Listed] = "party"
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS), Numeric] = 20
    runs: Annotated[int, Field(ge=1, le=MOST_RUNS), Numeric] = 10_000


class Fighter(NamedTuple):
    """What one character does in each turn. A move is None where there is nothing to play."""

    who: Who
    targets_at_random: bool
    start: Move | None
    against: Mapping[Who, Move]
    """Their action on each foe. Empty for someone who only stands there."""
    end: Move | None


class Lineup(NamedTuple):
    """A fight that is ready to be played."""

    table: Table
    sides: Mapping[FightingSide, tuple[Fighter, ...]]
    fight: Fight
    """Where it starts. If it is someone's turn, that is at their action."""
    rounds: int
    runs: int


def read_lineup(table: Table, asked: object) -> Lineup:
    """Raises InvalidInput, naming the field."""
    request = asked if isinstance(asked, FightRequest) else FightRequest.parse(asked)
    members, tactics = read_sides(table, request), _read_tactics(table, request)
    everyone = [*members["party"], *members["enemies"]]
    if (turns := request.runs * request.rounds * len(everyone)) > MOST_TURNS:
        problem = f"{turns:,} turns in all is over the limit of {MOST_TURNS:,}"
        raise InvalidInput(f"runs: {problem}; ask for fewer runs or rounds")
    given_actions(table, request)  # bad input is an error even for those who sit out
    policy = _policy(table, request, members, tactics)
    sides = {
        side: tuple(
            _fighter(table, who, tactics.get(who) or Tactic(), request, side, members, policy)
            for who in members[side]
        )
        for side in members
    }
    moves = [move for side in sides.values() for each in side for move in each.against.values()]
    named = {who for move in moves for who in move.action.named(table, "who")}
    fight = _opening(table, request, members)
    return Lineup(table.focused_on({*everyone, *named}), sides, fight, request.rounds, request.runs)


def _opening(
    table: Table, request: FightRequest, members: Mapping[FightingSide, list[Who]]
) -> Fight:
    """The table's fight, or else a new one, as the request changes it."""
    fight = (table.fight or Fight(request.first))._replace(round=1)
    if "first" in request.model_fields_set:
        fight = fight._replace(first=request.first)
    for side, listed in members.items():
        if fight.turn and fight.turn in listed and side != table.characters[fight.turn].side:
            fight = fight._replace(side=side)
    return fight


def given_actions(table: Table, request: FightRequest) -> dict[str, Pick]:
    """Each `does`, by its name in `tactics`. The fighter stands in for any unnamed target."""
    picks = {}
    for listed, tactic in (request.tactics or {}).items():
        if tactic and tactic.does is not None:
            with within("tactics"):
                name = table.characters[table.find(listed)].name
            with within(place := f"tactics: {name}: does"):
                action = read_repeatable(table, _aimed(table, tactic.does, name, name))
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
        if names := (getattr(request, side) or SideRequest()).members:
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


def _called(table: Table, name: str) -> list[Who]:
    """The one with exactly this name, or else all its numbered copies."""
    copies = [] if fold_name(name) in table.index else copies_named(table, name)
    return copies or [table.find(name)]


def _read_tactics(table: Table, request: FightRequest) -> dict[Who, Tactic]:
    tactics: dict[Who, Tactic] = {}
    with within("tactics"):
        for name, tactic in (request.tactics or {}).items():
            if (who := table.find(name)) in tactics:
                raise InvalidInput(f"{name} is given twice")
            tactics[who] = tactic or Tactic()
    return tactics


def _policy(
    table: Table,
    request: FightRequest,
    members: Mapping[FightingSide, list[Who]],
    tactics: dict[Who, Tactic],
) -> Policy:
    """Each fighter tries their own answer, then their side's, then the game's."""
    known = [each.name for each in table.ruleset.questions if isinstance(each, Choice)]
    preferences = []
    for side in members:
        for who in members[side]:
            usual = table.ruleset.fight_choices(table.characters[who].sheet)
            sources = {
                table.spell(f"tactics: {who}"): (tactics.get(who) or Tactic()).choices,
                side: (getattr(request, side) or SideRequest()).choices,
                "": {name: (answer,) for name, answer in usual.items()},
            }
            answers: dict[str, tuple[str, ...]] = {}
            for place, choices in sources.items():
                for name, given in choices.items():
                    if name not in known:
                        raise InvalidInput(f"{place}: choices: {unknown('choice', name, known)}")
                    answers[name] = answers.get(name, ()) + given
            preferences += [(who, name, given) for name, given in answers.items()]
    return Policy(preferences=tuple(preferences))


def _fighter(
    table: Table,
    who: Who,
    tactic: Tactic,
    request: FightRequest,
    side: FightingSide,
    members: Mapping[FightingSide, list[Who]],
    policy: Policy,
) -> Fighter:
    name, turns = table.characters[who].name, table.ruleset.turns
    target = (
        tactic.target or (getattr(request, side) or SideRequest()).target or _USUAL_TARGET[side]
    )
    start = end = None
    if turns and turns.start:
        start = Move(
            turns.start.parse({"who": name}), f"the turn of {name}", policy, turns.leaves_action
        )
    if turns and turns.end:
        end = Move(turns.end.parse({"who": name}), f"the turn of {name}", policy)
    does, place = tactic.does, f"tactics: {name}: does"
    if does is None and not is_dead(table.states[who]):
        does, place = (
            dict(next(iter(table.attacks(who).values()), {})) or None,
            f"the attack of {name}",
        )
    against = {}
    for foe in members[OTHER_SIDE[side]] if does is not None else ():
        with within(place):
            action = read_repeatable(
                table, _aimed(table, does or {}, name, table.characters[foe].name)
            )
        against[foe] = Move(action, place, policy)
    return Fighter(who, target == "random", start, against, end)


def _aimed(table: Table, does: Mapping[str, Any], by: str, foe: str) -> dict[str, Any]:
    """The action with the fighter as `by` and, unless it names someone, the target as `who`."""
    fields = {fold(name): value for name, value in does.items()}
    if fields.get("do") is None:
        raise InvalidInput("do: is required")
    has = table.ruleset.action_type(fields["do"]).model_fields
    if "by" in has:
        fields["by"] = by
    if "who" in has and fields.get("who") is None:
        fields["who"] = foe
    return fields
