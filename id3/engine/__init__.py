"""Table → Tree. Start with builder.py.

Functions marked @compiled are plain Python that Numba turns into machine code. With
NUMBA_DISABLE_JIT=1 they run as they stand, so a debugger can step through them.
"""

import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def compiled[F: Callable[..., Any]](function: F) -> F:
    """Compiled on first use, and kept on disk. It cannot make arrays, so it is handed them."""
    # Numba's cache would not notice a change in another file, or a wish for bounds checks.
    function.__qualname__ += f"_{_SOURCES:x}_{os.environ.get('NUMBA_BOUNDSCHECK')}"
    # Counting references to the arrays (_nrt) would take longer than searching a small node.
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
    options["no_cfunc_wrapper"] = True  # no C calls these, and it takes time to compile
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # there is no folder to write to
        return numba.njit(**options)(function)
