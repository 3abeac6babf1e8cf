"""Raising faint lines towards the amounts that a forecast expects."""

import numpy as np
import torch
from test_consensus import upright

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.polylines import segments_and_kinds
from plate_tools.core.inpaint.raster import encode, render
from plate_tools.core.inpaint.steering import Steering, implied_chances

#: The lines run from row 10 to row 70, so they leave this gap.
KNOWN = encode(np.zeros((3, 80, 80), bool), np.pad(np.ones((50, 50), bool), 15))
LINES = upright(25.5) + upright(40.5, TRENCH) + upright(55.5, OTHER)
FAINT = 0.1 * render(*segments_and_kinds(LINES), 80)


def batch(image, count=10):
    return torch.from_numpy(image).expand(count, -1, -1, -1)


def steered(estimate, likely, count=10, urge=0):
    steer = Steering(batch(shares_near([likely], 80), count), batch(KNOWN, count), urge)
    return steer(batch(estimate, count)).numpy()


def test_faint_lines_grow_in_the_gap_where_their_own_kind_is_likely():
    result = steered(FAINT, upright(25.5, TRENCH) + upright(40.5, TRENCH))
    assert (result[:, 0, 15:65, 40] < -0.5).all()
    grown = np.zeros_like(FAINT, bool)
    grown[0, 15:65, 37:44] = True
    assert np.allclose(result[:, ~grown], FAINT[~grown], atol=0.01)


def test_an_estimate_that_holds_enough_is_left_as_it_is():
    assert (steered(100 * FAINT, LINES) == 100 * FAINT).all()


def test_nothing_grows_without_a_crest_or_without_a_chance():
    assert not steered(0 * FAINT, LINES).any()
    assert (steered(FAINT, []) == FAINT).all()


def test_samples_lean_their_own_ways_however_many_there_are():
    result = steered(FAINT, LINES)
    ridge, trench = result[:, 0, 40, 25], -result[:, 0, 40, 40]
    assert (ridge > 2 * trench).any()
    assert (trench > 2 * ridge).any()
    assert np.allclose(steered(FAINT, LINES, 3), result[:3], atol=1e-5)


def test_an_urge_raises_ridges_and_trenches_further_but_no_other_lines():
    calm, half, full = (steered(FAINT, LINES, urge=urge) for urge in (0, 0.5, 1))
    ridge_and_trench = np.abs([calm, half, full])[:, :, 0, 40, [25, 40]]
    assert (np.diff(ridge_and_trench, axis=0) > 0.1).all()
    assert (full[:, 1] == calm[:, 1]).all()


def test_first_estimates_imply_a_chance_of_each_kind_along_its_line():
    chances = implied_chances(batch(10 * FAINT))[:, 40, [25, 40, 55]]
    assert np.allclose(chances[[RIDGE, TRENCH, OTHER]], np.eye(3), atol=0.01)
