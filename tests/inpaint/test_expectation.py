"""The expected F1, against F1 counted point by point, and its slopes against differences."""

import numpy as np
import pytest
from test_consensus import CELLS, upright
from test_variants import lines_of

from plate_tools.core.inpaint.architecture import NEARBY
from plate_tools.core.inpaint.boundaries import ABSENT, RIDGE, TRENCH
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.expectation import Expectation
from plate_tools.core.inpaint.overlap import overlap
from plate_tools.core.inpaint.polylines import segments_and_kinds, vertices_of

TRUTHS = [upright(x) for x in (35.5, 38.5, 39.5, 40.5, 41.5, 42.5, 45.5)]
EXPECTATION = Expectation(shares_near(TRUTHS, 80), CELLS)


@pytest.mark.parametrize(
    "lines",
    [
        upright(40.5),
        upright(43.2),
        upright(60.5),
        upright(40.5) + upright(60.5),
        lines_of([(RIDGE, (40.5, 10), (40.5, 35))]),
        lines_of([(RIDGE, (25, 10), (55, 70))]),
    ],
)
def test_it_is_near_the_mean_f1_against_the_possible_truths(lines):
    segments, kinds = segments_and_kinds(lines)
    _, f1 = EXPECTATION.judge(segments, kinds[None])
    counted = [overlap(vertices_of(truth), vertices_of(lines), NEARBY) for truth in TRUTHS]
    assert f1[:, 0] == pytest.approx([np.mean(counted), 0, 0], abs=0.1)


def test_each_network_is_judged_by_its_own_segments():
    segments, kinds = segments_and_kinds(upright(40.5) + upright(60.5))
    is_first = segments[:, 0, 0] < 50
    rows = np.array([np.where(is_first, RIDGE, ABSENT), np.where(is_first, TRENCH, kinds)])
    lengths, f1 = EXPECTATION.judge(segments, rows)
    assert lengths == pytest.approx(np.array([[60, 60], [0, 60], [0, 0]]))
    assert f1[RIDGE, 0] > 0.7
    assert f1[:, 1] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("x", [35.5, 44.5, 45.5])
def test_the_pulls_add_up_to_the_change_of_f1_as_a_line_moves(x):
    segments, kinds = segments_and_kinds(upright(x))
    climbing, _, seeking = EXPECTATION.pulls(segments, kinds[None])
    left, right = (
        EXPECTATION.judge(segments + np.array([dx, 0]), kinds[None])[1] for dx in (-1, 1)
    )
    slope = (right - left)[RIDGE, 0] / 2
    assert (climbing + seeking).sum(axis=0) / 60 == pytest.approx([slope, 0], abs=0.015)
    assert abs(slope) > 0.08


def test_a_line_wants_to_grow_where_it_is_likelier_than_on_average():
    segments, kinds = segments_and_kinds(upright(40.5) + upright(60.5))
    growing = EXPECTATION.pulls(segments, kinds[None]).growing
    assert ((growing > 0) == (segments[:, 0, 0] < 50)).all()
