"""Chains of segments through a matrix of costs, whatever was fitted to the segments.

Entry (i, j) is the cost of a segment from node i to the later node j, infinite where there is
none. A chain is the array of its nodes, from the first to the last.
"""

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from ..sphere import Array

Indices = NDArray[np.intp]


def best_chains(costs: Array, most: int, progress: Progress = silent) -> dict[int, Indices]:
    """Return the least-cost chain for every possible number of segments up to ``most``.

    Examples
    --------
    >>> costs = np.array([[np.inf, 1, 5], [np.inf, np.inf, 1], [np.inf] * 3])
    >>> {count: chain.tolist() for count, chain in best_chains(costs, 5).items()}
    {1: [0, 2], 2: [0, 1, 2]}
    """
    arriving, totals = np.ascontiguousarray(costs.T), _origin(len(costs))
    links: list[Indices] = []
    chains = {}
    while len(links) < most and np.isfinite(totals[:-1]).any():
        progress(len(links) / most)
        first = np.isfinite(totals).argmax()
        link = np.zeros(len(costs), np.intp)
        link[first:] = first + (arriving[first:, first:] + totals[first:]).argmin(axis=1)
        links.append(link)
        totals = arriving[np.arange(len(costs)), link] + totals[link]
        if np.isfinite(totals[-1]):
            nodes = [len(costs) - 1]
            for link in reversed(links):
                nodes.append(link[nodes[-1]])
            chains[len(links)] = np.array(nodes[::-1])
    return chains


def chain_cost(costs: Array, chain: Indices) -> float:
    """Return the sum of the costs along a chain."""
    return float(costs[chain[:-1], chain[1:]].sum())


def penalty_ranges(counts: Indices, totals: Array) -> list[tuple[float, float] | None]:
    """Return the range of lambda in which each count has the least total + lambda * count.

    Examples
    --------
    >>> penalty_ranges(np.array([1, 2, 3]), np.array([10.0, 9.0, 2.0]))
    [(4.0, inf), None, (0.0, 4.0)]
    """
    more = counts - counts[:, None]
    ties = (totals[:, None] - totals) / np.where(more, more, 1)
    lows = np.where(more > 0, ties, 0).max(axis=1)
    highs = np.where(more < 0, ties, np.inf).min(axis=1)
    return [(float(a), float(b)) if a <= b else None for a, b in zip(lows, highs, strict=True)]


def log_sum(logs: Array) -> Array:
    """Return log(sum(exp(logs))) over the last axis; SciPy's is too slow for the inner loops."""
    top = np.maximum(logs.max(axis=-1), -1e300)
    with np.errstate(divide="ignore"):
        return top + np.log(np.exp(np.maximum(logs - top[..., None], -700)).sum(axis=-1))


class ChainOdds:
    """All chains of up to ``most`` segments, each as likely as exp(-cost / 2)."""

    def __init__(self, costs: Array, most: int, progress: Progress = silent) -> None:
        self._arriving = np.ascontiguousarray(costs.T) / -2
        self._reached = [-_origin(len(costs))]
        for count in range(most):
            progress(count / most)
            reached = log_sum(self._arriving + self._reached[-1])
            self._reached.append(np.where(reached > -1e299, reached, -np.inf))

    @property
    def by_count(self) -> Array:
        """The logarithm of the summed odds of the chains of 0, 1, 2 ... segments."""
        return np.array([reached[-1] for reached in self._reached])

    def draw(self, count: int, size: int, rng: np.random.Generator) -> Indices:
        """Draw ``size`` chains of ``count`` segments; shape (size, count + 1)."""
        nodes = [np.full(size, len(self._arriving) - 1)]
        for reached in self._reached[count - 1 :: -1]:
            logs = self._arriving[nodes[-1]] + reached
            odds = np.cumsum(np.exp(logs - logs.max(axis=1, keepdims=True)), axis=1)
            nodes.append(np.sum(odds <= rng.random((size, 1)) * odds[:, -1:], axis=1))
        return np.stack(nodes[::-1], axis=1)


def _origin(size: int) -> Array:
    return np.concatenate([[0], np.full(size - 1, np.inf)])
