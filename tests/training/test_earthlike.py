"""Earth-like worlds are closed networks of plates whose boundaries follow from their motion."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.sphere import angle_between, line_length, normalize, to_lonlat, to_vectors
from plate_tools.core.training.sources.details import arcuate, embellish, stepped
from plate_tools.core.training.sources.drifting import drifting_world
from plate_tools.core.training.sources.earthlike import earthlike_world
from plate_tools.core.training.sources.motion import classify, stretches_along
from plate_tools.core.training.sources.plate_mesh import random_plates
from plate_tools.core.training.sources.stretches import Stretch, resampled, stretches_of
from plate_tools.core.training.sources.voronoi import voronoi_world
from plate_tools.core.world_grid import read_grid

NORTH = np.array([0.0, 0, 1])
NORTHWARD = resampled(to_vectors(0, np.linspace(-20, 20, 41)))


def free_ends(world):
    ends = world.boundaries.arcs.reshape(-1, 3)
    return int((KDTree(ends).query_ball_point(ends, 1e-4, return_length=True) < 2).sum())


@pytest.mark.parametrize("seed", range(4))
def test_plates_cover_the_sphere_and_meet_in_threes(seed):
    plates = random_plates(np.random.default_rng(seed), 14)
    areas = np.sort(np.bincount(plates.owners, plates.areas))
    assert (len(areas), areas.sum()) == (14, pytest.approx(4 * np.pi))
    assert areas[-1] > 5 * areas[0]
    ends = np.vstack([edge.points[[0, -1]] for edge in plates.edges]).round(9)
    assert set(np.unique(ends, axis=0, return_counts=True)[1]) == {3}
    assert len(plates.edges) == 3 * 14 - 6  # Euler's formula


@pytest.mark.parametrize(
    ("spin", "kind", "rate"),
    [(-50 * NORTH, RIDGE, 50), (50 * NORTH, TRENCH, -50), (np.array([0, 50, 0]), OTHER, 0)],
)
def test_the_kind_follows_from_the_euler_vectors(spin, kind, rate):
    (stretch,) = classify(NORTHWARD, spin, transform=0.5)
    assert (stretch.kind, stretch.rate) == (kind, pytest.approx(rate, abs=1.5))


def test_a_trench_dips_away_from_the_plate_that_sinks():
    rng = np.random.default_rng(0)
    (stretch,) = stretches_along(rng, NORTHWARD, 50 * NORTH, left_sinks=True, detail=0)
    assert (stretch.kind, stretch.rate) == (TRENCH, pytest.approx(-50, abs=1.5))
    assert stretch.points[0] == pytest.approx(NORTHWARD[-1])  # the buoyant east is on its left


def test_an_oblique_ridge_becomes_meridians_and_parallels_of_its_pole():
    ridge = Stretch(RIDGE, resampled(to_vectors(np.linspace(0, 30), np.linspace(-15, 15))), 30)
    steps = stepped(np.random.default_rng(0), ridge, NORTH).points
    assert steps[[0, -1]] == pytest.approx(ridge.points[[0, -1]])
    assert np.mean(np.abs(np.diff(to_lonlat(steps))).min(axis=0) < 0.02) > 0.7
    assert line_length(steps) > 1.25 * line_length(ridge.points)


def test_arcs_bulge_towards_the_sinking_plate():
    trench = arcuate(np.random.default_rng(1), Stretch(TRENCH, NORTHWARD, -50))
    east = to_lonlat(trench.points)[0]
    assert east[[0, -1]] == pytest.approx(0, abs=1e-9)
    assert east.max() > 1
    assert np.mean(np.diff(east, 2) < 0) > 0.85


@pytest.mark.parametrize("source", [earthlike_world, drifting_world])
def test_worlds_are_closed_and_have_land_behind_their_trenches(source):
    worlds = [source(np.random.default_rng(seed)) for seed in range(8)]
    assert [free_ends(world) for world in worlds] == [0] * 8
    land = []
    for world in worlds:
        start, end = world.boundaries.arcs[world.boundaries.kinds == TRENCH].swapaxes(0, 1)
        left = 0.1 * normalize(np.cross(start, end))
        land.append([read_grid(world.continents, start + side).mean() for side in (left, -left)])
        assert np.degrees(angle_between(start, end).max()) < 1
    behind, before = np.mean(land, axis=0)
    assert behind > 2 * before
    assert (source(np.random.default_rng(0)).rates == worlds[0].rates).all()


def test_embellishing_adds_small_plates_and_keeps_the_large_ones():
    rng = np.random.default_rng(0)
    plain = voronoi_world(rng)
    detailed = embellish(plain, rng)
    assert free_ends(detailed) == 0
    assert len(stretches_of(detailed)) > len(stretches_of(plain)) + 10
    moved = KDTree(detailed.boundaries.arcs[:, 0]).query(plain.boundaries.arcs[:, 0])[0]
    assert np.degrees(np.median(moved)) < 1
