"""A configuration is filled with the very same lines anywhere on the globe."""

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from plate_tools.core.inpaint.architecture import Canvas
from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import area_as_drawn, find_gaps
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.inpaint.setting import Setting
from plate_tools.core.sphere import EARTH_RADIUS_KM, to_lonlat, to_vectors
from plate_tools.core.training.worlds import Worlds

BOX = shapely.box(-25, -20, 25, 20)
HOME = Rotation.identity()
MOVES = {
    "antimeridian": Rotation.from_euler("z", 173.3, degrees=True),
    "half a turn": Rotation.from_euler("z", 180, degrees=True),
    "north pole": Rotation.from_euler("y", -90, degrees=True),
    "near the south pole": Rotation.from_euler("xyz", (40, 81, 170), degrees=True),
}
each_move = pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
#: Their two halves are alike, so no direction has most of them.
CROSS = Boundaries.from_lines(
    [
        Line(RIDGE, to_vectors([0, 0], [-60, 60])),
        Line(TRENCH, to_vectors([-60, 60], [0, 0])),
    ]
)


@pytest.fixture(scope="module")
def world():
    return Worlds(["earthlike"], "validation", 3).sample(1)[0].boundaries


def moved(world, move, outline=None):
    """Return the lines and the gap, whose vertices have seven decimals, as in many files."""
    ring = shapely.get_coordinates(outline or BOX.segmentize(1))
    ring = np.column_stack(to_lonlat(move.apply(to_vectors(*ring.T)))).round(7)
    arcs = world.arcs @ move.as_matrix().T
    return Boundaries(arcs, world.kinds), find_gaps([area_as_drawn(ring)])


def image_of(known, gaps):
    return Setting(known, gaps[0], gaps, Canvas()).steady().image


def networks(world, move):
    (filling,) = fill_gaps(*moved(world, move), read_model(), Settings())
    return [filling.recommended, *filling.alternatives]


@pytest.fixture(scope="module")
def at_home(world):
    return networks(world, HOME)


@each_move
def test_every_completion_moves_with_the_gap(world, at_home, move):
    assert len(at_home[0]) > 2
    for found, expected in zip(networks(world, move), at_home, strict=True):
        for line, same in zip(found, expected, strict=True):
            assert line.kind == same.kind
            apart = np.linalg.norm(line.points - move.apply(same.points), axis=1) * EARTH_RADIUS_KM
            # Only the ends follow the edge as the map draws it.
            assert apart[1:-1].max(initial=0) < 0.01
            assert apart.max() < 20


def test_a_box_of_four_corners_looks_the_same_when_the_antimeridian_cuts_it(world):
    here, there = (image_of(*moved(world, move, BOX)) for move in (HOME, MOVES["antimeridian"]))
    assert there == pytest.approx(here, abs=1e-6)


@each_move
def test_a_symmetric_configuration_looks_the_same_too(move):
    here, there = (image_of(*moved(CROSS, x))[:7] for x in (HOME, move))
    assert any(np.array_equal(there, np.rot90(here, k, (1, 2))) for k in (0, 2))


@pytest.mark.parametrize("top", [89, 89.9, 89.99999, 90])
def test_a_cap_that_stops_short_of_the_pole_keeps_its_area_and_its_entries(top):
    gaps = find_gaps([shapely.box(-180, 45, 180, top)])
    known = Boundaries.from_lines([Line(RIDGE, to_vectors([30, 30], [0, 60]))])
    scene = Setting(known, gaps[0], gaps, Canvas()).steady()
    assert scene.area.area == pytest.approx(np.pi * 30**2, rel=1e-3)
    assert len(scene.entries) == 1


def test_lines_meet_the_known_ones_on_the_edge_as_the_map_draws_it():
    # Between its vertices, this edge lies up to 2.9 km south of a great circle.
    edge = [(lon, 60) for lon in range(-14, 15, 4)]
    gaps = find_gaps([shapely.Polygon([*edge, (14, 20), (-14, 20)])])
    known = Boundaries.from_lines([Line(RIDGE, to_vectors([0, 0], [0, 80]))])
    (filling,) = fill_gaps(known, gaps, read_model(), Settings())
    for lines in (filling.recommended, *filling.alternatives):
        points = np.vstack([line.points for line in lines])
        assert cdist(to_vectors([0], [60]), points).min() * EARTH_RADIUS_KM < 0.05
        assert shapely.dwithin(gaps[0].area, shapely.points(*to_lonlat(points)), 1e-3).all()
