"""The two pipes between QGIS and the worker, and how messages are told apart in them."""

import os
import queue
import re
import threading
from collections.abc import Iterator
from typing import BinaryIO

#: The line before each message, with its size in bytes.
_HEAD = b"\nplate-tools %d\n"
_ANY_HEAD = re.compile(rb"plate-tools (\d+)\n")


def write_message(pipe: BinaryIO, message: bytes) -> None:
    """Send a message now."""
    pipe.write(_HEAD % len(message))
    pipe.write(message)
    pipe.flush()


def read_messages(pipe: BinaryIO) -> Iterator[bytes]:
    """Yield each whole message, and skip whatever an interpreter prints as it starts."""
    for head in filter(None, map(_ANY_HEAD.fullmatch, pipe)):
        size = int(head[1])
        if len(message := pipe.read(size)) == size:
            yield message


def read_requests() -> Iterator[bytes]:
    """Return the messages on standard input. When it closes, the process ends, even in mid-job.

    The system closes the pipe when QGIS ends, however it ends, so no worker is left behind.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    # On Windows, loading a library can block while a thread waits on standard input itself.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    waiting: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_relay, args=[pipe, waiting], daemon=True).start()
    return iter(waiting.get, None)


def open_replies() -> BinaryIO:
    """Take standard output for the replies; whatever a library prints goes to standard error."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def _relay(pipe: BinaryIO, waiting: queue.Queue[bytes]) -> None:
    try:
        for request in read_messages(pipe):
            waiting.put(request)
        os._exit(0)
    except BaseException as error:
        os.write(2, f"{error!r}\n".encode())
    finally:
        os._exit(1)
