"""Choosing, among the variants of sampled networks, the best one and those that cover the rest."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np
from scipy import special

from ..sphere import Array
from .boundaries import Line
from .expectation import Expectation, ratio
from .polylines import cells_of, segments_and_kinds
from .raster import Image, draw, widen
from .variants import Variants

#: How much the expected F1 of ridges, trenches and other boundaries counts.
_WEIGHTS = np.array([0.5, 0.5, 0.05])
#: What a change costs in F1, so that a sample is kept as it is unless there is a gain.
_CHANGE = 0.01
#: Away from its likeliest place, a kind turns up about once in this sum of probability.
_ELSEWHERE = 200.0
#: Where a kind is present, its usual length in cells is (sum of probability) / breadth + _LEAST.
_LEAST = 6.0
#: The standard deviation of the logarithm of the true length about that.
_SPREAD = 0.45
#: Cells added to lengths before they are compared, so that short ones do not differ by much.
_SHORT = 3
#: The quantiles that stand for all possible lengths of a kind.
_LEVELS = (np.arange(10) + 0.5) / 10
#: What F1 is worth against a wrong length, in the recommendation and in the alternatives.
_WORTH_ALONE, _WORTH_AMONG = 2.0, 0.5
#: So many times, each alternative is chosen again with the others in place.
_ROUNDS = 2

#: The position of a network, and that of one of its variants.
Choice = tuple[int, int]


class Contest:
    """The variants of some networks, judged by the chance that each kind is near each cell.

    Parameters
    ----------
    charges
        What is taken from the F1 of each network's variants, or less in a gap that holds much.
    """

    def __init__(
        self, networks: Sequence[Variants], charges: Sequence[float], expectation: Expectation
    ) -> None:
        peaks, totals = expectation.chances.max(axis=1), expectation.chances.sum(axis=1)
        presence = 1 - (1 - peaks) * np.exp(-totals / _ELSEWHERE)
        judged = [expectation.judge(network.segments, network.kinds) for network in networks]
        lengths, f1 = (np.hstack(part) for part in zip(*judged, strict=True))
        counts = [len(network.kinds) for network in networks]
        self._networks = np.repeat(np.arange(len(counts)), counts)
        self._variants = np.concatenate([np.arange(count) for count in counts])
        self._doubtful = np.concatenate([network.doubtful for network in networks])
        # To draw nothing of a kind is wholly right if there is none.
        self._f1 = _WEIGHTS @ np.where(lengths > 0, f1, 1 - presence[:, None])
        self._f1 -= expectation.sparseness * np.repeat(charges, counts)
        self._f1 -= _CHANGE * (self._variants > 0)
        ridge, trench = map(_misfits, lengths[:2], totals[:2] / expectation.breadth, presence)
        self._misfits = (ridge[:, :, None] + trench[:, None]).reshape(len(ridge), -1) / 2

    def best(self, count: int) -> list[Choice]:
        """Return the best variants of different networks: by expected F1, less a wrong length.

        None is doubtful: to mend a length that way would contradict the probability.
        """
        order = np.argsort(self._misfits.mean(axis=1) - _WORTH_ALONE * self._f1, kind="stable")
        order = order[~self._doubtful[order]]
        firsts = np.sort(np.unique(self._networks[order], return_index=True)[1])
        return [self._choice(at) for at in order[firsts[:count]]]

    def spread(self, count: int) -> list[Choice]:
        """Return variants of different networks, the best first.

        Whatever lengths of ridge and trench the gap truly holds, one of them should come near.
        """
        costs = self._misfits - _WORTH_AMONG * self._f1[:, None]
        chosen: dict[int, int] = {}
        for place in islice(cycle(range(count)), (1 + _ROUNDS) * count):
            chosen.pop(place, None)
            others = list(chosen.values())
            left = np.minimum(costs, costs[others].min(axis=0, initial=np.inf)).mean(axis=1)
            left[np.isin(self._networks, self._networks[others])] = np.inf
            # Of those that add nothing, the best on its own is taken.
            chosen[place] = int(np.argmin(left - 1e-3 * self._f1))
        return [self._choice(at) for at in sorted(chosen.values(), key=lambda x: costs[x].mean())]

    def _choice(self, at: int | np.intp) -> Choice:
        return int(self._networks[at]), int(self._variants[at])


def shares_near(networks: Sequence[Sequence[Line]], size: int) -> Image:
    """Return the share of networks that have each kind of line near each cell."""
    drawn = np.array([draw(*segments_and_kinds(lines), size) for lines in networks])
    return widen(drawn).mean(axis=0, dtype=np.float32)


def support(line: Line, probability: Image) -> float:
    """Return the probability of a line's kind, averaged along it."""
    return float(probability[line.kind][cells_of(line.points)].mean())


def _misfits(lengths: Array, expected: float, presence: float) -> Array:
    """Return the share by which each length (rows) misses each possible true one (columns)."""
    levels = 1 - ratio(1 - _LEVELS, presence)
    usual = ratio(expected, presence) + _LEAST + _SHORT
    truths = np.maximum(usual * np.exp(_SPREAD * special.ndtri(levels.clip(0))), _SHORT)
    ratios = (lengths[:, None] + _SHORT) / truths
    return 1 - np.minimum(ratios, 1 / ratios)
