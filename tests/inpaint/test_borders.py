"""An ocean that is drawn along its known trenches. A cell is 2.7 degrees."""

import numpy as np
import pytest
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from test_vectorizing import NO_HINTS, scene_of, stroke_through

from plate_tools.core.colours import KIND_COLOURS
from plate_tools.core.inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries
from plate_tools.core.inpaint.discriminator import bundled_scorer
from plate_tools.core.inpaint.fill import fill_gaps
from plate_tools.core.inpaint.gaps import area_around, find_gaps
from plate_tools.core.inpaint.joining import count_flaws, join
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.notes import warnings_on
from plate_tools.core.inpaint.report import Inputs, report_page
from plate_tools.core.inpaint.report_figures import Backdrop
from plate_tools.core.inpaint.results import Card, Outcome, Scores, Settings, kilometres
from plate_tools.core.inpaint.scoring import score_filling
from plate_tools.core.sphere import to_lonlat, to_vectors

LON = np.linspace(0, 360, 361)
#: A trench around the north pole, and lines that end on it from outside.
RING = [
    (TRENCH, np.column_stack([LON, np.full(361, 10)])),
    (RIDGE, [(30, 10), (40, -40), (200, -50)]),
    (OTHER, [(200, -50), (210, 10)]),
]
ACROSS = (RIDGE, [(100, 10), (280, 89), (280, 10)])
EDGES = {"snapped": 10 + 0 * LON, "clear": 11.5 + 0 * LON, "weaving": 10 + 1.5 * np.sin(LON / 5)}


def ocean(latitudes):
    return find_gaps([area_around(to_vectors(LON, latitudes)[:-1], to_vectors(0, 90))])


def latitudes_of(points):
    return to_lonlat(points)[1]


@pytest.fixture(params=EDGES)
def edge(request):
    return EDGES[request.param]


def test_the_whole_ring_stays_known_and_nothing_enters(edge):
    _, scene = scene_of(RING, ocean(edge))
    assert scene.entries == []
    x, y = scene.window.project(to_vectors(LON, 10)).astype(int).T
    assert scene.image[TRENCH, y, x].mean() > 0.98


def test_the_ring_stays_known_where_the_edge_cuts_across_a_bay():
    latitudes = 10 + 7 * np.exp(-(((LON - 100) / 4) ** 2))
    _, scene = scene_of(
        [(TRENCH, np.column_stack([LON, latitudes])), *RING[1:]], ocean(0 * LON + 9)
    )
    points = shapely.points(scene.window.project(to_vectors(LON, latitudes)))
    assert shapely.dwithin(scene.border, points, 0.01).all()


def test_lines_inside_the_ring_change_nothing():
    gaps = ocean(np.minimum(EDGES["weaving"], 10))
    (_, bare), (_, drawn) = (scene_of(lines, gaps) for lines in (RING, [*RING, ACROSS]))
    assert (drawn.image == bare.image).all()
    assert drawn.docks == pytest.approx(bare.docks, abs=1e-3)


def test_a_line_that_only_wanders_along_one_side_is_no_border():
    _, scene = scene_of([(TRENCH, [(19.5, -40), (19.5, 40)])])
    assert scene.border.is_empty
    assert len(scene.entries) == 2


def test_a_ridge_ends_on_the_ring_and_a_tracing_of_the_ring_is_dropped(edge):
    _, scene = scene_of(RING, ocean(edge))
    ridge = stroke_through(scene, RIDGE, (100, 18), (280, 89), (280, 20))
    shadow = stroke_through(scene, TRENCH, *((lon, 12) for lon in range(0, 200, 2)))
    (line,) = lines = join([ridge, shadow], scene, NO_HINTS)
    assert line.kind == RIDGE
    assert count_flaws(lines, scene) == 0
    lon, lat = to_lonlat(scene.window.unproject(line.points[[0, -1]]))
    assert sorted(lon) == pytest.approx([-80, 100], abs=4)
    assert lat == pytest.approx(np.maximum(np.interp(lon % 360, LON, edge), 10), abs=0.1)


def test_a_sliver_along_the_ring_is_dropped_and_a_wider_plate_is_not():
    _, scene = scene_of(RING, ocean(EDGES["snapped"]))
    for latitude, count in ((14, 0), (20, 1)):
        arc = stroke_through(scene, RIDGE, (98, 13), (100, latitude), (140, latitude), (142, 13))
        arc = arc if count else stroke_through(scene, RIDGE, *((x, 14) for x in range(100, 140)))
        assert len(join([arc], scene, NO_HINTS)) == count


def test_a_line_along_a_narrow_gap_is_no_border():
    corridor = find_gaps([shapely.box(-20, -1, 20, 1)])
    _, scene = scene_of([(RIDGE, [(-40, 0.6), (40, 0.6)])], corridor)
    assert scene.border.is_empty


def test_a_small_ocean_may_get_ridges_though_only_its_ring_is_known():
    gaps = ocean(np.full(361, 44.9))
    known, _ = scene_of([(TRENCH, np.column_stack([LON, np.full(361, 45)]))], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings())
    assert any(line.kind == RIDGE for lines in filling.alternatives for line in lines)


def test_the_ocean_gets_ridges_that_reach_its_trenches_and_no_second_ring(edge):
    gaps = ocean(edge)
    known, _ = scene_of(RING, gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
    ridges = [line for line in filling.recommended if line.kind == RIDGE]
    assert kilometres(ridges) > 12000
    assert sum((latitudes_of(x.points[[0, -1]]) < 11.6).sum() for x in filling.recommended) >= 2
    proposed = Boundaries.from_lines(filling.recommended)
    assert np.mean(latitudes_of(proposed.arcs[:, 0]) < 14) < 0.15
    scores = score_filling(known, gaps[0], gaps, filling, bundled_scorer())
    assert scores.own is None
    assert scores.recommended > 0.5
    assert list(warnings_on(Outcome(gaps[0], filling, scores))) == []


def test_the_ring_is_no_part_of_the_completion_that_the_user_drew():
    gaps = ocean(np.minimum(EDGES["weaving"], 10))
    known, _ = scene_of([*RING, ACROSS], gaps)
    (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
    own = score_filling(known, gaps[0], gaps, filling, bundled_scorer()).own
    assert {line.kind for line in own.lines} == {RIDGE}
    assert kilometres(own.lines) == pytest.approx(160 * 111.2, rel=0.01)


def test_the_report_expects_less_of_a_gap_with_a_long_border():
    card = Card("", 1, "{}", 0.35, "CPU", reads_continents=True)
    for latitude, is_said in ((10, True), (30, False)):
        gaps = ocean(np.full(361, latitude))
        known, _ = scene_of(RING, gaps)
        (filling,) = fill_gaps(known, gaps, read_model(), Settings(samples=1))
        outcome = Outcome(gaps[0], filling, Scores(0.5, [0.5], None))
        page = report_page(Inputs({}, known, None, Settings()), card, [outcome])
        assert ("Expect a lower accuracy" in page) == is_said


def test_the_report_draws_a_border_in_the_colour_of_its_kind():
    gaps = ocean(EDGES["snapped"])
    figure = Figure(figsize=(4, 4))
    Backdrop(scene_of(RING, gaps)[0], gaps, None).around(gaps[0]).globe(figure.add_subplot())
    pixels = FigureCanvasAgg(figure).print_to_buffer()[0]
    colours = np.frombuffer(pixels, np.uint8).reshape(-1, 4)[:, :3] / 255
    assert (abs(colours - to_rgb(KIND_COLOURS["trench"])).max(axis=1) < 0.15).sum() > 300
