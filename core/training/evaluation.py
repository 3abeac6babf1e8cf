"""Scoring completions, and the baseline, on gaps cut from known worlds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from ..inpaint.fill import fill_gaps
from ..inpaint.model_file import Model
from ..inpaint.polylines import evenly
from ..inpaint.results import Settings
from ..sphere import Array
from .cases import Case, straight_links
from .measures import TOLERANCE, Score, boundary_cells, score

#: A boundary that enters the gap is continued if a line of its kind ends this many cells from it.
_CONTINUED = 0.5
_SUPPORT_BANDS = ("under 0.25", "0.25 to 0.5", "0.5 to 0.75", "0.75 to 1")


@dataclass(frozen=True)
class Proposal:
    """The recommended lines for a case, their support, and the alternatives."""

    recommended: list[Line]
    support: list[float]
    alternatives: list[list[Line]]


def propose_with(model: Model, settings: Settings) -> Callable[[Case], Proposal]:
    """Return a function that fills a case's gap with a model."""

    def propose(case: Case) -> Proposal:
        (filling,) = fill_gaps(case.world, [case.gap()], model, settings)
        return Proposal(filling.recommended, filling.support, filling.alternatives)

    return propose


def evaluate(results: Iterable[tuple[Case, Proposal]]) -> dict[str, tuple[float, float]]:
    """Return the mean of each measure over cases, and its standard error."""
    rows = [_measure(case, proposal) for case, proposal in results]
    columns = {name: [row[name] for row in rows if np.isfinite(row[name])] for name in rows[0]}
    return {
        name: (float(np.mean(values)), float(np.std(values) / np.sqrt(len(values))))
        for name, values in columns.items()
        if values
    }


def as_table(measures: dict[str, tuple[float, float]]) -> str:
    """Return measures as a Markdown table."""
    rows = [f"| {name} | {mean:.3f} | {error:.3f} |" for name, (mean, error) in measures.items()]
    return "\n".join(["| Measure | Mean | Standard error |", "|---|---|---|", *rows])


def _measure(case: Case, proposal: Proposal) -> dict[str, float]:
    recommended, links = (
        score_lines(case, proposal.recommended),
        score_lines(case, straight_links(case)),
    )
    alternatives = [score_lines(case, lines) for lines in proposal.alternatives]
    return {
        "F1, recommended": recommended.f1,
        "F1, straight links": links.f1,
        "F1, one alternative": float(np.mean([one.f1 for one in alternatives])),
        "EMD, recommended": recommended.emd,
        "EMD, straight links": links.emd,
        "EMD, best alternative": min(one.emd for one in alternatives),
        "Loose ends, recommended": _loose_share(case, proposal.recommended),
    } | _right_by_support(case, proposal)


def _right_by_support(case: Case, proposal: Proposal) -> dict[str, float]:
    """Return the share of proposed ridge and trench that is near the truth, in bands of support."""
    bands: list[list[bool]] = [[] for _ in _SUPPORT_BANDS]
    for line, support in zip(proposal.recommended, proposal.support, strict=True):
        if line.kind in (RIDGE, TRENCH):
            cells = evenly(case.square.project(line.points), 1)[:, ::-1] - 0.5
            near = (cdist(cells, case.truth[line.kind]) <= TOLERANCE).any(axis=1)
            bands[min(int(support * len(bands)), len(bands) - 1)] += list(near)
    return {
        f"Right, of lines with support {name}": float(np.mean(band)) if band else np.nan
        for name, band in zip(_SUPPORT_BANDS, bands, strict=True)
    }


def score_lines(case: Case, lines: list[Line]) -> Score:
    """Score lines against the truth of a case."""
    return score(case.truth, boundary_cells(Boundaries.from_lines(lines), case.square))


def _loose_share(case: Case, lines: list[Line]) -> float:
    """Return the share of entering ridges and trenches that no line continues; NaN for none."""
    loose: list[bool] = []
    for kind in (RIDGE, TRENCH):
        points: Array = np.vstack([np.empty((0, 3)), *(x.points for x in lines if x.kind == kind)])
        loose += list(
            (cdist(case.crossings(kind), case.square.project(points)) > _CONTINUED).all(axis=1)
        )
    return float(np.mean(loose)) if loose else np.nan
