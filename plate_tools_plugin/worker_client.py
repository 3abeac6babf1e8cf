"""The worker process as QGIS sees it: kept warm between runs, killed on cancel or unload."""

import atexit
import os
import queue
import re
import subprocess  # nosec B404
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig

from ..core.errors import SetupError
from ..core.inpaint.packages import PYTHON_VARIABLE, SETTING_PLACE
from ..core.inpaint.pipes import read_messages, write_message

PYTHON_SETTING = "PLATETOOLS_PYTHON"
_POLL_SECONDS = 0.1
_REMEDY = (
    f"Check the Python interpreter under {SETTING_PLACE}, and the environment variable "
    f"{PYTHON_VARIABLE}."
)
_LESS = "Close other programs, or use a smaller MODEL or fewer vertices."
#: How Python, C++, torch and the loader of libraries say that memory ran out.
_NO_MEMORY = re.compile(r"MemoryError|bad_alloc|allocate memory|(out of|enough) memory|map segment")
_BROKEN = f"If it never works, it may not be Python 3.11 or later. {_REMEDY}"
#: Imports this copy of the package, whatever its folder is called and whatever lies beside it.
_LAUNCH = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("plate_tools", sys.argv[1])
sys.modules["plate_tools"] = importlib.util.module_from_spec(spec)
importlib.import_module("plate_tools.core.inpaint.worker").main()
"""


class Worker:
    """One running worker process."""

    def __init__(self, python: str) -> None:
        self.python = python
        self._has_replied = False
        self._replies: queue.Queue[bytes] = queue.Queue()
        try:
            self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
        except OSError as error:
            raise SetupError(
                f"Cannot make a temporary file: {error.strerror}. Free some space on the disk."
            ) from None
        try:
            self.process = subprocess.Popen(  # nosec B603
                [python, "-P", "-c", _LAUNCH, str(Path(__file__).parents[1] / "__init__.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=_environment(python),
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._log.close()
            raise SetupError(f"Cannot start {python}: {error.strerror}. {_REMEDY}") from None
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, request: dict[str, Any], check: Callable[[], None]) -> Iterator[dict[str, Any]]:
        """Yield the replies to a request, calling ``check`` often so that it can raise."""
        from ..core.inpaint import messages

        threading.Thread(target=self._send, args=[messages.dumps(request)], daemon=True).start()
        while True:
            check()
            with suppress(queue.Empty):
                reply = messages.loads(self._replies.get(timeout=_POLL_SECONDS) or self._died())
                if "error" in reply:
                    raise SetupError(reply["error"])
                if "done" in reply:
                    return
                yield reply

    def stop(self) -> None:
        """End the process."""
        self.process.kill()
        self.process.wait()
        self._log.close()
        with suppress(OSError):
            self._pipe("stdin").close()

    def _pipe(self, name: str) -> Any:
        return getattr(self.process, name)

    def _send(self, request: bytes) -> None:
        # If the process has ended, the listener reports it.
        with suppress(OSError, ValueError):
            write_message(self._pipe("stdin"), request)

    def _listen(self) -> None:
        try:
            with self._pipe("stdout") as replies:
                for reply in read_messages(replies):
                    self._has_replied = True
                    self._replies.put(reply)
        finally:
            self._replies.put(b"")

    def _died(self) -> bytes:
        code = self.process.wait()
        if self._log.closed:
            raise SetupError("Inpainting was stopped, because Plate Tools was unloaded.")
        self._log.seek(0)
        last_words = self._log.read()[-1500:].decode(errors="replace").strip()
        raise SetupError(
            f"The inpainting process ({self.python}) ended with code {code}. Run again to start a "
            f"new one. {self._cause(code, last_words)}\n{last_words}".strip()
        )

    def _cause(self, code: int, last_words: str) -> str:
        if _NO_MEMORY.search(last_words):
            return f"It ran out of memory. {_LESS}"
        if code == -9:
            return f"It was killed, perhaps for lack of memory. {_LESS}"
        return "" if self._has_replied else _BROKEN


_lock = threading.Lock()
_worker: Worker | None = None


def start_worker() -> None:
    """Let the worker import torch while the layers are read. ``borrow_worker`` reports failure."""
    if _lock.acquire(blocking=False):
        try:
            with suppress(SetupError):
                _running_worker()
        finally:
            _lock.release()


@contextmanager
def borrow_worker(check: Callable[[], None]) -> Iterator[Worker]:
    """Give one run at a time the worker. After an error or a cancel, the next gets a new one."""
    while not _lock.acquire(timeout=_POLL_SECONDS):
        check()
    try:
        yield _running_worker()
    except BaseException:
        stop_worker()
        raise
    finally:
        _lock.release()


@atexit.register
def stop_worker() -> None:
    """End the worker, if there is one."""
    global _worker
    worker, _worker = _worker, None
    if worker is not None:
        worker.stop()


def _running_worker() -> Worker:
    global _worker
    python, worker = _interpreter(), _worker
    if worker is None or worker.python != python or worker.process.poll() is not None:
        stop_worker()
        worker = _worker = Worker(python)
    return worker


def _interpreter() -> str:
    """Return the chosen Python, which may be given in quotes or as its environment's folder."""
    chosen = os.environ.get(PYTHON_VARIABLE) or ProcessingConfig.getSetting(PYTHON_SETTING) or ""
    if not (chosen := chosen.strip(" \"'")):
        return _own_python()
    path = Path(chosen).expanduser()
    return _python_in(path) or str(path)


def _python_in(folder: Path) -> str | None:
    places = (folder / name for name in ("bin/python3", "Scripts/python.exe", "python.exe"))
    return next((str(place) for place in places if place.is_file()), None)


def _own_python() -> str:
    """Return the Python that belongs to QGIS; ``sys.executable`` may be QGIS itself."""
    program = Path(sys.executable)
    if program.name.lower().startswith("python"):
        return str(program)
    # On macOS, Python may lie beside QGIS.
    beside = program.parent / "python"
    return _python_in(Path(sys.exec_prefix)) or (str(beside) if beside.is_file() else "python3")


def _environment(python: str) -> dict[str, str]:
    """Return the worker's environment; QGIS's Python paths would break another interpreter."""
    hidden = () if python == _own_python() else ("PYTHONHOME", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in hidden}
