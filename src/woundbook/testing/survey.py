"""Trying every action and field of a game, to gather the tables and states that hints must suit."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.table import DOWN, TABLE, Table, Who, is_dead
from woundbook.testing.differences import Difference
from woundbook.testing.faults import showing
from woundbook.testing.purity import (
    CallMemory,
    WatchedPlay,
    check_closures,
    check_results,
)
from woundbook.testing.replay import with_states
from woundbook.testing.samples import Samples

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
    def fallen(self) -> int:
        """How many end it down. A difference in their states seldom shows."""
        return sum(self.after.states[who].outlook in DOWN for who in self.after.characters)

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

    def actions_telling(self, found: Difference) -> list[Action]:
        """Those that depend on a state that differs. The more telling are there more often."""
        some = {who for who, *_ in found}
        cases = [each for each in self.cases if not some.isdisjoint(each.play.reached)]
        return [each.action for each in cases for _ in range(each.weight)]


class Survey:
    """Making one plays everything, and checks stages and changes as they are run."""

    def __init__(self, samples: Samples, games: int) -> None:
        self.ruleset, self.samples, self.rng = samples.ruleset, samples, samples.rng
        self._memory = CallMemory()
        self.scenes = [Scene(table) for table in samples.tables(least=4 + games // 15)]
        for scene in self.scenes:
            self._explore(scene)

    def varied_cases(self, kind: type[Action], most: int) -> list[tuple[Scene, Case]]:
        """Cases of an action, with as many scenes, fields, words, rolls and effects as can be."""
        cases = [(s, case) for s in self.scenes for case in s.cases if type(case.action) is kind]
        self.rng.shuffle(cases)
        cases.sort(key=lambda each: (not each[1].had_effect, each[1].fallen))
        seen: set[object] = set()
        new: list[tuple[Scene, Case]] = []
        rest: list[tuple[Scene, Case]] = []
        for scene, case in cases:
            given = case.action.given().items()
            fields = (each if isinstance(each[1], str) else each[0] for each in given)
            features = {id(scene), *fields, *(roll for roll, _ in case.play.rolls)}
            (rest if features <= seen else new).append((scene, case))
            seen |= features
        return (new + rest)[:most]

    def seed(self) -> int:
        return self.rng.randrange(10_000)

    def _explore(self, scene: Scene) -> None:
        table = scene.start
        for action in self.samples.example.opening:
            # Its own answers may not suit these sheets, and a forecast allows none for a roll.
            with suppress(InvalidInput):
                table = self._play(scene, table, action.parse(action.given() | {"answers": {}}))
        kinds = self.ruleset.action_types.values()
        wanted = [(kind, fixed) for kind in kinds for fixed in self._to_try(table, kind)]
        wanted *= max(_LEAST_PER_SCENE // len(wanted), 1)
        for kind, fixed in self.rng.sample(wanted, len(wanted)):
            for tries in range(_TRIES):
                with suppress(InvalidInput):
                    action = kind.parse(self.samples.fields(table, kind) | fixed)
                    table = self._play(scene, table, action, next(iter(fixed), ""))
                    if scene.cases[-1].had_effect or scene.cases[-1].play.asked:
                        table = self._answer_a_choice(scene) or table
                        break
                    if tries:  # it needs someone else, such as a psyker, and one dud is enough
                        scene.cases.pop()
            table = self._refreshed(scene, self._after_what_is_due(scene, table))

    def _to_try(self, table: Table, kind: type[Action]) -> list[dict[str, Any]]:
        """Each field with its values, and each thing that a character's form offers."""
        variations = list(self.samples.variations(kind, numbers=1))
        offered = {}
        for character in table.characters.values() if "by" in kind.model_fields else ():
            for name, values in kind.suggestions(character.sheet).items():
                for given in ({name: value, "by": character.name} for value in values):
                    variations.append(given)
                    for toggle in kind.form_for(table, given).toggles:
                        offered[toggle.field, toggle.value] = {toggle.field: toggle.value} | given
        variations += offered.values()
        return variations + [{}] * max(_LEAST_PER_ACTION - len(variations), 1)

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

    def _after_what_is_due(self, scene: Scene, table: Table) -> Table:
        for due in self.ruleset.due(table)[:1]:
            target = {"who": self.rng.choice(table.names())} if due.needs_target else {}
            with suppress(InvalidInput):
                return self._play(scene, table, self.ruleset.read_action({**due.action, **target}))
        return table

    def _refreshed(self, scene: Scene, table: Table) -> Table:
        """Now and then the dead, or everyone, start again, so that most actions can be played."""
        if self.rng.randrange(_FRESH_START) == 0:
            return replace(scene.start, states={**scene.start.states, TABLE: table.states[TABLE]})
        dead = [who for who in table.characters if is_dead(table.states[who])]
        fresh = {who: scene.start.states[who] for who in dead if self.rng.random() < 0.5}
        return replace(table, states={**table.states, **fresh})
