"""The fighters that a forecast's `fight` comes to at a table, and what each has been told to do."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import copies_named
from woundbook.core.questions import Choice
from woundbook.core.table import Fight, Sides, Table, Who, is_dead
from woundbook.core.turn_options import TurnOption
from woundbook.core.turn_order import OTHER_SIDE, FightingSide
from woundbook.core.words import fold, fold_name, unknown
from woundbook.odds.fights.request import (
    FightRequest,
    Tactic,
    Targeting,
    aimed,
    given_actions,
    read_sides,
    starting_distance,
)
from woundbook.odds.policy import Policy
from woundbook.odds.request import read_repeatable

MOST_TURNS = 30_000_000
"""Runs, times rounds, times fighters."""
_USUAL_TARGET: Mapping[FightingSide, str] = {"party": "best", "enemies": "random"}


class Combatant(NamedTuple):
    """One character in a fight."""

    who: Who
    side: FightingSide
    options: Sequence[TurnOption]
    """Those that their game lists and then, if they have one, their `does`."""
    targeting: str
    """A `Targeting`, for when none of `named` is standing."""
    named: tuple[Who, ...] = ()
    """The foes whom they have been told to attack."""
    weapon: str | None = None
    move: str | None = None
    cover: bool = False
    does: TurnOption | None = None
    together: bool = False
    """`does` names all of `named` at once."""

    @property
    def picks_weapon(self) -> bool:
        """Nothing that they were told bears on it."""
        return not (self.does or self.weapon or self.move)


class BattlePlan(NamedTuple):
    """What is settled before a fight. Each fighter in it stands for all who are like them."""

    order: tuple[int, ...] = ()
    """The foes whom the party goes for first, where it would take the `best`."""
    weapons: tuple[tuple[int, str], ...] = ()
    """Those who keep to a weapon."""
    leader: int | None = None
    """Who takes the party's first turn in each round."""


NO_PLAN = BattlePlan()


class Lineup(NamedTuple):
    """A fight that is ready to be played. A fighter is a place in `combatants`."""

    table: Table
    combatants: Sequence[Combatant]
    """Everyone in it, the party first."""
    listed: Sequence[Who]
    """The same, as they are listed, whatever the order of their turns."""
    policy: Policy
    fight: Fight
    """Where it starts. If it is someone's turn, that is at their action."""
    request: FightRequest
    distance: int

    def side(self, side: FightingSide) -> list[int]:
        return [fighter for fighter, each in enumerate(self.combatants) if each.side == side]

    def foes_of(self, fighter: int) -> list[int]:
        return self.side(OTHER_SIDE[self.combatants[fighter].side])

    def has_no_order(self, side: FightingSide) -> bool:
        """Nobody has said in what order it takes its turns, and someone in it is free to choose."""
        is_scripted = all(self.combatants[fighter].does for fighter in self.side(side))
        return not (is_scripted or self.request.side(side).members)

    def name(self, fighter: int) -> str:
        return self.table.characters[self.combatants[fighter].who].name


def read_lineup(table: Table, asked: object) -> Lineup:
    """Raises InvalidInput, naming the field."""
    request = asked if isinstance(asked, FightRequest) else FightRequest.parse(asked)
    members, tactics = read_sides(table, request), _read_tactics(table, request)
    everyone = [*members["party"], *members["enemies"]]
    if (turns := request.runs * request.rounds * len(everyone)) > MOST_TURNS:
        problem = f"{turns:,} turns in all is over the limit of {MOST_TURNS:,}"
        raise InvalidInput(f"runs: {problem}; ask for fewer runs or rounds")
    # Bad input is an error even for those who sit out.
    actions = [pick.action for pick in given_actions(table, request).values()]
    named = {who for action in actions for who in action.named(table, "who")}
    combatants = [
        _combatant(table, request, who, side, tactics[who], members)
        for side, whom in members.items()
        for who in whom
    ]
    present = table.focused_on({*everyone, *named})
    # A rule that goes through everyone must give each the same dice, however they were listed.
    by_name = dict(sorted(present.characters.items(), key=lambda each: each[1].name))
    return Lineup(
        replace(present, characters=by_name),
        combatants,
        everyone,
        _policy(table, request, members, tactics),
        _opening(table, request, members),
        request,
        starting_distance(table, request),
    )


def _opening(table: Table, request: FightRequest, members: Sides) -> Fight:
    """The table's fight, or else a new one, as the request changes it."""
    fight = (table.fight or Fight(request.first))._replace(round=1)
    if "first" in request.model_fields_set:
        fight = fight._replace(first=request.first)
    if request.ambushed:
        fight = fight._replace(acted=(*fight.acted, *members[request.ambushed]))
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
            if tactics[who].does is None:
                usual = {**table.ruleset.sensible_choices, **usual}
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
    table: Table,
    request: FightRequest,
    who: Who,
    side: FightingSide,
    tactic: Tactic,
    members: Sides,
) -> Combatant:
    allies, foes = members[side], members[OTHER_SIDE[side]]
    character, usual = table.characters[who], request.side(side)
    options = table.ruleset.turn_options(character.sheet)
    targeting, named = usual.target or _USUAL_TARGET[side], tuple[Who, ...]()
    does, together = None, False
    with within(f"tactics: {character.name}"):
        weapon = _weapon(tactic.weapon, options) if tactic.weapon else character.weapon
        if tactic.target:
            targeting, named = _target(table, tactic.target, targeting, foes)
            if (one := table.index.get(fold_name(tactic.target))) in allies:
                raise InvalidInput(table.spell(f"target: {one} is on the same side"))
    if character.target and not (tactic.target or usual.target):
        # One that was stored may name somebody who is not in this fight.
        with suppress(InvalidInput):
            targeting, named = _target(table, character.target, targeting, foes)
    options = [each for each in options if each.name == weapon or not each.only_if_chosen]
    if tactic.does is not None:
        fields = {fold(name): value for name, value in tactic.does.items()}
        if fields.get("who") is not None:
            whom = read_repeatable(table, aimed(table, fields, character.name)).named(table, "who")
            if all(each in foes or is_dead(table.states[each]) for each in whom):
                named, fields["who"] = tuple(each for each in whom if each in foes), None
                together = True
        options.append(does := _as_option(fields))
    move = tactic.move or character.move
    cover = (usual.cover or character.cover) if tactic.cover is None else tactic.cover
    return Combatant(who, side, options, targeting, named, weapon, move, cover, does, together)


def _as_option(does: dict[str, Any]) -> TurnOption:
    return TurnOption(str(does.get("weapon") or fold(does["do"])), does)


def _weapon(name: str, options: Sequence[TurnOption]) -> str:
    weapons = {
        fold_name(each.name): each.name
        for each in options
        if (each.aimed_at, each.timing) == ("foe", "action")
    }
    if fold_name(name) not in weapons:
        raise InvalidInput(f"weapon: {unknown('weapon', name, weapons.values())}")
    return weapons[fold_name(name)]


def _target(
    table: Table, name: str, usual: str, foes: Sequence[Who]
) -> tuple[str, tuple[Who, ...]]:
    """A `Targeting`, and the foe with this name, or else its copies, if they are in the fight."""
    if fold(name) in get_args(Targeting):
        return fold(name), ()
    one = table.index.get(fold_name(name))
    if not (whom := [one] if one else copies_named(table, name)):
        known = [*get_args(Targeting), *(table.characters[foe].name for foe in foes)]
        raise InvalidInput(f"target: {unknown('target', name, known)}")
    return usual, tuple(who for who in whom if who in foes)
