"""Long work reports the share that is done. The listener may raise, to abandon the work."""

from collections.abc import Callable

Progress = Callable[[float], object]


def quietly(share: float) -> None:
    pass


def part(progress: Progress, number: int, parts: int) -> Progress:
    """The listener for one of several equal parts, counted from 0."""
    return lambda share: progress((number + share) / parts)
