"""Scoring completions, and the baseline, on gaps cut from known worlds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.spatial.distance import cdist

from ..curves import evenly
from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from ..inpaint.fill import fill_gaps
from ..inpaint.model_file import Model
from ..inpaint.results import Settings
from ..sphere import EARTH_RADIUS_KM, Array, line_length
from .cases import Case, straight_links
from .measures import TOLERANCE, Score, boundary_cells, score

#: A boundary that enters the gap is continued if a line of its kind ends this many cells from it.
_CONTINUED = 0.5
_SUPPORT_BANDS = ("under 0.25", "0.25 to 0.5", "0.5 to 0.75", "0.75 to 1")

#: The mean of each measure, and its standard error.
Measures = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class Proposal:
    """The recommended lines for a case, their support, and the alternatives."""

    recommended: list[Line]
    support: list[float]
    alternatives: list[list[Line]]


def propose_with(
    model: Model, settings: Settings, continents: bool = False
) -> Callable[[Case], Proposal]:
    """Return a function that fills a case's gap with a model, which may be shown the continents."""

    def propose(case: Case) -> Proposal:
        land = case.continents if continents else None
        (filling,) = fill_gaps(case.world, [case.gap()], model, settings, continents=land)
        return Proposal(filling.recommended, filling.support, filling.alternatives)

    return propose


def evaluate(results: Iterable[tuple[Case, Proposal]]) -> Measures:
    """Return the mean of each measure over cases, and its standard error."""
    return summarize(_measure(case, proposal) for case, proposal in results)


def false_boundaries(proposals: Iterable[Proposal]) -> Measures:
    """Return the length of the lines, of any kind, proposed for gaps that truly hold none."""
    lengths = [sum(line_length(x.points) for x in one.recommended) for one in proposals]
    name = f"False boundaries, km in each of {len(lengths)} empty gaps"
    return summarize({name: length * EARTH_RADIUS_KM} for length in lengths)


def summarize(rows: Iterable[dict[str, float]]) -> Measures:
    """Average the measures of cases, leaving out those that are NaN."""
    columns = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            columns[name] += [value] if np.isfinite(value) else []
    return {
        name: (float(np.mean(values)), float(np.std(values) / np.sqrt(len(values))))
        for name, values in columns.items()
        if values
    }


def as_table(measures: Measures) -> str:
    """Return measures as a Markdown table."""
    rows = ([name, f"{mean:.3f}", f"{error:.3f}"] for name, (mean, error) in measures.items())
    return markdown(["Measure", "Mean", "Standard error"], rows)


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table."""
    head, *body = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([head, "|---" * len(header) + "|", *body])


def _measure(case: Case, proposal: Proposal) -> dict[str, float]:
    recommended, links = (
        score_lines(case, proposal.recommended),
        score_lines(case, straight_links(case)),
    )
    cells = [_cells(case, lines) for lines in proposal.alternatives]
    alternatives = [score(case.truth, one) for one in cells]
    apart = [score(*pair).emd for pair in pairwise(cells)]
    return {
        "F1, recommended": recommended.f1,
        "F1, straight links": links.f1,
        "F1, one alternative": float(np.mean([one.f1 for one in alternatives])),
        "EMD, recommended": recommended.emd,
        "EMD, straight links": links.emd,
        "EMD, best alternative": min(one.emd for one in alternatives),
        "EMD, between alternatives": float(np.mean(apart)) if apart else np.nan,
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
    return score(case.truth, _cells(case, lines))


def _cells(case: Case, lines: list[Line]) -> list[Array]:
    return boundary_cells(Boundaries.from_lines(lines), case.square)


def _loose_share(case: Case, lines: list[Line]) -> float:
    """Return the share of entering ridges and trenches that no line continues; NaN for none."""
    loose: list[bool] = []
    for kind in (RIDGE, TRENCH):
        points: Array = np.vstack([np.empty((0, 3)), *(x.points for x in lines if x.kind == kind)])
        loose += list(
            (cdist(case.crossings(kind), case.square.project(points)) > _CONTINUED).all(axis=1)
        )
    return float(np.mean(loose)) if loose else np.nan
