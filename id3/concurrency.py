"""Long work among many visitors: sharing it between cores, and reporting its progress."""

import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress

CORES = min(os.cpu_count() or 1, 4)
CELLS_WORTH_THREADS = 50_000

# Hears the share of the work that is done. It may raise, to abandon the work.
type Progress = Callable[[float], object]


def quietly(share: float) -> None:
    pass


def part(progress: Progress, number: int, parts: int) -> Progress:
    """The listener for one of several equal parts, counted from 0."""
    return lambda share: progress((number + share) / parts)


class Job[R]:
    """Work in a thread of its own, which goes on while its visitor moves between pages."""

    def __init__(self, work: Callable[[Progress], R]) -> None:
        self.share, self._is_cancelled, self._future = 0.0, False, Future[R]()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], R]) -> None:
        try:
            self._future.set_result(work(self._hear))
        except CancelledError:
            self._future.set_exception(CancelledError())  # a new one holds no frames in memory
        except Exception as error:
            self._future.set_exception(error)

    def _hear(self, share: float) -> None:
        if self._is_cancelled:
            raise CancelledError
        self.share = share

    def wait(self, seconds: float | None) -> bool:
        """Whether it has ended."""
        return bool(wait([self._future], seconds).done)

    def result(self) -> R:
        return self._future.result()

    def cancel(self) -> None:
        self._is_cancelled = True


def parallel_map[T, R](work: Callable[[T], R], items: Sequence[T], cells: int) -> list[R]:
    """For work that Numba, NumPy or Arrow does outside Python's lock, on so many cells in all."""
    if cells < CELLS_WORTH_THREADS or len(items) < 2 or CORES < 2:
        return [*map(work, items)]
    futures: list[Future[R]] = []
    with suppress(RuntimeError):  # Python starts no work in threads once the main one has ended
        for item in items[1:]:
            futures.append(_pool(os.getpid()).submit(work, item))
    own = {}
    try:
        # The caller works back from the end, so it never waits behind another visitor's work.
        for at in (0, *range(len(items) - 1, 0, -1)):
            if not 0 < at <= len(futures) or futures[at - 1].cancel():
                own[at] = work(items[at])
    finally:  # even after an error, nothing may go on behind the caller's back
        wait([future for future in futures if not future.cancel()])
    return [own[at] if at in own else futures[at - 1].result() for at in range(len(items))]


@functools.cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork does not copy the threads."""
    return ThreadPoolExecutor(CORES - 1)
