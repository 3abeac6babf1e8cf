"""The paper's circles, ellipses and Voronoi plates."""

from collections import Counter

import numpy as np
import pytest

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.sphere import EARTH_RADIUS_KM, angle_between, normalize
from plate_tools.core.training.sources.shapes import SHAPES, circle_world, ellipse_world
from plate_tools.core.training.sources.voronoi import boundary_kind, voronoi_world

PIXEL_KM = 2 * np.pi * EARTH_RADIUS_KM / 512


def half_axes_in_pixels(world):
    """Return the least and greatest distance of each closed ring from its middle."""
    arcs = world.boundaries.arcs
    breaks = np.flatnonzero(angle_between(arcs[1:, 0], arcs[:-1, 1]) > 1e-9) + 1
    axes = []
    for ring in np.split(arcs, breaks):
        assert ring[0, 0] == pytest.approx(ring[-1, 1])
        middle = normalize(angle_between(ring[:, 0], ring[:, 1]) @ ring.sum(axis=1))
        radii = angle_between(ring[:, 0], middle) * EARTH_RADIUS_KM / PIXEL_KM
        axes.append([radii.min(), radii.max()])
    return np.array(axes)


@pytest.mark.parametrize(("make", "is_round"), [(circle_world, True), (ellipse_world, False)])
def test_shapes_are_closed_and_have_the_papers_sizes(make, is_round):
    world = make(np.random.default_rng(0))
    axes = half_axes_in_pixels(world)
    assert len(axes) == SHAPES
    assert 2.95 < axes.min() < 6
    assert 17 < axes.max() < 20.05
    assert np.allclose(*axes.T, rtol=0.01) == is_round
    assert set(world.boundaries.kinds) == {RIDGE, TRENCH}


def test_plates_that_part_meet_or_slide():
    east = np.array([0.0, 1, 0])
    motions = np.array([east, -east, [0, 0.1, 1]])
    assert boundary_kind(motions, east).tolist() == [RIDGE, TRENCH, OTHER]


@pytest.mark.parametrize("seed", range(3))
def test_voronoi_plates_are_closed_and_make_as_much_surface_as_they_consume(seed):
    world = voronoi_world(np.random.default_rng(seed))
    arcs, kinds = world.boundaries.arcs, world.boundaries.kinds
    assert set(Counter(map(tuple, arcs.reshape(-1, 3).round(9))).values()) == {2, 3}
    made = world.rates * angle_between(arcs[:, 0], arcs[:, 1])
    assert abs(made.sum()) < 1e-4 * np.abs(made).sum()
    assert world.rates[kinds == RIDGE].min() > 0 > world.rates[kinds == TRENCH].max()
    assert 10 < np.median(np.abs(world.rates)) < 100
