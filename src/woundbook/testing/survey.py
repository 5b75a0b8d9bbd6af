"""Trying every action and field of a game, to gather the tables and states that hints must suit."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import TABLE, Table, Who, is_dead, view_of
from woundbook.testing.faults import showing
from woundbook.testing.purity import (
    CallMemory,
    WatchedPlay,
    check_closures,
    check_results,
)
from woundbook.testing.replay import with_states
from woundbook.testing.samples import Example, Samples, value_fields, varied

_TRIES = 12
_LEAST_PER_SCENE, _LEAST_PER_ACTION = 120, 4
_FRESH_START = 25
"""After about this many actions, everyone is unhurt again."""


class Case(NamedTuple):
    """One action, played once."""

    table: Table
    action: Action
    play: WatchedPlay
    after: Table
    field: str
    """The field that it was made to try, if any."""

    @property
    def had_effect(self) -> bool:
        return self.after.states != self.table.states

    @property
    def weight(self) -> int:
        """An action with dice must be played several times to show what it depends on."""
        return (2 if self.had_effect else 1) * (3 if self.play.asked else 1)


@dataclass
class Scene:
    """One set of options and sheets, with all that was played and reached there."""

    start: Table
    cases: list[Case] = field(default_factory=list)
    states: dict[Who, dict[Any, None]] = field(default_factory=lambda: defaultdict(dict))

    def actions_reaching(self, some: set[Who]) -> list[Action]:
        """Those that depend on the state of any of these. The more telling are there more often."""
        cases = [each for each in self.cases if not some.isdisjoint(each.play.reached)]
        return [each.action for each in cases for _ in range(each.weight)]


class Survey:
    """Making one plays everything, and checks stages and changes as they are run."""

    def __init__(self, ruleset: AnyRuleset, example: Example, samples: Samples, games: int) -> None:
        self.ruleset, self.samples, self.rng = ruleset, samples, Random(0)
        self._memory = CallMemory()
        self.scenes = [Scene(table) for table in self._tables(example, least=4 + games // 15)]
        for scene in self.scenes:
            self._explore(scene, example)

    def variations(self, kind: type[Model], numbers: int) -> Iterator[dict[str, Any]]:
        """Each field with each of its values, or with this many of them if they are numbers."""
        for each in value_fields(kind):
            values = self.samples.distinct(kind, each)
            if each.kind == "number":
                values = self.rng.sample(values, min(numbers, len(values)))
            yield from ({each.name: value} for value in values)

    def varied_cases(self, kind: type[Action], most: int) -> list[tuple[Scene, Case]]:
        """Cases of an action, with as many scenes, fields, rolls and effects as can be."""
        cases = [(s, case) for s in self.scenes for case in s.cases if type(case.action) is kind]
        self.rng.shuffle(cases)
        cases.sort(key=lambda each: not each[1].had_effect)
        seen: set[object] = set()
        new: list[tuple[Scene, Case]] = []
        rest: list[tuple[Scene, Case]] = []
        for scene, case in cases:
            features = {id(scene), *case.action.given(), *(roll for roll, _ in case.play.rolls)}
            (rest if features <= seen else new).append((scene, case))
            seen |= features
        return (new + rest)[:most]

    def seed(self) -> int:
        return self.rng.randrange(10_000)

    # The scenes

    def _tables(self, example: Example, least: int) -> Iterator[Table]:
        """The example's, then others in which each option takes its values in turn. Sheets vary."""
        rng, party = self.rng, example.party
        if len(party) == 1:
            party = [*party, party[0]._replace(name="Another")]
        yield Table.empty(self.ruleset, example.options).joined_by(party)
        changes: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for change in self.variations(self.ruleset.options, numbers=2):
            changes[next(iter(change))].append(change)
        for each in value_fields(self.ruleset.options):
            if each.kind not in ("flag", "choice"):
                changes[each.name] += [{}, {}]  # as in the example
        house_rules = [example.options] * max([least, *map(len, changes.values())])
        for values in changes.values():
            turns = list(islice(cycle(values), len(house_rules)))
            house_rules = list(map(varied, house_rules, rng.sample(turns, len(turns))))
        casts = [list(party) for _ in house_rules]
        seats = [(cast, place) for cast in casts for place in range(len(party))]
        edits = list(self.variations(self.ruleset.sheet, numbers=2))
        for edit, (cast, place) in zip(rng.sample(edits, len(edits)), cycle(seats)):
            cast[place] = cast[place]._replace(sheet=varied(cast[place].sheet, edit))
        for options, cast in zip(house_rules, casts, strict=True):
            npc = rng.randrange(len(cast))
            cast[npc] = cast[npc]._replace(npc=True)
            with suppress(InvalidInput):
                yield Table.empty(self.ruleset, options).joined_by(cast)

    # Playing in one

    def _explore(self, scene: Scene, example: Example) -> None:
        table = scene.start
        for action in example.opening:
            # Its own answers may not suit these sheets, and a forecast allows none for a roll.
            with suppress(InvalidInput):
                table = self._play(scene, table, action.parse(action.given() | {"answers": {}}))
        kinds = self.ruleset.action_types.values()
        wanted = [(kind, fixed) for kind in kinds for fixed in self._to_try(kind)]
        wanted *= max(_LEAST_PER_SCENE // len(wanted), 1)
        for kind, fixed in self.rng.sample(wanted, len(wanted)):
            for _ in range(_TRIES):
                with suppress(InvalidInput):
                    action = kind.parse(self._invented(table, kind) | fixed)
                    table = self._play(scene, table, action, next(iter(fixed), ""))
                    table = self._answer_a_choice(scene) or table
                    break
            table = self._refreshed(scene, table)

    def _to_try(self, kind: type[Action]) -> list[dict[str, Any]]:
        variations = list(self.variations(kind, numbers=1))
        return variations + [{}] * max(_LEAST_PER_ACTION - len(variations), 1)

    def _invented(self, table: Table, kind: type[Action]) -> dict[str, Any]:
        rng, fields = self.rng, fields_of(kind)
        cast = rng.sample(list(table.characters), len(table.characters))
        # Those to whom the game offers it come first, as it is then less often refused.
        if rng.random() < 0.5:
            cast.sort(key=lambda who: kind.do not in view_of(table, who).offers)
        names = [table.characters[who].name for who in cast]
        actor = table.characters[cast[-1] if rng.random() < 0.9 else cast[0]]
        suggested = kind.suggestions(actor.sheet)
        given: dict[str, Any] = {}
        for each in fields:
            usual = each.name in (*kind.short, *kind.common, "by", "who")
            if not each.required and rng.random() > (0.6 if usual else min(2 / len(fields), 0.5)):
                continue
            if each.kind == "characters":
                given[each.name] = names[: rng.choice((1, 2))]
            elif each.kind == "character":
                given[each.name] = actor.name if each.name == "by" else names[0]
            elif values := [*self.samples.distinct(kind, each), *suggested.get(each.name, ())]:
                given[each.name] = rng.choice(values)
        return given

    def _play(self, scene: Scene, table: Table, action: Action, field: str = "") -> Table:
        play = WatchedPlay(table, self.seed(), self._memory)
        with showing(table, action):
            after = with_states(table, play.run(action))
            check_results(play, action)
            if any(getattr(call.rule, "__closure__", None) for call in play.calls):
                again = WatchedPlay(table, play.seed, self._memory)
                again.run(action)
                check_closures(play.calls, again.calls)
        scene.cases.append(Case(table, action, play, after, field))
        for who, state in after.states.items():
            scene.states[who][state] = None
        return after

    def _answer_a_choice(self, scene: Scene) -> Table | None:
        """Play the last case again, with an answer in place of one of its defaults."""
        table, action, play, *_ = scene.cases[-1]
        if not play.choices:
            return None
        choice, options, _ = self.rng.choice(play.choices)
        answered = action.answering(**{choice.name: str(self.rng.choice(options))})
        return self._play(scene, table, answered)

    def _refreshed(self, scene: Scene, table: Table) -> Table:
        """Now and then the dead, or everyone, start again, so that most actions can be played."""
        if self.rng.randrange(_FRESH_START) == 0:
            return replace(scene.start, states={**scene.start.states, TABLE: table.states[TABLE]})
        dead = [who for who in table.characters if is_dead(table.states[who])]
        fresh = {who: scene.start.states[who] for who in dead if self.rng.random() < 0.5}
        return replace(table, states={**table.states, **fresh})
