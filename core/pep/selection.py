"""Choosing the number of stages."""

from dataclasses import dataclass, field

import numpy as np

from ..errors import InputError
from ..sphere import Array
from .bounds import Bounds
from .chains import Indices, chain_cost, penalty_ranges
from .limits import MAX_STAGES
from .noise import SEARCH_FLOOR, Noise
from .results import Chain, Search
from .settings import Method, Selection, Settings

#: An automatic choice leaves at least this share of the data to measure the scatter.
SPARE = 0.1
#: A further stage must make the path e times as probable, so that the prior alone adds none.
THRIFT = 2


@dataclass(frozen=True)
class Candidates:
    """The best chain for each number of stages, through ``costs`` between nodes at ``ages``.

    ``repeats`` is the number of poles that one unknown can fit exactly, as they share a place.
    ``least`` holds, by count, a lower cost by which to judge that count, if there is one.
    """

    ages: Array
    costs: Array
    chains: dict[int, Indices]
    bounds: Bounds
    repeats: float = 1.0
    least: dict[int, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.chains:
            raise InputError(f"The {self._path} cannot be cut into stages. {self._remedy}")

    @property
    def counts(self) -> Indices:
        """The numbers of stages that are possible, ascending."""
        return np.array(list(self.chains))

    @property
    def totals(self) -> Array:
        """The cost of each chain."""
        return np.array([chain_cost(self.costs, chain) for chain in self.chains.values()])

    def scores(self, noise: Noise, evidence: Array | None = None) -> Array:
        """Return the score of each count; the lowest wins.

        ``evidence``, the log probability of each count from 0 up, replaces the BIC's estimate.
        """
        settings, counts = self.bounds.settings, self.counts
        if settings.penalty is not None and not settings.segments:
            return self.totals + settings.penalty * counts
        size, unknowns = sizes(settings.method, len(self.bounds.ages), counts)
        totals = np.minimum(self.totals, [self.least.get(count, np.inf) for count in counts])
        misfits = totals / noise.search_variance
        independent = max(size[0] / noise.inflation, 8)
        if settings.selection == Selection.ELBOW:
            scores = _elbow(counts, totals, size - unknowns * self.repeats, size[0])
        elif settings.selection == Selection.AIC:
            scores = misfits + 2 * unknowns + 6 * (counts - 1)
        elif evidence is None:
            scores = misfits + np.log(independent) * (unknowns + 2 * (counts - 1))
        else:
            scores = -2 * evidence[counts] + THRIFT * counts
        # Continuity takes two unknowns away at each change point, and its age adds one.
        joints = (counts - 1) * (-1 if settings.method == Method.KINEMATIC else 1)
        spare = (unknowns + joints) * self.repeats <= (1 - SPARE) * size
        return np.where(spare | (counts == counts[0]), scores, np.inf)

    def choose(self, scores: Array) -> int:
        """Return the number of stages that was asked for, or else the one with the best score."""
        count = self.bounds.settings.segments
        if count and count not in self.chains:
            raise InputError(
                f"SEGMENTS is {count}, but the {self._path} allows {self.counts[0]} to "
                f"{self.counts[-1]} stages. {self._remedy}"
            )
        return count or int(self.counts[scores.argmin()])

    def ladder(self, most: int) -> list[Indices]:
        """Return chains of up to ``most`` stages: all the short ones, and fewer of the long."""
        counts = self.counts[self.counts <= max(most, self.counts[0])]
        rungs = np.unique(np.geomspace(1, len(counts), 16).round().astype(int)) - 1
        return [self.chains[count] for count in counts[rungs]]

    def search(self, scores: Array, count: int) -> Search:
        """Return the record of the search that chose ``count``."""
        totals = self.totals
        rows = zip(
            self.chains.values(), totals, scores, penalty_ranges(self.counts, totals), strict=True
        )
        chains = tuple(
            Chain(tuple(self.ages[nodes[1:-1]].tolist()), float(total), float(score), penalties)
            for nodes, total, score, penalties in rows
        )
        others = [chain for chain in chains if chain.count != count and chain.score < np.inf]
        others.sort(key=lambda chain: chain.score)
        return Search(self.ages, self.costs, chains, tuple(others[:2]))

    @property
    def _path(self) -> str:
        ages = self.bounds.ages
        return f"path of {len(ages)} poles over {ages[-1] - ages[0]:g} Myr"

    @property
    def _remedy(self) -> str:
        return f"{self.bounds.rule} The limit is {MAX_STAGES} stages. Change one of these settings."


def sizes(method: Method, poles: int, counts: Indices) -> tuple[Array, Array]:
    """Return the numbers of residuals and of unknowns, without the ages of the change points."""
    stages = counts.astype(np.float64)
    if method == Method.KINEMATIC:
        return np.full(len(stages), 2.0 * poles), 5 * stages
    return poles + stages - 1, (3 if method == Method.SMALL_CIRCLES else 2) * stages


def _elbow(counts: Indices, totals: Array, dof: Array, size: float) -> Array:
    """Return the log misfit per degree of freedom above the straight line through its ends.

    The line is kept steep enough that noise alone makes no elbow.
    """
    logs = np.log(np.maximum(totals / np.maximum(dof, 1), SEARCH_FLOOR**2))
    last = max(int(np.sum(dof >= size / 2)), 1) - 1
    slope = (logs[0] - logs[last]) / (counts[last] - counts[0] + 1)
    return logs + max(slope, 4 * np.log(size) / size) * counts


def reason(settings: Settings, search: Search, count: int) -> str:
    """Say how the number of stages came about."""
    stages = f"{count} stage{'s' * (count > 1)}"
    if settings.breaks:
        return f"The fixed breaks make {stages}."
    if settings.segments:
        return f"SEGMENTS asks for {stages}."
    if settings.penalty is not None:
        return f"The least-cost chain at lambda = {settings.penalty:g} has {stages}."
    rule = "The elbow" if settings.selection == Selection.ELBOW else settings.selection.name
    if settings.selection == Selection.BIC and settings.method == Method.KINEMATIC:
        rule = "The Bayesian evidence, which BIC approximates,"
    others = " and ".join(str(chain.count) for chain in search.alternatives)
    return f"{rule} chose {stages}" + (f"; next best: {others}." if others else ".")
