"""The recommendation among a few made-up samples, and its divergence."""

import numpy as np
import pytest
import shapely
from test_easing import ACROSS, SCENE, START, bowed, chances_of
from test_variants import lines_of
from test_vectorizing import GAP, NO_HINTS, scene_of, stroke_through

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.ensemble import Ensemble, Recommendation
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.joining import count_flaws
from plate_tools.core.inpaint.polylines import cells_of, segments_and_kinds, vertices_of
from plate_tools.core.inpaint.raster import render


def test_the_divergence_moves_with_the_lines_and_keeps_the_strength_of_their_sample():
    samples = [bowed(-12), bowed(-2)]
    outputs = np.array([0.6 * render(*segments_and_kinds(lines), 80) for lines in samples])
    best = Ensemble(samples, chances_of(bowed(3)), SCENE).recommend(NO_HINTS)
    middle = vertices_of(best.lines)[45]
    assert (middle - START) @ ACROSS == pytest.approx(3, abs=1)
    divergence = best.divergence(outputs, 0.35)
    along = cells_of(vertices_of(best.lines))
    full = render(*segments_and_kinds(best.lines), 80)[0][along].sum()
    assert divergence[along].sum() / full == pytest.approx(0.6, abs=0.08)
    assert divergence[cells_of(middle - 5 * ACROSS)] == pytest.approx(0, abs=0.01)
    assert best.divergence(0 * outputs, 0.35)[along].sum() / full == pytest.approx(0.35, abs=0.04)


def test_the_divergence_follows_a_line_that_was_led_around_a_cape_after_easing():
    drawn, eased, finished = bowed(-2), bowed(0), bowed(4)
    outputs = np.full((1, 2, 80, 80), 0.6)
    divergence = Recommendation(finished, 0, drawn, eased).divergence(outputs, 0.35)
    full = render(*segments_and_kinds(finished), 80)[0]
    assert (divergence / 0.6).clip(max=1) == pytest.approx(full, abs=1e-4)


def test_every_sample_gives_one_alternative():
    samples = [bowed(cells) for cells in range(-5, 5)]
    alternatives = Ensemble(samples, chances_of(bowed(3)), SCENE).alternatives()
    asides = [(lines[0].points[45] - START) @ ACROSS for lines in alternatives]
    assert sorted(asides) == pytest.approx(range(-5, 5), abs=0.1)
    assert asides[0] == pytest.approx(3, abs=1.1)


def test_a_line_is_not_eased_if_that_would_break_it_on_a_strip_of_land():
    far = [(kind, [(40 + kind, -50), (40 + kind, 50)]) for kind in (TRENCH, OTHER)]
    strip = shapely.box(1.4, -14, 1.6, 14)
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)]), *far], find_gaps([GAP.area - strip]))
    start, end = scene.anchors
    land = np.array(scene.area.geoms[0].interiors[0].centroid.coords[0])
    shares = np.linspace(0, 1, 90)[:, None]
    straight, aside = start + shares * (end - start), land - (start + end) / 2
    beyond = [Line(RIDGE, straight + 1.6 * aside * np.sin(np.pi * shares) ** 4)]
    best = Ensemble([[Line(RIDGE, straight)]], chances_of(beyond), scene).recommend(NO_HINTS)
    assert count_flaws(best.lines, scene) == 0
    assert vertices_of(best.lines) == pytest.approx(straight)


# The first has cells of 104 km, the second of about 200 km, and the third is a corridor.
@pytest.mark.parametrize(
    ("length", "width", "may_change"), [(20, 20, True), (42, 42, False), (20, 0.5, False)]
)
def test_a_ridge_may_become_a_less_likely_fault_only_in_a_wide_gap_of_fine_cells(
    length, width, may_change
):
    gaps = find_gaps([shapely.box(-length, -width, length, width)])
    _, scene = scene_of([(RIDGE, [(-60, 0), (60, 0)])], gaps)
    ridge = stroke_through(scene, RIDGE, (-length, 0), (length, 0))
    probability = np.reshape([0.4, 0, 0.2], (3, 1, 1)) * np.ones((80, 80))
    (variants,) = Ensemble([[ridge]], probability, scene)._networks
    assert (variants.kinds == OTHER).any() == may_change


@pytest.mark.parametrize("is_sure", [False, True])
def test_a_plate_wholly_inside_the_gap_is_recommended_only_if_it_is_sure(is_sure):
    _, scene = scene_of([(RIDGE, [(-50, 0), (50, 0)])])
    a, b = scene.anchors
    first, last, side = (3 * a + b) / 4, (a + 3 * b) / 4, (b - a)[::-1] * [0.25, -0.25]
    plain = lines_of([(RIDGE, a, b)])
    ridges = [(RIDGE, a, first), (RIDGE, first, last), (RIDGE, last, b)]
    ringed = lines_of([*ridges, (OTHER, first, first + side, last + side, last)])
    chances = shares_near([ringed, ringed if is_sure else plain], 80)
    best = Ensemble([ringed, plain], chances, scene).recommend(NO_HINTS)
    assert any(line.kind == OTHER for line in best.lines) == is_sure
