"""Freeing old trees, which refer to their own nodes and so wait for the garbage collector.

Streamlit would collect after every repaint, and that takes longer than the repaint itself.
"""

import gc
import threading

SECONDS_BETWEEN = 2

_waiting = threading.Lock()


def collect_soon() -> None:
    if _waiting.acquire(blocking=False):
        timer = threading.Timer(SECONDS_BETWEEN, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _waiting.release()
    gc.collect()
