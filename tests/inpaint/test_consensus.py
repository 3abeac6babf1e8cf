"""Choosing among samples, on ensembles of straight lines whose consensus is plain."""

import numpy as np
import pytest
from test_vectorizing import scene_of

from plate_tools.core.curves import evenly
from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH, Line
from plate_tools.core.inpaint.consensus import Ensemble
from plate_tools.core.inpaint.easing import ease
from plate_tools.core.inpaint.raster import by_kind, render

EVERYWHERE = np.ones((80, 80), bool)


def upright(x, kind=RIDGE):
    return Line(kind, evenly(np.array([[x, 0.01], [x, 79.99]]), 0.5))


def output_of(line):
    segments = np.stack([line.points[:-1], line.points[1:]], axis=1)
    return render(segments, np.full(len(segments), line.kind), 80)


def ensemble_of(lines, forecast=None):
    return Ensemble(np.array([output_of(line) for line in lines]), forecast, 0.35, EVERYWHERE)


def test_without_a_forecast_the_probability_is_the_share_of_samples():
    ensemble = ensemble_of([upright(20.5)] * 3 + [upright(60.5, TRENCH)])
    assert ensemble.probability[RIDGE, 40, [16, 17, 20, 23, 24]].tolist() == [0, *[0.75] * 3, 0]
    assert ensemble.probability[TRENCH, 40, [20, 60]].tolist() == [0, 0.25]
    assert ensemble.support(upright(21.5)) == pytest.approx(0.75, abs=0.02)


def test_a_forecast_is_the_probability():
    forecast = np.full((3, 80, 80), 0.125, np.float32)
    assert ensemble_of([upright(20.5)], forecast).support(upright(60.5)) == 0.125


def test_the_majority_comes_first_and_the_other_hypotheses_before_its_copies():
    lines = [upright(60.5), upright(40.5, TRENCH), *[upright(20.5)] * 6]
    ranking = ensemble_of(lines).ranking()
    assert sorted(ranking) == list(range(8))
    assert ranking[0] > 1
    assert {0, 1} <= set(ranking[:4])


def test_merit_needs_the_right_place_kind_and_length():
    ensemble, whole = ensemble_of([upright(20.5)] * 4), upright(20.5)
    worse = [upright(30.5)], [upright(20.5, TRENCH)], [Line(RIDGE, whole.points[:40])], [whole] * 2
    assert ensemble.merit([whole]) > max(map(ensemble.merit, worse)) + 0.05


def test_easing_moves_a_line_and_its_image_to_the_consensus_but_not_its_ends():
    _, scene = scene_of([(RIDGE, [(0, -50), (0, 50)])])
    straight = evenly(scene.anchors, 0.5)
    middle, across = len(straight) // 2, np.diff(scene.anchors, axis=0)[0, ::-1] * (1, -1)
    bow = np.sin(np.linspace(0, np.pi, len(straight)))[:, None] * across / np.linalg.norm(across)
    bowed = Line(RIDGE, straight + 3 * bow)
    likelihood = by_kind(output_of(Line(RIDGE, straight)))
    (line,), image = ease([bowed], output_of(bowed)[0], likelihood, scene)
    assert (line.points[[0, -1]] == bowed.points[[0, -1]]).all()
    assert line.points[middle] == pytest.approx(straight[middle], abs=0.7)
    assert image[tuple(line.points[middle, ::-1].astype(int))] > 0.8
