"""Sharing slow jobs, such as the fights of a sweep, among all the computer's cores.

The caller does the jobs from the first to the last. Once they have proved slow, a pool of worker
processes does them from the last, until the two meet. The caller never waits for a worker, so a
pool that is slow to start, or broken, costs only time.
"""

import atexit
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from io import BytesIO
from multiprocessing import current_process, parent_process
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.pool import Pool
from threading import Lock, Thread, Timer
from time import monotonic
from types import ModuleType
from typing import Any, Generic, TypeVar

from woundbook.core.errors import InvalidInput
from woundbook.core.registry import load_ruleset
from woundbook.core.ruleset import Ruleset
from woundbook.odds.simulate import Progress

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")

SECONDS_WORTH_STARTING = 2.0
"""Workers are started only if the caller expects this much work still to come."""
_SECONDS_TO_JUDGE, _SECONDS_IDLE = 0.25, 120


def on_all_cores(
    work: Callable[[JobT, Progress], ResultT], jobs: Sequence[JobT], progress: Progress
) -> list[ResultT]:
    """`work(job, progress)` for each job, in order, with the results and errors of a plain loop.

    `work` must depend only on its arguments, and call its `progress` often. The `progress` given
    here is told the part done of all the jobs, and may raise to stop them.
    """
    batch = _Batch(work, jobs, progress)
    try:
        return [batch.result(place) for place in range(len(jobs))]
    finally:
        batch.close()


def core_count() -> int:
    """How many this process may use: `WOUNDBOOK_CORES`, or else all that the system allows it."""
    if given := os.environ.get("WOUNDBOOK_CORES", "").strip():
        if not given.isdecimal() or not 1 <= int(given[:9]) <= 1_000:
            raise InvalidInput("WOUNDBOOK_CORES: must be a whole number from 1 to 1,000")
        return int(given)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Overtaken(Exception):
    """The job in hand is no longer needed from this process."""


class _Batch(Generic[JobT, ResultT]):
    def __init__(
        self, work: Callable[[JobT, Progress], ResultT], jobs: Sequence[JobT], progress: Progress
    ) -> None:
        self._work, self._jobs, self._progress = work, jobs, progress
        self._results: dict[int, ResultT] = {}
        self._began, self._place, self._next_to_send = monotonic(), 0, len(jobs) - 1
        # A worker of any pool, also of the user's own, may start no process.
        self._may_share, self._is_shared = core_count() > 1 and not current_process().daemon, False
        self._most_done, self._sending = 0.0, Lock()

    def result(self, place: int) -> ResultT:
        self._place = place
        with suppress(_Overtaken):
            self._report(0)
            self._results[place] = self._work(self._jobs[place], self._report)
        self._tell(0)
        return self._results[place]

    def close(self) -> None:
        with self._sending:
            self._place = len(self._jobs)
        if self._is_shared:
            _workers.release()

    def _report(self, of_this_job: float) -> None:
        if self._place in self._results:
            raise _Overtaken
        self._tell(of_this_job)
        waiting = len(self._jobs) - self._place - 1
        if self._may_share and waiting and (_workers.are_up or self._is_slow(of_this_job, waiting)):
            self._may_share = False
            self._share(waiting)

    def _tell(self, of_this_job: float) -> None:
        self._most_done = max(self._most_done, len(self._results) + of_this_job)
        self._progress(min(self._most_done / len(self._jobs), 1))

    def _is_slow(self, of_this_job: float, waiting: int) -> bool:
        seconds = monotonic() - self._began
        each = seconds / (self._place + max(of_this_job, 0.5))
        return seconds >= _SECONDS_TO_JUDGE and each * waiting >= SECONDS_WORTH_STARTING

    def _share(self, waiting: int) -> None:
        # A game that is not installed cannot be sent, and some systems allow no processes.
        with suppress(pickle.PicklingError, AttributeError, TypeError, InvalidInput, OSError):
            packed, size = _packed(self._work), min(core_count() - 1, waiting)
            if pool := _workers.acquire(size):
                self._is_shared = True
                # One more than there are workers, so that none idles while a result is read.
                for _ in range(size + 1):
                    self._send(pool, packed)

    def _send(self, pool: Pool, packed: bytes) -> None:
        with self._sending:
            if (place := self._next_to_send) > self._place:
                self._next_to_send -= 1
                arguments = _workers.batch.value, packed, _packed(self._jobs[place])
                pool.apply_async(_do, arguments, callback=partial(self._got, pool, packed, place))

    def _got(self, pool: Pool, packed: bytes, place: int, results: list[ResultT]) -> None:
        """A job that failed has no result. The caller will come to it, and raise its error."""
        for result in results:
            self._results[place] = result
        self._send(pool, packed)


class _Worker(SpawnProcess):
    def start(self) -> None:
        """With the user's script hidden, or a script with no main guard would be run again."""
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        # A child inherits this mask, so Ctrl-C cannot reach one that is still starting.
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            super().start()
        finally:
            sys.modules["__main__"] = script
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _Spawning(SpawnContext):
    """Never forking, which is unsafe beside a server's threads, so all systems work alike."""

    Process = _Worker


class _Workers:
    """The one pool. It serves a batch at a time, and stays up a while, with its caches warm."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._size, self._in_use = 0, Lock()
        self._idle: Timer | None = None
        self.batch: Any = None
        """The number of the present batch, in shared memory. A job of any other is dropped."""

    @property
    def are_up(self) -> bool:
        return self._pool is not None

    def acquire(self, size: int) -> Pool | None:
        """A pool of at least this size, or None if another batch has it."""
        if not self._in_use.acquire(blocking=False):
            return None
        try:
            if self._idle:
                self._idle.cancel()
            if size > self._size:
                self.stop()
                self.batch = (context := _Spawning()).RawValue("q", 0)
                self._pool, self._size = context.Pool(size, _start_work, (self.batch,)), size
        except BaseException:
            self._in_use.release()
            raise
        return self._pool

    def release(self) -> None:
        self.batch.value += 1
        self._idle = Timer(_SECONDS_IDLE, stop_workers)
        self._idle.daemon = True
        self._idle.start()
        self._in_use.release()

    def stop_if_idle(self) -> None:
        if self._in_use.acquire(blocking=False):
            self.stop()
            self._in_use.release()

    def stop(self) -> None:
        pool, self._pool, self._size = self._pool, None, 0
        if pool:
            pool.terminate()


_workers = _Workers()
# A pool that is still open as Python shuts down prints a traceback.
atexit.register(_workers.stop)


def stop_workers() -> None:
    """End the worker processes, if they are idle. They also end with the program."""
    _workers.stop_if_idle()


class _Pickler(pickle.Pickler):
    """Sends a game by its id, as caches know it by identity."""

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, Ruleset):
            return NotImplemented
        if load_ruleset(value.id) is not value:
            raise pickle.PicklingError(value.id)
        return load_ruleset, (value.id,)


def _packed(value: object) -> bytes:
    _Pickler(file := BytesIO()).dump(value)
    return file.getvalue()


# The rest runs in a worker.

_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _start_work(batch: Any) -> None:
    _workers.batch = batch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # a table's actions come first


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _do(batch: int, work: bytes, job: bytes) -> list[Any]:
    def progress(_done: float) -> None:
        if _workers.batch.value != batch:
            raise _Overtaken

    try:
        progress(0)
        return [_unpacked(work)(pickle.loads(job), progress)]
    except Exception:  # noqa: BLE001 - the caller does the job again, and raises it
        return []
