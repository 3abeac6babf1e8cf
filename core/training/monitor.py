"""Reports of a run: a progress bar or plain lines, and TensorBoard. Neither package is required."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from .recipe import Review

_log = logging.getLogger(__name__)
#: The steps behind a point of a curve, and the longest silence of a log file.
_POINT_STEPS, _LINE_SECONDS = 10, 60


class _Tally:
    """The losses and the times of the steps since it was made."""

    def __init__(self) -> None:
        self.started, self._steps, self._waited = time.monotonic(), 0, 0.0
        self._sums: Counter[str] = Counter()

    def add(self, losses: Mapping[str, float], waited: float) -> None:
        self._sums.update(losses)
        self._steps += 1
        self._waited += waited

    def summary(self, batch: int) -> tuple[dict[str, float], float, float]:
        """Return the mean losses, the windows a second, and the share of the time spent waiting."""
        seconds = max(time.monotonic() - self.started, 1e-6)
        losses = {name: total / self._steps for name, total in self._sums.items()}
        return losses, self._steps * batch / seconds, self._waited / seconds


class Monitor:
    """Shows the course of a run, with a bar and a TensorBoard writer where there are any."""

    def __init__(self, steps: int, batch: int, bar: Any, writer: Any) -> None:
        self._steps, self._batch, self._bar, self._writer = steps, batch, bar, writer
        self._point, self._line = _Tally(), _Tally()

    def trained(self, step: int, losses: Mapping[str, float], waited: float, last: bool) -> None:
        """Report a step, which may be the ``last`` before a checkpoint."""
        self._point.add(losses, waited)
        self._line.add(losses, waited)
        if last or step % _POINT_STEPS == 0:
            self._plot(step)
        if self._bar is not None:
            self._bar.update()
        elif last or time.monotonic() - self._line.started > _LINE_SECONDS:
            _log.info("step %d/%d: %s", step, self._steps, _text(*self._line.summary(self._batch)))
            self._line = _Tally()

    def validated(self, step: int, review: Review) -> None:
        """Report a validation."""
        _log.info("validation at step %d: %s", step, _listed(review.measures))
        self._scalars("validation", review.measures, step)
        if self._writer and review.picture is not None:
            self._writer.add_image("validation/samples", review.picture, step, dataformats="HWC")

    def flush(self) -> None:
        """Write out the curves, so that a checkpoint is never ahead of them."""
        if self._writer:
            self._writer.flush()

    def _plot(self, step: int) -> None:
        losses, rate, waiting = self._point.summary(self._batch)
        self._scalars("train", losses, step)
        self._scalars("speed", {"windows a second": rate, "waiting for batches": waiting}, step)
        if self._bar is not None:
            self._bar.set_postfix_str(f"{_listed(losses)}, {waiting:.0%} waiting", refresh=False)
        self._point = _Tally()

    def _scalars(self, group: str, values: Mapping[str, float], step: int) -> None:
        for name, value in values.items() if self._writer else ():
            self._writer.add_scalar(f"{group}/{name.replace(' ', '_')}", value, step)


@contextmanager
def open_monitor(folder: Path, done: int, steps: int, batch: int) -> Iterator[Monitor]:
    """Report a run that has ``done`` steps behind it, with its curves in a folder."""
    with ExitStack() as stack:
        writer = _open_writer(stack, folder, done)
        bar = _open_bar(stack, done, steps) if sys.stderr.isatty() else None
        yield Monitor(steps, batch, bar, writer)


def _open_writer(stack: ExitStack, folder: Path, done: int) -> Any:
    try:
        from torch.utils.tensorboard import SummaryWriter
    except ImportError:
        _log.warning("There will be no curves or pictures. For them, run: pip install tensorboard")
        return None
    _log.info("For curves and pictures, run: tensorboard --logdir %s", folder.parent)
    # Purging hides what a killed run reported after its last checkpoint.
    return stack.enter_context(SummaryWriter(str(folder), purge_step=done + 1, flush_secs=20))


def _open_bar(stack: ExitStack, done: int, steps: int) -> Any:
    try:
        from tqdm import tqdm
        from tqdm.contrib.logging import logging_redirect_tqdm
    except ImportError:
        _log.warning("There will be no progress bar. For one, run: pip install tqdm")
        return None
    stack.enter_context(logging_redirect_tqdm())
    return stack.enter_context(tqdm(initial=done, total=steps, unit="step", dynamic_ncols=True))


def _text(losses: Mapping[str, float], rate: float, waiting: float) -> str:
    return f"{_listed(losses)}, {rate:.1f} windows/s, {waiting:.0%} of the time waiting for batches"


def _listed(values: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.4g}" for name, value in values.items())
