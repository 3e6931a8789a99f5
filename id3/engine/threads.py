"""NumPy and Arrow work outside Python's lock, so a large job can use several cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CELLS_WORTH_THREADS = 100_000
HELPERS = min((os.cpu_count() or 1) - 1, 3)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork does not copy the threads."""
    return ThreadPoolExecutor(HELPERS)


def each(work: Callable[[T], R], items: Sequence[T], cells: int) -> Iterable[R]:
    """map. The caller works too, so it never waits for helpers that are busy with another tree."""
    if cells < CELLS_WORTH_THREADS or len(items) < 2:
        return map(work, items)
    waiting, results = enumerate(items), {}

    def take_turns() -> None:
        for index, item in waiting:
            results[index] = work(item)

    helpers = []
    with suppress(RuntimeError):  # Python starts no work in threads once the main one has ended
        for _ in range(HELPERS):
            helpers.append(_pool(os.getpid()).submit(take_turns))
    take_turns()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [results[index] for index in range(len(items))]
