"""Training gaps that are long and narrow."""

import numpy as np
import pytest
import shapely

from plate_tools.core.inpaint.boundaries import RIDGE, Boundaries, Line
from plate_tools.core.inpaint.raster import crossed, pieces
from plate_tools.core.sphere import to_vectors
from plate_tools.core.training.corridors import around_boundary, random_corridor
from plate_tools.core.training.gap_shapes import along_lines, touched_by

BENT = np.array([[[0.0, 40], [40, 28]], [[40, 28], [80, 48]]])
STARTS, STEPS, _ = pieces(BENT, 0.5)
SEGMENTS = np.stack([STARTS, STARTS + STEPS], axis=1)
KINDS = np.full(len(SEGMENTS), RIDGE, np.uint8)


def test_most_corridors_hide_a_long_stretch_of_a_line_and_some_take_no_notice_of_it():
    rng = np.random.default_rng(0)
    hidings = [along_lines(rng, SEGMENTS, KINDS, 80) for _ in range(80)]
    assert 0.55 < np.mean([hiding.hidden.sum() / 2 > 35 for hiding in hidings]) < 0.85
    for hiding in hidings:
        cells = touched_by(hiding.gap)
        assert cells.mean() < 0.25
        assert cells[crossed(SEGMENTS[hiding.hidden], 80)].all()


@pytest.mark.parametrize("size", [16, 80])
@pytest.mark.parametrize("count", [0, len(SEGMENTS)])
def test_a_corridor_is_one_piece_inside_a_window_of_any_size(size, count):
    rng = np.random.default_rng(0)
    for _ in range(20):
        routes, half = random_corridor(rng, SEGMENTS[:count] * size / 80, KINDS[:count], size)
        area = shapely.MultiLineString(routes).buffer(half)
        assert area.geom_type == "Polygon"
        assert shapely.box(0, 0, size, size).contains(area)


def test_a_whole_corridor_runs_from_one_junction_to_the_next():
    fork = np.array([[[0.0, 0], [18, 40]], [[18, 40], [0, 80]]])
    starts, steps, _ = pieces(np.vstack([fork, 80 - fork, [[[18, 40], [62, 40]]]]), 0.5)
    segments, rng = np.stack([starts, starts + steps], axis=1), np.random.default_rng(0)
    kinds = np.full(len(segments), RIDGE, np.uint8)
    ends = [random_corridor(rng, segments, kinds, 80, True)[0][0][[0, -1]] for _ in range(50)]
    misses = np.linalg.norm(np.abs(np.subtract(ends, 40)) - (22, 0), axis=2).max(axis=1)
    assert np.mean(misses < 3.5) > 0.8


def test_a_gap_is_moved_to_hold_the_boundary_between_two_plates():
    along = np.linspace(0, 1, 400)
    ways = [(10 + 20 * along, 0 * along), *((x + 0 * along, 160 * along - 80) for x in (10, 30))]
    world = Boundaries.from_lines([Line(RIDGE, to_vectors(*way)) for way in ways])
    rng = np.random.default_rng(0)
    gaps = [around_boundary(rng, world, to_vectors(15, 5), 0.4) for _ in range(40)]
    radii = [np.degrees(radius) for centre, radius in gaps if centre @ to_vectors(20, 0) > 0.9995]
    assert radii
    assert radii == pytest.approx([12.5] * len(radii), abs=1.5)


def test_a_gap_with_no_boundary_in_view_stays():
    world, centre = Boundaries.from_lines([]), to_vectors(15, 5)
    moved, radius = around_boundary(np.random.default_rng(0), world, centre, 0.4)
    assert (*moved, radius) == (*centre, 0.4)
