"""Intervals and regions hold the truth, and the reconstruction is near the best possible."""

import numpy as np
import pytest
from known_paths import NORTH, THREE, fit, path, poles_at
from pep_measures import axis_and_drift, covered, floor, generators
from scipy.stats import kstest

from plate_tools.core.pep.region import Region
from plate_tools.core.pep.settings import Method
from plate_tools.core.pep.synthetic import random_history, sample_poles
from plate_tools.core.sphere import angle_between, normalize, to_lonlat, to_vectors


def trials(method, noise, count):
    for rng in generators(0, count):
        circles, great = method != Method.KINEMATIC, method == Method.GREAT_CIRCLES
        truth = random_history(rng, 70, whole_ages=circles, great_circles=great)
        poles = sample_poles(truth, rng, np.radians(noise))
        yield fit(poles, method=method, bootstrap=300), truth


@pytest.mark.statistics
@pytest.mark.parametrize("method", Method)
def test_intervals_hold_the_truth_about_95_times_in_100(method):
    found = [covered(*trial) for trial in trials(method, 0.1, 25)]
    shares = [np.concatenate(kind).mean() for kind in zip(*found, strict=True)]
    assert min(shares) >= 0.85
    assert min(shares) <= 0.99


@pytest.mark.statistics
def test_drift_is_near_that_of_a_fit_started_at_the_truth():
    drifts = [
        [
            axis_and_drift(history, truth)[1]
            for history in (found.history, floor(found.poles, truth, np.radians(1)))
        ]
        for found, truth in trials(Method.KINEMATIC, 1, 15)
    ]
    ours, best = np.mean(drifts, axis=0)
    assert ours < 1.4 * best


@pytest.mark.parametrize("breaks", [(), (50,)])
def test_a_corner_between_slow_stages_is_not_taken_for_a_fast_spin(breaks):
    poles = path([(50, 0, 0, 0.15), (100, 70, 0, 0.2)], noise=1.5, ages=range(0, 101, 4), seed=3)
    found = fit(poles, bootstrap=300, breaks=breaks)
    assert np.degrees(found.history.turned[-1]) == pytest.approx(17.5, abs=10)
    assert not any(stage.resolved for stage in found.stages)
    assert all(np.degrees(stage.rate_interval[0]) < 0.2 for stage in found.stages)


@pytest.mark.parametrize("spread", [(0.01, 0.01, 0.01), (0.02, 0.02, 1), (2, 2, 2)])
def test_a_region_holds_95_percent_of_fresh_draws(spread):
    draws = np.random.default_rng(0).normal([1, 0, 0.3], spread, (8000, 3))
    region = Region.around(draws[:4000])
    assert region.contains(normalize(draws[4000:])).mean() == pytest.approx(0.95, abs=0.015)
    ring = region.outline
    middles, lefts = normalize(ring[:-1] + ring[1:]), normalize(np.cross(ring[:-1], ring[1:]))
    assert region.contains(middles + 1e-3 * lefts).all()
    assert not region.contains(middles - 1e-3 * lefts).any()


def test_a_short_straight_track_gives_a_long_band_across_it():
    found = fit(path([(15, 0, 0, 1.0)], noise=0.3), bootstrap=1000)
    (stage,) = found.stages
    lon, lat = to_lonlat(stage.region.outline)
    assert np.ptp(lat) > 7 * np.ptp(lon[np.abs(lat) < 30])
    assert stage.resolved is False
    assert "not resolved in stage 1" in found.warnings[0]


@pytest.mark.parametrize("method", [Method.KINEMATIC, Method.SMALL_CIRCLES])
def test_a_long_curved_track_is_resolved(method):
    found = fit(path([(60, 0, 45, 1.5)], noise=0.3), method=method, bootstrap=200)
    (stage,) = found.stages
    assert stage.resolved is True
    assert angle_between(stage.region.outline, to_vectors(0, 45)).max() < np.radians(3)
    assert stage.small_circle_p < 1e-6
    assert not found.warnings


def test_three_poles_without_errors_resolve_no_small_circle():
    poles = poles_at(to_vectors([0, 0, 10], [90, 80, 70]), [0, 10, 20])
    (stage,) = fit(poles, method=Method.SMALL_CIRCLES, bootstrap=500).stages
    assert stage.resolved is False
    assert np.isnan(stage.small_circle_p)


def test_p_values_are_uniform_on_great_circles():
    paths = (path([(20, 0, 0, 2)], noise=0.3, seed=seed) for seed in range(100))
    values = [
        fit(poles, method=Method.GREAT_CIRCLES, segments=1).stages[0].small_circle_p
        for poles in paths
    ]
    assert kstest(values, "uniform").pvalue > 0.01


def test_a_cloud_is_not_taken_for_a_small_circle():
    poles = path([(60, 0, 0, 0.01)], noise=5)
    assert np.isnan(fit(poles, segments=1).stages[0].small_circle_p)


@pytest.mark.parametrize("method", Method)
def test_the_seed_changes_the_intervals_and_nothing_else(method):
    poles = path(THREE[:2], noise=0.5)
    one, again, other = (fit(poles, method=method, bootstrap=50, seed=seed) for seed in (1, 1, 2))
    bare = fit(poles, method=method)
    assert one.stages[0].rate_interval == again.stages[0].rate_interval
    assert one.stages[0].rate_interval != other.stages[0].rate_interval
    assert np.array_equal(other.history.velocities, bare.history.velocities)
    assert (bare.stages[0].region, bare.stages[0].resolved) == (None, None)
    assert np.isnan([*bare.stages[0].rate_interval, *bare.change_points[0].age_interval]).all()


@pytest.mark.parametrize(("youngest", "is_doubted"), [(20, False), (150, True)])
def test_the_hemisphere_of_a_path_that_starts_near_the_equator_is_doubted(youngest, is_doubted):
    found = fit(path([(200, 0, 0, 0.7)], ages=youngest + np.arange(0, 50, 10)))
    assert any("wrong hemisphere" in warning for warning in found.warnings) == is_doubted


def test_a_plate_at_rest_has_no_axis():
    (stage,) = fit(poles_at(np.tile(NORTH, (9, 1)), np.arange(9)), bootstrap=200).stages
    assert stage.rate < 1e-9
    assert stage.resolved is False
