"""Drawing a basin's samples again when they hold less than the forecast expects."""

import numpy as np
import pytest
from test_borders import EDGES, LON, RING, ocean
from test_vectorizing import scene_of

from plate_tools.core.curves import length_of
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from plate_tools.core.inpaint.draft import Draft, full_draft
from plate_tools.core.inpaint.expectation import BREADTH
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.inpaint.sampler import Sampler
from plate_tools.core.progress import silent

MODEL = read_model()
#: A basin of three lobes around the north pole, with ridges along one half and trenches beyond.
LOBES = 40 + 25 * np.cos(np.radians(3 * LON))
AROUND = [
    (RIDGE, np.column_stack([LON, LOBES])[:181]),
    (TRENCH, np.column_stack([LON, LOBES])[180:]),
    (OTHER, [(0, LOBES[0]), (0, -60), (180, -60), (180, LOBES[180])]),
]


def draft_of(scene):
    sampler = Sampler(MODEL.generator, scene.image, scene.facts)
    return Draft(sampler, scene, MODEL.threshold, seed=0), sampler.forecast


def length_in(lines):
    return sum(length_of(x.points) for x in lines if x.kind != OTHER)


@pytest.mark.parametrize(("entries", "is_basin"), [(0, True), (2, True), (12, False)])
def test_a_basin_has_a_long_border_and_few_entries(entries, is_basin):
    half = (TRENCH, np.column_stack([LON, EDGES["snapped"]])[:271])
    spokes = [(RIDGE, [(280 + 6 * k, -20), (280 + 6 * k, 10)]) for k in range(entries)]
    _, scene = scene_of([half, *spokes], ocean(EDGES["snapped"]))
    assert len(scene.entries) == entries
    assert scene.is_basin == is_basin


def test_a_gap_without_a_border_is_no_basin():
    assert not scene_of(RING, ocean(np.full(361, 30)))[1].is_basin


def test_the_shortfall_grows_as_the_forecast_expects_more():
    _, scene = scene_of(RING, ocean(EDGES["snapped"]))
    draft, _ = draft_of(scene)
    held = length_in([x for lines in draft.networks for x in lines]) / 10
    forecast = np.zeros((3, 80, 80))
    for share, urge in ((1, 0), (0.8, 0.4), (0.5, 1)):
        forecast[RIDGE] = held / share * BREADTH / scene.cells.sum()
        forecast[RIDGE, 40, 40] = 1
        assert draft.shortfall(forecast) == pytest.approx(urge, abs=0.02)


def test_nothing_falls_short_where_no_line_is_likely():
    draft, forecast = draft_of(scene_of(RING, ocean(EDGES["snapped"]))[1])
    assert draft.shortfall(np.full_like(forecast, 0.55)) == 0
    assert draft.shortfall(np.full_like(forecast, 0.65)) == 1


def test_an_ocean_ringed_by_trenches_holds_enough_as_it_is():
    draft, forecast = draft_of(scene_of(RING, ocean(EDGES["snapped"]))[1])
    assert draft.shortfall(forecast) < 0.2


@pytest.mark.parametrize("is_basin", [True, False])
def test_only_a_basin_is_drawn_again_and_as_hard_as_it_falls_short(is_basin):
    _, scene = scene_of(RING, ocean(EDGES["snapped"] if is_basin else np.full(361, 30)))
    sampler, usual = Sampler(MODEL.generator, scene.image, scene.facts), MODEL.threshold
    sampler.forecast = np.where(scene.cells, np.float32([[[0.3]], [[0.3]], [[0]]]), 0)
    sampler.forecast[RIDGE, 40, 40] = 1
    urge = Draft(sampler, scene, usual, 0).shortfall(sampler.forecast)
    assert 0 < urge < 1 if is_basin else urge == 1
    wanted = Draft(sampler, scene, usual, 0, urge=urge * is_basin).outputs
    for threshold in (None, 0.9):
        draft = full_draft(sampler, scene, usual, Settings(threshold=threshold), silent)
        assert (draft.outputs == wanted).all()


def test_the_alternatives_in_a_basin_hold_about_what_the_probability_expects():
    known, _ = scene_of(AROUND, gaps := ocean(LOBES))
    (filling,) = fill_gaps(known, gaps, MODEL, Settings(samples=20))
    lines = [x for lines in filling.alternatives for x in lines]
    held = length_in([Line(x.kind, filling.window.project(x.points)) for x in lines]) / 20
    # A first draft holds about 0.6 of it.
    assert held / (np.nansum(filling.probability) / BREADTH) == pytest.approx(1, abs=0.3)
