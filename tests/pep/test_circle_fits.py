"""Single circles and batches of them, against worked answers and many-start SciPy fits."""

import numpy as np
import pytest
from known_paths import NORTH, path
from scipy.optimize import least_squares

from plate_tools.core.errors import InputError
from plate_tools.core.pep.circles import fit_circle
from plate_tools.core.pep.noise import perturb
from plate_tools.core.pep.runs import Runs
from plate_tools.core.sphere import normalize, random_points, to_vectors


def many_starts(points, weights, great):
    def residuals(vector):
        angles = np.arccos(np.clip(points @ vector / np.linalg.norm(vector), -1, 1))
        radius = np.pi / 2 if great else weights @ angles / weights.sum()
        return np.append(np.sqrt(weights) * (angles - radius), vector @ vector - 1)

    rng, middle = np.random.default_rng(0), points.mean(axis=0)
    near = normalize(middle + rng.normal(size=(12, 3)) * points.std(axis=0).max())
    starts = np.vstack([random_points(rng, 6), near])
    return min(2 * least_squares(residuals, start, method="lm").cost for start in starts)


@pytest.mark.statistics
@pytest.mark.parametrize("great", [False, True])
@pytest.mark.parametrize(
    ("count", "latitude", "length", "noise"),
    [
        pytest.param(4, 50, 6, 0.3, id="short"),
        pytest.param(9, 30, 8, 2.0, id="noisy"),
        pytest.param(14, 20, 3, 3.0, id="cloud"),
        pytest.param(12, 0.5, 10, 0.02, id="nearly straight"),
        pytest.param(25, 75, 300, 1.0, id="most of a turn"),
    ],
)
def test_the_true_optimum_is_found(count, latitude, length, noise, great):
    rng = np.random.default_rng(count)
    for _ in range(5):
        arc = to_vectors(np.linspace(0, length, count), latitude)
        points = perturb(arc, np.full(count, np.radians(noise)), rng)
        weights = rng.uniform(0.5, 2, count)
        best = many_starts(points, weights, great) * (1 + 1e-6)
        assert fit_circle(points, weights, great=great).cost <= best
        runs = Runs(points, np.arange(count), weights, great)
        assert runs.fit(np.array([0]), np.array([count - 1]))[1][0] <= best


def test_a_batch_of_unequal_runs_equals_the_single_fits():
    poles = path(noise=0.5, ages=np.arange(0, 61, 3))
    first, last = np.triu_indices(21, 3)
    costs = Runs(poles.vectors, poles.ages, np.ones(21), great=False).fit(first, last)[1]
    singles = [fit_circle(poles.vectors[i : j + 1]).cost for i, j in zip(first, last, strict=True)]
    assert costs == pytest.approx(singles, rel=1e-6)


def test_the_fit_is_geodesic_and_not_a_plane_fit():
    circle = fit_circle(to_vectors(np.arange(0, 360, 45), [70, 60] * 4))
    assert circle.axis == pytest.approx(NORTH, abs=1e-9)
    assert np.degrees(circle.radius) == pytest.approx(25)
    assert np.degrees(circle.residuals) == pytest.approx([-5, 5] * 4)
    assert circle.cost == pytest.approx(8 * np.radians(5) ** 2)


def test_the_centre_is_the_nearer_end_of_the_axis():
    circle = fit_circle(to_vectors([0, 30, 70], -20))
    assert circle.axis == pytest.approx(-NORTH, abs=1e-9)
    assert np.degrees(circle.radius) == pytest.approx(70)


def test_a_weight_counts_as_repeats():
    points = path(noise=1).vectors[:12]
    repeated = fit_circle(np.vstack([points, points[:1], points[:1]]))
    assert fit_circle(points, [3] + [1] * 11).cost == pytest.approx(repeated.cost)


@pytest.mark.parametrize(
    ("points", "weights", "message"),
    [
        (np.eye(3)[:2], 1, "3 or more"),
        (np.ones((4, 2)), 1, "shape"),
        (np.full((3, 3), np.nan), 1, "NaN"),
        (np.eye(3), [1, 0, 1], "positive"),
        (np.eye(3), [1, 1], "each point"),
    ],
)
def test_bad_points_are_refused(points, weights, message):
    with pytest.raises(InputError, match=message):
        fit_circle(points, weights)
