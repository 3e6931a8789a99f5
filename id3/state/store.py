"""Every visitor's work, kept in memory through a reload, within a budget."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from id3.errors import InputError

from .session import Session

BUDGET_VARIABLE = "ID3_EXPLORER_MEMORY_MB"
KEPT_SECONDS = 3600  # after a tab closes
RESTING_SECONDS = 120  # after so long it was no reload, and its searches can go
OWN_BYTES = 500_000_000  # what the server needs with no table
CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
FULL = (
    "The computer that runs this app has no memory to spare for it. Close a table on the Data "
    "page, open a smaller file, or try again when others have finished."
)

Key = tuple[str, str]  # a secret that only the browser has, and the name in the tab's address


@dataclass
class Entry:
    session: Session
    last_seen: float
    connections: set[str] = field(default_factory=set)


class Store:
    def __init__(
        self,
        budget: int,
        is_connected: Callable[[str], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.budget, self._is_connected, self._clock = budget, is_connected, clock
        self._entries: dict[Key, Entry] = {}
        self._reserved, self._lock = 0, threading.RLock()

    def find(self, key: Key, connection: str) -> Session | None:
        with self._lock:
            if entry := self._entries.get(key):
                entry.connections.add(connection)
                entry.last_seen = self._clock()
            return entry.session if entry else None

    def add(self, key: Key, connection: str, session: Session) -> None:
        """A new visitor is never refused: the samples take next to nothing."""
        with self._lock:
            self._entries[key] = Entry(session, self._clock(), {connection})
            self.sweep()

    def sweep(self, needed: int = 0) -> bool:
        """Drop closed tabs that have expired, then others, oldest first, until so much is free."""
        with self._lock:
            now, closed = self._clock(), []
            for key, entry in self._entries.items():
                entry.connections = {*filter(self._is_connected, entry.connections)}
                if entry.connections:
                    entry.last_seen = now
                else:
                    closed.append((entry.last_seen, key))
            for last_seen, key in closed:
                if now - last_seen > RESTING_SECONDS:
                    self._entries[key].session.rest()
            sizes = {key: entry.session.size for key, entry in self._entries.items()}
            free = self.budget - self._reserved - sum(sizes.values())
            is_enough = free + sum(sizes[key] for _, key in closed) >= needed
            for last_seen, key in sorted(closed):
                if now - last_seen > KEPT_SECONDS or (free < needed and (is_enough or free < 0)):
                    self._entries.pop(key).session.rest()
                    free += sizes[key]
            return is_enough

    @contextmanager
    def room(self, size: int) -> Iterator[None]:
        """Hold so many bytes while a file is opened, or refuse it."""
        with self._lock:
            if not self.sweep(size):
                raise InputError(FULL)
            self._reserved += size
        try:
            yield
        finally:
            with self._lock:
                self._reserved -= size


def memory_budget() -> int:
    """Half of what the machine, the container or the process's own limit leaves for tables."""
    if megabytes := os.environ.get(BUDGET_VARIABLE):
        return int(megabytes) * 1_000_000
    limits = [psutil.virtual_memory().total - OWN_BYTES]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such file, or “max”
            limits.append(int(Path(path).read_text()) - OWN_BYTES)
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        if (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(cap - process.memory_info().vms - OWN_BYTES)
    return max(min(limits) // 2, 50_000_000)
