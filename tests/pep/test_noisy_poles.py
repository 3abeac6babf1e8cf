"""The kinematic method on the faults of real data."""

import re
from dataclasses import replace

import numpy as np
import pytest
from known_paths import THREE, breaks, fit, path, poles_at, positions, rates
from pep_cases import smoothed
from pep_measures import generators

from plate_tools.core.pep.noise import A95_PER_SIGMA, stated_variances
from plate_tools.core.pep.settings import Method
from plate_tools.core.sphere import angle_between, normalize


def path_error(found):
    ages = np.arange(61.0)
    return np.degrees(angle_between(found.history.position(ages), positions(ages))).mean()


def noted(found, pattern):
    return float(re.search(pattern, " ".join(found.notes))[1])


def test_blank_zero_tiny_and_huge_a95_follow_the_rule():
    given = np.radians([2, 4, 6, 8, 0.001, np.nan, 0, 180])
    used = np.degrees(np.sqrt(stated_variances(given)) * A95_PER_SIGMA)
    assert used == pytest.approx([2, 4, 6, 8, 0.4, 4, 4, 90])
    assert stated_variances(np.radians([np.nan, 0, 180])) is None


def test_good_poles_outweigh_poor_ones():
    noise = np.where(np.arange(61) % 2, 3, 0.2)
    poles = path(noise=noise, a95=A95_PER_SIGMA * noise)
    assert path_error(fit(poles)) < 0.2 < path_error(fit(poles, weighted=False))


@pytest.mark.parametrize("a95", [np.nan, 0.2])
def test_the_scatter_is_measured_when_a95_is_missing_or_too_small(a95):
    found = fit(path(noise=0.5, a95=a95))
    assert breaks(found) == pytest.approx([20, 45], abs=1.5)
    assert noted(found, r"scatter is ([\d.]+)") == pytest.approx(0.5, rel=0.2)


@pytest.mark.parametrize("rows", [[7, 33], [0], [60], [20]])
def test_outliers_are_found_and_ignored(rows):
    poles = path(noise=0.3)
    poles.vectors[rows] = normalize(poles.vectors[rows] + [0.2, 0.1, -0.1])
    found = fit(poles)
    assert np.flatnonzero(found.residuals.outlier).tolist() == rows
    assert breaks(found) == pytest.approx([20, 45], abs=1.5)
    assert path_error(found) < 0.2
    assert f"Outliers: {len(rows)} of 61" in found.warnings[-1]


def test_a_wide_age_range_frees_a_pole_along_the_track():
    ages = np.arange(0, 21.0, 4)
    poles = poles_at(positions([0, 4, 8, 12, 16, 17]), ages, a95=0.5)
    half = np.array([0, 0, 0, 0, 0, 5])
    ranged = fit(replace(poles, age_min=ages - half, age_max=ages + half), segments=1)
    assert angle_between(ranged.history.position(16), positions([16])) < np.radians(0.1)
    assert angle_between(fit(poles, segments=1).history.position(16), positions([16])) > np.radians(
        0.5
    )


def test_noisy_ages_on_a_hotspot_track_are_measured():
    ages = np.arange(61.0)
    track = path(noise=0.1, ages=ages + np.random.default_rng(3).normal(0, 1.5, 61))
    found = fit(replace(track, ages=ages))
    assert breaks(found) == pytest.approx([20, 45], abs=2)
    assert noted(found, r"further ([\d.]+) Myr") == pytest.approx(1.5, rel=0.3)


@pytest.mark.parametrize("method", [Method.KINEMATIC, Method.SMALL_CIRCLES])
def test_tied_ages_fit_in_any_order(method):
    poles = path(noise=0.1, ages=np.repeat(np.arange(0, 61, 2.5), 3))
    found = fit(poles, method=method)
    assert breaks(found) == pytest.approx([20, 45], abs=0.5)
    rows = np.arange(75).reshape(-1, 3)[:, ::-1].ravel()
    swapped = fit(replace(poles, vectors=poles.vectors[rows]), method=method)
    assert swapped.history.velocities == pytest.approx(found.history.velocities, abs=1e-9)
    assert swapped.residuals.misfit == pytest.approx(found.residuals.misfit[rows], abs=1e-9)


def test_repeated_sites_do_not_pass_for_an_exact_fit():
    sites = path(noise=0.2, ages=np.arange(0, 61, 2)).vectors
    poles = poles_at(np.repeat(sites, 3, axis=0), np.arange(93) * 2 / 3)
    assert len(fit(poles, method=Method.SMALL_CIRCLES).stages) <= 4


def test_a_running_mean_is_not_cut_at_every_wiggle():
    extra = []
    for poles, truth in map(smoothed(11, 1), generators(0, 4)):
        found = fit(poles)
        assert noted(found, r"every ([\d.]+) poles count as one") > 4
        extra.append(len(found.stages) - len(truth.velocities))
    assert np.abs(extra).mean() <= 1


def test_twelve_noisy_poles_give_their_two_stages():
    found = fit(path(THREE[:2], noise=1, a95=2.45, ages=np.linspace(0, 45, 12)))
    assert breaks(found) == pytest.approx([20], abs=4)


def test_the_prior_keeps_rates_physical_where_small_circles_do_not():
    poles = path([(30, 0, 0, 0.2)], noise=2, a95=4.9)
    assert rates(fit(poles, segments=3)).max() < 1.5
    circles = fit(poles, method=Method.SMALL_CIRCLES, segments=3)
    assert any("implausible" in warning for warning in circles.warnings)


@pytest.mark.parametrize("place", [1, 2, 3, -3, -2])
def test_an_outlier_near_an_end_of_twelve_poles_is_found(place):
    ages = np.arange(0.0, 111, 10)
    vectors = path([(50, 40, 20, 1), (110, 150, -30, 1)], noise=0.5, ages=ages).vectors
    vectors[place] = normalize(
        vectors[place] + 0.6 * normalize(np.cross(vectors[place], [1, 0, 0]))
    )
    found = fit(poles_at(vectors, ages, a95=1.22))
    assert np.flatnonzero(found.residuals.outlier).tolist() == [place % 12]
    assert breaks(found) == pytest.approx([50], abs=5)


@pytest.mark.parametrize(
    ("place", "across", "a95"),
    [(1, [1, 0, 0], np.nan), (1, [-1, 1, 0], 3), (2, [1, 0, 0], np.nan), (3, [0, 1, 0], 3)],
)
def test_an_outlier_among_the_first_of_twelve_exact_poles_is_found(place, across, a95):
    exact = path([(50, 40, 20, 1), (110, 150, -30, 1)], ages=np.arange(0.0, 111, 10))
    vectors = exact.vectors.copy()
    vectors[place] = normalize(vectors[place] + 1.2 * normalize(np.cross(vectors[place], across)))
    found = fit(poles_at(vectors, exact.ages, a95))
    assert np.flatnonzero(found.residuals.outlier).tolist() == [place]
    assert angle_between(found.residuals.fitted, exact.vectors).max() < 1e-6


@pytest.mark.parametrize("late", [[12], [6, 7]])
def test_a_wrong_age_within_its_range_earns_no_stage_on_an_exact_track(late):
    ages = np.arange(0.0, 61, 5)
    vectors = positions(ages + 1.5 * np.isin(np.arange(13), late))
    found = fit(replace(poles_at(vectors, ages, a95=1), age_min=ages - 2, age_max=ages + 2))
    assert breaks(found) == pytest.approx([20, 45], abs=2)
    assert not found.residuals.outlier.any()


def test_the_log_gives_the_scatter_about_the_reported_path():
    found = fit(path(noise=0.1), method=Method.GREAT_CIRCLES, penalty=1e3)
    assert noted(found, r"scatter is ([\d.]+)") == pytest.approx(np.degrees(found.rms), rel=0.05)
    assert noted(found, r"another chain.* it is ([\d.]+)") < 0.2


def test_a_rate_that_is_held_at_its_bound_is_pointed_out():
    assert "held at MAX_RATE in stage" in " ".join(fit(path(noise=0.3), max_rate=0.3).warnings)
    assert "MAX_RATE" not in " ".join(fit(path(noise=0.3), max_rate=3).warnings)


def test_a_path_that_doubles_back_on_one_circle_is_pointed_out():
    poles = path([(45, 40, 20, 1), (90, -140, -20, 1)], noise=0.1, ages=np.arange(0, 91, 5))
    assert "do not move steadily" in " ".join(fit(poles, method=Method.SMALL_CIRCLES).warnings)
    assert "do not move steadily" not in " ".join(fit(poles).warnings)
