"""Long work among many visitors: sharing it between cores, reporting progress, caching results."""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = min(os.cpu_count() or 1, 4)
CELLS_WORTH_THREADS = 50_000

# Hears the share of the work that is done. It may raise, to abandon the work.
Progress = Callable[[float], object]


def quietly(share: float) -> None:
    pass


def part(progress: Progress, number: int, parts: int) -> Progress:
    """The listener for one of several equal parts, counted from 0."""
    return lambda share: progress((number + share) / parts)


def parallel_map(work: Callable[[T], R], items: Sequence[T], cells: int) -> list[R]:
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


if TYPE_CHECKING:
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):
        """In Python 3.11, the standard one holds a single lock for all instances of a class."""

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            value = vars(instance)[self.attrname] = self.func(instance)
            return value
