"""All that a seat can look up. None of it changes the campaign."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, Literal, cast, get_args

from woundbook.campaign.answering import SeatQueue
from woundbook.campaign.history import History
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.log import Log
from woundbook.campaign.replies import Mark, Pending
from woundbook.campaign.sight import Sight
from woundbook.campaign.waiting import Queue
from woundbook.core.report import Entry, Standing
from woundbook.core.ruleset import AnyRuleset, Due
from woundbook.odds.reply import Forecast

DiceSetting = Literal["own", "own_dice", "none", "all"]


class Onlooker:
    """The half of a `Seat` that only looks."""

    def __init__(self, journal: Journal, seat: str, rng: Random) -> None:
        self._journal, self._seat, self._rng = journal, seat, rng
        self._file, self._queue = journal.file, Queue(journal, rng)

    @property
    def ruleset(self) -> AnyRuleset:
        return self._journal.ruleset

    def status(self) -> Standing:
        return self.sight().standing()

    def log(
        self,
        after: int = 0,
        limit: int | None = None,
        *,
        last: int | None = None,
        who: str | None = None,
        edits: bool = False,
    ) -> list[Entry]:
        """The actions in effect, oldest first, from the one after entry `after`.

        `last` keeps only the newest so many, and `who` those that concern one character. `edits`
        adds, for the GM, changes to the cast, the sheets and the options.
        """
        return list(self.iter_log(after, limit, last=last, who=who, edits=edits))

    def iter_log(
        self,
        after: int = 0,
        limit: int | None = None,
        *,
        last: int | None = None,
        who: str | None = None,
        edits: bool = False,
    ) -> Iterator[Entry]:
        """`log` as it stands at the call, an entry at a time. Play goes on meanwhile."""
        with self._reading() as sight:
            return Log(self._journal, sight).read(after, limit, last, who, edits)

    def news(self, after: int) -> list[Entry]:
        """For a player: the entries after that one in which another seat acted on their character.

        Where the GM answered for them, the entry is among these too, and its summary says so.
        """
        with self._reading() as sight:
            return Log(self._journal, sight).news(after)

    def waiting(self) -> list[Pending]:
        """The actions that wait on a question, oldest first, and this seat's that have lapsed."""
        with self._reading() as sight:
            return self._queue_seen(sight).listed()

    def forecast(
        self,
        request: Mapping[str, Any],
        *,
        exact: bool = False,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> Forecast:
        """What a scenario's `forecast` asks, for those that it names, as they now stand.

        It raises a WoundbookError soon after `cancelled()` turns true.
        """
        from woundbook.campaign.forecasts import forecast  # noqa: PLC0415 - brings in NumPy
        from woundbook.odds.simulate import Fallback  # noqa: PLC0415

        return forecast(self.sight(), request, Fallback(exact, seed, progress), cancelled)

    def dice_setting(self) -> DiceSetting:
        """Whose dice `begin(roll="table")` rolls: the GM's own, none, or all.

        `own` also takes the default for the GM's choices, which `own_dice` asks.
        """
        with self._file.transaction():
            setting = self._journal.setting("dice")
        return cast("DiceSetting", setting) if setting in get_args(DiceSetting) else "own"

    def turn_id(self) -> str:
        """Names the present turn. It is empty unless this seat may end that turn."""
        return self.sight().turn_id

    def due(self) -> list[Due]:
        """For the GM: what the rules call for now, such as a battlecry, unless it is under way."""
        with self._reading() as sight:
            table = sight.known
            due = self.ruleset.due(table) if self._seat == GM else ()
            waiting = self._queue.live() if due else ()
        begun = {(each.fields["do"], table.spell("".join(each.by))) for each in waiting}
        return [each for each in due if (each.action["do"], each.action.get("by", "")) not in begun]

    def undoable(self) -> Mark | None:
        """What `undo` would act on now."""
        with self._reading() as sight:
            return self._history(sight).undoable()

    def picture(self) -> object:
        """A value that differs whenever what this seat sees does, and only then."""
        with self._reading() as sight:
            newest = Log(self._journal, sight).read(last=1)
            own = self._queue_seen(sight).listed(), self._history(sight).undoable()
        return sight.named, sight.turn_id, sight.allowance, own, list(newest)

    def sight(self) -> Sight:
        """For Woundbook's own front ends. Unlike the rest, it may change in any release."""
        with self._file.transaction():
            return Sight(self._journal, self._seat)

    @contextmanager
    def _reading(self) -> Iterator[Sight]:
        with self._file.transaction():
            yield Sight(self._journal, self._seat)

    def _queue_seen(self, sight: Sight) -> SeatQueue:
        return SeatQueue(self._queue, sight, self._journal.table())

    def _history(self, sight: Sight) -> History:
        return History(self._journal, self._queue, sight)
