"""Thresholding and tracing a training target gives back its own lines."""

import numpy as np
import pytest
from round_trip import as_convection, at_a_standstill, round_trip

from plate_tools.core.training.sources.voronoi import voronoi_world


@pytest.fixture(scope="module")
def worlds():
    return [voronoi_world(np.random.default_rng(seed)) for seed in range(2)]


def test_lines_with_rates_however_slow(worlds, tmp_path):
    assert round_trip(worlds + at_a_standstill(worlds), 40, tmp_path)[0] >= 0.95


def test_divergence_grids(worlds, tmp_path):
    assert round_trip(as_convection(worlds, tmp_path), 40, tmp_path)[0] >= 0.95
