"""Scoring completions, and the baseline, on gaps cut from known worlds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np
from scipy.spatial.distance import cdist

from ..curves import evenly, length_of
from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from ..inpaint.fill import fill_gaps
from ..inpaint.model_file import Model
from ..inpaint.results import Settings
from ..inpaint.window import cell_centres
from ..sphere import EARTH_RADIUS_KM, Array, line_length
from .calibration import BINS, calibration_error, tally
from .cases import Case, straight_links
from .measures import CELLS, TOLERANCE, Score, boundary_cells, score

#: A boundary that enters the gap is continued if a line of its kind ends this many cells from it.
_CONTINUED = 0.5

#: The mean of each measure, and its standard error.
Measures = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class Proposal:
    """The recommended lines for a case, their support, and the alternatives.

    ``probability`` holds the chances of a ridge and of a trench on the cells of the case's square.
    """

    recommended: list[Line]
    support: list[float]
    alternatives: list[list[Line]]
    probability: np.ndarray


def propose_with(
    model: Model, settings: Settings, continents: bool = False
) -> Callable[[Case], Proposal]:
    """Return a function that fills a case's gap with a model, which may be shown the continents."""

    def propose(case: Case) -> Proposal:
        land = case.continents if continents else None
        (filling,) = fill_gaps(case.world, [case.gap()], model, settings, continents=land)
        columns, rows = filling.window.project(case.square.middles()).astype(int).transpose(2, 0, 1)
        chances = np.nan_to_num(filling.probability[:, rows, columns])
        return Proposal(filling.recommended, filling.support, filling.alternatives, chances)

    return propose


def evaluate(results: Iterable[tuple[Case, Proposal]]) -> Measures:
    """Return the mean of each measure over cases, and its standard error."""
    results = list(results)
    return summarize(starmap(_measure, results)) | {
        f"Calibration error, {name}": calibration_error(list(starmap(count, results)))
        for name, count in (("probability", tally_probability), ("support", tally_support))
    }


def false_boundaries(proposals: Iterable[Proposal]) -> Measures:
    """Return the length of the lines, of any kind, proposed for gaps that truly hold none.

    The share of those gaps that get no line at all comes with it.
    """
    lengths = [sum(line_length(x.points) for x in one.recommended) for one in proposals]
    name = f"False boundaries, km in each of {len(lengths)} empty gaps"
    return summarize(
        {name: length * EARTH_RADIUS_KM, "Empty gaps left empty": float(length == 0)}
        for length in lengths
    )


def summarize(rows: Iterable[dict[str, float]]) -> Measures:
    """Average the measures of cases, leaving out those that are NaN."""
    columns: dict[str, list[float]] = defaultdict(list)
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
    }


def tally_probability(case: Case, proposal: Proposal) -> Array:
    """Tally the chances of a ridge and of a trench nearby, in every cell of the square."""
    centres = cell_centres(CELLS).reshape(-1, 2)
    near = [is_near(centres, cells) for cells in case.truth]
    return tally(proposal.probability.ravel(), np.ravel(near))


def tally_support(case: Case, proposal: Proposal) -> Array:
    """Tally the support of the recommended ridges and trenches, once for each cell of length."""
    total = np.zeros((3, BINS))
    for line, support in zip(proposal.recommended, proposal.support, strict=True):
        if line.kind in (RIDGE, TRENCH):
            plane = case.square.project(line.points)
            near = is_near(evenly(plane, 0.2), case.truth[line.kind])
            total += tally(np.full(len(near), support), near) * length_of(plane) / len(near)
    return total


def is_near(points: Array, cells: Array) -> np.ndarray:
    """Tell which plane points are within the tolerance of any of some cells."""
    return (cdist(points[:, ::-1] - 0.5, cells) <= TOLERANCE).any(axis=1)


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
