"""Easing small networks towards lines that are known to be the likely ones."""

import numpy as np
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import ndimage
from test_variants import lines_of
from test_vectorizing import GAP, NO_HINTS, scene_of

from plate_tools.core.curves import length_of
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.easing import ease
from plate_tools.core.inpaint.expectation import Expectation
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.joining import finish
from plate_tools.core.inpaint.polylines import ends_of, shapes_of, vertices_of
from plate_tools.core.sphere import to_vectors

_, SCENE = scene_of([(RIDGE, [(0, -50), (0, 50)])])
START, END = SCENE.anchors
ACROSS = (END - START)[::-1] * (1, -1) / np.linalg.norm(END - START)
STRAIGHT = lines_of([(RIDGE, START, END)])


def at(share, aside=0):
    """Return a point some share of the way from one entry to the other, and some cells aside."""
    return START + np.multiply.outer(share, END - START) + np.multiply.outer(aside, ACROSS)


def bowed(cells):
    shares = np.linspace(0, 1, 90)
    return [Line(RIDGE, at(shares, cells * np.sin(np.pi * shares) ** 2))]


def chances_of(*likely):
    return ndimage.gaussian_filter(shares_near(likely, 80), (0, 1.5, 1.5))


def eased(networks, *likely, scene=SCENE):
    return ease(networks, Expectation(chances_of(*likely), scene.cells), scene)


def by_a_cape():
    """Return a scene with two entries, and the straight way between them, which cuts a cape."""
    cape = shapely.Polygon([(-21, -12), (1.5, -2), (1.5, 2), (-21, 12)])
    stubs = [(RIDGE, [(0, 50 * side), (0, 19 * side)]) for side in (-1, 1)]
    _, scene = scene_of(stubs, find_gaps([GAP.area - cape]))
    return scene, lines_of([(RIDGE, *scene.anchors)])


def test_a_line_moves_to_the_likely_place_but_not_its_ends():
    before = bowed(-2)
    (after,) = eased([before], bowed(3))
    assert (ends_of(after) == ends_of(before)).all()
    assert (after[0].points[45] - START) @ ACROSS == pytest.approx(3, abs=1)


def test_a_line_does_not_curl_up_where_it_is_certain():
    stubs = lines_of([(RIDGE, START, at(0.15)), (RIDGE, at(0.85), END)])
    (after,) = eased([STRAIGHT], stubs, stubs, STRAIGHT)
    assert np.abs((vertices_of(after) - START) @ ACROSS).max() < 1


def test_a_line_leaves_the_edge_as_the_known_one_heads():
    bent = lines_of([(RIDGE, START, at(0.2, 7), at(0.8, 7), END)])
    ((line,),) = eased([bent], [])
    before, after = ((x.points[3] - START) @ ACROSS for x in (bent[0], line))
    assert 0 < after < 0.62 * before


def test_a_change_of_kind_slides_towards_its_likely_place():
    def turning(share):
        return lines_of([(RIDGE, START, at(share)), (OTHER, at(share), END)])

    ((ridge, other),) = eased([turning(0.4)], turning(0.7))
    assert (ridge.points[-1] == other.points[0]).all()
    assert 0.48 < length_of(ridge.points) / np.linalg.norm(END - START) < 0.7


@settings(max_examples=12)
@given(st.floats(4, 9), st.floats(-3, 3))
@example(9, 0)
def test_a_small_plate_stays_open_when_both_its_sides_are_drawn_to_one_place(width, aside):
    first, last = at(0.25), at(0.75)
    trench = (TRENCH, first, last)
    back_arc = (RIDGE, first, at(0.35, width), at(0.65, width), last)
    before = lines_of([(RIDGE, START, first), trench, back_arc, (RIDGE, last, END)])
    (after,) = eased([before], bowed(aside), [Line(TRENCH, bowed(aside)[0].points)])
    assert shapely.multilinestrings(shapes_of(after)).is_simple
    (plate,) = shapely.polygonize(shapes_of(after)).geoms
    assert 2 * plate.area / plate.length > 1.5


def test_a_line_is_kept_off_a_cape_that_it_is_drawn_across():
    scene, straight = by_a_cape()
    start, end = scene.anchors
    corners = scene.window.project(to_vectors([3.5, 3.5], [-4, 4]))
    corners = corners[np.argsort(np.linalg.norm(corners - start, axis=1))]
    (after,) = eased([lines_of([(RIDGE, start, *corners, end)])], straight, scene=scene)
    assert shapely.dwithin(scene.area, shapely.points(vertices_of(after)), 0.2).all()


def test_rounding_does_not_decide_how_a_line_along_a_coast_moves():
    scene, straight = by_a_cape()
    lines = finish(straight, scene, NO_HINTS)
    nudged = [[Line(RIDGE, x.points + nudge) for x in lines] for nudge in (1e-10, -1e-10)]
    first, second = map(vertices_of, eased(nudged, [], scene=scene))
    assert first == pytest.approx(second, abs=1e-3)


def test_networks_are_eased_together_as_each_is_alone():
    networks = [bowed(4), [], bowed(-3)]
    for network, together in zip(networks, eased(networks, bowed(1)), strict=True):
        (alone,) = eased([network], bowed(1))
        assert vertices_of(together) == pytest.approx(vertices_of(alone), abs=1e-3)


def test_a_line_with_no_point_between_its_ends_stays():
    speck = [Line(RIDGE, np.array([START, at(0.01)]))]
    assert (vertices_of(eased([speck], bowed(3))[0]) == vertices_of(speck)).all()
