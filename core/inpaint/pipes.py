"""The worker's ends of its two pipes to QGIS."""

import os
import queue
import threading
from collections.abc import Iterator
from typing import BinaryIO


def read_requests() -> Iterator[bytes]:
    """Return the lines of standard input. When it closes, the process ends, even in mid-job.

    The system closes the pipe when QGIS ends, however it ends, so no worker is left behind.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    # On Windows, loading a library can block while a thread waits on standard input itself.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_relay, args=[pipe, lines], daemon=True).start()
    return iter(lines.get, None)


def open_replies() -> BinaryIO:
    """Take standard output for the replies; whatever a library prints goes to standard error."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def _relay(pipe: BinaryIO, lines: queue.Queue[bytes]) -> None:
    try:
        for line in pipe:
            lines.put(line)
        os._exit(0)
    except BaseException as error:
        os.write(2, f"{error!r}\n".encode())
    finally:
        os._exit(1)
