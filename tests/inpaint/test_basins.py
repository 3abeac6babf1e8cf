"""Drawing a basin's samples again when they hold less than the forecast expects."""

import numpy as np
import pytest
from test_borders import EDGES, LON, RING, ocean
from test_vectorizing import scene_of

from plate_tools.core.curves import length_of
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH
from plate_tools.core.inpaint.consensus import shares_near
from plate_tools.core.inpaint.draft import Draft
from plate_tools.core.inpaint.expectation import BREADTH
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.inpaint.sampler import Sampler

#: A plate of five lobes around the north pole, with ridges along one half and trenches beyond.
LOBES = 50 + 12 * np.cos(np.radians(5 * LON))
AROUND = [
    (RIDGE, np.column_stack([LON, LOBES])[:181]),
    (TRENCH, np.column_stack([LON, LOBES])[180:]),
    (OTHER, [(0, LOBES[0]), (0, -60), (180, -60), (180, LOBES[180])]),
]


def draft_of(scene):
    model = read_model()
    sampler = Sampler(model.generator, scene.image, scene.facts)
    return Draft(sampler, scene, model.threshold, seed=0), sampler.forecast


@pytest.mark.parametrize(("entries", "is_basin"), [(0, True), (2, True), (12, False)])
def test_a_basin_has_a_long_border_and_few_entries(entries, is_basin):
    half = (TRENCH, np.column_stack([LON, EDGES["snapped"]])[:271])
    spokes = [(RIDGE, [(280 + 6 * k, -20), (280 + 6 * k, 10)]) for k in range(entries)]
    _, scene = scene_of([half, *spokes], ocean(EDGES["snapped"]))
    assert len(scene.entries) == entries
    assert scene.is_basin == is_basin


def test_a_gap_without_a_border_is_no_basin():
    assert not scene_of(RING, ocean(np.full(361, 30)))[1].is_basin


def test_samples_fall_short_of_twice_their_own_lines_and_not_of_those():
    draft, _ = draft_of(scene_of(RING, ocean(EDGES["snapped"]))[1])
    own = shares_near(draft.networks, 80)
    assert draft.shortfall(own) == 0
    assert draft.shortfall(2 * own) == 1


def test_an_ocean_ringed_by_trenches_holds_enough_as_it_is():
    draft, forecast = draft_of(scene_of(RING, ocean(EDGES["snapped"]))[1])
    assert draft.shortfall(forecast) < 0.2


def test_the_alternatives_in_a_basin_hold_about_what_the_probability_expects():
    known, _ = scene_of(AROUND, gaps := ocean(LOBES))
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=20))
    lines = [x for lines in filling.alternatives for x in lines if x.kind != OTHER]
    held = sum(length_of(filling.window.project(x.points)) for x in lines) / 20
    # A first draft holds under half of it.
    assert 2 / 3 < held / (np.nansum(filling.probability) / BREADTH) < 5 / 3
