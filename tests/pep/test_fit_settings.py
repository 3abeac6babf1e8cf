"""Overrides, bounds, bad input and cancelling."""

from dataclasses import replace

import numpy as np
import pytest
from known_paths import breaks, fit, path, poles_at, rates
from scipy.optimize import minimize
from scipy.spatial.transform import Rotation

from plate_tools.core.errors import InputError
from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.limits import MAX_POLES
from plate_tools.core.pep.settings import Method, Settings
from plate_tools.core.sphere import angle_between, to_vectors

NOISY = path(noise=0.2, ages=np.arange(0, 61, 2))
every_method = pytest.mark.parametrize("method", Method)


@every_method
def test_breaks_override_segments_which_override_lambda(method):
    assert len(fit(NOISY, method=method, penalty=1e3).stages) == 1
    assert len(fit(NOISY, method=method, penalty=1e3, segments=5).stages) == 5
    found = fit(NOISY, method=method, segments=5, breaks=(40, 10), bootstrap=20)
    assert breaks(found) == [10, 40]
    assert found.change_points[0].age_interval == pytest.approx((10, 10))


def test_only_circles_move_a_fixed_break_to_a_pole():
    assert breaks(fit(NOISY, breaks=(20.5,))) == [20.5]
    found = fit(NOISY, method=Method.SMALL_CIRCLES, breaks=(20.5,))
    assert breaks(found) == [20]
    assert any("20.5 Ma was moved to 20 Ma" in note for note in found.notes)


@every_method
def test_stages_keep_their_fewest_poles_and_longest_duration(method):
    assert min(stage.n_poles for stage in fit(NOISY, method=method, min_poles=12).stages) >= 12
    assert np.diff(fit(NOISY, method=method, max_duration=13).history.ages).max() <= 13 + 1e-9


@every_method
def test_rates_keep_their_bound(method):
    assert rates(fit(NOISY, method=method)).max() > 1.2
    found = fit(NOISY, method=method, max_rate=1.2, bootstrap=50)
    assert np.degrees([stage.rate_interval for stage in found.stages]).max() <= 1.2 + 1e-9


def test_a_bounded_rate_is_the_best_that_the_bound_allows():
    poles = path([(30, 10, 50, 2.0)], noise=0.01)
    found = fit(poles, segments=1, max_rate=1.9)

    def misfit(values):
        turns = Rotation.from_rotvec(np.radians(np.outer(poles.ages, values[:3])))
        fitted = turns.apply([*np.radians(values[3:]), 1])
        return np.mean(np.degrees(angle_between(fitted, poles.vectors)) ** 2)

    bound = {"type": "ineq", "fun": lambda values: 1.9 - np.linalg.norm(values[:3])}
    best = minimize(misfit, [1, 0, 1, 0, 0], constraints=bound, tol=1e-12)
    assert rates(found) == pytest.approx([1.9], rel=1e-3)
    assert np.degrees(found.rms) == pytest.approx(np.sqrt(best.fun), rel=0.05)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"segments": 30}, "SEGMENTS is 30.*allows 1 to"),
        ({"breaks": (70,)}, "BREAKS holds 70 Ma.*0 to 60"),
        ({"breaks": (20.1, 20.9)}, "BREAKS make a stage from 20"),
        ({"breaks": (20,), "max_duration": 30}, "at most 30 Myr"),
        ({"max_duration": 0.5}, "cannot be cut.*MAX_DURATION"),
        ({"min_poles": 40}, "at least 40 poles"),
    ],
)
@every_method
def test_impossible_settings_are_explained(method, settings, message):
    with pytest.raises(InputError, match=message):
        fit(NOISY, method=method, **settings)


@pytest.mark.parametrize("fixed", [(), (20,)])
def test_circles_cannot_be_slower_than_their_poles(fixed):
    with pytest.raises(InputError, match="MAX_RATE"):
        fit(NOISY, method=Method.SMALL_CIRCLES, max_rate=0.01, breaks=fixed)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("segments", -1),
        ("penalty", np.nan),
        ("breaks", (np.inf,)),
        ("min_poles", 1),
        ("max_duration", 0),
        ("max_rate", np.nan),
        ("bootstrap", 10**9),
        ("seed", -1),
    ],
)
def test_bad_settings_are_named(name, value):
    with pytest.raises(InputError, match=name.upper()):
        Settings(**{name: value})


@pytest.mark.parametrize(
    ("poles", "message"),
    [
        (path(ages=[0, 10]), "at least 3 poles, and the path has 2"),
        (path(ages=[5, 5, 5]), "5 Ma old"),
        (poles_at(np.eye(3), [0, np.nan, 2]), "Pole 2"),
        (replace(NOISY, vectors=NOISY.vectors * np.nan), "unit vector"),
        (path(ages=np.zeros(MAX_POLES + 1)), "limit is 100,000"),
    ],
)
def test_unusable_poles_are_explained(poles, message):
    with pytest.raises(InputError, match=message):
        fit(poles)


def test_a_fit_that_spins_without_end_is_refused():
    ages = np.arange(1401)
    with pytest.raises(InputError, match="350 times round the globe"):
        fit(poles_at(to_vectors(90 * ages, 0), ages), method=Method.GREAT_CIRCLES, breaks=(700,))


@every_method
def test_progress_rises_and_can_cancel(method):
    seen = []
    fit_path(NOISY, Settings(method), seen.append)
    assert 0 <= seen[0] <= seen[-1] <= 1
    assert np.diff(seen).min() > -1e-12

    def cancel(fraction):
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit_path(NOISY, Settings(method), cancel)
