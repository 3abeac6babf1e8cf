"""What a process and its descendants hold. It is read from /proc, so it needs Linux."""

import gc
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_POLL_SECONDS = 0.05


def descendants() -> list[int]:
    """Return the processes that this one started, and theirs, with those not yet reaped."""
    running = [int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit()]
    return [pid for pid in running if _descends(pid)]


def footprint() -> dict[str, float]:
    """Return what this process and its descendants hold now."""
    gc.collect()
    family = [os.getpid(), *descendants()]
    return {
        "MB": sum(_status(pid, "VmRSS") for pid in family) / 1e3,
        "processes": len(family),
        "Python threads": threading.active_count(),
        "open files": sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in family),
        "temporary files": len(list(Path(tempfile.gettempdir()).rglob("*"))),
    }


@contextmanager
def watching_memory() -> Iterator[list[float]]:
    """Give a list that fills with the sum, in MB, of the peak memory of each live descendant."""
    peaks, done = [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            peaks.append(sum(_status(pid, "VmHWM") for pid in descendants()) / 1e3)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield peaks
    finally:
        done.set()
        thread.join()


@cache
def _descends(pid: int) -> bool:
    parent = _status(pid, "PPid")
    return parent == os.getpid() or (parent > 0 and _descends(parent))


def _status(pid: int, name: str) -> int:
    """Return a number about a process; 0 if it has ended."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split(f"\n{name}:")[1].split()[0])
    return 0
