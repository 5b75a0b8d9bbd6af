"""Telling whether two tables, or two ways to play, really differ to a forecast.

A forecast sees only outlooks, and who can fight. So a difference between states is a suspicion,
and becomes a fault once some actions are found that turn it into a difference in those.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import isclose, prod, sqrt
from random import Random
from typing import Any, NamedTuple

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fight import is_standing
from woundbook.core.table import DOWN, Table, Who
from woundbook.testing.faults import contrasted, label, showing, written
from woundbook.testing.replay import (
    NO_FLAVOUR,
    ExactReplay,
    SeededPlay,
    Shortcuts,
    TooLarge,
    with_states,
)

Difference = frozenset[tuple[Who, str, Hashable]]
"""Whose states differ, in which field, and by what amount or item."""
Seeing = Callable[[Table], tuple[Any, ...]]
_Step = tuple[Action, int]
"""An action, and the seed of its dice."""

_EXACT_REPLAYS, _RUNS, _SIGMAS = 300, 200, 4.5
_WALKS = 25
_FRUITLESS_SEARCHES = 2


def difference(one: Table, other: Table) -> Difference:
    return frozenset(
        (who, field, detail)
        for who, state in one.states.items()
        if state != other.states[who]
        for field, detail in state_difference(state, other.states[who])
    )


def state_difference(one: Any, other: Any) -> list[tuple[str, Hashable]]:
    details: list[tuple[str, Hashable]] = []
    for field, mine, theirs in zip(one._fields, one, other, strict=True):
        if mine == theirs:
            continue
        if isinstance(mine, tuple) and isinstance(theirs, tuple):
            odd = [each for each in (*mine, *theirs) if mine.count(each) != theirs.count(each)]
            details += [(field, each) for each in dict.fromkeys(odd)] or [(field, "order")]
        else:
            details.append((field, mine - theirs if type(mine) is type(theirs) is int else None))
    return details


def outlook_in_full(table: Table, who: Who) -> str:
    """The outlook, and for one who is not down, whether they cannot fight."""
    outlook = table.states[who].outlook
    unable = outlook not in DOWN and not is_standing(table, who)
    return f"{outlook} but unable to fight" if unable else str(outlook)


def fields_in(found: Difference) -> frozenset[str]:
    return frozenset(field for _, field, _ in found)


class Trial:
    """An action at a table, played without flavour."""

    def __init__(self, table: Table, action: Action, shortcuts: Shortcuts = NO_FLAVOUR) -> None:
        self.table, self.action, self.shortcuts = table, action, shortcuts
        self.played = cache(self._played)

    def _played(self, seed: int) -> tuple[Table, SeededPlay]:
        play = SeededPlay(self.table, seed, self.shortcuts)
        with showing(self.table, self.action):
            return play.after(self.action), play

    def chances(self, see: Seeing) -> dict[Hashable, float]:
        chances: dict[Hashable, float] = defaultdict(float)
        try:
            tree = ExactReplay(_EXACT_REPLAYS).tree(self.table, self.action, self.shortcuts)
        except InvalidInput:
            return {see(self.table): 1.0}
        for states, chance in tree.leaves():
            chances[see(with_states(self.table, states))] += chance
        return chances


def _odds_differ(one: Trial, other: Trial, see: Seeing, seed: int) -> bool:
    """For two trials that end differently with this seed: whether their odds differ too.

    They may not, if they only put the same dice to different uses.
    """
    asked = one.played(seed)[1].asked
    if ways(asked) <= _EXACT_REPLAYS:
        with suppress(TooLarge):
            mine, theirs = one.chances(see), other.chances(see)
            return not all(isclose(mine.get(end, 0), theirs.get(end, 0)) for end in mine | theirs)
    return asked == other.played(seed)[1].asked or _samples_differ(one, other, see)


def ways(asked: Sequence[tuple[str, int, int]]) -> int:
    """Roughly how many ways these questions can be answered."""
    return prod(count * sides for _, count, sides in asked)


def _samples_differ(one: Trial, other: Trial, see: Seeing) -> bool:
    """A sign test on each value of each field, over the runs in which only one trial has it."""
    lead: Counter[Hashable] = Counter()
    runs: Counter[Hashable] = Counter()

    def beyond(sigmas: float) -> bool:
        return any(abs(lead[each]) > sigmas * sqrt(count) for each, count in runs.items())

    for done, seed in enumerate(SeededPlay.fair_seeds(_RUNS)):
        if done == _RUNS // 4 and not beyond(_SIGMAS / 2):
            return False
        mine, theirs = (
            {
                (place, *item)
                for place, state in enumerate(see(trial.played(seed)[0]))
                for item in enumerate(state)
            }
            for trial in (one, other)
        )
        lead.update(mine - theirs)
        lead.subtract(theirs - mine)
        runs.update(mine ^ theirs)
    return beyond(_SIGMAS)


class Evidence(NamedTuple):
    """Actions that, with the same dice, take two tables to different outlooks."""

    actions: tuple[Action, ...]
    one: Table
    other: Table

    def lines(self, first: str, second: str) -> list[str]:
        who = _changed_outlook(self.one, self.other)
        assert who is not None
        mine, theirs = self.one.states[who], self.other.states[who]
        return [
            *(f"then: {written(action)}" for action in self.actions),
            f"With the same dice, {label(self.one, who)} ends",
            f"  {outlook_in_full(self.one, who)} {first}, with {contrasted(mine, theirs)}",
            f"  {outlook_in_full(self.other, who)} {second}, with {contrasted(theirs, mine)}",
        ]


class Search:
    """Looks for evidence, and gives up on a kind of suspicion that keeps coming to nothing."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._tried: Counter[Hashable] = Counter()

    def worth_trying(self, *kind: Hashable) -> bool:
        self._tried[kind] += 1
        # The gaps grow, so that a common and harmless suspicion costs little but is still watched.
        times = self._tried[kind]
        return times <= _FRUITLESS_SEARCHES or times in (4, 16, 64, 256)

    def different_ends(
        self, one: Trial, other: Trial, see: Seeing, seeds: Iterable[int]
    ) -> Iterator[tuple[Table, Table]]:
        """If their odds differ in what is seen, how each ends with the same dice.

        Only this action is in question, so both ends have the sheets and characters of the first.
        """
        for seed in seeds:
            (mine, play), (after, other_play) = one.played(seed), other.played(seed)
            theirs = replace(mine, states={**mine.states, **after.states})
            if see(mine) != see(theirs):
                kind = one.action.do, fields_in(difference(mine, theirs)), bool(play.asked)
                if self.worth_trying(kind) and _odds_differ(one, other, see, seed):
                    yield mine, theirs
            if not play.asked and not other_play.asked:
                return

    def evidence(
        self, one: Table, other: Table, actions: Sequence[Action], walks: int = _WALKS
    ) -> Evidence | None:
        """Random walks, the shortest first, that keep only steps after which the tables differ."""
        start = Evidence((), one, other)
        if _changed_outlook(one, other):
            return start
        for walk in range(walks if actions else 0):
            now, last = start, DOWN if walk % 2 else ("dead",)
            steps: list[_Step] = []
            for _ in range(2 + 2 * walk):
                step = self._rng.choice(actions), self._rng.randrange(10_000)
                after = _walked(now, [step])
                if _changed_outlook(after.one, after.other):
                    return _walked(start, _shortened(start, [*steps, step]))
                moved = (after.one.states, after.other.states) != (now.one.states, now.other.states)
                apart = after.one.states != after.other.states
                if moved and apart and not _fell(now.one, after.one, last):
                    now = after
                    steps.append(step)
        return None


def _walked(now: Evidence, steps: Sequence[_Step]) -> Evidence:
    for action, seed in steps:
        one, other = (SeededPlay(each, seed).after(action) for each in (now.one, now.other))
        now = Evidence((*now.actions, action), one, other)
    return now


def _shortened(start: Evidence, steps: list[_Step]) -> list[_Step]:
    """Without each step that is not needed for the outlooks to end up different."""
    for place in reversed(range(len(steps))):
        fewer = steps[:place] + steps[place + 1 :]
        end = _walked(start, fewer)
        if _changed_outlook(end.one, end.other):
            steps = fewer
    return steps


def _changed_outlook(one: Table, other: Table) -> Who | None:
    changed = (w for w in one.characters if outlook_in_full(one, w) != outlook_in_full(other, w))
    return next(changed, None)


def _fell(before: Table, after: Table, outlooks: Sequence[str]) -> bool:
    return any(
        after.states[who].outlook in outlooks and before.states[who].outlook not in outlooks
        for who in before.characters
    )
