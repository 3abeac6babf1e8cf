"""Gaps with capes and islands, up to the ocean around a supercontinent."""

import numpy as np
import pytest
import shapely
from test_vectorizing import GAP, NO_HINTS, scene_of, shapes, stroke_through

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.bridges import bridge
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.joining import count_flaws, finish, join
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.results import Settings, kilometres
from plate_tools.core.polygons import WORLD, buffered
from plate_tools.core.sphere import to_lonlat, to_vectors

ENDS = [(RIDGE, [(-50, 0), (-19, 0)]), (RIDGE, [(19, 0), (50, 0)])]


def joined_across(land, known=ENDS, latitude=0):
    _, scene = scene_of(known, find_gaps([GAP.area - land]))
    stroke = stroke_through(scene, RIDGE, (-20, 0), (-10, latitude), (10, latitude), (20, 0))
    lines = join([stroke], scene, NO_HINTS)
    assert scene.area.buffer(1e-6).covers(shapes(lines, RIDGE)).all()
    assert count_flaws(lines, scene) == 0
    return [np.column_stack(to_lonlat(scene.window.unproject(x.points))) for x in lines]


@pytest.mark.parametrize("tip", [0.4, 0.9, 1.6])
def test_a_line_goes_around_the_tip_of_a_cape(tip):
    (line,) = joined_across(shapely.Polygon([(-3, -21), (0, tip), (3, -21)]))
    assert line[:, 1].max() == pytest.approx(tip, abs=0.15)


def test_a_line_goes_around_an_island_the_short_way():
    (line,) = joined_across(shapely.Point(0, 1).buffer(1.5))
    assert line[:, 1].min() == pytest.approx(-0.5, abs=0.15)
    assert line[:, 1].max() < 0.2


def test_a_line_that_passes_by_is_led_through_a_known_piece_on_an_island():
    known = [(RIDGE, [(-50, 0), (50, 0)])]
    lines = joined_across(shapely.Point(0, 2.8).buffer(3), known, latitude=-2.5)
    spans = sorted(sorted(line[[0, -1], 0]) for line in lines)
    assert np.ravel(spans) == pytest.approx([-20, -1.08, 1.08, 20], abs=0.05)


@pytest.mark.parametrize("width", [0.03, 0.5])
@pytest.mark.parametrize("kind", [RIDGE, OTHER])
def test_a_known_line_goes_straight_across_a_fjord(width, kind):
    gaps = find_gaps([GAP.area | shapely.box(-width / 2, 19, width / 2, 26)])
    known, _ = scene_of([(RIDGE, [(-40, 0), (0, 25)]), (kind, [(0, 25), (40, 30)])], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=2))
    assert filling.loose_ends == filling.free_ends == filling.docks == 0
    for lines in (filling.recommended, *filling.alternatives):
        across = [x for x in lines if (to_lonlat(x.points)[1] > 23).any()]
        assert {x.kind for x in across} == {RIDGE, kind}
        assert kilometres(across) == pytest.approx(width * 111 * np.cos(np.radians(25)), rel=0.1)


@pytest.mark.parametrize(
    "known",
    [
        [(RIDGE, [(-40, 25), (-0.1, 25)]), (TRENCH, [(0.1, 25), (40, 25)])],
        [(RIDGE, [(10, 30), (10, 0)]), (RIDGE, [(10.5, 30), (10.5, 0)])],
        [(RIDGE, [(30, 10), (19.9, 0), (30, -10)])],
    ],
    ids=["opposite kinds", "side by side", "along a straight edge"],
)
def test_other_close_entries_are_left_to_the_generator(known):
    _, scene = scene_of(known, find_gaps([GAP.area | shapely.box(-0.25, 19, 0.25, 26)]))
    lines, left = bridge(scene)
    assert (lines, len(left.entries)) == ([], 2)


def test_a_broken_branch_survives_a_crossing_elsewhere():
    far = [(kind, [(40 + kind, -50), (40 + kind, 50)]) for kind in (TRENCH, OTHER)]
    _, scene = scene_of([*ENDS, *far, (TRENCH, [(10, -50), (10, 50)])])
    ways = [(-20, 0), (-10, 0)], [(-10, 0), (20, 0)], [(-10, 0), (-10, 12)], [(10, -20), (10, 20)]
    lines = [stroke_through(scene, RIDGE, *way) for way in ways]
    before, after = (
        shapely.length(shapes(x, RIDGE)) for x in (lines, finish(lines, scene, NO_HINTS))
    )
    assert len(after) == 6
    assert after.sum() == pytest.approx(before.sum(), abs=0.5)


def test_the_ocean_around_a_hollow_continent_is_centred_opposite_its_largest_disc():
    # The block is 60 degrees wide. Its two arms put the centroid's antipode in the sea between.
    land = shapely.box(-30, -45, 130, 45) - shapely.box(30, -20, 130, 20)
    (gap,) = find_gaps([WORLD - land])
    assert gap.centre == pytest.approx(to_vectors(180, 0), abs=0.01)
    assert np.degrees(gap.radius) == pytest.approx(150, abs=0.1)


def test_a_lost_ocean_gets_ridges_though_only_trenches_are_known():
    known, _ = scene_of([(TRENCH, [(0, -80), (0, 0), (0, 80)])])
    gaps = find_gaps([WORLD - shapely.box(-60, -60, 60, 60)])
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
    assert kilometres(x for x in filling.recommended if x.kind == RIDGE) > 10000


@pytest.mark.parametrize("distance", [-0.3, 0.3])
def test_a_buffer_made_ring_by_ring_is_the_buffer_of_the_whole(distance):
    x, y, radii = np.random.default_rng(0).uniform([0, 0, 0.1], [20, 20, 1], (150, 3)).T
    sea = shapely.box(0, 0, 20, 20) - shapely.union_all(shapely.buffer(shapely.points(x, y), radii))
    assert (buffered(sea, distance) ^ shapely.buffer(sea, distance)).area < 1e-4 * sea.area
