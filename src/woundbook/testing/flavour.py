"""Checks what the odds leave out: flavour changes, flavour rolls, and all but one equal meaning."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import product
from math import isclose
from typing import Any, TypeVar

from woundbook.core.dice import Dice
from woundbook.core.questions import Roll
from woundbook.core.table import DOWN, TABLE, Table, Who
from woundbook.testing.differences import Evidence, Search, difference, fields_in
from woundbook.testing.faults import fault, name_of, showing
from woundbook.testing.purity import Call
from woundbook.testing.replay import SeededPlay
from woundbook.testing.survey import Case, Scene, Survey

T = TypeVar("T")

_MOST_THROWS, _MOST_MEANINGS, _UNGUIDED_WALKS = 1_296, 40, 10
_PLAYS_PER_SCENE, _PROBES, _LEAST_PROBES, _CLOSER_SEEDS = 2, 2_000, 12, 6


_ShortCut = tuple[str, SeededPlay, SeededPlay]
"""What would be wrong, a case as it is played, and the same as the odds would play it."""


class _SkippingPlay(SeededPlay):
    def __init__(self, case: Case, skipped: Call) -> None:
        super().__init__(case.table, case.play.seed)
        self._skipped = name_of(skipped.rule), skipped.args

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        if (name_of(rule), (who, *numbers)) != self._skipped:
            super().flavour(who, rule, *numbers)


class _ForcingPlay(SeededPlay):
    def __init__(self, case: Case, roll: Roll, dice: Dice[Any], meaning: Any) -> None:
        super().__init__(case.table, case.play.seed)
        self._forced, self._meaning = (roll, dice.count, dice.sides), meaning

    def throw(self, roll: Roll, dice: Dice[T], owner: Who | None) -> T:
        thrown = super().throw(roll, dice, owner)
        if (roll, dice.count, dice.sides) != self._forced:
            return thrown
        possible = any(self._meaning == each for each, _ in dice.chances())
        return self._meaning if possible else thrown


class _RecordingPlay(SeededPlay):
    """Keeps the numbers that it worked with, as far as its stages and steps show them."""

    def __init__(self, table: Table, seed: int) -> None:
        super().__init__(table, seed)
        self.told: list[object] = [self.asked]

    def stage(self, rule: Callable[..., T], *args: Any, **named: Any) -> T:
        self.told.append((args, named))
        return rule(self, *args, **named)

    def say(self, rule: str, text: str, *whose: Who | None) -> None:
        self.told.append(text)


def check_flavour(survey: Survey) -> None:
    """Whatever is left out must change no outlook, now or after any other actions."""
    check = _FlavourCheck(survey)
    for scene in survey.scenes:
        check.scene(scene)


class _FlavourCheck:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._search = Search(survey.rng)
        self._probes_per_scene = _PROBES // len(survey.scenes)
        self._equal_meanings_by_dice: dict[str, list[tuple[Any, Any]]] = {}

    def scene(self, scene: Scene) -> None:
        played: Counter[Hashable] = Counter()
        kinds: dict[Hashable, tuple[Case, str, tuple[Table, Table]]] = {}
        for case in scene.cases:
            for summary, plain, shortened in self._short_cuts(case, played):
                with showing(case.table, case.action):
                    ends = plain.after(case.action), shortened.after(case.action)
                _report(case, summary, self._search.evidence(*ends, ()))
                kind = frozenset(each[1:] for each in difference(*ends))
                # One of each kind is probed further: the first where nobody that differs is down.
                if kind and (kind not in kinds or _is_down(kinds[kind][2])):
                    kinds[kind] = case, summary, ends
        probes = max(self._probes_per_scene // max(len(kinds), 1), _LEAST_PROBES)
        for case, summary, ends in kinds.values():
            _report(case, summary, self._probe(scene, ends, probes))

    def _short_cuts(self, case: Case, played: Counter[Hashable]) -> Iterator[_ShortCut]:
        for call in case.play.calls:
            if call.kind == "flavour":
                shown = call._replace(args=call.args[1:])
                summary = f"`play.flavour` is wrong for {shown}, which changes the odds"
                yield summary, SeededPlay(case.table, case.play.seed), _SkippingPlay(case, call)
        for roll, dice in case.play.rolls:
            played[roll, dice.count, dice.sides] += 1
            if not dice.count or played[roll, dice.count, dice.sides] > _PLAYS_PER_SCENE:
                continue
            if roll.flavour:
                first, *others = (meaning for meaning, _ in dice.chances()[:_MOST_MEANINGS])
                pairs = [(other, first) for other in others]
                problem = f"`flavour=True` is wrong for roll `{roll.name}`"
            else:
                with showing(case.table, case.action):
                    pairs = self._equal_meanings(roll, dice)
                problem = f"roll `{roll.name}` has equal meanings that act differently"
            for pair in pairs:
                plain, shortened = (_ForcingPlay(case, roll, dice, meaning) for meaning in pair)
                yield f"{problem}: {pair[0]!r} and {pair[1]!r}", plain, shortened

    def _equal_meanings(self, roll: Roll, dice: Dice[Any]) -> list[tuple[Any, Any]]:
        if (key := repr(dice)) not in self._equal_meanings_by_dice:
            self._equal_meanings_by_dice[key] = self._find_equal_meanings(roll, dice)
        return self._equal_meanings_by_dice[key]

    def _find_equal_meanings(self, roll: Roll, dice: Dice[Any]) -> list[tuple[Any, Any]]:
        """Pairs of a meaning and the equal, but not identical, one that the odds follow."""
        chances = dict(dice.chances())
        if dice.sides**dice.count <= _MOST_THROWS:
            meanings = list(map(dice.read, product(range(1, dice.sides + 1), repeat=dice.count)))
            for meaning, ways in Counter(meanings).items():
                if not isclose(ways / len(meanings), chances.get(meaning, 0)):
                    raise AssertionError(
                        f"the `chances` of roll `{roll.name}` are not those of its faces: "
                        f"{meaning!r} comes up {ways} times in {len(meanings)}"
                    )
        else:
            meanings = [dice.read(dice.throw(self._survey.rng)) for _ in range(_MOST_MEANINGS)]
        followed = {meaning: meaning for meaning in chances}
        distinct = {_in_full(meaning): meaning for meaning in meanings}
        pairs = [(each, followed.get(each, each)) for each in distinct.values()]
        return [pair for pair in pairs if _in_full(pair[0]) != _in_full(pair[1])][:_MOST_MEANINGS]

    def _probe(self, scene: Scene, ends: tuple[Table, Table], probes: int) -> Evidence | None:
        """Tries single actions until one makes the difference grow, and follows that one up."""
        found = difference(*ends)
        actions = scene.actions_telling(found)
        closer_looks: Counter[str] = Counter()
        for action in self._survey.rng.choices(actions, k=probes) if actions else ():
            for _ in range(_CLOSER_SEEDS):
                seed = self._survey.seed()
                plays = [_RecordingPlay(each, seed) for each in ends]
                mine, theirs = (play.after(action) for play in plays)
                grown = difference(mine, theirs) - found
                # If it only worked with other numbers, other dice may yet make that count.
                closer = plays[0].asked and plays[0].told != plays[1].told
                if grown or not closer or closer_looks[action.do] > _CLOSER_SEEDS * 5:
                    break
                closer_looks[action.do] += 1
            onward = []
            if grown and self._search.worth_trying(action.do, fields_in(found), fields_in(grown)):
                onward = scene.actions_telling(grown)
            if evidence := self._search.evidence(mine, theirs, onward):
                return evidence._replace(actions=(action, *evidence.actions))
        # It may take several actions to show, as with a count that matters once it reaches three.
        if self._search.worth_trying(fields_in(found)):
            return self._search.evidence(*ends, actions, _UNGUIDED_WALKS)
        return None


def _report(case: Case, summary: str, evidence: Evidence | None) -> None:
    if evidence:
        raise fault(summary, case.table, case.action, *evidence.lines("in play", "to the odds"))


def _is_down(ends: tuple[Table, Table]) -> bool:
    differing = {who for who, *_ in difference(*ends)} - {TABLE}
    return any(ends[0].states[who].outlook in DOWN for who in differing)


def _in_full(meaning: Any) -> str:
    return repr((meaning, getattr(meaning, "__dict__", None)))
