"""How long computations report progress and get cancelled."""

from collections.abc import Callable

#: Called with the finished fraction, 0 to 1. It cancels the computation by raising.
Progress = Callable[[float], None]


def silent(fraction: float) -> None:
    """Ignore progress."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Return the progress of a step that takes the whole from ``start`` to ``end``."""
    return lambda fraction: progress(start + (end - start) * fraction)
