"""The measures and baselines, on cases whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.architecture import Canvas
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.model_file import Model
from plate_tools.core.inpaint.window import Window, cell_centres
from plate_tools.core.sphere import EARTH_RADIUS_KM, angle_between, to_vectors
from plate_tools.core.training.cases import (
    Case,
    cut_cases,
    cut_empty_cases,
    random_scatter,
    straight_links,
)
from plate_tools.core.training.evaluation import Proposal, evaluate, false_boundaries
from plate_tools.core.training.measures import (
    boundary_cells,
    emd,
    f1,
    score,
    threshold_cells,
)
from plate_tools.core.training.raster_scores import sample_squares, tuned_emds
from plate_tools.core.training.sources.voronoi import voronoi_world
from plate_tools.core.world_grid import read_grid

SQUARE = Window.about(to_vectors(0, 0), 0.02, 48)
DIAGONAL = 48 * 2**0.5


def two_lines(shift=0):
    """Return a ridge along row 10 and a trench along row 30, both moved by some rows."""
    return [
        Line(kind, SQUARE.unproject(np.linspace((-5, row + shift), (53, row + shift), 59)))
        for kind, row in ((RIDGE, 10.5), (TRENCH, 30.5))
    ]


@pytest.fixture
def case():
    world = Boundaries.from_lines(two_lines())
    return Case(world, SQUARE, boundary_cells(world, SQUARE))


def test_measures_of_empty_and_shifted_sets():
    line, nothing = np.column_stack([np.arange(10.0), np.zeros(10)]), np.empty((0, 2))
    assert (f1(line, line), emd(line, line)) == (1, 0)
    assert (f1(line, nothing), emd(line, nothing), emd(nothing, nothing)) == (0, 1, 0)
    shifted = np.add(line, (0, 5))
    assert (f1(line, shifted), emd(line, shifted)) == (0, pytest.approx(5 / DIAGONAL))


def test_straight_links_join_the_nearest_ends_and_lead_the_odd_one_to_the_centre():
    stubs = np.array([[(-3, 9), (3, 9)], [(9, -3), (9, 3)], [(51, 40), (45, 40)]], float)
    world = Boundaries.from_lines(Line(RIDGE, SQUARE.unproject(stub)) for stub in stubs)
    pair, odd = (SQUARE.project(x.points[[0, -1]]) for x in straight_links(Case(world, SQUARE, [])))
    assert np.sort(pair, axis=0) == pytest.approx(np.array([[0, 0], [9, 9]]), abs=0.05)
    assert odd == pytest.approx(np.array([[48, 40], [24, 24]]), abs=0.05)


def test_a_proposal_is_measured_by_how_far_its_lines_are_moved(case):
    # Nine rows of the 48 are within four cells of each true line.
    chances = np.full((2, 48, 48), 0.5)
    proposal = Proposal(two_lines(2), [0.7, 0.7], [two_lines(1), two_lines(7)], chances)
    means = {name: mean for name, (mean, _) in evaluate([(case, proposal)]).items()}
    assert means == pytest.approx(
        {
            "F1, recommended": 1,
            "F1, straight links": 1,
            "F1, one alternative": 0.5,
            "EMD, recommended": 2 / DIAGONAL,
            "EMD, straight links": 0,
            "EMD, best alternative": 1 / DIAGONAL,
            "EMD, between alternatives": 6 / DIAGONAL,
            "Loose ends, recommended": 1,
            "Calibration error, probability": 0.5 - 9 / 48,
            # The lines are 58 cells long, and near the truth for 47 + 2 * sqrt(4**2 - 2**2).
            "Calibration error, support": (47 + 2 * 12**0.5) / 58 - 0.7,
        },
        abs=0.002,
        rel=0.03,
    )


def test_the_papers_protocol_finds_faint_lines_among_fainter_ones(case):
    divergence = np.zeros((48, 48), np.float32)
    divergence[[13, 33, 20]] = [[0.1], [-0.1], [0.05]]
    assert score(case.truth, threshold_cells(divergence, 0.35)).emd == 1
    assert tuned_emds(case.truth, divergence) == pytest.approx([3 / DIAGONAL] * 2)


def test_the_papers_protocol_has_one_threshold_for_both_kinds(case):
    divergence = np.zeros((48, 48), np.float32)
    divergence[[10, 20, 30]] = [[0.9], [0.5], [-0.1]]
    assert tuned_emds(case.truth, divergence) == pytest.approx([0.25, 0])


def test_random_scatter_has_the_true_counts_and_the_expected_distance(case):
    rng = np.random.default_rng(0)
    scatters = [random_scatter(case, rng) for _ in range(30)]
    assert {len(np.unique(cells, axis=0)) for scatter in scatters for cells in scatter} == {48}
    across = np.abs(np.arange(48) - [[10], [30]]).mean() / DIAGONAL
    assert across < np.mean([score(case.truth, x).emd for x in scatters]) < 1.15 * across


def test_empty_gaps_hold_no_boundary_of_any_kind():
    equator = Boundaries.from_lines([Line(OTHER, to_vectors(np.arange(0, 361, 90), 0))])
    cases = list(cut_empty_cases([equator], 20, np.random.default_rng(0)))
    from_pole = [angle_between(x.square.frame[2], to_vectors(0, 90)) for x in cases]
    assert len(cases) == 20
    assert np.abs(np.subtract(from_pole, np.pi / 2)).min() * EARTH_RADIUS_KM > 2990


def test_a_world_of_small_plates_has_no_large_empty_gap():
    rng = np.random.default_rng(0)
    assert list(cut_empty_cases([voronoi_world(rng)], 1, rng, 15000)) == []
    assert false_boundaries([]) == {}


def test_false_boundaries_are_in_kilometres():
    degree = Line(OTHER, to_vectors([0, 1], 0))
    measures = false_boundaries(Proposal(lines, [], [], None) for lines in ([degree, degree], []))
    assert measures["False boundaries, km in each of 2 empty gaps"][0] == pytest.approx(111.2, 1e-3)


def test_a_square_that_would_wrap_the_globe_is_refused(case):
    with pytest.raises(InputError, match="30000 km is too large"):
        next(cut_cases([case.world], 1, np.random.default_rng(0), 30000))


class Land(torch.nn.Linear):
    """A generator that answers with the continents that it is shown."""

    architecture = Canvas(size=96)

    def sample(self, known, facts, count, rng, progress, forecast):
        return known[:, [6, 6]].expand(count, -1, -1, -1)


def test_output_is_put_on_the_square_the_right_way_round_and_continents_only_on_request():
    rng = np.random.default_rng(1)
    land = np.kron(rng.random((9, 18)) < 0.5, np.ones((20, 20), bool))
    world = replace(voronoi_world(rng), continents=land)
    (case,) = cut_cases([world], 1, rng)
    model = Model(Land(1, 1), 0.5, {})
    (shown,), (withheld,) = (sample_squares(case, model, 1, rng, x) for x in (True, False))
    expected = read_grid(land, case.square.unproject(cell_centres(48))) > 0.5
    assert 0.2 < expected.mean() < 0.8
    assert ((shown > 0) == expected).mean() > 0.98
    assert not withheld.any()
