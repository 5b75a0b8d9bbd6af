"""One fight of a forecast, played through the referee so that it can be read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import Refused
from woundbook.core.questions import Choice, Roll
from woundbook.core.record import Record
from woundbook.core.referee import Referee
from woundbook.core.table import Table, Who
from woundbook.odds.fights import intents
from woundbook.odds.fights.lineup import NO_PLAN, BattlePlan, read_lineup
from woundbook.odds.fights.moves import Turn
from woundbook.odds.fights.playing import Battle, Endings
from woundbook.odds.fights.tactics import Picked
from woundbook.odds.fights.turns import Fights
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.simulator import Runs, Simulator
from woundbook.odds.sampling.states import STANDING, States

T = TypeVar("T")

_FIGHTS_TRIED, _MOST_FIGHTERS_TRIED = 41, 600


class WatchedEntry(NamedTuple):
    round: int
    """0 for the opening, and 1 more than the last for the aftermath."""
    text: str = ""
    """What happened, if it was no action."""
    action: Action | None = None
    """With every answer, so that the referee plays it the same way again."""
    record: Record | None = None


class WatchedFight(NamedTuple):
    table: Table
    """As it starts."""
    entries: list[WatchedEntry]
    result: Literal["party", "enemies", "undecided"]
    rounds: int
    end: dict[Who, Any]
    """Everyone's state after the last entry, as the odds had it."""


def watch_fight(
    table: Table,
    asked: object,
    seed: int = 0,
    which: Literal["typical", "worst"] = "typical",
    plan: BattlePlan = NO_PLAN,
) -> WatchedFight:
    """The middle or the worst for the party, of a few dozen fights. Raises InvalidInput."""
    battle = Battle(read_lineup(table, asked))
    lineup = battle.lineup
    count = min(_FIGHTS_TRIED, _MOST_FIGHTERS_TRIED // max(len(lineup.combatants), 1))
    with battle.simulator(seed, plain=True) as simulator:
        tried = battle.play(simulator, battle.tactics(simulator, plan), Runs(np.arange(count)))
    worst_first = sorted(range(count), key=lambda run: _how_well(battle, tried, run))
    run = worst_first[0 if which == "worst" else count // 2]

    watcher = _Watcher(lineup.table, battle.moves.all, States(table.ruleset), seed)
    tactics = battle.tactics(watcher, plan)
    ended = battle.play(watcher, tactics, Runs(np.array([run])), script=_Narrated)
    stands, size = ended.footings[0] == STANDING, len(lineup.side("party"))
    result: Literal["party", "enemies", "undecided"] = "enemies"
    if stands[:size].any():
        result = "undecided" if stands[size:].any() else "party"
    end = {who: ended.after.values[places[0]] for who, places in ended.after.states.items()}
    return WatchedFight(lineup.table, watcher.entries, result, int(ended.rounds[0]), end)


def _how_well(battle: Battle, endings: Endings, run: int) -> tuple[bool, float]:
    """Whether the party lost nobody, and by how much more of it is left than of the enemies."""
    lineup, lead = battle.lineup, 0.0
    for fighter, state in enumerate(endings.states[run]):
        side = lineup.combatants[fighter].side
        left = battle.worth.health(fighter, endings.after.values[state], 0) / len(lineup.side(side))
        lead += left if side == "party" else -left
    return not endings.lost_someone[run], lead


class _Noting(OneRun):
    """Writes down the answer to each question."""

    def __init__(self, table: Table, move: Move, rng: Random) -> None:
        super().__init__(table, move, rng)
        self.given: dict[str, list[str]] = defaultdict(list)

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if faces := dice.throw(self._rng):
            self.given[roll.name].append(" ".join(map(str, faces)))
        return dice.read(faces)

    def choose(self, choice: Choice, options: Sequence[T], *args: Any, **named: Any) -> T:
        option = super().choose(choice, options, *args, **named)
        if len(options) > 1:
            self.given[choice.name].append(str(option))
        return option


class _Watcher(Simulator):
    """The plain player of one run, which keeps a log."""

    def __init__(self, table: Table, moves: Sequence[Move], states: States, seed: int) -> None:
        super().__init__(table, moves, states, seed)
        self.entries: list[WatchedEntry] = []
        self.round = 0

    def _play_one(self, table: Table, move: Move, rng: Random) -> tuple[OneRun, bool]:
        play = _Noting(table, move, rng)
        goes_on = play.run()
        answers = {name: tuple(given) for name, given in play.given.items()}
        action = move.action.model_copy(update={"answers": answers})
        try:
            record = Referee(table, action, rng).run()[1]
        except Refused:
            return play, goes_on
        self.entries.append(WatchedEntry(self.round, "", action, record))
        return play, goes_on


class _Narrated(Fights):
    """Tells its watcher the round, and what a fighter does that is no action."""

    _simulator: _Watcher

    def play(self, report: Callable[[int], None]) -> None:
        super().play(report)
        self._simulator.round = int(self.rounds[0]) + 1

    def _play(self, turn: Turn, moves: Any, purpose: int) -> Any:
        self._simulator.round = int(self.rounds[0])
        return super()._play(turn, moves, purpose)

    def _record(self, turn: Turn, picked: Picked) -> None:
        super()._record(turn, picked)
        intent = self._tactics.intents[picked.intents[0]]
        fighter, target = (self._lineup.name(each[0]) for each in (turn.fighters, picked.targets))
        said = {intents.FALL_BACK: "falls back", intents.NOTHING: "can do nothing"}
        text = said.get(intent.name, "") if intent.option is None else ""
        if intent.metres > (intent.option is not None):
            text = f"moves {intent.metres} m towards {target}"
        if text:
            self._simulator.entries.append(WatchedEntry(int(self.rounds[0]), f"{fighter} {text}"))
