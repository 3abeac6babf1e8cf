"""Stages come back from paths that were made from them."""

from dataclasses import replace

import numpy as np
import pytest
from known_paths import NORTH, THREE, breaks, fit, path, poles_at, positions, rates, velocities
from scipy.spatial.transform import Rotation

from plate_tools.core.pep.settings import Method, Selection
from plate_tools.core.pep.synthetic import random_history, sample_poles
from plate_tools.core.sphere import angle_between, to_vectors

CURVED = [Method.KINEMATIC, Method.SMALL_CIRCLES]


@pytest.mark.parametrize("selection", Selection)
@pytest.mark.parametrize("method", Method)
def test_noise_free_paths_come_back_to_rounding_error(method, selection):
    rng = np.random.default_rng(5)
    circles, great = method != Method.KINEMATIC, method == Method.GREAT_CIRCLES
    truth = random_history(rng, 90, whole_ages=circles, great_circles=great)
    found = fit(sample_poles(truth, rng), method=method, selection=selection)
    assert found.history.ages == pytest.approx(truth.ages, abs=1e-7)
    assert found.history.velocities == pytest.approx(truth.velocities, abs=1e-9)
    assert found.rms < 1e-9


@pytest.mark.parametrize("method", CURVED)
def test_a_stated_a95_does_not_blur_an_exact_path(method):
    found = fit(path(a95=3), method=method)
    assert found.history.velocities == pytest.approx(velocities(), abs=1e-9)
    assert [stage.n_poles for stage in found.stages] == [21, 26, 16]


@pytest.mark.parametrize("method", CURVED)
def test_twelve_exact_poles_are_enough(method):
    ages = [0, 5, 9, 15, 20, 26, 31, 38, 40, 45, 50, 53]
    found = fit(path(THREE[:2], ages=ages), method=method)
    assert found.history.velocities == pytest.approx(velocities(THREE[:2]), abs=1e-9)


@pytest.mark.parametrize("method", CURVED)
def test_a_dense_path_is_searched_to_the_exact_pole(method):
    found = fit(path(ages=np.arange(841) / 14), method=method)
    assert breaks(found) == pytest.approx([20, 45], abs=1e-6)


def test_kinematic_breaks_fall_between_poles():
    ages = np.arange(1, 61, 3.5)
    assert breaks(fit(path(ages=ages))) == pytest.approx([20, 45], abs=1e-6)


def test_a_corner_between_poles_earns_no_extra_circle():
    found = fit(path(ages=np.arange(0.5, 60)), method=Method.SMALL_CIRCLES)
    assert breaks(found) == pytest.approx([20, 45], abs=0.51)


def test_a_change_of_speed_alone_is_a_kinematic_change_point():
    poles = path([(30, 10, 30, 0.6), (60, 10, 30, 1.5)], noise=0.1)
    assert breaks(fit(poles)) == pytest.approx([30], abs=0.3)
    assert breaks(fit(poles, method=Method.SMALL_CIRCLES)) == []


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("angle", [-270, 200, 400])
def test_angles_pass_half_a_turn_and_are_right_handed(method, angle):
    latitude = 0 if method == Method.GREAT_CIRCLES else 50
    ages = np.arange(0, 101.0, 2)
    (stage,) = fit(poles_at(to_vectors(ages / 100 * angle, latitude), ages), method=method).stages
    assert np.degrees([stage.angle, stage.rate]) == pytest.approx([abs(angle), abs(angle) / 100])
    assert stage.axis == pytest.approx(np.sign(angle) * NORTH, abs=1e-8)
    assert np.degrees(stage.radius) == pytest.approx(90 - np.sign(angle) * latitude)
    assert stage.arc()[-1] == pytest.approx(to_vectors(angle, latitude), abs=1e-7)


@pytest.mark.parametrize("selection", Selection)
@pytest.mark.parametrize("method", CURVED)
def test_every_rule_counts_the_stages_of_a_noisy_path(method, selection):
    found = fit(path(noise=0.1), method=method, selection=selection)
    assert breaks(found) == pytest.approx([20, 45], abs=1.01)
    assert rates(found) == pytest.approx([1.2, 0.9, 1.8], rel=0.15)
    assert 4 in [chain.count for chain in found.search.alternatives]


@pytest.mark.parametrize("method", CURVED)
def test_total_rotations_compose_the_stages_in_order(method):
    found = fit(path(), method=method)
    one, two, three = Rotation.from_rotvec(velocities() * [[20], [25], [15]])
    assert (found.total_rotation(60) * three * two * one).magnitude() < 1e-7
    ages = np.linspace(0, 60, 17)
    assert angle_between(found.total_rotation(ages).apply(positions(ages)), NORTH).max() < 1e-7
    expected = (one.inv() * two.inv()).apply(to_vectors(-100, 45))
    assert found.stages[2].mantle_axis == pytest.approx(expected, abs=1e-7)
    assert not found.anchor.relative


@pytest.mark.parametrize("side", [1, -1])
def test_a_path_that_starts_early_is_anchored_on_the_spin_axis(side):
    ages = np.arange(10, 61.0)
    vectors = side * positions(ages)
    found = fit(poles_at(vectors, ages))
    assert angle_between(found.total_rotation(ages).apply(vectors), side * NORTH).max() < 1e-7
    assert found.anchor.rotation.magnitude() == pytest.approx(
        angle_between(positions([10])[0], NORTH)
    )
    assert found.anchor.relative
    assert "longitude is relative" in found.anchor.description


def test_a_hotspot_track_is_anchored_on_its_youngest_volcano():
    ages = np.arange(10, 61.0)
    found = fit(path(ages=ages), hotspot=True)
    carried = found.total_rotation(ages).apply(positions(ages))
    assert angle_between(carried, positions([10])).max() < 1e-7


@pytest.mark.parametrize(("a95", "half"), [(3, np.nan), (3, 2.5), (np.nan, 2.5)])
def test_stated_errors_do_not_blur_a_sparse_exact_path(a95, half):
    stages = [(18, 40, 20, 1), (37, 150, -30, 0.6), (60, -80, 45, 1.5)]
    ages = np.arange(0, 61, 5)
    found = fit(replace(path(stages, a95=a95, ages=ages), age_min=ages - half, age_max=ages + half))
    assert found.history.velocities == pytest.approx(velocities(stages), abs=1e-9)
