"""Triple junctions whose angles are known."""

import numpy as np
import pytest
from test_variants import lines_of
from test_vectorizing import NO_HINTS, scene_of

from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.ensemble import Ensemble
from plate_tools.core.inpaint.wedges import count_wedges


@pytest.mark.parametrize(
    ("degrees", "kind", "length", "count"),
    [(50, RIDGE, 20, 1), (70, RIDGE, 20, 0), (50, TRENCH, 20, 0), (50, RIDGE, 8, 0)],
)
def test_a_wedge_has_two_long_arms_of_one_kind_at_a_sharp_angle(degrees, kind, length, count):
    tip = 40 + length * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    through = [(RIDGE, (10, 40), (40, 40)), (RIDGE, (40, 40), (70, 40))]
    assert count_wedges(lines_of([*through, (kind, tip, (40, 40))])) == count


def test_lines_that_do_not_meet_make_no_wedge():
    assert count_wedges(lines_of([(RIDGE, (10, y), (70, y)) for y in (40, 42)])) == 0
    assert count_wedges([]) == 0


def test_a_plain_triple_junction_is_recommended_over_ridges_side_by_side():
    _, scene = scene_of([(RIDGE, [(0, 0), end]) for end in [(0, -50), (-40, 35), (40, 35)]])
    anchors = scene.anchors
    south, middle = anchors[scene.window.unproject(anchors)[:, 2].argmin()], np.array([40, 40])
    plain, wedge = (
        lines_of([(RIDGE, anchor, junction) for anchor in anchors])
        for junction in (middle, 0.9 * south + 0.1 * middle)
    )
    probability = shares_near([plain, wedge], 80)
    assert (count_wedges(wedge), count_wedges(plain)) == (1, 0)
    assert Ensemble([wedge, plain], probability, scene).recommend(NO_HINTS).sample == 1
