"""A training gap leaves the same entries as a user's gap does, and no hint of what it hides."""

import numpy as np
import pytest

from plate_tools.core.curves import evenly
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from plate_tools.core.inpaint.polylines import segments_and_kinds
from plate_tools.core.sphere import normalize
from plate_tools.core.training.gap_shapes import between_lines, hidden_by

BOX = np.pad(np.ones((80, 80), bool), 40)


def short_segments(*lines):
    dense = (Line(kind, evenly(np.array(points, float), 0.25)) for kind, points in lines)
    return segments_and_kinds(list(dense))


def entries_in(gap, *lines):
    segments, kinds = short_segments(*lines)
    return hidden_by(gap, segments).entries(segments, kinds, 80)


@pytest.mark.parametrize("way", [1, -1])
def test_a_line_enters_at_both_ends_with_the_heading_of_its_last_cell(way):
    bent = [(5, 28), (18, 28), (22, 32), (50, 40), (75, 40)][::way]
    points, headings, kinds = entries_in(BOX, (TRENCH, bent))
    assert points[::way] == pytest.approx(np.array([(20, 30), (60, 40)]), abs=0.15)
    assert headings[::way] == pytest.approx(np.array([(0.707, 0.707), (-1, 0)]), abs=0.01)
    assert kinds.tolist() == [TRENCH, TRENCH]


def test_a_heading_comes_from_the_last_kind_alone():
    lines = (RIDGE, [(19.5, 10), (19.5, 30)]), (OTHER, [(19.5, 30), (30, 30)])
    _, headings, kinds = entries_in(BOX, *lines)
    assert normalize(headings) == pytest.approx(np.array([(1, 0)]))
    assert kinds.tolist() == [OTHER]


def test_a_line_that_grazes_a_slanting_edge_enters_once():
    slanting = np.tri(160, dtype=bool)
    assert len(entries_in(slanting, (RIDGE, [(10, 8), (70, 72)]))[0]) == 1


def test_no_stub_or_entry_shows_where_a_hidden_ridge_meets_its_border():
    ring = [(20, 20), (60, 20), (60, 60), (20, 60), (20, 20)]
    segments, kinds = short_segments((TRENCH, ring), (RIDGE, [(25, 20), (60, 45)]))
    draws = (between_lines(np.random.default_rng(seed), segments, 80, None) for seed in range(30))
    whole = [x for x in draws if x.gap[40, 100] and not x.gap[30, 80]]
    assert len(whole) >= 5
    for hiding in whole:
        assert (hiding.hidden == (kinds == RIDGE)).all()
        assert len(hiding.entries(segments, kinds, 80)[0]) == 0


def test_a_stepped_border_stays_whole():
    steps = [(20 + 2 * (k // 2), 20 + 1.5 * ((k + 1) // 2 % 2)) for k in range(42)]
    ring = [*steps, (60, 60), (20, 60), (20, 20)]
    segments, kinds = short_segments((RIDGE, ring), (TRENCH, [(20, 40), (60, 40)]))
    draws = (between_lines(np.random.default_rng(seed), segments, 80, None) for seed in range(20))
    inner = [x for x in draws if x.gap[60, 80] and not x.gap[30, 80]]
    assert len(inner) >= 5
    assert not any(hiding.hidden[kinds == RIDGE].any() for hiding in inner)
