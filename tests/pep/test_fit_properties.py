"""What must hold for every path."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from known_paths import fit, path
from scipy.spatial.transform import Rotation

from plate_tools.core.pep.history import History
from plate_tools.core.pep.linear import Frames
from plate_tools.core.pep.settings import Method
from plate_tools.core.pep.synthetic import random_history, sample_poles
from plate_tools.core.sphere import angle_between

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("method", Method)
@settings(max_examples=4)
@given(seeds, st.sampled_from([1, -1]))
def test_turning_or_reversing_the_poles_does_the_same_to_the_answer(method, seed, polarity):
    poles = path(noise=0.7, ages=np.arange(0, 61, 3), seed=seed)
    turn = Rotation.from_quat(np.random.default_rng(seed).normal(size=4))
    before = fit(poles, method=method).history
    after = fit(replace(poles, vectors=polarity * turn.apply(poles.vectors)), method=method).history
    assert after.ages == pytest.approx(before.ages, abs=1e-4)
    assert after.velocities == pytest.approx(turn.apply(before.velocities), abs=1e-6)


@given(seeds)
def test_the_linear_model_predicts_a_small_change_of_motion(seed):
    rng = np.random.default_rng(seed)
    history, ages = random_history(rng, 60), np.linspace(0, 60, 7)
    change = rng.normal(size=3) * 1e-8
    changed = History(history.ages, history.velocities + change, history.start)
    frames, sweeps = Frames(history).at(ages)
    turns = np.cross(history.position(ages), changed.position(ages))
    seen = np.einsum("nij,nj->ni", frames[:, :2], turns)
    assert seen == pytest.approx(sweeps[:, :2] @ change, abs=1e-11)


def test_synthetic_paths_follow_the_recipe_of_the_paper():
    rng = np.random.default_rng(0)
    truth = random_history(rng, 5000)
    durations, rates = (
        np.diff(truth.ages)[:-1],
        np.degrees(np.linalg.norm(truth.velocities, axis=1)),
    )
    assert [durations.min(), durations.max()] == pytest.approx([10, 30], abs=0.5)
    assert [rates.min(), rates.max()] == pytest.approx([0.5, 2.5], abs=0.05)
    poles = sample_poles(truth, rng, np.radians(2))
    within = angle_between(poles.vectors, truth.position(poles.ages)) < poles.a95
    assert within.mean() == pytest.approx(0.95, abs=0.01)
