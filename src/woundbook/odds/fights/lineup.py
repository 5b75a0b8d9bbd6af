"""The fighters and moves that a forecast's `fight` comes to at a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import OTHER_SIDE, Fight, FightingSide, Sides
from woundbook.core.questions import Choice
from woundbook.core.ruleset import Turns
from woundbook.core.table import Table, Who
from woundbook.core.words import unknown
from woundbook.odds.fights.request import FightRequest, Tactic, aimed, given_actions, read_sides
from woundbook.odds.fights.tactics import usual_action
from woundbook.odds.policy import Policy
from woundbook.odds.request import read_repeatable
from woundbook.odds.sampling.one_run import Move

MOST_TURNS = 30_000_000
"""Runs, times rounds, times fighters."""
_USUAL_TARGET: Mapping[FightingSide, str] = {"party": "focus", "enemies": "random"}


class Combatant(NamedTuple):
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
    sides: Mapping[FightingSide, Sequence[Combatant]]
    fight: Fight
    """Where it starts. If it is someone's turn, that is at their action."""
    rounds: int
    runs: int

    @property
    def combatants(self) -> list[Combatant]:
        """Everyone in it, the party first."""
        return [*self.sides["party"], *self.sides["enemies"]]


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
    sides = {}
    for side, whom in members.items():
        target, foes = request.side(side).target or _USUAL_TARGET[side], members[OTHER_SIDE[side]]
        sides[side] = [_combatant(table, who, tactics[who], target, foes, policy) for who in whom]
    moves = [move for side in sides.values() for each in side for move in each.against.values()]
    named = {who for move in moves for who in move.action.named(table, "who")}
    fight = _opening(table, request, members)
    return Lineup(table.focused_on({*everyone, *named}), sides, fight, request.rounds, request.runs)


def _opening(table: Table, request: FightRequest, members: Sides) -> Fight:
    """The table's fight, or else a new one, as the request changes it."""
    fight = (table.fight or Fight(request.first))._replace(round=1)
    if "first" in request.model_fields_set:
        fight = fight._replace(first=request.first)
    for side, listed in members.items():
        if fight.turn and fight.turn in listed and side != table.characters[fight.turn].side:
            fight = fight._replace(side=side)
    return fight


def _read_tactics(table: Table, request: FightRequest) -> dict[Who, Tactic]:
    tactics: dict[Who, Tactic] = {}
    with within("tactics"):
        for name, tactic in (request.tactics or {}).items():
            if (who := table.find(name)) in tactics:
                raise InvalidInput(f"{name} is given twice")
            tactics[who] = tactic or Tactic()
    return dict.fromkeys(table.characters, Tactic()) | tactics


def _policy(
    table: Table, request: FightRequest, members: Sides, tactics: dict[Who, Tactic]
) -> Policy:
    """Each fighter tries their own answer, then their side's, then the game's."""
    known = [each.name for each in table.ruleset.questions if isinstance(each, Choice)]
    preferences = []
    for side in members:
        for who in members[side]:
            usual = table.ruleset.fight_choices(table.characters[who].sheet)
            sources: dict[str, Mapping[str, tuple[str, ...]]] = {
                table.spell(f"tactics: {who}"): tactics[who].choices,
                side: request.side(side).choices,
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


def _combatant(
    table: Table, who: Who, tactic: Tactic, target: str, foes: Sequence[Who], policy: Policy
) -> Combatant:
    name, turns = table.characters[who].name, table.ruleset.turns or Turns()
    own, place = {"who": name}, f"the turn of {name}"
    start = (
        Move(turns.start.parse(own), place, policy, turns.leaves_action) if turns.start else None
    )
    end = Move(turns.end.parse(own), place, policy) if turns.end else None
    does = usual_action(table, who) if tactic.does is None else tactic.does
    place = f"the attack of {name}" if tactic.does is None else f"tactics: {name}: does"
    against = {}
    for foe in foes if does is not None else ():
        with within(place):
            fields = aimed(table, does or {}, name, table.characters[foe].name)
            against[foe] = Move(read_repeatable(table, fields), place, policy)
    return Combatant(who, (tactic.target or target) == "random", start, against, end)
