"""A ridge that turns straight into a trench gets another boundary in between."""

import pytest
from test_variants import lengths, lines_of
from test_vectorizing import scene_of

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.reversals import link_reversals, reversals

_, SCENE = scene_of([(RIDGE, [(0, -50), (0, 50)])])
FIRST = (RIDGE, (40, 25), (40, 40))


def test_a_reversal_becomes_a_short_link():
    lines = lines_of([FIRST, (TRENCH, (40, 40), (40, 55))])
    assert reversals(lines, SCENE).tolist() == [[False, True], [True, False]]
    linked = link_reversals(lines, SCENE)
    assert lengths(linked) == pytest.approx([13.2, 13.2, 3.6], abs=0.6)
    assert not reversals(linked, SCENE).any()


def test_a_short_stretch_between_two_reversals_leaves_no_speck():
    lines = lines_of([FIRST, (TRENCH, (40, 40), (40, 45)), (RIDGE, (40, 45), (40, 55))])
    assert lengths(link_reversals(lines, SCENE))[TRENCH] == 0


def test_a_triple_junction_is_no_reversal():
    lines = lines_of([FIRST, (TRENCH, (40, 40), (40, 55)), (OTHER, (40, 40), (55, 40))])
    assert lengths(link_reversals(lines, SCENE)) == pytest.approx([15, 15, 15])


def test_a_known_line_is_still_continued_by_its_own_kind():
    x, y = SCENE.anchors[0]
    lines = lines_of([(RIDGE, (x, y), (x + 1, y)), (TRENCH, (x + 1, y), (x + 9, y))])
    assert link_reversals(lines, SCENE)[0].kind == RIDGE
