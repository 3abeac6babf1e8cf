"""Gaps that are long and narrow, along boundaries or across plates."""

import csv

import numpy as np
import pytest
import shapely
from inpaint_accuracy import read_pb2002
from test_vectorizing import scene_of

from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.confining import confine
from plate_tools.core.inpaint.discriminator import bundled_scorer
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import find_gaps
from plate_tools.core.inpaint.joining import join
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.notes import warnings_on
from plate_tools.core.inpaint.results import Outcome, Scores, Settings
from plate_tools.core.inpaint.scoring import score_filling
from plate_tools.core.sphere import to_lonlat, to_vectors

#: A ridge between two junctions, with transform steps.
STEPS = np.column_stack([np.repeat(np.arange(-40, 41, 10), 2)[1:-1], np.tile([2, 2, -2, -2], 4)])
ENDS = [
    (RIDGE, [(-50, -50), (-40, 2), (-50, 50)]),
    (OTHER, [(50, -50), (40, -2)]),
    (RIDGE, [(40, -2), (50, 50)]),
]
ALONG_STEPS = find_gaps([shapely.LineString(STEPS).buffer(0.7)])
INDIAN = [{"SO", "AN"}, {"AU", "AN"}, {"SO", "AU"}, {"SO", "IN"}]


def longitudes_of(lines, kind):
    arcs = Boundaries.from_lines([line for line in lines if line.kind == kind]).arcs
    return to_lonlat(arcs[:, 0])[0]


def test_a_line_that_cuts_the_corners_of_a_corridor_is_led_round_them():
    _, scene = scene_of(ENDS, ALONG_STEPS)
    straight = scene.window.project(to_vectors(np.linspace(-40, 40, 120), 0))
    lines = join([Line(RIDGE, straight)], scene, np.zeros((3, 80, 80), np.float32))
    network = shapely.MultiLineString([line.points for line in lines])
    assert scene.area.buffer(1e-6).covers(network)
    assert network.buffer(1e-6).geom_type == "Polygon"
    assert network.length > 58


def test_the_indian_ridges_are_found_from_junction_to_junction(published):
    with (published / "pb2002" / "PB2002_steps.csv").open(encoding="utf-8") as file:
        steps = [
            [[float(step[end + axis]) for axis in ("Long", "Lat")] for end in ("Start", "Final")]
            for step in csv.DictReader(file)
            if {step["PlateBoundIdentifer"][:2], step["PlateBoundIdentifer"][3:]} in INDIAN
        ]
    gaps = find_gaps([shapely.MultiLineString(steps).buffer(1).simplify(0.05)])
    known = read_pb2002(published)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings())
    assert np.histogram(longitudes_of(filling.recommended, RIDGE), 12, (36, 156))[0].all()
    assert np.nanmean(filling.probability[RIDGE]) > 0.6
    assert score_filling(known, gaps[0], gaps, filling, bundled_scorer()).own.score > 0.7


def test_a_ridge_is_found_where_known_lines_only_pass_through_the_tips_of_its_corridor():
    gaps = find_gaps([shapely.LineString(STEPS).buffer(1.5)])
    known, _ = scene_of([*ENDS, (RIDGE, STEPS), (TRENCH, [(120, -50), (120, 50)])], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings())
    assert np.histogram(longitudes_of(filling.recommended, RIDGE), 6, (-30, 30))[0].all()


def test_a_strip_across_plates_only_gets_the_lines_that_cross_it():
    gaps = find_gaps([shapely.box(-40, -1, 40, 1)])
    crossing = [(RIDGE, [(-20, -60), (-20, 60)]), (TRENCH, [(15, -60), (15, 60)])]
    known, _ = scene_of(crossing, gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings())
    assert [line.kind for line in filling.recommended] == [RIDGE, TRENCH]
    assert longitudes_of(filling.recommended, RIDGE) == pytest.approx(-20, abs=1)
    assert longitudes_of(filling.recommended, TRENCH) == pytest.approx(15, abs=1)


def test_a_line_runs_on_through_a_gap_as_thin_as_a_hair():
    gaps = find_gaps([shapely.box(-40, -0.01, 40, 0.01)])
    known, _ = scene_of([(RIDGE, [(-60, 0), (60, 0)])], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
    (line,) = filling.recommended
    assert sorted(to_lonlat(line.points[[0, -1]])[0]) == pytest.approx([-40, 40], abs=0.1)


@pytest.mark.parametrize("half", [0.1, 0.2])
def test_a_line_passes_from_bank_to_bank_of_a_winding_corridor_under_a_cell_wide(half):
    teeth = np.column_stack([np.arange(-40, 40.1, 1), np.resize([0, 0.7, 0.7, 0, -0.7], 81)])
    known = [(RIDGE, [(-60, 0), *teeth, (60, 0)])]
    _, scene = scene_of(known, find_gaps([shapely.LineString(teeth).buffer(half)]))
    ends = scene.anchors
    points = confine(np.linspace(*ends, 50), scene)
    assert scene.area.buffer(1e-6).covers(shapely.LineString(points))
    assert points[[0, -1]] == pytest.approx(ends)


@pytest.mark.parametrize(("half", "breaks"), [(0.02, True), (0.7, False)])
def test_lines_that_break_in_a_hairline_are_warned_of(half, breaks):
    gaps = find_gaps([shapely.LineString(STEPS).buffer(half)])
    others = [(kind, [(90 + kind, -50), (90 + kind, 50)]) for kind in (TRENCH, OTHER)]
    known, _ = scene_of([(RIDGE, [(-60, 2), *STEPS, (60, -2)]), *others], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
    warnings = " ".join(warnings_on(Outcome(gaps[0], filling, Scores(1, [1], None))))
    assert ("stop short of any other line" in warnings) == breaks
